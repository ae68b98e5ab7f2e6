"""The optimal ate pairing as it is defined (Vercauteren, Optimal Pairings), to check others by.

Both points are taken into E(Fp12). Miller's function keeps its vertical lines, and the final
exponentiation is one plain power. Nothing is sparse, projective or cyclotomic.
"""

from limbsmith.maths.fp2 import Pair
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.reference_fp12 import ONE, ZERO, Fp12, Polynomial, W, fp12_over

_Point = tuple[Polynomial, Polynomial]


def target_field(curve: PairingCurve) -> Fp12:
    return fp12_over(curve.p, curve.beta, curve.xi)


def exact_pairing(
    curve: PairingCurve, p: tuple[int, int] | None, q: tuple[Pair, Pair] | None
) -> tuple[int, ...]:
    """Return e(p, q) as 12 values in the order of the tower's members. None is infinity."""
    field = target_field(curve)
    if p is None or q is None:
        return field.to_tower(ONE)
    at = field.from_tower(p[:1]), field.from_tower(p[1:])
    value = _optimal_ate_function(curve, _untwist(curve, q), at)
    return field.to_tower(field.pow(value, (curve.p**12 - 1) // curve.r))


def _untwist(curve: PairingCurve, q: tuple[Pair, Pair]) -> _Point:
    field = target_field(curve)
    w = W if curve.twist == "D" else field.inv(W)
    x, y = map(field.from_tower, q)
    return field.mul(x, field.pow(w, 2)), field.mul(y, field.pow(w, 3))


def _optimal_ate_function(curve: PairingCurve, q: _Point, at: _Point) -> Polynomial:
    field = target_field(curve)
    value, t = ONE, None
    # f(-n, Q) is f(n, -Q) times a power of a vertical line, which the final power removes.
    step = q if curve.loop_count > 0 else _negated(field, q)
    for bit in f"{abs(curve.loop_count):b}":
        t, line = _add(field, t, t, at)
        value = field.mul(field.mul(value, value), line)
        if bit == "1":
            t, line = _add(field, t, step, at)
            value = field.mul(value, line)
    if curve.family == "bn":  # 6u + 2 + p - p^2 + p^3 = 0 mod r
        for times, start in ((1, q), (2, _negated(field, q))):
            image = field.frobenius(start[0], times), field.frobenius(start[1], times)
            t, line = _add(field, t, image, at)
            value = field.mul(value, line)
    return value


def _negated(field: Fp12, a: _Point) -> _Point:
    return a[0], field.sub(ZERO, a[1])


def _add(
    field: Fp12, a: _Point | None, b: _Point | None, at: _Point
) -> tuple[_Point | None, Polynomial]:
    """Return a + b, and the value at `at` of a function with divisor (a) + (b) - (a + b) - (O)."""
    if a is None or b is None:
        return a or b, ONE
    mul, sub = field.mul, field.sub
    (x1, y1), (x2, y2) = a, b
    if b == _negated(field, a):
        return None, sub(at[0], x1)
    if a == b:
        slope = mul(field.scale(mul(x1, x1), 3), field.inv(field.scale(y1, 2)))
    else:
        slope = mul(sub(y2, y1), field.inv(sub(x2, x1)))
    x3 = sub(sub(mul(slope, slope), x1), x2)
    y3 = sub(mul(slope, sub(x1, x3)), y1)
    line = sub(sub(at[1], y1), mul(slope, sub(at[0], x1)))
    return (x3, y3), mul(line, field.inv(sub(at[0], x3)))
