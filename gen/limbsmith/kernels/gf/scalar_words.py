"""Words of coefficients in general registers, on any instruction set."""

from collections.abc import Iterable

from limbsmith.ir.contract import Contract
from limbsmith.ir.form import Form
from limbsmith.ir.program import Pointer, Step, Value
from limbsmith.isa.base import Isa
from limbsmith.kernels.gf.words import Words


class ScalarWords(Words):
    """Where an operation can shift its operand, a shift is absorbed, and goes if nothing else
    reads it."""

    def __init__(self, contract: Contract, isa: Isa) -> None:
        super().__init__(contract, isa)
        self.isa, self.basics = isa, isa.basics
        self.bits, self.span, self.empty = isa.word_bits, 1, self.zero
        self.free_shifts = bool(isa.shifting)
        # The step that made each shifted word, and how often memory had been written by then.
        self._shifts: dict[Value, tuple[Step, int]] = {}
        self._writes = 0

    def apply(self, form: Form, *inputs: Value) -> Value:
        result = Value(self.word_max)
        self.emit(form, inputs, (result,))
        return result

    def pattern(self, bits: int) -> Value:
        return self.constant(bits)

    def read(self, start: Pointer, count: int) -> list[Value]:
        return [self.word_at(start.plus(i)) for i in range(count)]

    def write(self, start: Pointer, words: Iterable[Value]) -> None:
        self.store(start, words)
        self._writes += 1

    def invoke(self, callee: Contract, arguments: Iterable[Pointer], name: str = "") -> None:
        super().invoke(callee, arguments, name)
        self._shifts.clear()

    def xor(self, x: Value, y: Value) -> Value:
        if self.empty in (x, y):
            return x if y is self.empty else y
        return self._commuting(self.basics.bit_xor, x, y)

    def either(self, x: Value, y: Value) -> Value:
        if self.empty in (x, y):
            return x if y is self.empty else y
        return self._commuting(self.basics.bit_or, x, y)

    def both(self, x: Value, y: Value) -> Value:
        if self.empty in (x, y):
            return self.empty
        if x.constant is not None:
            x, y = y, x
        if y.constant == self.word_max:
            return x
        if y.constant is not None and (clear := self.basics.bit_clear):
            inverse, encodes = y.constant ^ self.word_max, clear.inputs[1].immediate
            if encodes and encodes(inverse) and not encodes(y.constant):
                return self.apply(clear, x, self.constant(inverse))
        return self._commuting(self.basics.bit_and, x, y)

    def without(self, x: Value, y: Value) -> Value:
        if self.empty in (x, y):
            return x
        if y.constant is not None:
            return self.both(x, self.constant(y.constant ^ self.word_max))
        if clear := self.basics.bit_clear:
            return self.apply(clear, x, y)
        return self.xor(self.either(x, y), y)

    def up(self, x: Value, count: int) -> Value:
        return self._shift(self.basics.shift_left, x, count)

    def down(self, x: Value, count: int) -> Value:
        return self._shift(self.basics.shift_right, x, count)

    def spread(self, x: Value, bit: int) -> Value:
        if x is self.empty:
            return x
        if bit < self.bits - 1 and (form := self.basics.bit_mask):
            return self.apply(form, x, self.constant(bit))
        return self._absorbable(self.basics.sign_mask, self.up(x, self.bits - 1 - bit))

    def window(self, low: Value, high: Value, count: int) -> Value:
        form = self.basics.shift_pair_right
        if form and 0 < count < self.bits and self.empty not in (low, high):
            return self.apply(form, low, high, self.constant(count))
        return super().window(low, high, count)

    def _shift(self, form: Form, x: Value, count: int) -> Value:
        if not count or x is self.empty:
            return x
        return self._absorbable(form, x, self.constant(count)) if count < self.bits else self.empty

    def _absorbable(self, shift: Form, *inputs: Value) -> Value:
        result = self.apply(shift, *inputs)
        if self.free_shifts:
            self._shifts[result] = self.steps[-1], self._writes
        return result

    def _commuting(self, form: Form, x: Value, y: Value) -> Value:
        for plain, shifted in (x, y), (y, x):
            if shifted in self._shifts and not self._is_immediate(form, plain):
                step, writes = self._shifts[shifted]
                if writes == self._writes or not step.inputs[0].home:
                    return self.apply(self.isa.shifting[form, step.form], plain, *step.inputs)
        return self.apply(form, x, y)

    def _is_immediate(self, form: Form, x: Value) -> bool:
        encodes = form.inputs[1].immediate
        return x.constant is not None and encodes is not None and encodes(x.constant)
