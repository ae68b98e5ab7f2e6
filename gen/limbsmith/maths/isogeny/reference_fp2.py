"""Members of Fp[i] / (i^2 + 1) with Python's operators, so that formulas read as printed."""

from __future__ import annotations

import gmpy2

from limbsmith.maths.fp2 import Pair


class Element:
    """A value, which nothing changes. One with no imaginary part serves as a member of Fp."""

    __slots__ = ("imag", "p", "real")

    def __init__(self, p: int, real: int, imag: int = 0) -> None:
        # With GMP's integer for a modulus every part is one too, and large ones are quicker so.
        self.p: int = gmpy2.mpz(p)
        self.real, self.imag = real % self.p, imag % self.p

    @property
    def pair(self) -> Pair:
        return int(self.real), int(self.imag)

    def is_square(self, degree: int) -> bool:
        """In the field of that degree over Fp. 0 is a square."""
        norm = self.real if degree == 1 else self.real**2 + self.imag**2
        return bool(gmpy2.jacobi(norm, self.p) >= 0)

    # An int has `real` and `imag` too, so it needs no case of its own.
    def __add__(self, other: Element | int) -> Element:
        return Element(self.p, self.real + other.real, self.imag + other.imag)

    def __sub__(self, other: Element | int) -> Element:
        return Element(self.p, self.real - other.real, self.imag - other.imag)

    def __neg__(self) -> Element:
        return Element(self.p, -self.real, -self.imag)

    def __mul__(self, other: Element | int) -> Element:
        a, b, c, d = self.real, self.imag, other.real, other.imag
        return Element(self.p, a * c - b * d, a * d + b * c)

    __rmul__ = __mul__

    def __truediv__(self, other: Element | int) -> Element:
        a, b, c, d = self.real, self.imag, other.real, other.imag
        over_norm = gmpy2.invert(c * c + d * d, self.p)
        return Element(self.p, (a * c + b * d) * over_norm, (b * c - a * d) * over_norm)

    def __pow__(self, exponent: int) -> Element:
        """For a small exponent, from 1 on."""
        return self if exponent == 1 else self * self ** (exponent - 1)

    def __bool__(self) -> bool:
        return bool(self.real or self.imag)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Element) and self.real == other.real and self.imag == other.imag

    def __hash__(self) -> int:
        return hash((self.real, self.imag))

    def __repr__(self) -> str:
        return f"{self.real:#x} + {self.imag:#x} i" if self.imag else f"{self.real:#x}"
