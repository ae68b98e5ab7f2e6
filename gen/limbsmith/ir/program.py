"""Straight-line routines over virtual registers, with flags as explicit values."""

from dataclasses import dataclass
from typing import NamedTuple

from limbsmith.ir.contract import Contract
from limbsmith.ir.form import Form
from limbsmith.ir.formula import Formula


class Pointer(NamedTuple):
    """The place `offset` words past the address in `base`; a base of None is the frame."""

    base: "Value | None"
    offset: int

    def plus(self, words: int) -> "Pointer":
        return Pointer(self.base, self.offset + words)

    def root(self) -> "Pointer":
        """Return the same place, counted from a parameter or the frame."""
        if self.base is not None and self.base.points_to is not None:
            return self.base.points_to.root().plus(self.offset)
        return self


class Value:
    """A word, a flag or an address, assigned once. It never exceeds `max`.

    A constant, a word with a `home` in memory and an address that `points_to` a place need no
    defining step: the allocator fetches them when they are used, and again after dropping them.

    A value with `bits` lives in a vector register, which is zero above them; `max` is then unused.
    """

    __slots__ = ("bits", "constant", "home", "max", "points_to", "read_once")

    def __init__(
        self,
        max: int,
        *,
        constant: int | None = None,
        home: Pointer | None = None,
        points_to: Pointer | None = None,
        read_once: bool = False,  # after the first load it is kept like a computed word
        bits: int = 0,
    ) -> None:
        self.max, self.constant, self.home = max, constant, home
        self.points_to, self.read_once, self.bits = points_to, read_once, bits

    @property
    def base(self) -> "Value | None":
        """The address that fetching this value needs."""
        place = self.home or self.points_to
        return place.base if place else None


class Limb(NamedTuple):
    """A limb of a parameter as it was on entry, or of a call's result."""

    array: str
    position: int


class Claim(NamedTuple):
    """`name` is `constant` plus the weighted words; and scale * name = value, if there is one."""

    name: str
    words: tuple[tuple[int, Value | Limb], ...]
    constant: int
    scale: int
    value: Formula | None
    wrap_bits: int = 0  # if set, name = value, and the words hold it modulo 2^wrap_bits


class Step(NamedTuple):
    form: Form
    inputs: tuple[Value, ...]
    outputs: tuple[Value, ...] = ()
    label: str = ""  # a note's text, or a callee's name
    destination: Pointer | None = None  # of a store
    claim: Claim | None = None  # of a hint, until it is turned into text
    tags: str = ""  # what hints call the results
    bits: int = 0  # that a store of a vector writes


@dataclass(frozen=True)
class Number:
    """A non-negative integer of at most `max`, least significant word first."""

    words: tuple[Value, ...]
    max: int

    def __len__(self) -> int:
        return len(self.words)


@dataclass(frozen=True)
class Routine:
    """A private routine takes its arguments as a public one does, but saves no register."""

    contract: Contract
    public: bool
    parameters: tuple[Value, ...]
    steps: tuple[Step, ...]
    buffer_words: int

    @property
    def callees(self) -> tuple[str, ...]:
        """The name in each call, in order and with repeats."""
        return tuple(step.label for step in self.steps if step.form.timing == "call")
