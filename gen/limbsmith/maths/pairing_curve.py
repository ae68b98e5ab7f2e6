"""A BN or BLS12 curve with its tower, its twist and its generators."""

from dataclasses import dataclass

from limbsmith.maths.fp2 import Fp2, Pair


@dataclass(frozen=True)
class PairingCurve:
    """E: y^2 = x^3 + b. b, beta and the parts of xi are the residues that lie nearest to 0."""

    family: str  # "bn" or "bls12"
    u: int
    p: int
    r: int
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
    def trace(self) -> int:
        return 6 * self.u**2 + 1 if self.family == "bn" else self.u + 1

    @property
    def h1(self) -> int:
        """The cofactor of G1 in E(Fp)."""
        return (self.p + 1 - self.trace) // self.r

    @property
    def h2(self) -> int:
        """The cofactor of G2 in the twist over Fp2."""
        if self.family == "bn":
            return self.p - 1 + self.trace
        u = self.u
        return (u**8 - 4 * u**7 + 5 * u**6 - 4 * u**4 + 6 * u**3 - 4 * u**2 - 4 * u + 13) // 9

    @property
    def b_twist(self) -> Pair:
        return self.fp2.mul((self.b, 0), self.fp2.inv(self.xi) if self.twist == "D" else self.xi)

    @property
    def loop_count(self) -> int:
        return 6 * self.u + 2 if self.family == "bn" else self.u

    @property
    def pairing_power(self) -> int:
        """The fast final exponentiation gives the exact pairing to this power."""
        u = self.u
        return (2 * u * (6 * u**2 + 3 * u + 1) if self.family == "bn" else 3) % self.r
