"""What the folder of a prime for isogenies is made from. p is 3 mod 4, so Fp2 has i^2 = -1."""

from dataclasses import dataclass

from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.spec.curve import Triple


@dataclass(frozen=True)
class Side:
    """One party to SIDH, with its basis of the points of order ell^e."""

    ell: int
    e: int
    basis: Triple


@dataclass(frozen=True)
class IsogenyParameters:
    family: str  # "isogeny": Fp2 and chains. "sidh": the exchange too. "csidh": the action, in Fp
    p: int
    A: Pair = (0, 0)  # of the starting curve, y^2 = x^3 + A x^2 + x
    sides: tuple[Side, ...] = ()  # sidh: a, then b
    ells: tuple[int, ...] = ()  # csidh: in the order of a secret's exponents

    @property
    def beta(self) -> int:
        return -1

    @property
    def fp2(self) -> Fp2:
        return Fp2(self.p, self.beta)

    @property
    def degree(self) -> int:
        """Of the coordinates' field, over Fp."""
        return 1 if self.family == "csidh" else 2
