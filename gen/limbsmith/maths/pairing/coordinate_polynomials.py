"""Polynomials over Fp or Fp2, for isogenies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

from limbsmith.maths.pairing.coordinates import Coordinate, CoordinateField


@dataclass(frozen=True)
class Polynomial:
    field: CoordinateField
    terms: tuple[Coordinate, ...]  # from degree 0 up. The last is not 0

    @staticmethod
    def of(field: CoordinateField, terms: Iterable[Coordinate]) -> Polynomial:
        kept = list(terms)
        while kept and not kept[-1]:
            kept.pop()
        return Polynomial(field, tuple(kept))

    @property
    def degree(self) -> int:
        return len(self.terms) - 1

    def __call__(self, x: Coordinate) -> Coordinate:
        value = self.field(0)
        for term in reversed(self.terms):
            value = value * x + term
        return value

    def __add__(self, other: Polynomial) -> Polynomial:
        pairs = zip_longest(self.terms, other.terms, fillvalue=self.field(0))
        return self.of(self.field, (a + b for a, b in pairs))

    def __sub__(self, other: Polynomial) -> Polynomial:
        return self + other * -1

    def __mul__(self, other: Polynomial | Coordinate | int) -> Polynomial:
        if not isinstance(other, Polynomial):
            return self.of(self.field, (a * other for a in self.terms))
        product = [self.field(0)] * (len(self.terms) + len(other.terms))
        for i, a in enumerate(self.terms):
            for j, b in enumerate(other.terms):
                product[i + j] += a * b
        return self.of(self.field, product)

    def __divmod__(self, other: Polynomial) -> tuple[Polynomial, Polynomial]:
        rest, quotient, inverse = list(self.terms), [], self.field(1) / other.terms[-1]
        while len(rest) > other.degree:
            quotient.append(rest.pop() * inverse)
            for i, term in enumerate(other.terms[:-1], len(rest) - other.degree):
                rest[i] -= term * quotient[-1]
        return self.of(self.field, reversed(quotient)), self.of(self.field, rest)

    def __floordiv__(self, other: Polynomial) -> Polynomial:
        return divmod(self, other)[0]

    def derivative(self) -> Polynomial:
        return self.of(self.field, (i * a for i, a in enumerate(self.terms[1:], 1)))

    def monic(self) -> Polynomial:
        return self * (self.field(1) / self.terms[-1])

    def gcd(self, other: Polynomial) -> Polynomial:
        return other.gcd(divmod(self, other)[1]) if other.terms else self.monic()

    def power(self, exponent: int, modulus: Polynomial) -> Polynomial:
        result = self.of(self.field, [self.field(1)])
        for bit in f"{exponent:b}":
            result = divmod(result * result * (self if bit == "1" else 1), modulus)[1]
        return result

    def roots(self) -> Iterator[Coordinate]:
        """Yield each root in the field once, by Cantor and Zassenhaus's method."""
        field, p = self.field, self.field.fp2.p
        x, one = self.of(field, map(field, (0, 1))), self.of(field, [field(1)])
        size = p**field.degree
        random, factors = Random(0), [self.gcd(x.power(size, self) - x)]
        while factors:
            factor = factors.pop()
            if factor.degree == 1:
                yield -factor.terms[0]
            elif factor.degree > 1:
                shift = field((random.randrange(p), random.randrange(p) * (field.degree - 1)))
                part = factor.gcd((x + one * shift).power(size // 2, factor) - one)
                factors += [part, factor // part]
