"""Polynomials over numbered unknowns, called atoms, each of which lies in an interval."""

from collections.abc import Callable, Iterator, Mapping
from itertools import product
from math import gcd
from typing import TypeVar

from limbsmith.ir.polynomial import Polynomial
from limbsmith.proof.failure import Unproved

Name = TypeVar("Name")
# What one formula may multiply out to, before like terms are gathered. The longest product of
# right code has 257 limbs on each side: 66,000 terms, with 2^29 bits of coefficients in all.
_MOST_TERMS, _MOST_BITS = 400_000, 1 << 31

Monomial = tuple[int, ...]  # atoms in ascending order; () is the constant term
Terms = dict[Monomial, int]
Interval = tuple[int, int]


class Poly(Polynomial[int]):
    __slots__ = ()

    @staticmethod
    def atom(atom: int) -> "Poly":
        return Poly({(atom,): 1})

    def degree(self) -> int:
        return max(map(len, self.terms), default=0)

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


class Budget:
    """Multiplies polynomials, and gives up before their products take too much time or memory."""

    def __init__(self, formulas: int = 1) -> None:
        self._terms, self._bits = formulas * _MOST_TERMS, formulas * _MOST_BITS

    def times(self, x: Poly, y: Poly) -> Poly:
        self._terms -= len(x.terms) * len(y.terms)
        for one, other in ((x, y), (y, x)):
            self._bits -= sum(map(int.bit_length, one.terms.values())) * len(other.terms)
        if self._terms < 0 or self._bits < 0:
            raise Unproved("a formula is too large to multiply out")
        return x * y


def substituted(
    terms: Mapping[tuple[Name, ...], int],
    look_up: Callable[[Name], Poly],
    budget: Budget | None = None,
) -> Poly:
    expanded: list[tuple[Monomial, int]] = []
    budget = budget or Budget()
    for names, c in terms.items():
        term = Poly.of(c)
        for name in names:
            term = budget.times(term, look_up(name))
        expanded += term.terms.items()
    return Poly.total(expanded)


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
