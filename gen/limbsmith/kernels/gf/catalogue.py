"""Offers the candidates for every kernel of GF(2^m) or GF(3^m)."""

from collections.abc import Callable

from limbsmith.ir.gf_contracts import gf_contracts
from limbsmith.kernels.gf.digits import Digits
from limbsmith.kernels.gf.products import offer_product
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop


def offer_gf_kernels(shop: GfWorkshop, begin: Callable[[str], None]) -> None:
    """`begin` is told each kernel's name before its candidates are offered."""
    field, contracts = shop.field, gf_contracts(shop.field)
    begin("fp_mul_wide")
    multiply = offer_product(shop)

    def write(k: Words, _: None) -> None:
        product = multiply(k, k.pointer("a"), k.pointer("b"))
        Digits(k, field.p).write(k.pointer("r"), product, 2 * field.words)

    shop.compete(contracts["fp_mul_wide"], [("product", None)], write)
