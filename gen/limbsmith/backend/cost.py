"""Prices code by a core's timing table. specs/targets.yaml explains the entries."""

from collections.abc import Iterable

from limbsmith.isa.base import Instruction, Memory, Pooled
from limbsmith.spec.target import Timing

_MULTIPLIES = ("multiply", "multiply_long")


def code_cost(code: Iterable[Instruction], timing: Timing) -> float:
    total, previous = 0.0, None
    for instruction in code:
        kind = instruction.form.timing
        if kind != "none":
            total += instruction_cost(previous, instruction, timing)
            previous = None if kind in ("call", "jump") else instruction
    return total


def instruction_cost(
    previous: Instruction | None, instruction: Instruction, timing: Timing
) -> float:
    kind = instruction.form.timing
    if kind == "transfer":
        cost = timing.transfer + timing.transfer_word * len(instruction.inputs)
        jumps = "pc" in instruction.outputs
        cost = cost + timing.pop_jump if jumps else max(cost, timing.transfer_minimum)
    else:
        cost = float(getattr(timing, kind))
        if kind != "load" and not {Memory, Pooled}.isdisjoint(map(type, instruction.inputs)):
            cost += timing.load
    if previous is None or not previous.outputs:
        return cost

    before = previous.form.timing
    if timing.address_stall and kind in ("load", "store", "transfer"):
        depends = any(x.base in previous.outputs for x in instruction.addresses())
        if before == kind == "load" and not depends:
            cost += timing.load_after_load - timing.load
        elif depends and before not in ("load", "transfer"):
            cost += timing.address_stall
    if timing.result_stall and before in ("load", "transfer", *_MULTIPLIES):
        late = previous.outputs[-1]
        accumulates = before in _MULTIPLIES and kind in _MULTIPLIES and late in instruction.outputs
        if late in instruction.reads() and not accumulates:
            cost += timing.result_stall
    return cost
