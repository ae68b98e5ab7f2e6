"""Thumb-1 with Unterluggauer and Wenger's multiply-accumulate extension (docs/assists.md).

While bit 2 of CONTROL is set, tst adds the product of its operands to r10:r9:r8, modulo 2^96, and
leaves the flags alone. Like flags, those three and lr, which holds a zero to shift in, are values
that are never allocated or spilled.
"""

from limbsmith.ir.form import REGISTER, Alu, Form, V, flag
from limbsmith.isa import meanings
from limbsmith.isa.base import Mode
from limbsmith.isa.thumb1 import Thumb1

ACCUMULATOR, ZERO = ("r8", "r9", "r10"), "lr"  # the least significant word first


def _accumulate(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    x, y, low, middle, top = inputs
    low, carry = meanings.multiply(alu, x, y, low)
    middle, carry = meanings.add(alu, middle, carry)
    return low, middle, *meanings.add_low(alu, top, carry)


ACCUMULATE = Form(
    "tst {x}, {y}",
    {"x": REGISTER, "y": REGISTER} | {name: flag(name) for name in ACCUMULATOR},
    {f"new_{name}": flag(name) for name in ACCUMULATOR},
    _accumulate,
    timing="multiply_long",
)
# Copies from, to and between those registers. They are read back as any other mov.
_HELD = (*ACCUMULATOR, ZERO)
TAKE = {x: Form(f"mov {{d}}, {x}", {"x": flag(x)}, {"d": REGISTER}) for x in _HELD}
PUT = {d: Form(f"mov {d}, {{x}}", {"x": REGISTER}, {"d": flag(d)}) for d in _HELD}
SHIFT = {
    (d, x): Form(f"mov {d}, {x}", {"x": flag(x)}, {"d": flag(d)}) for d in _HELD for x in _HELD
}

MODE = Mode(
    register="CONTROL",
    bit=4,
    read=Form("mrs {d}, control", {}, {"d": REGISTER}, timing="status"),
    write=Form("msr control, {x}", {"x": REGISTER}, {}, timing="status"),
    forms=(ACCUMULATE,),
)


class Thumb1Mac(Thumb1):
    mode = MODE

    def forms(self) -> list[Form]:
        return [*super().forms(), MODE.read, MODE.write, ACCUMULATE]
