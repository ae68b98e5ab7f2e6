"""A name for a pairing's curve in domain tags."""

import hashlib

from limbsmith.maths.pairing.curve import PairingCurve


def suite_id(curve: PairingCurve) -> str:
    """Return a name such as BN254-0123456789abcdef. Signatures depend on it, so it is fixed."""
    numbers = (curve.u, curve.b, curve.beta, *curve.xi, *curve.g1, *curve.g2[0], *curve.g2[1])
    text = ",".join([curve.family, curve.twist, *(f"{x % curve.p:x}" for x in numbers)])
    digest = hashlib.sha256(text.encode()).hexdigest()
    return f"{curve.family.upper()}{curve.p.bit_length()}-{digest[:16]}"
