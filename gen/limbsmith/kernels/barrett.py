"""Barrett reduction (1986): subtract q * p, for an estimate q of t / p that is never too large.

    q = (t / W^skipped) * floor(W^(skipped + precision) / p) / W^precision,  each rounded down.

How far q falls short is bounded exactly, and that bound fixes the number of final subtractions.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels.family import ROWS, Family, Tiling, strips
from limbsmith.kernels.products import SHARED, multiply
from limbsmith.kernels.reduction import Method
from limbsmith.kernels.rows import RowFamily
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import Field, words_for

_GUARD_WORDS = 2  # below the quotient; partial products that end lower are left out
_PRODUCTS_PER_SUBTRACTED_LIMB = 2


@dataclass(frozen=True)
class _Estimate:
    skipped: int
    precision: int
    pieces: tuple[tuple[int, int], ...]  # the length of each piece of t, and its multiplier
    remainder: int  # the most that t - q * p can be


@dataclass(frozen=True)
class BarrettPlan:
    tiling: Tiling = ROWS
    calls: bool = False

    def __str__(self) -> str:
        products = "two shared products" if self.calls else f"half products in {self.tiling}"
        return f"Barrett by {products}"

    def products(self, shop: Workshop) -> float:
        return (shop.field.limbs + 2) ** 2

    def reduce(self, k: Family[Isa], t: Number, shop: Workshop, scratch: Pointer) -> Number:
        field = shop.field
        if t.max < 4 * field.p:
            return t
        estimate = _best_estimate(field, t.max, len(t) if self.calls else self.tiling.width)
        k.note("Estimate the quotient from the top of t.")
        rest, total = k.split(t, estimate.skipped)[1], k.literal(0)
        for length, multiplier in estimate.pieces:
            piece, rest = k.split(rest, length)
            if self.calls:
                total = multiply(k, piece, k.literal(multiplier), SHARED, shop)
            elif multiplier:
                value = k.formula(total) + k.formula(piece) * multiplier
                total = k.claim(
                    k.product(k.literal(multiplier), piece, self.tiling, total), value, "z"
                )
        q, p = k.split(total, estimate.precision)[1], k.literal(field.p)

        k.note("Subtract q * p. Only the low words can differ from t's.")
        length = k.length(estimate.remainder)
        if self.calls:
            multiple = multiply(k, q, p, SHARED, shop)
            value = k.formula(multiple)
        else:
            multiple, value = k.product(p, q, self.tiling, words=length), k.formula(q) * field.p
        words = k.subtract_chain(k.padded(t, length), k.padded(multiple, length))[0]
        return k.claim(k.number(words, estimate.remainder), k.formula(t) - value, "t")


def _best_estimate(field: Field, bound: int, width: int) -> _Estimate:
    """Weigh a longer estimate against one more subtraction."""
    bits, n = field.word_bits, field.limbs

    def work(x: _Estimate) -> int:
        subtractions = (x.remainder // field.p).bit_length()
        used = words_for(bound, bits) - x.skipped
        products = used * (x.skipped + x.precision + 1 - n) // 2
        return products + subtractions * n * _PRODUCTS_PER_SUBTRACTED_LIMB

    return min(
        (
            _estimate(field, bound, skipped, words_for(bound, bits) - skipped + more, width)
            for skipped in (n - 1, max(0, n - 2))
            for more in (0, 1)
        ),
        key=work,
    )


def _estimate(field: Field, bound: int, skipped: int, precision: int, width: int) -> _Estimate:
    bits, p = field.word_bits, field.p
    scale = 1 << bits * precision
    reciprocal = (scale << bits * skipped) // p
    # q * p = t * ratio, less what each rounding loses. The top piece loses nothing.
    ratio = Fraction(reciprocal * p, scale << bits * skipped)
    short = (
        bound * (1 - ratio) + ((1 << bits * skipped) - 1) * ratio + Fraction((scale - 1) * p, scale)
    )
    pieces = []
    for strip in strips(words_for(bound, bits) - skipped, width):
        dropped = bits * max(0, precision - _GUARD_WORDS + 1 - strip.stop)
        lost, weight = reciprocal % (1 << dropped), 1 << bits * strip.start
        pieces.append((len(strip), (reciprocal - lost) * weight))
        short += Fraction(((1 << bits * len(strip)) - 1) * lost * weight * p, scale)
    return _Estimate(skipped, precision, tuple(pieces), floor(short))


def _straight_plans(shop: Workshop) -> list[BarrettPlan]:
    if not issubclass(shop.family, RowFamily):
        return [BarrettPlan(Tiling(shop.family.strip))]
    widths = shop.widths(shop.field.limbs)
    return [BarrettPlan(Tiling(width)) for width in widths[:1] * (widths[0] == 0) or widths[-1:]]


BARRETT = Method(
    "barrett", False, lambda _: "", _straight_plans, lambda _: [BarrettPlan(calls=True)]
)
