"""Sums and products over GF(3) in which a coefficient that is 0 may have either sign.

A product of coefficients then takes two operations where it took three, and adding it still takes
six. A SAT solver found this sum, and that no encoding of the total in two bits allows five.
"""

from limbsmith.ir.program import Value
from limbsmith.kernels.gf.digits import Digit, Digits
from limbsmith.kernels.gf.words import Words


class LooseDigits(Digits):
    def __init__(self, k: Words) -> None:
        super().__init__(k, 3)

    def strict(self, x: Digit) -> Digit:
        return x[0], self.k.both(x[1], x[0])

    def times(self, x: Digit, y: Digit) -> Digit:
        """Multiply each coefficient of x by the one in the same place in y."""
        return self.k.both(x[0], y[0]), self.k.xor(x[1], y[1])

    def add(self, x: Digit, y: Digit) -> Digit:
        if self.zero in (x, y):
            return x if y == self.zero else y
        return self._sum(x, y, self.k.both(self._signs(x, y), y[0]))

    def subtract(self, x: Digit, y: Digit) -> Digit:
        if self.zero in (x, y):
            return x if y == self.zero else self.negate(y)
        return self._sum(x, y, self.k.without(y[0], self._signs(x, y)))

    def _signs(self, x: Digit, y: Digit) -> Value:
        return self.k.xor(self.k.xor(y[1], x[0]), x[1])

    def _sum(self, x: Digit, y: Digit, flipped: Value) -> Digit:
        """The sign flips where x is doubled, and where x is 0 and has the wrong sign."""
        sign = self.k.xor(x[1], flipped)
        return self.k.either(self.k.xor(x[0], y[0]), flipped), sign
