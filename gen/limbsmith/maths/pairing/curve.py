"""A BN or BLS12 curve with its tower, its twist and its generators."""

from dataclasses import dataclass

from limbsmith.maths.affine import TwistPoint, as_pairs
from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.maths.pairing.coordinates import Coordinate, CoordinateField
from limbsmith.maths.pairing.swu import SwuMap
from limbsmith.maths.pairing.twists import Twists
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
    hash_tag: str | None = None  # the curve's name in the ids of hash-to-curve suites
    swu: tuple[SwuMap | None, SwuMap | None] = (None, None)  # for G1 and G2. None: the generic map

    @property
    def fp2(self) -> Fp2:
        return Fp2(self.p, self.beta)

    @property
    def b_twist(self) -> Pair:
        return twist_constant(self.fp2, self.b, self.xi, self.twist)

    def generator(self, group: int) -> TwistPoint:
        """In G1 too a coordinate is a pair, whose imaginary part is 0."""
        return as_pairs(self.g1) if group == 1 else self.g2

    def constant_term(self, group: int) -> Coordinate:
        """Return b for G1, or the twist's for G2, in the field of that group's coordinates."""
        return CoordinateField(self.fp2, group)(self.b if group == 1 else self.b_twist)

    def effective_cofactor(self, group: int) -> int:
        """Return the multiple that clear_cofactor takes. For BLS12 it is h_eff of RFC 9380."""
        u = self.u
        if self.family == "bls12":
            return 1 - u if group == 1 else 3 * (u**2 - 1) * self.h2
        # Fuentes-Castaneda, Knapp and Rodriguez-Henriquez
        return 1 if group == 1 else -(18 * u**3 + 12 * u**2 + 3 * u + 1) * self.h2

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
