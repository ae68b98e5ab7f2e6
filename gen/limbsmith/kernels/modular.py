"""Modular products, squares and reductions, put together from their parts."""

from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.isa.base import Isa
from limbsmith.kernels import montgomery, products
from limbsmith.kernels.correction import Correction, subtract_if_above
from limbsmith.kernels.family import Family, Tiling
from limbsmith.kernels.montgomery import MontgomeryPlan
from limbsmith.kernels.products import ProductPlan
from limbsmith.kernels.rows import RowFamily
from limbsmith.kernels.workshop import Workshop

_SHARED_REDUCTION = "reduce"
# In a longer kernel the choice of correction is lost in the noise, and dear to try.
_RETRY_BYTES = 1000


@dataclass(frozen=True)
class ModularPlan:
    """With neither a reduction nor an interleaving, the shared reduction is called."""

    correction: Correction
    product: ProductPlan | None = None
    reduction: MontgomeryPlan | None = None
    interleaved: Tiling | None = None
    read_once: bool = False  # a is loaded once and then parked, which frees its pointer

    def __str__(self) -> str:
        if self.interleaved:
            kept = ", a read once" if self.read_once else ""
            return f"Montgomery interleaved by {self.interleaved}{kept}; {self.correction}"
        last = [self.reduction, self.correction] if self.reduction else ["the shared reduction"]
        return "; ".join(str(part) for part in (self.product, *last) if part)


def interleaved_plans(shop: Workshop, correction: Correction, square: bool) -> list[ModularPlan]:
    if not issubclass(shop.family, RowFamily):
        return []
    once = shop.parks and not square
    return [
        ModularPlan(correction, interleaved=Tiling(width, square), read_once=once and width < 4)
        for width in shop.widths(shop.field.limbs)
    ]


def compete(
    shop: Workshop, contract: Contract, plans: list[ModularPlan], public: bool = True
) -> ModularPlan | None:
    """Try the plans, and then folding and the other corrections on the best of them."""

    def best(candidates: list[ModularPlan]) -> ModularPlan | None:
        described = [(str(plan), plan) for plan in candidates]
        return shop.compete(contract, described, lambda k, plan: _write(k, plan, shop), public)

    winner = best(plans)
    if winner is None or not (winner.reduction or winner.interleaved):
        return winner
    winner = best(_folded(winner, shop)) or winner
    if shop.field.limbs**2 * shop.family.bytes_per_product > _RETRY_BYTES:
        return winner
    others = [how for how in shop.corrections if how != winner.correction]
    return best([replace(winner, correction=how) for how in others]) or winner


def _folded(plan: ModularPlan, shop: Workshop) -> list[ModularPlan]:
    """Folding saves the quotients' multiplications, unless p = ±1 makes them free anyway."""
    field = shop.field
    free = pow(field.p, 2, 1 << field.word_bits) == 1
    if free or not 1 < field.limbs <= shop.family.folds_up_to:
        return []
    if plan.interleaved:
        return [replace(plan, interleaved=plan.interleaved._replace(folded=True))]
    if plan.reduction and plan.reduction.calls == "nothing" and not plan.reduction.tiling.folded:
        tiling = plan.reduction.tiling._replace(folded=True)
        return [replace(plan, reduction=replace(plan.reduction, tiling=tiling))]
    return []


def offer_calls(
    shop: Workshop, contract: Contract, product: ProductPlan | None, correction: Correction
) -> None:
    """Offer the candidate that leaves the work to the shared product and reduction."""
    if shop.judge.leader(_SHARED_REDUCTION) is None:
        n = shop.field.limbs
        inner = montgomery.straight_plans(shop) if n == 1 or shop.fits(n * n) else []
        inner += montgomery.called_plans(shop) if n > 1 else []
        private = replace(field_contracts(shop.field)["fp_reduce"], name=_SHARED_REDUCTION)
        compete(shop, private, [ModularPlan(correction, None, x) for x in inner], public=False)
    compete(shop, contract, [ModularPlan(correction, product)])


def _write(k: Family[Isa], plan: ModularPlan, shop: Workshop) -> None:
    field, output = shop.field, k.pointer("r")
    a = k.operand("a", plan.read_once)
    b = k.operand("b") if len(k.contract.parameters) == 3 else None
    if plan.interleaved:
        assert isinstance(k, RowFamily)
        t = k.interleaved(a, b, field, plan.interleaved)
    else:
        t = products.multiply(k, a, b, plan.product, shop) if plan.product else a
        if plan.reduction is None:
            assert t.words[0].home is not None
            k.call(_SHARED_REDUCTION, output, t.words[0].home)
            return
        t = montgomery.reduce(k, t, plan.reduction, shop, output)
    k.output("r", subtract_if_above(k, t, field.p, plan.correction, output))
