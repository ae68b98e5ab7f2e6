"""A generated folder as a shared library, with Python integers going in and out."""

import ctypes
import shutil
import subprocess
from pathlib import Path

from limbsmith.emit.manifest import read_manifest

Buffer = ctypes.Array[ctypes.c_char]

_RETURN_BOOL = ("fp_from_bytes", "fp_sqrt", "fp_is_square", "fp_is_odd", "selftest")
# A shift out of range or a signed overflow stops the tests, even where the result comes out right.
_TRAP = ("-fsanitize=undefined", "-fsanitize-undefined-trap-on-error")


def unity_sources(folder: Path, work: Path, apart: tuple[str, ...] = (".S",)) -> list[Path]:
    """Join the C files into one, which starts the compiler once. A copy in `work` comes first."""
    # The fields come first, before a checking build wraps their functions in macros.
    sources = sorted(
        read_manifest(folder).sources, key=lambda x: "_fp_" not in x and "_fr_" not in x
    )
    includes = (f'#include "{source}"\n' for source in sources if not source.endswith(apart))
    (work / "all.c").write_text("".join(includes))
    return [work / "all.c", *(folder / source for source in sources if source.endswith(apart))]


def _build(folder: Path, work: Path, edits: dict[str, str], compiler: str) -> None:
    """Each key of `edits` is replaced by its value."""
    shutil.copytree(folder, work, dirs_exist_ok=True)
    for old, new in edits.items():
        (path,) = (path for path in work.glob("*.[ch]") if old in path.read_text())
        path.write_text(path.read_text().replace(old, new))
    command = [compiler, "-shared", "-fPIC", *_TRAP, "-o", "field.so"]
    subprocess.run([*command, *unity_sources(folder, work)], cwd=work, check=True)


class HostLibrary:
    def __init__(
        self, folder: Path, work: Path, edits: dict[str, str] | None = None, compiler: str = "gcc"
    ) -> None:
        """Load the library in `work`. If none is there, build it from a copy of `folder`."""
        manifest = read_manifest(folder)
        self.name, self.field, self.p = manifest.name, manifest.field, manifest.field.p
        self.size = self.field.limbs * self.field.word_bits // 8
        if not (work / "field.so").exists():
            _build(folder, work, edits or {}, compiler)
        self._library = ctypes.CDLL(str(work / "field.so"))

    def call(self, function: str, *arguments: Buffer | bytes | int | None) -> bool | None:
        symbol = self._library[f"{self.name}_{function}"]
        symbol.restype = ctypes.c_bool if function in _RETURN_BOOL else None
        return symbol(*(ctypes.c_size_t(x) if isinstance(x, int) else x for x in arguments))

    def elements(self, *values: int) -> Buffer:
        limbs = b"".join(self.field.stored(x).to_bytes(self.size, "little") for x in values)
        return ctypes.create_string_buffer(limbs, len(limbs))

    def junk(self, count: int = 1) -> Buffer:
        return ctypes.create_string_buffer(b"\xff" * self.size * count, self.size * count)

    def values(self, buffer: Buffer) -> list[int]:
        raw = buffer.raw
        stored = [
            int.from_bytes(raw[i : i + self.size], "little") for i in range(0, len(raw), self.size)
        ]
        assert all(x < self.p for x in stored)
        return [x * pow(self.field.factor, -1, self.p) % self.p for x in stored]

    def unary(self, function: str, a: int, *rest: bytes | int) -> tuple[bool | None, int]:
        """Return what f(r, a, ...) returns and leaves in r, which must not matter if it is a."""
        separate, shared = self.junk(), self.elements(a)
        returned = self.call(function, separate, self.elements(a), *rest)
        assert self.call(function, shared, shared, *rest) == returned
        assert shared.raw == separate.raw
        return returned, self.values(separate)[0]
