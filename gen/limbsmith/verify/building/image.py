"""A linked program, as an emulator loads it."""

from __future__ import annotations

import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from elftools.common.exceptions import ELFError
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from limbsmith.errors import CheckError


class EmulationError(CheckError):
    """The program could not be loaded, run to its return, or priced."""


class AssistError(EmulationError):
    """The model of a hardware assist saw the program misuse it."""


@dataclass(frozen=True)
class Section:
    address: int
    data: bytes
    writable: bool = False
    stored: bool = True  # False for .bss


@dataclass(frozen=True)
class Image:
    """Thumb function addresses have bit 0 set in `symbols`, and clear in `functions`."""

    sections: Sequence[Section]
    symbols: Mapping[str, int]
    functions: Mapping[int, str]  # start address -> name

    @classmethod
    def from_elf(cls, path: str | Path, *, shared: bool = False) -> Image:
        """A `shared` library cannot be run from its image, which only names its code."""
        try:
            with Path(path).open("rb") as stream:
                elf = ELFFile(stream)
                if elf["e_type"] != ("ET_DYN" if shared else "ET_EXEC") or not elf.little_endian:
                    raise EmulationError(f"{path} is not a linked little-endian executable")
                sections = [
                    Section(
                        s["sh_addr"],
                        s.data(),
                        writable=bool(s["sh_flags"] & SH_FLAGS.SHF_WRITE),
                        stored=s["sh_type"] != "SHT_NOBITS",
                    )
                    for s in elf.iter_sections()
                    if s["sh_flags"] & SH_FLAGS.SHF_ALLOC and s["sh_size"]
                ]
                tables = [s for s in elf.iter_sections() if isinstance(s, SymbolTableSection)]
                named = [s for table in tables for s in table.iter_symbols() if s.name]
                address_mask = ~1 if elf["e_machine"] == "EM_ARM" else ~0
        except (OSError, ELFError) as error:
            raise EmulationError(f"cannot read {path}: {error}") from error
        code = [s for s in named if s["st_info"]["type"] == "STT_FUNC"]
        return cls(
            sections,
            {s.name: s["st_value"] for s in named},
            {s["st_value"] & address_mask: s.name for s in code},
        )

    @property
    def rom_bytes(self) -> int:
        """Code, constants and initialised data (link with --gc-sections)."""
        return sum(len(s.data) for s in self.sections if s.stored)

    @property
    def static_ram_bytes(self) -> int:
        return sum(len(s.data) for s in self.sections if s.writable)

    @cached_property
    def _starts(self) -> list[int]:
        return sorted(self.functions)

    def address(self, symbol: str) -> int:
        if symbol not in self.symbols:
            raise EmulationError(f"no symbol '{symbol}'")
        return self.symbols[symbol]

    def function_at(self, address: int) -> tuple[str, int]:
        """Return the name and start of the last function that begins at or before `address`."""
        index = bisect.bisect_right(self._starts, address) - 1
        return (
            (self.functions[self._starts[index]], self._starts[index]) if index >= 0 else ("?", 0)
        )

    def place(self, address: int) -> str:
        """Name an instruction's address as a disassembler would."""
        if not any(0 <= address - s.address < len(s.data) for s in self.sections):
            return f"{address:#x}"
        name, start = self.function_at(address)
        return f"{name}+{address - start:#x}"
