"""The vector registers of x86-64: their names, copies and encodings.

A register is called xmm0 to xmm15 at any width. Under AVX2, a write clears all that lies above the
operand's width; and SSE2 reads nothing above 128 bits.
"""

import re
from functools import cache

from limbsmith.ir.form import Form, Operand
from limbsmith.isa.base import Instruction, Memory, Place, Pooled, VectorUnit
from limbsmith.isa.x86_vector_forms import VectorForm, vector_forms

ZERO_UPPER = Form("vzeroupper", {}, {}, timing="clear", size=3)  # of every vector register
_REGISTERS = tuple(f"xmm{i}" for i in range(16))
_EXTENDED = frozenset((*_REGISTERS[8:], *(f"r{i}" for i in range(8, 16))))


def _is_extended(place: Place) -> bool:
    return (place.base if type(place) is Memory else place) in _EXTENDED


class X86Vectors(VectorUnit):
    registers = _REGISTERS
    bases = ("rax", "rcx", "rdx", "rsi", "rdi", "rbx", "rbp", "r8", "r9", "r10", "r11")

    def __init__(self, avx: bool) -> None:
        self.avx, self.bits = avx, 256 if avx else 128
        self.named = vector_forms(avx)

    def forms(self) -> list[Form]:
        return [*self.named.values(), *[ZERO_UPPER] * self.avx]

    def copy(self, destination: Place, source: Place, bits: int) -> Instruction:
        if source == 0:
            return Instruction(self.named["clear", 128], (), (destination,))
        if isinstance(source, int):
            bits = 256 if source >> 128 else 128
            source = Pooled(source, bits)
        if isinstance(destination, Memory):
            form = self.named["store", bits]
        else:
            form = self.named[("move", max(bits, 128)) if type(source) is str else ("load", bits)]
        return Instruction(form, (source,), (destination,))

    def leave(self, bits: int) -> list[Instruction]:
        """The caller may run SSE code, which is slow while an upper half is in use."""
        return [Instruction(ZERO_UPPER, (), ())] * (bits > 128)

    def shorten(self, instruction: Instruction) -> None:
        """The two-byte VEX prefix cannot name a high register in the r/m field."""
        if self.avx and instruction.form.commutes and type(instruction.form) is VectorForm:
            x, y, *rest = instruction.inputs
            if y in _EXTENDED and x not in _EXTENDED:
                instruction.inputs = [y, x, *rest]

    def size(self, instruction: Instruction) -> int:
        """Without what an address adds."""
        form, places = instruction.form, (*instruction.inputs, *instruction.outputs)
        assert isinstance(form, VectorForm)
        long_opcode, prefix, wide = form.encoding
        size = 2 + ("imm" in form.input_names)
        if not self.avx:
            return size + 1 + prefix + (wide or any(map(_is_extended, places)))
        extended = _is_extended(places[form.rm])
        if form.timing == "move" or form is self.named["low_half", 128]:
            extended &= places[1] in _EXTENDED  # assemblers take the opcode that is shorter
        return size + 2 + (long_opcode or wide or extended)


@cache
def x86_vectors(kind: str) -> X86Vectors | None:
    """`kind` is a target's `vectors`."""
    return X86Vectors(kind == "avx2") if kind else None


def register_text(register: str, operand: Operand) -> str:
    return f"%{'y' if operand.bits > 128 else 'x'}{register[1:]}"


def read_vector(text: str, operand: Operand) -> Place | None:
    """Read a register, or a constant, whose digits give its width."""
    if match := re.fullmatch(r"CONSTANT\(\w+,0x([0-9a-f]{32,64})\)", text):
        fits = 4 * len(match[1]) == operand.bits
        return Pooled(int(match[1], 16), operand.bits) if fits else None
    return next((x for x in _REGISTERS if register_text(x, operand) == text), None)
