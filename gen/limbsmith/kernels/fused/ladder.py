"""The step of the Montgomery ladder, on loose numbers: as calls of blocks, or as one routine."""

from collections.abc import Callable

from limbsmith.ir.fused_contracts import fused_contract
from limbsmith.ir.program import Number, Pointer
from limbsmith.kernels.catalogue import Winners
from limbsmith.kernels.fused.choice import WORTH_OF_A_BYTE
from limbsmith.kernels.fused.ladder_blocks import Block, LadderBlocks
from limbsmith.kernels.fused.loose import K, Loose
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import Field
from limbsmith.maths.ordinary.curve import LadderCurve

# The step is tried as one routine if its calls take at least this share of its time.
_CALLS_WORTH_SAVING = 0.02
_CALL_CYCLES = 150  # all of them, with their arguments

# Runs a block. Its first argument names the result; a butterfly's second follows that in memory.
Run = Callable[..., None]


def folds(field: Field) -> bool:
    loose = Loose(field)
    return loose.can_fold(loose.wrap)


def ladder_obstacle(shop: Workshop, winners: Winners) -> str:
    if not folds(shop.field):
        return "a ladder step needs p = 2^k - c, with a short c and a few spare bits"
    if shop.field.montgomery:
        return "a ladder step needs plain form, which --reduction sparse gives"
    if not (winners.product and winners.square):
        return "a straight-line product would not fit the size budget"
    return ""


def offer_ladder(shop: Workshop, curve: LadderCurve) -> list[str]:
    """Return the kernel's name, unless every candidate is over the budget."""
    contract = fused_contract("ladder_step", curve, shop.field)
    blocks, judge = LadderBlocks(shop, curve.a24), shop.judge
    shop.compete(contract, [("loose numbers; calls", blocks)], _write_calls)
    cost = judge.ranking(contract.name)[0].cost
    if shop.target.timing.unit == "cycles" and cost * _CALLS_WORTH_SAVING <= _CALL_CYCLES:
        ways = [("loose numbers; one routine", False), ("loose numbers; one routine, staged", True)]
        shop.compete(contract, ways, lambda k, staged: _write_inline(k, blocks, staged))
    merits = {
        x.method: x.cost / cost + WORTH_OF_A_BYTE * size
        for x in judge.ranking(contract.name)
        if (size := sum(x.sizes.values())) <= shop.target.fused_budget
    }
    if not merits:
        return []
    judge.keep(contract, min(merits, key=merits.__getitem__))
    return [contract.name]


def _step(blocks: LadderBlocks, run: Run, choose: Callable[[str, str, str], None]) -> None:
    """As in runtime/montgomery/lib_ladder.c. Nothing is put in r until a has been read."""
    choose("s", "a0", "a2")
    run(blocks.square, "s", "s")
    choose("d", "a1", "a3")
    run(blocks.square, "d", "d")
    run(blocks.product, "x", "a1", "a2")
    run(blocks.product, "z", "a0", "a3")
    run(blocks.butterfly, "r2", "x", "z")
    run(blocks.square, "z", "r3")
    run(blocks.product, "z", "z", "u")
    run(blocks.square, "x", "r2")
    run(blocks.butterfly, "r2", "x", "z")

    run(blocks.product, "x", "s", "d")
    run(blocks.difference, "s", "s", "d")
    if blocks.long_a24:
        run(blocks.product, "z", "a24", "s")
    run(blocks.sum, "z", "d", "z" if blocks.long_a24 else "s")
    run(blocks.product, "z", "z", "s")
    run(blocks.butterfly, "r0", "x", "z")


def _chosen(k: K, first: str, second: str) -> Number:
    x, y, c = k.operand(first), k.operand(second), k.is_odd(k.argument("c"))
    value = k.formula(x) + k.borrowed(c) * (k.formula(y) - k.formula(x))
    return k.claim(k.number(k.select(c, list(zip(x.words, y.words, strict=True)))), value, "x")


def _write_calls(k: K, blocks: LadderBlocks) -> None:
    n = k.contract.parameters[0].limbs
    frame = {name: k.buffer(n) for name in ["s", "d", "x", "z", *["a24"] * bool(blocks.long_a24)]}
    if blocks.long_a24:
        k.store(frame["a24"], k.padded(k.literal(blocks.long_a24), n))

    def place(name: str) -> Pointer:
        return frame[name] if name in frame else k.place(name)[0]

    def choose(name: str, *sources: str) -> None:
        k.store(frame[name], _chosen(k, *sources).words)

    _step(blocks, lambda block, *names: k.invoke(block.contract, map(place, names)), choose)


def _write_inline(k: K, blocks: LadderBlocks, staged: bool) -> None:
    """A staged number goes to the frame at once, and leaves the parking registers to the blocks."""
    n = k.contract.parameters[0].limbs
    numbers = {"a24": k.literal(blocks.long_a24)}

    def run(block: Block, result: str, *names: str) -> None:
        operands = [numbers[x] if x in numbers else k.operand(x) for x in names]
        results = [result, f"r{int(result[1:]) + 1}"] if result[1:] else [result]
        for name, number in zip(results, block.write(k, operands), strict=True):
            if staged and not name[1:]:
                k.store(place := k.buffer(n), number.words)
                number = k.load(place, number.max)
            numbers[name] = number

    def choose(name: str, *sources: str) -> None:
        numbers[name] = _chosen(k, *sources)

    _step(blocks, run, choose)
    k.outputs((name, numbers[name]) for name in k.contract.parameters[0].names)
