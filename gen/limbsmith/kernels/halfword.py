"""Thumb-1, whose muls keeps only the low word: every product is of two halfwords.

Products whose weights are whole words apart form one number, and those in between another, which
is shifted into place once at the end.
"""

from collections.abc import Sequence

from limbsmith.ir.program import Number, Value
from limbsmith.isa import thumb1
from limbsmith.kernels.arithmetic import Carry
from limbsmith.kernels.family import Family, Tiling
from limbsmith.kernels.halfword_columns import reduce_by_columns
from limbsmith.maths.field import Field


class Halfword(Family[thumb1.Thumb1]):
    bytes_per_product = 40
    karatsuba_leaves = (2, 3, 1)

    @staticmethod
    def widths(limbs: int) -> list[int]:
        return [0]

    @property
    def half_bits(self) -> int:
        return self.word_bits // 2

    def low_half(self, x: Value) -> Value:
        most = (1 << self.half_bits) - 1
        if x.constant is not None:
            return self.constant(x.constant & most)
        return x if x.max <= most else self.apply(thumb1.UXTH, most, x)

    def high_half(self, x: Value) -> Value:
        if x.constant is not None:
            return self.constant(x.constant >> self.half_bits)
        return self.shift_right(x, self.half_bits)

    def product(
        self, a: Number, b: Number, tiling: Tiling, addend: Number | None = None, words: int = 0
    ) -> Number:
        bound = self.product_bound(a, b, addend, words)
        if len(b) > len(a):
            a, b = b, a
        if len(a) > 1 and b.max >> self.half_bits == 0 and b.words:
            return self._times_word(a, b.words[0], addend or self.literal(0), bound, self.zero)
        b_low, b_high = zip(*((self.low_half(y), self.high_half(y)) for y in b.words), strict=True)
        even, odd = self.number(()), self.number(())
        if len(a) == 1:
            low, high = self.low_half(a.words[0]), self.high_half(a.words[0])
            even = self._add_row(self._add_row(even, 0, low, b_low, bound), 1, high, b_high, bound)
            for x, ys in ((low, b_high), (high, b_low)):
                row = self._add_row(odd, 0, x, ys, bound >> self.half_bits)
                even = self.add(even, self.moved_up(row, self.half_bits), bound)
        else:
            for i, x in enumerate(a.words):
                # Which halves of x and of b meet. This order has the fewest spills and carries.
                pairs = (
                    [(0, 0), (0, 1), (1, 1), (1, 0)] if not i else [(1, 0), (0, 0), (0, 1), (1, 1)]
                )
                halves: dict[int, Value] = {}
                for side, other in pairs:
                    if side not in halves:
                        halves[side] = self.high_half(x) if side else self.low_half(x)
                    ys = b_high if other else b_low
                    if side == other:
                        even = self._add_row(even, i + side, halves[side], ys, bound)
                    else:
                        odd = self._add_row(odd, i, halves[side], ys, bound >> self.half_bits)
            even = self.add(even, self.moved_up(odd, self.half_bits), bound)
        return self.add(even, addend, bound) if addend else even

    def square(self, a: Number, tiling: Tiling) -> Number:
        bound = a.max**2
        halves = [half for x in a.words for half in (self.low_half(x), self.high_half(x))]
        even, odd = self.number(()), self.number(())
        for i, x in enumerate(halves):
            odd = self._add_row(odd, i, x, halves[i + 1 :: 2], bound >> self.half_bits + 1)
        for i, x in enumerate(halves):
            even = self._add_row(even, i + 1, x, halves[i + 2 :: 2], bound >> 1)
        even = self.add(even, even, bound)
        squares = (self.multiply_low(x, x) for x in halves)
        total = self.number(self.add_chain(self.padded(even, len(halves)), squares)[0], bound)
        return self.add(total, self.moved_up(odd, self.half_bits + 1), bound)

    def montgomery(self, t: Number, rounds: int, field: Field, tiling: Tiling) -> Number:
        return reduce_by_columns(self, t, rounds, field)

    def scaled(self, a: Number, factor: Value, addend: Number, carry: Value) -> Number:
        bound = a.max * factor.max + addend.max + carry.max
        return self._times_word(a, factor, addend, bound, carry)

    def _times_word(
        self, a: Number, factor: Value, addend: Number, bound: int, pending: Value
    ) -> Number:
        """Go word by word and keep the carry in a register, so that nothing has to be spilled."""
        length, words = self.length(bound), []
        factor, above = self.low_half(factor), self.high_half(factor)
        for x, given in zip(self.padded(a, length), self.padded(addend, length), strict=True):
            upper = self.multiply_low(self.high_half(x), factor)
            terms = [pending, self.shift_left(upper, self.half_bits), given]
            word, pending = self.multiply_low(self.low_half(x), factor), self.high_half(upper)
            if above.constant == 1:
                terms.append(self.shift_left(x, self.half_bits))
                pending = self.add_words(pending, self.high_half(x))[0]
            elif above.max:
                upper = self.multiply_low(self.low_half(x), above)
                terms.append(self.shift_left(upper, self.half_bits))
                for part in (self.high_half(upper), self.multiply_low(self.high_half(x), above)):
                    pending = self.add_words(pending, part)[0]
            for term in terms:
                word, carry = self.add_words(word, term)
                pending = self.add_words(pending, self.zero, carry)[0]
            words.append(word)
        return self.number(words, bound)

    def _add_row(
        self, total: Number, weight: int, x: Value, ys: Sequence[Value], bound: int
    ) -> Number:
        """Add halfword products in one chain: each fills a word, and muls leaves the carry."""
        words = list(self.padded(total, self.length(bound)))
        carry: Carry = None
        for j in range(weight, len(words)):
            term = self.multiply_low(x, ys[j - weight]) if j - weight < len(ys) else self.zero
            words[j], carry = self.add_words(words[j], term, carry)
        return self.number(words, bound)
