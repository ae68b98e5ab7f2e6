"""Checks the points and orders of a `weierstrass` or `montgomery` curve, and finds its cofactor."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from limbsmith.maths import affine
from limbsmith.maths.affine import Point
from limbsmith.maths.ordinary.curve import LadderCurve, OrdinaryCurve, WeierstrassCurve
from limbsmith.maths.roots import is_square
from limbsmith.spec.curve import Curve
from limbsmith.spec.entries.ordinary import hasse_cofactors
from limbsmith.spec.wording import shown, spelt

# Past p = 229, the curve or its twist has a point that only the true order kills (Mestre).
_COUNTED_BELOW = 1 << 12
_WITNESSES = 24
_MOST_TRIED = 1 << 10  # cofactors


@lru_cache(maxsize=256)
def ordinary_curve(curve: Curve) -> OrdinaryCurve:
    """Raises InputError, with the key's place, for a wrong key."""
    return _weierstrass(curve) if curve.family == "weierstrass" else _montgomery(curve)


def _weierstrass(curve: Curve) -> WeierstrassCurve:
    assert curve.a is not None and curve.b is not None and curve.g and curve.r
    model = WeierstrassCurve(curve.p, curve.a, curve.b, curve.g, curve.r, 0)
    x, y = curve.g
    if y * y % curve.p != model.y_squared(x):
        hint = "No point has this x."
        if point := model.lift(x):
            hint = f"With this x, y is {spelt(point[1])} or its negative."
        raise curve.error("g", f"the generator is not on y^2 = x^3 + a x + b.\n  {hint}")
    if model.multiply(curve.g, curve.r) is not None:
        raise curve.error("r", "this is not the order of the generator: [r] g is not infinity.")
    return replace(model, h=_cofactor(curve, model))


def _montgomery(curve: Curve) -> LadderCurve:
    assert curve.a is not None and curve.x is not None and curve.r
    p, b = curve.p, curve.b or 1
    model = LadderCurve(p, curve.a, curve.x, curve.r, 0, curve.function or "")
    if not is_square(b * model.y_squared(curve.x), p):
        raise curve.error(
            "x",
            f"the base point is not on {'B ' * (b != 1)}y^2 = x^3 + A x^2 + x, but on its twist.\n"
            "  If the twist is meant, give its B.",
        )
    if model.multiply(curve.x, curve.r) is not None:
        raise curve.error("r", "this is not the order of the base point: [r] P is not infinity.")
    shift = curve.a * b * pow(3, -1, p)  # as in LadderCurve.multiply
    a4, a6 = (b * b - 3 * shift**2) % p, (2 * shift**3 - shift * b * b) % p
    return replace(model, h=_cofactor(curve, WeierstrassCurve(p, a4, a6, (0, 0), curve.r, 0)))


def _cofactor(curve: Curve, model: WeierstrassCurve) -> int:
    """r is known to divide the number of points. Above 4 sqrt(p), that settles the number."""
    possible = hasse_cofactors(model.p, model.r)
    if possible[1:] and model.p < _COUNTED_BELOW:
        squares = map(model.y_squared, range(model.p))
        points = 1 + sum(2 * is_square(x, model.p) if x else 1 for x in squares)
        fitting = [points // model.r]
    elif not possible[_MOST_TRIED:]:
        fitting = _fitting(model, possible) if possible[1:] else [possible[0]]
    elif curve.h is None:
        raise curve.error("r", "it is too short to settle the cofactor. Give h as well.")
    else:
        fitting = _fitting(model, range(curve.h, curve.h + 1))
    if curve.h is None:
        return fitting[0]
    if curve.h not in fitting:
        hint = f"\n  h: {shown(spelt(fitting[0]))} works." if fitting else ""
        raise curve.error("h", f"the curve does not have h r points.{hint}")
    return curve.h


def _fitting(model: WeierstrassCurve, cofactors: range) -> list[int]:
    """Return each h for which h r kills points of the curve, and the rest of 2p + 2 its twist's."""
    p, fitting = model.p, list(cofactors)
    for a, point, on_twist in islice(_points(model), _WITNESSES):
        orders = ((h, 2 * p + 2 - h * model.r if on_twist else h * model.r) for h in fitting)
        fitting = [h for h, order in orders if affine.multiply(p, point, order, a) is None]
    return fitting


def _points(model: WeierstrassCurve) -> Iterator[tuple[int, Point, bool]]:
    """With d = x^3 + a x + b, (d x, d^2) lies on the twist by d, whose a is a d^2."""
    p = model.p
    for x in range(p):
        if d := model.y_squared(x):
            yield model.a * d * d % p, (d * x % p, d * d % p), not is_square(d, p)
