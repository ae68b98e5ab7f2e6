"""From u to a whole curve: derive each key that a spec leaves out, and check each that it gives.

docs/specs.md states the default rule.
"""

from dataclasses import replace
from functools import lru_cache

from limbsmith.maths import affine
from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.maths.pairing.curve import PairingCurve, twist_constant
from limbsmith.maths.pairing.generators import first_generator, has_order_r, second_generator
from limbsmith.maths.pairing.swu import checked_swu
from limbsmith.maths.pairing.twists import Twists
from limbsmith.maths.roots import is_square
from limbsmith.spec.curve import Curve, nearest_residue
from limbsmith.spec.wording import spelt

# One mistyped g1 in six lies on some curve of the right order, but hardly ever with a small b.
_LARGEST_INFERRED_B = 1 << 32


@lru_cache(maxsize=256)
def pairing_curve(curve: Curve) -> PairingCurve:
    """Resolve a bn or bls12 curve. Raises InputError, with the key's place, for a wrong key."""
    assert curve.u is not None and curve.r is not None, f"{curve.id} has no pairing"
    twists = Twists(curve.family, curve.u, curve.p, curve.r)
    fp2 = Fp2(curve.p, _beta(curve, twists))
    b = _b(curve, twists, fp2)
    xi, twist = _xi_and_twist(curve, twists, fp2, b)
    g1 = first_generator(curve, twists, b)
    g2 = second_generator(curve, twists, fp2, twist_constant(fp2, b, xi, twist))
    plain = PairingCurve(curve.family, curve.u, curve.p, curve.r, b, fp2.beta, xi, twist, g1, g2)
    first, second = (
        checked_swu(curve, f"hash_g{group}", entry, plain.constant_term(group)) if entry else None
        for group, entry in enumerate((curve.hash_g1, curve.hash_g2), 1)
    )
    return replace(plain, hash_tag=curve.hash_tag, swu=(first, second))


def _beta(curve: Curve, twists: Twists) -> int:
    if curve.beta is None:
        return twists.default_beta()
    if is_square(curve.beta, curve.p):
        raise curve.error(
            "beta",
            f"{spelt(curve.beta)} is a square mod p, so Fp[i] / (i^2 - beta) is not a field.\n"
            f"  beta: {twists.default_beta()} works.",
        )
    return curve.beta


def _b(curve: Curve, twists: Twists, fp2: Fp2) -> int:
    if curve.b is not None and twists.is_curve(curve.b):
        return curve.b
    implied = (nearest_residue(b, curve.p) for b in _implied_b(curve, fp2))
    small = (b for b in implied if abs(b) <= _LARGEST_INFERRED_B)
    b = next(filter(twists.is_curve, small), None) or twists.default_b()
    if curve.b is None:
        return b
    cause = "has no point of order r over Fp" if curve.b else "is singular"
    raise curve.error(
        "b", f"with b = {spelt(curve.b)}, y^2 = x^3 + b {cause}.\n  b: {spelt(b)} works."
    )


def _implied_b(curve: Curve, fp2: Fp2) -> list[int]:
    """Return the values of b that would put the given generators on their curves."""
    implied = [affine.b_through(curve.p, curve.g1)] if curve.g1 else []
    if curve.g2 and curve.xi and any(curve.xi):
        b_twist = affine.twist_b_through(fp2, curve.g2)
        products = (fp2.mul(b_twist, factor) for factor in (curve.xi, fp2.inv(curve.xi)))
        implied += [real for real, imaginary in products if imaginary == 0]
    return implied


def _xi_and_twist(curve: Curve, twists: Twists, fp2: Fp2, b: int) -> tuple[Pair, str]:
    def working_xi() -> Pair:
        xi = _implied_xi(curve, twists, fp2, b) or twists.default_xi(b, fp2.beta, curve.twist)
        return nearest_residue(xi[0], curve.p), nearest_residue(xi[1], curve.p)

    xi = curve.xi or working_xi()
    twist = twists.twist_of(b, fp2.beta, xi)
    if twist is None:
        power = "square" if is_square(fp2.norm(xi), curve.p) else "cube"
        raise curve.error(
            "xi",
            f"{spelt(xi)} is a {power} in Fp2 (beta = {spelt(fp2.beta)}), so Fp2[w] / (w^6 - xi) "
            f"is not a field.\n  xi: {spelt(working_xi())} works.",
        )
    if curve.twist not in (None, twist):
        raise curve.error(
            "twist",
            f"with b = {spelt(b)} and xi = {spelt(xi)}, the {curve.twist}-type twist has the wrong "
            f"order to hold G2.\n  twist: {twist} works. To keep {curve.twist}, write "
            f"xi: {spelt(working_xi())}.",
        )
    return xi, twist


def _implied_xi(curve: Curve, twists: Twists, fp2: Fp2, b: int) -> Pair | None:
    """Return the xi that puts g2 in G2. xi as D is the same twist as 1 / xi as M: take the less."""
    if curve.g2 is None:
        return None
    ratio = fp2.mul(affine.twist_b_through(fp2, curve.g2), fp2.inv((b, 0)))
    if twists.twist_of(b, fp2.beta, ratio) != "M" or not has_order_r(twists, fp2, curve.g2):
        return None
    choices = {"D": fp2.inv(ratio), "M": ratio}
    if curve.twist:
        return choices[curve.twist]
    return min(choices.values(), key=lambda xi: sum(abs(nearest_residue(c, curve.p)) for c in xi))
