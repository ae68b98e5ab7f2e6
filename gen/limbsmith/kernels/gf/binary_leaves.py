"""The leaves that a target offers for products over GF(2). All take constant time."""

from limbsmith.kernels.gf import holes, vector_holes
from limbsmith.kernels.gf.carryless import Carryless
from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.leaf import Leaf
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop

# The longest factor in one routine. That is 800 instructions, and Skylake keeps 1536 decoded.
CARRYLESS_BITS = 1280
_HOLES = "integer products with holes"


def binary_leaves(shop: GfWorkshop) -> list[Leaf]:
    target, field = shop.target, shop.field
    if target.carryless and field.simd == "vertical":
        return [Leaf(str(x), x.vertical, 5) for x in carryless_methods(shop)]
    if target.carryless:
        words = CARRYLESS_BITS // field.lane_bits
        return [Leaf(str(x), x.horizontal, words) for x in carryless_methods(shop)]
    if field.simd == "horizontal":
        return [Leaf(_HOLES, vector_holes.horizontal, 1, 2)]
    if field.simd == "vertical":
        return [Leaf(_HOLES, vector_holes.vertical, 1, 2)]
    multiply = holes.half_words if target.short_products else holes.whole_words
    leaves = [Leaf(_HOLES, multiply, 1, 5 if target.word_bits == 32 else 4)]
    if target.timing.multiply > 4 * target.timing.alu or field.m <= 8:
        leaves.append(Leaf("masked shifts", masked_shifts, 3))
    return leaves


def carryless_methods(shop: GfWorkshop) -> list[Carryless]:
    """VPCLMULQDQ is used where it is allowed and the words are wide enough."""
    field = shop.field
    whole = "vpclmulqdq" in shop.choice.features and field.lanes * field.lane_bits > 128
    if whole or field.simd == "vertical":
        return [Carryless(n, whole) for n in (1, 2, 3)]
    return [Carryless(1), Carryless(2), *(Carryless(n, paired=True) for n in (1, 3))]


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
