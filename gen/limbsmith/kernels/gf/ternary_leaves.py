"""The leaves that a target offers for products over GF(3). All take constant time."""

from functools import partial

from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.leaf import Leaf
from limbsmith.kernels.gf.loose_digits import LooseDigits
from limbsmith.kernels.gf.sliced import sliced_product
from limbsmith.kernels.gf.sliced_blocks import SlicedBlocks
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop

# Longer factors are cut by calls first, which bounds the code and the stack of a sliced product.
_MOST_SLICED_COEFFICIENTS = 512


def ternary_leaves(shop: GfWorkshop) -> list[Leaf]:
    words = _MOST_SLICED_COEFFICIENTS // shop.field.lane_bits
    return [
        Leaf("masked shifts", _masked_shifts, 1),
        Leaf("bit-sliced Karatsuba", partial(sliced_product, SlicedBlocks(shop)), words),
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
