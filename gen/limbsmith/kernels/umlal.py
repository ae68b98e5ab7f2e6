"""ARM without umaal. umlal passes a row's high words along, and the flag adds its low words."""

from collections.abc import Iterator, Sequence

from limbsmith.ir.program import Number, Value
from limbsmith.isa.arm import Arm
from limbsmith.kernels.accumulator import Accumulator
from limbsmith.kernels.arithmetic import Carry
from limbsmith.kernels.rows import RowFamily


class Umlal(RowFamily[Arm]):
    bytes_per_product = 16
    karatsuba_leaves = (16, 8)

    @staticmethod
    def widths(limbs: int) -> list[int]:
        return [0] * (limbs <= 12) + [4, 5] * (limbs > 5)

    def add_row(
        self, total: Accumulator, weight: int, x: Value, ys: Sequence[Value], clears: bool
    ) -> None:
        end = weight + len(ys)
        window = [total.take(i) for i in range(weight, end)]
        # Only the last column can take one more word without a carry to pass on.
        last = total.take(end) if end == total.top - 1 else self.zero
        high = total.take(weight)
        carry: Carry = None
        for j, y in enumerate(ys):
            low, high = self._multiply(x, y, high)
            known = self.zero if clears and not j else None
            window[j], carry = self.add_words(window[j], low, carry, known)
        total.put(weight, [*window, self.add_words(high, last, carry)[0]])

    def add_squares(self, cross: Number, a: Number) -> Number:
        def squares() -> Iterator[Value]:
            for x in a.words:
                yield from self._multiply(x, x, self.zero)

        twice = self.padded(self.add(cross, cross), 2 * len(a))
        return self.number(self.add_chain(twice, squares())[0], a.max**2)

    def _multiply(self, x: Value, y: Value, addend: Value) -> tuple[Value, Value]:
        if self.zero in (x, y):
            return addend, self.zero
        for word, factor in ((x, y.constant or 0), (y, x.constant or 0)):
            if factor.bit_count() == 1 and addend.max < factor:
                return self._shift(word, factor.bit_length() - 1, addend)
        bound = x.max * y.max + addend.max
        low, high = self.word(bound), self.word(bound >> self.word_bits)
        if addend is self.zero:
            self.emit(self.isa.umull, (x, y), (low, high))
        else:
            self.emit(self.isa.umlal, (x, y, addend, self.zero), (low, high))
        return low, high

    def _shift(self, x: Value, count: int, addend: Value) -> tuple[Value, Value]:
        """A power of two costs two shifts, when the addend fits the bits that they vacate."""
        high = self.shift_right(x, self.word_bits - count) if count else self.zero
        if addend is self.zero:
            return self.shift_left(x, count), high
        form, bound = self.basics.add_shifted, (x.max << count) + addend.max
        assert form is not None
        return self.apply(form, bound, addend, x, self.constant(count)), high
