"""The passes in order: from a routine over virtual registers to priced machine code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from limbsmith.backend.allocate import allocate
from limbsmith.backend.coalesce import coalesce, drop_dead_spills
from limbsmith.backend.constants import compute_dear_constants, without_pools
from limbsmith.backend.copies import drop_copies
from limbsmith.backend.cost import code_cost
from limbsmith.backend.frame import lay_out, open_frame
from limbsmith.backend.loads import place_loads
from limbsmith.backend.parking import park
from limbsmith.backend.pools import place_pools
from limbsmith.backend.transfers import group_transfers
from limbsmith.ir.program import Routine
from limbsmith.isa.base import Instruction, MachineIsa
from limbsmith.spec.target import Target


@dataclass(frozen=True)
class Lowered:
    """Cost, stack and `written` include the callees; `own_bytes` does not."""

    routine: Routine
    code: Sequence[Instruction]
    cost: float
    own_bytes: int
    stack_bytes: int
    written: frozenset[str]


def lower(
    routine: Routine, isa: MachineIsa, target: Target, known: Mapping[str, Lowered]
) -> Lowered:
    """`known` holds every routine that this one calls."""
    callees = [known[name] for name in routine.callees]
    preserved = isa.saved if routine.public else isa.link

    def to_save(written: set[str]) -> list[str]:
        return [name for name in preserved if name in written]

    def overhead(written: set[str]) -> float:
        saved = to_save(written)
        return code_cost([*isa.enter(saved), *isa.leave(saved)], target.timing)

    no_pools = target.limits.execute_only and isa.pool_reach
    allocation = allocate(
        compute_dear_constants(routine, isa) if no_pools else routine, isa, target
    )
    code = coalesce(drop_dead_spills(allocation.code), allocation.pinned)
    written = _written(code).union(*(callee.written for callee in callees))
    prices, used = {}, set(written)
    for name in target.free_parking:
        prices[name] = overhead(used | {name}) - overhead(used)
        used.add(name)
    code = park(code, isa, target, prices)
    if callees:
        code = drop_copies(code, isa, target.free_registers)
    code, frame = lay_out(code, routine.buffer_words, isa)
    if no_pools:
        given, code = set(code), without_pools(code, isa)
        if borrowed := _written([x for x in code if x not in given]).intersection(prices):
            parking = tuple(name for name in target.parking if name not in borrowed)
            return lower(routine, isa, replace(target, parking=parking), known)
    if isa.has_transfers:
        code = group_transfers(code, isa, target.timing)
    code = place_loads(code, target.timing)

    written = _written(code).union(*(callee.written for callee in callees))
    saved, sp = to_save(written), isa.stack_pointer
    entry = isa.enter(saved)
    pushed = sum(len(i.inputs) for i in entry if i.form.writeback) * isa.word_bytes
    if frame:
        code = [*open_frame(frame, isa), *code, *isa.address(sp, sp, frame)]
    code, size = place_pools([*entry, *code, *isa.leave(saved)], isa)
    deepest = max((isa.call_bytes + callee.stack_bytes for callee in callees), default=0)
    cost = code_cost(code, target.timing) + sum(callee.cost for callee in callees)
    return Lowered(routine, code, cost, size, pushed + frame + deepest, frozenset(written))


def _written(code: Sequence[Instruction]) -> set[str]:
    return {x for instruction in code for x in instruction.outputs if type(x) is str}
