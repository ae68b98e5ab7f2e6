"""The formula of each fused kernel.

A formula takes the members of its parameters, and returns what it writes to each. Where there are
several ways, it asks `choose`, and is then run once for each answer.
"""

from collections.abc import Callable, Mapping, Sequence

from limbsmith.ir.fused_contracts import Structure
from limbsmith.kernels.fused.expressions import Choose, Results, Row, reduced
from limbsmith.kernels.fused.isogeny_formulas import ISOGENY_FORMULAS
from limbsmith.kernels.fused.tower_formulas import TOWER_FORMULAS, Tower
from limbsmith.maths.pairing.curve import PairingCurve

_FP2_FORMULAS: Mapping[str, Callable[..., Results]] = {
    "fp2_add": lambda a, b: {"r": [a[0] + b[0]]},
    "fp2_sub": lambda a, b: {"r": [a[0] - b[0]]},
    "fp2_neg": lambda a: {"r": [-1 * a[0]]},
    "fp2_mul": lambda a, b: {"r": [reduced(a[0] * b[0])]},
    "fp2_mul_fp": lambda a, b: {"r": [reduced(a[0] * b[0])]},
    "fp2_sqr": lambda a: {"r": [reduced(a[0] * a[0])]},
}


def run_formula(name: str, structure: Structure, choose: Choose, inputs: Sequence[Row]) -> Results:
    if name in _FP2_FORMULAS:
        return _FP2_FORMULAS[name](*inputs)
    if isinstance(structure, PairingCurve):
        return TOWER_FORMULAS[name](Tower(structure, choose), *inputs)
    return ISOGENY_FORMULAS[name](choose, *inputs)
