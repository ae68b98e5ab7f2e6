"""What a folder over GF(2^m) or GF(3^m) holds, in words."""

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.gf.eta_curve import EtaCurve
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.spelling.polynomials import field_text, polynomial_text


def gf_heading(manifest: Manifest) -> list[str]:
    field = manifest.field
    assert isinstance(field, GaloisField)
    subject = "eta-T pairings over" if manifest.eta else "arithmetic in"
    timing = "Constant-time" if manifest.constant_time else "Variable-time"
    return [
        f"{timing} {subject} {field_text(field.p, field.m)} = GF({field.p})[x] / f,",
        f"f = {polynomial_text(field.terms)}",
    ]


def gf_description(manifest: Manifest) -> list[str]:
    return [*(_curve(manifest.eta) if manifest.eta else ()), _form(manifest)]


def why_only_tested(manifest: Manifest) -> str:
    """Say why a folder's kernels are not proved, as a clause."""
    if manifest.target.isa == "c":
        return "portable C can only be tested"
    if manifest.gf and manifest.curve.p == 3:
        return "the results of ternary kernels are only tested"
    return "--no-prove was given" if manifest.constant_time else "the comb is only tested"


def _curve(curve: EtaCurve) -> list[str]:
    p, m, sign = curve.p, curve.m, "+" if curve.epsilon > 0 else "-"
    order = f"{p}^{m} {sign} {p}^{(m + 1) // 2} + 1 points"
    if curve.r:
        times = f"{curve.cofactor} times " * (curve.cofactor != 1)
        order += f", which is {times}a {curve.r.bit_length()}-bit prime"
    tower = "u^2 = u + 1 and v^2 = v + u" if p == 2 else "u^3 = u + 1 and v^2 = -1"
    return [
        f"The curve is {curve.equation}, with {order}."
        f" The pairing's values lie in {field_text(p, curve.k * m)}, which has {tower}."
    ]


def _form(manifest: Manifest) -> str:
    assert manifest.gf
    vectors, lanes = manifest.target.vectors.upper(), manifest.lanes_field
    if lanes:
        form = f"Vertical {vectors}: gfv has an element in each of {lanes.lanes} lanes."
        form += " Single elements are horizontal."
    elif manifest.gf.simd == "horizontal":
        form = f"Horizontal {vectors}: an element lies across vector registers."
    else:
        form = "Scalar form: an element lies in limbs."
    return form + "".join(f" The CPU must have {x.upper()}." for x in manifest.gf.features)
