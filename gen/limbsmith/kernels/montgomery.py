"""Montgomery reduction (1985): straight-line, or as calls to blocks or to the shared product."""

from dataclasses import dataclass
from typing import Literal

from limbsmith.ir.block_contracts import clear_contract
from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels.family import ROWS, Family, Tiling
from limbsmith.kernels.multiply_add import MultiplyAdd
from limbsmith.kernels.products import ProductPlan, block_tilings, block_widths, multiply
from limbsmith.kernels.rows import RowFamily
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import digits


@dataclass(frozen=True)
class MontgomeryPlan:
    calls: Literal["nothing", "strips", "products"] = "nothing"
    tiling: Tiling = ROWS
    columns: bool = False  # the family ignores the tiling

    def __str__(self) -> str:
        order = "halfword columns" if self.columns else str(self.tiling)
        return {
            "nothing": f"Montgomery by {order}",
            "strips": f"Montgomery by called {self.tiling}",
            "products": "Montgomery by two shared products",
        }[self.calls]


def straight_plans(shop: Workshop) -> list[MontgomeryPlan]:
    columns = not issubclass(shop.family, RowFamily)
    widths = shop.widths(shop.field.limbs)
    plans = [MontgomeryPlan(tiling=Tiling(width), columns=columns) for width in widths]
    zeros = digits(shop.field.p, shop.field.word_bits, shop.field.limbs).count(0)
    if issubclass(shop.family, MultiplyAdd) and 0 < zeros < shop.field.limbs / 3:
        plans += [MontgomeryPlan(tiling=Tiling(width, dense=True)) for width in widths[-2:]]
    return plans


def called_plans(shop: Workshop) -> list[MontgomeryPlan]:
    widths = block_widths(shop, shop.field.limbs)
    return [*(MontgomeryPlan("strips", Tiling(w)) for w in widths), MontgomeryPlan("products")]


def reduce(
    k: Family[Isa], t: Number, plan: MontgomeryPlan, shop: Workshop, scratch: Pointer
) -> Number:
    """Return t / R modulo p, below 2p. A plan with calls may overwrite one element at `scratch`."""
    field, n = shop.field, shop.field.limbs
    if plan.calls == "nothing":
        return k.montgomery(t, n, field, plan.tiling)
    low, high = k.split(t, n)
    bound = k.montgomery_bound(t.max, n, field)
    if plan.calls == "products":
        shared = ProductPlan("whole")
        k.note("m = t * -1/p modulo R.")
        factor = k.literal(-pow(field.p, -1, field.radix) % field.radix)
        m = k.split(multiply(k, low, factor, shared, shop), n)[0]
        k.note("The low half of t + m * p is zero.")
        return k.split(k.add(t, multiply(k, m, k.literal(field.p), shared, shop), bound), n)[1]
    source = k.in_memory(low, n)
    for start in range(0, n, plan.tiling.width):
        k.call(_shared_clear(shop, min(plan.tiling.width, n - start)), scratch, source)
        source = scratch
    k.note("Add the high half.")
    return k.add(k.load(scratch, field.p), high, bound // field.radix)


def _shared_clear(shop: Workshop, width: int) -> str:
    def write(k: Family[Isa], tiling: Tiling) -> None:
        k.output("r", k.montgomery(k.operand("a"), width, shop.field, tiling))

    contract = clear_contract(shop.field, width)
    if shop.judge.leader(contract.name) is None:
        shop.compete(contract, block_tilings(width), write, public=False)
    return contract.name
