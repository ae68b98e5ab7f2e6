"""Compiles and links a folder's files as they are, into a scratch folder."""

import os
import re
import tempfile
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from limbsmith.emit.manifest import Manifest
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.building.image import Image
from limbsmith.verify.building.limits import within_limits
from limbsmith.verify.building.toolchain import (
    HOST,
    BuildError,
    Platform,
    Toolchain,
    find_toolchain,
)
from limbsmith.verify.hooks import C_FOLDER

_BARE = (
    "-ffreestanding",
    "-fno-stack-protector",
    "-fno-unwind-tables",
    "-fno-asynchronous-unwind-tables",
    "-ffunction-sections",
    "-fdata-sections",
)


def compiler_flags(platform: Platform, profile: str) -> list[str]:
    flags = ["-Os" if profile == "small" else "-O2", *_BARE]
    if platform.isa in ("host", "x86-64"):
        flags.append("-fPIC")
    if platform.isa == "x86-64":
        flags.append("-mno-red-zone")  # then no access at all belongs below sp
    return flags


def runnable(compiler: Compiler, platform: Platform) -> Compiler:
    """Add to the user's flags what the emulator and the native harness need."""
    if compiler.flags is None:
        return compiler
    needs = compiler_flags(platform, "fast")[1:]
    return replace(compiler, flags=(*compiler.flags, *needs, "-fno-lto"))


def _global_symbols(path: Path) -> dict[str, bool]:
    """Return whether an ELF object defines each global symbol that it names."""
    with path.open("rb") as stream:
        tables = [s for s in ELFFile(stream).iter_sections() if isinstance(s, SymbolTableSection)]
        return {
            symbol.name: symbol["st_shndx"] != "SHN_UNDEF"
            for table in tables
            for symbol in map(table.get_symbol, range(table["sh_info"], table.num_symbols()))
        }


@dataclass(frozen=True)
class Objects:
    toolchain: Toolchain
    scratch: Path
    paths: dict[str, Path]  # by source
    warnings: str
    flags: tuple[str, ...]

    def undefined_symbols(self) -> dict[str, str]:
        """Return each symbol that no object defines, and a source that needs it."""
        symbols = {source: _global_symbols(path) for source, path in self.paths.items()}
        defined = {name for table in symbols.values() for name, here in table.items() if here}
        defined.add("_GLOBAL_OFFSET_TABLE_")  # the linker's own
        return {
            name: source
            for source, table in symbols.items()
            for name in table
            if name not in defined
        }

    def link(self, entry: str, options: Sequence[str] = ()) -> Path:
        """The next link replaces the file."""
        output = self.scratch / "image.elf"
        toolchain = replace(self.toolchain, flags=(*self.toolchain.flags, *self.flags))
        toolchain.link_image(list(self.paths.values()), output, entry, options)
        return output

    def link_image(self) -> Image:
        return Image.from_elf(self.link("0"))

    def with_callback(self) -> "Objects":
        """Return these and c/random.c, for hardened functions and protocols to call."""
        return self._with("random")

    def with_wrappers(self, manifest: Manifest) -> "Objects":
        """Return these and the functions through which some of the folder's are called."""
        if not manifest.eta or "eta_pairing_batch" in manifest.left_out:
            return self
        batch, size = f"{manifest.name}_eta_pairing_batch", 2 * manifest.field.bytes
        return self._with("pairing_rows", f"-DBATCH={batch}", f"-DPOINT_BYTES={size}")

    def _with(self, stem: str, *defines: str) -> "Objects":
        output = self.scratch / f"harness-{stem}.o"
        self.toolchain.compile(C_FOLDER / f"{stem}.c", output, [*self.flags, *defines])
        return replace(self, paths={**self.paths, output.name: output})

    def link_library(self, only: str | None = None, *, stepped: bool = False) -> Path:
        """Link with the harness, for this machine: every source, or one that needs no other."""
        toolchain, output = find_toolchain(HOST), self.scratch / f"{only or 'library'}.so"
        if stepped:
            output, stepper = self.scratch / "stepped.so", self.scratch / "harness-stepper.o"
            toolchain.compile(C_FOLDER / "stepper.c", stepper, ["-O2", "-fPIC"])
        paths = [self.paths[only]] if only else self.paths.values()
        harness = {self.scratch / f"harness-{i}.o": x for i, x in enumerate(_harness(toolchain))}
        for path, content in harness.items():
            path.write_bytes(content)
        toolchain.link_library([*paths, *harness, *([stepper] if stepped else [])], output)
        return output


@cache
def _harness(toolchain: Toolchain) -> tuple[bytes, ...]:
    """Return its object files, which are the same for every folder."""
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        output, objects = Path(scratch, "harness.o"), []
        for name in ("harness.c", "random.c", "guarded_call.S"):
            toolchain.compile(C_FOLDER / name, output, compiler_flags(HOST, "fast"))
            objects.append(output.read_bytes())
    return tuple(objects)


def compile_files(
    sources: Sequence[Path],
    platform: Platform,
    flags: Sequence[str],
    scratch: Path,
    compiler: Compiler = ANY_COMPILER,
) -> Objects:
    return _compile(compiler.toolchain(platform), sources, flags, scratch)


def _compile(
    toolchain: Toolchain, sources: Sequence[Path], flags: Sequence[str], scratch: Path
) -> Objects:
    scratch.mkdir(parents=True, exist_ok=True)
    paths = {source.name: scratch / f"{source.name}.o" for source in sources}

    def build(source: Path) -> str:
        if not source.is_file():
            raise BuildError(f"{source.name} is missing")
        return toolchain.compile(source, paths[source.name], [*flags, "-I."])

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        warnings = "".join(pool.map(build, sources))
    return Objects(toolchain, scratch, paths, warnings.strip(), tuple(flags))


def compile_folder(
    folder: Path,
    manifest: Manifest,
    platform: Platform,
    scratch: Path,
    flags: Sequence[str] = (),
    compiler: Compiler = ANY_COMPILER,
) -> Objects:
    sources = [folder / name for name in manifest.sources]
    toolchain, limiting = within_limits(platform, manifest.target, compiler)
    usual = [*compiler_flags(platform, manifest.profile), *limiting]
    flags = [*(usual if compiler.flags is None else compiler.flags), *flags]
    return _compile(toolchain, sources, flags, scratch / platform.isa)


def type_bytes(header: Path, name: str, built: Objects) -> int:
    """Return the size of a type. It is spelt out as data, which any object format keeps whole."""
    source, output = built.scratch / "size.c", built.scratch / "size.o"
    digits = ", ".join(f"'0' + sizeof({name}) / {10**i} % 10" for i in reversed(range(9)))
    source.write_text(f"const char size[] = {{'<', 'n', '=', {digits}, '>'}};\n")
    built.toolchain.compile(source, output, [*built.flags, "-include", str(header.absolute())])
    found = re.search(rb"<n=(\d{9})>", output.read_bytes())
    assert found
    return int(found[1])
