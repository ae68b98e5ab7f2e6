"""Offers the candidates for every kernel of a field.

Parts compete before wholes: the best correction, reduction and product are found in the kernels
that have them alone, and only those are tried together.
"""

from collections.abc import Iterator
from dataclasses import replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.isa.base import Isa
from limbsmith.kernels import linear, modular, montgomery, products
from limbsmith.kernels.adx import Adx
from limbsmith.kernels.correction import Correction
from limbsmith.kernels.family import Family
from limbsmith.kernels.halfword import Halfword
from limbsmith.kernels.linear import LinearPlan
from limbsmith.kernels.modular import ModularPlan
from limbsmith.kernels.multiply_add import PlainMul, PortableC, Umaal
from limbsmith.kernels.products import ProductPlan
from limbsmith.kernels.umlal import Umlal
from limbsmith.kernels.workshop import Workshop
from limbsmith.spec.target import Target


def family_for(target: Target) -> type[Family[Isa]]:
    families: dict[str, type[Family[Isa]]] = {
        "adx": Adx,
        "mul": PlainMul,
        "umaal": PortableC if target.isa == "c" else Umaal,
        "umlal": Umlal,
        "halfword": Halfword,
    }
    return families[target.multiplier]


def offer_kernels(shop: Workshop) -> Iterator[Contract]:
    """Yield each contract just before its candidates are offered."""
    contracts = field_contracts(shop.field)
    winners: dict[str, LinearPlan] = {}
    for name, contract in contracts.items():
        twin = name if shop.field.lazy else name.removesuffix("_lazy")
        if twin in linear.WRITERS:
            yield contract
            winners[name] = linear.compete(shop, contract, linear.WRITERS[twin], winners.get(twin))
    yield from _offer_products(shop, contracts, winners["fp_add"].correction)


def _offer_products(
    shop: Workshop, contracts: dict[str, Contract], after_sum: Correction
) -> Iterator[Contract]:
    n, judge = shop.field.limbs, shop.judge
    # A straight-line reduction leaves its result in registers and slots: staging gains nothing.
    correction = replace(after_sum, staged=False)

    yield contracts["fp_reduce"]
    straight = montgomery.straight_plans(shop) if shop.fits(n * n) else []
    plans = [ModularPlan(correction, reduction=plan) for plan in straight]
    reduction = modular.compete(shop, contracts["fp_reduce"], plans)
    if not judge.is_settled("fp_reduce"):
        reduction = None
        modular.offer_calls(shop, contracts["fp_reduce"], None, after_sum)

    for name, square in (("fp_mul", False), ("fp_sqr", True)):
        wide, whole = contracts[f"{name}_wide"], contracts[name]
        required = wide.parameters[1].requires
        spare_bit = required is not None and 2 * required.below <= shop.field.radix
        count = n * n / (1 + square)
        shared = ProductPlan("whole", squares=not shop.small)

        yield wide
        parts = products.straight_plans(shop, n, square, spare_bit) if shop.fits(count) else []
        product = products.compete(shop, wide, parts, public=True)
        if not judge.is_settled(wide.name):
            product = None
            products.compete(shop, wide, [shared], public=True)

        yield whole
        if product and reduction and shop.fits(count + n * n):
            plans = [replace(reduction, product=product)]
            if spare_bit or not square:
                plans += modular.interleaved_plans(shop, reduction.correction, square)
            modular.compete(shop, whole, plans)
        if not judge.is_settled(name):
            modular.offer_calls(shop, whole, shared, after_sum)
