"""Exact products over GF(2) and GF(3): Karatsuba's method over leaves, or over called blocks."""

from dataclasses import dataclass, replace

from limbsmith.ir.contract import Contract
from limbsmith.ir.gf_contracts import gf_contracts, gf_product_contract
from limbsmith.ir.program import Pointer
from limbsmith.kernels.gf import karatsuba
from limbsmith.kernels.gf.binary_leaves import binary_leaves
from limbsmith.kernels.gf.comb import offer_comb
from limbsmith.kernels.gf.digits import Digits, Poly
from limbsmith.kernels.gf.leaf import Leaf
from limbsmith.kernels.gf.ternary_leaves import ternary_leaves
from limbsmith.kernels.gf.words import Words
from limbsmith.kernels.gf.workshop import WHOLE_PRODUCT, GfWorkshop, Multiply, in_pairs, new_words

_DOUBT = 1.05  # a cut whose estimate is this close to the best is written and priced too


@dataclass(frozen=True)
class _Inline:
    leaf: Leaf
    length: int  # of the longest factor that the leaf is given
    split: bool

    def __str__(self) -> str:
        return f"Karatsuba down to {self.length}-word " * self.split + self.leaf.name


@dataclass(frozen=True)
class _Calls:
    ways: int
    padded: bool = False  # a short last part calls the same block as the others

    def __str__(self) -> str:
        return f"{self.ways}-way Karatsuba over called {'equal ' * self.padded}parts"


_Plan = _Inline | _Calls


def offer_product(shop: GfWorkshop) -> Multiply:
    """Find the best way to multiply two elements, and offer the blocks that it calls."""
    field = shop.field
    if shop.choice.multiplication == "comb":
        comb = offer_comb(shop)
        return lambda k, a, b: _call(Digits(k, field.p), comb, field.words, a, b)
    whole = replace(gf_contracts(field)["fp_mul_wide"], name=WHOLE_PRODUCT)
    if field.p == 2 and field.simd == "none" and shop.target.carryless:
        return _in_vectors(shop, whole)

    planner = _Planner(shop)
    plan = planner.offer(whole, field.m)
    return lambda k, a, b: planner.multiply(k, plan, a, b, field.words, field.m)


def _in_vectors(shop: GfWorkshop, whole: Contract) -> Multiply:
    """Scalar kernels leave the product to PCLMULQDQ, and read it from memory."""
    field = shop.field
    paired = in_pairs(field)
    planner = _Planner(replace(shop, field=paired))
    plan = planner.offer(whole, field.m)

    def multiply(k: Words, a: Pointer, b: Pointer) -> Poly:
        if not planner.never_calls:
            return _call(Digits(k, 2), whole, field.words, a, b)
        vectors, result = new_words(paired, k.contract, shop.isa), k.scratch(2 * field.words)
        product = planner.multiply(vectors, plan, a, b, paired.words, field.m)
        Digits(vectors, 2).write(result, product, 2 * paired.words)
        k.steps += vectors.steps
        return Digits(k, 2).read(result, 2 * field.words)

    return multiply


class _Planner:
    """Short products compete as written. A long one is cut by an estimate from the short ones."""

    def __init__(self, shop: GfWorkshop) -> None:
        self._shop, self._field = shop, shop.field
        self.never_calls = shop.straight_bytes == float("inf")
        self._leaves = (binary_leaves if shop.field.p == 2 else ternary_leaves)(shop)
        self._inline_words = max(max(x.most_words, x.inline_words) for x in self._leaves)
        self._blocks: dict[int, Contract] = {}
        self._estimates: dict[int, dict[int, float]] = {}

    def offer(self, contract: Contract, count: int) -> _Plan:
        """Return the best plan for factors of `count` coefficients."""
        shop, length = self._shop, -(-count // self._field.lane_bits)

        def write(k: Words, plan: _Plan) -> None:
            product = self.multiply(k, plan, k.pointer("a"), k.pointer("b"), length, count)
            Digits(k, self._field.p).write(k.pointer("r"), product, 2 * length)

        def best(plans: list[_Plan]) -> _Plan | None:
            return shop.compete(contract, [(str(x), x) for x in plans], write, public=False)

        plans = self._inline_plans(length)
        plan = best(plans)
        if length > 1 and not self.never_calls and (shop.small or not self._straight(contract)):
            calls: list[_Plan] = [_Calls(ways) for ways in self._close_cuts(length)]
            plan = best([*plans, *calls, *[_Calls(2, padded=True)] * shop.small])
            if not self._fits(contract):
                plan = best([*plans, *calls, _Calls(2, shop.small)])
        assert plan is not None
        return plan

    def multiply(
        self, k: Words, plan: _Plan, a: Pointer, b: Pointer, length: int, count: int
    ) -> Poly:
        d = Digits(k, self._field.p)
        x, y = d.read(a, length), d.read(b, length)
        if isinstance(plan, _Inline):
            inner = karatsuba.down_to(d, plan.length, lambda *given: plan.leaf.multiply(k, *given))
            product = inner(x, y, count)
        else:
            product = karatsuba.karatsuba(d, x, y, count, plan.ways, self._caller(d, plan, length))
        return [*product, *[d.zero] * (2 * length - len(product))]

    def _caller(self, d: Digits, plan: _Calls, length: int) -> karatsuba.Product:
        size = karatsuba.part_length(length, plan.ways)
        rooms: dict[int, Pointer] = {}  # for each factor; every call uses the same

        def place(side: int, x: Poly, words: int) -> Pointer:
            if len(x) == words and (start := d.start(x)):
                return start
            if side not in rooms:
                rooms[side] = d.k.scratch(d.planes * size)
            d.write(rooms[side], x, words)
            return rooms[side]

        def call(x: Poly, y: Poly, count: int) -> Poly:
            words = size if plan.padded else len(x)
            product = _call(d, self._block(words), words, place(0, x, words), place(1, y, words))
            return product[: -(-(2 * count - 1) // d.k.bits)]

        return call

    def _block(self, length: int) -> Contract:
        if length not in self._blocks:
            self._blocks[length] = gf_product_contract(self._field, length * self._field.span)
            self.offer(self._blocks[length], length * self._field.lane_bits)
        return self._blocks[length]

    def _inline_plans(self, length: int) -> list[_Plan]:
        if self.never_calls and length > self._inline_words:
            return [self._repeated()]
        plans: list[_Plan] = []
        for leaf in self._leaves:
            if leaf.least_words <= length <= leaf.most_words:
                plans.append(_Inline(leaf, length, split=False))
            if length <= leaf.inline_words and (self.never_calls or not self._shop.small):
                # Other lengths would end in the same cuts as one of these.
                parts = {karatsuba.part_length(length, ways) for ways in (2, 3, 4, length)}
                fitting = {min(x, leaf.most_words) for x in parts if leaf.least_words <= x < length}
                plans += [_Inline(leaf, x, split=True) for x in sorted(fitting)]
        return plans

    def _repeated(self) -> _Inline:
        """Return the plan of the longest product that is always inline, for a longer one."""
        length = self._inline_words
        contract = gf_product_contract(self._field, length * self._field.span)
        plan = self.offer(contract, length * self._field.lane_bits)
        assert isinstance(plan, _Inline)
        return replace(plan, split=True)

    def _straight(self, contract: Contract) -> bool:
        """Return whether the best so far is one routine, which calls could hardly beat."""
        return self._fits(contract) and len(self._shop.judge.ranking(contract.name)[0].sizes) == 1

    def _fits(self, contract: Contract) -> bool:
        return any(x.within_budget for x in self._shop.judge.ranking(contract.name))

    def _close_cuts(self, length: int) -> list[int]:
        costs = self._cuts(length)
        return [ways for ways, cost in costs.items() if cost <= _DOUBT * min(costs.values())]

    def _cuts(self, length: int) -> dict[int, float]:
        """Return the estimated cost of each cut into called parts, by its count of parts."""
        if length not in self._estimates:
            p, timing = self._field.p, self._shop.target.timing
            addition = (5 * p - 9) * timing.alu + (p - 1) * (timing.load + timing.store / 2)

            def cost(ways: int) -> float:
                parts = sum(map(self._cost, karatsuba.product_lengths(length, ways, p)))
                return parts + addition * karatsuba.additions(length, ways, p)

            self._estimates[length] = {ways: cost(ways) for ways in karatsuba.splits(length)}
        return self._estimates[length]

    def _cost(self, length: int) -> float:
        if length > self._inline_words:
            return min(self._cuts(length).values())
        return self._shop.judge.ranking(self._block(length).name)[0].cost


def _call(d: Digits, block: Contract, words: int, a: Pointer, b: Pointer) -> Poly:
    result = d.k.scratch(2 * d.planes * words)
    d.k.invoke(block, (result, a, b))
    return d.read(result, 2 * words)
