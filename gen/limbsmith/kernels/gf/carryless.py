"""Products over GF(2) by PCLMULQDQ, which multiplies one limb of a register by one of another.

The products of limbs are kept whole, at 128 bits, through Karatsuba's method, so that those which
straddle two words are shifted into place only once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from limbsmith.ir.program import Value
from limbsmith.kernels.gf import karatsuba
from limbsmith.kernels.gf.digits import Digit, Digits, Poly
from limbsmith.kernels.gf.vector_steps import HALF, LIMB, WHOLE
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.kernels.gf.words import Words

# Given a digit from each factor and the limbs of them that are in use, it yields each product
# with its place among the values of the result's digits.
_Terms = Callable[[Digit, Digit, int, int], Sequence[tuple[int, Value]]]


class _Bundles(Digits):
    """A digit is several registers: of both factors at once, or of the product."""

    def __init__(self, k: Words, registers: int) -> None:
        super().__init__(k, 2)
        self.zero = (k.empty,) * registers

    def add(self, x: Digit, y: Digit) -> Digit:
        return tuple(map(self.k.xor, x, y))


@dataclass(frozen=True)
class Carryless:
    schoolbook: int  # the most digits that are multiplied without a cut
    weight: float  # of an addition, where a product of digits has 1
    whole: bool = False  # VPCLMULQDQ may be used

    def paired(self, k: Words, a: Poly, b: Poly, count: int) -> Poly:
        """Horizontal, with a limb of a beside that of b: any cut is then as cheap as another."""
        assert isinstance(k, VectorWords)
        v, halves = k.view(LIMB, HALF), list(zip(_halves(k, a), _halves(k, b), strict=True))
        limbs = range(-(-count // LIMB))
        digits = [(v.interleave(*halves[i // 2], LIMB, high=i % 2 == 1),) for i in limbs]
        sums = self._product(v, digits, count, lambda x, y, *_: [(0, v.carryless(*x, *y, 0, 1))])
        return _gathered(k, [x for (x,) in sums], HALF)

    def in_place(self, k: Words, a: Poly, b: Poly, count: int) -> Poly:
        """Horizontal, with no shuffle of the factors: cuts fall between their registers."""
        assert isinstance(k, VectorWords)
        bits = k.bits if self.whole else HALF
        v, empty = k.view(bits, bits), k.empty
        if bits == HALF:
            digits: list[Digit] = list(zip(_halves(k, a), _halves(k, b), strict=True))
        else:
            digits = [
                (x, *(v.join(*[v.half(y, i)] * 2) for i in (0, 1)), empty)
                for (x,), (y,) in zip(a, b, strict=True)
            ]

        def terms(x: Digit, y: Digit, x_limbs: int, y_limbs: int) -> list[tuple[int, Value]]:
            pairs = product(range(min(x_limbs, 2)), range(min(y_limbs, bits // LIMB)))
            return [(i + j, v.carryless(x[0], y[1 + j // 2], i, j % 2)) for i, j in pairs]

        sums = self._product(v, digits[: -(-count // bits)], count, terms)
        return _gathered(k, [x for digit in sums for x in digit], bits)

    def lanewise(self, k: Words, a: Poly, b: Poly, count: int) -> Poly:
        """Vertical. Sums serve every lane of a register, and each lane has its own products."""
        assert isinstance(k, VectorWords)

        def terms(x: Digit, y: Digit, *_: int) -> list[tuple[int, Value]]:
            return [(i, k.carryless(x[0], y[1], i, i)) for i in (0, 1)]

        factors: list[Digit] = [x + y for x, y in zip(a, b, strict=True)]
        if self.whole:
            sums = self._product(k, factors, count, terms)
        else:
            low, high = (
                self._product(k, [(k.half(x, i), k.half(y, i)) for x, y in factors], count, terms)
                for i in (0, 1)
            )
            sums = [tuple(map(k.join, *pair)) for pair in zip(low, high, strict=True)]
        words, carried = [], k.empty
        for even, odd in sums:
            words.append((k.xor(carried, k.interleave(even, odd, LIMB)),))
            carried = k.interleave(even, odd, LIMB, high=True)
        return [*words, (carried,)][: -(-(2 * count - 1) // LIMB)]

    def _product(self, k: Words, factors: Poly, count: int, terms: _Terms) -> Poly:
        width = len(factors[0])
        d = _Bundles(k, width)

        def schoolbook(x: Poly, _: Poly, count: int) -> Poly:
            limbs = [-(-(count - i * k.bits) // LIMB) for i in range(len(x))]
            sums = [k.empty] * (2 * len(x) * width)
            for i, j in sorted(product(range(len(x)), repeat=2), key=sum):
                for place, term in terms(x[i], x[j], limbs[i], limbs[j]):
                    sums[(i + j) * width + place] = k.xor(sums[(i + j) * width + place], term)
            digits = (tuple(sums[i : i + width]) for i in range(0, len(sums), width))
            return [digit for digit in digits if digit != d.zero]

        multiply = karatsuba.down_to(d, self.schoolbook, schoolbook, self.weight)
        return multiply(factors, factors, count)


def _halves(k: VectorWords, x: Poly) -> list[Value]:
    return [k.half(word, i) for (word,) in x for i in range(k.bits // HALF)]


def _gathered(k: VectorWords, sums: Sequence[Value], bits: int) -> Poly:
    """Return the words of a sum of values of this width, each one limb above the last."""
    v, span = k.view(bits, bits), bits // LIMB

    def at(i: int) -> Value:
        return sums[i] if 0 <= i < len(sums) else k.empty

    def piece(start: int) -> Value:
        total = at(start)
        for i in range(1, span):
            total = v.xor(total, v.window(at(start + i - span), at(start + i), bits - i * LIMB))
        return total

    top = max(i for i, x in enumerate(sums) if x is not k.empty) + span
    starts = range(0, top, k.span)
    if bits == HALF and k.bits == WHOLE:
        return [(k.join(piece(i), piece(i + span)),) for i in starts]
    return [(piece(i),) for i in starts]
