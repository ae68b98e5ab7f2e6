"""Chooses which kernels to fuse, and how, by what each saves in a workload and costs in bytes."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from limbsmith.kernels.fused.expressions import Expression
from limbsmith.kernels.fused.workloads import Workload
from limbsmith.kernels.workshop import Standing
from limbsmith.maths.pairing.tower_costs import multiple_additions, pair_additions
from limbsmith.spec.target import Target

# Even within the budget, 4 KiB of code must take 1% off the workload: it fills caches or flash.
WORTH_OF_A_BYTE = 0.01 / 4096
_RAISE, _RAISES = 1.25, 40
_CALL_BYTES = 4  # of compiled C, for each call of a kernel
_ROUNDS = 3


class Price(NamedTuple):
    cost: float
    code_bytes: int


class Entrant(NamedTuple):
    name: str
    candidates: Sequence[Standing]
    in_c: Price


def price_in_c(
    results: Iterable[Expression], kernels: Mapping[str, float], beta: int, target: Target
) -> Price:
    """Estimate a formula as C would run it: one call of a kernel for each operation in Fp."""
    seen, waiting, calls = set[Expression](), list(results), list[str]()
    while waiting:
        if (x := waiting.pop()) not in seen:
            seen.add(x)
            waiting += x.operands
            calls += _kernels_of(x, beta)
    timing = target.timing
    overhead = timing.call + 3 * timing.alu
    return Price(sum(kernels[x] + overhead for x in sorted(calls)), _CALL_BYTES * len(calls))


def _kernels_of(x: Expression, beta: int) -> list[str]:
    if x.kind == "sum":
        scalings = (
            pair_additions(k, beta) if k[1] else x.degree * multiple_additions(k[0])
            for k in x.factors
        )
        additions = sum(scalings) + x.degree * max(len(x.factors) - 1, x.factors == ((-1, 0),))
        return ["fp_wide_add" if x.wide else "fp_add"] * additions
    if x.kind != "product":
        return {"half": ["fp_half"], "reduction": ["fp_reduce"]}.get(x.kind, []) * x.degree
    square = len(set(x.operands)) == 1
    if x.operands[1].degree == 1:
        return ["fp_sqr_wide" if square else "fp_mul_wide"] * x.degree
    by_beta = ["fp_wide_add"] * multiple_additions(beta)
    if square:
        return ["fp_mul_wide"] * 2 + ["fp_add_lazy"] * 3 + by_beta * 2
    return ["fp_mul_wide"] * 3 + ["fp_add_lazy", "fp_wide_sub_lazy"] * 2 + ["fp_wide_sub", *by_beta]


def choose(
    entrants: Sequence[Entrant], work: Workload, product_cost: float, target: Target
) -> dict[str, str]:
    """Return the method of each kernel that is worth fusing. Bytes grow dearer until all fit."""
    byte = WORTH_OF_A_BYTE * work.products * product_cost
    for _ in range(_RAISES):
        chosen = _choose_at(byte, entrants, work)
        sizes = {x: size for standing in chosen.values() for x, size in standing.sizes.items()}
        if sum(sizes.values()) <= target.fused_budget:
            return {x.name: chosen[x.name].method for x in entrants if x.name in chosen}
        byte *= _RAISE
    return {}


def _choose_at(byte: float, entrants: Sequence[Entrant], work: Workload) -> dict[str, Standing]:
    """Blocks are shared, so each kernel in turn takes what is best beside the others' choices.

    In the first round all are fused, or the first to need a block would have to pay for it alone.
    The blocks of split products pay only if all use them, so there each starts from its fastest.
    """
    chosen = {x.name: x.candidates[0] for x in entrants if not work.sums_products}
    for turn, (name, candidates, in_c) in product(range(_ROUNDS), entrants):
        chosen.pop(name, None)
        shared, runs = {x for other in chosen.values() for x in other.sizes}, work.runs[name]
        merits = [
            runs * x.cost + byte * sum(size for y, size in x.sizes.items() if y not in shared)
            for x in candidates
        ]
        # Everything stands on Fp2, whose kernels cost little more than the blocks that they share.
        pays = name.startswith("fp2") or min(merits) <= runs * in_c.cost + byte * in_c.code_bytes
        if pays or not turn:
            chosen[name] = candidates[merits.index(min(merits))]
    return chosen
