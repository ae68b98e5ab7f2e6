"""A subject, compiled and linked."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from limbsmith.diff.building.compiling import Compiled
from limbsmith.diff.building.places import Places
from limbsmith.diff.findings import Place
from limbsmith.diff.subject import Function, Subject
from limbsmith.spec.target import Target
from limbsmith.verify.building.image import Image

# A symbol that no file defines is given an address from here up, where nothing is mapped.
ABSENT_START, ABSENT_STRIDE, ABSENT_END = 0x1000, 16, 0x8000


@dataclass(frozen=True)
class Linked:
    """An executable ELF file, with fixed addresses."""

    path: Path
    target: Target
    addresses: Mapping[str, int]  # of the symbols that the subject's description names
    absent: tuple[str, ...]  # in the order of their addresses

    @property
    def places(self) -> Places:
        return _places(self.path, self.path.stat().st_mtime_ns, self.target)

    def place(self, address: int) -> Place:
        return self.places.at(address)

    def absent_at(self, address: int) -> str | None:
        index = (address - ABSENT_START) // ABSENT_STRIDE
        return self.absent[index] if 0 <= index < len(self.absent) else None


@lru_cache(maxsize=8)
def _places(path: Path, _version: int, target: Target) -> Places:
    return Places(path, target)


@dataclass(frozen=True)
class Program:
    """It holds no process and no open file, so forked workers may share it."""

    subject: Subject
    compiler: str  # its version
    image: Image | None  # for the emulator
    emulated: Linked | None  # the file that holds the image
    native: Linked | None  # the same objects, with the harness and the C library
    notes: tuple[str, ...] = ()
    unemulated: frozenset[str] = field(
        default_factory=frozenset
    )  # functions that only run natively
    compiled: Compiled | None = None  # how it was built, for a reproducer

    @property
    def executable(self) -> Path | None:
        return self.native.path if self.native else None

    @property
    def elf(self) -> Path | None:
        return self.emulated.path if self.emulated else None

    @property
    def places(self) -> Places:
        """Of the image."""
        assert self.emulated
        return self.emulated.places

    def emulates(self, function: Function) -> bool:
        return self.image is not None and function.symbol not in self.unemulated

    def place(self, address: int) -> Place:
        """Name an instruction of the image."""
        assert self.emulated
        return self.emulated.place(address)
