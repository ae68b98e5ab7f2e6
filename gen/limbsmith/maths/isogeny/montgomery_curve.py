"""Affine points on y^2 = x^3 + A x^2 + x over Fp[i] / (i^2 + 1), and the Weil pairing.

With GMP an inversion costs a few products, so this is no slower than the x-only ladder.
"""

import gmpy2

from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.maths.roots import is_square

Point = tuple[Pair, Pair] | None  # None is the identity

ZERO, ONE = (0, 0), (1, 0)


class MontgomeryCurve:
    def __init__(self, p: int, A: Pair) -> None:
        self.p, self.A = p, A
        # With GMP's integer for a modulus, every result is one too.
        self.fp2 = Fp2(gmpy2.mpz(p), -1)

    @property
    def discriminant(self) -> Pair:
        """Of x^2 + A x + 1. The curve is singular where it is zero."""
        return self.fp2.sub(self.fp2.mul(self.A, self.A), (4, 0))

    def is_square(self, a: Pair) -> bool:
        return is_square(self.fp2.norm(a), self.p)

    def y_squared(self, x: Pair) -> Pair:
        fp2 = self.fp2
        return fp2.mul(x, fp2.add(fp2.mul(x, fp2.add(x, self.A)), ONE))

    def lift(self, x: Pair) -> Point:
        """Return a point with this x, or None if x belongs to the twist."""
        y = self.fp2.sqrt(self.y_squared(x))
        return y and (x, y)

    def negate(self, point: Point) -> Point:
        return point and (point[0], self.fp2.neg(point[1]))

    def add(self, first: Point, second: Point) -> Point:
        return self._chord(first, second)[1]

    def multiply(self, point: Point, k: int) -> Point:
        """Return [k]point, for k >= 0."""
        total, negative = None, self.negate(point)
        # Bit by bit, 3k - k is twice the non-adjacent form of k.
        for plus, minus in zip(f"{3 * k:b}"[:-1], f"{k:0{(3 * k).bit_length()}b}", strict=False):
            total = self.add(total, total)
            if plus != minus:
                total = self.add(total, point if plus == "1" else negative)
        return total

    def weil_pairing(self, first: Point, second: Point, n: int) -> Pair:
        """Return e_n(first, second), for two points that n kills (Miller 2004)."""
        if first is None or second is None:
            return ONE
        fp2 = self.fp2
        (a, b), (c, d) = self._miller(first, second, n), self._miller(second, first, n)
        above, below = fp2.mul(a, d), fp2.mul(b, c)
        if ZERO in (above, below):  # one point is a multiple of the other
            return ONE
        return fp2.mul(fp2.neg(above) if n % 2 else above, fp2.inv(below))

    def _chord(self, first: Point, second: Point) -> tuple[Pair | None, Point]:
        """Return the slope of the line through two points, unless it is vertical, and their sum."""
        if first is None or second is None:
            return None, first or second
        fp2, (x1, y1), (x2, y2) = self.fp2, first, second
        if x1 != x2:
            rise, run = fp2.sub(y2, y1), fp2.sub(x2, x1)
        elif y2 != fp2.neg(y1):
            inner = 3 * x1[0] + 2 * self.A[0], 3 * x1[1] + 2 * self.A[1]
            rise, run = fp2.add(fp2.mul(x1, inner), ONE), fp2.add(y1, y1)
        else:
            return None, None
        slope = fp2.mul(rise, fp2.inv(run))
        x3 = fp2.sub(fp2.mul(slope, slope), fp2.add(self.A, fp2.add(x1, x2)))
        return slope, (x3, fp2.sub(fp2.mul(slope, fp2.sub(x1, x3)), y1))

    def _miller(self, point: tuple[Pair, Pair], at: tuple[Pair, Pair], n: int) -> tuple[Pair, Pair]:
        """Return f(at) as a fraction, where f has the divisor n (point) - n (identity)."""
        fp2, (x, y) = self.fp2, at
        above, below = ONE, ONE
        multiple: Point = point
        for bit in f"{n:b}"[1:]:
            above, below = fp2.mul(above, above), fp2.mul(below, below)
            for addend in (multiple, point)[: 1 + int(bit)]:
                slope, total = self._chord(multiple, addend)
                if multiple and slope and total:
                    line = fp2.sub(fp2.sub(y, multiple[1]), fp2.mul(slope, fp2.sub(x, multiple[0])))
                    above, below = fp2.mul(above, line), fp2.mul(below, fp2.sub(x, total[0]))
                elif multiple:
                    above = fp2.mul(above, fp2.sub(x, multiple[0]))
                multiple = total
        return above, below
