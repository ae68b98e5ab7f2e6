"""The private routines of a bit-sliced product over GF(3).

They work on *rows*: digits in memory, each with its two planes together. In a sliced row, digit i
holds coefficient i of as many polynomials as a word has bits, so a product needs no shift or mask.
The routines are short and repeated, so that they run from a core's cache of decoded instructions.
"""

from collections.abc import Callable, Mapping
from functools import reduce
from math import gcd

from limbsmith.ir.contract import Contract, Output, Parameter, Range
from limbsmith.ir.program import Pointer
from limbsmith.kernels.gf.digits import Digits, Poly
from limbsmith.kernels.gf.loose_digits import LooseDigits
from limbsmith.kernels.gf.slots import exchange
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop

_SCHOOLBOOK_DIGITS = 5  # up to here, Karatsuba's method adds more operations than it saves
_COLUMNS = 4  # of the sums that one call makes, of the factors or of the product


def at(k: Words, row: Pointer, index: int) -> Pointer:
    return row.plus(2 * index * k.span)


def read_row(k: Words, row: Pointer, count: int) -> Poly:
    words = k.read(row, 2 * count)
    return list(zip(words[::2], words[1::2], strict=True))


def write_row(k: Words, row: Pointer, x: Poly) -> None:
    k.write(row, [word for digit in x for word in digit])


def row_operations(length: int, width: int) -> int:
    """Roughly, to transpose two factors, multiply them, and transpose their product."""
    return 4 * length * (7 * (width.bit_length() - 1) + 2) + _product_operations(length)


def _product_operations(length: int) -> int:
    if length % 2 or length <= _SCHOOLBOOK_DIGITS:
        return 8 * length * length - 6 * length
    return 3 * _product_operations(length // 2) + 28 * length


class SlicedBlocks:
    def __init__(self, shop: GfWorkshop) -> None:
        self._shop = shop
        self._straight_digits = _SCHOOLBOOK_DIGITS if shop.small else 2 * _SCHOOLBOOK_DIGITS
        # The stages of a transposition that fit in the registers together.
        self._stages = 2 if shop.target.isa == "thumb1" else 3

    def run(
        self,
        k: Words,
        name: str,
        summary: str,
        digits: Mapping[str, int],
        write: Callable[..., None],
        *arguments: Pointer,
    ) -> None:
        """Call the routine that `write` makes, whose parameters have these many digits."""
        shop = self._shop
        if shop.straight_bytes == float("inf"):
            write(k, *arguments)
            return
        parameters = tuple(Parameter(x, "limb", 2 * n * k.span, None) for x, n in digits.items())
        contract = Contract(name, summary, parameters, (Output("r", Range(0, ""), ()),))

        def block(inner: Words, _: None) -> None:
            write(inner, *map(inner.pointer, digits))

        shop.compete(contract, [("part of a bit-sliced product", None)], block, public=False)
        k.invoke(contract, arguments)

    def transpose(self, k: Words, row: Pointer, count: int, width: int) -> None:
        """In each `width` digits, bit i of a slot of digit j goes to bit j of digit i."""

        def one_plane(k: Words, r: Pointer) -> None:
            distances = [1 << i for i in range(width.bit_length() - 1)]
            for first in range(0, len(distances), self._stages):
                stages = distances[first : first + self._stages]
                for start in (i for i in range(width) if not i & sum(stages)):
                    places = range(start, start + 2 * stages[-1], stages[0])
                    words = {i: k.read(at(k, r, i), 1)[0] for i in places}
                    for n in stages:
                        for i in (i for i in places if not i & n):
                            words[i], words[i + n] = exchange(k, words[i], words[i + n], n)
                    for i, word in words.items():
                        k.write(at(k, r, i), [word])

        summary = f"transpose each square of {width} x {width} bits in every other word of r"
        for i in range(0, count, width):
            for plane in at(k, row, i), at(k, row, i).plus(k.span):
                self.run(k, f"transpose_{width}", summary, {"r": width}, one_plane, plane)

    def multiply(self, k: Words, r: Pointer, a: Pointer, b: Pointer, length: int) -> None:
        """The product takes 2 * length loose digits, of which the last is 0."""

        def straight(k: Words, r: Pointer, a: Pointer, b: Pointer) -> None:
            write_row(k, r, _product(k, read_row(k, a, length), read_row(k, b, length)))

        def halves(k: Words, r: Pointer, a: Pointer, b: Pointer) -> None:
            # The differences wait in r, until the outer products overwrite them.
            half, middle = length // 2, k.scratch(2 * length)
            a1, b1 = at(k, a, half), at(k, b, half)
            self._subtract(k, r, a, a1, half)
            self._subtract(k, at(k, r, half), b1, b, half)
            self.multiply(k, middle, r, at(k, r, half), half)
            self.multiply(k, r, a, b, half)
            self.multiply(k, at(k, r, length), a1, b1, half)
            self._join(k, r, middle, half)

        write = straight if length % 2 or length <= self._straight_digits else halves
        summary = f"r = a * b, for bit-sliced factors of {length} coefficients"
        digits = {"r": 2 * length, "a": length, "b": length}
        self.run(k, f"sliced_product_{length}", summary, digits, write, r, a, b)

    def _subtract(self, k: Words, r: Pointer, a: Pointer, b: Pointer, length: int) -> None:
        step = _step(length, 2 * _COLUMNS)

        def write(k: Words, r: Pointer, a: Pointer, b: Pointer) -> None:
            write_row(k, r, Digits(k, 3).sum(read_row(k, a, step), read_row(k, b, step), -1))

        name, digits = f"sliced_difference_{step}", dict.fromkeys("rab", step)
        for i in range(0, length, step):
            rows = (at(k, x, i) for x in (r, a, b))
            self.run(k, name, f"r = a - b, in {step} bit-sliced coefficients", digits, write, *rows)

    def _join(self, k: Words, r: Pointer, middle: Pointer, half: int) -> None:
        step = _step(half, _COLUMNS)

        def write(k: Words, r: Pointer, a: Pointer) -> None:
            joined = _joined(k, read_row(k, r, 3 * half + step), read_row(k, a, half + step), half)
            for i in half, 2 * half:
                write_row(k, at(k, r, i), joined[i : i + step])

        summary = f"add {step} columns of Karatsuba's middle term to the outer products in r"
        digits = {"r": 3 * half + step, "a": half + step}
        for i in range(0, half, step):
            self.run(
                k, f"sliced_join_{half}", summary, digits, write, at(k, r, i), at(k, middle, i)
            )


def _step(length: int, usual: int) -> int:
    step = gcd(length, usual)
    return step if step > 2 else length


def _product(k: Words, a: Poly, b: Poly) -> Poly:
    d, length, half = LooseDigits(k), len(a), len(a) // 2
    if length % 2 or length <= _SCHOOLBOOK_DIGITS:
        columns = (
            (d.times(x, b[n - i]) for i, x in enumerate(a) if 0 <= n - i < length)
            for n in range(2 * length)
        )
        return [reduce(d.add, terms, d.zero) for terms in columns]
    strict = Digits(k, 3)
    middle = _product(k, strict.sum(a[:half], a[half:], -1), strict.sum(b[half:], b[:half], -1))
    outer = [*_product(k, a[:half], b[:half]), *_product(k, a[half:], b[half:])]
    return _joined(k, outer, middle, half)


def _joined(k: Words, outer: Poly, middle: Poly, half: int) -> Poly:
    """Add (low + high + middle) * x^half, in as many columns as are given (Bernstein 2009)."""
    d, result = LooseDigits(k), list(outer)
    for i in range(len(middle) - half):
        shared = d.add(outer[half + i], outer[2 * half + i])
        result[half + i] = d.add(d.add(shared, outer[i]), middle[i])
        result[2 * half + i] = d.add(d.add(shared, outer[3 * half + i]), middle[half + i])
    return result
