"""Bit-sliced products over GF(3), in any form.

Shifts and masks multiply two words in time that grows with the square of their bits, so Karatsuba's
method would stop at words. Here it first cuts the product into about as many as a lane has bits
(slots.py). A transposition gives each of those one bit of every word, and there the method goes on
almost to single coefficients (sliced_blocks.py).
"""

from collections.abc import Iterator
from functools import cache

from limbsmith.ir.program import Pointer
from limbsmith.kernels.gf.digits import Digits, Poly
from limbsmith.kernels.gf.karatsuba import splits
from limbsmith.kernels.gf.loose_digits import LooseDigits
from limbsmith.kernels.gf.sliced_blocks import SlicedBlocks, at, read_row, row_operations, write_row
from limbsmith.kernels.gf.slots import Packing
from limbsmith.kernels.gf.words import Words


def sliced_product(blocks: SlicedBlocks, k: Words, a: Poly, b: Poly, count: int) -> Poly:
    d, plan = Digits(k, 3), _Plan(k.bits, count)
    size, width, rows = plan.packing.row_digits, plan.packing.width, plan.packing.rows
    factors = [k.scratch(2 * rows * size) for _ in (a, b)]
    products = k.scratch(4 * rows * size)

    summary = f"r = the sums that Karatsuba's method makes from the {count} coefficients of a"
    digits = {"r": rows * size, "a": plan.words}
    for sums, factor in zip(factors, (a, b), strict=True):
        if not (start := d.start(factor[: plan.words])):
            d.write(start := k.scratch(2 * plan.words), factor, plan.words)
        blocks.run(k, f"evaluate_{count}", summary, digits, plan.evaluate, sums, start)

    for i in range(0, rows * size, size):
        x, y, z = at(k, factors[0], i), at(k, factors[1], i), at(k, products, 2 * i)
        blocks.transpose(k, x, size, width)
        blocks.transpose(k, y, size, width)
        blocks.multiply(k, z, x, y, size)
        blocks.transpose(k, z, 2 * size, width)

    summary = "r = the product that Karatsuba's method makes from the products of sums in a"
    digits, result = {"r": plan.wide_words, "a": 2 * rows * size}, factors[0]
    blocks.run(k, f"interpolate_{count}", summary, digits, plan.interpolate, result, products)
    return d.read(result, plan.wide_words)


class _Plan:
    def __init__(self, bits: int, count: int) -> None:
        self.words, self.wide_words = -(-count // bits), -(-(2 * count - 1) // bits)
        self._given = Packing.of(bits, count)
        self.packing = _cheapest_packing(bits, count)

    def evaluate(self, k: Words, r: Pointer, a: Pointer) -> None:
        d, packing = Digits(k, 3), self.packing
        packs = packing.factors(d, d.read(a, self.words))
        packs += [[d.zero] * packing.length] * (-len(packs) % packing.width)
        for i, pack in enumerate(packs):
            for place, digit in zip(self._places(k, r, i, packing.length), pack, strict=True):
                write_row(k, place, [digit])

    def interpolate(self, k: Words, r: Pointer, a: Pointer) -> None:
        d, packing, width = LooseDigits(k), self.packing, self._given.width
        packs = (self._places(k, a, i, 2 * packing.length) for i in range(len(packing.packs)))
        product = packing.product(d, [[read_row(k, x, 1)[0] for x in pack] for pack in packs])
        if width < k.bits:  # the first slots of two digits make one; the other slots are not ours
            slot, pairs = k.pattern((1 << width) - 1), zip(*product, strict=True)
            product = [
                tuple(k.xor(k.both(x, slot), k.up(k.both(y, slot), width)) for x, y in pairs)
            ]
        d.write(r, [d.strict(x) for x in product], self.wide_words)

    def _places(self, k: Words, rows: Pointer, pack: int, length: int) -> Iterator[Pointer]:
        """Digit j of each pack in a row lies in square j, which is transposed by itself."""
        width = self.packing.width
        row, i = divmod(pack, width)
        return (at(k, rows, (row * length + j) * width + i) for j in range(length))


@cache
def _cheapest_packing(bits: int, count: int) -> Packing:
    def reachable(x: Packing) -> Iterator[Packing]:
        yield x
        if len(x.packs) < 2 * x.width:  # after that, rows are full, and only grow in number
            if x.length > 1:
                for ways in splits(x.length):
                    yield from reachable(x.split(ways))
            elif x.width > 2:
                yield from reachable(x.folded().split(2))

    def operations(x: Packing) -> int:
        return x.operations + x.rows * row_operations(x.row_digits, x.width)

    return min(reachable(Packing.of(bits, count)), key=operations)
