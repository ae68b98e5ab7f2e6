"""Product scanning (Comba 1990), for a core that adds products to a three-word accumulator.

A column is summed whole and then shifted out, so no partial sum goes through memory. What remains
is loading the factors: each column starts with those that the last one left in registers.
"""

from collections.abc import Iterable, Sequence
from itertools import groupby

from limbsmith.ir.contract import Contract
from limbsmith.ir.form import CALL
from limbsmith.ir.formula import Formula
from limbsmith.ir.passes import drop_unused
from limbsmith.ir.program import Number, Pointer, Routine, Step, Value
from limbsmith.isa.thumb1 import ADD_BYTE
from limbsmith.isa.thumb1_mac import ACCUMULATE, MODE, Thumb1Mac
from limbsmith.kernels.arithmetic import Carry
from limbsmith.kernels.family import Family, Tiling
from limbsmith.kernels.mac_accumulator import MacAccumulator
from limbsmith.maths.field import Field

Term = tuple[Value, Value]


def _column(a: Sequence[Value], b: Sequence[Value], weight: int) -> list[Term]:
    """Return the products of this weight, from the lowest word of a up."""
    return [(x, b[weight - i]) for i, x in enumerate(a) if 0 <= weight - i < len(b)]


def _square_column(a: Sequence[Value], weight: int) -> list[Term]:
    """A cross product is added twice, which is one instruction and no load."""
    terms = _column(a, a, weight)
    return [terms[i // 2] for i in range(len(terms))]


def _products(a: Number, b: Number | None, weight: int) -> list[Term]:
    return _square_column(a.words, weight) if b is None else _column(a.words, b.words, weight)


class Mac(Family[Thumb1Mac]):
    bytes_per_product = 6
    karatsuba_leaves = (12,)
    order, interleaves, strip = "columns", True, 4
    # A product is one instruction, so smaller blocks would save little, and each sets the mode.
    small_block, shares_mul_from = 2 * 8**2, 4

    def __init__(self, contract: Contract, isa: Thumb1Mac) -> None:
        super().__init__(contract, isa)
        self._sum = MacAccumulator(self)

    @staticmethod
    def widths(limbs: int) -> list[int]:
        return [0]

    def product(
        self, a: Number, b: Number, tiling: Tiling, addend: Number | None = None, words: int = 0
    ) -> Number:
        return self._scan(a, b, addend, self.zero, self.product_bound(a, b, addend, words))

    def square(self, a: Number, tiling: Tiling) -> Number:
        return self._scan(a, None, None, self.zero, a.max**2)

    def scaled(self, a: Number, factor: Value, addend: Number, carry: Value) -> Number:
        bound = a.max * factor.max + addend.max + carry.max
        return self._scan(a, Number((factor,), factor.max), addend, carry, bound)

    def montgomery(self, t: Number, rounds: int, field: Field, tiling: Tiling) -> Number:
        nothing = self.literal(0)
        return self._reduce(nothing, nothing, t, self.formula(t), rounds, field)

    def interleaved(self, a: Number, b: Number | None, field: Field, tiling: Tiling) -> Number:
        """Finely integrated product scanning (FIPS; Koç, Acar and Kaliski 1996)."""
        value = self.formula(a) * self.formula(a if b is None else b)
        return self._reduce(a, b, self.literal(0), value, field.limbs, field)

    def _scan(
        self, a: Number, b: Number | None, addend: Number | None, first: Value, bound: int
    ) -> Number:
        length = self.length(bound)
        self.note("Sum each column in r10:r9:r8, and shift it out.")
        self._sum.start(length, first)
        given = self.padded(addend or self.literal(0), length)
        words, carry = list[Value](), None
        for weight in range(length):
            self._add(_products(a, b, weight), weight)
            carry = self._finish_column(words, given[weight], carry)
        return self.number(words, bound)

    def _reduce(
        self, a: Number, b: Number | None, t: Number, value: Formula, rounds: int, field: Field
    ) -> Number:
        """Return (a * b + t + m * p) / 2^(rounds * word bits). `value` is a * b + t."""
        bound = self.montgomery_bound(a.max * (a if b is None else b).max + t.max, rounds, field)
        length, size = self.length(bound), 1 << self.word_bits * rounds
        # Where p = -1 modulo the word, the quotient is the word itself: t + m*p = t - m + m*(p+1).
        minus_one = (field.p + 1) & self.word_max == 0
        p, given = self.literal(field.p + minus_one).words, self.padded(t, length)
        quotients, words, carry = list[Value](), list[Value](), None
        self._sum.start(length, given[0])
        for weight in range(length):
            self.note(f"{'Clear' if weight < rounds else 'Finish'} word {weight}.")
            self._add(_products(a, b, weight) + _column(quotients, p, weight), weight)
            if weight >= rounds:
                carry = self._finish_column(words, given[weight], carry)
                continue
            if weight:
                self._sum.add(given[weight], self.constant(1))
            quotients.append(self.quotient(self._sum.low(), field))
            self._sum.add(quotients[-1], p[0])
            self._sum.advance()
        m = self.claim_sum(self.weighted(quotients), None, "m")
        return self.claim(self.number(words, bound // size), value + m * field.p, "t", size)

    def _add(self, terms: Sequence[Term], weight: int) -> None:
        for x, y in reversed(terms) if weight % 2 else terms:
            self._sum.add(x, y)

    def _finish_column(self, words: list[Value], given: Value, carry: Carry) -> Carry:
        """An addend joins on the way out, in a chain of its own: nothing else touches the carry."""
        word, carry = self.add_words(self._sum.low(), given, carry)
        words.append(word)
        self._sum.advance()
        return carry

    def invoke(self, callee: Contract, arguments: Iterable[Pointer], name: str = "") -> None:
        super().invoke(callee, arguments, name)
        self._sum = MacAccumulator(self)

    def finish(self, public: bool, p: int = 0) -> Routine:
        """The mode is off at every call and return, so each stretch between them sets it anew."""
        stretches = groupby(drop_unused(self.steps), lambda step: step.form is CALL)
        self.steps = [step for _, steps in stretches for step in self._in_mode(list(steps))]
        return super().finish(public, p)

    def _in_mode(self, steps: list[Step]) -> list[Step]:
        """It is set at the start, where no carry is live, and cleared after the last product."""
        end = max((i + 1 for i, step in enumerate(steps) if step.form is ACCUMULATE), default=0)
        if not end:
            return steps
        off, on = Value(self.word_max), Value(self.word_max)
        entry = [
            Step(MODE.read, (), (off,)),
            Step(ADD_BYTE, (off, self.constant(MODE.bit)), (on,)),
            Step(MODE.write, (on,)),
        ]
        return [*entry, *steps[:end], Step(MODE.write, (off,)), *steps[end:]]
