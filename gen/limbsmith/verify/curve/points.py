"""G1 or G2 in plain affine arithmetic: points worth trying, and how a folder stores them."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from random import Random

from limbsmith.maths import affine
from limbsmith.maths.fp2 import Pair
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.roots import is_square
from limbsmith.verify.curve.storage import Row, Storage

# In G1 too a coordinate is a pair, whose imaginary part is 0.
Point = affine.TwistPoint

_SMALL_ORDERS = (2, 3, 5, 7, 11, 13)


class Points:
    """`degree` is 1 for the curve over Fp, and 2 for the twist."""

    def __init__(self, curve: PairingCurve, storage: Storage, degree: int, random: Random) -> None:
        self.curve, self.storage, self.degree = curve, storage, degree
        self.name, self.members = f"g{degree}", 3 * degree
        self._fp2, self._random = curve.fp2, random
        self._b = curve.b_twist if degree == 2 else (curve.b % curve.p, 0)
        self._cofactor = curve.h2 if degree == 2 else curve.h1
        self.generator = curve.generator(degree)
        self.multiply = cache(partial(affine.twist_multiply, curve.fp2))
        # The discrete logarithm of each member that `multiple` or `member` has given.
        self.logarithms: dict[Point, int] = {None: 0, self.generator: 1}
        self._walk = [self.multiple(random.randrange(1, curve.r)) for _ in range(2)]

    def negate(self, a: Point) -> Point:
        return affine.twist_negate(self._fp2, a)

    def add(self, a: Point, b: Point) -> Point:
        total = affine.twist_add(self._fp2, a, b)
        if a in self.logarithms and b in self.logarithms:
            self.logarithms[total] = (self.logarithms[a] + self.logarithms[b]) % self.curve.r
        return total

    def multiple(self, k: int) -> Point:
        """Return [k] generator."""
        point = self.multiply(self.generator, k % self.curve.r)
        self.logarithms[point] = k % self.curve.r
        return point

    def member(self) -> Point:
        """Return a new finite point of the subgroup, for the price of one addition."""
        point = self.add(self._walk[-1], self._random.choice(self._walk)) or self.generator
        self._walk.append(point)
        return point

    def in_subgroup(self, a: Point) -> bool:
        known = self._cofactor == 1 or a in self.logarithms
        return known or self.multiply(a, self.curve.r) is None

    def is_on_curve(self, a: Point) -> bool:
        return a is None or affine.twist_b_through(self._fp2, a) == self._b

    def is_valid(self, stored: int) -> bool:
        """Whether three coordinates are a point of the curve."""
        x, _, z = self.coordinates(stored)
        return self.is_on_curve(self.read(stored)) if any(z) else not any(x)

    def pair(self, row: Sequence[int]) -> Pair:
        return row[0], row[1] if self.degree == 2 else 0

    def above(self, x: Pair) -> Point:
        """Return one of the points with this x, or None if there is none."""
        square = self._fp2.add(self._fp2.pow(x, 3), self._b)
        if self.degree == 1 and not is_square(square[0], self.curve.p):
            return None
        y = self._fp2.sqrt(square)
        return y and (x, y)

    def _random_points(self) -> Iterator[Point]:
        while True:
            if point := self.above(self.pair(self.storage.uniform(self._random, 2))):
                yield point

    @cached_property
    def unrelated(self) -> Point:
        """A member that was not made from the generator."""
        return next(filter(None, (self.multiply(x, self._cofactor) for x in self._random_points())))

    @cached_property
    def outsiders(self) -> list[Point]:
        """Points outside the subgroup: any one, those of small order, and those plus a member.

        A point of order 2 defeats the usual complete formulas, and one of order 3 has x = 0.
        """
        if self._cofactor == 1:
            return []
        usual = next(x for x in self._random_points() if not self.in_subgroup(x))
        small = [self._of_order(x) for x in _SMALL_ORDERS if self._cofactor % x == 0][:3]
        small = small or [self.multiply(usual, self.curve.r)]
        return [usual, *small, *(self.add(x, self.member()) for x in small)]

    def _of_order(self, prime: int) -> Point:
        rest = self._cofactor * self.curve.r
        while rest % prime == 0:
            rest //= prime
        point = next(filter(None, (self.multiply(x, rest) for x in self._random_points())))
        while self.multiply(point, prime):
            point = self.multiply(point, prime) or point
        return point

    def row(self, *coordinates: Pair) -> Row:
        return tuple(x for pair in coordinates for x in pair[: self.degree])

    def stored(self, a: Point, scale: Pair | None = None) -> int:
        """Return (x : y : 1), or (0 : 1 : 0), times `scale`, which is uniform if not given."""
        scale = scale or self.pair([self._random.randrange(1, self.curve.p) for _ in range(2)])
        coordinates = (*a, (1, 0)) if a else ((0, 0), (1, 0), (0, 0))
        return self.storage.pack(self.row(*(self._fp2.mul(x, scale) for x in coordinates)))

    def stored_with(self, a: Point, place: int, row: Row) -> int:
        """Scale the point so that its x, y or z is `row`, if neither is 0."""
        coordinate, wanted = (*a, (1, 0))[place] if a else (1, 0), self.pair(row)
        if not any(coordinate) or not any(wanted):
            return self.stored(a)
        return self.stored(a, self._fp2.mul(wanted, self._fp2.inv(coordinate)))

    def stored_at_top(self, a: Point, place: int) -> int:
        """Scale the point so that the stored limbs of its x, y or z are p - 1."""
        return self.stored_with(a, place, (self.storage.value(self.curve.p - 1),) * 2)

    def patterned(self, a: Point, random: Random) -> int:
        return self.stored_with(a, random.randrange(3), self.storage.row(random, 2))

    def coordinates(self, stored: int) -> list[Pair]:
        row = self.storage.unpack(stored, self.members)
        return [self.pair(row[i:]) for i in range(0, self.members, self.degree)]

    def read(self, stored: int) -> Point:
        x, y, z = self.coordinates(stored)
        if not any(z):
            return None
        inverse = self._fp2.inv(z)
        return self._fp2.mul(x, inverse), self._fp2.mul(y, inverse)

    def read_all(self, array: int, count: int) -> list[Point]:
        return [self.read(x) for x in self.storage.split(array, self.members, count)]

    def differs(self, stored: int, wanted: Point) -> str | None:
        if not self.storage.is_reduced(stored, self.members):
            return "a coordinate of the result is not below p"
        got = self.read(stored)
        if got is None and any(self.coordinates(stored)[0]):
            return "the result has z = 0 but not x = 0, so it is not on the curve"
        if got == wanted:
            return None
        return f"the result is wrong\ngot    {self._text(got)}\nwanted {self._text(wanted)}"

    def _text(self, a: Point) -> str:
        return f"the point ({', '.join(map(hex, self.row(*a)))})" if a else "infinity"
