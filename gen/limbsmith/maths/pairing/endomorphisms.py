"""The endomorphisms of a pairing curve's groups, and whether they decide membership exactly.

rho(x, y) = (omega x, -y) multiplies G1 and G2 by p^2. psi, on the twist, multiplies G2 by p, as the
Frobenius map raises GT to it. A subgroup test applies a polynomial in one of these that kills the
subgroup. If it kills an element, so does the polynomial's norm. So the test is exact when that norm
and the order of the whole group share no factor but r.
"""

from math import gcd

from limbsmith.maths import affine
from limbsmith.maths.pairing.curve import PairingCurve


def g1_omega(curve: PairingCurve) -> int:
    """Return the cube root of 1 for which rho is p^2 on G1."""
    p = curve.p
    image = affine.multiply(p, curve.g1, p * p % curve.r)
    assert image is not None
    return image[0] * pow(curve.g1[0], -1, p) % p


def g2_omega(curve: PairingCurve) -> int:
    """Return the same for G2, where rho is psi^2."""
    delta = pow(curve.fp2.norm(curve.xi), (curve.p - 1) // 3, curve.p)
    return delta if curve.twist == "D" else pow(delta, -1, curve.p)


def g1_test_is_exact(curve: PairingCurve) -> bool:
    """The test is rho(P) = [u^2] P, where rho^2 - rho + 1 = 0."""
    return gcd(_norm((-(curve.u**2), 1), 1, 1), curve.h1 * curve.r) == curve.r


def g2_test_is_exact(curve: PairingCurve) -> bool:
    return gcd(_norm(_relation(curve), curve.trace, curve.p), curve.h2 * curve.r) == curve.r


def gt_test_is_exact(curve: PairingCurve) -> bool:
    """The test comes after one for the cyclotomic subgroup, and is exact for every u.

    Divided by r, the two numbers are polynomials in u. Their resultant is 6^52 on BN curves, and on
    BLS12 curves p = u modulo the first. Neither 2 nor 3 divides p^4 - p^2 + 1.
    """
    p = curve.p
    return gcd(sum(c * p**i for i, c in enumerate(_relation(curve))), p**4 - p**2 + 1) == curve.r


def _relation(curve: PairingCurve) -> tuple[int, ...]:
    """Return the coefficients of the polynomial in psi, from degree 0 up."""
    u = curve.u
    return (u + 1, u, u, -2 * u) if curve.family == "bn" else (u, -1)


def _norm(coefficients: tuple[int, ...], trace: int, degree: int) -> int:
    """Return the degree of a polynomial in a map f with f^2 - trace f + degree = 0."""
    a, b = 0, 0  # a + b f, by Horner's rule
    for c in reversed(coefficients):
        a, b = c - b * degree, a + b * trace
    return a * a + a * b * trace + b * b * degree
