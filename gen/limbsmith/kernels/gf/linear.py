"""The kernels that are linear over GF(p), and those that add a reduction to a product."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from limbsmith.ir.contract import Contract
from limbsmith.ir.form import CALL
from limbsmith.ir.program import Pointer
from limbsmith.kernels.gf import shuffles
from limbsmith.kernels.gf.digits import Digits
from limbsmith.kernels.gf.pieces import Pieces, Series
from limbsmith.kernels.gf.reduction import remainder
from limbsmith.kernels.gf.sliding import Sliding, frame_planes
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import COMB, WHOLE_PRODUCT, GfWorkshop, Multiply
from limbsmith.maths.gf.reference import reference_gf

T = TypeVar("T")


def write_sum(k: Words, p: int, name: str) -> None:
    """Write any kernel that treats each word alone."""
    d, count = Digits(k, p), k.contract.parameters[0].limbs // k.span // (p - 1)
    a, *rest = (d.read(k.pointer(x.name), count) for x in k.contract.parameters[1:])
    sign = -1 if name.endswith(("sub", "neg")) else 1
    d.write(k.pointer("r"), d.sum(a, rest[0], sign) if rest else d.sum([], a, sign), count)


@dataclass(frozen=True)
class Plan:
    """What is left to private routines; by default, nothing."""

    sliding_shuffle: bool = False
    sliding_sums: bool = False  # reduction, and a root's sums
    shared_reduce: bool = False
    shared_product: bool = False
    dense: bool = False  # a root takes real products
    carryless: bool = False  # a square of scalar words is left to PCLMULQDQ


@dataclass(frozen=True)
class Linear:
    """Each public method writes the whole of a kernel."""

    shop: GfWorkshop
    multiply: Multiply
    twin: Callable[[str], Contract]  # offers the private twin of fp_mul_wide or fp_reduce
    k: Words
    plan: Plan
    stages: dict[str, None] = field(default_factory=dict)  # what it did, for a reader

    @cached_property
    def w(self) -> Pieces:
        return Pieces(self.k, self.shop.field.p)

    @property
    def _sliding(self) -> Sliding:
        return Sliding(self.shop, self.w)

    def mul_wide(self) -> None:
        field = self.shop.field
        product = self._product(self.k.pointer("a"), self.k.pointer("b"), 2 * field.m - 1)
        self.w.write(self.w.planes(self.k.pointer("r"), 2 * field.words), product, 2 * field.words)

    def mul(self) -> None:
        m = self.shop.field.m
        self._finish(self._product(self.k.pointer("a"), self.k.pointer("b"), 2 * m - 1))

    def reduce(self) -> None:
        self._finish(self._operand(2))

    def frobenius(self) -> None:
        a = self._operand()
        if self.plan.carryless:
            self.stages["PCLMULQDQ"] = None
            self._finish(self._sliding.squared(a))
        else:
            spread = Sliding.spread if self.plan.sliding_shuffle else None
            self._finish(self._stage("spreading", shuffles.spread, spread, a))

    def root(self) -> None:
        """For a = the sum of x^j a_j(x^p), the root is the sum of x^(j/p) a_j."""
        w, field, a = self.w, self.shop.field, self._operand()
        gf, one = reference_gf(field.p, field.terms), ((0, 1),)
        gather = Sliding.gathered if self.plan.sliding_shuffle else None
        parts = shuffles.classes(field.p, self._stage("gathering", shuffles.gathered, gather, a))
        if self.plan.dense:
            self.stages["products by constants"] = None
            products = map(self._times_constant, parts[1:], gf.rho_powers[1:])
            self._finish(w.products([(x, one) for x in (parts[0], *products)]))
        else:
            pairs = list(zip(parts, map(gf.terms_of, gf.rho_powers), strict=True))
            sums = Sliding.products if self.plan.sliding_sums else None
            self._finish(self._stage("shifted sums", Pieces.products, sums, pairs))

    def _stage(
        self,
        name: str,
        straight: Callable[[Pieces, T], Series],
        sliding: Callable[[Sliding, T], Series] | None,
        given: T,
    ) -> Series:
        start = len(self.k.steps)
        result = sliding(self._sliding, given) if sliding else straight(self.w, given)
        self.stages[name + " in blocks" * any(x.form is CALL for x in self.k.steps[start:])] = None
        return result

    def _operand(self, factors: int = 1) -> Series:
        field, count = self.shop.field, factors * self.shop.field.words
        planes = self.w.planes(self.k.pointer("a"), count)
        return self.w.read(planes, count, (1 << factors * (field.m - 1) + 1) - 1)

    def _times_constant(self, x: Series, constant: tuple[int, ...]) -> Series:
        w, k, n = self.w, self.k, self.shop.field.words
        a, b = (k.scratch(w.d.planes * n) for _ in "ab")
        w.write(w.planes(a, n), x, n)
        for start, plane in zip(w.planes(b, n), constant, strict=True):
            k.write(start, (k.pattern(plane >> k.bits * i & w.full) for i in range(n)))
        return self._product(
            a, b, max(0, w.possible(x).bit_length() + constant[0].bit_length() - 1)
        )

    def _product(self, a: Pointer, b: Pointer, count: int) -> Series:
        """Only the first `count` coefficients can be other than 0."""
        w, field = self.w, self.shop.field
        method = (self.shop.judge.ranking(WHOLE_PRODUCT) or self.shop.judge.ranking(COMB))[0].method
        self.stages["shared product" if self.plan.shared_product else method] = None
        if not self.plan.shared_product:
            return w.known(self.multiply(self.k, a, b), (1 << count) - 1)
        wide = self.k.scratch(2 * field.planes * field.words)
        self.k.invoke(self.twin("fp_mul_wide"), (wide, a, b))
        return w.known(w.d.read(wide, 2 * field.words), (1 << count) - 1)

    def _finish(self, c: Series) -> None:
        """Store c mod f at r."""
        w, field, r = self.w, self.shop.field, self.k.pointer("r")
        n, count = field.words, w.possible(c).bit_length() if self.plan.shared_reduce else 0
        # The twin pays only if there is much to reduce, and takes no more than a product.
        if 1.25 * field.m < count < 2 * field.m:
            self.stages["shared reduction"] = None
            planes = frame_planes(w, [c[i] for i in range(2 * n)])
            if not planes or planes != w.planes(planes[0], 2 * n):
                planes = w.planes(self.k.scratch(2 * field.planes * n), 2 * n)
                w.write(planes, c, 2 * n)
            self.k.invoke(self.twin("fp_reduce"), (r, planes[0]))
            return
        fold = Sliding.remainder if self.plan.sliding_sums else None
        rest = self._stage("sparse reduction", lambda v, x: remainder(v, field.terms, x), fold, c)
        w.write(w.planes(r, n), rest, n)
        if not w.possible(c) >> field.m:
            del self.stages["sparse reduction"]
