"""The leaves that a target offers for products over GF(2). All take constant time."""

from limbsmith.kernels.gf import holes, vector_holes
from limbsmith.kernels.gf.carryless import Carryless
from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.leaf import Leaf
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop

_HOLES = "integer products with holes"


def binary_leaves(shop: GfWorkshop) -> list[Leaf]:
    target, field = shop.target, shop.field
    if target.carryless:
        return _carryless_leaves(shop)
    if field.simd == "horizontal":
        return [Leaf(_HOLES, vector_holes.horizontal, 1, 2)]
    if field.simd == "vertical":
        return [Leaf(_HOLES, vector_holes.vertical, 1, 3)]
    multiply = holes.half_words if target.multiplier == "halfword" else holes.whole_words
    leaves = [Leaf(_HOLES, multiply, 1, 5 if target.word_bits == 32 else 4)]
    if target.timing.multiply > 4 * target.timing.alu or field.m <= 8:
        leaves.append(Leaf("masked shifts", masked_shifts, 3))
    return leaves


def _carryless_leaves(shop: GfWorkshop) -> list[Leaf]:
    field, whole = shop.field, "vpclmulqdq" in shop.choice.features
    if field.simd == "vertical":
        return [
            Leaf(f"carry-less products {n}", Carryless(n, 0.5, whole).lanewise, 5)
            for n in (1, 2, 3, 5)
        ]
    most = 1280 // field.lane_bits
    return [
        *(Leaf(f"in place {n}", Carryless(n, 0.25, whole).in_place, most) for n in (1, 2, 3)),
        *(Leaf(f"paired {n}", Carryless(n, 0.5).paired, most) for n in (1, 2, 3)),
    ]


def masked_shifts(k: Words, a: Poly, b: Poly, count: int) -> Poly:
    """For each place in a word, from the top: shift the sum up, and add a wherever b has a bit."""
    total = [k.empty] * (2 * len(a))
    for bit in reversed(range(min(k.bits, count))):
        for i in reversed(range(len(total))):
            total[i] = k.window(total[i - 1] if i else k.empty, total[i], k.bits - 1)
        for j, (y,) in enumerate(b):
            if j * k.bits + bit < count:
                mask = k.spread(y, bit)
                for i, (x,) in enumerate(a):
                    total[i + j] = k.xor(total[i + j], k.both(x, mask))
    return [(word,) for word in total[: -(-(2 * count - 1) // k.bits)]]
