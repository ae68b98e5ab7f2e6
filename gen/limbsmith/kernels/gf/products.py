"""Exact products of polynomials over GF(2) and GF(3)."""

from limbsmith.ir.program import Pointer
from limbsmith.kernels.gf.digits import Digits, Poly
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop, Multiply


def offer_product(shop: GfWorkshop) -> Multiply:
    field = shop.field

    def multiply(k: Words, a: Pointer, b: Pointer) -> Poly:
        """For each place in a word, from the top: shift the sum, and add masked copies of a."""
        d, n = Digits(k, field.p), field.words
        xs, ys, total = d.read(a, n), d.read(b, n), [d.zero] * (2 * n)
        for bit in reversed(range(min(k.bits, field.m))):
            total = [
                tuple(k.window(*pair, k.bits - 1) for pair in zip(low, high, strict=True))
                for low, high in zip([d.zero, *total], total, strict=False)
            ]
            for j, y in enumerate(ys):
                used, *signs = (k.spread(word, bit) for word in y)
                for i, x in enumerate(xs):
                    kept = k.both(x[0], used)
                    term = kept, *(k.both(k.xor(x[1], sign), kept) for sign in signs)
                    total[i + j] = d.add(total[i + j], term)
        return total

    return multiply
