"""Links words to whole numbers. Every equation is checked here before it is used."""

import re
from collections.abc import Callable, Sequence
from math import gcd, lcm

from limbsmith.ir.formula import MOST_BITS, Formula
from limbsmith.proof.failure import Unproved
from limbsmith.proof.numbers import Numbers, Ratio
from limbsmith.proof.polynomials import Interval, Poly, substituted
from limbsmith.proof.residues import Residues
from limbsmith.proof.words import Words

_HINT = re.compile(r"let ([a-z][a-z0-9_]*) ?=([^;=]+)(?:;([^;=]+)=([^;=]+))?")
_WRAP = re.compile(r" mod 2\^([1-9][0-9]{0,4}) ?(?=;)")
_SLICE = re.compile(r"(\w+)\[(\d+)(?::(\d+))?\]")
_MOST_WORDS = 1024  # in one slice


class Ledger:
    def __init__(self, word_bits: int, p: int) -> None:
        self.words, self.numbers, self.p = Words(word_bits), Numbers(), p
        self.residues = Residues(self.numbers, p)
        self.arrays: dict[str, dict[int, Poly]] = {}  # the words that hints may mention
        self.names: dict[str, Poly] = {}
        self.spelling: dict[int, Poly] = {}  # each number, as a sum of words
        self._by_spelling: dict[object, Poly] = {}  # the number that words equal
        self._wrapped: dict[tuple[object, int], Poly] = {}  # one that they hold modulo 2^bits

    def joined(self, words: Sequence[Poly]) -> Poly:
        bits = self.words.word_bits
        return Poly.total(
            (m, c << bits * i) for i, x in enumerate(words) for m, c in x.terms.items()
        )

    def introduce(self, name: str, limbs: int, most: int, value: Ratio | None = None) -> list[Poly]:
        """Return new words for a number that is given: an input, or the result of a call."""
        bits = self.words.word_bits
        if value:
            most = min(most, self.numbers.interval(value.top)[1] // value.bottom)
        words = [self.words.unknown(min(self.words.ones, most >> bits * i)) for i in range(limbs)]
        self.arrays[name] = dict(enumerate(words))
        self.names[name] = self._record(self.joined(words), (0, most), value)
        return words

    def introduce_number(self, name: str, limbs: int, number: Poly) -> list[Poly]:
        """Return new words that hold a number modulo their span."""
        bits, (least, most) = self.words.word_bits, self.numbers.box(number)
        most = most if least >= 0 else (1 << bits * limbs) - 1
        words = [self.words.unknown(min(self.words.ones, most >> bits * i)) for i in range(limbs)]
        self.arrays[name], self.names[name] = dict(enumerate(words)), number
        self._hold(self.joined(words), bits * limbs, number)
        return words

    def held(self, spelling: Poly, bits: int) -> Poly:
        """Return a number that these words hold modulo 2^bits."""
        return self._wrapped.get((self._key(spelling), bits)) or self.number(spelling)

    def _hold(self, spelling: Poly, bits: int, number: Poly) -> None:
        """Record that the words, which must lie in [0, 2^bits), are congruent to a new number.

        It exceeds them by an unknown count of spans. Only where that must be 0 do they equal it.
        """
        (atom,), key = number.atoms(), self._key(spelling)
        fewest, most = (end >> bits for end in self.numbers.box(number))
        self._wrapped[key, bits] = number
        if fewest == most == 0:
            self.spelling[atom], self._by_spelling[key] = spelling, number
        else:
            spans = self.words.unknown(most - fewest) + fewest
            self.spelling[atom] = spelling + spans * (1 << bits)

    def find(self, spelling: Poly) -> Poly | None:
        """Return the number that these words are known to equal."""
        simple = self.words.simplified(spelling)
        return simple if simple.constant() is not None else self._by_spelling.get(self._key(simple))

    def number(self, spelling: Poly) -> Poly:
        return self.find(spelling) or self._record(spelling, self.words.interval(spelling), None)

    def evaluate(self, formula: Formula, look_up: Callable[[str], Poly]) -> Poly:
        return substituted(formula.terms, look_up)

    def follow(self, hint: str) -> None:
        wrap = _WRAP.search(hint)
        match = _HINT.fullmatch(_WRAP.sub("", hint, 1))
        if not match:
            raise Unproved("this hint is not of the form `let x = words; scale*x = formula`")
        name = match[1]
        try:
            words, left, right = (Formula.parse(x or "0", self.p) for x in match.groups()[1:])
        except ValueError as error:
            raise Unproved(f"this hint cannot be read: {error}") from None
        if any(len(x) > 1 for x in words.terms):
            raise Unproved("this hint multiplies words together")
        spelling = self.evaluate(words, self._slice)
        if match[3] is None:
            same = self.find(spelling)
            interval = self.numbers.box(same) if same else self.words.interval(spelling)
            self.names[name] = self._record(spelling, interval, Ratio(same) if same else None)
        elif list(left.terms) == [(name,)] and left.terms[(name,)] > 0:
            value = self.evaluate(right, self._name)
            if any(sum(not self.numbers.is_bit(x) for x in m) > 2 for m in value.terms):
                raise Unproved("this hint multiplies more than two numbers")
            if wrap and left.terms[(name,)] == 1:
                self.names[name] = self.establish_wrapped(spelling, value, int(wrap[1]))
            else:
                self.names[name] = self.establish(spelling, value, left.terms[(name,)])
        else:
            raise Unproved(f"the equation of this hint must start with a multiple of {name}")

    def establish(self, spelling: Poly, value: Poly, scale: int) -> Poly:
        """Prove scale * spelling = value, and return the new number.

        The difference is a multiple of some g, since all that rewriting leaves of it are carries
        dropped at a high weight. If its bounds are also within g of zero, it is zero.
        """
        least, most = self.numbers.interval(value)
        low, high = self.words.interval(spelling)
        gap = scale * low - most, scale * high - least
        difference = spelling * scale - self.spelled(value)
        residue = self.words.residue(difference)
        if residue.terms and not self._is_zero(residue, gap, 1):
            # Both sides may be multiples of the scale for reasons that only whole numbers show.
            forms = self.numbers.forms(Ratio(value))
            step = max(
                gcd(scale, top.content() // gcd(bottom, top.content())) for top, bottom in forms
            )
            if not self._is_zero(self.words.simplified(difference), gap, step):
                raise self._explained(residue, max(-gap[0], most))
        interval = max(low, -(-least // scale)), min(high, most // scale)
        self.words.limit(spelling, interval[1])
        return self._record(spelling, interval, Ratio(value, scale))

    def establish_wrapped(self, spelling: Poly, value: Poly, bits: int) -> Poly:
        """Prove that the words hold `value` modulo 2^bits, and return that as a new number."""
        low, high = self.words.interval(spelling)
        residue = self.words.residue(spelling - self.spelled(value))
        if low < 0 or high >> bits or residue.content() % (1 << bits):
            raise self._explained(residue, (1 << bits) - 1)
        interval = self.numbers.interval(value)
        if max(map(int.bit_length, interval)) > 2 * MOST_BITS:  # its words do not bound it
            raise Unproved("this hint names too large a number")
        number = self.numbers.define(interval, Ratio(value))
        self._hold(spelling, bits, number)
        return number

    def spelled(self, value: Poly) -> Poly:
        """Return a polynomial in numbers as one in words."""
        if not self.spelling.keys() >= set(value.atoms()):
            raise Unproved("a hint mentions a number that has no words")
        return substituted(value.terms, self.spelling.__getitem__)

    def _is_zero(self, x: Poly, bounds: Interval, known_divisor: int) -> bool:
        low, high = self.words.box(x)
        divisor = lcm(x.content(), known_divisor)
        return not x.terms or (-divisor < max(low, bounds[0]) and min(high, bounds[1]) < divisor)

    def _explained(self, residue: Poly, reach: int) -> Unproved:
        """Blame the earliest instruction whose result is left over at a weight that matters."""
        made_on = self.words.made_on
        light = (m for m, c in residue.terms.items() if abs(c) <= reach and len(m) == 1)
        suspect = min((made_on[m[0]] for m in light if made_on[m[0]]), default=0)
        return Unproved("the words are not shown to hold what is claimed here", suspect)

    def _record(self, spelling: Poly, interval: Interval, value: Ratio | None) -> Poly:
        number = self.numbers.define(interval, value)
        self.spelling[number.atoms()[0]] = spelling
        self._by_spelling[self._key(spelling)] = number
        return number

    def _key(self, spelling: Poly) -> object:
        return frozenset(self.words.simplified(spelling).terms.items())

    def _name(self, name: str) -> Poly:
        if name not in self.names:
            raise Unproved(f"no earlier hint defines {name}")
        return self.names[name]

    def _slice(self, text: str) -> Poly:
        match = _SLICE.fullmatch(text)
        if not match:
            raise Unproved(f"{text} is not a word, such as w[3], or a run of them, such as w[3:7]")
        array, start = self.arrays.get(match[1], {}), int(match[2])
        positions = range(start, int(match[3] or start + 1))[:_MOST_WORDS]
        if missing := [i for i in positions if i not in array]:
            raise Unproved(f"no earlier instruction is marked as making {match[1]}[{missing[0]}]")
        return self.joined([array[i] for i in positions])
