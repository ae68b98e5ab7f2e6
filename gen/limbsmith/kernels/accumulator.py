"""A sum of rows, kept as a bag of words for each weight, so that carries can wait.

The newest words of a column are used first: they are the ones still in registers.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from limbsmith.ir.formula import Formula
from limbsmith.ir.program import Number, Value
from limbsmith.isa.base import Isa
from limbsmith.kernels.arithmetic import Arithmetic


class Accumulator:
    def __init__(self, k: Arithmetic[Isa], bound: int) -> None:
        """The sum may not exceed `bound`, which the owner can raise after a claim."""
        self.k, self.bound = k, bound
        self.columns: defaultdict[int, list[Value]] = defaultdict(list)

    @property
    def top(self) -> int:
        """The first weight at which every word and carry must be zero."""
        return self.k.length(self.bound)

    def take(self, weight: int) -> Value:
        column = self.columns[weight]
        return column.pop() if column else self.k.zero

    def put(self, weight: int, words: Sequence[Value]) -> None:
        for position, word in zip(range(weight, self.top), words, strict=False):
            if word is not self.k.zero:
                self.columns[position].append(word)

    def claim(self, start: int, value: Formula, scale: int = 1) -> Formula:
        """Say that scale * (the columns from `start` on) = value. Return their name."""
        layers = zip_longest(*(self.columns[weight] for weight in range(start, self.top)))
        words = ((1 << self.k.word_bits * i, x) for xs in layers for i, x in enumerate(xs) if x)
        return self.k.claim_sum(words, value, "t", scale)

    def word(self, weight: int) -> Value:
        """Return the final word at `weight`. Every lower column must be final."""
        column = self.columns[weight]
        while len(column) > 1:
            self._add_up(weight, ripple=False)
        return column[0] if column else self.k.zero

    def settle(self, start: int) -> None:
        """Leave at most one word in each column from `start` on."""
        while any(len(self.columns[weight]) > 1 for weight in range(start, self.top)):
            self._add_up(start, ripple=True)

    def number(self, start: int = 0) -> Number:
        self.settle(start)
        words = [self.take(weight) for weight in range(start, self.top)]
        return self.k.number(words, self.bound >> self.k.word_bits * start)

    def _add_up(self, start: int, ripple: bool) -> None:
        """Run one carry chain. Unless it may `ripple`, it ends where a column has one word."""
        k, carry, top = self.k, None, self.top
        for weight in range(start, top):
            column = self.columns[weight]
            if len(column) < 2 and not ripple:
                absorbs = not column or column[0].max < k.word_max or weight == top - 1
                if carry:
                    addend = self.take(weight) if absorbs else k.zero
                    column.append(k.add_words(addend, k.zero, carry)[0])
                return
            if carry or len(column) > 1:
                word, carry = k.add_words(self.take(weight), self.take(weight), carry)
                column.append(word)
