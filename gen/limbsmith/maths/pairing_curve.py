"""A BN or BLS12 curve with its tower, its twist and its generators."""

from dataclasses import dataclass

from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.maths.twists import Twists
from limbsmith.spec.curve import nearest_residue


@dataclass(frozen=True)
class PairingCurve(Twists):
    """E: y^2 = x^3 + b. b, beta and the parts of xi are the residues that lie nearest to 0.

    family, u, p, r, trace, h1, h2 and loop_count come from `Twists`.
    """

    b: int
    beta: int  # Fp2 = Fp[i] / (i^2 - beta)
    xi: Pair  # Fp6 = Fp2[v] / (v^3 - xi), and Fp12 = Fp6[w] / (w^2 - v)
    twist: str  # "D": y^2 = x^3 + b / xi. "M": y^2 = x^3 + b xi
    g1: tuple[int, int]
    g2: tuple[Pair, Pair]

    @property
    def fp2(self) -> Fp2:
        return Fp2(self.p, self.beta)

    @property
    def b_twist(self) -> Pair:
        return twist_constant(self.fp2, self.b, self.xi, self.twist)

    @property
    def twist_3b(self) -> Pair:
        """Three times the twist's b, as the residues that lie nearest to 0."""
        k0, k1 = (nearest_residue(3 * x, self.p) for x in self.b_twist)
        return k0, k1

    @property
    def pairing_power(self) -> int:
        """The fast final exponentiation gives the exact pairing to this power."""
        u = self.u
        return (2 * u * (6 * u**2 + 3 * u + 1) if self.family == "bn" else 3) % self.r


def twist_constant(fp2: Fp2, b: int, xi: Pair, twist: str) -> Pair:
    return fp2.mul((b, 0), fp2.inv(xi) if twist == "D" else xi)
