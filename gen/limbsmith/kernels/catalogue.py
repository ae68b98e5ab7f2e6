"""Offers the candidates for every kernel of a field.

Parts compete before wholes: the best product, reduction and correction are found in the kernels
that have them alone, and only those are tried together.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.isa.base import Isa
from limbsmith.kernels import linear, montgomery, products
from limbsmith.kernels.adx import Adx
from limbsmith.kernels.correction import Correction, corrections, subtract_if_above
from limbsmith.kernels.family import Family, Tiling
from limbsmith.kernels.halfword import Halfword
from limbsmith.kernels.montgomery import MontgomeryPlan
from limbsmith.kernels.multiply_add import PlainMul, PortableC, Umaal
from limbsmith.kernels.products import ProductPlan
from limbsmith.kernels.rows import RowFamily
from limbsmith.kernels.umlal import Umlal
from limbsmith.kernels.workshop import Workshop
from limbsmith.spec.target import Target

_SHARED_REDUCTION = "reduce"


def family_for(target: Target) -> type[Family[Isa]]:
    families: dict[str, type[Family[Isa]]] = {
        "adx": Adx,
        "mul": PlainMul,
        "umaal": PortableC if target.isa == "c" else Umaal,
        "umlal": Umlal,
        "halfword": Halfword,
    }
    return families[target.multiplier]


@dataclass(frozen=True)
class _Modular:
    """A modular product, square or reduction. With neither part, it calls the shared routines."""

    correction: Correction
    product: ProductPlan | None = None
    reduction: MontgomeryPlan | None = None
    interleaved: Tiling | None = None
    read_once: bool = False

    def __str__(self) -> str:
        if self.interleaved:
            kept = ", a read once" if self.read_once else ""
            return f"Montgomery interleaved by {self.interleaved}{kept}; {self.correction}"
        last = [self.reduction, self.correction] if self.reduction else ["the shared reduction"]
        return "; ".join(str(part) for part in (self.product, *last) if part)


def offer_kernels(shop: Workshop, parks: bool) -> Iterator[Contract]:
    """Yield each contract just before its candidates are offered. `parks`: spills are cheap."""
    field, n = shop.field, shop.field.limbs
    contracts = field_contracts(field)
    styles = corrections(shop.family, shop.isa, n)

    yield contracts["fp_reduce"]
    straight = montgomery.straight_plans(shop) if shop.fits(n * n) else []
    reduction = _compete(
        shop,
        contracts.pop("fp_reduce"),
        styles,
        [_Modular(styles[0], reduction=plan) for plan in straight],
    )

    for name, square in (("fp_mul", False), ("fp_sqr", True)):
        wide, modular = contracts.pop(f"{name}_wide"), contracts.pop(name)
        required = wide.parameters[1].requires
        spare_bit = required is not None and 2 * required.below <= field.radix
        count = n * n / (1 + square)
        shared = ProductPlan("whole", squares=not shop.small)

        yield wide
        plans = products.straight_plans(shop, n, square, spare_bit) if shop.fits(count) else []
        product = products.compete(shop, wide, plans, public=True)
        if not shop.judge.is_settled(wide.name):
            product = None
            products.compete(shop, wide, [shared], public=True)

        yield modular
        wholes = []
        if product and reduction.reduction and shop.fits(count + n * n):
            wholes.append(replace(reduction, product=product))
            if issubclass(shop.family, RowFamily) and (spare_bit or not square):
                wholes += [
                    _Modular(
                        reduction.correction, interleaved=Tiling(width, square), read_once=once
                    )
                    for width in shop.family.widths(n)
                    for once in [False, True][: 1 + (parks and n <= 16 and not square)]
                ]
        _compete(shop, modular, styles, wholes, shared)

    for contract in contracts.values():
        yield contract
        writer = linear.WRITERS[
            contract.name if field.lazy else contract.name.removesuffix("_lazy")
        ]
        shop.compete(
            contract, linear.plans(writer, styles), lambda k, how, w=writer: w(k, field, how)
        )


def _compete(
    shop: Workshop,
    contract: Contract,
    styles: list[Correction],
    plans: list[_Modular],
    shared_product: ProductPlan | None = None,
    public: bool = True,
) -> _Modular:
    """Try the plans, then the other corrections on the best; or else call the shared routines."""

    def best(candidates: list[_Modular]) -> _Modular | None:
        described = [(str(plan), plan) for plan in candidates]
        return shop.compete(contract, described, lambda k, plan: _write(k, plan, shop), public)

    winner = best(plans)
    if winner and len(styles) > 1 and not (winner.product and shop.field.limbs > 4):
        winner = (
            best([replace(winner, correction=x) for x in styles if x != winner.correction])
            or winner
        )
    if winner and (shop.judge.is_settled(contract.name) or not public):
        return winner
    if shop.judge.leader(_SHARED_REDUCTION) is None:
        n = shop.field.limbs
        inner = montgomery.straight_plans(shop) if n == 1 or shop.fits(n * n) else []
        inner += montgomery.called_plans(shop) if n > 1 else []
        private = replace(field_contracts(shop.field)["fp_reduce"], name=_SHARED_REDUCTION)
        _compete(shop, private, styles, [_Modular(styles[0], None, x) for x in inner], public=False)
    calling = _Modular(styles[0], shared_product)
    return best([calling]) or winner or calling


def _write(k: Family[Isa], plan: _Modular, shop: Workshop) -> None:
    field, output = shop.field, k.pointer("r")
    a = k.operand("a", plan.read_once)
    b = k.operand("b") if len(k.contract.parameters) == 3 else None
    if plan.interleaved:
        assert isinstance(k, RowFamily)
        t = k.interleaved(a, b, field, plan.interleaved)
    else:
        t = products.multiply(k, a, b, plan.product, shop) if plan.product else a
        if plan.reduction is None:
            wide = t.words[0].home
            assert wide is not None
            k.call(_SHARED_REDUCTION, output, wide)
            return
        t = montgomery.reduce(k, t, plan.reduction, shop, output)
    k.output("r", subtract_if_above(k, t, field.p, plan.correction, output))
