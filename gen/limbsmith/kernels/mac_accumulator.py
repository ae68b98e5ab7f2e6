"""The three words of a multiply-accumulate unit. They are moved only when a product needs it."""

from limbsmith.ir.builder import Builder
from limbsmith.ir.program import Value
from limbsmith.isa.thumb1_mac import ACCUMULATE, ACCUMULATOR, PUT, SHIFT, TAKE, ZERO


class MacAccumulator:
    def __init__(self, k: Builder) -> None:
        self._k = k
        self._held: dict[str, Value] = {}  # by each register that has been written
        self._words = [k.zero] * len(ACCUMULATOR)  # of the sum, wherever they are
        self._left = 0

    def start(self, length: int, first: Value) -> None:
        """Begin a sum with one word. Whatever it carries beyond `length` words is dropped."""
        self._words, self._left = [first, self._k.zero, self._k.zero], length

    def add(self, x: Value, y: Value) -> None:
        k, carry = self._k, x.max * y.max
        if not carry:
            return
        inputs, outputs = [], []
        for i, (register, word) in enumerate(zip(ACCUMULATOR, self._words, strict=True)):
            if i < self._left or register not in self._held:
                self._place(register, word)
            inputs.append(self._held[register])
            most = inputs[-1].max + carry
            outputs.append(Value(min(most, k.word_max)))
            carry = most >> k.word_bits
        k.emit(ACCUMULATE, (x, y, *inputs), tuple(outputs))
        self._held |= zip(ACCUMULATOR, outputs, strict=True)
        self._words = outputs

    def low(self) -> Value:
        """Return the lowest word, in an ordinary register."""
        word = self._words[0]
        if not word.max:
            return self._k.zero
        if source := self._holder(word):
            copy = Value(word.max)
            self._k.emit(TAKE[source], (word,), (copy,))
            return copy
        return word

    def advance(self) -> None:
        self._words, self._left = [*self._words[1:], self._k.zero], self._left - 1

    def _holder(self, word: Value) -> str | None:
        return next((name for name, held in self._held.items() if held is word), None)

    def _place(self, register: str, word: Value) -> None:
        held = self._held.get(register)
        if held is word or (held is not None and held.max == word.max == 0):
            return
        if not word.max and register != ZERO:
            self._place(ZERO, self._k.zero)
            word = self._held[ZERO]
        source, self._held[register] = self._holder(word), Value(word.max)
        form = SHIFT[register, source] if source else PUT[register]
        self._k.emit(form, (word,), (self._held[register],))
