"""Polynomials over Fp or Fp2, for isogenies."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from limbsmith.maths.coordinates import Coordinate, CoordinateField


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
