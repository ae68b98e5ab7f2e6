"""The domain in which instructions' meanings run during a proof: each word is a polynomial.

Cutting a sum E at bit k makes two atoms, with the rule low = E - 2^k * high. Putting the rules in,
newest first, makes a carry chain cancel; what is left shows the carries that were dropped.
Masks and selections stay exact, as polynomials in the bit that decides them, so nothing forks.
"""

from collections.abc import Callable
from heapq import heappop, heappush
from operator import and_, xor
from random import Random

from limbsmith.proof.failure import Unproved
from limbsmith.proof.polynomials import Atoms, Interval, Monomial, Poly, Terms, cases

_MOST_BITS = 3  # whose cases are gone through at once
_MOST_MASKED_TERMS = 24
_ZERO_TEST_STEPS = 200
# A row is followed this far, and only while the bound is missed by no more than a few carries.
_ROW_STEPS, _ROW_EXCESS = 200, 4
_MOST_STEPS = 3_000_000  # right code takes a few for each instruction; wrong code can take any


class Words(Atoms):
    def __init__(self, word_bits: int) -> None:
        super().__init__()
        self.word_bits, self.ones = word_bits, (1 << word_bits) - 1
        self.line = 0  # of the instruction that is running
        self.made_on: list[int] = []
        # divisor * atom = polynomial in older atoms
        self._rules: dict[int, tuple[Poly, int]] = {}
        # low -> high, the sum that was cut, and 2^k. The high atom is made just before the low.
        self._carries: dict[int, tuple[int, Poly, int]] = {}
        self._sums: dict[int, Poly] = {}  # atoms that only abbreviate a polynomial
        self._cuts: dict[object, tuple[Poly, Poly]] = {}
        self._selectors: set[int] = set()
        # One run on arbitrary inputs, only to suggest which words are always zero.
        self._samples: list[int] = []
        self._random = Random(0)

    def unknown(self, most: int) -> Poly:
        return Poly({(self._atom(0, most, self._random.randint(0, most)),): 1})

    def with_low_bit(self, bit: Poly) -> Poly:
        """Return a word of which only the lowest bit is known."""
        above = self.unknown(self.ones >> 1)
        word = above * 2 + bit
        self._cuts[frozenset(word.terms.items()), 1] = bit, above
        self._selectors.update(bit.atoms())
        return word

    def limit(self, x: Poly, most: int) -> None:
        """Learn that x is at most `most`, which may narrow its atoms."""
        slack = most - self.box(x)[0]
        for monomial, c in x.terms.items():
            if len(monomial) == 1 and c > 0 and slack >= 0:
                (atom,) = monomial
                self.most[atom] = min(self.most[atom], self.least[atom] + slack // c)
                if self.most[atom] == self.least[atom]:
                    self._fix(atom)

    def interval(self, x: Poly) -> Interval:
        if not self._selectors:
            return self.box(x)
        bits = sorted({a for m in x.terms if len(m) > 1 for a in m if a in self._selectors})
        if not 0 < len(bits) <= _MOST_BITS:
            return self.box(x)
        lows, highs = zip(*(self.box(x.given(case)) for case in cases(bits)), strict=True)
        return min(lows), max(highs)

    # The operations of an Alu

    def constant(self, value: int) -> Poly:
        return Poly.of(value)

    def known(self, x: Poly) -> int:
        value = x.constant()
        if value is None:
            raise Unproved("a shift count is not a constant")
        return value

    def split(self, x: Poly, bits: int) -> tuple[Poly, Poly]:
        if bits == self.word_bits:
            return self._split(x, bits)
        key = (frozenset(x.terms.items()), bits)  # two instructions may each take one part
        if key not in self._cuts:
            self._cuts[key] = self._split(x, bits)
        return self._cuts[key]

    def choose(self, bit: Poly, x: Poly, y: Poly) -> Poly:
        (a, b), (c, d) = self.interval(x), self.interval(y)
        return self._named(x + bit * (y - x), min(a, c), max(b, d))

    def bit_and(self, x: Poly, y: Poly) -> Poly:
        if tabulated := self._tabulated(and_, x, y):
            return tabulated
        for word, other in ((x, y), (y, x)):
            if bit := self._mask_bit(other):
                return self._short(word * bit)
            if (low_ones := other.constant()) and low_ones & low_ones + 1 == 0:
                return self.split(word, low_ones.bit_length())[0]
        raise Unproved("neither operand of `and` is known to be a mask")

    def bit_xor(self, x: Poly, y: Poly) -> Poly:
        if tabulated := self._tabulated(xor, x, y):
            return tabulated
        for word, other in ((x, y), (y, x)):
            if bit := self._mask_bit(other):
                return self._short(word + bit * (word * -2 + self.ones))
        raise Unproved("neither operand of `xor` is known to be a mask")

    # Rewriting

    def residue(self, x: Poly) -> Poly:
        """Return x with every rule put in."""
        rewritten = self._rewritten(x, 0, _MOST_STEPS)
        if rewritten is None:
            raise Unproved("the algebra does not come to an end")
        return rewritten

    def _rewritten(self, x: Poly, modulus: int, steps: int) -> Poly | None:
        rules, left = self._rules, list[tuple[Monomial, int]]()
        waiting: dict[int, Terms] = {}  # each term, under its newest atom that has a rule
        newest: list[int] = []

        def add(monomial: Monomial, c: int) -> None:
            for atom in reversed(monomial):
                if atom in rules:
                    if atom not in waiting:
                        waiting[atom] = {}
                        heappush(newest, -atom)
                    waiting[atom][monomial] = waiting[atom].get(monomial, 0) + c
                    return
            left.append((monomial, c))

        for monomial, c in x.terms.items():
            add(self.without_squares(monomial), c)
        while newest:
            atom = -heappop(newest)
            rule, divisor = rules[atom]
            for monomial, c in waiting.pop(atom).items():
                if not (c := c % modulus if modulus else c):
                    continue
                position = monomial.index(atom)
                rest = monomial[:position] + monomial[position + 1 :]
                if (
                    c % divisor
                    or (modulus and divisor > 1)
                    or (rest and self._is_cubic(rest, rule))
                ):
                    left.append((monomial, c))
                    continue
                steps -= len(rule.terms)
                for more, d in rule.terms.items():
                    merged = tuple(sorted(rest + more)) if rest else more
                    add(
                        self.without_squares(merged) if len(merged) > 1 else merged,
                        c // divisor * d,
                    )
            if steps < 0:
                return None
        return Poly.total(left)

    def _is_cubic(self, rest: Monomial, rule: Poly) -> bool:
        """No contract has a product of three words, so such a term is better left alone."""

        def degree(monomial: Monomial) -> int:
            return sum(self.most[atom] > 1 for atom in monomial)

        return len(rest) > 4 or degree(rest) + max(map(degree, rule.terms), default=0) > 2

    # Atoms

    def _atom(self, least: int, most: int, sample: int) -> int:
        self._samples.append(sample)
        self.made_on.append(self.line)
        atom = self.new_atom(least, most)
        if least == most:
            self._fix(atom)
        return atom

    def _fix(self, atom: int) -> None:
        """The atom has one value. If it was a low part, its equation now gives the high part."""
        self._rules[atom] = Poly.of(self.most[atom]), 1
        if atom in self._carries:
            high, total, weight = self._carries[atom]
            self._rules.setdefault(high, (total - self.most[atom], weight))

    def _sample(self, x: Poly) -> int:
        total = 0
        for monomial, c in x.terms.items():
            for atom in monomial:
                c *= self._samples[atom]
            total += c
        return total

    def _named(self, x: Poly, least: int, most: int) -> Poly:
        """Give a sum an atom of its own, whose interval a claim can narrow later."""
        if least == most:
            return Poly.of(least)
        if len(x.terms) < 2:
            return x
        atom = self._atom(least, most, self._sample(x))
        self._rules[atom], self._sums[atom] = (x, 1), x
        return Poly({(atom,): 1})

    def _short(self, x: Poly) -> Poly:
        """Each further mask on a word would double its terms."""
        return x if len(x.terms) <= _MOST_MASKED_TERMS else self._named(x, 0, self.ones)

    def _split(self, x: Poly, bits: int) -> tuple[Poly, Poly]:
        least, most = self.interval(x)
        weight, base = 1 << bits, least >> bits
        if most == weight and len(x.terms) == 2 and self._has_room(x, weight):
            most -= 1
        offset = base << bits
        rest = x - offset if base else x
        if base == most >> bits:
            return self._named(rest, least - offset, most - offset), Poly.of(base)
        if high := self._tabulated(lambda value: value >> bits, x):
            part = x - high * weight
            ends = self.interval(part)
            return self._named(part, max(0, ends[0]), min(weight - 1, ends[1])), high
        carry_sample, low_sample = divmod(self._sample(rest), weight)
        carry = self._atom(0, (most >> bits) - base, carry_sample)
        low = self._atom(0, weight - 1, low_sample)
        self._rules[low] = Poly({**rest.terms, (carry,): -weight}), 1
        self._carries[low] = carry, rest, weight
        high = Poly({(carry,): 1, (): base} if base else {(carry,): 1})
        if low_sample == 0:  # as in the word that a round of Montgomery reduction clears
            remainder = self._rewritten(rest, weight, _ZERO_TEST_STEPS)
            if remainder and remainder.content() % weight == 0:
                self.most[low] = 0
                self._fix(low)
                return Poly.of(0), high
        return Poly({(low,): 1}), high

    def _has_room(self, x: Poly, weight: int) -> bool:
        """Return whether x < weight, where intervals allow it to be just that.

        The top word of a row takes its last carries without overflow, because a word times a row,
        plus a row and a word, fits. Going down the row, high parts are replaced by their sums.
        """
        whole, limit = x, weight
        for _ in range(_ROW_STEPS):
            made = (m[0] for m, c in whole.terms.items() if len(m) == 1 and c > 0)
            atom = max(
                (a for a in made if a in self._sums or self._is_high(a, weight)), default=None
            )
            # Stop as soon as the row is through: its words may be the tops of earlier rows.
            excess = self.box(whole)[1] - limit
            if atom is None or excess < 0:
                return excess < 0
            if atom not in self._sums and whole.terms[atom,] % weight:
                if excess >= _ROW_EXCESS:
                    return False
                whole, limit = whole * weight, limit * weight
            c = whole.terms[atom,]
            if atom in self._sums:
                whole += self._sums[atom] * c
            else:
                whole += (self._carries[atom + 1][1] - Poly({(atom + 1,): 1})) * (c // weight)
            whole -= Poly({(atom,): c})
        return False

    def _is_high(self, atom: int, weight: int) -> bool:
        return atom + 1 in self._carries and self._carries[atom + 1][2] == weight

    # Functions of a few bits

    def _bits_of(self, *xs: Poly) -> list[int] | None:
        """Return the atoms of these polynomials, if they are few and all of them bits."""
        bits = set()
        for x in xs:
            for monomial in x.terms:
                for atom in monomial:
                    if self.most[atom] > 1 or self.least[atom] < 0:
                        return None
                    bits.add(atom)
        return sorted(bits) if len(bits) <= _MOST_BITS else None

    def _tabulated(self, function: Callable[..., int], *xs: Poly) -> Poly | None:
        """Return the polynomial that agrees with `function` in every case of the bits."""
        bits = self._bits_of(*xs)
        if bits is None:
            return None
        self._selectors.update(bits)
        total = Poly.of(0)
        for case in cases(bits):
            term = Poly.of(function(*(self.known(x.given(case)) for x in xs)))
            for atom, value in case.items():
                term *= Poly({(atom,): 1} if value else {(): 1, (atom,): -1})
            total += term
        return total

    def _mask_bit(self, x: Poly) -> Poly | None:
        """Return the bit s for which x = s * (all ones), if there is one."""
        bit = self._tabulated(lambda value: value == self.ones, x)
        return bit if bit and not self.simplified(x - bit * self.ones).terms else None
