"""Bounds on the words of a computation, each a linear form of inputs, products and digits."""

import heapq
import math
from fractions import Fraction
from typing import NamedTuple

ONE = -1  # the atom whose coefficient is a form's constant


class Split(NamedTuple):
    """total = low + 2^bits * high, where low and high are atoms."""

    total: "Word"
    bits: int
    low: int
    high: int


class Word(NamedTuple):
    terms: dict  # atom -> coefficient
    least: int
    most: int

    @property
    def is_constant(self):
        return self.least == self.most

    def __add__(self, other):
        terms = dict(self.terms)
        for atom, coefficient in other.terms.items():
            terms[atom] = terms.get(atom, 0) + coefficient
        terms = {atom: x for atom, x in terms.items() if x}
        if set(terms) <= {ONE}:
            return constant(terms.get(ONE, 0))
        return Word(terms, self.least + other.least, self.most + other.most)

    def __sub__(self, other):
        return self + other * -1

    def __mul__(self, factor):
        terms = {atom: x * factor for atom, x in self.terms.items() if factor}
        return Word(terms, *sorted((self.least * factor, self.most * factor)))


def constant(value):
    return Word({ONE: value}, value, value)


class Bounds:
    def __init__(self):
        self._ranges, self._splits, self._known, self._residues = {ONE: (1, 1)}, {}, {}, {}

    def unknown(self, least, most):
        atom = len(self._ranges)
        self._ranges[atom] = least, most
        return constant(least) if least == most else Word({atom: 1}, least, most)

    def product(self, x, y):
        if x.is_constant or y.is_constant:
            return y * x.least if x.is_constant else x * y.least
        return self.unknown(x.least * y.least, x.most * y.most)

    def split(self, total, bits):
        """Return the remainder and the quotient by 2^bits."""
        total = self._tightened(total)
        if total.least >> bits == total.most >> bits:
            high = constant(total.least >> bits)
            return total - high * (1 << bits), high
        key = frozenset(total.terms.items()), bits
        if key not in self._known:
            residue, atom = self._residue(total, bits), len(self._ranges)
            # Montgomery's step clears a word, which is then often used as a zero.
            low = self.unknown(0, (1 << bits) - 1 if residue else 0)
            high = self.unknown(total.least >> bits, total.most >> bits)
            self._splits[atom] = self._splits[atom + 1] = Split(total, bits, atom, atom + 1)
            self._residues[atom, bits], self._known[key] = residue, (low, high)
        return self._known[key]

    def _tightened(self, total):
        """The two digits of a multiple of 2^bits - 1, unless both are that, sum to at most that."""
        most = sum(self._most(atom, x) for atom, x in total.terms.items())
        for atom, x in total.terms.items():
            split = self._splits.get(atom)
            if split and atom == split.high and x == total.terms.get(split.low) == 1:
                ones, high = (1 << split.bits) - 1, self._ranges[atom][1]
                if high < ones and all(c % ones == 0 for c in split.total.terms.values()):
                    most -= high
        return total._replace(most=min(total.most, most))

    def _residue(self, total, bits):
        residue = {}
        for atom, coefficient in total.terms.items():
            for inner, x in self._residues.get((atom, bits), {atom: 1}).items():
                residue[inner] = (residue.get(inner, 0) + coefficient * x) % (1 << bits)
        return {atom: x for atom, x in residue.items() if x}

    def is_always(self, word, value):
        return self._is_at_most(word, value) and self._is_at_most(word * -1, -value)

    def _is_at_most(self, word, limit):
        """Replace digits by their totals, latest first, so that each chain of carries cancels."""
        terms = {atom: Fraction(x) for atom, x in word.terms.items()}
        bound = sum(self._most(atom, x) for atom, x in terms.items())
        waiting = [-atom for atom in terms]
        heapq.heapify(waiting)
        while waiting and word.most > limit < math.floor(bound):
            atom = -heapq.heappop(waiting)
            if atom not in terms or not (split := self._splits.get(atom)):
                continue
            low, high = terms.pop(split.low, 0), terms.pop(split.high, 0)
            least, most = self._ranges[split.high]
            # A single carry that nothing took is more likely to be absent than to be large.
            dropped = not high and most - least == 1 and (low > 0) == (least == 0)
            share = low if dropped else Fraction(high, 1 << split.bits)
            bound += self._most(split.low, low - share) - self._most(split.low, low)
            bound += self._most(split.high, high - share * (1 << split.bits))
            bound -= self._most(split.high, high)
            for inner, coefficient in split.total.terms.items() if share else ():
                before = terms.get(inner, 0)
                terms[inner] = before + share * coefficient
                bound += self._most(inner, terms[inner]) - self._most(inner, before)
                heapq.heappush(waiting, -inner)
        return min(word.most, math.floor(bound)) <= limit

    def _most(self, atom, coefficient):
        return coefficient * self._ranges[atom][coefficient > 0]
