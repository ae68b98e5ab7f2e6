"""Which of a curve's functions `bench` leaves out unless asked, and its table of ways to pair."""

from collections.abc import Mapping

from limbsmith.verify.operation import Operation
from limbsmith.verify.reports import PairingCost

MANY = 20  # pairs or terms, as Acar, Lauter, Naehrig and Shumow take

# What costs no more than an addition, or than its twin, is timed only if it is asked for.
_MINOR = (
    *("zero", "one", "copy", "select", "equal", "is_odd", "sub", "neg", "half", "conj", "mul_fp"),
    *("infinity", "generator", "from_affine", "bytes_on_curve", "affine_on_curve", "gt_inv"),
    *("fp2_from_bytes", "fp2_to_bytes", "fp12_from_bytes", "fp12_to_bytes", "gt_to_bytes"),
    *("identity", "from_x", "from_a", "sidh_curve", "basis_a", "basis_b"),
)

# Each method, the functions whose costs add up to it, and how many pairings share that.
_METHODS = (
    ("default", ("pairing",), 1),
    ("projective", ("miller_loop_projective", "final_exp"), 1),
    ("affine", ("miller_loop_affine", "final_exp"), 1),
    (f"{MANY} at once", ("pairing_batch_with",), MANY),
    (f"product of {MANY}", ("pairing_product_with",), MANY),
    ("fixed argument", ("pairing_prepared",), 1),
    (f"fixed product of {MANY}", ("pairing_product_prepared",), MANY),
    ("final exponentiation", ("final_exp",), 1),
)


def is_minor(operation: Operation) -> bool:
    return operation.name.endswith(_MINOR)


def pairing_costs(costs: Mapping[str, float]) -> tuple[PairingCost, ...]:
    """Return the methods all of whose functions have a cost."""
    return tuple(
        PairingCost(method, round(sum(costs[x] for x in names) / share), names)
        for method, names, share in _METHODS
        if costs.keys() >= set(names)
    )
