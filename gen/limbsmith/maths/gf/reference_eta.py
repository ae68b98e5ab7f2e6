"""The eta-T pairing on Python's integers, for every allowed m: what generated code is held to."""

from dataclasses import dataclass
from functools import cached_property
from itertools import count

from limbsmith.maths.gf.eta_curve import EtaCurve
from limbsmith.maths.gf.reference import Gf
from limbsmith.maths.gf.reference_tower import Gfk, Tower
from limbsmith.spec.gf_ring import Planes

Point = tuple[Planes, Planes] | None  # None is the identity


@dataclass(frozen=True)
class Eta:
    curve: EtaCurve

    @cached_property
    def gf(self) -> Gf:
        return self.curve.gf

    @cached_property
    def tower(self) -> Tower:
        return Tower(self.gf)

    def right_side(self, x: Planes) -> Planes:
        gf = self.gf
        cube = gf.mul(x, gf.mul(x, x))
        return gf.add(cube, x) if gf.p == 2 else gf.add(cube, gf.neg(x), gf.one)

    def is_on_curve(self, point: Point) -> bool:
        if point is None:
            return True
        gf, (x, y) = self.gf, point
        return gf.mul(y, gf.add(y, gf.one) if gf.p == 2 else y) == self.right_side(x)

    def lift(self, x: Planes) -> Point:
        """Return a point with this x, or None if there is none."""
        gf, c = self.gf, self.right_side(x)
        if gf.p == 2:  # the half-trace
            y = c
            for _ in range(gf.m // 2):
                y = gf.add(gf.frobenius(y, 2), c)
        else:  # c^((q + 1) / 4), where (q + 1) / 4 = 1 + 6 (1 + 9 + 9^2 + ...)
            y, sixth = gf.one, gf.frobenius(gf.mul(c, c))
            for _ in range(gf.m // 2):
                y = gf.mul(gf.frobenius(y, 2), sixth)
            y = gf.mul(y, c)
        return (x, y) if self.is_on_curve((x, y)) else None

    def point_from(self, x: Planes) -> tuple[Planes, Planes]:
        """Return the first point whose x is this plus 0, 1, 2 and so on, written in base p."""
        gf = self.gf
        steps = (sum(n // gf.p**i % gf.p << (gf.p - 1) * i for i in range(gf.m)) for n in count())
        return next(filter(None, (self.lift(gf.add(x, gf.from_int(step))) for step in steps)))

    def neg(self, point: Point) -> Point:
        gf = self.gf
        return point and (point[0], gf.add(point[1], gf.one) if gf.p == 2 else gf.neg(point[1]))

    def add(self, first: Point, second: Point) -> Point:
        if first is None or second is None:
            return first or second
        if second == self.neg(first):
            return None
        gf, (x1, y1), (x2, y2) = self.gf, first, second
        if x1 != x2:
            slope = gf.mul(gf.sub(y2, y1), gf.inv(gf.sub(x2, x1)))
        else:
            slope = gf.add(gf.mul(x1, x1), gf.one) if gf.p == 2 else gf.inv(y1)
        x3 = gf.sub(gf.mul(slope, slope), gf.add(x1, x2))
        return self.neg((x3, gf.add(y1, gf.mul(slope, gf.sub(x3, x1)))))

    def multiply(self, point: Point, k: int) -> Point:
        """Return [k]point, for any integer k."""
        total, base = None, point if k >= 0 else self.neg(point)
        for bit in f"{abs(k):b}":
            total = self.add(total, total)
            total = self.add(total, base) if bit == "1" else total
        return total

    def loop(self, first: Point, second: Point) -> Gfk:
        """Return the pairing before its final exponentiation."""
        if first is None or second is None:
            return self.tower.one
        return (self._binary_loop if self.gf.p == 2 else self._ternary_loop)(*first, *second)

    def _binary_loop(self, a: Planes, b: Planes, c: Planes, d: Planes) -> Gfk:
        gf, zero, one = self.gf, self.gf.zero, self.gf.one
        t = gf.add(a, c, one)
        f: Gfk = (gf.add(gf.mul(gf.add(a, one), t), b, d), t, one, zero)
        for _ in range((gf.m + 1) // 2):
            t, a, b = a, gf.root(a), gf.root(b)
            line = gf.add(gf.mul(t, gf.add(a, c)), a, b, d, one), gf.add(t, c), one, zero
            f, c, d = self.tower.mul(f, line), gf.frobenius(c), gf.frobenius(d)
        return f

    def _ternary_loop(self, a: Planes, b: Planes, c: Planes, d: Planes) -> Gfk:
        gf, zero, one = self.gf, self.gf.zero, self.gf.one
        a, b = gf.add(gf.root(a), one), gf.neg(gf.root(b))
        f: Gfk = (gf.neg(gf.mul(b, gf.add(a, c))), b, zero, d, zero, zero)
        for _ in range((gf.m + 1) // 2):
            t = gf.add(a, c)
            f = self.tower.mul(f, (*map(gf.neg, (gf.mul(t, t), t, one)), gf.mul(b, d), zero, zero))
            a, b, c, d = gf.root(a), gf.root(b), gf.frobenius(c), gf.frobenius(d)
        return f

    def final_exp(self, f: Gfk) -> Gfk:
        """Return f^((q^k - 1) / order), and 0 for 0."""
        tower = self.tower
        g = tower.mul(tower.conj(f), tower.inv(f))
        if self.gf.p == 3:
            g = tower.mul(tower.pow_q(g), g)
        h = g
        for _ in range((self.gf.m + 1) // 2):
            h = tower.frobenius(h)
        h = tower.conj(h) if self.curve.epsilon > 0 else h
        return tower.mul(tower.mul(tower.pow_q(g), g), h)

    def pairing(self, first: Point, second: Point) -> Gfk:
        return self.final_exp(self.loop(first, second))

    def to_bytes(self, elements: tuple[Planes, ...]) -> bytes:
        """Return the public encoding of a point or of an element of the tower."""
        return b"".join(self.gf.to_int(x).to_bytes(self.gf.bytes, "big") for x in elements)
