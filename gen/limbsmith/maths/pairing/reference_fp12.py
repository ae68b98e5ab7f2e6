"""Fp12 as polynomials in w over Fp. There is no tower here, so no formula of the runtime's."""

from collections.abc import Sequence
from functools import cache, cached_property

import gmpy2

from limbsmith.maths.fp2 import Pair

Polynomial = tuple[int, ...]  # the 12 coefficients of 1, w, ... w^11, each below p

ZERO: Polynomial = (0,) * 12
ONE: Polynomial = (1, *ZERO[1:])
W: Polynomial = (0, 1, *ZERO[2:])

# The power of w that each Fp2 value multiplies, in the order of the tower's members.
_TOWER_POWERS = (0, 2, 4, 1, 3, 5)
_WINDOW = 4


class Fp12:
    """Fp[w] / (w^12 - trace(xi) w^6 + norm(xi)), in which w^6 = xi and i = (w^6 - xi0) / xi1.

    xi1 is not 0, because all of Fp is square in Fp2.
    """

    def __init__(self, p: int, beta: int, xi: Pair) -> None:
        self.p, self._xi = gmpy2.mpz(p), xi
        self._trace, self._norm = 2 * xi[0], xi[0] ** 2 - beta * xi[1] ** 2
        self._over_xi1 = pow(xi[1], -1, p)
        self._slot_bits = (12 * p * p).bit_length()  # holds any coefficient of a product

    def from_tower(self, values: Sequence[int]) -> Polynomial:
        """Read c0.c0.c0, c0.c0.c1, c0.c1.c0, ... c1.c2.c1. Those left out at the end are 0."""
        result = [0] * 12
        padded = [*values, *ZERO[len(values) :]]
        for j, real, imaginary in zip(_TOWER_POWERS, padded[::2], padded[1::2], strict=True):
            result[j + 6] = imaginary * self._over_xi1 % self.p
            result[j] = (real - result[j + 6] * self._xi[0]) % self.p
        return tuple(result)

    def to_tower(self, a: Polynomial) -> tuple[int, ...]:
        pairs = ((a[j] + a[j + 6] * self._xi[0], a[j + 6] * self._xi[1]) for j in _TOWER_POWERS)
        return tuple(int(x % self.p) for pair in pairs for x in pair)

    def add(self, a: Polynomial, b: Polynomial) -> Polynomial:
        return tuple((x + y) % self.p for x, y in zip(a, b, strict=True))

    def sub(self, a: Polynomial, b: Polynomial) -> Polynomial:
        return tuple((x - y) % self.p for x, y in zip(a, b, strict=True))

    def scale(self, a: Polynomial, factor: int) -> Polynomial:
        return tuple(x * factor % self.p for x in a)

    def mul(self, a: Polynomial, b: Polynomial) -> Polynomial:
        """One product of integers, by Kronecker substitution, and a long division."""
        bits, p, trace, norm = self._slot_bits, self.p, self._trace, self._norm
        packed = gmpy2.pack(list(a), bits)
        c = gmpy2.unpack(packed * (packed if b is a else gmpy2.pack(list(b), bits)), bits)
        for j in range(len(c) - 1, 11, -1):
            c[j - 6] += trace * c[j]
            c[j - 12] -= norm * c[j]
        return (*[x % p for x in c[:12]], *ZERO[len(c) :])

    def pow(self, a: Polynomial, exponent: int) -> Polynomial:
        """For an exponent of at least 0. 0^0 = 1."""
        small = [ONE, a]
        while len(small) <= min(exponent, (1 << _WINDOW) - 1):
            small.append(self.mul(small[-1], a))
        result = ONE
        for shift in reversed(range(0, exponent.bit_length(), _WINDOW)):
            for _ in range(_WINDOW):
                result = self.mul(result, result)
            result = self.mul(result, small[exponent >> shift & (1 << _WINDOW) - 1])
        return result

    def frobenius(self, a: Polynomial, times: int = 1) -> Polynomial:
        """Return a^(p^times), which is the polynomial a at w^(p^times)."""
        result = [0] * 12
        for coefficient, image in zip(a, self._frobenius_images[times % 12], strict=True):
            for j, x in image:
                result[j] += coefficient * x
        return tuple(x % self.p for x in result)

    def inv(self, a: Polynomial) -> Polynomial:
        """Return the product of the other conjugates of a, over its norm. 0 gives 0."""
        others = ONE
        for times in range(1, 12):
            others = self.mul(others, self.frobenius(a, times))
        norm = self.mul(a, others)[0]
        return self.scale(others, gmpy2.invert(norm, self.p)) if norm else ZERO

    @cached_property
    def _frobenius_images(self) -> list[list[list[tuple[int, int]]]]:
        """[n][k] lists the place and value of each non-zero coefficient of (w^k)^(p^n)."""
        tables, image, powers_of_first = [], W, self._powers(self.pow(W, self.p))
        for _ in range(12):
            tables.append([[(j, x) for j, x in enumerate(y) if x] for y in self._powers(image)])
            terms, image = map(self.scale, powers_of_first, image), ZERO
            for term in terms:
                image = self.add(image, term)
        return tables

    def _powers(self, a: Polynomial) -> list[Polynomial]:
        powers = [ONE]
        while len(powers) < 12:
            powers.append(self.mul(powers[-1], a))
        return powers


@cache
def fp12_over(p: int, beta: int, xi: Pair) -> Fp12:
    """Return one object for each field, so that its Frobenius table is made once."""
    return Fp12(p, beta, xi)
