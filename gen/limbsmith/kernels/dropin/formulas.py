"""The formulas that only the unit runs as kernels. Elsewhere their C loses little by its calls."""

from collections.abc import Sequence

from limbsmith.ir.fused_contracts import Structure
from limbsmith.kernels.fused.expressions import Choose, Expression, Results, Row, reduced
from limbsmith.kernels.fused.formulas import run_formula
from limbsmith.kernels.fused.tower_formulas import Tower, fp6_product
from limbsmith.maths.ordinary.curve import LadderCurve
from limbsmith.maths.pairing.curve import PairingCurve


def _times(a: Expression, b: Expression) -> Expression:
    return reduced(a * b)


def _choice(a: Expression, b: Expression, c: Row) -> Expression:
    return Expression("choice", a.degree, operands=(a, b, c[0]))


def co_z_step(a: Row, c: Row, d: Row) -> Results:
    """As ec_step in runtime/hardened/ec_mul_hardened.c. Two products are left to hide the turn."""
    x0, x1, n, w, z, _, _ = a
    y, e = _times(n, x1) + w, x0 - x1
    ee, f, yy = _times(e, e), _times(y, e), _times(y, y)
    nf, xee = _times(n, f), _times(x1, ee)
    wfee, t = _times(_times(w, f), ee), yy + nf
    both = _times(yy, t), _times(xee, xee) + wfee
    rest = (xee - t) + (xee - yy), _times(wfee, yy), _times(z, f)
    return {"r": [_choice(*both, c), _choice(*both, d), *rest, *both]}


def co_z_recover(s: Row, p: Row) -> Results:
    """As ec_recover there."""
    x0, x1, n, _, d, _, _ = s
    cube, zp = _times(_times(d, d), d), p[2]
    x, y, z = (_times(coordinate, cube) for coordinate in p)
    y += _times(_times(n, 4 * x1), zp)
    return {"r": [_times(_times(_times(n, n) - 4 * x0, d), zp) - 2 * x, y, z]}


def ladder_step(curve: LadderCurve, a: Row, u: Row, c: Row) -> Results:
    """As in runtime/montgomery/lib_ladder.c."""
    f, g = _times(a[1], a[2]), _times(a[0], a[3])
    s, d = (_choice(a[i], a[i + 2], c) for i in range(2))
    s, d, plus, minus = (_times(x, x) for x in (s, d, f + g, f - g))
    e = s - d
    twice = _times(s, d), _times(e, d + curve.a24 * e)
    return {"r": [y for x, z in (twice, (plus, _times(minus, u[0]))) for y in (x + z, x - z)]}


def run_unit_formula(
    name: str, structure: Structure, choose: Choose, inputs: Sequence[Row]
) -> Results:
    if name.endswith("co_z_step"):
        return co_z_step(*inputs)
    if name.endswith("co_z_recover"):
        return co_z_recover(*inputs)
    if isinstance(structure, LadderCurve):
        return ladder_step(structure, *inputs)
    if isinstance(structure, PairingCurve) and name == "fp6_mul":
        return {"r": list(map(reduced, fp6_product(Tower(structure, choose), *inputs)))}
    return run_formula(name, structure, choose, inputs)
