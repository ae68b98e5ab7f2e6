"""Products and Montgomery reduction for families that can add a word times a row of words.

A strip holds a few words of one factor and streams the other past them, so that each step has one
load of a factor and one of the sum (Hutter and Wenger's operand caching, 2011, without turns).
"""

from abc import abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from limbsmith.ir.formula import Formula
from limbsmith.ir.program import Number, Value
from limbsmith.kernels.accumulator import Accumulator
from limbsmith.kernels.arithmetic import AnIsa
from limbsmith.kernels.family import Family, Tiling, strips
from limbsmith.maths.field import Field


class _Clearing(NamedTuple):
    """How Montgomery reduction gets rid of one strip of low words."""

    strip: range
    growth: int  # the most that it adds to the sum
    inverse: int | None  # 2^-(the strip's bits) mod p, if the strip is folded


class RowFamily(Family[AnIsa]):
    folds_up_to, interleaves = 32, True

    @abstractmethod
    def add_row(
        self, total: Accumulator, weight: int, x: Value, ys: Sequence[Value], clears: bool
    ) -> None:
        """Add x * ys to words taken from `total`, and put the result back."""

    @abstractmethod
    def add_squares(self, cross: Number, a: Number) -> Number:
        """Return 2 * cross plus the square of each word of a, at twice its weight."""

    def accumulate(
        self, total: Accumulator, weight: int, x: Value, ys: Sequence[Value], clears: bool = False
    ) -> None:
        """Add x * ys. `clears` says that this makes the word at `weight` zero."""
        used = [i for i, y in enumerate(ys[: max(0, total.top - weight)]) if y is not self.zero]
        if used and x is not self.zero:
            self.add_row(total, weight + used[0], x, ys[used[0] : used[-1] + 1], clears)

    def product(
        self, a: Number, b: Number, tiling: Tiling, addend: Number | None = None, words: int = 0
    ) -> Number:
        total = Accumulator(self, self.product_bound(a, b, addend, words))
        total.put(0, addend.words if addend else ())
        for strip in strips(len(b), tiling.width):
            self._add_strip(total, a, b, strip, tiling)
        return total.number()

    def scaled(self, a: Number, factor: Value, addend: Number, carry: Value) -> Number:
        total = Accumulator(self, a.max * factor.max + addend.max + carry.max)
        total.put(0, addend.words)
        total.put(0, [carry])
        self.accumulate(total, 0, factor, a.words)
        return total.number()

    def square(self, a: Number, tiling: Tiling) -> Number:
        if tiling.doubled:
            total, twice = Accumulator(self, a.max**2), _Doubled(self, a)
            for strip in strips(len(a), tiling.width):
                self._add_square_strip(total, twice, strip, tiling)
            return total.number()
        total = Accumulator(self, a.max**2 // 2)
        for strip in strips(len(a), tiling.width or len(a)):
            self.note(f"Cross products of {_name('a', strip)} with the words above.")
            for j in range(strip.start + 1, len(a)):
                self.accumulate(
                    total, strip.start + j, a.words[j], a.words[strip.start : min(j, strip.stop)]
                )
        cross = total.number()
        self.note("Double them, and add the square of each word.")
        return self.add_squares(cross, a)

    def montgomery(self, t: Number, rounds: int, field: Field, tiling: Tiling) -> Number:
        # The high half joins last, so that no carry has to ripple through it.
        low, high = self.split(t, field.limbs)
        total = Accumulator(self, low.max)
        total.put(0, low.words)
        steps, value = self._schedule(t.max, rounds, field, tiling), self.formula(low)
        for step in steps:
            total.bound += step.growth
            value = self._clear_strip(total, step, value, field, tiling)
        if high.words:
            self.note("Add the high half.")
        total.bound = t.max + sum(step.growth for step in steps)
        total.put(field.limbs, high.words)
        value += self.formula(high) * (1 << self.word_bits * (field.limbs - rounds))
        return self.claim(total.number(rounds), value, "t")

    def interleaved(self, a: Number, b: Number | None, field: Field, tiling: Tiling) -> Number:
        """Reduce after each strip (CIOS; Koç 1996). A square needs a spare bit."""
        total, twice, value = Accumulator(self, 0), _Doubled(self, a), Formula()
        most, rest, grown = a.max * (b or a).max, b or a, 0
        for step in self._schedule(most, field.limbs, field, tiling):
            strip, weight = step.strip, 1 << self.word_bits * step.strip.start
            held, rest = self.split(rest, len(strip))
            if b:
                factor, bound = self.formula(a), a.max
            else:
                above = 2 << self.word_bits * len(strip)
                factor = (self.formula(held) + self.formula(rest) * above) * weight
                bound = (held.max + rest.max * above) * weight
            total.bound = total.bound + held.max * bound * weight if rest.words else grown + most
            if b:
                self._add_strip(total, a, b, strip, tiling)
            else:
                self._add_square_strip(total, twice, strip, tiling)
            value = total.claim(strip.start, value + self.formula(held) * factor)
            total.bound, grown = total.bound + step.growth, grown + step.growth
            value = self._clear_strip(total, step, value, field, tiling, settles=True)
        return self.claim(total.number(field.limbs), value, "t")

    def _schedule(self, bound: int, rounds: int, field: Field, tiling: Tiling) -> list[_Clearing]:
        """Fold as many strips, from the bottom, as need no further subtraction of p."""
        steps, unit = [], field.p << self.word_bits * rounds
        most = self.montgomery_bound(bound, rounds, field)
        room = (unit << max(1, (most // unit).bit_length())) - most
        for strip in strips(rounds, tiling.width):
            size, weight = 1 << self.word_bits * len(strip), 1 << self.word_bits * strip.start
            inverse = pow(size, -1, field.p)
            plain, folded = ((size - 1) * weight * x for x in (field.p, inverse * size - 1))
            if tiling.folded and folded - plain < room:
                room -= folded - plain
                steps.append(_Clearing(strip, folded, inverse))
            else:
                steps.append(_Clearing(strip, plain, None))
        return steps

    def _add_strip(
        self, total: Accumulator, a: Number, b: Number, strip: range, tiling: Tiling
    ) -> None:
        self.note(f"Add a * {_name('b', strip)}.")
        self._add_product(total, strip.start, a.words, b.words[strip.start : strip.stop], tiling)

    def _add_product(
        self,
        total: Accumulator,
        weight: int,
        streamed: Sequence[Value],
        held: Sequence[Value],
        tiling: Tiling,
    ) -> None:
        xs, ys = (streamed, held) if tiling.width else (held, streamed)
        for j, x in enumerate(xs):
            self.accumulate(total, weight + j, x, ys)

    def _add_square_strip(
        self, total: Accumulator, twice: "_Doubled", strip: range, tiling: Tiling
    ) -> None:
        """Add a[i] * (a[i] + 2 * the words above it) for each i of the strip."""
        self.note(f"Add {_name('a', strip)} times itself and twice the words above.")
        a, n = twice.words, len(twice.words)
        streamed_from = min(n, strip.stop + 1) if tiling.width else n
        for i in range(strip.start, min(n, strip.stop)):
            self.accumulate(total, 2 * i, a[i], [a[i], *twice.above(i, streamed_from)])
        for j in range(streamed_from, n):
            self.accumulate(total, strip.start + j, twice.word(j), a[strip.start : strip.stop])

    def _clear_strip(
        self,
        total: Accumulator,
        step: _Clearing,
        value: Formula,
        field: Field,
        tiling: Tiling,
        settles: bool = False,
    ) -> Formula:
        """`value` is the sum from the strip on. Return what is left above the strip."""
        strip, size = step.strip, 1 << self.word_bits * len(step.strip)
        if step.inverse is None:
            words, multiple = self._add_multiple_of_p(total, strip, field, tiling), field.p
        else:
            self.note(f"Move {_name('t', strip)} up, times 2^-{self.word_bits * len(strip)} mod p.")
            words, multiple = [total.word(i) for i in strip], step.inverse * size - 1
            self._add_product(total, strip.stop, self.literal(step.inverse).words, words, tiling)
        if settles:
            total.settle(strip.stop)
        quotient = self.claim_sum(self.weighted(words), None, "m")
        return total.claim(strip.stop, value + quotient * multiple, size)

    def _add_multiple_of_p(
        self, total: Accumulator, strip: range, field: Field, tiling: Tiling
    ) -> list[Value]:
        self.note(f"Add the multiple of p that clears {_name('t', strip)}.")
        # Where p = -1 modulo the word, the quotient is the word itself: t + m*p = t - m + m*(p+1).
        minus_one = (field.p + 1) & self.word_max == 0
        p = self.literal(field.p + minus_one).words
        if tiling.dense:
            first = next(j for j, limb in enumerate(p) if limb is not self.zero)
            opaque = Value(0, constant=0)
            p = (*p[:first], *(opaque if limb is self.zero else limb for limb in p[first:]))
        head = len(strip) if tiling.width else len(p)
        quotients = []
        for i in strip:
            quotients.append(self.quotient(total.word(i), field))
            if minus_one:
                total.take(i)
            self.accumulate(total, i, quotients[-1], p[:head], clears=not minus_one)
        for j in range(head, len(p)):
            self.accumulate(total, strip.start + j, p[j], quotients)
        return quotients


class _Doubled:
    """The words of 2a, each made when it is first needed. The top bit of a must be clear."""

    def __init__(self, k: Family[AnIsa], a: Number) -> None:
        self.k, self.words = k, a.words
        self._made: dict[int, Value] = {}

    def word(self, j: int) -> Value:
        if j not in self._made:
            self._made[j] = self.k.straddle(self.words[j - 1], self.words[j], self.k.word_bits - 1)
        return self._made[j]

    def above(self, i: int, stop: int) -> list[Value]:
        """Return words i + 1 to `stop` of twice (a without its words up to i)."""
        return [
            self.k.shift_left(self.words[j], 1) if j == i + 1 else self.word(j)
            for j in range(i + 1, stop)
        ]


def _name(number: str, strip: range) -> str:
    return f"{number}[{strip.start}{f'..{strip.stop - 1}' if len(strip) > 1 else ''}]"
