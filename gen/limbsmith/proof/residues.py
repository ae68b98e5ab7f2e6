"""Multiplies numbers out modulo p, for the equations that need to hold only so."""

from collections.abc import Mapping
from math import gcd

from limbsmith.proof.failure import Unproved
from limbsmith.proof.numbers import Numbers, Ratio
from limbsmith.proof.polynomials import Budget, Poly, substituted

_MOST_TERMS, _MOST_DEGREE = 20_000, 16  # of one residue. The sum of two points has degree 13
_FORMULAS = 4  # the budget of a whole routine, in formulas of the largest size


class Residues:
    """Each number is multiplied out once, however many outputs depend on it.

    That is sound because a number's definition and interval never change once it is made.
    """

    def __init__(self, numbers: Numbers, p: int) -> None:
        self._numbers, self._p = numbers, p
        self._known: dict[int, Poly] = {}
        self._budget = Budget(_FORMULAS)

    def of(self, x: Poly) -> Poly:
        """Return x modulo p, in the numbers that have no definition."""
        definitions = self._numbers.definitions
        for atom in sorted(self._needed(x, definitions)):  # a definition mentions only older ones
            self._known[atom] = self._reduced(*definitions[atom])
        return self._reduced(x, 1)

    def _needed(self, x: Poly, definitions: Mapping[int, Ratio]) -> set[int]:
        """Multiples of p drop out, so a quotient's own definition is never followed."""
        needed, waiting = set[int](), [x]
        while waiting:
            for atom in self._without_multiples(waiting.pop()).atoms():
                if atom in definitions and atom not in self._known and atom not in needed:
                    needed.add(atom)
                    waiting.append(definitions[atom].top)
        return needed

    def _reduced(self, top: Poly, bottom: int) -> Poly:
        if gcd(bottom, self._p) > 1:
            raise Unproved("a hint or a lemma divides by a multiple of p")
        terms = self._without_multiples(top).terms
        whole = substituted(terms, lambda x: self._known.get(x, Poly.atom(x)), self._budget)
        if len(whole.terms) > _MOST_TERMS or whole.degree() > _MOST_DEGREE:
            raise Unproved("the algebra does not come to an end")
        scaled = self._numbers.simplified(whole) * pow(bottom, -1, self._p)
        return Poly({m: rest for m, c in scaled.terms.items() if (rest := c % self._p)})

    def _without_multiples(self, x: Poly) -> Poly:
        return Poly({m: c for m, c in x.terms.items() if c % self._p})
