"""About how often each kernel runs in the work that a folder is for."""

from collections.abc import Mapping
from typing import NamedTuple

from limbsmith.ir.fused_contracts import Structure, fusable
from limbsmith.maths.isogeny.chain_plan import longest_chains
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.signed_digits import cheapest_digits, weight

_PRODUCTS_PER_BIT = 200  # in a pairing, for each bit of u
_SPARSE_WEIGHT = 8  # up to this, a power by u runs on compressed squares
_PRODUCTS_PER_CALL = 20  # in a kernel of x-only arithmetic


class Workload(NamedTuple):
    products: int  # in Fp, in all
    runs: Mapping[str, int]
    sums_products: bool  # whether most products are added up before they are reduced


def workload(structure: Structure) -> Workload:
    if isinstance(structure, PairingCurve):
        return _pairing(structure)
    return _chains(structure)


def _pairing(curve: PairingCurve) -> Workload:
    """One pairing, and the other work that needs a kernel."""
    bits, powers = curve.u.bit_length(), 3 if curve.family == "bn" else 5
    u_weight, loop_weight = (
        weight(cheapest_digits(abs(x), 1, 1)) for x in (curve.u, curve.loop_count)
    )
    sparse = u_weight <= _SPARSE_WEIGHT
    usual = {x: 8 * bits if x.startswith("fp2") else bits for x in fusable(curve)}
    runs = {
        "fp12_compressed_sqr": powers * bits * sparse,
        "fp12_cyclotomic_sqr": bits if sparse else powers * bits,
        "chord_and_add": loop_weight + 1,
        "g1_jacobian_double": 4 * bits,
        "g1_jacobian_add_quick": 2 * bits,
    }
    return Workload(_PRODUCTS_PER_BIT * bits, usual | runs, True)


def _chains(structure: Structure) -> Workload:
    """A ladder, and the longest chains. One of n steps visits about n log n / 2 points each way."""
    bits, steps = structure.p.bit_length(), longest_chains(structure.p)
    threes, fours = (steps[x] * steps[x].bit_length() // 2 for x in (3, 4))
    runs = {
        "xz_double": 2 * fours + bits // 8,
        "xz_triple": threes,
        "xz_image3": 2 * threes,
        "xz_image4": 2 * fours,
        "xz_ladder_step": bits,
        "xz_add": bits // 8,
        "xz_codomain3": steps[3],
        "xz_codomain4": steps[4],
    }
    usual = dict.fromkeys(fusable(structure), bits // 8)
    return Workload(_PRODUCTS_PER_CALL * sum(runs.values()), usual | runs, False)
