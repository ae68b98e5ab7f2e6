"""Offers the candidates for every fused kernel: each way of its formula, under each policy."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from limbsmith.ir.contract import Contract
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.ir.fused_contracts import Structure, fusable, fused_contract, member_names
from limbsmith.kernels.catalogue import Winners
from limbsmith.kernels.fused.blocks import Fold, Sum
from limbsmith.kernels.fused.choice import Entrant, choose, price_in_c
from limbsmith.kernels.fused.expressions import Expression, Results
from limbsmith.kernels.fused.formulas import run_formula
from limbsmith.kernels.fused.foundry import Foundry
from limbsmith.kernels.fused.ladder import ladder_obstacle, offer_ladder
from limbsmith.kernels.fused.planner import plan
from limbsmith.kernels.fused.program import Policy, Program
from limbsmith.kernels.fused.ranges import Ranges
from limbsmith.kernels.fused.workloads import workload
from limbsmith.kernels.fused.writing import write_calls, write_inline
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.ordinary.curve import LadderCurve, WeierstrassCurve
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.tower_plan import SMALL_FACTOR, has_small_tower

_MOST_INLINE_CALLS = 3  # a kernel of so few blocks may also be one routine
_HOPELESS = 1.08  # a way that costs this much more than the best in C is not worth building


class _Way(NamedTuple):
    answers: list[str]
    results: dict[tuple[str, ...], Expression]  # by their member


def obstacle(shop: Workshop, winners: Winners, structure: Structure) -> str:
    """Say why nothing can be fused here, if that is so."""
    if isinstance(structure, WeierstrassCurve):
        return "this family has no fused formulas"
    if not fusable(structure):
        return "in Fp alone, there is next to nothing to save"
    if shop.small:
        return "the small profile keeps to the C"
    if shop.target.isa == "c":
        return "portable C leaves that to the compiler"
    if isinstance(structure, LadderCurve):
        return ladder_obstacle(shop, winners)
    if not shop.field.montgomery:
        return "they need Montgomery form"
    if winners.reduce.reduction is None:
        return "a straight-line reduction would not fit the size budget"
    if isinstance(structure, PairingCurve) and not has_small_tower(structure):
        return f"beta or a part of xi is larger than {SMALL_FACTOR}"
    return ""


def offer_fused(
    shop: Workshop, winners: Winners, structure: Structure, begin: Callable[[str], None]
) -> list[str]:
    """Return the kernels' names. `begin` is told each before its candidates are offered."""
    if isinstance(structure, LadderCurve):
        begin(*fusable(structure))
        return offer_ladder(shop, structure)
    assert not isinstance(structure, WeierstrassCurve)
    judge, work, entrants = shop.judge, workload(structure), []
    foundry = Foundry(shop, winners, splits=not work.sums_products)
    kernels = {name: judge.ranking(name)[0].cost for name in field_contracts(shop.field)}
    for name in fusable(structure):
        begin(name)
        contract = fused_contract(name, structure, shop.field)
        ways = list(ways_of(contract, structure, run_formula))
        prices = [
            price_in_c(x.results.values(), kernels, structure.beta, shop.target) for x in ways
        ]
        most = _HOPELESS * min(prices).cost
        hopeful = [way for way, price in zip(ways, prices, strict=True) if price.cost <= most]
        _offer(shop, foundry, contract, hopeful, structure.beta)
        entrants.append(Entrant(name, judge.ranking(name), min(prices)))
    chosen = choose(entrants, work, kernels["fp_mul"], shop.target)
    for name, method in chosen.items():
        judge.keep(fused_contract(name, structure, shop.field), method)
    return list(chosen)


def ways_of(
    contract: Contract, structure: Structure, run: Callable[..., Results]
) -> Iterator[_Way]:
    """Run the formula once for each way to answer its questions."""
    members = {x.name: member_names(x) for x in contract.parameters}
    waiting: list[dict[tuple[str, str], bool]] = [{}]
    while waiting:
        answers = waiting.pop(0)

        def ask(first: str, second: str, answers: dict[tuple[str, str], bool] = answers) -> bool:
            if (first, second) not in answers:
                waiting.append(answers | {(first, second): False})
            return answers.setdefault((first, second), True)

        inputs = [
            [Expression("member", len(names), names=names) for names in members[x.name]]
            for x in contract.parameters[1:]
        ]
        rows = run(contract.name, structure, ask, inputs)
        pairs = (zip(members[x], row, strict=True) for x, row in rows.items())
        results = {member: value for row in pairs for member, value in row if value}
        yield _Way([ways[not answer] for ways, answer in answers.items()], results)


def _offer(
    shop: Workshop, foundry: Foundry, contract: Contract, ways: list[_Way], beta: int
) -> None:
    policies = [
        Policy(halved, lazy, blocks)
        for blocks in ("joined", "apart", "compact", "split")
        for halved, lazy in product((True, False), (False, True))
        if {"joined": foundry.repeats_reductions, "split": foundry.splits}.get(blocks, True)
    ]
    # Policies that make no difference to a formula give the same blocks, and are tried once.
    programs: dict[object, tuple[str, Program]] = {}
    ranges = Ranges()
    for way, policy in product(ways, policies):
        program = plan(way.results, shop.field, beta, policy, ranges)
        blocks = tuple(call.block for call in program.calls)
        programs.setdefault(blocks, (", ".join([*way.answers, str(policy)]), program))
    inline = [
        (f"{text}; one routine", x) for text, x in programs.values() if _fits(x, shop, foundry)
    ]
    called = [(f"{text}; {len(x.calls)} calls", x) for text, x in programs.values()]
    shop.compete(contract, inline, lambda k, program: write_inline(k, program, foundry))
    shop.compete(contract, called, lambda k, program: write_calls(k, program, foundry))


def _fits(program: Program, shop: Workshop, foundry: Foundry) -> bool:
    """Return whether the program is short enough to be one routine."""
    blocks = [call.block for call in program.calls]
    linear = all(isinstance(x, Sum) or (isinstance(x, Fold) and not x.source) for x in blocks)
    repeats = foundry.repeats_products and foundry.repeats_reductions
    # If a product fits the low half, the high half of an offset sum may be a constant, and the
    # prover then loses the sum. A block knows only its class of range, which is far wider.
    spreads = (shop.field.p - 1) ** 2 >= shop.field.radix
    return len(blocks) <= _MOST_INLINE_CALLS and (linear or (repeats and spreads))
