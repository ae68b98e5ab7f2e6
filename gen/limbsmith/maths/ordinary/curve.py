"""Curves for key agreement, with their arithmetic on Python integers."""

from dataclasses import dataclass

from limbsmith.maths import affine
from limbsmith.maths.affine import Point
from limbsmith.maths.field import words_for
from limbsmith.maths.roots import is_square, square_root


@dataclass(frozen=True)
class WeierstrassCurve:
    """y^2 = x^3 + a x + b, with h r points. g has the prime order r."""

    p: int
    a: int
    b: int
    g: tuple[int, int]
    r: int
    h: int

    def y_squared(self, x: int) -> int:
        return (x**3 + self.a * x + self.b) % self.p

    def lift(self, x: int) -> Point:
        """Return the point with this x and an even y, or None if there is none."""
        square = self.y_squared(x)
        return (x, square_root(square, self.p)) if is_square(square, self.p) else None

    def add(self, first: Point, second: Point) -> Point:
        return affine.add(self.p, first, second, self.a)

    def multiply(self, point: Point, k: int) -> Point:
        return affine.multiply(self.p, point, k, self.a)


@dataclass(frozen=True)
class LadderCurve:
    """B y^2 = x^3 + a x^2 + x, for some B, with h r points. Those with this x have order r."""

    p: int
    a: int
    x: int
    r: int
    h: int
    function: str = ""  # what its key agreement is called, such as x25519

    @property
    def a24(self) -> int:
        return (self.a + 2) * pow(4, -1, self.p) % self.p

    @property
    def bytes(self) -> int:
        return words_for(self.p, 8)

    @property
    def cleared_bits(self) -> int:
        """So many low bits of a secret are 0: those of the power of 2 in h."""
        return (self.h & -self.h).bit_length() - 1

    def y_squared(self, x: int) -> int:
        return x * (x * x + self.a * x + 1) % self.p

    def multiply(self, x: int, k: int) -> int | None:
        """Return the x of [k] (x, y), or None for infinity, on the curve or on its twist.

        With B = x^3 + a x^2 + x, the point is (x, 1). The map to (B x + a B / 3, B^2) puts it on a
        Weierstrass curve, so this shares no formula with a ladder.
        """
        p, b = self.p, self.y_squared(x)
        if b == 0:
            return x if k % 2 else None
        shift = self.a * b * pow(3, -1, p)
        point = (b * x + shift) % p, b * b % p
        product = affine.multiply(p, point, k, (b * b - 3 * shift * shift) % p)
        return product and (product[0] - shift) * pow(b, -1, p) % p

    def clamped(self, secret: int) -> int:
        top = 1 << self.p.bit_length() - 1
        return secret % top >> self.cleared_bits << self.cleared_bits | top

    def agree(self, secret: int, u: int) -> int:
        """The function of RFC 7748, on the numbers that its strings spell."""
        u = u % (1 << self.p.bit_length()) % self.p
        return self.multiply(u, self.clamped(secret)) or 0


OrdinaryCurve = WeierstrassCurve | LadderCurve
