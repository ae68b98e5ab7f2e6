"""The leaves that a target offers for products over GF(3). All take constant time."""

from limbsmith.kernels.gf.digits import Digits, Poly
from limbsmith.kernels.gf.leaf import Leaf
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop


def ternary_leaves(shop: GfWorkshop) -> list[Leaf]:
    return [Leaf("masked shifts", _masked_shifts, 1)]


def _masked_shifts(k: Words, a: Poly, b: Poly, count: int) -> Poly:
    """For each place in a word, from the top: shift the sum, and add masked copies of a."""
    d = Digits(k, 3)
    total = [d.zero] * (2 * len(a))
    for bit in reversed(range(min(k.bits, count))):
        total = [
            tuple(k.window(*pair, k.bits - 1) for pair in zip(low, high, strict=True))
            for low, high in zip([d.zero, *total], total, strict=False)
        ]
        for j, y in enumerate(b):
            used, sign = (k.spread(word, bit) for word in y)
            for i, x in enumerate(a):
                kept = k.both(x[0], used)
                total[i + j] = d.add(total[i + j], (kept, k.both(k.xor(x[1], sign), kept)))
    return total
