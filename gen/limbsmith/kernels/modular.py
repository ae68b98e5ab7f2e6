"""Modular products, squares and reductions, put together from their parts."""

from dataclasses import dataclass, replace

from limbsmith.ir.block_contracts import method_contract
from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels import products
from limbsmith.kernels.correction import Correction, fully_reduced
from limbsmith.kernels.family import Family, Tiling
from limbsmith.kernels.montgomery import MontgomeryPlan
from limbsmith.kernels.products import ProductPlan
from limbsmith.kernels.reduction import Method, Reduction
from limbsmith.kernels.rows import RowFamily
from limbsmith.kernels.workshop import Workshop

# In a longer kernel the choice of correction is lost in the noise, and dear to try.
_RETRY_BYTES = 1000


@dataclass(frozen=True)
class ModularPlan:
    """With neither a reduction nor an interleaving, the method's shared reduction is called."""

    method: Method
    correction: Correction
    product: ProductPlan | None = None
    reduction: Reduction | None = None
    interleaved: Tiling | None = None
    read_once: bool = False  # a is loaded once and then parked, which frees its pointer

    def __str__(self) -> str:
        if self.interleaved:
            kept = ", a read once" if self.read_once else ""
            return f"Montgomery interleaved by {self.interleaved}{kept}; {self.correction}"
        shared = f"the shared {self.method.name} reduction"
        last = [self.reduction, self.correction] if self.reduction else [shared]
        return "; ".join(str(part) for part in (self.product, *last) if part)


def straight_reductions(
    shop: Workshop, method: Method, correction: Correction
) -> list[ModularPlan]:
    plans = method.straight_plans(shop)
    fitting = [x for x in plans if shop.field.limbs == 1 or shop.fits(x.products(shop))]
    return [ModularPlan(method, correction, reduction=x) for x in fitting]


def interleavings(
    shop: Workshop, plan: ModularPlan, square: bool, spare_bit: bool
) -> list[ModularPlan]:
    doubled = square and issubclass(shop.family, RowFamily)
    if not (plan.method.montgomery and shop.family.interleaves) or (doubled and not spare_bit):
        return []
    bare, once = ModularPlan(plan.method, plan.correction), shop.parks and not square
    return [
        replace(bare, interleaved=tiling, read_once=once and tiling.width < 4)
        for tiling in shop.tilings(shop.field.limbs, doubled)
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
    if shop.field.limbs <= shop.family.folds_up_to:
        winner = best([winner, *folded(winner, shop)]) or winner
    if shop.field.limbs**2 * shop.family.bytes_per_product > _RETRY_BYTES:
        return winner
    return best([replace(winner, correction=how) for how in shop.corrections])


def folded(plan: ModularPlan, shop: Workshop) -> list[ModularPlan]:
    """Folding saves the quotients' multiplications, unless p = ±1 makes them free anyway."""
    field, reduction = shop.field, plan.reduction
    free = pow(field.p, 2, 1 << field.word_bits) == 1
    if free or field.limbs == 1:
        return []
    if plan.interleaved:
        return [replace(plan, interleaved=plan.interleaved._replace(folded=True))]
    if isinstance(reduction, MontgomeryPlan) and reduction.style == "tiles":
        tiling = reduction.tiling._replace(folded=True)
        return [replace(plan, reduction=replace(reduction, tiling=tiling))]
    return []


def offer_shared_reduction(shop: Workshop, method: Method, correction: Correction) -> None:
    contract = method_contract(shop.field, "reduce", method.name)
    if not shop.judge.ranking(contract.name):
        plans = straight_reductions(shop, method, correction)
        if shop.field.limbs > 1:
            plans += [ModularPlan(method, correction, None, x) for x in method.called_plans(shop)]
        compete(shop, contract, plans, public=False)


def share_multiplication(shop: Workshop, plan: ModularPlan, callers: list[Contract]) -> None:
    """Make the plan a private routine, and these products and squares calls of it."""
    callee = method_contract(shop.field, "mul", plan.method.name)
    method = f"the shared multiplication: {plan}"

    def write(k: Family[Isa], _: None) -> None:
        r, *factors = (k.pointer(x.name) for x in k.contract.parameters)
        k.call(callee, shop.field.p - 1, r, factors[0], factors[-1])

    shop.compete(callee, [(str(plan), plan)], lambda k, x: _write(k, x, shop), public=False)
    for contract in callers:
        shop.compete(contract, [(method, None)], write)
        shop.judge.keep(contract, method)


def uncorrected(
    k: Family[Isa], a: Number, b: Number | None, plan: ModularPlan, shop: Workshop, scratch: Pointer
) -> Number:
    """Follow a plan without a shared reduction, up to its correction."""
    if plan.interleaved:
        return k.interleaved(a, b, shop.field, plan.interleaved)
    assert plan.reduction is not None
    t = products.multiply(k, a, b, plan.product, shop) if plan.product else a
    return plan.reduction.reduce(k, t, shop, scratch)


def _write(k: Family[Isa], plan: ModularPlan, shop: Workshop) -> None:
    field, output = shop.field, k.pointer("r")
    a = k.operand("a", plan.read_once)
    b = k.operand("b") if len(k.contract.parameters) == 3 else None
    if plan.interleaved or plan.reduction:
        t = uncorrected(k, a, b, plan, shop, output)
        k.output("r", fully_reduced(k, t, field.p, plan.correction, output))
        return
    t = products.multiply(k, a, b, plan.product, shop) if plan.product else a
    assert t.words[0].home is not None
    k.call(method_contract(field, "reduce", plan.method.name), field.p - 1, output, t.words[0].home)
