"""Links a subject's objects twice: with the native harness, and bare for the emulator."""

import re
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from limbsmith.diff.building.builder import Builder, tool_message
from limbsmith.diff.building.built import ABSENT_END, ABSENT_START, ABSENT_STRIDE, Linked
from limbsmith.diff.building.compiling import Compiled
from limbsmith.diff.building.object_files import ObjectFile
from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.running.emulator import START, THREAD_BLOCK
from limbsmith.diff.running.machine import emulated_architecture
from limbsmith.errors import InputError, MissingToolError
from limbsmith.verify import hooks
from limbsmith.verify.building.toolchain import BuildError, emulated_platform, run_tool

# A linker ends its complaint with the name, perhaps in quotes. LLD's further lines start with >>>.
_LAST_WORD = re.compile(r"^(?!>>>).*?([A-Za-z_][\w.$]*)[^\w\n]*$", re.ASCII | re.MULTILINE)
_NEEDED_BY_LIBGCC = ("abort", "raise")


def link_native(compiled: Compiled) -> Linked:
    """It is not position-independent, so it takes any object and its addresses are known."""
    builder, toolchain = compiled.builder, compiled.builder.toolchain
    try:
        sources = C_FOLDER / "native_caller.c", hooks.C_FOLDER / "guarded_call.S"
        harness = list(map(builder.compile_own, sources))
    except BuildError as error:
        raise MissingToolError(
            f"{toolchain.version} cannot build a program for this machine:\n{tool_message(error)}\n"
            "  Install the C library's headers (`apt install libc6-dev`)."
        ) from error
    output = builder.scratch / "subject"
    kept = [f"-Wl,-u,{name}" for name in compiled.symbols]
    options = ["-w", "-no-pie", "-Wl,--gc-sections", "-Wl,--wrap=main", *kept]
    # The user's flags may name libraries or a sanitizer.
    flags = [x for x in builder.user_flags if x not in ("-s", "-pie", "-fPIE", "-fpie")]

    def link(objects: Sequence[Path]) -> None:
        driver = [*toolchain.driver, *toolchain.flags]
        run_tool([*driver, *objects, *harness, *flags, *options, "-lm", "-o", output])

    return _link(compiled, compiled.symbols, output, link)


def _assemble(builder: Builder, lines: Sequence[str]) -> Path:
    text = "\n".join([*lines, '.section .note.GNU-stack, "", %progbits\n'])
    return builder.compile_own(builder.new_file(".s", text.encode()))


def link_emulated(compiled: Compiled) -> Linked:
    builder, toolchain = compiled.builder, compiled.builder.toolchain
    output = builder.scratch / "image.elf"
    options = ["--gc-sections", *(f"--undefined={x}" for x in (*compiled.symbols, THREAD_BLOCK))]
    libgcc = find_libgcc(builder)
    toolchain = replace(toolchain, flags=(*toolchain.flags, *builder.machine_flags))
    if not libgcc and builder.is_zig:
        # Its driver adds compiler-rt, and would add glibc to a program for Linux.
        flags = tuple(x.replace("-linux-gnu", "-freestanding") for x in toolchain.flags)
        toolchain = replace(toolchain, flags=flags, linker=())

    def link(objects: Sequence[Path]) -> None:
        support = builder.compile_own(C_FOLDER / "support.c", "-g", "-ffreestanding")
        toolchain.link_image([*objects, support, *libgcc], output, START, options)

    return _link(compiled, (*compiled.symbols, START), output, link)


def find_libgcc(builder: Builder) -> list[Path]:
    """GCC's own is taken even under Clang, since that is what firmware is linked with."""
    toolchain, flags = builder.toolchain, builder.machine_flags
    drivers = [(*toolchain.driver, *toolchain.flags, *flags)]
    if builder.target.cpu and "clang" in toolchain.version:
        platform = emulated_platform(builder.target)
        core = [f"-mcpu={platform.cpu}", f"-m{platform.isa}"]
        core += [x for x in flags if x.startswith(("-mfpu=", "-mfloat-abi="))]
        drivers[:0] = [(gcc, *core) for gcc in [shutil.which("arm-none-eabi-gcc")] if gcc]
    return [path for driver in drivers if (path := _libgcc_of(driver))][:1]


@cache
def _libgcc_of(driver: tuple[str, ...]) -> Path | None:
    try:
        path = Path(run_tool([*driver, "-print-libgcc-file-name"]).strip().rpartition("\n")[2])
    except BuildError:
        return None
    return path if path.is_absolute() and path.is_file() else None


def _link(
    compiled: Compiled, symbols: Sequence[str], output: Path, link: Callable[[Sequence[Path]], None]
) -> Linked:
    """Give each symbol that the linker misses an address, which faults if it is ever used."""
    builder = compiled.builder
    paths = [builder.new_file(".o", x.content) for x in compiled.objects]
    undefined = {name for x in compiled.objects for name in x.needed}.union(_NEEDED_BY_LIBGCC)
    undefined -= {name for x in compiled.objects for name in x.exported}
    absent: list[str] = []
    while True:
        try:
            link([*paths, *_stand_ins(builder, absent)])
            return Linked(output, builder.target, _addresses(compiled, symbols, output), (*absent,))
        except BuildError as error:
            missed = undefined.intersection(_LAST_WORD.findall(str(error))).difference(absent)
            absent += sorted(missed)
            if not missed or ABSENT_START + ABSENT_STRIDE * len(absent) > ABSENT_END:
                message = str(error)
                for path, built in zip(paths, compiled.objects, strict=True):
                    message = message.replace(str(path), built.origin)
                message = tool_message(BuildError(message))
                raise InputError(f"The files do not link:\n{message}") from error


def _stand_ins(builder: Builder, absent: Sequence[str]) -> list[Path]:
    if not absent:
        return []
    start = ABSENT_START + emulated_architecture(builder.target).thumb_only
    lines = [
        f".globl {name}\n.type {name}, %function\n.set {name}, {start + ABSENT_STRIDE * i}\n"
        for i, name in enumerate(absent)
    ]
    return [_assemble(builder, lines)]


def _addresses(compiled: Compiled, symbols: Sequence[str], output: Path) -> dict[str, int]:
    program = ObjectFile(str(output), output.read_bytes())
    found = program.local | program.exported  # a hidden symbol has become local
    if lost := [name for name in symbols if name not in found]:
        raise InputError(f"The linker dropped the symbol {lost[0]}. Check --cflags.")
    arm = bool(compiled.builder.target.cpu)
    return {
        name: found[name].value
        | (arm and not found[name].is_data and program.is_thumb(found[name]))
        for name in symbols
    }
