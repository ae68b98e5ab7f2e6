"""C statements as an instruction set. `t` is a double-width temporary; flags are limbs."""

from limbsmith.ir.form import IMMEDIATE, REGISTER, Form, Meaning, Operand, TimingClass, flag
from limbsmith.isa import meanings
from limbsmith.isa.base import Basics, Isa, Place


def _form(
    syntax: str, inputs: str, outputs: str, meaning: Meaning, timing: TimingClass = "alu"
) -> Form:
    def operands(names: str) -> dict[str, Operand]:
        kinds = {"count": IMMEDIATE, "carry": flag("carry"), "out": flag("carry")}
        return {name: kinds.get(name, REGISTER) for name in names.split()}

    return Form(syntax, operands(inputs), operands(outputs), meaning, timing=timing)


_SUM = "; {d} = (limb)t; {out} = (limb)(t >> BITS);"
_DIFFERENCE = "; {d} = (limb)t; {out} = (limb)(t >> BITS) & 1;"
MULTIPLY_ADD = _form(
    "t = (wide){x} * {y} + {s} + {u}; {low} = (limb)t; {high} = (limb)(t >> BITS);",
    "x y s u",
    "low high",
    meanings.multiply,
    "multiply_long",
)


class Portable(Isa):
    basics = Basics(
        add=_form("t = (wide){x} + {y}" + _SUM, "x y", "d out", meanings.add),
        add_carry=_form("t = (wide){x} + {y} + {carry}" + _SUM, "x y carry", "d out", meanings.add),
        subtract=_form("t = (wide){x} - {y}" + _DIFFERENCE, "x y", "d out", meanings.subtract),
        subtract_borrow=_form(
            "t = (wide){x} - {y} - {carry}" + _DIFFERENCE, "x y carry", "d out", meanings.subtract
        ),
        borrow_mask=_form("{d} = opaque(0 - opaque({carry}));", "carry", "d", meanings.borrow_mask),
        bit_and=_form("{d} = {x} & {y};", "x y", "d", meanings.bit_and),
        bit_xor=_form("{d} = {x} ^ {y};", "x y", "d", meanings.bit_xor),
        bit_or=_form("{d} = {x} | {y};", "x y", "d", meanings.bit_or),
        bit_clear=_form("{d} = {x} & ~{y};", "x y", "d", meanings.bit_clear),
        sign_mask=_form("{d} = opaque(0 - ({x} >> (BITS - 1)));", "x", "d", meanings.sign_mask),
        shift_left=_form("{d} = {x} << {count};", "x count", "d", meanings.shift_left),
        shift_right=_form("{d} = {x} >> {count};", "x count", "d", meanings.shift_right),
        multiply_low=_form("{d} = {x} * {y};", "x y", "d", meanings.multiply_low, "multiply"),
    )

    def __init__(self, word_bits: int) -> None:
        self.word_bits, self.word_bytes = word_bits, word_bits // 8

    def place_text(self, place: Place, operand: Operand, style: str) -> str:
        if isinstance(place, int) and operand is not IMMEDIATE:
            return f"UINT{self.word_bits}_C({place if place < 10 else hex(place)})"
        return str(place)
