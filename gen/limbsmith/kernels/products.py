"""Double-width products and squares: straight-line, or as calls to smaller blocks."""

from dataclasses import dataclass, replace
from typing import Literal

from limbsmith.ir.block_contracts import product_contract, strip_contract
from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels.family import ROWS, Family, Tiling
from limbsmith.kernels.karatsuba import Part, half_length, karatsuba
from limbsmith.kernels.rows import RowFamily
from limbsmith.kernels.workshop import Workshop

# Up to this many limbs, repeating Karatsuba's inner levels costs little code and saves the calls.
_UNSHARED_LIMBS = 8


@dataclass(frozen=True)
class ProductPlan:
    calls: Literal["nothing", "halves", "strips", "whole"] = "nothing"
    tiling: Tiling = ROWS
    leaf: int = 0  # Karatsuba splits whatever is longer than this; 0 never splits
    squares: bool = True  # whether callees are dedicated squares, where both factors are one

    def __str__(self) -> str:
        if self.calls == "nothing":
            return (
                f"Karatsuba down to {self.leaf}-word {self.tiling}"
                if self.leaf
                else str(self.tiling)
            )
        return {
            "halves": "Karatsuba over called halves",
            "strips": f"called {self.tiling}",
            "whole": "the shared product",
        }[self.calls]


SHARED = ProductPlan("whole")


def multiply(
    k: Family[Isa],
    a: Number,
    b: Number | None,
    plan: ProductPlan,
    shop: Workshop,
    destination: Pointer | None = None,
) -> Number:
    """Return a * b, or a^2. A plan with calls leaves it in `destination`, or else in the frame."""
    length = max(len(a), len(b or a))
    if plan.calls == "nothing":
        if not plan.leaf or length <= plan.leaf:
            value = k.formula(a) * k.formula(a if b is None else b)
            z = k.square(a, plan.tiling) if b is None else k.product(a, b, plan.tiling)
            return k.claim(z, value, "z")
        inner = replace(plan, tiling=plan.tiling._replace(doubled=False))
        return karatsuba(k, a, b, length, lambda x, y, _: multiply(k, x, y, inner, shop))

    output = destination or k.buffer(2 * length)
    if plan.calls == "halves":
        places: dict[Part, Pointer | None] = {
            "low": output,
            "high": output.plus(2 * half_length(length)),
            "middle": None,
        }
        whole = replace(plan, calls="whole")
        return karatsuba(
            k, a, b, length, lambda x, y, at: multiply(k, x, y, whole, shop, places[at])
        )
    if plan.calls == "strips":
        return _by_strips(k, a, b or a, plan.tiling.width, shop, output)
    factors = [a] if b is None and plan.squares else [a, b or a]
    callee = _shared_product(shop, length, square=len(factors) == 1)
    x = k.in_memory(a, length)
    sources = [x if factor is a else k.in_memory(factor, length) for factor in factors]
    return k.call(callee, a.max * (b or a).max, output, *sources)


def _by_strips(
    k: Family[Isa], a: Number, b: Number, width: int, shop: Workshop, output: Pointer
) -> Number:
    length = max(len(a), len(b))
    x, y = k.in_memory(a, length), k.in_memory(b, length)
    k.store(output, [k.zero] * length)
    finished, running, rest = k.literal(0), k.literal(0), b
    for start in range(0, len(b), width):
        held, rest = k.split(rest, width)
        callee, bound = offer_strip(shop, length, len(held)), running.max + a.max * held.max
        running = k.call(callee, bound, output.plus(start), x, y.plus(start))
        done, running = k.split(running, width if rest.words else len(running))
        finished = k.joined(finished, done, start)
    return k.claim(k.number(finished.words, a.max * b.max), k.formula(finished), "z")


def straight_plans(shop: Workshop, length: int, square: bool, spare_bit: bool) -> list[ProductPlan]:
    """Return the plans for a kernel without loops: one routine, but for shared Karatsuba levels."""
    family, leaves = shop.family, shop.family.karatsuba_leaves
    if not shop.never_calls and length > max(_UNSHARED_LIMBS, 2 * max(leaves)):
        return [ProductPlan("halves")]
    doublings = [False, True][: 1 + (square and spare_bit and issubclass(family, RowFamily))]
    plans = []
    if length < 2 * max(leaves):
        plans += [ProductPlan(tiling=x) for both in doublings for x in shop.tilings(length, both)]
    # Leaves that end in the same split give the same code.
    by_depth = {((length - 1) // leaf).bit_length(): leaf for leaf in reversed(leaves)}
    for depth, leaf in by_depth.items():
        if depth and (length <= 4 * max(leaves) or leaf == leaves[0]):
            tilings = shop.tilings(-(-length >> depth))
            plans += [ProductPlan(tiling=tiling, leaf=leaf) for tiling in tilings[-2:]]
    return plans


def block_widths(shop: Workshop, length: int) -> list[int]:
    """Return how many words a called strip might take at once."""
    own, strip = [w for w in shop.family.widths(length) if w], shop.family.strip
    wanted = [strip // 2, strip, 2 * strip] if shop.small else own or [strip, 2 * strip]
    wanted = [width for width in wanted if width < length]
    return [w for w in wanted if shop.small or shop.fits(w * length)] or [min(2, length)]


def compete(
    shop: Workshop, contract: Contract, plans: list[ProductPlan], public: bool
) -> ProductPlan | None:
    square = len(contract.parameters) == 2

    def write(k: Family[Isa], plan: ProductPlan) -> None:
        b = None if square else k.operand("b")
        k.output("r", multiply(k, k.operand("a"), b, plan, shop, k.pointer("r")))

    return shop.compete(contract, [(str(plan), plan) for plan in plans], write, public)


def _shared_product(shop: Workshop, length: int, square: bool) -> Contract:
    contract = product_contract(shop.field, length, square)
    if not shop.judge.ranking(contract.name):
        plans = []
        if length == 1 or shop.fits(length**2 / (1 + square)):
            plans += straight_plans(shop, length, square, spare_bit=False)
        if length > min(shop.family.karatsuba_leaves) and (shop.small or length > _UNSHARED_LIMBS):
            plans.append(ProductPlan("halves"))
        if length > 1 and (shop.small or not plans):
            plans += [ProductPlan("strips", Tiling(w)) for w in block_widths(shop, length)]
        compete(shop, contract, plans, public=False)
    return contract


def offer_strip(shop: Workshop, length: int, width: int, public: bool = False) -> Contract:
    def write(k: Family[Isa], tiling: Tiling) -> None:
        r, a, b = map(k.operand, "rab")
        value = k.formula(r) + k.formula(a) * k.formula(b)
        k.output("r", k.claim(k.product(a, b, tiling, addend=r), value, "z"))

    contract = strip_contract(shop.field, length, width)
    shop.compete(contract, block_tilings(width), write, public)
    return contract


def block_tilings(width: int) -> list[tuple[str, Tiling]]:
    return [(str(x), x) for x in [Tiling(width)] + [ROWS] * (width == 1)]
