"""Offers the candidates for every kernel of GF(2^m) or GF(3^m).

Each kernel has plans that leave more and more to private routines, and takes the first that fits.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from limbsmith.ir.contract import Contract
from limbsmith.ir.gf_contracts import gf_contracts, private_twin
from limbsmith.ir.passes import drop_unused
from limbsmith.kernels.gf.linear import Linear, Plan, write_sum
from limbsmith.kernels.gf.products import offer_product
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import GfWorkshop, Multiply, words_for
from limbsmith.maths.reference_gf import reference_gf

# Under `small`: the most bytes of which a second copy is tolerated, and that a linear kernel takes
# before it turns to calls.
_SMALL_COPY_BYTES, _SMALL_LINEAR_BYTES = 96, 512
# A root whose constants have no more terms than this never takes real products. One with more
# tries sums too, if they take no more than so many additions of words in one routine.
_SURELY_SPARSE, _MOST_ADDITIONS = 16, 2000

Writer = Callable[[Linear], None]
# The kernels that are parts of others.
_PARTS: dict[str, tuple[Writer, list[Plan]]] = {
    "fp_mul_wide": (Linear.mul_wide, [Plan()]),
    "fp_reduce": (Linear.reduce, [Plan(), Plan(sliding_sums=True)]),
}


def offer_gf_kernels(shop: GfWorkshop, begin: Callable[[str], None]) -> None:
    """`begin` is told each kernel's name before its candidates are offered."""
    contracts, p = gf_contracts(shop.field), shop.field.p
    frobenius, root = ("fp_sqr", "fp_sqrt") if p == 2 else ("fp_cube", "fp_cbrt")
    begin("fp_mul_wide")
    offers = _Offers(shop, offer_product(shop))
    shares_product = offers.part(contracts["fp_mul_wide"])
    begin("fp_reduce")
    shares_reduce = offers.part(contracts["fp_reduce"])

    first = Plan(shared_product=shares_product, shared_reduce=shares_reduce)
    last = Plan(sliding_shuffle=True, sliding_sums=True, shared_reduce=True, shared_product=True)
    linear = [first, replace(first, sliding_shuffle=True), last]
    begin("fp_mul")
    products = [first, replace(first, shared_reduce=True), replace(last, sliding_shuffle=False)]
    offers.first_fitting(contracts["fp_mul"], Linear.mul, products)
    begin(frobenius)
    offers.first_fitting(contracts[frobenius], Linear.frobenius, linear)
    begin(root)
    offers.roots(contracts[root], linear)
    for name, contract in contracts.items():
        if not shop.judge.ranking(name):
            begin(name)
            offers.sums(contract, contracts[name.replace("sub", "add")] if p == 2 else None)


@dataclass(frozen=True)
class _Offers:
    shop: GfWorkshop
    multiply: Multiply

    def first_fitting(
        self, contract: Contract, write: Writer, plans: Sequence[Plan], public: bool = True
    ) -> None:
        """The last plan is taken whatever its size."""
        shop, most = self.shop, self.shop.straight_bytes
        if shop.small and most < float("inf"):
            most = min(most, _SMALL_LINEAR_BYTES)
        for plan in plans:
            k = words_for(shop.field, contract, shop.isa)
            write(Linear(shop, self.multiply, self.twin, k, plan))
            step_bytes = 3 if shop.target.isa == "thumb1" else 5
            if plan is plans[-1] or step_bytes * len(drop_unused(k.steps)) <= most:
                routine = k.finish(public)
                method = _described(shop, write, plan, routine.callees)
                shop.judge.offer(method, routine)
                if shop.judge.ranking(contract.name)[0].within_budget:
                    return

    def twin(self, name: str) -> Contract:
        twin = private_twin(gf_contracts(self.shop.field)[name])
        if not self.shop.judge.ranking(twin.name):
            self.first_fitting(twin, *_PARTS[name], public=False)
        return twin

    def part(self, contract: Contract) -> bool:
        """Return whether this kernel calls its twin, as every other then should."""
        if shared := self.shop.small and self._is_shared(self.twin(contract.name)):
            self._forward(contract, self.twin(contract.name))
        else:
            self.first_fitting(contract, *_PARTS[contract.name])
        return shared

    def roots(self, contract: Contract, plans: Sequence[Plan]) -> None:
        field = self.shop.field
        weight = sum(x[0].bit_count() for x in reference_gf(field.p, field.terms).rho_powers)
        additions = weight * (5 * field.p - 9)  # for each word of a part; six for each over GF(3)
        sparse = weight <= _SURELY_SPARSE
        if sparse or additions * -(-field.words // field.p) <= _MOST_ADDITIONS:
            self.first_fitting(contract, Linear.root, plans)
        elif additions <= _MOST_ADDITIONS and not self.shop.small:
            self.first_fitting(contract, Linear.root, plans[-1:])
        if not sparse:
            self.first_fitting(contract, Linear.root, [replace(x, dense=True) for x in plans])

    def sums(self, contract: Contract, same: Contract | None) -> None:
        """`same` is the kernel that computes the same, if there may be another."""
        shop, write = self.shop, partial(self._write_sum, name=contract.name)
        if same and same.name.endswith("add") and shop.small:
            twin = private_twin(same)
            shop.compete(twin, [("word by word", None)], write, public=False)
            if self._is_shared(twin):
                self._forward(contract, twin)
                return
        shop.compete(contract, [("word by word", None)], write)

    def _write_sum(self, k: Words, _: None, name: str) -> None:
        write_sum(k, self.shop.field.p, name)

    def _is_shared(self, twin: Contract) -> bool:
        size = self.shop.judge.ranking(twin.name)[0].sizes[twin.name]
        return size > _SMALL_COPY_BYTES and self.shop.straight_bytes < float("inf")

    def _forward(self, contract: Contract, twin: Contract) -> None:
        def write(k: Words, _: None) -> None:
            k.invoke(twin, [k.pointer(x.name) for x in contract.parameters])

        method = f"shared: {self.shop.judge.ranking(twin.name)[0].method}"
        self.shop.compete(contract, [(method, None)], write)


def _described(shop: GfWorkshop, write: Writer, plan: Plan, callees: Sequence[str]) -> str:
    def blocks(name: str) -> str:
        return " in blocks" * any(x.startswith(name) for x in callees)

    product = f"{'shared ' * ('shared_mul_wide' in callees)}product"
    reduction = f"{'shared' if 'shared_reduce' in callees else 'sparse'} reduction{blocks('fold')}"
    sums = f"{product} by a constant" if plan.dense else f"shifted sums{blocks('root_terms')}"
    steps: dict[Writer, list[str]] = {
        Linear.mul_wide: [product],
        Linear.mul: [product, reduction],
        Linear.reduce: [reduction],
        Linear.frobenius: [f"spreading{blocks('spread')}", reduction],
        Linear.root: [f"gathering{blocks('gather')}", sums, reduction],
    }
    return ", ".join(steps[write])
