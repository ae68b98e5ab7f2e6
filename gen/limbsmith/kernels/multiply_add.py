"""Families whose step is x * y + s + t, which always fits two words and needs no flag."""

from abc import abstractmethod
from collections.abc import Sequence

from limbsmith.ir.form import Form
from limbsmith.ir.program import Number, Value
from limbsmith.isa import arm, portable, x86
from limbsmith.kernels.accumulator import Accumulator
from limbsmith.kernels.arithmetic import AnIsa, Carry
from limbsmith.kernels.rows import RowFamily

Pair = tuple[Value, Value]


class MultiplyAdd(RowFamily[AnIsa]):
    @abstractmethod
    def step(self, x: Value, y: Value, s: Value, t: Value, clears: bool = False) -> Pair:
        """Return x * y + s + t. `clears` says that the low word is zero."""

    def single(self, form: Form, inputs: tuple[Value, ...], clears: bool) -> Pair:
        """Return a step that one instruction makes."""
        bound = inputs[0].max * inputs[1].max + sum(addend.max for addend in inputs[2:])
        low, high = self.zero if clears else self.word(bound), self.word(bound >> self.word_bits)
        self.emit(form, inputs, (low, high))
        return low, high

    def add_row(
        self, total: Accumulator, weight: int, x: Value, ys: Sequence[Value], clears: bool
    ) -> None:
        for i, y in enumerate(ys, weight):
            if y is not self.zero:
                total.put(i, self.step(x, y, total.take(i), total.take(i), clears and i == weight))

    def add_squares(self, cross: Number, a: Number) -> Number:
        words, high = [], self.zero
        carry: Carry = None
        crossed = self.padded(cross, 2 * len(a))
        for i, x in enumerate(a.words):
            even, carry = self.add_words(crossed[2 * i], crossed[2 * i], carry)
            odd, carry = self.add_words(crossed[2 * i + 1], crossed[2 * i + 1], carry)
            low, high = self.step(x, x, even, high)
            # A product of zeros adds two words without disturbing the doubling's carry.
            odd, high = self.step(self.zero, self.zero, odd, high)
            words += [low, odd]
        return self.number(words, a.max**2)


class Umaal(MultiplyAdd[arm.Arm]):
    bytes_per_product = 7
    karatsuba_leaves = (24,)

    @staticmethod
    def widths(limbs: int) -> list[int]:
        # A strip takes two registers for each word of its width, and two more.
        return [0] * (limbs < 6) + [2, 3] * (1 < limbs <= 12) + [4, 5] * (limbs > 3)

    def step(self, x: Value, y: Value, s: Value, t: Value, clears: bool = False) -> Pair:
        if s is t is self.zero:
            return self.single(self.isa.umull, (x, y), clears)
        return self.single(arm.UMAAL, (x, y, s, t), clears)


class PortableC(MultiplyAdd[portable.Portable]):
    bytes_per_product = 24
    karatsuba_leaves = (16,)

    @staticmethod
    def widths(limbs: int) -> list[int]:
        return [0] if limbs <= 8 else [4]

    def step(self, x: Value, y: Value, s: Value, t: Value, clears: bool = False) -> Pair:
        return self.single(portable.MULTIPLY_ADD, (x, y, s, t), clears)


class PlainMul(MultiplyAdd[x86.X86]):
    """Any x86-64: the step is a mul, and an add and an adc for each addend."""

    bytes_per_product = 26
    karatsuba_leaves = (16, 12)

    @staticmethod
    def widths(limbs: int) -> list[int]:
        return [0] * (limbs <= 10) + [4, 6] * (limbs > 6)

    def step(self, x: Value, y: Value, s: Value, t: Value, clears: bool = False) -> Pair:
        low, high = self.single(x86.MUL, (x, y), False)
        for addend in (t, s):  # s is the newer word: adding it last shortens the critical path
            low, carry = self.add_words(addend, low)
            high, _ = self.add_words(high, self.zero, carry)
        return self.zero if clears else low, high

    def add_squares(self, cross: Number, a: Number) -> Number:
        twice = self.add(cross, cross)  # mul overwrites the flags, so the squares come first
        squares = [word for x in a.words for word in self.step(x, x, self.zero, self.zero)]
        return self.add(twice, self.number(squares), a.max**2)
