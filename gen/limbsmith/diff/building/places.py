"""Names an address of a linked program: its function, its instruction and its source line."""

import bisect
import io
import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import capstone
from elftools.elf.constants import SH_FLAGS
from elftools.elf.elffile import ELFFile
from elftools.elf.sections import SymbolTableSection

from limbsmith.diff.building.debug_info import DebugInfo, SourceLine
from limbsmith.diff.findings import Place
from limbsmith.spec.target import Target
from limbsmith.verify.arm.decoder import arm_decoder

_LONGEST = 15  # bytes in an instruction
_IT_REACH = 14  # bytes from an IT to the last instruction that it governs
_JUMP = re.compile(r"(?:j|call|loop|b(?!ic|f|kpt|t|s|z|ex)|cbn?z).*")
_TARGET = re.compile(r"#?(0x[0-9a-f]+)$")


class _Label(NamedTuple):
    """Of those at one address, the greatest is the name by which a user knows it."""

    address: int
    is_function: bool
    is_global: bool
    is_abi_name: bool  # __aeabi_lmul is also __muldi3
    name: str
    size: int


class _Symbols(NamedTuple):
    starts: list[_Label]  # of functions, by address
    states: list[tuple[int, bool]]  # from each address on, whether ARM code is Thumb


class Places:
    """The file is read at once, so forks share no descriptor. It is parsed only when asked."""

    def __init__(self, elf_path: Path, target: Target) -> None:
        self._elf = ELFFile(io.BytesIO(Path(elf_path).read_bytes()))
        self._thumb_by_default = target.isa.startswith("thumb")
        self._known: dict[int, Place] = {}

    def at(self, address: int) -> Place:
        """Take an address as it was linked. One outside the code has the function "?"."""
        address &= ~int(self._is_arm)
        if address not in self._known:
            self._known[address] = Place(
                *self.function_at(address), self._instruction(address), *self._line(address) or ()
            )
        return self._known[address]

    def inlined_at(self, address: int) -> list[SourceLine]:
        """Return the calls through which an instruction was inlined, innermost first."""
        return self._debug_info.inlined_at(address)

    def function_at(self, address: int) -> tuple[str, int]:
        """Return the function's name, and the offset within it."""
        label = self._label(address)
        return (label.name, address - label.address) if label else ("?", address)

    def is_code(self, address: int) -> bool:
        return any(0 <= address - start < len(code) for start, code in self._code)

    def is_thumb(self, address: int) -> bool:
        index = bisect.bisect_right(self._symbols.states, (address, True))
        return self._symbols.states[index - 1][1] if index else self._thumb_by_default

    def listing(self, span: range) -> list[tuple[int, int, str, str]]:
        """Return the address, size, mnemonic and operands of each instruction of a run of code."""
        for start, code in self._code:
            if 0 <= (at := span.start - start) < len(code):
                run = code[at : at + len(span)]
                return list(self._decoder(span.start).disasm_lite(run, span.start))
        return []

    def decode(self, address: int) -> capstone.CsInsn | None:
        """Return Capstone's instruction with its details; on x86-64, in Intel's syntax."""
        decoder = self._decoder(address)
        decoder.detail = True
        return self._decode(decoder, address)

    def _line(self, address: int) -> SourceLine | None:
        """Code without a line takes that of the code before, unless a jump comes between."""
        if not self.is_code(address) or not (found := self._debug_info.line(address)):
            return None
        line, start = found
        return (
            None
            if any(_JUMP.fullmatch(x[2]) for x in self.listing(range(start, address)))
            else line
        )

    def _label(self, address: int) -> _Label | None:
        index = bisect.bisect_right(self._symbols.starts, address, key=lambda x: x.address)
        return self._symbols.starts[index - 1] if index and self.is_code(address) else None

    def _instruction(self, address: int) -> str:
        decoder = self._decoder(address)
        if not self._is_arm:
            decoder.syntax = capstone.CS_OPT_SYNTAX_ATT
        elif not self.is_code(address):
            return "?"
        else:
            decoder.syntax = capstone.CS_OPT_SYNTAX_NOREGNAME
        if not (found := self._decode(decoder, address)):
            return "?"
        text = f"{found.mnemonic} {found.op_str}".strip()
        return _TARGET.sub(self._name_target, text) if _JUMP.fullmatch(found.mnemonic) else text

    def _name_target(self, number: re.Match[str]) -> str:
        name, offset = self.function_at(int(number[1], 16))
        return number[0] if name == "?" else f"{name}+{offset:#x}".removesuffix("+0x0")

    def _decoder(self, address: int) -> capstone.Cs:
        """A new one each time: Capstone remembers an IT block that it did not finish."""
        if not self._is_arm:
            return capstone.Cs(capstone.CS_ARCH_X86, capstone.CS_MODE_64)
        return arm_decoder(thumb=self.is_thumb(address))

    def _decode(self, decoder: capstone.Cs, address: int) -> capstone.CsInsn | None:
        for start, code in self._code:
            if 0 <= (at := address - start) < len(code):
                first = at
                if self._is_arm and self.is_thumb(address):
                    first = _governing_it(code, at)
                listing = decoder.disasm(code[first : at + _LONGEST], start + first)
                return next((x for x in list(listing) if x.address == address), None)
        return None

    @cached_property
    def _is_arm(self) -> bool:
        return bool(self._elf["e_machine"] == "EM_ARM")

    @cached_property
    def _code(self) -> list[tuple[int, bytes]]:
        sections = self._elf.iter_sections()
        return [
            (x["sh_addr"], x.data()) for x in sections if x["sh_flags"] & SH_FLAGS.SHF_EXECINSTR
        ]

    @cached_property
    def _debug_info(self) -> DebugInfo:
        return DebugInfo(self._elf, self.is_code)

    @cached_property
    def _symbols(self) -> _Symbols:
        labels, states = [], {}
        tables = (x for x in self._elf.iter_sections() if isinstance(x, SymbolTableSection))
        for x in (x for table in tables for x in table.iter_symbols()):
            kind, address = x["st_info"]["type"], x["st_value"] & ~int(self._is_arm)
            if not x.name or kind not in ("STT_FUNC", "STT_NOTYPE") or not self.is_code(address):
                continue
            if x.name[:2] in ("$a", "$t"):
                states[address] = x.name[:2] == "$t"
            elif not x.name.startswith(("$", ".L")):
                rank = kind == "STT_FUNC", x["st_info"]["bind"] != "STB_LOCAL", "aeabi" in x.name
                labels.append(_Label(address, *rank, x.name, x["st_size"]))
        # Assembly may give a function no type. But a label within a function is not another.
        starts, end = dict[int, _Label](), 0
        for label in sorted(labels):
            if label.is_function or label.address >= end:
                starts[label.address], end = label, max(end, label.address + label.size)
        return _Symbols(list(starts.values()), sorted(states.items()))


def _governing_it(code: bytes, at: int) -> int:
    """Return where the IT is that makes the Thumb instruction at `at` conditional, or `at`."""

    def is_wide(i: int) -> bool:
        return i >= 0 and code[i + 1] >= 0xE8

    for it in range(at - 2, max(at - _IT_REACH, 0) - 1, -2):
        if code[it + 1] != 0xBF or not (mask := code[it] & 15):
            continue
        # After an odd run of halves that could open a wide instruction, this is the second half.
        run = 0
        while is_wide(it - 2 - 2 * run):
            run += 1
        here = it + 2
        while run % 2 == 0 and mask & 15:
            if here >= at:
                return it if here == at else at
            here, mask = here + (4 if is_wide(here) else 2), mask << 1
    return at
