"""Words of coefficients: what an algorithm needs of a register, scalar or vector."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from limbsmith.ir.builder import Builder
from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Pointer, Value
from limbsmith.isa.base import Isa


class Words(Builder, ABC):
    """A word is one or more lanes of `bits` bits, and each operation acts on every lane alike.

    Operations on `empty`, and shifts by 0 or by `bits` and more, cost nothing.
    """

    bits: int
    span: int  # the limbs of memory that a word takes; a Pointer counts limbs
    empty: Value
    free_shifts = False  # whether a shift costs nothing if one logical operation then reads it

    def __init__(self, contract: Contract, isa: Isa) -> None:
        super().__init__(contract, isa.word_bits, isa.reach, isa.frame_reach)

    @abstractmethod
    def pattern(self, bits: int) -> Value:
        """Return the constant that has these bits in each lane."""

    @abstractmethod
    def read(self, start: Pointer, count: int) -> list[Value]:
        """Nothing is loaded until a word is used, so its place must not be written before then."""

    @abstractmethod
    def write(self, start: Pointer, words: Iterable[Value]) -> None: ...

    @abstractmethod
    def xor(self, x: Value, y: Value) -> Value: ...

    @abstractmethod
    def both(self, x: Value, y: Value) -> Value: ...

    @abstractmethod
    def either(self, x: Value, y: Value) -> Value: ...

    @abstractmethod
    def without(self, x: Value, y: Value) -> Value:
        """Return the bits of x that y does not have."""

    @abstractmethod
    def up(self, x: Value, count: int) -> Value: ...

    @abstractmethod
    def down(self, x: Value, count: int) -> Value: ...

    @abstractmethod
    def spread(self, x: Value, bit: int) -> Value:
        """Return all ones in each lane where x has this bit, and zeros in the others."""

    def window(self, low: Value, high: Value, count: int) -> Value:
        """Return the word that starts `count` bits into the pair."""
        return self.xor(self.down(low, count), self.up(high, self.bits - count))

    def scratch(self, count: int) -> Pointer:
        return self.buffer(count * self.span)
