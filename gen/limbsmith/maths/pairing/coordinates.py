"""Fp or Fp2, whichever holds a group's coordinates, with Python's operators."""

from __future__ import annotations

from dataclasses import dataclass

from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.maths.roots import is_square


@dataclass(frozen=True)
class CoordinateField:
    fp2: Fp2
    degree: int  # over Fp. If it is 1, every imaginary part is 0

    def __call__(self, value: Pair | int) -> Coordinate:
        real, imaginary = value if isinstance(value, tuple) else (value, 0)
        return Coordinate(self, (real % self.fp2.p, imaginary % self.fp2.p))


@dataclass(frozen=True, slots=True)
class Coordinate:
    field: CoordinateField
    pair: Pair

    def __add__(self, other: Coordinate | int) -> Coordinate:
        return Coordinate(self.field, self.field.fp2.add(self.pair, _pair(other)))

    def __sub__(self, other: Coordinate | int) -> Coordinate:
        return Coordinate(self.field, self.field.fp2.sub(self.pair, _pair(other)))

    def __mul__(self, other: Coordinate | int) -> Coordinate:
        return Coordinate(self.field, self.field.fp2.mul(self.pair, _pair(other)))

    __rmul__ = __mul__

    def __truediv__(self, other: Coordinate | int) -> Coordinate:
        return self * self.field(self.field.fp2.inv(_pair(other)))

    def __neg__(self) -> Coordinate:
        return self * -1

    def __pow__(self, exponent: int) -> Coordinate:
        return self.field(self.field.fp2.pow(self.pair, exponent))

    def __bool__(self) -> bool:
        return any(self.pair)

    @property
    def norm(self) -> int:
        """To Fp. A member is a square, or a cube, exactly when its norm is one."""
        return self.field.fp2.norm(self.pair) if self.field.degree == 2 else self.pair[0]

    @property
    def is_square(self) -> bool:
        """0 is one."""
        return is_square(self.norm, self.field.fp2.p)

    @property
    def sign(self) -> int:
        """sgn0 of RFC 9380."""
        return (self.pair[0] or self.pair[1]) % 2

    def root(self, sign: int = 0) -> Coordinate:
        """Return the square root with that sign, of a square."""
        pair = self.field.fp2.sqrt(self.pair)
        assert pair and self.is_square
        root = self.field(pair)
        return root if root.sign == sign else -root


def _pair(value: Coordinate | int) -> Pair:
    return value.pair if isinstance(value, Coordinate) else (value, 0)
