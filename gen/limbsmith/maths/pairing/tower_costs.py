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

    kernels: Mapping[str, float]  # those of Fp, any fused ones, and "fp_inv"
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
        return self.kernels.get("fp2_mul", self._of(1, 0, 1, 0, 0))

    @property
    def narrow_mul2(self) -> float:
        """With each of its three products reduced."""
        k = self.kernels
        return 3 * (self.mul1 + k["fp_sub"]) + 2 * k["fp_add_lazy"]

    @property
    def inv2(self) -> float:
        return self.kernels["fp_inv"] + 4 * self.mul1

    @property
    def mul12(self) -> float:
        return self.kernels.get("fp12_mul", self._of(18, 0, 6, 24, 36 + 7 * self._xi))

    @property
    def cyclotomic_sqr(self) -> float:
        in_c = self._of(0, 9, 6, 21 + self._xi, 9 + 3 * self._xi)
        return self.kernels.get("fp12_cyclotomic_sqr", in_c)

    @property
    def compressed_sqr(self) -> float:
        in_c = self._of(0, 6, 4, 10 + self._xi, 6 + 2 * self._xi)
        return self.kernels.get("fp12_compressed_sqr", in_c)

    @property
    def decompress(self) -> float:
        """For each element, without the shared inversion."""
        return self._of(7, 3, 8, 14 + 2 * self._xi, 3) + 8 * self.mul1

    @property
    def projective_step(self) -> float:
        """A doubling and the product by its line, but for the product by 3b' that both need."""
        doubling = self._of(3, 6, 8, 16, 3) + 4 * self.mul1
        product = self._of(13, 0, 6, 8, 17 + 3 * self._xi)
        fused = self.kernels.get
        return fused("tangent_and_double", doubling) + fused("fp12_mul_line", product)

    @property
    def affine_step(self) -> float:
        """The same, with its share of the products for a shared inversion, but not that."""
        doubling = self._of(0, 2, 2, 8, 0) + 5 * self.mul2 + 4 * self.mul1
        product = self._of(10, 0, 6, 10 + self._xi, 8 + 2 * self._xi)
        return doubling + self.kernels.get("fp12_mul_affine_line", product)
