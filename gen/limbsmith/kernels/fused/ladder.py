"""The step of the Montgomery ladder, as calls of a few blocks on loose numbers."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from limbsmith.ir.contract import Contract, Output, Parameter
from limbsmith.ir.form import HINT
from limbsmith.ir.formula import Formula
from limbsmith.ir.fused_contracts import fused_contract
from limbsmith.ir.lemmas import between, equation_text, lemma_lines, polynomial
from limbsmith.ir.program import Number, Pointer, Step
from limbsmith.kernels import products
from limbsmith.kernels.catalogue import Winners
from limbsmith.kernels.fused.loose import K, Loose
from limbsmith.kernels.products import ProductPlan
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import Field
from limbsmith.maths.ordinary_curve import LadderCurve

_A, _B = map(Formula.of, "ab")

Way = TypeVar("Way")


def folds(field: Field) -> bool:
    loose = Loose(field)
    return loose.can_fold(loose.wrap)


def ladder_obstacle(shop: Workshop, winners: Winners) -> str:
    if not folds(shop.field):
        return "a ladder step needs p = 2^k - c, with a short c and a few spare bits"
    if shop.field.montgomery:
        return "a ladder step needs plain form"
    if not (winners.product and winners.square):
        return "a straight-line product would not fit the size budget"
    return ""


def offer_ladder(shop: Workshop, curve: LadderCurve) -> list[str]:
    """Return the kernel's name, unless it is over the budget."""
    contract, blocks = fused_contract("ladder_step", curve, shop.field), _Blocks(shop, curve.a24)
    shop.compete(contract, [("calls on loose numbers", blocks)], _write_step)
    size = sum(shop.judge.ranking(contract.name)[0].sizes.values())
    return [contract.name] * (size <= shop.target.fused_budget)


class _Blocks:
    """A product takes any limbs, and gives a folded number. Sums take those, and give any limbs."""

    def __init__(self, shop: Workshop, a24: int) -> None:
        self._shop, self._loose, self.a24 = shop, Loose(shop.field), a24
        loose, radix = self._loose, shop.field.radix
        folded = loose.below(loose.wrap)
        self.product = self._product("product", _A * _B, folded)
        self.square = self._product("square", _A * _A, folded)

        def butterfly(k: K, way: tuple[int, bool], a: Number, b: Number) -> list[Number]:
            k.batch = way[0]
            k.output("r0", loose.add(k, a, b, one_pass=way[1]))
            a, b = map(k.operand, "ab")
            return [loose.subtract(k, a, b)]

        def difference(k: K, batch: int, a: Number, b: Number) -> list[Number]:
            k.batch = batch
            return [loose.subtract(k, a, b)]

        batches = {f"loading {x or 1} at a time": x for x in shop.batches}
        passes = {"one pass": True, "two passes": False}
        ways = {f"{x}, {y}": (batches[y], passes[x]) for x in passes for y in batches}
        self.butterfly = self._block(
            "butterfly", [folded] * 2, [_A + _B, _A - _B], radix, ways, butterfly
        )
        self.difference = self._block(
            "difference", [folded] * 2, [_A - _B], radix, batches, difference
        )
        # A long a24 takes a whole product, and then this block only adds.
        self.scales = loose.can_fold(a24)
        factor = a24 if self.scales else 1
        self.sum = self._block(
            "sum",
            [folded, radix],
            [_A + _B * factor],
            radix,
            {"one pass": factor},
            lambda k, m, a, b: [loose.fold(k, a, b, m)],
        )

    def _product(self, stem: str, value: Formula, below: int) -> Contract:
        shop, square = self._shop, stem == "square"

        def write(k: K, plan: ProductPlan, a: Number, b: Number | None = None) -> list[Number]:
            return [self._loose.reduce(k, products.multiply(k, a, b, plan, shop))]

        plans = products.straight_plans(shop, shop.field.limbs, square, spare_bit=False)
        ways = {f"{plan}; one fold": plan for plan in plans}
        return self._block(stem, [shop.field.radix] * (2 - square), [value], below, ways, write)

    def _block(
        self,
        stem: str,
        inputs: Sequence[int],
        values: Sequence[Formula],
        below: int,
        ways: dict[str, Way],
        write: Callable[..., list[Number]],
    ) -> Contract:
        """`inputs` are bounds. `write` returns the last results, having stored any others."""
        p, n = self._shop.field.p, self._shop.field.limbs
        result = Parameter("r", "fp2" if values[1:] else "fp", n, None, parts=len(values))
        given = [
            Parameter(x, "fp", n, between(0, y, p)) for x, y in zip("ab", inputs, strict=False)
        ]
        outputs = tuple(
            Output(name, between(0, below, p), polynomial(value), modulus=p)
            for name, value in zip(result.names, values, strict=True)
        )
        summary = ", ".join(equation_text(x, p) for x in outputs)
        contract = Contract(f"fused_{stem}", summary, (result, *given), outputs)

        def routine(k: K, way: Way) -> None:
            k.steps += (Step(HINT, (), label=x) for x in lemma_lines(contract, p))
            (number,) = write(k, way, *(k.operand(x.name) for x in given))
            k.output(result.names[-1], number)

        self._shop.compete(contract, ways.items(), routine, public=False)
        return contract


def _write_step(k: K, blocks: _Blocks) -> None:
    """As in runtime/montgomery/lib_ladder.c. The result's first half is free once a is read."""
    n = k.contract.parameters[0].limbs
    x, z, s, d, twice, total = (
        k.buffer(n),
        k.buffer(n),
        *(k.place(f"r{i}")[0] for i in (0, 1, 0, 2)),
    )

    def at(name: str) -> Pointer:
        return k.place(name)[0]

    def run(block: Contract, *places: Pointer) -> None:
        k.invoke(block, places)

    k.note("The sum.")
    run(blocks.product, x, at("a1"), at("a2"))
    run(blocks.product, z, at("a0"), at("a3"))
    run(blocks.butterfly, total, x, z)
    run(blocks.square, x, total)
    run(blocks.square, z, total.plus(n))
    run(blocks.product, z, z, at("u"))
    run(blocks.butterfly, total, x, z)
    k.note("The double.")
    run(blocks.square, s, at("c0"))
    run(blocks.square, d, at("c1"))
    run(blocks.product, x, s, d)
    run(blocks.difference, s, s, d)
    if not blocks.scales:
        k.store(z, k.padded(k.literal(blocks.a24), n))
        run(blocks.product, z, z, s)
    run(blocks.sum, z, d, s if blocks.scales else z)
    run(blocks.product, z, z, s)
    run(blocks.butterfly, twice, x, z)
