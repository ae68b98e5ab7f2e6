"""The compiler and flags with which a subject, and what is linked beside it, are built."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from limbsmith.diff.building.object_files import ObjectFile
from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.subject import Subject
from limbsmith.errors import InputError
from limbsmith.spec.target import Target
from limbsmith.verify.building.toolchain import BuildError, Toolchain, emulated_platform, run_tool

_USUAL = ("-O2", "-g", "-fno-stack-protector")  # the user's flags come later, and so win
_NEEDED = ("-ffunction-sections", "-fdata-sections", "-fno-lto")
_OWN = ("-O2", "-w", "-fno-stack-protector", *_NEEDED)
_ADDING_TEXT = ("-D", "-include", "-imacros")
_MOST_LINES = 30


@dataclass(frozen=True)
class Builder:
    target: Target
    toolchain: Toolchain  # its flags name the core
    user_flags: tuple[str, ...]
    scratch: Path

    @classmethod
    def of(cls, subject: Subject, scratch: Path, *, hard_float: bool) -> "Builder":
        """`hard_float` is the convention of objects that were given, which the rest must share."""
        target, compiler = subject.target, subject.compiler
        if hard_float:
            fpu = replace(target, parking=("s0",)).fpu
            flags = (f"-mfpu={fpu}", "-mfloat-abi=hard", *(compiler.flags or ()))
            compiler = replace(compiler, flags=flags)
        if compiler.flags is not None:
            compiler = replace(compiler, flags=(*compiler.flags, "-fno-lto"))
        scratch.mkdir(parents=True, exist_ok=True)
        own = Path(tempfile.mkdtemp(prefix="subject-", dir=scratch)).absolute()
        return cls(target, compiler.toolchain(emulated_platform(target)), compiler.flags or (), own)

    @property
    def is_zig(self) -> bool:
        return Path(self.toolchain.driver[0]).stem == "zig"

    @property
    def machine_flags(self) -> tuple[str, ...]:
        """Those of the user's flags that all code in one program must share."""
        flags, before = self.user_flags, ("", *self.user_flags)
        return tuple(
            flag
            for flag, last in zip(flags, before, strict=False)
            if last == "-target"
            or flag.startswith(("-target", "--target=", "--sysroot="))
            or (self.target.cpu and flag.startswith("-m") and flag != "-mllvm")
        )

    def new_file(self, suffix: str, content: bytes = b"") -> Path:
        with tempfile.NamedTemporaryFile(dir=self.scratch, suffix=suffix, delete=False) as file:
            file.write(content)
        return Path(file.name)

    def _run(self, source: Path, folder: Path, suffix: str, *options: str | Path) -> bytes:
        """Paths are absolute, so that none reads as an option. The user's flags may be relative."""
        usual = ["-ffreestanding"] if self.target.cpu else ["-mno-red-zone"]
        # An assembler's .include needs -I. In C it would let a file hide a system header.
        search = "-I" if source.suffix in (".S", ".s") else "-idirafter"
        headers = [search, str(folder.absolute()), "-idirafter", str(C_FOLDER / "include")]
        flags = [*self.toolchain.flags, *_USUAL, *usual, *self.user_flags, *_NEEDED, *headers]
        output = self.new_file(suffix)
        run_tool([*self.toolchain.driver, *flags, "-w", *options, source.absolute(), "-o", output])
        return output.read_bytes() if output.exists() else b""

    def compile(self, source: Path) -> ObjectFile:
        return ObjectFile(str(source), self._run(source, source.parent, ".o", "-c"))

    def preprocess(self, source: Path, headers: Sequence[Path] = ()) -> str:
        """The text is read as Latin-1, which keeps every byte."""
        first: list[str | Path] = [x for path in headers for x in ("-include", path.absolute())]
        return self._run(source, source.parent, ".i", *first, "-E", "-x", "c").decode("latin-1")

    def compile_preprocessed(self, text: str, origin: Path) -> ObjectFile:
        builder, suffix = self, ".i"
        if self.is_zig:  # which takes no .i, so the preprocessor must be left nothing to add
            pairs = zip(self.user_flags, ("", *self.user_flags), strict=False)
            flags = tuple(
                flag
                for flag, last in pairs
                if last not in _ADDING_TEXT and not flag.startswith(_ADDING_TEXT)
            )
            builder, suffix = replace(self, user_flags=flags), ".c"
        source = self.new_file(suffix, text.encode("latin-1"))
        return ObjectFile(str(origin), builder._run(source, origin.parent, ".o", "-c"))

    def compile_own(self, source: Path, *flags: str) -> Path:
        """Compile a file of limbsmith's, for the same core but without the user's other flags."""
        flags = (*self.machine_flags, *_OWN, *flags)
        compile_it = _own_object.__wrapped__ if source.parent == self.scratch else _own_object
        return self.new_file(".o", compile_it(self.toolchain, source, flags))

    def refusal(self, source: Path, error: BuildError) -> InputError:
        return InputError(f"{source} does not compile for {self.target.id}:\n{tool_message(error)}")


@cache
def _own_object(toolchain: Toolchain, source: Path, flags: tuple[str, ...]) -> bytes:
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        output = Path(scratch, "own.o")
        toolchain.compile(source, output, flags)
        return output.read_bytes()


def tool_message(error: BuildError) -> str:
    """Return the start of what a tool said, indented, with nothing that a terminal would act on."""
    lines = str(error).expandtabs().splitlines()
    if len(lines) > _MOST_LINES:
        lines[_MOST_LINES:] = [f"... and {len(lines) - _MOST_LINES} more lines"]
    return "\n".join("  " + "".join(c if c.isprintable() else "?" for c in x) for x in lines)
