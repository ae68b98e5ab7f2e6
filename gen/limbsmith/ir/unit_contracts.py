"""What the kernels compute that are fused only for the drop-in unit."""

from limbsmith.ir.fp2_contracts import Meaning, Meanings, Results, Row, same
from limbsmith.maths.ordinary_curve import WeierstrassCurve
from limbsmith.maths.pairing_curve import PairingCurve


def _fp6_product(curve: PairingCurve, a: Row, b: Row) -> Results:
    total = [a[0] * 0] * 3
    for i, x in enumerate(a):
        for j, y in enumerate(b):
            total[(i + j) % 3] += x * y * (curve.xi if i + j >= 3 else 1)
    return {"r": total}


def _co_z_step(a: Row) -> Results:
    """runtime/hardened/ec_mul_hardened.c has the names."""
    x0, x1, n, w, z, _, _ = a
    y, e = w + n * x1, x0 - x1
    f, yy, ee = y * e, y * y, e * e
    total, double = yy * (yy + n * f), x1 * ee * x1 * ee + w * f * ee
    return {"r": [None, None, (x1 * ee - yy) * 2 - n * f, w * f * f * f, z * f, total, double]}


def _ladder(group: str) -> Meanings:
    summary = "r = a step of the co-Z ladder from a"
    yield f"{group}_co_z_step", Meaning(summary, same(f"{group}_rungs", "ra"), _co_z_step)


def unit_meanings(curve: PairingCurve | WeierstrassCurve) -> Meanings:
    if isinstance(curve, WeierstrassCurve):
        yield from _ladder("point")
        return
    yield "fp6_mul", Meaning("r = a * b", same("fp6", "rab"), lambda *x: _fp6_product(curve, *x))
    yield from _ladder("g1")
    yield from _ladder("g2")
