"""The calls that `bench` makes of a curve's functions, and its table of ways to pair."""

from collections.abc import Mapping

from limbsmith.verify.curve.encodings import Encodings
from limbsmith.verify.curve.pairings import LOOPS, PRODUCTS
from limbsmith.verify.curve.scalars import scalar_bytes
from limbsmith.verify.curve.suite import Suite
from limbsmith.verify.operation import Operation
from limbsmith.verify.reports import PairingCost

MANY = 20  # pairs or terms, as Acar, Lauter, Naehrig and Shumow take

# What costs no more than an addition, or than its twin, is timed only if it is asked for.
_MINOR = (
    *("zero", "one", "copy", "select", "equal", "is_odd", "sub", "neg", "half", "conj", "mul_fp"),
    *("infinity", "generator", "from_affine", "bytes_on_curve", "affine_on_curve", "gt_inv"),
    *("fp2_from_bytes", "fp2_to_bytes", "fp12_from_bytes", "fp12_to_bytes", "gt_to_bytes"),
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


def usual_calls(suite: Suite) -> list[Operation]:
    """Return each function once: with a scalar as long as r, one pair in a loop, or MANY terms."""
    operations = [x for x in suite.tower() if all(n.value == 1 for n in x.lengths)]
    for points in suite.points:
        group, length = suite.group(points), scalar_bytes(points.curve)
        operations += group.of_fixed_size()
        operations += (group.multiplication(verb, length) for verb in ("mul", "mul_on_curve"))
        operations += (group.sum(verb, MANY, length) for verb in ("msm", "msm_vartime"))
        operations += Encodings(points).operations()
    operations += (x for x in suite.target_group.operations() if x.essential or not x.lengths)
    pairings = suite.pairings
    operations += (pairings.operation(name, 1) for name in (*LOOPS, "miller_loop_prepared"))
    operations += pairings.final_exponentiations()
    operations += map(pairings.operation, ("pairing", "pairing_exact", "pairing_prepared"))
    operations.append(pairings.preparation())
    operations += (pairings.operation(x, MANY) for x in (*PRODUCTS, "pairing_product_prepared"))
    return operations


def pairing_costs(costs: Mapping[str, float]) -> tuple[PairingCost, ...]:
    """Return the methods all of whose functions have a cost."""
    return tuple(
        PairingCost(method, round(sum(costs[x] for x in names) / share), names)
        for method, names, share in _METHODS
        if costs.keys() >= set(names)
    )
