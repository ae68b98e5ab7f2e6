"""A linked program, decoded one function at a time."""

import bisect
from collections.abc import Iterator
from pathlib import Path

from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from limbsmith.verify.costs.arm_steps import AAPCS, arm_steps
from limbsmith.verify.costs.steps import Step
from limbsmith.verify.costs.x86_steps import SYSTEM_V, x86_steps


def flash_bytes(path: Path) -> int:
    """Return the size of the code, the constants and the initialised data."""
    with path.open("rb") as stream:
        return sum(
            x["sh_size"]
            for x in ELFFile(stream).iter_sections()
            if x["sh_flags"] & SH_FLAGS.SHF_ALLOC and x["sh_type"] not in ("SHT_NOBITS", "SHT_NOTE")
        )


class Program:
    """Addresses of code have bit 0 clear, also in Thumb."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as stream:
            elf = ELFFile(stream)
            self._arm = elf["e_machine"] == "EM_ARM"
            self.readable = elf.little_endian and elf["e_machine"] in ("EM_ARM", "EM_X86_64")
            sections = [x for x in elf.iter_sections() if x["sh_flags"] & SH_FLAGS.SHF_ALLOC]
            self._sections: list[tuple[int, bytes, bool]] = [
                (x["sh_addr"], x.data(), bool(x["sh_flags"] & SH_FLAGS.SHF_EXECINSTR))
                for x in sections
            ]
            tables = [x for x in elf.iter_sections() if isinstance(x, SymbolTableSection)]
            symbols = [x for t in tables for x in t.iter_symbols() if x["st_shndx"] != "SHN_UNDEF"]
        self.convention = AAPCS if self._arm else SYSTEM_V
        code = [x for x in symbols if x["st_info"]["type"] == "STT_FUNC"]
        mask = ~1 if self._arm else ~0
        self.starts: dict[str, int] = {x.name: x["st_value"] & mask for x in code}
        self.names: dict[int, str] = {x["st_value"] & mask: x.name for x in code}
        # What a pointer to each function holds, and where that function starts.
        self.pointers: dict[int, int] = {x["st_value"]: x["st_value"] & mask for x in code}
        self._sizes = {x["st_value"] & mask: x["st_size"] for x in code}
        self._sorted = sorted(self.names)
        # $a, $t and $d say where ARM code, Thumb code and data begin.
        self._marks = sorted((x["st_value"], x.name[1]) for x in symbols if x.name[:1] == "$")

    def read(self, address: int, size: int) -> bytes:
        for start, data, _ in self._sections:
            if 0 <= address - start < len(data):
                return data[address - start : address - start + size]
        return b""

    def is_code(self, address: int) -> bool:
        return any(code and 0 <= address - start < len(x) for start, x, code in self._sections)

    def is_data(self, address: int) -> bool:
        index = bisect.bisect_right(self._marks, (address, "~"))
        return index > 0 and self._marks[index - 1][1] == "d"

    def end(self, start: int) -> int:
        if size := self._sizes.get(start):
            return int(start + size)
        later = self._sorted[bisect.bisect_right(self._sorted, start) :]
        return later[0] if later else max(at + len(x) for at, x, code in self._sections if code)

    def steps(self, start: int) -> Iterator[tuple[int, int, Step]]:
        """Yield the address, size and step of each instruction of a function."""
        end = self.end(start)
        if not self._arm:
            yield from x86_steps(self.read(start, end - start), start)
            return
        first = bisect.bisect_right(self._marks, (start, "~"))
        last = bisect.bisect_left(self._marks, (end, ""))
        marks = [(start, "t" if start + 1 in self.pointers else "a"), *self._marks[first:last]]
        for (at, kind), (stop, _) in zip(marks, [*marks[1:], (end, "")], strict=True):
            if kind != "d":
                yield from arm_steps(self.read(at, stop - at), at, thumb=kind == "t")

    def tabled(self) -> frozenset[int]:
        """Return the functions whose addresses stand among the constants."""
        size = self.convention.word_bytes
        words = (
            int.from_bytes(data[i : i + size], "little")
            for _, data, code in self._sections
            if not code
            for i in range(0, len(data), size)
        )
        return frozenset(self.pointers[x] for x in words if x in self.pointers)
