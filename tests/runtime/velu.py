"""Affine points and Vélu's formulas, which have nothing in common with the runtime's.

A point is given by its x, and the identity by None. It may lie on the curve or on its twist.
"""

from dataclasses import dataclass

from limbsmith.maths.fp2 import Fp2
from limbsmith.maths.roots import is_square


class Element:
    """c0 + c1 i modulo p, with i^2 = -1. It mixes with ints, and even 0 is true."""

    __slots__ = ("c0", "c1", "p")

    def __init__(self, p, c0, c1=0):
        self.p, self.c0, self.c1 = p, c0 % p, c1 % p

    def _like(self, other):
        return Element(self.p, other) if isinstance(other, int) else other

    def __add__(self, other):
        other = self._like(other)
        return Element(self.p, self.c0 + other.c0, self.c1 + other.c1)

    def __neg__(self):
        return Element(self.p, -self.c0, -self.c1)

    def __sub__(self, other):
        return self + -other

    def __mul__(self, other):
        a, b = self, self._like(other)
        return Element(self.p, a.c0 * b.c0 - a.c1 * b.c1, a.c0 * b.c1 + a.c1 * b.c0)

    __radd__, __rmul__ = __add__, __mul__

    def __truediv__(self, other):
        return self * Element(self.p, *Fp2(self.p, -1).inv(self._like(other).pair))

    def __eq__(self, other):
        return other is not None and self.pair == self._like(other).pair

    def __hash__(self):
        return hash(self.pair)

    def __repr__(self):
        return f"{self.c0:#x} + {self.c1:#x} i"

    @property
    def pair(self):
        return self.c0, self.c1

    def is_square(self, degree):
        return is_square(self.c0 if degree == 1 else (self.c0**2 + self.c1**2) % self.p, self.p)

    def sqrt(self):
        return Element(self.p, *Fp2(self.p, -1).sqrt(self.pair))


@dataclass(frozen=True)
class Cubic:
    """The curves B y^2 = x^3 + a2 x^2 + a4 x + a6, for every B."""

    a2: Element
    a4: Element
    a6: Element

    @classmethod
    def montgomery(cls, a):
        return cls(a, Element(a.p, 1), Element(a.p, 0))

    def at(self, x):
        return ((x + self.a2) * x + self.a4) * x + self.a6

    def slope_at(self, x):
        return (3 * x + 2 * self.a2) * x + self.a4

    @property
    def c4_and_c6(self):
        """Up to constant factors. Scaling x by s scales them by s^2 and s^3."""
        a2, a4, a6 = self.a2, self.a4, self.a6
        return a2 * a2 - 3 * a4, (2 * a2 * a2 - 9 * a4) * a2 + 27 * a6

    @property
    def j(self):
        c4, c6 = self.c4_and_c6
        return 6912 * c4 * c4 * c4 / (4 * c4 * c4 * c4 - c6 * c6)

    def _add(self, twist, first, second):
        if first is None or second is None:
            return first or second
        (x1, y1), (x2, y2) = first, second
        if x1 == x2 and y1 == -y2:
            return None
        slope = self.slope_at(x1) / (2 * twist * y1) if x1 == x2 else (y2 - y1) / (x2 - x1)
        x = twist * slope * slope - self.a2 - x1 - x2
        return x, slope * (x1 - x) - y1

    def combination(self, x, k, other=None):
        """Return x(R + [k]P), for the P at x and the R at `other`. The signs of both are fixed."""
        twist = next((y for y in (self.at(z) for z in (x, other) if z) if y != 0), 1)
        point, total = (z and (z, (self.at(z) / twist).sqrt()) for z in (x, other))
        if k < 0:
            point, k = point and (point[0], -point[1]), -k
        while k:
            total = self._add(twist, total, point) if k & 1 else total
            point, k = self._add(twist, point, point), k >> 1
        return total and total[0]

    def times(self, k, x):
        return self.combination(x, k)

    def quotient(self, kernel, order, points):
        """Return the codomain and the images (Vélu 1971)."""
        terms = []
        for x in (self.times(i, kernel) for i in range(1, order // 2 + 1)):
            terms.append((x, self.slope_at(x) * (1 if self.at(x) == 0 else 2), 4 * self.at(x)))
        v, w = sum(v for _, v, _ in terms), sum(u + x * v for x, v, u in terms)

        def image(z):
            if z is None or any(z == x for x, *_ in terms):
                return None
            return z + sum((u / (z - x) + v) / (z - x) for x, v, u in terms)

        codomain = Cubic(self.a2, self.a4 - 5 * v, self.a6 - 4 * self.a2 * v - 7 * w)
        return codomain, list(map(image, points))

    def chain(self, kernel, ell, e, points=()):
        if e <= 1:
            return self.quotient(kernel, ell, points) if e else (self, list(points))
        half = e // 2
        middle, images = self.chain(self.times(ell**half, kernel), ell, e - half, [kernel, *points])
        return middle.chain(images[0], ell, half, images[1:])

    def invariants(self, points):
        """Return what no change of x to s x + t alters, and what fixes the points up to one."""
        c4, c6 = self.c4_and_c6
        centred = [x and 3 * x + self.a2 for x in points]
        unit = next((x for x in centred if x and x != 0), None)
        if unit is None:
            return self.j, centred
        return c4 / (unit * unit), c6 / (unit * unit * unit), [x and x / unit for x in centred]
