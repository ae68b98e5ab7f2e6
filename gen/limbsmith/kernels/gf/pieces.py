"""Digits that know which of their coefficients can be other than 0, and sums of shifted copies."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from limbsmith.ir.program import Pointer
from limbsmith.kernels.gf.digits import Digit, Digits, Poly
from limbsmith.kernels.gf.words import Words
from limbsmith.maths.gf.layout import Terms


class Piece(NamedTuple):
    digit: Digit
    possible: int  # a bit for each coefficient that may be other than 0


class Series:
    """A polynomial whose pieces are computed when first asked for, which keeps few of them live."""

    def __init__(self, length: int, piece: Callable[[int], Piece]) -> None:
        self.length, self._piece = length, cache(piece)

    @staticmethod
    def of(pieces: Sequence[Piece]) -> "Series":
        return Series(len(pieces), pieces.__getitem__)

    def __getitem__(self, index: int) -> Piece:
        return self._piece(index) if 0 <= index < self.length else Piece((), 0)

    def __iter__(self) -> Iterator[Piece]:
        return map(self._piece, range(self.length))


Signed = tuple[int, Piece]


class Pieces:
    """Nothing is emitted for what is known to be 0. Such a piece's digit may be anything."""

    def __init__(self, k: Words, p: int) -> None:
        self.k, self.p, self.d = k, p, Digits(k, p)
        self.full, self.zero = (1 << k.bits) - 1, Piece(self.d.zero, 0)
        self._windows: dict[tuple[Piece, Piece, int], Piece] = {}

    def known(self, x: Poly, possible: int) -> Series:
        bits = self.k.bits
        return Series.of([Piece(y, possible >> bits * i & self.full) for i, y in enumerate(x)])

    def possible(self, x: Series) -> int:
        return sum(piece.possible << self.k.bits * i for i, piece in enumerate(x))

    def read(self, planes: Iterable[Pointer], count: int, possible: int) -> Series:
        digits = zip(*(self.k.read(start, count) for start in planes), strict=True)
        return self.known(list(digits), possible)

    def write(self, planes: Sequence[Pointer], x: Series, count: int) -> None:
        """Everything is computed first, since the result may lie over an operand."""
        pieces = [x[i] for i in range(count)]
        for i, piece in enumerate(pieces):
            digit = piece.digit if piece.possible else self.d.zero
            for start, word in zip(planes, digit, strict=True):
                self.k.write(start.plus(i * self.k.span), [word])

    def planes(self, start: Pointer, count: int) -> list[Pointer]:
        return [start.plus(i * count * self.k.span) for i in range(self.d.planes)]

    def keep(self, x: Piece, mask: int) -> Piece:
        if x.possible & mask in (0, x.possible):
            return x if x.possible & mask else self.zero
        pattern = self.k.pattern(mask)
        return Piece(tuple(self.k.both(word, pattern) for word in x.digit), x.possible & mask)

    def merged(self, x: Piece, y: Piece) -> Piece:
        """Return the sum of pieces that have no place in common, or of any over GF(2)."""
        if not (x.possible and y.possible):
            return x if x.possible else y
        return Piece(tuple(map(self.k.xor, x.digit, y.digit)), x.possible | y.possible)

    def window(self, low: Piece, high: Piece, count: int) -> Piece:
        if not count:
            return low
        if (low, high, count) not in self._windows:
            parts = low.possible >> count, high.possible << self.k.bits - count & self.full
            xs, ys = (
                x.digit if y else self.d.zero for x, y in zip((low, high), parts, strict=True)
            )
            digit = tuple(self.k.window(x, y, count) for x, y in zip(xs, ys, strict=True))
            self._windows[low, high, count] = Piece(digit, parts[0] | parts[1])
        return self._windows[low, high, count]

    def windows(self, sign: int, low: Piece, high: Piece, count: int) -> Iterator[Signed]:
        """Return summands that make up the window: its two parts, where adding can shift them."""
        if self.p == 2 and self.k.free_shifts:
            yield sign, self.window(self.zero, high, count)
            high = self.zero
        yield sign, self.window(low, high, count)

    def total(self, summands: Iterable[Signed]) -> Piece:
        d, total, polarity = self.d, self.zero, 1  # the sum so far is polarity * total
        for sign, x in summands:
            if not (total.possible and x.possible):
                total, polarity = (x, sign) if x.possible else (total, polarity)
                continue
            if polarity < sign:
                total, polarity, x, sign = x, sign, total, polarity
            possible = total.possible | x.possible
            if total.possible & x.possible:
                combine = d.add if sign == polarity else d.subtract
                total = Piece(combine(total.digit, x.digit), possible)
            else:
                digit = x.digit if sign == polarity else d.negate(x.digit)
                total = self.merged(total, Piece(digit, x.possible))
        return total if polarity == 1 else Piece(d.negate(total.digit), total.possible)

    def products(self, pairs: Sequence[tuple[Series, Terms]]) -> Series:
        """Return the sum of each series times a polynomial with these terms."""
        bits = self.k.bits

        def summands(i: int) -> Iterator[Signed]:
            for x, terms in pairs:
                for exponent, sign in terms:
                    at, count = divmod(i * bits - exponent, bits)
                    if -1 <= at < x.length:
                        yield from self.windows(sign, x[at], x[at + 1] if count else x[at], count)

        length = max(x.length - -exponent // bits for x, terms in pairs for exponent, _ in terms)
        return Series(length, lambda i: self.total(summands(i)))
