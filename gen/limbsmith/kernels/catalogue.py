"""Offers the candidates for every kernel of a field.

Parts compete before wholes: the best correction, reduction and product are found in the kernels
that have them alone, and only those are tried together.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from limbsmith.errors import InputError
from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.isa.base import Isa
from limbsmith.kernels import linear, modular, products
from limbsmith.kernels.adx import Adx
from limbsmith.kernels.barrett import BARRETT
from limbsmith.kernels.correction import Correction
from limbsmith.kernels.family import Family
from limbsmith.kernels.halfword import Halfword
from limbsmith.kernels.linear import LinearPlan
from limbsmith.kernels.mac import Mac
from limbsmith.kernels.modular import ModularPlan
from limbsmith.kernels.montgomery import MONTGOMERY
from limbsmith.kernels.multiply_add import PlainMul, PortableC, Umaal
from limbsmith.kernels.products import ProductPlan
from limbsmith.kernels.reduction import Method
from limbsmith.kernels.sparse import SPARSE
from limbsmith.kernels.umlal import Umlal
from limbsmith.kernels.workshop import Workshop
from limbsmith.spec.target import Target

METHODS = (MONTGOMERY, SPARSE, BARRETT)

# fp_reduce takes more than a product needs, which can mislead in a short field. In a longer one, a
# method whose fp_reduce costs this much more than the best cannot catch up in fp_mul.
_ALWAYS_TRIED_LIMBS, _HOPELESS = 4, 1.3


@dataclass(frozen=True)
class Winners:
    """The plans of the best kernels, on which larger ones build."""

    method: Method
    add: Correction
    subtract: Correction
    product: ProductPlan | None  # None: it calls the shared product
    square: ProductPlan | None
    reduce: ModularPlan
    mul: ModularPlan
    sqr: ModularPlan


def family_for(target: Target) -> type[Family[Isa]]:
    families: dict[str, type[Family[Isa]]] = {
        "adx": Adx,
        "mul": PlainMul,
        "umaal": PortableC if target.isa == "c" else Umaal,
        "umlal": Umlal,
        "halfword": Halfword,
        "mac": Mac,
        "dropin": Halfword,  # for what the unit leaves to the core
    }
    return families[target.multiplier]


def fitting_methods(p: int, wanted: str) -> list[Method]:
    """Return the methods that may compete. Montgomery's comes first, and so wins ties."""
    fitting = [method for method in METHODS if not method.misfit(p)]
    for method in METHODS:
        if method.name == wanted and method not in fitting:
            others = " or ".join(x.name for x in fitting)
            raise InputError(
                f"--reduction {wanted} does not fit this prime: {method.misfit(p)}.\n"
                f"  Use --reduction {others}, or leave the choice to auto."
            )
    return [method for method in fitting if wanted in (method.name, "auto")]


def offer_kernels(shop: Workshop, methods: list[Method], begin: Callable[[str], None]) -> Winners:
    """The best fp_mul decides the method, which every other kernel then follows.

    `begin` is told each kernel's name before its candidates are offered.
    """
    contracts = field_contracts(shop.field)
    winners: dict[str, LinearPlan] = {}
    for name, contract in contracts.items():
        twin = name if shop.field.lazy else name.removesuffix("_lazy")
        if twin in linear.WRITERS:
            begin(name)
            winners[name] = linear.compete(shop, contract, linear.WRITERS[twin], winners.get(twin))

    begin("fp_reduce")
    entrants = [_Entrant(shop, method, winners["fp_add"].correction) for method in methods]
    least = min(entrant.reduction_cost for entrant in entrants)
    if shop.field.limbs > _ALWAYS_TRIED_LIMBS:
        entrants = [x for x in entrants if x.reduction_cost <= _HOPELESS * least]

    begin("fp_mul_wide")
    product = _offer_wide(shop, contracts["fp_mul_wide"])
    begin("fp_mul")
    offers = [(entrant, entrant.offer("fp_mul", product)) for entrant in entrants]
    plans = {str(plan): (entrant, plan) for entrant, plan in offers}
    winner, mul = next(plans[x.method] for x in shop.judge.ranking("fp_mul") if x.method in plans)
    shop.judge.keep(winner.contracts["fp_mul"])
    shop.judge.keep(winner.contracts["fp_reduce"])

    begin("fp_sqr_wide")
    square = _offer_wide(shop, contracts["fp_sqr_wide"])
    begin("fp_sqr")
    sqr = winner.offer("fp_sqr", square)
    may_share = shop.small and not shop.never_calls and (mul.interleaved or mul.reduction)
    if may_share and 0 < shop.family.shares_mul_from <= shop.field.limbs:
        callers = [winner.contracts[name] for name in ("fp_mul", "fp_sqr")]
        modular.share_multiplication(winner.shop, mul, callers)
    add, subtract = (winners[name].correction for name in ("fp_add", "fp_sub"))
    return Winners(winner.method, add, subtract, product, square, winner.reduction, mul, sqr)


def _has_spare_bit(shop: Workshop, contract: Contract) -> bool:
    required = contract.parameters[1].requires
    return required is not None and 2 * required.below <= shop.field.radix


def _offer_wide(shop: Workshop, contract: Contract) -> ProductPlan | None:
    """Return the best plan, unless the kernel only calls the shared product."""
    n, square = shop.field.limbs, len(contract.parameters) == 2
    if shop.fits(n * n / (1 + square)):
        plans = products.straight_plans(shop, n, square, _has_spare_bit(shop, contract))
        best = products.compete(shop, contract, plans, public=True)
        if shop.standing(contract, best).within_budget:
            return best
    products.compete(shop, contract, [ProductPlan("whole", squares=not shop.small)], public=True)
    return None


class _Entrant:
    """One method of reduction. Making it offers its candidates for fp_reduce."""

    def __init__(self, shop: Workshop, method: Method, after_sum: Correction) -> None:
        self.shop = replace(shop, field=replace(shop.field, montgomery=method.montgomery))
        self.method, self.after_sum = method, after_sum
        self.contracts = field_contracts(self.shop.field)
        # A straight-line reduction leaves its result in registers and slots: staging gains nothing.
        plans = modular.straight_reductions(self.shop, method, replace(after_sum, staged=False))
        self.reduction = self._best("fp_reduce", plans, None)
        self.reduction_cost = shop.standing(self.contracts["fp_reduce"], self.reduction).cost

    def offer(self, name: str, product: ProductPlan | None) -> ModularPlan:
        shop, inner, square = self.shop, self.reduction.reduction, name == "fp_sqr"
        plans = []
        if (
            product
            and inner
            and shop.fits(shop.field.limbs**2 / (1 + square) + inner.products(shop))
        ):
            plans.append(replace(self.reduction, product=product))
            spare_bit = _has_spare_bit(shop, self.contracts[name])
            plans += modular.interleavings(shop, self.reduction, square, spare_bit)
        return self._best(name, plans, ProductPlan("whole", squares=not shop.small))

    def _best(self, name: str, plans: list[ModularPlan], shared: ProductPlan | None) -> ModularPlan:
        """Fall back on calls where no plan is within the budget."""
        shop, contract = self.shop, self.contracts[name]
        best = modular.compete(shop, contract, plans)
        if best and shop.standing(contract, best).within_budget:
            return best
        modular.offer_shared_reduction(shop, self.method, self.after_sum)
        calling = ModularPlan(self.method, self.after_sum, shared)
        return modular.compete(shop, contract, [calling]) or calling
