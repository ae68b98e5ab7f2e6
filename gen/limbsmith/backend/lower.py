"""The passes in order: from a routine over virtual registers to priced machine code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from limbsmith.backend.allocate import allocate
from limbsmith.backend.anchors import anchor
from limbsmith.backend.coalesce import coalesce, drop_dead_spills
from limbsmith.backend.constants import compute_dear_constants, without_pools
from limbsmith.backend.copies import drop_copies
from limbsmith.backend.cost import code_cost
from limbsmith.backend.frame import framed, lay_out
from limbsmith.backend.loads import place_loads
from limbsmith.backend.parking import park
from limbsmith.backend.pools import place_pools
from limbsmith.backend.transfers import group_transfers
from limbsmith.backend.vector_cost import vector_cost
from limbsmith.ir.form import NOTE
from limbsmith.ir.program import Routine
from limbsmith.isa.base import Instruction, MachineIsa
from limbsmith.spec.target import Target

_CALL_ALIGNMENT = 16  # so that a routine with vectors can be proved apart from its callers


@dataclass(frozen=True)
class Lowered:
    """All but `own_bytes` include the callees."""

    routine: Routine
    code: Sequence[Instruction]
    cost: float
    own_bytes: int
    stack_bytes: int
    written: frozenset[str]
    vector_bits: int = 0  # of the widest vector
    alignment: int = 0  # bytes, of the stack at a call to it; 0 where any will do


@dataclass(frozen=True)
class _Body:
    """A routine's code, without its entry and its exit."""

    code: Sequence[Instruction]
    frame_bytes: int
    own_bits: int  # of the widest vector in this code
    vector_bits: int  # the same, with the callees


def lower(
    routine: Routine, isa: MachineIsa, target: Target, known: Mapping[str, Lowered]
) -> Lowered:
    """`known` holds every routine that this one calls."""
    callees = [known[name] for name in routine.callees]
    preserved = isa.saved if routine.public else isa.link
    body = _body(routine, isa, target, callees, preserved)

    written = _written(body.code, callees)
    saved = [name for name in preserved if name in written]
    entry = isa.enter(saved)
    pushed = sum(len(i.inputs) for i in entry if i.form.writeback) * isa.word_bytes
    above, alignment = isa.call_bytes + pushed, _alignment(body, callees)
    code, frame = framed(body.code, body.frame_bytes, above, alignment, routine.public, isa)
    if body.vector_bits and isa.vectors:
        for instruction in code:
            isa.vectors.shorten(instruction)
        code += isa.vectors.leave(body.vector_bits) if routine.public else []
    code, size = place_pools([*entry, *code, *isa.leave(saved)], isa)

    cost = vector_cost(code, isa) if body.own_bits else code_cost(code, target.timing)
    cost += sum(callee.cost for callee in callees)
    deepest = max((isa.call_bytes + callee.stack_bytes for callee in callees), default=0)
    stack = pushed + frame + deepest
    return Lowered(routine, code, cost, size, stack, written, body.vector_bits, alignment)


def _body(
    routine: Routine,
    isa: MachineIsa,
    target: Target,
    callees: Sequence[Lowered],
    preserved: Sequence[str],
) -> _Body:
    no_pools = target.limits.execute_only and isa.pool_reach
    allocation = allocate(
        compute_dear_constants(routine, isa) if no_pools else routine, isa, target
    )
    code = coalesce(drop_dead_spills(allocation.code), allocation.pinned)
    prices = _parking_prices(_written(code, callees), preserved, isa, target)
    code = park(code, isa, target, prices, allocation.widths)
    if callees:
        code = drop_copies(code, isa, target.free_registers)
    own_bits = max(form.bits for form in {NOTE, *(x.form for x in code)})
    vector_bits = max([own_bits, *(callee.vector_bits for callee in callees)])
    code, frame = lay_out(code, routine.buffer_words, isa, allocation.widths, vector_bits)
    if no_pools:
        given, code = set(code), without_pools(code, isa)
        # Building a constant may take a parking register, in which nothing can then be parked.
        if borrowed := _written([x for x in code if x not in given]).intersection(prices):
            parking = tuple(name for name in target.parking if name not in borrowed)
            return _body(routine, isa, replace(target, parking=parking), callees, preserved)
    if isa.has_transfers:
        code = group_transfers(code, isa, target.timing)
    code = place_loads(code, target.timing)
    if own_bits and not routine.contract.verdict:
        code = anchor(code, isa, target.free_registers)
    return _Body(code, frame, own_bits, vector_bits)


def _parking_prices(
    written: frozenset[str], preserved: Sequence[str], isa: MachineIsa, target: Target
) -> dict[str, float]:
    """Return what each parking register adds to the entry and the exit, after those before it."""

    def overhead(used: frozenset[str]) -> float:
        saved = [name for name in preserved if name in used]
        return code_cost([*isa.enter(saved), *isa.leave(saved)], target.timing)

    prices = {}
    for name in target.free_parking:
        prices[name] = overhead(written | {name}) - overhead(written)
        written |= {name}
    return prices


def _alignment(body: _Body, callees: Sequence[Lowered]) -> int:
    own = body.vector_bits // 8 if body.frame_bytes else 0
    for_calls = _CALL_ALIGNMENT if any(callee.vector_bits for callee in callees) else 0
    return max(own, for_calls, *(callee.alignment for callee in callees))


def _written(code: Sequence[Instruction], callees: Sequence[Lowered] = ()) -> frozenset[str]:
    own = frozenset(x for instruction in code for x in instruction.outputs if type(x) is str)
    return own.union(*(callee.written for callee in callees))
