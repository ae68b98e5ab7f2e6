"""The points of a Weierstrass curve as a folder stores them, and those worth trying."""

from functools import cached_property
from itertools import islice
from random import Random

from limbsmith.maths import affine
from limbsmith.maths.affine import Point
from limbsmith.maths.field import words_for
from limbsmith.maths.ordinary.curve import WeierstrassCurve
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.judges import differs
from limbsmith.verify.operands.edges import Edges

_SEARCHED = 16  # points of the whole curve, among whose multiples the outsiders are sought


class Points:
    def __init__(self, curve: WeierstrassCurve, storage: Storage, random: Random) -> None:
        self.curve, self.storage, self.random = curve, storage, random
        self.generator: Point = curve.g
        self.scalar_bytes = words_for(curve.r, 8)
        self._walk = curve.multiply(curve.g, random.randrange(1, curve.r))
        self._stride = curve.multiply(curve.g, random.randrange(1, curve.r))

    def member(self) -> tuple[int, int]:
        """Return another finite point of the subgroup, for the price of an addition."""
        self._walk = self.curve.add(self._walk, self._stride) or self._stride
        assert self._walk
        return self._walk

    def add(self, a: Point, b: Point) -> Point:
        return self.curve.add(a, b)

    def negate(self, a: Point) -> Point:
        return affine.negate(self.curve.p, a)

    def is_on_curve(self, x: int, y: int) -> bool:
        return max(x, y) < self.curve.p and y * y % self.curve.p == self.curve.y_squared(x)

    def in_subgroup(self, a: Point) -> bool:
        return self.curve.h == 1 or self.curve.multiply(a, self.curve.r) is None

    @cached_property
    def outsiders(self) -> list[Point]:
        """Points outside the subgroup, with those of order 2 and 4 if the curve has any."""
        curve, found = self.curve, list[Point]()
        twos = curve.h & -curve.h
        for point in islice(filter(None, map(curve.lift, range(curve.p))), _SEARCHED * (twos > 1)):
            chain = [curve.multiply(point, curve.r * curve.h // twos)]
            while chain[-1]:
                chain.append(curve.add(chain[-1], chain[-1]))
            found += chain[-3:-1]
        for point in islice(filter(None, map(curve.lift, range(curve.p))), 2 * (curve.h > 1)):
            found += [point, curve.multiply(point, curve.r)]
        return [x for x in dict.fromkeys(found) if not self.in_subgroup(x)]

    def any_point(self, random: Random) -> Point:
        outsider = random.choice([None, *self.outsiders]) if random.random() < 0.3 else None
        return self.curve.add(self.member(), outsider)

    def stored(self, a: Point, z: int | None = None) -> int:
        z = z or self.storage.edge(self.random) or 1
        return self.storage.pack((a[0] * z, a[1] * z, z) if a else (0, z, 0))

    def read(self, stored: int) -> Point:
        p, (x, y, z) = self.curve.p, self.storage.unpack(stored, 3)
        return (x * pow(z, -1, p) % p, y * pow(z, -1, p) % p) if z else None

    def differs(self, stored: int, wanted: Point) -> str | None:
        if not self.storage.is_reduced(stored, 3):
            return "a coordinate of the result is not below p"
        x, _, z = self.storage.unpack(stored, 3)
        if x and not z:
            return "the result has z = 0, but is not on the curve"
        got = self.read(stored)
        return differs("r, affine", *((*a, 1) if a else (0, 0, 0) for a in (got, wanted)))

    def lengths(self) -> list[int]:
        """The usual length of a scalar is first."""
        return list(dict.fromkeys([self.scalar_bytes, 0, 1, 2 * self.scalar_bytes + 1]))

    def scalars(self, length: int) -> list[int]:
        """If r mod 32 > 16, the last window adds equal points for k = +-2 (16 - r mod 32)."""
        r, bound = self.curve.r, 1 << 8 * length
        edges = [4 * r, bound - 1]
        if length == self.scalar_bytes:
            doubled = 2 * (16 - r % 32)
            edges = [r, bound - 1, doubled % r, 0, 1, r - 1, -doubled % r, 2, r + 1, r - 2]
        return [self.random.randrange(bound), *(k % bound for k in edges)]

    def any_scalar(self, length: int, random: Random) -> int:
        return Edges(random, 32, [self.curve.r]).below(1 << 8 * length)

    def products(self, length: int) -> int:
        """Return at most about how many products in Fp a multiplication takes."""
        return 24 * 8 * max(length, self.scalar_bytes) + 2 * self.storage.inversion + 200
