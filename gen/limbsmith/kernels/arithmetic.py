"""Carry chains, masks and shifts over any instruction set. Bounds decide what is left out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Generic, NamedTuple, TypeVar

from limbsmith.ir.claims import Claims
from limbsmith.ir.contract import Contract
from limbsmith.ir.form import Form
from limbsmith.ir.formula import Formula
from limbsmith.ir.program import Number, Value
from limbsmith.isa.base import Isa

AnIsa = TypeVar("AnIsa", bound=Isa, covariant=True)

# A carry or a borrow in a flag; None where it is known to be absent.
Carry = Value | None


class Difference(NamedTuple):
    wrapped: Number
    borrow: Carry
    exact: Formula  # x - y
    below: Formula  # 1 if x < y, else 0

    def modulo(self, modulus: int) -> Formula:
        """Return x - y, plus the modulus if that is below zero."""
        return self.exact + self.below * modulus


class Arithmetic(Claims, Generic[AnIsa]):
    def __init__(self, contract: Contract, isa: AnIsa) -> None:
        super().__init__(contract, isa.word_bits, isa.reach, isa.frame_reach)
        self.isa, self.basics = isa, isa.basics
        self.batch = 0  # if set, chains load their operands this many words at a time
        self.ones = self.constant(self.word_max)

    # Words

    def apply(self, form: Form, bound: int, *inputs: Value) -> Value:
        """Emit a form that makes one word, of at most `bound`. Any flag that it sets is unused."""
        result = self.word(bound)
        self.emit(form, inputs, (result, *(Value(1) for _ in form.outputs[1:])))
        return result

    def add_words(
        self, x: Value, y: Value, carry: Carry = None, known: Value | None = None
    ) -> tuple[Value, Carry]:
        """`known` is the constant that the sum's word must be, if there is one."""
        if carry is None and self.zero in (x, y):
            return (x if y is self.zero else y), None
        bound = x.max + y.max + (carry is not None)
        total, out = known or self.word(bound), Value(1)
        if carry is None:
            self.emit(self.basics.add, (x, y), (total, out))
        else:
            self.emit(self.basics.add_carry, (x, y, carry), (total, out))
        return total, out if bound > self.word_max else None

    def subtract_words(self, x: Value, y: Value, borrow: Carry = None) -> tuple[Value, Carry]:
        if borrow is None and y is self.zero:
            return x, None
        difference, out = Value(self.word_max), Value(1)
        if borrow is None:
            self.emit(self.basics.subtract, (x, y), (difference, out))
        else:
            self.emit(self.basics.subtract_borrow, (x, y, borrow), (difference, out))
        return difference, out

    def multiply_low(self, x: Value, y: Value) -> Value:
        if self.zero in (x, y):
            return self.zero
        if 1 in (x.constant, y.constant):
            return x if y.constant == 1 else y
        return self.apply(self.basics.multiply_low, x.max * y.max, x, y)

    def shift_left(self, x: Value, count: int) -> Value:
        if not count or x is self.zero:
            return x
        bound = min(x.max, self.word_max >> count) << count
        return self.apply(self.basics.shift_left, bound, x, self.constant(count))

    def shift_right(self, x: Value, count: int) -> Value:
        if not count:
            return x
        return self.apply(self.basics.shift_right, x.max >> count, x, self.constant(count))

    def straddle(self, low: Value, high: Value, count: int) -> Value:
        """Return the word that starts `count` bits up in (low, high)."""
        if low.max >> count == 0:
            return self.shift_left(high, self.word_bits - count)
        if high is self.zero:
            return self.shift_right(low, count)
        bound = (high.max << self.word_bits | low.max) >> count
        if form := self.basics.shift_pair_right:
            return self.apply(form, bound, low, high, self.constant(count))
        below, rest = self.shift_right(low, count), self.word_bits - count
        if form := self.basics.add_shifted:
            return self.apply(form, bound, below, high, self.constant(rest))
        return self.add_words(below, self.shift_left(high, rest))[0]

    def bit_and(self, x: Value, y: Value) -> Value:
        if y is self.ones or self.zero in (x, y):
            return x if y is self.ones else self.zero
        return self.apply(self.basics.bit_and, min(x.max, y.max), x, y)

    def bit_xor(self, x: Value, y: Value) -> Value:
        if self.zero in (x, y):
            return x if y is self.zero else y
        return self.apply(self.basics.bit_xor, self.word_max, x, y)

    def mask(self, borrow: Carry) -> Value:
        """Return all ones if there is a borrow, else zero."""
        return self.apply(self.basics.borrow_mask, self.word_max, borrow) if borrow else self.zero

    def is_odd(self, x: Value) -> Carry:
        """Return the low bit of x, as a borrow."""
        return self.subtract_words(self.zero, self.bit_and(x, self.constant(1)))[1]

    # Numbers

    def batched(self, words: Iterable[Value]) -> Iterator[Value]:
        for i, word in enumerate(words):
            if self.batch and i % self.batch == 0 and isinstance(words, Sequence):
                self.fetch(words[i : i + self.batch])
            yield word

    def add_chain(
        self, xs: Iterable[Value], ys: Iterable[Value], carry: Carry = None
    ) -> tuple[list[Value], Carry]:
        """Add equally many words. Either side may be a generator that leaves the carry alone."""
        words = []
        for x, y in zip(self.batched(xs), self.batched(ys), strict=True):
            word, carry = self.add_words(x, y, carry)
            words.append(word)
        return words, carry

    def subtract_chain(self, xs: Iterable[Value], ys: Iterable[Value]) -> tuple[list[Value], Carry]:
        words, borrow = [], None
        for x, y in zip(self.batched(xs), self.batched(ys), strict=True):
            word, borrow = self.subtract_words(x, y, borrow)
            words.append(word)
        return words, borrow

    def add(self, x: Number, y: Number, bound: int | None = None) -> Number:
        """Return x + y, which is at most `bound` if that is given."""
        most = x.max + y.max if bound is None else min(bound, x.max + y.max)
        length = self.length(most)
        return self.number(self.add_chain(self.padded(x, length), self.padded(y, length))[0], most)

    def subtract(self, x: Number, y: Number) -> tuple[Number, Carry]:
        """Return x - y, wrapped to the longer one's words, and whether x < y."""
        length = max(len(x), len(y))
        words, borrow = self.subtract_chain(self.padded(x, length), self.padded(y, length))
        return self.number(words), borrow

    def difference(self, x: Number, y: Number) -> Difference:
        """Subtract, and claim the result, which is how the prover learns what the borrow means."""
        exact = self.formula(x) - self.formula(y)
        wrapped, borrow = self.subtract(x, y)
        below, span = self.borrowed(borrow), 1 << self.word_bits * max(len(x), len(y))
        return Difference(self.claim(wrapped, exact + below * span, "d"), borrow, exact, below)

    def borrowed(self, borrow: Carry) -> Formula:
        if borrow is None:
            return Formula()
        inverted = self.isa.inverted_borrow
        return self.claim_sum([(-1 if inverted else 1, borrow)], None, "s", constant=inverted)

    def moved_down(self, x: Number, bits: int) -> Number:
        skipped, count = divmod(bits, self.word_bits)
        words = self.padded(x, len(x) + 1)[skipped:]
        pairs = list(pairwise(words))[: self.length(x.max >> bits)]
        return self.number(
            (self.straddle(*x, count) if count else x[0] for x in pairs), x.max >> bits
        )

    def moved_up(self, x: Number, bits: int) -> Number:
        skipped, count = divmod(bits, self.word_bits)
        if count:
            pairs = pairwise((self.zero, *x.words, self.zero))
            x = self.number(
                [self.straddle(*x, self.word_bits - count) for x in pairs], x.max << count
            )
        return self.shifted(x, skipped)

    def split_bits(self, x: Number, bits: int) -> tuple[Number, Number]:
        """Like `split`, at any bit."""
        length, count = divmod(bits, self.word_bits)
        if not count:
            return self.split(x, length)
        whole, high = self.formula(x), self.moved_down(x, bits)
        top = self.bit_and(x.words[length], self.constant((1 << count) - 1))
        low = self.claim(self.number((*x.words[:length], top)), None, "lo")
        return low, self.claim(high, whole - self.formula(low), "hi", 1 << bits)

    def masked(self, words: Iterable[Value], mask: Value) -> Iterable[Value]:
        """Return each word and the mask: one by one inside a carry chain, where flags allow."""
        results = (self.bit_and(mask, word) for word in words)
        return list(results) if self.basics.bit_and.changes_flags else results

    def flipped(self, words: Iterable[Value], mask: Value) -> Iterable[Value]:
        """Likewise, each word xor the mask."""
        results = (self.bit_xor(word, mask) for word in words)
        return list(results) if self.basics.bit_xor.changes_flags else results

    def select(self, borrow: Carry, pairs: Sequence[tuple[Value, Value]]) -> list[Value]:
        """Return the second of each pair if there is a borrow, else the first."""
        if form := self.basics.select:
            return [
                self.apply(form, max(x.max, y.max), x, y, borrow) if borrow and x is not y else x
                for x, y in pairs
            ]
        second = self.mask(borrow)
        first = self.bit_xor(second, self.ones)
        return [
            self.add_words(self.bit_and(x, first), self.bit_and(y, second))[0] for x, y in pairs
        ]
