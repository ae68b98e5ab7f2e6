"""Polynomials over GF(2) and GF(3) as big integers, and their residues modulo a sparse one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

# The exponent and coefficient (1 or -1) of each term of a monic polynomial, the highest first.
Terms = tuple[tuple[int, int], ...]
# A polynomial, with a bit for each coefficient in each plane. Over GF(2) there is one plane. Over
# GF(3), the first says that a coefficient is not 0, and the second that it is -1.
Planes = tuple[int, ...]

_ODD = bytes(b"01"[x % 2] for x in range(256))
_MODULO_3 = bytes(x % 3 for x in range(256))
_PLANE_DIGITS = tuple(bytes(digits[x % 3] for x in range(256)) for digits in (b"011", b"001"))


def from_terms(p: int, terms: Terms) -> Planes:
    total: Planes = (0,) * (p - 1)
    for exponent, coefficient in terms:
        total = add(total, (1 << exponent, 0)[: p - 1], coefficient)
    return total


def degree(a: Planes) -> int:
    """Return -1 for the zero polynomial."""
    return a[0].bit_length() - 1


def add(a: Planes, b: Sequence[int], sign: int = 1, shift: int = 0) -> Planes:
    """Return a + sign * b * x^shift, without the terms that fall below x^0."""
    nonzero = b[0] << shift if shift >= 0 else b[0] >> -shift
    if len(a) == 1:
        return (a[0] ^ nonzero,)
    negative = b[1] << shift if shift >= 0 else b[1] >> -shift
    if sign < 0:
        negative ^= nonzero
    t = a[1] ^ nonzero
    return (a[0] ^ nonzero) | (t ^ negative), t & (negative ^ a[0])


def product(a: Planes, b: Planes) -> Planes:
    """One product of integers that give each coefficient 16 bits, which 16,383 terms fit."""
    from gmpy2 import mpz  # takes 0.08 s to load, which built-in entries do without

    x, y = (sum(mpz.from_bytes(_spaced(plane, 16), "little") for plane in z) for z in (a, b))
    total = mpz(x * y)
    slots = total.to_bytes(2 * (total.bit_length() // 16 + 1), "big")
    if len(a) == 1:
        return (int(slots[1::2].translate(_ODD), 2),)
    # 256 = 1 modulo 3, so a slot is the sum of its bytes.
    high, low = (int.from_bytes(slots[i::2].translate(_MODULO_3), "big") for i in (0, 1))
    sums = (high + low).to_bytes(len(slots) // 2, "big")
    return tuple(int(sums.translate(digits), 2) for digits in _PLANE_DIGITS)


def spread(a: Planes) -> Planes:
    """Return a^p, which is a(x^p)."""
    return tuple(int.from_bytes(_spaced(plane, len(a) + 1), "little") for plane in a)


def _spaced(bits: int, factor: int) -> bytearray:
    """Move bit i to bit factor * i."""
    data = bits.to_bytes(bits.bit_length() // 8 + 1, "little")
    spaced = bytearray(factor * len(data))
    for place, table in _spacing_tables(factor):
        spaced[place::factor] = data.translate(table)
    return spaced


@cache
def _spacing_tables(factor: int) -> list[tuple[int, bytes]]:
    images = [int(("0" * (factor - 1)).join(f"{x:b}"), 2) for x in range(256)]
    tables = (bytes(x >> 8 * place & 255 for x in images) for place in range(factor))
    return [(place, table) for place, table in enumerate(tables) if any(table)]


def leading(a: Planes) -> int:
    """Return the highest coefficient of a polynomial that is not 0, as 1 or -1."""
    return -1 if len(a) == 2 and a[1].bit_length() == a[0].bit_length() else 1


def remainder(a: Planes, b: Planes) -> Planes:
    """Long division, with `add` written out, since a search spends much of its time here."""
    x, y, length = a[0], b[0], b[0].bit_length()
    if len(a) == 1:
        while (shift := x.bit_length() - length) >= 0:
            x ^= y << shift
        return (x,)
    # The signs of the multiples of b that clear a leading 1, and a leading -1.
    x_negative, signs = a[1], (b[1] ^ y, b[1])[:: leading(b)]
    while (shift := x.bit_length() - length) >= 0:
        nonzero, negative = y << shift, signs[x_negative.bit_length() == length + shift] << shift
        t = x_negative ^ nonzero
        x, x_negative = (x ^ nonzero) | (t ^ negative), t & (negative ^ x)
    return x, x_negative


def gcd(a: Planes, b: Planes) -> Planes:
    """Return the greatest common divisor, or its negative."""
    while b[0]:
        a, b = b, remainder(a, b)
    return a


@dataclass(frozen=True)
class Ring:
    """GF(p)[x] / f, where f has these terms and may be reducible."""

    p: int
    terms: Terms

    @cached_property
    def m(self) -> int:
        return self.terms[0][0]

    @cached_property
    def zero(self) -> Planes:
        return (0,) * (self.p - 1)

    @cached_property
    def one(self) -> Planes:
        return from_terms(self.p, ((0, 1),))

    @cached_property
    def x(self) -> Planes:
        return from_terms(self.p, ((1, 1),))

    @cached_property
    def _mask(self) -> int:
        return (1 << self.m) - 1

    @cached_property
    def _folds_quickly(self) -> bool:
        """Whether each replacement of x^m takes at least m / 4 from the degree."""
        return 4 * self.terms[1][0] <= 3 * self.m

    def quotient(self, a: Planes) -> Planes:
        """Return a // f, in a number of passes that is logarithmic even if f starts densely.

        Write f = x^m F. Since F^p = F(x^p), F^(p^k) is 1 as far as it matters once k is large
        enough, and then 1 / F is the product of F(x^(p^i))^(p - 1) for i < k.
        """
        m, lower, stride = self.m, self.terms[1:], 1
        q = tuple(plane >> m for plane in a)
        while stride * (m - lower[0][0]) <= degree(q):
            for _ in range(self.p - 1):
                before = q
                for exponent, coefficient in lower:
                    q = add(q, before, coefficient, stride * (exponent - m))
            stride *= self.p
        return q

    def reduce(self, a: Planes) -> Planes:
        m, mask = self.m, self._mask
        if self._folds_quickly:
            while a[0] > mask:
                high, a = [plane >> m for plane in a], tuple(plane & mask for plane in a)
                for exponent, coefficient in self.terms[1:]:
                    a = add(a, high, -coefficient, exponent)
            return a
        q = tuple(plane & mask for plane in self.quotient(a))
        a = tuple(plane & mask for plane in a)
        for exponent, coefficient in self.terms[1:]:
            a = add(a, q, -coefficient, exponent)
        return tuple(plane & mask for plane in a)

    def mul(self, a: Planes, b: Planes) -> Planes:
        return self.reduce(product(a, b))

    def frobenius(self, a: Planes, times: int = 1) -> Planes:
        """Return a^(p^times)."""
        for _ in range(times):
            a = self.reduce(spread(a))
        return a
