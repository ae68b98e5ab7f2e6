"""What each multiplier family provides. Everything else is written once, over this."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from limbsmith.ir.program import Number, Value
from limbsmith.kernels.arithmetic import AnIsa, Arithmetic
from limbsmith.maths.field import Field


class Tiling(NamedTuple):
    """The order of a product's word products, and of a reduction's."""

    width: int = 0  # words of one factor that the other streams past; 0 takes whole rows
    doubled: bool = False  # a square multiplies by 2a, instead of doubling its cross products
    dense: bool = False  # zero limbs inside p are multiplied too, which passes their carries on
    folded: bool = False  # low words are multiplied by 2^-k mod p, which needs no quotient
    order: str = "rows"  # what the family calls its order where there are no strips

    def __str__(self) -> str:
        shape = f"strips of {self.width}" if self.width else self.order
        text = "dense " * self.dense + "folded " * self.folded + shape
        return f"{text} of 2a" if self.doubled else text


ROWS = Tiling()


def strips(length: int, width: int) -> list[range]:
    """Cut into the fewest strips of at most `width`, or else 1, as evenly as can be."""
    count = -(-length // (width or 1))
    return [range(length * i // count, length * (i + 1) // count) for i in range(count)]


class Family(Arithmetic[AnIsa], ABC):
    bytes_per_product: int  # about how much code one product of two limbs takes
    karatsuba_leaves: tuple[int, ...]  # lengths at which it may be best to stop splitting
    folds_up_to = 0  # the most limbs at which a folded tiling may win
    order = "rows"  # see Tiling
    interleaves = False  # whether it has `interleaved`
    small_block = 16  # products of limbs that even `small` unrolls in one routine
    shares_mul_from = 0  # the limbs from which `small` squares by a straight-line fp_mul, if any
    strip = 2  # words in a strip that cannot be avoided, where `widths` names none

    @staticmethod
    @abstractmethod
    def widths(limbs: int) -> list[int]:
        """Return the strip widths that are worth trying."""

    @abstractmethod
    def product(
        self, a: Number, b: Number, tiling: Tiling, addend: Number | None = None, words: int = 0
    ) -> Number:
        """Return a * b + addend, cut to `words` if that is set. The caller claims it."""

    @abstractmethod
    def square(self, a: Number, tiling: Tiling) -> Number:
        """The caller claims it."""

    @abstractmethod
    def montgomery(self, t: Number, rounds: int, field: Field, tiling: Tiling) -> Number:
        """Return (t + m * p) / 2^(rounds * word bits), for some m that makes it whole."""

    def interleaved(self, a: Number, b: Number | None, field: Field, tiling: Tiling) -> Number:
        """Return a * b / R, or a^2 / R, modulo p, with no double-width product in between."""
        raise NotImplementedError

    @abstractmethod
    def scaled(self, a: Number, factor: Value, addend: Number, carry: Value) -> Number:
        """Return a * factor + addend + carry, in one pass if possible. The caller claims it."""

    def product_bound(self, a: Number, b: Number, addend: Number | None, words: int) -> int:
        bound = a.max * b.max + (addend.max if addend else 0)
        return min(bound, (1 << self.word_bits * words) - 1) if words else bound

    def montgomery_bound(self, bound: int, rounds: int, field: Field) -> int:
        """Return the most that t + m * p can be."""
        return bound + ((1 << self.word_bits * rounds) - 1) * field.p

    def quotient(self, word: Value, field: Field) -> Value:
        """Return the multiple of p that clears `word`."""
        factor = -pow(field.p, -1, self.word_max + 1) & self.word_max
        if factor == self.word_max:
            return self.subtract_words(self.zero, word)[0]
        return self.multiply_low(word, self.constant(factor))
