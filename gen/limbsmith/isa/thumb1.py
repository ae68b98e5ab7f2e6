"""Thumb-1 (ARMv6-M). Only the carry is a value: moves, loads, muls and logic leave it alone."""

from collections.abc import Collection, Sequence

from limbsmith.ir.form import IMMEDIATE, REGISTER, Alu, Form, Meaning, Operand, V, tied
from limbsmith.isa import aapcs, meanings
from limbsmith.isa.aapcs import CARRY, LOW, MINUS, PLUS, Aapcs
from limbsmith.isa.base import Basics, Instruction, Memory, Place, Pooled, Recipe

_D, _PAIR = {"d": REGISTER}, {"x": REGISTER, "y": REGISTER}
_STACK_STEP = 508  # the most that one instruction moves sp
_SCRATCH = "r12"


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
ADD_BYTE = Form(
    "adds {d}, {y}",
    {"x": REGISTER, "y": Operand(register=False, immediate=lambda value: value < 256)},
    {"d": tied("x")},
    meanings.add_low,
    clobbers=("C",),
)
_INVERT = Form("mvns {d}, {x}", {"x": REGISTER}, _D, meanings.invert)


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
        bit_or=_logic("orrs", meanings.bit_or),
        bit_clear=Form("bics {d}, {y}", _PAIR, {"d": tied("x")}, meanings.bit_clear),
        sign_mask=Form(
            "asrs {d}, {x}, #31", {"x": REGISTER}, _D, meanings.sign_mask, clobbers=("C",)
        ),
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

    def __init__(self, reserved: Collection[str] = ()) -> None:
        self._ferries = [x for x in ("r4", "r5", "r6", "r7") if x not in reserved]

    def forms(self) -> list[Form]:
        return [*super().forms(), UXTH, _CONSTANT, _ADD_QUIETLY, ADD_BYTE, _INVERT, PLUS, MINUS]

    def copy(self, destination: Place, source: Place) -> Instruction:
        if isinstance(source, int):
            form, source = (_CONSTANT, source) if source < 256 else (aapcs.LOAD, Pooled(source))
        elif isinstance(destination, Memory):
            form = aapcs.STORE
        else:
            form = aapcs.MOVE if isinstance(source, str) else aapcs.LOAD
        return Instruction(form, (source,), (destination,))

    def recipe(self, value: int) -> Recipe:
        inverted: Recipe = [*self._by_bytes(value ^ 0xFFFFFFFF), (_INVERT, ())]
        return min(self._by_bytes(value), inverted, key=len)

    def _by_bytes(self, value: int) -> Recipe:
        if value < 256:
            return [(_CONSTANT, (value,))]
        ways: list[Recipe] = []
        if zeros := (value & -value).bit_length() - 1:
            ways.append([*self._by_bytes(value >> zeros), (self.basics.shift_left, (zeros,))])
        if byte := value & 0xFF:
            ways.append([*self._by_bytes(value - byte), (ADD_BYTE, (byte,))])
        return min(ways, key=len)

    def build_quietly(self, register: str, value: int) -> list[Instruction]:
        """A shift changes the carry, so this doubles. Only far offsets need it; it may use r12."""
        if not any(form.changes_flags for form, _ in self.recipe(value)):
            return super().build_quietly(register, value)

        def add(other: str) -> Instruction:
            return Instruction(_ADD_QUIETLY, (register, other), (register,))

        shift = min(8, value.bit_length() - 8)
        high, low = divmod(value, 1 << shift)
        code = [*self.build_quietly(register, high), *(add(register) for _ in range(shift))]
        if low:
            code += [self.copy(_SCRATCH, register), self.copy(register, low), add(_SCRATCH)]
        return code

    def advance(self, register: str, offset: int) -> Instruction | None:
        return Instruction(ADD_BYTE, (register, offset), (register,)) if 0 < offset < 256 else None

    def address(self, destination: str, base: str, offset: int) -> list[Instruction]:
        if destination == "sp":
            steps = [min(rest, _STACK_STEP) for rest in range(abs(offset), 0, -_STACK_STEP)]
            return [Instruction(PLUS if offset > 0 else MINUS, ("sp", x), ("sp",)) for x in steps]
        if not offset:
            return [self.copy(destination, base)]
        if base == "sp" and offset < self.stack_reach:
            return [Instruction(PLUS, (base, offset), (destination,))]
        return [
            self.copy(destination, offset),
            Instruction(_ADD_QUIETLY, (destination, base), (destination,)),
        ]

    def enter(self, saved: Sequence[str]) -> list[Instruction]:
        direct, trips = self._routes(saved)
        code = super().enter(direct)
        for trip in trips:
            code += [self.copy(low, high) for low, high in trip.items()]
            code += super().enter(list(trip))
        return code

    def leave(self, saved: Sequence[str]) -> list[Instruction]:
        direct, trips = self._routes(saved)
        code = []
        for trip in reversed(trips):
            code.append(aapcs.multiple(aapcs.POP, list(trip)))
            code += [self.copy(high, low) for low, high in trip.items()]
        return code + super().leave(direct)

    def size(self, instruction: Instruction) -> int:
        return {"none": 0, "call": 4, "status": 4}.get(instruction.form.timing, 2)

    def _routes(self, saved: Sequence[str]) -> tuple[list[str], list[dict[str, str]]]:
        """Return what push can save itself, and the low registers that carry r8 to r11 to it."""
        high, lows = [x for x in saved if x not in LOW and x != "lr"], self._ferries
        starts = range(0, len(high), len(lows))
        trips = [dict(zip(lows, high[i:], strict=False)) for i in starts]
        used = lows[: len(high)]
        return [*used, *(x for x in saved if x not in high and x not in used)], trips
