"""Prices code by a core's timing table. specs/targets.yaml explains the entries."""

from collections.abc import Iterable
from itertools import pairwise

from limbsmith.isa.base import Instruction, Memory, Pooled
from limbsmith.spec.target import Timing

_MULTIPLIES = ("multiply", "multiply_long")
_ACCESSES = ("load", "store", "transfer")


def code_cost(code: Iterable[Instruction], timing: Timing) -> float:
    real = [instruction for instruction in code if instruction.form.timing != "none"]
    total = sum(issue_cost(instruction, timing) for instruction in real)
    if is_pipelined(timing):
        total += sum(pair_cost(x, y, timing) for x, y in pairwise(real))
    return total


def is_pipelined(timing: Timing) -> bool:
    """Return whether an instruction's cost can depend on the one before it."""
    return bool(timing.address_stall or timing.result_stall or timing.load_after_load < timing.load)


def issue_cost(instruction: Instruction, timing: Timing) -> float:
    kind = instruction.form.timing
    if kind == "transfer":
        cost = timing.transfer + timing.transfer_word * len(instruction.inputs)
        jumps = "pc" in instruction.outputs
        return cost + timing.pop_jump if jumps else max(cost, timing.transfer_minimum)
    if kind == "status":  # on ARMv6-M, as long as the other instruction of 32 bits
        return timing.call
    cost = float(getattr(timing, kind, timing.alu))
    if kind != "load" and any(type(x) in (Memory, Pooled) for x in instruction.inputs):
        cost += timing.load
    return cost


def pair_cost(previous: Instruction, instruction: Instruction, timing: Timing) -> float:
    """Return how much more, or less, `instruction` costs for following `previous`."""
    before, kind = previous.form.timing, instruction.form.timing
    if not previous.outputs or before == "call":
        return 0
    cost = 0.0
    if kind in _ACCESSES:
        depends = any(x.base in previous.outputs for x in instruction.addresses())
        if before == kind == "load" and not depends:
            cost = timing.load_after_load - timing.load
        elif depends and before not in _ACCESSES:
            cost = timing.address_stall
    if timing.result_stall and before in ("load", "transfer", *_MULTIPLIES):
        late = previous.outputs[-1]
        accumulates = before in _MULTIPLIES and kind in _MULTIPLIES and late in instruction.outputs
        if not accumulates and late in instruction.reads():
            cost += timing.result_stall
    return cost
