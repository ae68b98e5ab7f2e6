"""Arithmetic modulo p = 2^k - c, for a short c, on numbers that only have to fit the limbs.

A fold looks at the top word first. What that holds from bit k on, times c, starts the carry of a
single pass over the other words. The pass adds too little to the top to reach another bit, so there
is neither a second pass nor a conditional subtraction.
"""

from dataclasses import dataclass

from limbsmith.ir.program import Number
from limbsmith.isa.base import Isa
from limbsmith.kernels.family import ROWS, Family
from limbsmith.maths.field import Field

K = Family[Isa]


@dataclass(frozen=True)
class Loose:
    field: Field

    @property
    def _c(self) -> int:
        return (1 << self.field.p.bit_length()) - self.field.p

    @property
    def wrap(self) -> int:
        """The span of the limbs, modulo p."""
        return self._c << self.field.headroom_bits

    @property
    def _top_bits(self) -> int:
        return self.field.word_bits - self.field.headroom_bits

    def can_fold(self, factor: int) -> bool:
        """Whether the carry fits a word, and the result stays well below 2^(k + 1)."""
        field = self.field
        fits = (factor + 1) * self.wrap < 1 << field.word_bits
        small = 0 < factor < 1 << self._top_bits >> 2
        return field.limbs > 1 and field.headroom_bits > 0 and fits and small

    def below(self, factor: int) -> int:
        """Return the bound of `fold`."""
        return (1 << self._top_bits) + factor + 2 << self.field.word_bits * (self.field.limbs - 1)

    def _residue(self, k: K, excess: Number) -> Number:
        """Return excess * 2^k modulo p, which fits a word."""
        product = k.number([k.multiply_low(excess.words[0], k.constant(self._c))])
        return k.claim(product, k.formula(excess) * self._c, "e")

    def fold(self, k: K, a: Number, b: Number, factor: int) -> Number:
        """Return a + factor * b modulo p."""
        n, m = self.field.limbs, k.literal(factor)
        (a_low, a_top), (b_low, b_top) = k.split(a, n - 1), k.split(b, n - 1)
        k.note(f"Replace 2^{self.field.p.bit_length()} in the top word by its residue.")
        top = k.add(a_top, b_top) if factor == 1 else k.product(b_top, m, ROWS, a_top)
        k.claim(top, k.formula(a_top) + k.formula(b_top) * factor, "t")
        kept, excess = k.split_bits(top, self._top_bits)
        carry = self._residue(k, excess)
        addend = k.joined(a_low, kept, n - 1)
        value = k.formula(addend) + k.formula(b_low) * factor + k.formula(carry)
        return k.claim(k.scaled(b_low, m.words[0], addend, carry.words[0]), value, "r")

    def reduce(self, k: K, t: Number) -> Number:
        return self.fold(k, *k.split(t, self.field.limbs), self.wrap)

    def add(self, k: K, a: Number, b: Number, one_pass: bool) -> Number:
        if a.max + b.max < self.field.radix:
            return k.claim(k.add(a, b), k.formula(a) + k.formula(b), "r")
        if one_pass:
            return self.fold(k, a, b, 1)
        total = k.claim(k.add(a, b), k.formula(a) + k.formula(b), "t")
        low, excess = k.split_bits(total, self.field.p.bit_length())
        carry = self._residue(k, excess)
        return k.claim(k.add(low, carry), k.formula(low) + k.formula(carry), "r")

    def subtract(self, k: K, a: Number, b: Number) -> Number:
        """A difference that wraps is far above the residue of the span, which it then loses."""
        difference = k.difference(a, b)
        k.note("If that wrapped, take off the residue of the span.")
        residue = k.number([k.bit_and(k.mask(difference.borrow), k.constant(self.wrap))])
        value = difference.modulo(self.field.radix - self.wrap)
        return k.claim(k.subtract(difference.wrapped, residue)[0], value, "r")
