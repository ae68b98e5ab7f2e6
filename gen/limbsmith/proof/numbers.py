"""Reasoning about whole numbers: each has an interval, and perhaps an equation that defines it."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import ceil, floor, gcd, prod
from typing import NamedTuple

from limbsmith.proof.failure import Unproved
from limbsmith.proof.polynomials import Atoms, Budget, Interval, Poly, cases, substituted

_MOST_BITS = 3
# Putting more definitions in stops here when bounding, and must be over by the second count.
_USEFUL_PRODUCTS, _MOST_TERMS = 64, 20_000
_MOST_DEGREE = 12
_MOST_QUADRATIC_TERMS = 2000  # before like terms are gathered


class Ratio(NamedTuple):
    """A polynomial over a positive integer. Its value is always whole."""

    top: Poly
    bottom: int = 1


class Numbers(Atoms):
    def __init__(self) -> None:
        super().__init__()
        self.definitions: dict[int, Ratio] = {}
        self._quadratics: dict[int, Poly] = {}  # what `define_exactly` has multiplied out
        self._equations: dict[int, list[tuple[int, Ratio]]] = {}  # by each bit that they mention

    def define(self, interval: Interval, value: Ratio | None = None) -> Poly:
        if value is None:
            return Poly.atom(self.new_atom(*interval))
        # The shortest form keeps later substitutions small: a Karatsuba level becomes x*y.
        shortest = min(self.forms(value), key=lambda x: len(x.top.terms))
        number = self.define_plainly(interval, shortest)
        for bit in filter(self.is_bit, value.top.atoms()):
            self._equations.setdefault(bit, []).append((number.atoms()[0], value))
        return number

    def define_plainly(self, interval: Interval, value: Ratio) -> Poly:
        """Unlike `define`, this never searches, so its time does not grow with the routine."""
        atom = self.new_atom(*interval)
        self.definitions[atom] = value
        return Poly.atom(atom)

    def define_exactly(self, value: Poly) -> Poly:
        """Name a polynomial, as a lemma gives it, and bound it as it stands and multiplied out.

        kernels/fused/ranges.py plans with these bounds, so they must be at least as tight as its.
        """
        quadratic = self._quadratic(value)
        (a, b), (c, d) = self.box(value), self.box(quadratic or value)
        number = self.define_plainly((max(a, c), min(b, d)), Ratio(value))
        if quadratic:
            self._quadratics[number.atoms()[0]] = quadratic
        return number

    def _quadratic(self, value: Poly) -> Poly | None:
        """Multiply out, if that stays short and of degree 2, as it does between two reductions."""
        factors = {x: self._quadratics.get(x, Poly.atom(x)) for x in value.atoms()}
        size = sum(prod(len(factors[x].terms) for x in m) for m in value.terms)
        degree = max((sum(factors[x].degree() for x in m) for m in value.terms), default=0)
        if size > _MOST_QUADRATIC_TERMS or degree > 2:
            return None
        return self.simplified(substituted(value.terms, factors.__getitem__))

    def forms(self, value: Ratio) -> Iterator[Ratio]:
        """Yield equal values, with one more definition put in each time, newest first."""
        for form in self._substitutions(value):
            yield form
            if sum(len(monomial) > 1 for monomial in form.top.terms) > _USEFUL_PRODUCTS:
                return

    def expanded(self, x: Poly) -> Ratio:
        """Return x in terms of the numbers that have no definition."""
        *_, last = self._substitutions(Ratio(x))
        return last

    def interval(self, x: Poly) -> Interval:
        """Return the tightest bounds that any form of x, or going through its bits, gives."""
        bits = list(filter(self.is_bit, x.atoms()))[:_MOST_BITS]
        possible = [(a, b) for case in cases(bits) for a, b in [self.within(x, case)] if a <= b]
        if not possible:
            raise Unproved("the hints contradict each other")
        least, most = min(a for a, _ in possible), max(b for _, b in possible)
        for top, bottom in self.forms(Ratio(x)):
            low, high = self.box(top)
            least, most = max(least, -(-low // bottom)), min(most, high // bottom)
        return least, most

    def within(self, x: Poly, case: Mapping[int, int]) -> Interval:
        """Bound x where bits have these values. The interval is empty if they cannot.

        A borrow s comes with an equation such as d = t - p + 2^256*s. Since d is a number of
        256 bits, each value of s bounds t - p, and so any x that differs from that by a constant.
        """
        x = self.simplified(x.given(case))
        least, most = self.box(x)
        for atom, (top, bottom) in (pair for bit in case for pair in self._equations.get(bit, ())):
            known = self.simplified(top.given(case))
            monomial = next((m for m in known.terms if m), None)
            if monomial is None or monomial not in x.terms:
                continue
            mine, theirs = x.terms[monomial], known.terms[monomial]
            offset = (x * theirs - known * mine).constant()
            if offset is not None:
                ends = (self.least[atom], self.most[atom])
                low, high = sorted(Fraction(end * bottom * mine + offset, theirs) for end in ends)
                least, most = max(least, ceil(low)), min(most, floor(high))
        return least, most

    def _substitutions(self, value: Ratio) -> Iterator[Ratio]:
        top, bottom = value
        while True:
            top = self.simplified(top)
            common = gcd(bottom, top.content()) if bottom > 1 else 1
            if common > 1:
                top, bottom = Poly({m: c // common for m, c in top.terms.items()}), bottom // common
            yield Ratio(top, bottom)
            defined = (atom for m in top.terms for atom in m if atom in self.definitions)
            atom = max(defined, default=None)
            if atom is None:
                return
            if len(top.terms) > _MOST_TERMS or top.degree() > _MOST_DEGREE:
                raise Unproved("the algebra does not come to an end")
            definition, divisor = self.definitions[atom]
            with_atom, without = {}, {}
            for monomial, c in top.terms.items():
                if atom in monomial:
                    position = monomial.index(atom)
                    with_atom[monomial[:position] + monomial[position + 1 :]] = c
                else:
                    without[monomial] = c * divisor
            top = Poly(without) + Budget().times(Poly(with_atom), definition)
            bottom *= divisor
