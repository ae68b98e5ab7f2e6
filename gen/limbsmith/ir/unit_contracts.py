"""What the kernels compute that are fused only for the drop-in unit."""

from limbsmith.ir.fp2_contracts import Meaning, Meanings, Results, Row, same
from limbsmith.ir.ladder_contracts import unit_ladder_meanings
from limbsmith.maths.ordinary.curve import LadderCurve, WeierstrassCurve
from limbsmith.maths.pairing.curve import PairingCurve


def _fp6_product(curve: PairingCurve, a: Row, b: Row) -> Results:
    total = [a[0] * 0] * 3
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            total[(i + j) % 3] += x * y * (curve.xi if i + j >= 3 else 1)
    return {"r": total}


def _co_z_step(a: Row, c: Row, d: Row) -> Results:
    """runtime/hardened/ec_mul_hardened.c has the names."""
    x0, x1, n, w, z, _, _ = a
    y, e = w + n * x1, x0 - x1
    f, yy, ee = y * e, y * y, e * e
    total, double = yy * (yy + n * f), x1 * ee * x1 * ee + w * f * ee
    chosen = (total + (double - total) * x[0] for x in (c, d))
    return {"r": [*chosen, (x1 * ee - yy) * 2 - n * f, w * f * f * f, z * f, total, double]}


def _co_z_recover(s: Row, p: Row) -> Results:
    (x0, x1, n, _, d, _, _), (x, y, z) = s, p
    cube = d * d * d
    return {"r": [z * d * (n * n - x0 * 4) - x * cube * 2, y * cube + z * n * x1 * 4, z * cube]}


def _ladder(group: str) -> Meanings:
    summary = "r = a step of the co-Z ladder from a, with its next points chosen by c and d"
    types = same(f"{group}_rungs", "ra") | same("bool", "cd")
    yield f"{group}_co_z_step", Meaning(summary, types, _co_z_step)
    types = {"r": group, "s": f"{group}_rungs", "p": group}
    summary = "r = the point in which that ladder on p has ended"
    yield f"{group}_co_z_recover", Meaning(summary, types, _co_z_recover)


def unit_meanings(curve: PairingCurve | WeierstrassCurve | LadderCurve) -> Meanings:
    if isinstance(curve, LadderCurve):
        yield from unit_ladder_meanings(curve)
        return
    if isinstance(curve, WeierstrassCurve):
        yield from _ladder("point")
        return
    yield "fp6_mul", Meaning("r = a * b", same("fp6", "rab"), lambda *x: _fp6_product(curve, *x))
    yield from _ladder("g1")
    yield from _ladder("g2")
