"""Arithmetic in GF(2^m) and GF(3^m) on Python's integers: what generated code is held to.

`holds` in ir/gf_judge.py judges stored limbs by it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

from limbsmith.spec.gf_ring import Planes, Ring, Terms, add, degree, from_terms, leading, product

_PLANE_DIGITS: tuple[Mapping[int, int], ...] = (
    str.maketrans("2", "1"),
    str.maketrans("12", "01"),
)


@dataclass(frozen=True)
class Gf(Ring):
    """The field of an irreducible polynomial. `Ring` has reduce, mul and frobenius."""

    def add(self, *summands: Planes) -> Planes:
        total = self.zero
        for x in summands:
            total = add(total, x)
        return total

    def sub(self, a: Planes, b: Planes) -> Planes:
        return add(a, b, -1)

    def neg(self, a: Planes) -> Planes:
        return add(self.zero, a, -1)

    def product(self, a: Planes, b: Planes) -> Planes:
        """Return a * b without reduction."""
        return product(a, b)

    def pow(self, a: Planes, exponent: int) -> Planes:
        result = self.one
        for bit in f"{exponent:b}":
            result = self.frobenius(result) if self.p == 2 else self.mul(result, result)
            result = self.mul(result, a) if bit == "1" else result
        return result

    def inv(self, a: Planes) -> Planes:
        """Return 1 / a by Euclid's algorithm, and 0 for 0."""
        if a == self.zero:
            return a
        # Throughout, s * a = u and t * a = v.
        u, s, v, t = a, self.one, from_terms(self.p, self.terms), self.zero
        while degree(u):
            if degree(u) < degree(v):
                u, s, v, t = v, t, u, s
            sign, shift = -leading(u) * leading(v), degree(u) - degree(v)
            u, s = add(u, v, sign, shift), add(s, t, sign, shift)
        return add(self.zero, self.reduce(s), leading(u))

    @cached_property
    def rho(self) -> Planes:
        """x^(1/p)."""
        return self.frobenius(self.x, self.m - 1)

    @cached_property
    def rho_powers(self) -> tuple[Planes, ...]:
        """x^(j/p) for each j < p."""
        return (self.one, self.rho, self.mul(self.rho, self.rho))[: self.p]

    @property
    def root_weight(self) -> int:
        """The count of terms in `rho_powers`, on which the cost of a root depends."""
        return sum(x[0].bit_count() for x in self.rho_powers)

    def root(self, a: Planes) -> Planes:
        """Return a^(1/p): for a = sum of x^j a_j(x^p), that is the sum of rho^j a_j(x)."""
        rising = [f"{plane:0{self.p}b}"[::-1] for plane in a]
        parts = (tuple(int(x[j :: self.p][::-1], 2) for x in rising) for j in range(self.p))
        return self.reduce(self.add(*map(product, parts, self.rho_powers)))

    def terms_of(self, a: Planes) -> Terms:
        """Return the exponent and coefficient (1 or -1) of each term, the highest first."""
        places = (i for i in range(degree(a), -1, -1) if a[0] >> i & 1)
        return tuple((i, -1 if self.p == 3 and a[1] >> i & 1 else 1) for i in places)

    @property
    def bytes(self) -> int:
        """Of the public encoding."""
        return -(-self.m * (self.p - 1) // 8)

    def to_int(self, a: Planes) -> int:
        """Return the public encoding: 1 or 2 bits for each coefficient, that of x^0 lowest."""
        return a[0] if self.p == 2 else sum(int(f"{plane:b}", 4) for plane in a)

    def from_int(self, encoded: int) -> Planes:
        """Raises ValueError for stray high bits, and for a ternary digit 3."""
        if encoded >> self.m * (self.p - 1):
            raise ValueError(f"{encoded:#x} has more than {self.m} coefficients")
        if self.p == 2:
            return (encoded,)
        bits = f"{encoded:0{2 * self.m}b}"
        twos, ones = int(bits[::2], 2), int(bits[1::2], 2)
        if ones & twos:
            raise ValueError(f"{encoded:#x} has the digit 3")
        return ones | twos, twos

    def to_text(self, a: Planes) -> str:
        """Return hex over GF(2), and over GF(3) all m digits with the highest first."""
        if self.p == 2:
            return hex(a[0])
        return f"{sum(int(f'{plane:b}', 16) for plane in a):0{self.m}x}"

    def from_text(self, text: str) -> Planes:
        if self.p == 2:
            return (int(text, 16),)
        return tuple(int(text.translate(digits), 2) for digits in _PLANE_DIGITS)


@lru_cache(maxsize=64)
def reference_gf(p: int, terms: Terms) -> Gf:
    """Return the field, with whatever constants an earlier caller has worked out."""
    return Gf(p, terms)
