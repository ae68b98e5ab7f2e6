"""Polynomials with integer coefficients: the sums and products of hints and of the prover."""

from collections.abc import Iterable
from typing import Generic, Self, TypeVar

Unknown = TypeVar("Unknown", int, str)


class Polynomial(Generic[Unknown]):
    """A monomial is its unknowns in ascending order, and () is the constant term.

    Terms stay in the order in which they first appeared.
    """

    __slots__ = ("terms",)

    def __init__(self, terms: dict[tuple[Unknown, ...], int] | None = None) -> None:
        """No coefficient may be zero."""
        self.terms: dict[tuple[Unknown, ...], int] = {} if terms is None else terms

    @classmethod
    def of(cls, value: Self | int) -> Self:
        return cls({(): value} if value else {}) if isinstance(value, int) else value

    @classmethod
    def total(cls, terms: Iterable[tuple[tuple[Unknown, ...], int]]) -> Self:
        sums: dict[tuple[Unknown, ...], int] = {}
        for monomial, c in terms:
            sums[monomial] = sums.get(monomial, 0) + c
        return cls({monomial: c for monomial, c in sums.items() if c})

    def __add__(self, other: Self | int) -> Self:
        terms = self.terms.copy()
        for monomial, c in self.of(other).terms.items():
            if total := terms.get(monomial, 0) + c:
                terms[monomial] = total
            else:
                del terms[monomial]
        return type(self)(terms)

    def __sub__(self, other: Self | int) -> Self:
        return self + other * -1

    def __mul__(self, other: Self | int) -> Self:
        if isinstance(other, int):
            return type(self)({monomial: c * other for monomial, c in self.terms.items() if other})
        return self.total(
            (tuple(sorted(m + n)), c * d)
            for m, c in self.terms.items()
            for n, d in other.terms.items()
        )
