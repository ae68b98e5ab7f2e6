"""A `weierstrass` or `montgomery` curve in words, with what should give its user pause."""

from collections.abc import Iterator

from limbsmith.maths.ordinary.curve import LadderCurve, OrdinaryCurve
from limbsmith.spec.primality import is_prime
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.wording import spelt

_WEAK_EMBEDDING = 20  # up to this degree, a pairing moves logarithms to a field of feasible size


def ordinary_description(curve: OrdinaryCurve) -> list[str]:
    if isinstance(curve, LadderCurve):
        equation = f"y^2 = x^3 + A x^2 + x, with A = {spelt(curve.a)}"
        point = f"base point, at x = {spelt(curve.x)},"
    else:
        equation = f"y^2 = x^3 + a x + b, with a = {spelt(curve.a)} and b = {spelt(curve.b)}"
        point = "generator"
    return [
        f"The curve is {equation}. The cofactor is {spelt(curve.h)}, and the {point} has the"
        f" {curve.r.bit_length()}-bit prime order",
        f"r = {describe_prime(curve.r)}",
        *(f"Caution: {text}" for text in _weaknesses(curve)),
    ]


def _weaknesses(curve: OrdinaryCurve) -> Iterator[str]:
    p, r = curve.p, curve.r
    if r == p:
        yield "r = p, so logarithms on this curve are easy."
    elif degree := next((k for k in range(1, _WEAK_EMBEDDING + 1) if pow(p, k, r) == 1), 0):
        yield f"The embedding degree is {degree}, so logarithms are no harder than in that field."
    if isinstance(curve, LadderCurve):
        unit, twist = 1 << curve.cleared_bits, 2 * p + 2 - curve.h * r
        power = twist & -twist
        if curve.h > unit or power > unit or not is_prime(twist // power):
            yield (
                "Clamping does not clear every small factor from the orders of this curve and its"
                " twist, so a peer may learn part of a secret. Use each secret only once."
            )
