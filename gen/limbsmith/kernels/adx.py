"""x86-64 with mulx, adcx and adox: low words ride one carry chain, and high words the other."""

from collections.abc import Iterator, Sequence
from itertools import groupby, repeat

from limbsmith.ir.form import Form
from limbsmith.ir.program import Number, Value
from limbsmith.isa import x86
from limbsmith.kernels.accumulator import Accumulator
from limbsmith.kernels.arithmetic import Carry
from limbsmith.kernels.rows import RowFamily


class _Chain:
    """Additions through one flag, which starts out cleared."""

    def __init__(self, k: "Adx", form: Form, cleared: Value) -> None:
        self.k, self.form, self.flag, self.may_carry = k, form, cleared, False

    def add(self, x: Value, y: Value, known: Value | None = None) -> Value:
        k = self.k
        if not self.may_carry and k.zero in (x, y):
            return x if y is k.zero else y
        bound = x.max + y.max + self.may_carry
        total, flag = known or k.word(bound), Value(1)
        k.emit(self.form, (x, y, self.flag), (total, flag))
        self.flag, self.may_carry = flag, bound > k.word_max
        return total


class Adx(RowFamily[x86.X86]):
    bytes_per_product = 20
    karatsuba_leaves = (16, 12)
    # Timed on Skylake: 3% to 10% faster up to five limbs, and 3% to 7% slower from six on.
    folds_up_to = 5

    @staticmethod
    def widths(limbs: int) -> list[int]:
        # A whole row of the sum fits the registers up to about ten limbs.
        return [0] * (limbs <= 12) + [8, 6] * (limbs > 8)

    def add_row(
        self, total: Accumulator, weight: int, x: Value, ys: Sequence[Value], clears: bool
    ) -> None:
        end = weight + len(ys)
        window = [total.take(i) for i in range(weight, end)]
        # Only the last column can take one more word without a carry to pass on.
        window.append(total.take(end) if end == total.top - 1 else self.zero)
        extra = total.take(weight)
        if all(word is self.zero for word in (*window[1:], extra)):
            words = self._fresh_row(x, ys, window[0], clears)
        else:
            words = self._row(self._products(x, ys, end == total.top - 1), window, extra, clears)
        total.put(weight, words)

    def _row(
        self,
        products: Iterator[tuple[Value, Value]],
        window: list[Value],
        extra: Value,
        clears: bool,
    ) -> list[Value]:
        lows, highs = self._chains()
        window[0] = highs.add(window[0], extra)
        for j, (low, high) in enumerate(products):
            window[j] = lows.add(window[j], low, self.zero if clears and not j else None)
            window[j + 1] = highs.add(window[j + 1], high)
        window[-1] = lows.add(window[-1], self.zero)
        return window

    def _fresh_row(self, x: Value, ys: Sequence[Value], first: Value, clears: bool) -> list[Value]:
        """With nothing to add to but one word, one chain is enough."""
        words, high = [], first
        carry: Carry = None
        for j, (low, next_high) in enumerate(self._products(x, ys, shares=True)):
            word, carry = self.add_words(high, low, carry, self.zero if clears and not j else None)
            words.append(word)
            high = next_high
        return [*words, self.add_words(high, self.zero, carry)[0]]

    def add_squares(self, cross: Number, a: Number) -> Number:
        doubling, squares = self._chains()
        words, rest = [], iter(self.padded(cross, 2 * len(a)))
        for x in a.words:
            for part, word in zip(self._multiply(x, x), rest, strict=False):
                words.append(squares.add(doubling.add(word, word), part))
        return self.number(words, a.max**2)

    def _chains(self) -> tuple[_Chain, _Chain]:
        carry, overflow = Value(0), Value(0)
        self.emit(x86.CLEAR, (), (self.zero, carry, overflow))
        return _Chain(self, x86.ADOX, overflow), _Chain(self, x86.ADCX, carry)

    def _products(
        self, x: Value, ys: Sequence[Value], shares: bool
    ) -> Iterator[tuple[Value, Value]]:
        """A run of equal limbs, such as all ones, can share one product.

        The prover can follow a shared product to the top of the sum, but not of a row inside it.
        """
        for y, run in groupby(ys) if shares else ((y, [y]) for y in ys):
            yield from repeat(self._multiply(x, y), len(list(run)))

    def _multiply(self, x: Value, y: Value) -> tuple[Value, Value]:
        if y.constant in (0, 1) or x.constant == 1:
            return self.multiply_low(x, y), self.zero
        low, high = self.word(x.max * y.max), self.word(x.max * y.max >> self.word_bits)
        self.emit(x86.MULX, (x, y), (low, high))
        return low, high
