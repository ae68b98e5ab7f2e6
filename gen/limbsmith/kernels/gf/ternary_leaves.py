"""The leaves that a target offers for products over GF(3). All take constant time."""

from collections.abc import Iterator
from functools import cache, partial

from limbsmith.ir.program import Pointer
from limbsmith.kernels.gf.digits import Digits, Poly
from limbsmith.kernels.gf.karatsuba import splits
from limbsmith.kernels.gf.leaf import Leaf
from limbsmith.kernels.gf.loose_digits import LooseDigits
from limbsmith.kernels.gf.sliced_blocks import (
    SlicedBlocks,
    at,
    product_operations,
    read_row,
    write_row,
)
from limbsmith.kernels.gf.slots import Packing
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop

# Longer factors are cut by calls first, which bounds the code and the stack of a sliced product.
_MOST_SLICED_COEFFICIENTS = 512


def ternary_leaves(shop: GfWorkshop) -> list[Leaf]:
    words = _MOST_SLICED_COEFFICIENTS // shop.field.lane_bits
    return [
        Leaf("masked shifts", _masked_shifts, 1),
        Leaf("bit-sliced Karatsuba", partial(_sliced, SlicedBlocks(shop)), words),
    ]


def _masked_shifts(k: Words, a: Poly, b: Poly, count: int) -> Poly:
    """For each place in a word, from the top: shift the sum, and add a masked copy of a."""
    d = LooseDigits(k)
    low = high = d.zero
    for bit in reversed(range(min(k.bits, count))):
        if 2 * count - 1 > k.bits:
            high = tuple(k.window(*pair, k.bits - 1) for pair in zip(low, high, strict=True))
        mask = tuple(k.spread(word, bit) for word in b[0])
        low = d.add(tuple(k.up(word, 1) for word in low), d.times(a[0], mask))
    return [d.strict(low), d.strict(high)]


def _sliced(blocks: SlicedBlocks, k: Words, a: Poly, b: Poly, count: int) -> Poly:
    """Cut the product into about as many as a word has bits, and give each a bit of every word.

    A group of as many packs as a slot has bits is transposed into a sliced row. So Karatsuba's
    method goes on to single coefficients, where shifts and masks would stop it at whole words.
    """
    packing, loose = _cheapest_packing(k.bits, count), LooseDigits(k)
    width, length = packing.width, packing.length
    size, groups = width * length, -(-len(packing.packs) // width)

    def place(k: Words, row: Pointer, pack: int, digit: int, length: int) -> Pointer:
        return at(k, row, (pack // width * length + digit) * width + pack % width)

    rows = [k.scratch(2 * groups * size) for _ in "ab"]
    for row, factor in zip(rows, (a, b), strict=True):
        packs = packing.factors(Digits(k, 3), factor[: -(-count // k.bits)])
        for i, pack in enumerate([*packs, *[[loose.zero] * length] * (-len(packs) % width)]):
            for j, digit in enumerate(pack):
                write_row(k, place(k, row, i, j, length), [digit])
    result = k.scratch(4 * groups * size)
    for group in range(groups):
        x, y, z = *(at(k, row, group * size) for row in rows), at(k, result, 2 * group * size)
        blocks.transpose(k, x, size, width)
        blocks.transpose(k, y, size, width)
        blocks.multiply(k, z, x, y, size)
        blocks.transpose(k, z, 2 * size, width)
    products = [
        [read_row(k, place(k, result, i, j, 2 * length), 1)[0] for j in range(2 * length)]
        for i in range(len(packing.packs))
    ]
    return [loose.strict(x) for x in _trimmed(loose, packing.product(loose, products), count)]


def _trimmed(d: Digits, product: Poly, count: int) -> Poly:
    """A factor that fills half a word at most has one slot, and its product has that of two."""
    k, width = d.k, Packing.of(d.k.bits, count).width
    if width == k.bits:
        return product[: -(-(2 * count - 1) // k.bits)]
    slot = k.pattern((1 << width) - 1)
    pairs = zip(*product, strict=True)
    return [tuple(k.xor(k.both(x, slot), k.up(k.both(y, slot), width)) for x, y in pairs)]


@cache
def _cheapest_packing(bits: int, count: int) -> Packing:
    def operations(x: Packing) -> int:
        size = x.width * x.length
        transposes = 4 * size * (7 * (x.width.bit_length() - 1) + 2)
        return x.operations + -(-len(x.packs) // x.width) * (transposes + product_operations(size))

    def reachable(x: Packing) -> Iterator[Packing]:
        yield x
        if len(x.packs) < 2 * x.width:
            if x.length > 1:
                for ways in splits(x.length):
                    yield from reachable(x.split(ways))
            elif x.width > 2:
                yield from reachable(x.folded().split(2))

    return min(reachable(Packing.of(bits, count)), key=operations)
