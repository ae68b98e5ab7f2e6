"""Sums of polynomials over GF(2) and GF(3), a word of coefficients at a time."""

from collections.abc import Sequence
from itertools import zip_longest

from limbsmith.ir.program import Pointer, Value
from limbsmith.kernels.gf.words import Words

Digit = tuple[Value, ...]  # one word from each plane; see maths/gf/layout.py
Poly = Sequence[Digit]  # the lowest first


class Digits:
    def __init__(self, k: Words, p: int) -> None:
        self.k, self.planes = k, p - 1
        self.zero: Digit = (k.empty,) * self.planes

    def read(self, start: Pointer, count: int) -> list[Digit]:
        starts = (start.plus(i * count * self.k.span) for i in range(self.planes))
        return list(zip(*(self.k.read(x, count) for x in starts), strict=True))

    def write(self, start: Pointer, x: Poly, count: int) -> None:
        for i, digit in enumerate([*x, *[self.zero] * count][:count]):
            for plane, word in enumerate(digit):
                self.k.write(start.plus((plane * count + i) * self.k.span), [word])

    def start(self, x: Poly) -> Pointer | None:
        """Return where x lies, if it is already in memory as `write` would leave it."""
        homes = [word.home and word.home.root() for plane in zip(*x, strict=True) for word in plane]
        start, span = homes[0], self.k.span
        return (
            start if start and homes == [start.plus(i * span) for i in range(len(homes))] else None
        )

    def negate(self, x: Digit) -> Digit:
        return x if self.planes == 1 else (x[0], self.k.xor(*x))

    def add(self, x: Digit, y: Digit) -> Digit:
        """Over GF(3) it takes six operations, the least possible (Kawahara, Aoki, Takagi 2008)."""
        k = self.k
        if self.zero in (x, y):
            return x if y == self.zero else y
        if self.planes == 1:
            return (k.xor(x[0], y[0]),)
        t = k.xor(x[1], y[0])
        return k.either(k.xor(x[0], y[0]), k.xor(t, y[1])), k.both(t, k.xor(y[1], x[0]))

    def subtract(self, x: Digit, y: Digit) -> Digit:
        k = self.k
        if self.planes == 1 or self.zero in (x, y):
            return self.add(x, self.negate(y))
        t = k.xor(x[0], y[0])
        return k.either(t, k.xor(x[1], y[1])), k.both(k.xor(t, y[1]), k.xor(x[1], y[0]))

    def sum(self, x: Poly, y: Poly, sign: int = 1) -> list[Digit]:
        combine = self.add if sign == 1 else self.subtract
        return [combine(*pair) for pair in zip_longest(x, y, fillvalue=self.zero)]
