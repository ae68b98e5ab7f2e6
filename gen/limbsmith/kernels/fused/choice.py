"""Chooses which kernels to fuse, and how, by what each saves in a pairing and costs in bytes."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from limbsmith.kernels.fused.expressions import Expression
from limbsmith.kernels.workshop import Standing
from limbsmith.maths.pairing_curve import PairingCurve
from limbsmith.maths.signed_digits import cheapest_digits, weight
from limbsmith.maths.tower_costs import multiple_additions, pair_additions
from limbsmith.spec.target import Target

# A target's size budget, spent on fused code, must take this share off the time of a pairing.
_WORTH_OF_BUDGET = 0.04
_PRODUCTS_PER_BIT = 200  # in Fp, in a pairing, for each bit of u
_CALL_BYTES = 8  # of compiled C, for each call of a kernel
_SPARSE_WEIGHT = 8  # up to this, a power by u runs on compressed squares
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
    return Price(sum(kernels[x] + overhead for x in sorted(calls)), _CALL_BYTES * len(calls) // 2)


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


def _runs(name: str, curve: PairingCurve) -> float:
    """Return about how often a kernel runs in a pairing, or in the other work that needs it."""
    bits, powers = curve.u.bit_length(), 3 if curve.family == "bn" else 5
    u_weight, loop_weight = (
        weight(cheapest_digits(abs(x), 1, 1)) for x in (curve.u, curve.loop_count)
    )
    sparse = u_weight <= _SPARSE_WEIGHT
    return {
        "fp12_compressed_sqr": powers * bits * sparse,
        "fp12_cyclotomic_sqr": bits if sparse else powers * bits,
        "chord_and_add": loop_weight + 1,
        "g1_jacobian_double": 4 * bits,
        "g1_jacobian_add_quick": 2 * bits,
    }.get(name, 8 * bits if name.startswith("fp2") else bits)


def choose(
    entrants: Sequence[Entrant], curve: PairingCurve, product_cost: float, target: Target
) -> dict[str, str]:
    """Return the method of each kernel that is worth fusing.

    Blocks are shared, so each kernel in turn takes what is best beside the others' choices. In the
    first round all are fused, or the first to need a block would have to pay for it alone.
    """
    pairing = _PRODUCTS_PER_BIT * curve.u.bit_length() * product_cost
    byte = _WORTH_OF_BUDGET * pairing / target.size_budget
    chosen: dict[str, Standing] = {}
    for turn in range(_ROUNDS):
        for name, candidates, in_c in entrants:
            shared = {
                x for other, standing in chosen.items() if other != name for x in standing.sizes
            }
            runs = _runs(name, curve)
            merits = [
                runs * x.cost + byte * sum(n for y, n in x.sizes.items() if y not in shared)
                for x in candidates
            ]
            chosen[name] = candidates[merits.index(min(merits))]
            # Everything stands on Fp2, whose kernels also give their blocks to the others.
            if (
                turn
                and not name.startswith("fp2")
                and min(merits) > runs * in_c.cost + byte * in_c.code_bytes
            ):
                del chosen[name]
    return {x.name: chosen[x.name].method for x in entrants if x.name in chosen}
