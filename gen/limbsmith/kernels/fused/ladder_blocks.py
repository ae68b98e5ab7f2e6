"""The blocks of a ladder step, each in its best style.

A product takes any limbs, and gives a folded number. The others take those, and give any limbs.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from limbsmith.ir.contract import Contract, Output, Parameter
from limbsmith.ir.formula import Formula
from limbsmith.ir.lemmas import between, lemma_contract, sum_of_products
from limbsmith.ir.program import Number
from limbsmith.kernels import products
from limbsmith.kernels.fused.loose import K, Loose
from limbsmith.kernels.products import ProductPlan
from limbsmith.kernels.workshop import Workshop

_A, _B = map(Formula.of, "ab")

Write = Callable[[K, Sequence[Number]], Iterable[Number]]


class Block(NamedTuple):
    contract: Contract
    write: Write


class LadderBlocks:
    def __init__(self, shop: Workshop, a24: int) -> None:
        self._shop, self._loose = shop, Loose(shop.field)
        loose, radix = self._loose, shop.field.radix
        folded = loose.below(loose.wrap)
        self.product = self._block("product", [radix] * 2, [_A * _B], folded, self._products(False))
        self.square = self._block("square", [radix], [_A * _A], folded, self._products(True))

        batches = {f"loading {x or 1} at a time": x for x in shop.batches}
        ways: dict[str, Write] = {
            f"{passes}, {text}": partial(self._butterfly, batch, passes == "one pass")
            for passes in ("one pass", "two passes")
            for text, batch in batches.items()
        }
        self.butterfly = self._block("butterfly", [folded] * 2, [_A + _B, _A - _B], radix, ways)
        ways = {text: partial(self._difference, batch) for text, batch in batches.items()}
        self.difference = self._block("difference", [folded] * 2, [_A - _B], radix, ways)

        # A long a24 takes a whole product, and then the last block only adds.
        self.long_a24, factor = (0, a24) if loose.can_fold(a24) else (a24, 1)
        ways = {"one pass": lambda k, x: [loose.fold(k, x[0], x[1], factor)]}
        self.sum = self._block("sum", [folded, radix], [_A + _B * factor], radix, ways)

    def _products(self, square: bool) -> dict[str, Write]:
        shop = self._shop

        def write(plan: ProductPlan, k: K, x: Sequence[Number]) -> list[Number]:
            k.batch = 0
            wide = products.multiply(k, x[0], None if square else x[1], plan, shop)
            return [self._loose.reduce(k, wide)]

        plans = products.straight_plans(shop, shop.field.limbs, square, spare_bit=False)
        return {f"{plan}; one fold": partial(write, plan) for plan in plans}

    def _butterfly(self, batch: int, one_pass: bool, k: K, x: Sequence[Number]) -> list[Number]:
        k.batch = batch
        return [self._loose.add(k, x[0], x[1], one_pass), self._loose.subtract(k, x[0], x[1])]

    def _difference(self, batch: int, k: K, x: Sequence[Number]) -> list[Number]:
        k.batch = batch
        return [self._loose.subtract(k, x[0], x[1])]

    def _block(
        self,
        stem: str,
        bounds: Sequence[int],
        values: Sequence[Formula],
        below: int,
        ways: Mapping[str, Write],
    ) -> Block:
        p, n = self._shop.field.p, self._shop.field.limbs
        result = Parameter("r", "fp2" if values[1:] else "fp", n, None, parts=len(values))
        given = [Parameter("ab"[i], "fp", n, between(0, x, p)) for i, x in enumerate(bounds)]
        outputs = tuple(
            Output(name, between(0, below, p), sum_of_products(value), modulus=p)
            for name, value in zip(result.names, values, strict=True)
        )
        contract = lemma_contract(f"fused_{stem}", (result, *given), outputs, p)

        def routine(k: K, write: Write) -> None:
            k.state_lemma(p)
            k.outputs(zip(result.names, write(k, [k.operand(x.name) for x in given]), strict=True))

        best = self._shop.compete(contract, ways.items(), routine, public=False)
        assert best is not None
        return Block(contract, best)
