"""Whole kernels of GF(2^m) that reduce carry-less products before they are shifted into words."""

from collections.abc import Callable
from functools import partial

from limbsmith.ir.gf_contracts import gf_contracts
from limbsmith.kernels.gf.binary_leaves import CARRYLESS_BITS, carryless_methods
from limbsmith.kernels.gf.carryless import Carryless, halves
from limbsmith.kernels.gf.digits import Digits
from limbsmith.kernels.gf.staggered import Staggered, folds_quickly
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop

_Wide = Callable[[VectorWords], Staggered]


def offer_carryless_kernels(shop: GfWorkshop) -> None:
    """Add candidates for those kernels that end in a reduction, where the method applies."""
    field, contracts = shop.field, gf_contracts(shop.field)
    applies = field.p == 2 and field.simd == "horizontal" and shop.target.carryless
    if not applies or shop.small or field.m > CARRYLESS_BITS or not folds_quickly(field.terms):
        return

    def product(method: Carryless, k: VectorWords) -> Staggered:
        a, b = (Digits(k, 2).read(k.pointer(name), field.words) for name in "ab")
        return method.staggered(k, a, b, field.m)

    def square(k: VectorWords) -> Staggered:
        a = halves(k, Digits(k, 2).read(k.pointer("a"), field.words))
        squares = (k.carryless(x, x, i, i) for x in a for i in (0, 1))
        return Staggered(k, [y for x in squares for y in (x, k.empty)][: 2 * limbs])

    def write(k: Words, wide: _Wide) -> None:
        assert isinstance(k, VectorWords)
        remainder = wide(k).reduced(k, field.terms, 2 * field.m - 1)
        Digits(k, 2).write(k.pointer("r"), remainder, field.words)

    limbs = -(-field.m // field.word_bits)
    methods = [x for x in carryless_methods(shop) if not x.whole]
    if shop.choice.multiplication == "auto":
        products = [(f"{x}, folded in place", partial(product, x)) for x in methods]
        shop.compete(contracts["fp_mul"], products, write)
    shop.compete(contracts["fp_sqr"], [("PCLMULQDQ, folded in place", square)], write)
