"""The formulas that only the unit runs as kernels. Elsewhere their C loses little by its calls."""

from collections.abc import Callable, Mapping, Sequence

from limbsmith.ir.fused_contracts import Structure
from limbsmith.kernels.fused.expressions import Choose, Expression, Results, Row, reduced
from limbsmith.kernels.fused.formulas import run_formula
from limbsmith.kernels.fused.tower_formulas import Tower, fp6_product
from limbsmith.maths.ordinary_curve import LadderCurve
from limbsmith.maths.pairing_curve import PairingCurve


def _times(a: Expression, b: Expression) -> Expression:
    return reduced(a * b)


def co_z_step(a: Row) -> Results:
    """As ec_step in runtime/hardened/ec_mul_hardened.c."""
    x0, x1, n, w, z, _, _ = a
    y, e = _times(n, x1) + w, x0 - x1
    ee, f, yy = _times(e, e), _times(y, e), _times(y, y)
    nf, xee = _times(n, f), _times(x1, ee)
    wfee, t = _times(_times(w, f), ee), yy + nf
    double = _times(xee, xee) + wfee
    stepped = (xee - t) + (xee - yy), _times(wfee, yy), _times(z, f), _times(yy, t), double
    return {"r": [None, None, *stepped]}


def ladder_step(curve: LadderCurve, a: Row, u: Row) -> Results:
    """As in runtime/montgomery/lib_ladder.c."""
    f, g = _times(a[1], a[2]), _times(a[0], a[3])
    s, d = (Expression("choice", 1, operands=(a[i], a[i + 2])) for i in range(2))
    s, d, plus, minus = (_times(x, x) for x in (s, d, f + g, f - g))
    e = s - d
    twice = _times(s, d), _times(e, d + curve.a24 * e)
    return {"r": [y for x, z in (twice, (plus, _times(minus, u[0]))) for y in (x + z, x - z)]}


_TOWER_FORMULAS: Mapping[str, Callable[..., Results]] = {
    "fp6_mul": lambda t, a, b: {"r": list(map(reduced, fp6_product(t, a, b)))},
}


def run_unit_formula(
    name: str, structure: Structure, choose: Choose, inputs: Sequence[Row]
) -> Results:
    if name.endswith("co_z_step"):
        return co_z_step(*inputs)
    if isinstance(structure, LadderCurve):
        return ladder_step(structure, *inputs[:2])
    if isinstance(structure, PairingCurve) and name in _TOWER_FORMULAS:
        return _TOWER_FORMULAS[name](Tower(structure, choose), *inputs)
    return run_formula(name, structure, choose, inputs)
