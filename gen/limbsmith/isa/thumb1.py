"""Thumb-1 (ARMv6-M). Only the carry is a value: moves, loads, muls and logic leave it alone."""

from collections.abc import Sequence

from limbsmith.ir.form import IMMEDIATE, REGISTER, Alu, Form, Meaning, Operand, V, tied
from limbsmith.isa import aapcs, meanings
from limbsmith.isa.aapcs import CARRY, LOW, Aapcs
from limbsmith.isa.base import Basics, Instruction, Memory, Place, Pooled

_D, _PAIR = {"d": REGISTER}, {"x": REGISTER, "y": REGISTER}
_STACK_STEP = 508  # the most that one instruction moves sp


def _low_half(alu: Alu[V], /, *x: V) -> tuple[V, ...]:
    return alu.split(x[0], alu.word_bits // 2)[:1]


def _three_operand(name: str, meaning: Meaning) -> Form:
    return Form(
        f"{name} {{d}}, {{x}}, {{y}}",
        {"x": REGISTER, "y": Operand(immediate=lambda value: value < 8)},
        {"d": REGISTER, "carry": CARRY},
        meaning,
        commutes=("x", "y") if meaning is meanings.add else None,
    )


def _with_carry(name: str, meaning: Meaning) -> Form:
    return Form(
        f"{name} {{d}}, {{y}}",
        _PAIR | {"carry": CARRY},
        {"d": tied("x"), "carry": CARRY},
        meaning,
        commutes=("x", "y") if meaning is meanings.add else None,
    )


def _logic(name: str, meaning: Meaning) -> Form:
    return Form(f"{name} {{d}}, {{y}}", _PAIR, {"d": tied("x")}, meaning, commutes=("x", "y"))


def _shift(name: str, meaning: Meaning) -> Form:
    inputs = {"x": REGISTER, "count": IMMEDIATE}
    return Form(f"{name} {{d}}, {{x}}, {{count}}", inputs, _D, meaning, clobbers=("C",))


UXTH = Form("uxth {d}, {x}", {"x": REGISTER}, _D, _low_half)
_CONSTANT = Form("movs {d}, {x}", {"x": IMMEDIATE}, _D)
_ADD_QUIETLY = Form("add {d}, {y}", _PAIR, {"d": tied("x")}, meanings.add_low)
_PLUS = Form("add {d}, {x}, {y}", {"x": REGISTER, "y": IMMEDIATE}, _D, meanings.add_low)
_MINUS = Form("sub {d}, {x}, {y}", {"x": REGISTER, "y": IMMEDIATE}, _D, meanings.subtract_low)


class Thumb1(Aapcs):
    reach, frame_reach, stack_reach, pool_reach = 32, 160, 1024, 1016
    basics = Basics(
        add=_three_operand("adds", meanings.add),
        add_carry=_with_carry("adcs", meanings.add),
        subtract=_three_operand("subs", meanings.subtract_inverted),
        subtract_borrow=_with_carry("sbcs", meanings.subtract_inverted),
        borrow_mask=Form(
            "sbcs {d}, {d}",
            {"carry": CARRY},
            _D | {"out": CARRY},
            meanings.keeping_flag(meanings.inverted_borrow_mask),
        ),
        bit_and=_logic("ands", meanings.bit_and),
        bit_xor=_logic("eors", meanings.bit_xor),
        shift_left=_shift("lsls", meanings.shift_left),
        shift_right=_shift("lsrs", meanings.shift_right),
        multiply_low=Form(
            "muls {d}, {y}, {d}",
            _PAIR,
            {"d": tied("x")},
            meanings.multiply_low,
            timing="multiply",
            commutes=("x", "y"),
        ),
    )

    def forms(self) -> list[Form]:
        return [*super().forms(), UXTH, _CONSTANT, _ADD_QUIETLY, _PLUS, _MINUS]

    def copy(self, destination: Place, source: Place) -> Instruction:
        if isinstance(source, int):
            form, source = (_CONSTANT, source) if source < 256 else (aapcs.LOAD, Pooled(source))
        elif isinstance(destination, Memory):
            form = aapcs.STORE
        else:
            form = aapcs.MOVE if isinstance(source, str) else aapcs.LOAD
        return Instruction(form, (source,), (destination,))

    def address(self, destination: str, base: str, offset: int) -> list[Instruction]:
        if destination == "sp":
            steps = [min(rest, _STACK_STEP) for rest in range(abs(offset), 0, -_STACK_STEP)]
            return [Instruction(_PLUS if offset > 0 else _MINUS, ("sp", x), ("sp",)) for x in steps]
        if not offset:
            return [self.copy(destination, base)]
        if base == "sp" and offset < self.stack_reach:
            return [Instruction(_PLUS, (base, offset), (destination,))]
        return [
            self.copy(destination, offset),
            Instruction(_ADD_QUIETLY, (destination, base), (destination,)),
        ]

    def enter(self, saved: Sequence[str]) -> list[Instruction]:
        direct, ferried = _routes(saved)
        moves = [self.copy(low, high) for low, high in ferried.items()]
        return [*super().enter(direct), *moves, *super().enter(list(ferried))]

    def leave(self, saved: Sequence[str]) -> list[Instruction]:
        direct, ferried = _routes(saved)
        pops = [aapcs.multiple(aapcs.POP, list(ferried))] if ferried else []
        moves = [self.copy(high, low) for low, high in ferried.items()]
        return [*pops, *moves, *super().leave(direct)]

    def size(self, instruction: Instruction) -> int:
        return {"none": 0, "call": 4}.get(instruction.form.timing, 2)


def _routes(saved: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Return what push can save itself, and the low register that carries each of r8 to r11."""
    high = [x for x in saved if x not in LOW and x != "lr"]
    ferried = dict(zip(("r4", "r5", "r6", "r7"), high, strict=False))
    return [*ferried, *(x for x in saved if x not in high and x not in ferried)], ferried
