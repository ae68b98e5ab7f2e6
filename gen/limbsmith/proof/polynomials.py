"""Polynomials over numbered unknowns, called atoms, each of which lies in an interval."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import product
from math import gcd
from typing import TypeVar

from limbsmith.proof.failure import Unproved

Name = TypeVar("Name")
_MOST_TERMS = 400_000  # in one product, before like terms are gathered

Monomial = tuple[int, ...]  # atoms in ascending order; () is the constant term
Terms = dict[Monomial, int]
Interval = tuple[int, int]


class Poly:
    __slots__ = ("terms",)

    def __init__(self, terms: Terms) -> None:
        self.terms = terms  # no coefficient is zero

    @staticmethod
    def of(value: "Poly | int") -> "Poly":
        return Poly({(): value} if value else {}) if isinstance(value, int) else value

    @staticmethod
    def total(terms: Iterable[tuple[Monomial, int]]) -> "Poly":
        sums: Terms = {}
        for monomial, c in terms:
            sums[monomial] = sums.get(monomial, 0) + c
        return Poly({monomial: c for monomial, c in sums.items() if c})

    def __add__(self, other: "Poly | int") -> "Poly":
        terms = self.terms.copy()
        for monomial, c in Poly.of(other).terms.items():
            if total := terms.get(monomial, 0) + c:
                terms[monomial] = total
            else:
                del terms[monomial]
        return Poly(terms)

    def __sub__(self, other: "Poly | int") -> "Poly":
        return self + other * -1

    def __mul__(self, other: "Poly | int") -> "Poly":
        if isinstance(other, int):
            return Poly({monomial: c * other for monomial, c in self.terms.items() if other})
        return Poly.total(
            (tuple(sorted(m + n)), c * d)
            for m, c in self.terms.items()
            for n, d in other.terms.items()
        )

    def constant(self) -> int | None:
        return None if any(self.terms) else self.terms.get((), 0)

    def atoms(self) -> list[int]:
        return sorted({atom for monomial in self.terms for atom in monomial})

    def content(self) -> int:
        """Return the greatest number that divides every coefficient, and so every value."""
        return gcd(*self.terms.values())

    def given(self, values: Mapping[int, int]) -> "Poly":
        terms = []
        for monomial, c in self.terms.items():
            for atom in monomial:
                c *= values.get(atom, 1)
            terms.append((tuple(atom for atom in monomial if atom not in values), c))
        return Poly.total(terms)


def substituted(terms: Mapping[tuple[Name, ...], int], look_up: Callable[[Name], Poly]) -> Poly:
    expanded: list[tuple[Monomial, int]] = []
    for names, c in terms.items():
        term = Poly.of(c)
        for name in names:
            term = _times(term, look_up(name))
        expanded += term.terms.items()
    return Poly.total(expanded)


def _times(x: Poly, y: Poly) -> Poly:
    if len(x.terms) * len(y.terms) > _MOST_TERMS:
        raise Unproved("this hint has too many terms")
    return x * y


def cases(bits: list[int]) -> Iterator[dict[int, int]]:
    return (dict(zip(bits, values, strict=True)) for values in product((0, 1), repeat=len(bits)))


class Atoms:
    def __init__(self) -> None:
        self.least: list[int] = []
        self.most: list[int] = []

    def new_atom(self, least: int, most: int) -> int:
        self.least.append(least)
        self.most.append(most)
        return len(self.most) - 1

    def is_bit(self, atom: int) -> bool:
        return self.most[atom] == 1 and self.least[atom] == 0

    def box(self, x: Poly) -> Interval:
        """Bound each term by itself."""
        least = most = 0
        for monomial, c in x.terms.items():
            low = high = c
            for atom in monomial:
                a, b = self.least[atom], self.most[atom]
                if low >= 0 and a >= 0:
                    low, high = low * a, high * b
                else:
                    corners = low * a, low * b, high * a, high * b
                    low, high = min(corners), max(corners)
            least, most = least + low, most + high
        return least, most

    def simplified(self, x: Poly) -> Poly:
        """Put in the atoms that have only one value, and use that a bit is its own square."""
        fixed = {a: self.most[a] for m in x.terms for a in m if self.least[a] == self.most[a]}
        terms = (x.given(fixed) if fixed else x).terms.items()
        return Poly.total((self.without_squares(m) if len(m) > 1 else m, c) for m, c in terms)

    def without_squares(self, monomial: Monomial) -> Monomial:
        if len(set(monomial)) == len(monomial):
            return monomial
        repeats = zip(monomial, (None, *monomial), strict=False)
        return tuple(atom for atom, before in repeats if atom != before or not self.is_bit(atom))
