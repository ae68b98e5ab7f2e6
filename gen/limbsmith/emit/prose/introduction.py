"""What a folder holds, in words: for its header, its README and the output of `gen`."""

from limbsmith.emit.build_flags import limit_notes
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.prose.gf import gf_description, gf_heading, why_only_tested
from limbsmith.emit.prose.ordinary import ordinary_description
from limbsmith.emit.prose.protocols import protocol_description
from limbsmith.emit.selection import selection_text
from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.spec.spelling.describe import describe_prime

_MAC_NOTE = (
    "No chip has this extension: only limbsmith's emulator runs the kernels. They set bit 2 of"
    " CONTROL, which turns TST into a multiply-accumulate on r10:r9:r8, and clear it before they"
    " return. Call them privileged, with that bit clear. They assume that no interrupt is taken"
    " while it is set. On any other core their results are wrong, and the self-test returns false."
)
_UNIT_NOTE = (
    "No chip has this unit: only limbsmith's emulator runs the code. Every function expects the"
    " unit idle and leaves it idle, so only one may run at a time. RAM must lie at 0x20000000 or"
    " above, and flash below. The unit cannot read flash, so an operand there is first copied."
)
_UNIT_PROOF = (
    "The core's kernels are proved for all inputs. So are the programs of those that use the unit,"
    ' but the driver that runs them is only tested. "limbsmith prove" proves both again.'
)


def _proof_note(manifest: Manifest) -> str:
    if manifest.proved:
        return 'The kernels are proved for all inputs; "limbsmith prove" proves them again.'
    if manifest.met_the_prover:
        return _UNIT_PROOF
    why_not = f": {why_only_tested(manifest)}" if manifest.gf else ""
    return f"The kernels are not proved{why_not}."


def introduction(manifest: Manifest) -> list[str]:
    curve, target = manifest.curve, manifest.target
    paragraphs = [
        *(gf_heading(manifest) if manifest.gf else _prime_heading(manifest)),
        *structure_description(manifest),
        selection_text(manifest),
        curve.note and f"{curve.id}: {curve.note}",
        manifest.security and f"Security: {manifest.security}",
        manifest.caution and f"Caution: {manifest.caution}",
        f"For {target.id}: {target.description}. Profile: {manifest.profile}.",
        "Enable the FPU before calling anything here: the kernels keep values in its registers."
        * target.uses_fpu,
        _MAC_NOTE * (target.multiplier == "mac" and not manifest.gf),
        _UNIT_NOTE * target.has_unit,
        *limit_notes(target),
        _proof_note(manifest),
    ]
    return [paragraph for paragraph in paragraphs if paragraph]


def _prime_heading(manifest: Manifest) -> list[str]:
    p, subject = manifest.curve.p, "pairings over" if manifest.pairing else "arithmetic modulo"
    subject = f"Constant-time {'key agreement over' if manifest.ordinary else subject}"
    if manifest.isogeny:
        subject = "Isogenies over"
    return [f"{subject} the {p.bit_length()}-bit prime", f"p = {describe_prime(p)}"]


def structure_description(manifest: Manifest) -> list[str]:
    if manifest.gf:
        return gf_description(manifest)
    if manifest.isogeny:
        return _isogeny_description(manifest.isogeny)
    if manifest.ordinary:
        return ordinary_description(manifest.ordinary)
    if manifest.pairing:
        return curve_description(manifest.pairing) + protocol_description(manifest)
    return []


def _isogeny_description(parameters: IsogenyParameters) -> list[str]:
    if ells := parameters.ells:
        primes = f"{len(ells)} primes from {min(ells)} to {max(ells)}" if ells[1:] else f"{ells[0]}"
        return [f"Montgomery curves over Fp, isogenies of odd degree, and CSIDH with {primes}."]
    chains = (
        "Montgomery curves over Fp2 = Fp[i] / (i^2 + 1), and constant-time chains of isogenies."
    )
    degrees = " and ".join(f"{side.ell}^{side.e}" for side in parameters.sides)
    return [chains + f" The SIDH exchange has the degrees {degrees}." * bool(degrees)]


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
