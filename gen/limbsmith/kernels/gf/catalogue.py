"""Offers the candidates for every kernel of GF(2^m) or GF(3^m).

Each kernel has plans that leave more and more to private routines, and takes the first that fits.
Under `small`, it takes the one that adds least to the code of the kernels before it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from limbsmith.ir.contract import Contract
from limbsmith.ir.gf_contracts import gf_contracts, private_twin
from limbsmith.ir.passes import drop_unused
from limbsmith.kernels.gf.carryless_kernels import offer_carryless_kernels
from limbsmith.kernels.gf.linear import Linear, Plan, write_sum
from limbsmith.kernels.gf.products import offer_product
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import WHOLE_PRODUCT, GfWorkshop, Multiply, new_words
from limbsmith.kernels.workshop import Standing
from limbsmith.maths.gf.reference import reference_gf

# Under `small`: the most bytes of which a second copy is tolerated, and how much slower than the
# fastest a shorter plan may be. That is generous, since products take most of the time.
_SMALL_COPY_BYTES, _SMALL_SLOWDOWN = 96, 2.5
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
    offers.offer(contracts["fp_mul"], Linear.mul, products)
    begin(frobenius)
    offers.offer(contracts[frobenius], Linear.frobenius, linear)
    if p == 2 and shop.field.simd == "none" and shop.target.carryless:
        squares = [replace(x, carryless=True) for x in (first, last)]
        offers.offer(contracts[frobenius], Linear.frobenius, squares)
    offer_carryless_kernels(shop)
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

    def offer(
        self, contract: Contract, write: Writer, plans: Sequence[Plan], public: bool = True
    ) -> None:
        """The last plan is offered whatever its size."""
        shop, step_bytes = self.shop, 3 if self.shop.target.isa == "thumb1" else 5
        for plan in plans:
            k = new_words(shop.field, contract, shop.isa)
            write(linear := Linear(shop, self.multiply, self.twin, k, plan))
            if plan is plans[-1] or step_bytes * len(drop_unused(k.steps)) <= shop.straight_bytes:
                method = "; ".join(linear.stages)
                if all(x.method != method for x in shop.judge.ranking(contract.name)):
                    shop.judge.offer(method, k.finish(public))
                if shop.judge.ranking(contract.name)[0].within_budget and not self._sparing:
                    return
        if self._sparing:
            self._keep_shortest(contract)

    @property
    def _may_call(self) -> bool:
        return self.shop.straight_bytes < float("inf")

    @property
    def _sparing(self) -> bool:
        return self.shop.small and self._may_call

    def _keep_shortest(self, contract: Contract) -> None:
        judge, others = self.shop.judge, gf_contracts(self.shop.field).keys() - {contract.name}
        present = {name for x in others for y in judge.ranking(x)[:1] for name in y.sizes}
        tolerable = _SMALL_SLOWDOWN * min(x.cost for x in judge.ranking(contract.name))

        def merit(x: Standing) -> tuple[float, ...]:
            added = sum(size for name, size in x.sizes.items() if name not in present)
            return not x.within_budget, x.cost > tolerable, added, x.cost

        judge.keep(contract, min(judge.ranking(contract.name), key=merit).method)

    def twin(self, name: str) -> Contract:
        twin = private_twin(gf_contracts(self.shop.field)[name])
        if not self.shop.judge.ranking(twin.name):
            self._offer_part(twin, name, public=False)
        return twin

    def part(self, contract: Contract) -> bool:
        """Return whether this kernel calls its twin, as every other then should."""
        if not (self._sparing and self._is_shared(self.twin(contract.name))):
            self._offer_part(contract, contract.name, public=True)
            if self.shop.judge.ranking(contract.name)[0].within_budget:
                return False
        self._forward(contract, self.twin(contract.name))
        return True

    def _offer_part(self, contract: Contract, name: str, public: bool) -> None:
        self.offer(contract, *_PARTS[name], public)
        if WHOLE_PRODUCT in self.shop.judge.ranking(contract.name)[0].sizes:  # spare it a copy
            self._forward(contract, replace(contract, name=WHOLE_PRODUCT), public)

    def roots(self, contract: Contract, plans: Sequence[Plan]) -> None:
        field = self.shop.field
        weight = reference_gf(field.p, field.terms).root_weight
        additions = weight * (5 * field.p - 9)  # for each word of a part; six for each over GF(3)
        sparse = weight <= _SURELY_SPARSE
        if sparse or additions * -(-field.words // field.p) <= _MOST_ADDITIONS:
            self.offer(contract, Linear.root, plans)
        elif additions <= _MOST_ADDITIONS and self._may_call and not self.shop.small:
            self.offer(contract, Linear.root, plans[-1:])
        if not sparse:
            calling = (replace(x, shared_product=True) for x in plans)
            self.offer(
                contract, Linear.root, [replace(x, dense=True) for x in (plans[0], *calling)]
            )

    def sums(self, contract: Contract, same: Contract | None) -> None:
        """`same` is the kernel that computes the same, if there may be another."""
        shop, write = self.shop, partial(self._write_sum, name=contract.name)
        if same and same.name.endswith("add") and self._sparing:
            twin = private_twin(same)
            shop.compete(twin, [("word by word", None)], write, public=False)
            if self._is_shared(twin):
                self._forward(contract, twin)
                return
        shop.compete(contract, [("word by word", None)], write)

    def _write_sum(self, k: Words, _: None, name: str) -> None:
        write_sum(k, self.shop.field.p, name)

    def _is_shared(self, twin: Contract) -> bool:
        return self.shop.judge.ranking(twin.name)[0].sizes[twin.name] > _SMALL_COPY_BYTES

    def _forward(self, contract: Contract, twin: Contract, public: bool = True) -> None:
        def write(k: Words, _: None) -> None:
            k.invoke(twin, [k.pointer(x.name) for x in contract.parameters])

        method = f"shared: {self.shop.judge.ranking(twin.name)[0].method}"
        self.shop.compete(contract, [(method, None)], write, public)
