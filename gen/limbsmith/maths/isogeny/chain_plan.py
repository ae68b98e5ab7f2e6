"""The strategies that the runtime follows for one prime on one target."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count

from limbsmith.maths.isogeny.strategies import Strategy, optimal_strategy
from limbsmith.spec.entries.isogeny import power_in

# Under `small`, the fewest saved points with which no chain is this much slower than it could be.
_SMALL_SLOWDOWN = 1.25
_RESOLUTION = 8  # kernels' costs are in eighths
# Products, squares and additions in Fp2, in runtime/isogeny.
_OPERATIONS = {
    "xz_double": (4, 2, 4),
    "xz_triple": (7, 5, 10),
    "xz_image3": (4, 2, 4),
    "xz_image4": (6, 2, 8),
}


@dataclass(frozen=True)
class ChainPlan:
    saved: int  # points
    strategies: Mapping[int, Strategy]  # by the degree of a step: 3 and 4


def longest_chains(p: int) -> dict[int, int]:
    """Return the most steps of each degree on a curve with (p + 1)^2 points, or on its twist."""
    twos, threes = (power_in(p**2 - 1, ell) for ell in (2, 3))
    return {3: max(threes, 1), 4: twos // 2}


def step_prices(costs: Mapping[str, float]) -> dict[int, tuple[int, int]]:
    """Return the price of a multiplication and of an image, from those of the kernels."""
    add, wide = costs["fp_add"], costs["fp_wide_sub"]
    in_fp2 = (
        costs.get("fp2_mul", 3 * (costs["fp_mul_wide"] + wide) + 2 * costs["fp_reduce"] + add),
        costs.get("fp2_sqr", 2 * (costs["fp_mul"] + add)),
        costs.get("fp2_add", 2 * add),
    )

    def price(name: str) -> int:
        in_c = sum(x * y for x, y in zip(_OPERATIONS[name], in_fp2, strict=True))
        return max(1, round(_RESOLUTION * costs.get(name, in_c)))

    return {
        3: (price("xz_triple"), price("xz_image3")),
        4: (2 * price("xz_double"), price("xz_image4")),
    }


def chain_plan(p: int, costs: Mapping[str, float], small: bool) -> ChainPlan:
    lengths, prices = longest_chains(p), step_prices(costs)

    def strategies(saved: int | None) -> dict[int, Strategy]:
        return {x: optimal_strategy(n, *prices[x], saved) for x, n in lengths.items()}

    best = strategies(None)
    if not small:
        halvings = (p.bit_length() // 2).bit_length()  # chains of other degrees have no table
        return ChainPlan(max(halvings, *(x.most_saved for x in best.values())), best)
    plans = (ChainPlan(saved, strategies(saved)) for saved in count(1))
    return next(
        plan
        for plan in plans
        if all(plan.strategies[x].costs[-1] <= _SMALL_SLOWDOWN * best[x].costs[-1] for x in best)
    )
