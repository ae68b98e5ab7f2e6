"""Makes each block once, in its best style, when a candidate first needs it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from limbsmith.ir.contract import Contract
from limbsmith.isa.base import Isa
from limbsmith.kernels import modular
from limbsmith.kernels.catalogue import Winners
from limbsmith.kernels.family import Family
from limbsmith.kernels.fused.blocks import Block, Fold, Product, contract_of, stem_of
from limbsmith.kernels.fused.calculator import Calculator
from limbsmith.kernels.fused.ranges import wide_source
from limbsmith.kernels.fused.styles import Style, styles
from limbsmith.kernels.workshop import Workshop

# A product is repeated in several blocks, and a reduction joined to what surrounds it, if it takes
# at most this share of the size budget. A longer one gains too little from losing its call.
_PRODUCT_SHARE, _REDUCTION_SHARE = 16, 10
# Split products are the better rival. Timed on Skylake, they win from 7 limbs on, being shorter.
_PRODUCT_SHARE_IF_SPLIT = 20


class Foundry:
    def __init__(self, shop: Workshop, winners: Winners, splits: bool) -> None:
        self._shop, self._winners, self.splits = shop, winners, splits
        product_share = _PRODUCT_SHARE_IF_SPLIT if splits else _PRODUCT_SHARE
        self._blocks: dict[Block, tuple[Contract, Style]] = {}
        self._counts: Counter[str] = Counter()
        self.repeats_products, self.repeats_reductions = (
            sum(shop.judge.ranking(name)[0].sizes.values()) * share <= shop.target.size_budget
            for name, share in (("fp_mul_wide", product_share), ("fp_reduce", _REDUCTION_SHARE))
        )
        # The range of fp_reduce leaves no room to fold low limbs. Those of the blocks do.
        field, plans = shop.field, [winners.reduce, *modular.folded(winners.reduce, shop)]
        usual = Fold(wide_source(0, 0, 2 * field.limbs, field, False), ((1, 0),), False, field.p)
        ways = [(str(x), (replace(winners, reduce=x), Style())) for x in plans]
        self._winners = self._best(usual, contract_of(usual, "fused_trial", field), ways)[0]

    def contract(self, block: Block) -> Contract:
        return self._made(block)[0]

    def calculator(self, k: Family[Isa], block: Block) -> Calculator:
        """Return what writes the block, in its best style, into a larger routine."""
        return Calculator(k, self._shop, self._winners, self._made(block)[1])

    def _made(self, block: Block) -> tuple[Contract, Style]:
        if block not in self._blocks:
            shop, stem = self._shop, stem_of(block)
            self._counts[stem] += 1
            contract = contract_of(block, f"fused_{stem}_{self._counts[stem]}", shop.field)
            offered = styles(block, shop, calls=not self.repeats_products)
            best = self._best(block, contract, [(str(x), (self._winners, x)) for x in offered])[1]
            self._blocks[block] = contract, best
            if (
                isinstance(block, Product)
                and block.shift is None
                and block.may_call
                and not best.karatsuba
            ):
                # Only Karatsuba needs the headroom, so one block serves for all factors.
                self._blocks[block] = self._made(replace(block, below=shop.field.radix))
        return self._blocks[block]

    def _best(
        self, block: Block, contract: Contract, ways: Sequence[tuple[str, tuple[Winners, Style]]]
    ) -> tuple[Winners, Style]:
        shop, (result, *inputs) = self._shop, contract.parameters

        def write(k: Family[Isa], way: tuple[Winners, Style]) -> None:
            k.state_lemma(shop.field.p)
            operands = [list(map(k.operand, x.names)) for x in inputs]
            numbers = Calculator(k, shop, *way).write(block, operands)
            k.outputs(zip(result.names, numbers, strict=True))

        best = shop.compete(contract, ways, write, public=False)
        assert best is not None
        return best
