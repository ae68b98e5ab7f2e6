"""Finds an instruction's source line in DWARF. Only the units that are asked about are parsed."""

import bisect
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from elftools.common.exceptions import DWARFError, ELFError
from elftools.construct import ConstructError
from elftools.dwarf.compileunit import CompileUnit
from elftools.dwarf.die import DIE
from elftools.dwarf.ranges import BaseAddressEntry
from elftools.elf.elffile import ELFFile

# What pyelftools raises for a form that it does not know. An object like that has no lines.
_UNREADABLE = ELFError, DWARFError, ConstructError, LookupError, NotImplementedError, AssertionError
_SCOPES = ("DW_TAG_subprogram", "DW_TAG_inlined_subroutine", "DW_TAG_lexical_block")
_NO_CODE = -1  # in place of a line, after the end of a sequence


class SourceLine(NamedTuple):
    file: str
    line: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}"


class _Unit:
    def __init__(self, unit: CompileUnit, is_code: Callable[[int], bool]) -> None:
        self._unit, self._is_code, self._top = unit, is_code, unit.get_top_DIE()
        self.spans = list(self._spans(self._top))

    def line(self, address: int) -> tuple[SourceLine, int] | None:
        index = bisect.bisect_right(self._rows, address, key=lambda row: row[0]) - 1
        while index >= 0 and self._rows[index][1] == 0:
            index -= 1
        start, line, file = self._rows[index] if index >= 0 else (0, _NO_CODE, 0)
        if line == _NO_CODE:
            return None
        is_own = index + 1 == len(self._rows) or address < self._rows[index + 1][0]
        return SourceLine(self._files[file], line), address if is_own else start

    def inlined_at(self, address: int, within: DIE | None = None) -> list[SourceLine]:
        for x in (within or self._top).iter_children():
            if x.tag == "DW_TAG_namespace" and (calls := self.inlined_at(address, x)):
                return calls
            if x.tag in _SCOPES and any(address in span for span in self._spans(x)):
                file, line = (x.attributes.get(f"DW_AT_call_{name}") for name in ("file", "line"))
                calls = self.inlined_at(address, x)
                if file and line and line.value:
                    calls.append(SourceLine(self._files[file.value], line.value))
                return calls
        return []

    @cached_property
    def _rows(self) -> list[tuple[int, int, int]]:
        """Address, line and file. Clang gives the line 0 to code that it merged or moved."""
        rows: dict[int, tuple[int, int]] = {}
        kept = None
        for entry in self._unit.dwarfinfo.line_program_for_CU(self._unit).get_entries():
            if (row := entry.state) is None:
                continue
            # A function that the linker dropped keeps its rows, from address 0 up.
            kept = self._is_code(row.address) if kept is None else kept
            if row.end_sequence:
                if kept:
                    rows.setdefault(row.address, (_NO_CODE, 0))
                kept = None
            elif kept:
                rows[row.address] = row.line, row.file
        return [(address, *rows[address]) for address in sorted(rows)]

    @cached_property
    def _files(self) -> dict[int, str]:
        header = self._unit.dwarfinfo.line_program_for_CU(self._unit).header
        home = self._top.attributes.get("DW_AT_comp_dir")
        first = int(header.version < 5)  # DWARF 5 lists the unit's own file and folder as 0
        folders = [b""] * first + list(header.include_directory)
        return {
            i: _shown(home.value if home else b"", folders[x.dir_index], x.name)
            for i, x in enumerate(header.file_entry, first)
        }

    def _spans(self, entry: DIE) -> Iterator[range]:
        attributes, spans = entry.attributes, []
        if listed := attributes.get("DW_AT_ranges"):
            low = self._top.attributes.get("DW_AT_low_pc")
            base, lists = low.value if low else 0, self._unit.dwarfinfo.range_lists()
            for x in lists.get_range_list_at_offset(listed.value, self._unit):
                if isinstance(x, BaseAddressEntry):
                    base = x.base_address
                else:
                    shift = 0 if x.is_absolute else base
                    spans.append(range(shift + x.begin_offset, shift + x.end_offset))
        elif (low := attributes.get("DW_AT_low_pc")) and (high := attributes.get("DW_AT_high_pc")):
            is_length = not high.form.startswith("DW_FORM_addr")
            spans.append(range(low.value, high.value + low.value * is_length))
        return (x for x in spans if self._is_code(x.start))


def _shown(*parts: bytes) -> str:
    """Join a path, and make it relative if it is under the current folder."""
    path = Path(os.path.normpath(Path(*(x.decode(errors="replace") for x in parts))))
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


class DebugInfo:
    def __init__(self, elf: ELFFile, is_code: Callable[[int], bool]) -> None:
        self._units: list[_Unit] = []
        with suppress(*_UNREADABLE):
            for unit in elf.get_dwarf_info(follow_links=False).iter_CUs():
                with suppress(*_UNREADABLE):
                    if "DW_AT_stmt_list" in unit.get_top_DIE().attributes:
                        self._units.append(_Unit(unit, is_code))

    def line(self, address: int) -> tuple[SourceLine, int] | None:
        """Return the last line at or before an address, and the address of code that has it.

        Of inlined code, that is the line within the inlined function.
        """
        with suppress(*_UNREADABLE):
            return unit.line(address) if (unit := self._unit_at(address)) else None
        return None

    def inlined_at(self, address: int) -> list[SourceLine]:
        """Return the calls through which an instruction was inlined, innermost first."""
        with suppress(*_UNREADABLE):
            return unit.inlined_at(address) if (unit := self._unit_at(address)) else []
        return []

    def _unit_at(self, address: int) -> _Unit | None:
        return next((x for x in self._units if any(address in span for span in x.spans)), None)
