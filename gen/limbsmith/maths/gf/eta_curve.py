"""The supersingular curves of the eta-T pairing: y^2 + y = x^3 + x, and y^2 = x^3 - x + 1."""

from dataclasses import dataclass

from limbsmith.maths.gf.reference import Gf, reference_gf
from limbsmith.spec.entries.gf import eta_order, eta_sign
from limbsmith.spec.gf_ring import Terms


@dataclass(frozen=True)
class EtaCurve:
    p: int
    terms: Terms
    r: int | None = None  # a prime factor of the order, where one is known. No formula needs it

    @property
    def m(self) -> int:
        return self.terms[0][0]

    @property
    def gf(self) -> Gf:
        return reference_gf(self.p, self.terms)

    @property
    def k(self) -> int:
        """The embedding degree, which is that of the tower."""
        return 2 * self.p

    @property
    def epsilon(self) -> int:
        return eta_sign(self.p, self.m)

    @property
    def order(self) -> int:
        """p^m + 1 + epsilon p^((m + 1) / 2)."""
        return eta_order(self.p, self.m)

    @property
    def cofactor(self) -> int | None:
        return self.r and self.order // self.r

    @property
    def equation(self) -> str:
        return "y^2 + y = x^3 + x" if self.p == 2 else "y^2 = x^3 - x + 1"
