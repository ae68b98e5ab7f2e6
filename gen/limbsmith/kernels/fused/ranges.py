"""Exact ranges of the numbers in a formula, and the few classes of them that blocks share."""

from dataclasses import dataclass

from limbsmith.ir.formula import Formula
from limbsmith.kernels.fused.blocks import Source
from limbsmith.maths.field import Field

# What a reduction may be below, in multiples of p. From 8 on, an estimated quotient corrects it.
_CLASSES = (2, 4, *(1 << bits for bits in range(8, 64, 8)))


class TooNarrowError(Exception):
    """A wide number needs another limb."""


def ceiling(x: int, step: int) -> int:
    return -(-x // step) * step


@dataclass(frozen=True)
class Bounded:
    """An integer, as a polynomial in the inputs and in the results of reductions."""

    exact: Formula
    least: int
    most: int


class Ranges:
    """Bounds a polynomial as it stands and multiplied out, and takes the tighter of the two.

    Multiplying out shows what Karatsuba's subtractions cancel. The prover does the same.
    """

    def __init__(self) -> None:
        self._numbers: dict[str, Bounded] = {}
        self._names: dict[object, str] = {}

    def __getitem__(self, name: str) -> Bounded:
        return self._numbers[name]

    def unknown(self, label: object, below: int) -> str:
        """Name a number of which only the range is known. Each of a program has its own label."""
        name = f"{label}<{self._names.setdefault(below, str(len(self._names)))}"
        self._numbers[name] = Bounded(Formula.of(name), 0, below - 1)
        return name

    def define(self, value: Formula) -> str:
        """Name a polynomial. The plans of one formula have most of theirs in common."""
        name = self._names.setdefault(tuple(value.terms.items()), f"n{len(self._names)}")
        if name not in self._numbers:
            self._numbers[name] = self.bound(value)
        return name

    def bound(self, value: Formula) -> Bounded:
        terms: list[tuple[tuple[str, ...], int]] = []
        for names, c in value.terms.items():
            term = Formula.of(c)
            for name in names:
                term *= self[name].exact
            terms += term.terms.items()
        exact = Formula.total(terms)
        (a, b), (c, d) = self._box(value), self._box(exact)
        return Bounded(exact, max(a, c), min(b, d))

    def _box(self, value: Formula) -> tuple[int, int]:
        least = most = 0
        for names, c in value.terms.items():
            ends = [c]
            for name in names:
                ends = [x * y for x in ends for y in (self[name].least, self[name].most)]
            least, most = least + min(ends), most + max(ends)
        return least, most


def narrow_class(most: int, field: Field) -> int:
    """Return the least p 2^k above `most`, as far as an element's limbs hold it."""
    return min(field.p << (most // field.p).bit_length(), field.radix)


def wide_source(least: int, most: int, limbs: int, field: Field, few: bool) -> Source:
    """Return the narrowest class that holds a number which is to be reduced.

    A reduction is below p plus the range over R. Each class is as wide as it can be for its final
    subtractions, and all but the first lie around 0, so that a few serve every formula.
    With `few`, only two classes are usual.
    """
    unit, span = field.p * field.radix, 1 << field.word_bits * limbs
    step = unit >> field.word_bits // 2  # an offset is a multiple of p with many zero limbs
    # A little room lets all but two low limbs be folded, and this much one more.
    growth = pow(1 << field.word_bits, -1, field.p) * field.radix
    room = step + growth * (growth < unit // 4)
    for multiple in (x for x in _CLASSES if not (few and x == 4)):
        width = min((multiple - 1) * unit - room, span)
        offset = 0 if least >= 0 and multiple == 2 and not few else width // 2 // step * step
        if width == span and not -offset <= least <= most < width - offset:
            offset = ceiling(max(-least, 0), step)
        if -offset <= least and most < width - offset:
            result = min(multiple * field.p, ceiling(width + unit, field.radix) // field.radix)
            return Source("wide", -offset, width - offset, limbs, result)
    raise TooNarrowError


def product_source(most: int, square: bool, field: Field) -> Source | None:
    """Return the class of factors up to `most`, if their reduced product is below 2p."""
    below = 2 * field.p if field.lazy else field.p
    source = Source("square" if square else "product", 0, below, field.limbs, 2 * field.p)
    return source if most < below else None
