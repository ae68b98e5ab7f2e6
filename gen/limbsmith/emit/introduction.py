"""What a folder holds, in words: for its header, its README and the output of `gen`."""

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.pairing_curve import PairingCurve
from limbsmith.spec.numbers import describe_prime


def introduction(manifest: Manifest) -> list[str]:
    curve, pairing, target = manifest.curve, manifest.pairing, manifest.target
    subject = "pairings over" if pairing else "arithmetic modulo"
    paragraphs = [
        f"Constant-time {subject} the {curve.p.bit_length()}-bit prime",
        f"p = {describe_prime(curve.p)}",
        *(curve_description(pairing) if pairing else ()),
        curve.note and f"{curve.id}: {curve.note}",
        curve.security and f"Security: {curve.security}",
        curve.caution and f"Caution: {curve.caution}",
        f"For {target.id}: {target.description}. Profile: {manifest.profile}.",
        "Enable the FPU before calling anything here: the kernels keep values in its registers."
        * target.uses_fpu,
        "The kernels are proved for all inputs; `limbsmith prove` proves them again."
        if manifest.proved
        else "The kernels are not proved.",
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def curve_description(curve: PairingCurve) -> list[str]:
    twisted = "b / xi" if curve.twist == "D" else "b xi"
    power = "2u (6u^2 + 3u + 1)" if curve.family == "bn" else "3"
    u = describe_prime(abs(curve.u))
    if curve.u < 0:
        u = f"-({u})" if " " in u else f"-{u}"
    real, imaginary = curve.xi
    xi = f"{real} {'-' if imaginary < 0 else '+'} {abs(imaginary)}i".replace(" 1i", " i")
    return [
        f"The curve is {curve.family.upper()}, with u = {u}: y^2 = x^3 + b, b = {curve.b}."
        f" G1, G2 and GT have the {curve.r.bit_length()}-bit prime order",
        f"r = {describe_prime(curve.r)}",
        f"Fp2 has i^2 = beta = {curve.beta}, Fp6 has v^3 = xi = {xi.removeprefix('0 + ')}, and Fp12"
        f" has w^2 = v. G2 lies on the {curve.twist}-type twist y^2 = x^3 + {twisted}."
        f" The default pairing is the optimal ate pairing to the power {power}.",
    ]
