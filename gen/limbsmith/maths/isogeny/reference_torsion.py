"""Points of a chosen order on a supersingular Montgomery curve, for tests of isogenies.

Over Fp2 such a curve's group is (Z/(p + 1))^2 and its twist's is (Z/(p - 1))^2. Over Fp both are
Z/(p + 1).
"""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from limbsmith.maths.isogeny.reference import Cubic
from limbsmith.maths.isogeny.reference_fp2 import Element
from limbsmith.spec.entries.isogeny import power_in


@dataclass(frozen=True)
class Torsion:
    p: int
    degree: int  # of the coordinates' field, over Fp

    def _exponent(self, order: int) -> int:
        return self.p - 1 if self.degree == 2 and (self.p + 1) % order else self.p + 1

    def height(self, ell: int) -> int:
        """Return the largest e for which a point has order ell^e."""
        return power_in(self._exponent(ell), ell)

    def odd_orders(self, most: int) -> Iterator[int]:
        return (n for n in range(3, most + 1, 2) if self.height(n))

    def uniform(self, random: Random) -> Element:
        return Element(self.p, *(random.randrange(self.p) for _ in range(self.degree)))

    def point(self, curve: Cubic, ell: int, e: int, random: Random) -> Element:
        """Return a point of order ell^e, for 0 < e <= height(ell)."""
        exponent = self._exponent(ell)
        while True:
            x = self.uniform(random)
            if self.degree == 1 or curve.value(x).is_square(2) == (exponent == self.p + 1):
                point = curve.multiply(x, exponent // ell**e)
                if point is not None and curve.half_of_group(
                    curve.multiply(point, ell ** (e - 1)), ell
                ):
                    return point

    def even_point(self, curve: Cubic, e: int, random: Random, *, above_origin: bool) -> Element:
        """Return a point of order 2^e, which has (0, 0) among its multiples, or has not."""
        while True:
            point = self.point(curve, 2, e, random)
            if (not curve.multiply(point, 1 << e - 1)) == above_origin:
                return point

    def ladder_triple(self, curve: Cubic, random: Random) -> tuple[Element, ...]:
        """Return x(P), x(Q) and x(P - Q), none 0, such that no P + [k]Q is the identity or (0, 0).

        Those two and Q are doubles. P is not, as an odd multiple of a point whose x is no square.
        """
        while True:
            x = self.uniform(random)
            if curve.value(x).is_square(self.degree) and not x.is_square(self.degree):
                odd, even = 2 * random.getrandbits(8) + 1, 2 * random.getrandbits(8)
                triple = tuple(
                    filter(None, (curve.multiply(x, k) for k in (odd, even, odd - even)))
                )
                if len(triple) == 3:
                    return triple
