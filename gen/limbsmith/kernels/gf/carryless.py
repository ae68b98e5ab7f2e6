"""Products over GF(2) by PCLMULQDQ, which multiplies one limb of a register by one of another.

The products of limbs are kept whole, at 128 bits, through Karatsuba's method, so that those which
straddle two words are shifted into place only once.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

from limbsmith.ir.program import Value
from limbsmith.kernels.gf import karatsuba
from limbsmith.kernels.gf.digits import Digit, Digits, Poly
from limbsmith.kernels.gf.staggered import Staggered
from limbsmith.kernels.gf.vector_steps import HALF, LIMB
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.kernels.gf.words import Words

# Given two digits of the factors, and how many limbs of each are in use, it returns each product
# with its place among the registers of the result.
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
    whole: bool = False  # with VPCLMULQDQ, which multiplies in both halves of a register
    paired: bool = False  # a digit is a limb of a beside one of b, and not a register of each

    def __str__(self) -> str:
        name = f"{'V' * self.whole}PCLMULQDQ on {'paired limbs' if self.paired else 'registers'}"
        return f"{name}, by Karatsuba down to {self.schoolbook}"

    def horizontal(self, k: Words, a: Poly, b: Poly, count: int) -> Poly:
        assert isinstance(k, VectorWords)
        return self.staggered(k, a, b, count).words(k, 2 * count - 1)

    def staggered(self, k: VectorWords, a: Poly, b: Poly, count: int) -> Staggered:
        """Pairing takes a shuffle for each limb, and allows cuts within a register."""
        bits = k.bits if self.whole else HALF
        v, step = k.view(LIMB if self.paired else bits, bits), 1 if self.paired else 2

        def terms(x: Digit, y: Digit, x_limbs: int, y_limbs: int) -> list[tuple[int, Value]]:
            if self.paired:
                return [(0, v.carryless(x[0], y[0], 0, 1))]
            pairs = product(range(min(x_limbs, step)), range(min(y_limbs, v.span)))
            return [(i + j, v.carryless(x[0], y[1 + j // step], i, j % step)) for i, j in pairs]

        digits: list[Digit]
        if bits > HALF:  # a register of a meets each half of b's in both halves
            digits = [
                (x, *(v.join(*[v.half(y, i)] * 2) for i in (0, 1)), v.empty)
                for (x,), (y,) in zip(a, b, strict=True)
            ]
        else:
            digits = list(zip(halves(k, a), halves(k, b), strict=True))
        if self.paired:
            digits = [
                (v.interleave(x, y, LIMB, high),) for x, y in digits for high in (False, True)
            ]
        sums = self._product(v, digits[: -(-count // v.bits)], count, terms)
        return Staggered(k, [x for digit in sums for x in digit], bits)

    def vertical(self, k: Words, a: Poly, b: Poly, count: int) -> Poly:
        """Sums of the factors serve every lane of a register. Each lane has its own products."""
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
        # A word takes the low limbs of one pair of products, and the high limbs of the last.
        words = [k.interleave(sums[0][0], sums[0][1], LIMB)]
        for (last_even, last_odd), (even, odd) in pairwise(sums):
            unmoved = k.apply("pblendd", even, last_odd, 0b11001100)
            words.append(k.xor(unmoved, k.byte_window(last_even, odd, 8)))
        words.append(k.interleave(sums[-1][0], sums[-1][1], LIMB, high=True))
        return [(word,) for word in words[: -(-(2 * count - 1) // LIMB)]]

    def _product(self, k: Words, factors: Poly, count: int, terms: _Terms) -> Poly:
        width = len(factors[0])
        d = _Bundles(k, width)

        def schoolbook(x: Poly, _: Poly, count: int) -> Poly:
            limbs = [-(-(count - i * k.bits) // LIMB) for i in range(len(x))]
            sums = [k.empty] * (2 * len(x) * width)
            for i, j in sorted(product(range(len(x)), repeat=2), key=sum):
                for place, term in terms(x[i], x[j], limbs[i], limbs[j]):
                    sums[(i + j) * width + place] = k.xor(sums[(i + j) * width + place], term)
            digits = [tuple(sums[i : i + width]) for i in range(0, len(sums), width)]
            return digits[: -1 if digits[-1] == d.zero else None]

        return karatsuba.down_to(d, self.schoolbook, schoolbook)(factors, factors, count)


def halves(k: VectorWords, x: Poly) -> list[Value]:
    return [k.half(word, i) for (word,) in x for i in range(k.bits // HALF)]
