"""The three-operand ARM instruction sets: ARM state and Thumb-2, in unified syntax."""

from collections.abc import Callable
from functools import cache

from limbsmith.ir.form import IMMEDIATE, REGISTER, Alu, Form, Meaning, Operand, V, tied
from limbsmith.isa import aapcs, meanings
from limbsmith.isa.aapcs import CARRY, LOW, MINUS, PLUS, Aapcs
from limbsmith.isa.base import Basics, Instruction, Memory, Place, Pooled, Recipe

_ONES = 0xFFFFFFFF


@cache
def _arm_immediate(value: int) -> bool:
    """Eight bits, rotated by an even count."""
    return any((value << turn | value >> 32 - turn) & _ONES < 256 for turn in range(0, 32, 2))


def _thumb2_immediate(value: int) -> bool:
    """Eight bits, shifted; or one byte repeated in a pattern."""
    patterns = (value & 0xFF) * 0x00010001, (value & 0xFF00) * 0x10001, (value & 0xFF) * 0x01010101
    return value in patterns or value // (value & -value) < 256


def _parts(value: int) -> list[int]:
    """Cut into immediates that both instruction sets have, the highest first."""
    parts = []
    while value:
        parts.append(value & 0xFF << max(0, value.bit_length() - 7) // 2 * 2)
        value -= parts[-1]
    return parts


def _set_top(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    half = alu.word_bits // 2
    return (alu.split(inputs[0], half)[0] + inputs[1] * (1 << half),)


def _add_shifted(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    return meanings.add_low(alu, inputs[0], *meanings.shift_left(alu, *inputs[1:]))


def _accumulate(alu: Alu[V], /, *inputs: V) -> tuple[V, ...]:
    """umlal: the high word is added to the product's, and any carry out of it is lost."""
    low, high = meanings.multiply(alu, *inputs[:3])
    return low, *meanings.add_low(alu, high, inputs[3])


_D, _FACTORS = {"d": REGISTER}, {"x": REGISTER, "y": REGISTER}
_ADDENDS = _FACTORS | {"s": REGISTER, "t": REGISTER}
UMAAL = Form(
    "umaal {low}, {high}, {x}, {y}",
    _ADDENDS,
    {"low": tied("s"), "high": tied("t")},
    meanings.multiply,
    timing="multiply_long",
)
_CONSTANT = Form("mov {d}, {x}", {"x": IMMEDIATE}, _D)
_INVERSE = Form("mvn {d}, {x}", {"x": IMMEDIATE}, _D, meanings.invert)
_HALFWORD = Form("movw {d}, {x}", {"x": IMMEDIATE}, _D)
_TOP = Form(
    "movt {d}, {y}",
    {"x": REGISTER, "y": Operand(register=False, immediate=lambda value: value >> 16 == 0)},
    {"d": tied("x")},
    _set_top,
)
_BIT_MASK = Form(
    "sbfx {d}, {x}, {bit}, #1",
    {"x": REGISTER, "bit": Operand(register=False, immediate=lambda value: value < 32)},
    _D,
    meanings.bit_mask,
)
_PARK = Form("vmov {d:any}, {x:any}", {"x": REGISTER}, _D, timing="move")


def _shifting(operation: Form, shift: Form) -> Form:
    counted = "count" in shift.input_names
    return Form(
        f"{operation.syntax}, {shift.syntax.replace('{d}, {x}, ', '')}",
        _FACTORS | ({"count": IMMEDIATE} if counted else {}),
        _D,
        meanings.on_shifted(operation.meaning, shift.meaning),
    )


class Arm(Aapcs):
    """ARM state. Before ARMv6, a product may not overwrite its first factor."""

    reach, frame_reach, stack_reach, pool_reach = 1024, 512, 4096, 4088
    encodes: Callable[[int], bool] = staticmethod(_arm_immediate)
    conditional_moves = True

    def __init__(self, before_v6: bool) -> None:
        flexible = {"x": REGISTER, "y": Operand(immediate=self.encodes)}
        shift = {"x": REGISTER, "count": IMMEDIATE}
        self.before_v6 = before_v6
        apart = "x" if before_v6 else ""
        product = Operand(apart=apart)

        def arithmetic(name: str, meaning: Meaning, carry_in: bool) -> Form:
            return Form(
                f"{name} {{d}}, {{x}}, {{y}}",
                flexible | ({"carry": CARRY} if carry_in else {}),
                {"d": REGISTER, "carry": CARRY},
                meaning,
                commutes=("x", "y") if meaning is meanings.add else None,
            )

        select = Form(
            "movcc {d}, {y}",
            flexible | {"carry": CARRY},
            {"d": tied("x")},
            meanings.select_on_inverted_borrow,
        )
        self.basics = Basics(
            add=arithmetic("adds", meanings.add, False),
            add_carry=arithmetic("adcs", meanings.add, True),
            subtract=arithmetic("subs", meanings.subtract_inverted, False),
            subtract_borrow=arithmetic("sbcs", meanings.subtract_inverted, True),
            borrow_mask=Form(
                "sbc {d}, {d}, {d}", {"carry": CARRY}, _D, meanings.inverted_borrow_mask
            ),
            bit_and=Form("and {d}, {x}, {y}", flexible, _D, meanings.bit_and, commutes=("x", "y")),
            bit_xor=Form("eor {d}, {x}, {y}", flexible, _D, meanings.bit_xor, commutes=("x", "y")),
            bit_or=Form("orr {d}, {x}, {y}", flexible, _D, meanings.bit_or, commutes=("x", "y")),
            bit_clear=Form("bic {d}, {x}, {y}", flexible, _D, meanings.bit_clear),
            sign_mask=Form("asr {d}, {x}, #31", {"x": REGISTER}, _D, meanings.sign_mask),
            bit_mask=None if before_v6 else _BIT_MASK,
            shift_left=Form("lsl {d}, {x}, {count}", shift, _D, meanings.shift_left),
            shift_right=Form("lsr {d}, {x}, {count}", shift, _D, meanings.shift_right),
            multiply_low=Form(
                "mul {d}, {x}, {y}",
                _FACTORS,
                {"d": product},
                meanings.multiply_low,
                timing="multiply",
            ),
            select=select if self.conditional_moves else None,
            add_shifted=Form(
                "add {d}, {x}, {y}, lsl {count}", _FACTORS | {"count": IMMEDIATE}, _D, _add_shifted
            ),
        )
        basics = self.basics
        self.shifting = {
            (operation, shift): _shifting(operation, shift)
            for operation in (basics.bit_and, basics.bit_xor, basics.bit_or)
            for shift in (basics.shift_left, basics.shift_right, basics.sign_mask)
        }
        self.umull = Form(
            "umull {low}, {high}, {x}, {y}",
            _FACTORS,
            {"low": product, "high": product},
            meanings.multiply,
            timing="multiply_long",
        )
        self.umlal = Form(
            "umlal {low}, {high}, {x}, {y}",
            _ADDENDS,
            {"low": tied("s", apart), "high": tied("t", apart)},
            _accumulate,
            timing="multiply_long",
        )

    def forms(self) -> list[Form]:
        constants = [_CONSTANT, _INVERSE, _HALFWORD, _TOP]
        others = [*constants, PLUS, MINUS, _PARK, *self.shifting.values()]
        return [*super().forms(), self.umull, self.umlal, UMAAL, *others]

    def copy(self, destination: Place, source: Place) -> Instruction:
        if isinstance(source, int):
            form, source = self._constant(source)
        elif isinstance(source, str) and isinstance(destination, str):
            both_core = source in aapcs.REGISTERS and destination in aapcs.REGISTERS
            form = aapcs.MOVE if both_core else _PARK
        else:
            form = aapcs.STORE if isinstance(destination, Memory) else aapcs.LOAD
        return Instruction(form, (source,), (destination,))

    def _constant(self, value: int) -> tuple[Form, Place]:
        if self.encodes(value):
            return _CONSTANT, value
        if self.encodes(value ^ _ONES):
            return _INVERSE, value ^ _ONES
        if value >> 16 == 0 and not self.before_v6:
            return _HALFWORD, value
        return aapcs.LOAD, Pooled(value)

    def recipe(self, value: int) -> Recipe:
        if not self.before_v6:
            return [(_HALFWORD, (value & 0xFFFF,)), (_TOP, (value >> 16,))]
        ways = (_CONSTANT, PLUS, _parts(value)), (_INVERSE, MINUS, _parts(value ^ _ONES))
        first, later, parts = min(ways, key=lambda way: len(way[2]))
        return [(later if i else first, (x,)) for i, x in enumerate(parts or [0])]

    def address(self, destination: str, base: str, offset: int) -> list[Instruction]:
        code = []
        for part in _parts(abs(offset)):
            code.append(Instruction(PLUS if offset > 0 else MINUS, (base, part), (destination,)))
            base = destination
        return code or [self.copy(destination, base)]

    def size(self, instruction: Instruction) -> int:
        return 0 if instruction.form.timing == "none" else 4


class Thumb2(Arm):
    """The wide encoding is always asked for by name, so that every assembler gives one size."""

    encodes = staticmethod(_thumb2_immediate)
    conditional_moves, width_suffix = False, ".w"
    pool_island = Form("b.w 1f\n.ltorg\n1:", {}, {}, timing="jump")

    def size(self, instruction: Instruction) -> int:
        return 2 if self._narrow(instruction) else super().size(instruction)

    def text(self, instruction: Instruction) -> str:
        text = super().text(instruction)
        return text.replace(" ", ".w ", 1) if self._narrow(instruction) is False else text

    def _narrow(self, instruction: Instruction) -> bool | None:
        """Return whether the 16-bit encoding is used; None where there is none to choose."""
        form, inputs, outputs = instruction.form, instruction.inputs, instruction.outputs
        basics = self.basics
        names = {x for x in (*inputs, *outputs) if isinstance(x, str)} - {"C"}
        if form in (aapcs.MOVE, aapcs.RETURN):
            return True
        if form in (aapcs.PUSH, aapcs.POP):
            return names - {"lr", "pc"} <= LOW
        if form in (aapcs.LOAD_MANY, aapcs.STORE_MANY):
            return names | {instruction.addresses()[0].base} <= LOW
        if form in (aapcs.LOAD, aapcs.STORE):
            return names <= LOW and any(
                x.offset <= 1020 if x.base == "sp" else x.base in LOW and x.offset <= 124
                for x in instruction.addresses()
            )
        if form in (PLUS, MINUS) and isinstance(step := inputs[1], int) and inputs[0] == "sp":
            to_low = form is PLUS and outputs[0] in LOW and step <= 1020
            return to_low or (outputs[0] == "sp" and step <= 508)
        if form in (basics.add, basics.subtract):
            y = inputs[1]
            return names <= LOW and not (
                isinstance(y, int) and y >= (256 if outputs[0] == inputs[0] else 8)
            )
        if form in (basics.add_carry, basics.subtract_borrow) and isinstance(inputs[1], str):
            return names <= LOW and outputs[0] == inputs[0]
        return None
