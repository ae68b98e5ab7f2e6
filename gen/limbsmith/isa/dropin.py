"""The drop-in unit as its driver and its model both see it (docs/assists.md), and the driver's
programs."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

RAM_START, UNIT_START = 0x20000000, 0x50000000  # by ARMv6-M's memory map
REGISTERS = "OPA", "OPB", "RES", "CTRL", "MODULUS", "SCRATCH", "INVERSE"  # a word each
CTRL, MODULUS = 4 * REGISTERS.index("CTRL"), 4 * REGISTERS.index("MODULUS")
MOST_WORDS = 16

Kind = Literal["add", "sub", "mul", "sqr", "copy", "select2", "select3", "end"]
# By kind and degree over Fp, in the order of their codes. The unit has no operation 3.
UNIT_CODES: dict[tuple[Kind, int], int] = {
    **{("add", 1): 0, ("sub", 1): 1, ("mul", 1): 2},
    **{("add", 2): 4, ("sub", 2): 5, ("mul", 2): 6, ("sqr", 2): 7},
}
_PRODUCTS_AND_SUMS = {("mul", 1): (1, 0), ("mul", 2): (3, 5), ("sqr", 2): (2, 3)}


def control_word(kind: Kind, degree: int, words: int) -> int:
    return words - 1 << 3 | UNIT_CODES[kind, degree]


def unit_cycles(kind: Kind, degree: int, words: int) -> int:
    """A fit through the paper's figures for 5 and 8 words. Nothing is taken off for its driver."""
    products, sums = _PRODUCTS_AND_SUMS.get((kind, degree), (0, degree))
    return products * (4 * words**2 + 6 * words + 31) + sums * (6 * words + 26)


def scratch_elements(degree: int) -> int:
    """One for a result before its correction, and in Fp2 two for Karatsuba's terms."""
    return 2 * degree - 1


# What the core does itself, in the order of their codes. The first are found soonest.
CORE_STEPS: tuple[tuple[Kind, int], ...] = (
    *(("add", 1), ("sub", 1), ("add", 2), ("sub", 2)),
    *(("end", 1), ("copy", 1), ("select2", 1), ("select3", 1)),
)
ON_CORE, WAITS = 0x80, 0x40
# The kernels that the driver calls.
CALLED: dict[Kind, str] = {"copy": "fp_copy", "select2": "fp_select", "select3": "fp_select"}
SELECTS: dict[Kind, int] = {"select2": 2, "select3": 3}  # the argument that is the condition

# A place's base is one of the four arguments, or these. The frame goes on into the next base.
CONSTANTS, FRAME = 4, 5
SPAN = 32  # elements that one base reaches
MOST_FRAME = 2 * SPAN
# The frame starts with p, a copy of an operand that is in flash, and the unit's scratch.
P_AT, STAGE_AT, SCRATCH_AT = 0, 1, 3


def reserved_frame(degree: int) -> set[int]:
    """Return the driver's own elements, where the unit's operations have at most this degree."""
    scratch = range(SCRATCH_AT, SCRATCH_AT + scratch_elements(degree))
    return {P_AT, *range(STAGE_AT, STAGE_AT + degree), *scratch}


class Place(NamedTuple):
    """An element of Fp. The constants end at SPAN, where their program starts."""

    base: int
    element: int

    def plus(self, count: int) -> "Place":
        return Place(self.base, self.element + count)

    @property
    def code(self) -> int:
        return self.base * SPAN + self.element

    @staticmethod
    def of(code: int) -> "Place":
        base = min(code // SPAN, FRAME)
        return Place(base, code - base * SPAN)


class Step(NamedTuple):
    """A step on the unit waits for the one before. One on the core does so only if it `waits`."""

    kind: Kind
    degree: int
    result: Place
    a: Place
    b: Place  # a again, if there is one operand
    on_core: bool = False
    waits: bool = False

    def encoded(self, words: int) -> tuple[int, ...]:
        """The places are in the order of the unit's registers, or of a kernel's arguments."""
        if not self.on_core:
            control = control_word(self.kind, self.degree, words)
            return control, self.a.code, self.b.code, self.result.code
        code = ON_CORE | WAITS * self.waits | CORE_STEPS.index((self.kind, self.degree))
        return code, self.result.code, self.a.code, self.b.code

    @staticmethod
    def decoded(code: tuple[int, ...], words: int) -> "Step":
        """Raises ValueError unless `encoded` gives these bytes."""
        x, y, z = map(Place.of, code[1:])
        on_unit = (Step(kind, degree, z, x, y) for kind, degree in UNIT_CODES)
        on_core = (Step(*k, x, y, z, True, bool(code[0] & WAITS)) for k in CORE_STEPS)
        for step in (*on_unit, *on_core):
            if step.encoded(words) == code:
                return step
        raise ValueError("the driver has no such step")


_UNUSED = Place(FRAME, P_AT)
END = Step("end", 1, _UNUSED, _UNUSED, _UNUSED, on_core=True, waits=True)


@dataclass(frozen=True)
class Program:
    steps: tuple[Step, ...]  # END last
    frame: int  # elements
    constants: tuple[int, ...]  # as stored

    @property
    def adds_on_core(self) -> bool:
        return any(x.on_core and x.kind in ("add", "sub") for x in self.steps)
