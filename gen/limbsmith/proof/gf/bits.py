"""The domain in which meanings run for a binary field: each bit is a form, or is unknown.

An unknown bit may have any value. It spreads to all that depends on it, unless it is masked off.
"""

from functools import lru_cache
from itertools import groupby
from operator import xor

from limbsmith.proof.failure import Unproved
from limbsmith.proof.gf.products import Products, Row, ones, reach, support


class Bits:
    """An integer in two's complement. Every bit above `row` is `sign`.

    `unknown` is a mask of the bits, sign included, whose forms mean nothing.
    """

    __slots__ = ("alu", "row", "sign", "unknown")

    def __init__(self, alu: "BitForms", row: Row, unknown: int = 0, sign: int = 0) -> None:
        self.alu, self.row, self.unknown, self.sign = alu, row, unknown, sign

    @property
    def signed(self) -> bool:
        return bool(self.sign) or self.unknown < 0

    def constant(self) -> int | None:
        if self.unknown or self.sign > 1 or (self.row and max(self.row) > 1):
            return None
        return support(self.row) - (self.sign << len(self.row))

    def padded(self, length: int) -> Row:
        return self.row + (self.sign,) * (length - len(self.row))

    def known_row(self) -> Row:
        """Return the forms, with 0 for each unknown bit."""
        if not self.unknown or not self.unknown & support(self.row):
            return self.row
        return tuple([0 if self.unknown >> i & 1 else x for i, x in enumerate(self.row)])

    def __add__(self, other: "Bits | int", /) -> "Bits":
        return self.alu.add(self, self._lifted(other))

    def __sub__(self, other: "Bits | int", /) -> "Bits":
        return self.alu.ripple(self, self._lifted(other), 1)

    def __mul__(self, other: "Bits | int", /) -> "Bits":
        if isinstance(other, int) and other > 0 and not other & other - 1:
            count = other.bit_length() - 1
            return Bits(self.alu, (0,) * count + self.row, self.unknown << count, self.sign)
        return self.alu.multiply(self, self._lifted(other))

    def _lifted(self, other: "Bits | int") -> "Bits":
        return self.alu.constant(other) if isinstance(other, int) else other


class BitForms:
    def __init__(self, word_bits: int) -> None:
        self.word_bits, self.products = word_bits, Products()
        self._table, self._terms = self.constant(0), dict[int, Bits]()

    def anything(self, bits: int) -> Bits:
        return Bits(self, (0,) * bits, (1 << bits) - 1)

    # The operations of a BitAlu

    def constant(self, value: int) -> Bits:
        return Bits(self, _digits(value), 0, int(value < 0))

    def known(self, x: Bits) -> int:
        value = x.constant()
        if value is None:
            raise Unproved("a count or a selector is not a constant")
        return value

    def split(self, x: Bits, bits: int) -> tuple[Bits, Bits]:
        low = (x.padded(bits) if x.signed else x.row)[:bits]
        return (
            Bits(self, low, x.unknown & (1 << bits) - 1),
            Bits(self, x.row[bits:], x.unknown >> bits, x.sign),
        )

    def choose(self, bit: Bits, x: Bits, y: Bits) -> Bits:
        if (value := bit.constant()) is not None:
            return y if value else x
        return self.bit_xor(x, self.carryless(self.bit_xor(x, y), bit))

    def bit_xor(self, x: Bits, y: Bits) -> Bits:
        assert not x.signed and not y.signed
        short, long = (x.row, y.row) if len(x.row) < len(y.row) else (y.row, x.row)
        return Bits(self, (*map(xor, short, long), *long[len(short) :]), x.unknown | y.unknown)

    def bit_and(self, x: Bits, y: Bits) -> Bits:
        """Where one operand repeats a bit, as a mask does, the other's bits make one product."""
        assert not x.signed and not y.signed
        for word, mask in ((x, y), (y, x)):
            if (value := mask.constant()) is not None:
                kept = [a if b else 0 for a, b in zip(word.row, mask.row, strict=False)]
                return Bits(self, tuple(kept), word.unknown & value)
        first, second = _possible(x), _possible(y)
        if not first & second:
            return Bits(self, ())
        unknown = x.unknown & second | y.unknown & first
        length = min(len(x.row), len(y.row))
        rows = x.known_row()[:length], y.known_row()[:length]
        runs = [[(bit, len(list(run))) for bit, run in groupby(row)] for row in rows]
        masks = len(runs[1]) <= len(runs[0])
        row: Row = ()
        for bit, count in runs[masks]:
            part = self.products.multiply(rows[not masks][len(row) : len(row) + count], (bit,))
            if part is None:
                unknown |= (1 << count) - 1 << len(row)
            row += part or (0,) * count
        return Bits(self, row, unknown)

    def gather(self, *runs: tuple[Bits, int, int]) -> Bits:
        row: Row = ()
        unknown = 0
        for x, start, count in runs:
            unknown |= (x.unknown >> start & (1 << count) - 1) << len(row)
            part = x.row[start : start + count]
            row += part + (x.sign,) * (count - len(part))
        return Bits(self, row, unknown)

    def look_up(self, table: Bits, index: Bits) -> Bits:
        """A table is a polynomial in the bits of its index, and a linear table has degree 1."""
        if (value := index.constant()) is not None:
            return self.gather((table, 8 * value, 8))
        if table is not self._table:  # one instruction looks up many bytes
            self._table, self._terms = table, self._as_polynomial(table)
        total = self.constant(0)
        for bits, term in self._terms.items():
            for bit in ones(bits):
                term = self.carryless(term, self.gather((index, bit, 1)))
            total = self.bit_xor(total, term)
        return total

    def _as_polynomial(self, table: Bits) -> dict[int, Bits]:
        """Möbius's transform: return the byte that each set of an index's bits multiplies."""
        terms = [self.gather((table, 8 * i, 8)) for i in range(16)]
        for bit in (1, 2, 4, 8):
            terms = [self.bit_xor(x, terms[i ^ bit]) if i & bit else x for i, x in enumerate(terms)]
        return {i: x for i, x in enumerate(terms) if _possible(x)}

    def carryless(self, x: Bits, y: Bits) -> Bits:
        return self._product(x, y, reach(_possible(x), _possible(y)), 0)

    # The operations of a Ring

    def add(self, x: Bits, y: Bits) -> Bits:
        if x.signed or y.signed:
            return self.ripple(x, y, 0)
        length = len(x.row)
        if not any(y.row[:length]) and not y.unknown & (1 << length) - 1:
            return Bits(self, x.row + y.row[length:], x.unknown | y.unknown)
        return self.ripple(x, y, 0) if _possible(x) & _possible(y) else self.bit_xor(x, y)

    def ripple(self, x: Bits, y: Bits, negated: int) -> Bits:
        """Add or subtract. A carry is known where two of its three bits are equal or opposite."""
        length = max(len(x.row), len(y.row)) + 2
        row, unknown = list[int](), 0
        carry: int | None = negated
        for i, (first, second) in enumerate(zip(x.padded(length), y.padded(length), strict=True)):
            a = None if x.unknown >> i & 1 else first
            b = None if y.unknown >> i & 1 else second ^ negated
            if a is None or b is None or carry is None:
                row.append(0)
                unknown |= 1 << i
            else:
                row.append(a ^ b ^ carry)
            carry = _majority(a, b, carry)
        if unknown >> length - 1:
            unknown |= -1 << length
        sign = row[-1]
        while row and row[-1] == sign and unknown >> len(row) - 1 in (0, -1):
            row.pop()
        return Bits(self, tuple(row), unknown, sign)

    def multiply(self, x: Bits, y: Bits) -> Bits:
        """A bit of the product is its column's parity, if nothing can carry into that column."""
        a, b = x.constant(), y.constant()
        if a is not None and b is not None:
            return self.constant(a * b)
        if b is not None and b < 0:
            return self.constant(0) - x * -b
        if x.signed or y.signed:
            return Bits(self, (), -1)
        possible = _possible(x), _possible(y)
        return self._product(x, y, reach(*possible), _carried_into(*possible))

    def _product(self, x: Bits, y: Bits, columns: int, unknown: int) -> Bits:
        if x.unknown or y.unknown:
            unknown |= reach(x.unknown, _possible(y)) | reach(y.unknown, _possible(x))
        row = self.products.multiply(x.known_row(), y.known_row(), ~unknown)
        if row is None:
            row, unknown = (), unknown | columns
        return Bits(self, row + (0,) * (unknown.bit_length() - len(row)), unknown)


def _possible(x: Bits) -> int:
    """Return the mask of the bits that may be set."""
    return support(x.row) | x.unknown


@lru_cache(maxsize=4096)
def _digits(value: int) -> Row:
    return tuple(value >> i & 1 for i in range(value.bit_length()))


def _majority(a: int | None, b: int | None, c: int | None) -> int | None:
    for first, second, third in ((a, b, c), (a, c, b), (b, c, a)):
        if first is not None and second is not None and first ^ second < 2:
            return first if first == second else third
    return None


@lru_cache(maxsize=4096)
def _carried_into(x: int, y: int) -> int:
    """Return the columns that get a carry in x * y. With fewer bits set, no carry is larger."""
    heights = [0] * (x.bit_length() + y.bit_length())
    for i in ones(x):
        for j in ones(y):
            heights[i + j] += 1
    carry = columns = 0
    for k, height in enumerate(heights):
        columns |= bool(carry) << k
        carry = carry + height >> 1
    return columns
