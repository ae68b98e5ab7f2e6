"""An entry of any family, with the keys that it leaves out derived."""

from dataclasses import replace

from limbsmith.maths.gf.derive import with_gf_keys
from limbsmith.maths.isogeny.derive import with_isogeny_keys
from limbsmith.maths.ordinary.derive import ordinary_curve
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.spec.curve import Curve
from limbsmith.spec.families import ISOGENY_FAMILIES, ORDINARY_FAMILIES


def completed(curve: Curve) -> Curve:
    """Return the curve with every key filled in. A prime is complete as it is."""
    if curve.m:
        return with_gf_keys(curve)
    if curve.family in ISOGENY_FAMILIES:
        return with_isogeny_keys(curve)
    if curve.family in ORDINARY_FAMILIES:
        return replace(curve, h=ordinary_curve(curve).h)
    if curve.u is None:
        return curve
    c = pairing_curve(curve)
    return replace(curve, b=c.b, beta=c.beta, xi=c.xi, twist=c.twist, g1=c.g1, g2=c.g2)
