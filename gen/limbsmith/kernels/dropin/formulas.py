"""The formulas that only the unit runs as kernels. Elsewhere their C loses little by its calls."""

from collections.abc import Callable, Sequence

from limbsmith.ir.fused_contracts import Structure
from limbsmith.kernels.fused.expressions import Choose, Expression, Results, Row, reduced
from limbsmith.kernels.fused.formulas import run_formula
from limbsmith.kernels.fused.tower_formulas import Tower, fp6_product
from limbsmith.maths.ordinary.curve import LadderCurve
from limbsmith.maths.pairing.curve import PairingCurve

_Scaling = Callable[[Expression], Expression]
_MOST_BY_SUMS = 16  # a factor up to this takes at most five sums, which beat a product


def _times(a: Expression, b: Expression) -> Expression:
    return reduced(a * b)


def _square(a: Expression) -> Expression:
    return _times(a, a)


def _scaling(factor: int) -> _Scaling:
    """All products by a large factor share one copy of it, and keep their place in the order."""
    if factor <= _MOST_BY_SUMS:
        return lambda x: factor * x
    constant = Expression("constant", 1, value=(factor, 0))
    return lambda x: _times(constant, x)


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


def ladder_step(a24: _Scaling, a: Row, u: Row, c: Row) -> Row:
    """As in runtime/montgomery/lib_ladder.c. The first two products do without a[1], so the core
    can work that out under them if a step came before."""
    g, s = _times(a[0], a[3]), _square(_choice(a[0], a[2], c))
    f, d = _times(a[1], a[2]), _square(_choice(a[1], a[3], c))
    minus, e = _square(f - g), s - d
    w = d + a24(e)
    minus, plus = _times(minus, u[0]), _square(f + g)
    twice = _times(s, d), _times(e, w)
    return [y for x, z in (twice, (plus, minus)) for y in (x + z, x - z)]


def ladder_two_steps(a24: _Scaling, a: Row, c: Row, d: Row) -> Results:
    """The unit is idle between two calls of the driver, so this halves that time."""
    u = a[4:]
    return {"r": [*ladder_step(a24, ladder_step(a24, a, u, c), u, d), None]}


def run_unit_formula(
    name: str, structure: Structure, choose: Choose, inputs: Sequence[Row]
) -> Results:
    if name.endswith("co_z_step"):
        return co_z_step(*inputs)
    if name.endswith("co_z_recover"):
        return co_z_recover(*inputs)
    if isinstance(structure, LadderCurve):
        a24 = _scaling(structure.a24)
        if name == "ladder_two_steps":
            return ladder_two_steps(a24, *inputs)
        return {"r": ladder_step(a24, *inputs)}
    if isinstance(structure, PairingCurve) and name == "fp6_mul":
        return {"r": list(map(reduced, fp6_product(Tower(structure, choose), *inputs)))}
    return run_formula(name, structure, choose, inputs)
