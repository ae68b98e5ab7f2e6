"""What the C towers cost on a target, from the prices of its kernels. Only choices depend on it."""

from collections.abc import Mapping
from dataclasses import dataclass

from limbsmith.maths.fp2 import Pair


def multiple_additions(k: int) -> int:
    """Return the additions that give |k| a, by doubling and adding."""
    return max(abs(k).bit_length() + abs(k).bit_count() - 2, 0)


def pair_additions(k: Pair, beta: int) -> int:
    """Return the additions in Fp that give (k0 + k1 i) a."""
    multiples = sum(map(multiple_additions, (k[0], k[0], k[1], beta * k[1])))
    return multiples + 2 * all(k)


@dataclass(frozen=True)
class TowerCosts:
    """Names end in the degree of their field. A `wide` product is one without its reduction."""

    kernels: Mapping[str, float]  # and "fp_inv"
    xi_additions: int  # in Fp

    @property
    def mul1(self) -> float:
        return self.kernels["fp_mul"]

    @property
    def add1(self) -> float:
        return self.kernels["fp_add"]

    def _of(self, wide: int, squares: int, reductions: int, adds: float, wide_adds: float) -> float:
        """Price these counts of operations in Fp2."""
        k = self.kernels
        lazy, product = k["fp_add_lazy"], k["fp_mul_wide"]
        return (
            wide * (3 * product + 2 * lazy + 2 * k["fp_wide_sub_lazy"] + k["fp_wide_sub"])
            + squares * (2 * product + 3 * lazy)
            + 2 * (reductions * k["fp_reduce"] + adds * self.add1 + wide_adds * k["fp_wide_add"])
        )

    @property
    def _xi(self) -> float:
        return self.xi_additions / 2

    @property
    def mul2(self) -> float:
        return self._of(1, 0, 1, 0, 0)

    @property
    def inv2(self) -> float:
        return self.kernels["fp_inv"] + 4 * self.mul1

    @property
    def mul12(self) -> float:
        return self._of(18, 0, 6, 24, 36 + 7 * self._xi)

    @property
    def cyclotomic_sqr(self) -> float:
        return self._of(0, 9, 6, 21 + self._xi, 9 + 3 * self._xi)

    @property
    def compressed_sqr(self) -> float:
        return self._of(0, 6, 4, 14 + self._xi, 6 + 2 * self._xi)

    @property
    def decompress(self) -> float:
        """For each element, without the shared inversion."""
        return self._of(7, 3, 8, 14 + 2 * self._xi, 3)

    @property
    def projective_step(self) -> float:
        """A doubling and the product by its line, but for the product by 3b' that both need."""
        return self._of(16, 6, 14, 24, 20 + 3 * self._xi)

    @property
    def affine_step(self) -> float:
        """The same, with its share of the products for a shared inversion, but not that."""
        return self._of(15, 2, 13, 18 + self._xi, 8 + 2 * self._xi)
