"""Timing models. Memory has no wait states, and there are no caches or interrupts.

A model prices `op`, given the instruction before it in the stream (None after a jump) and
whether `op` redirects the flow. A predicated instruction that is not a jump is always charged
as if its condition passed.
"""

from collections.abc import Callable

from limbsmith.verify.arm.decode import Kind, Op
from limbsmith.verify.building.image import EmulationError

Model = Callable[[Op | None, Op, bool], int]


def armv6m(_: Op | None, op: Op, taken: bool, *, refill: int, multiply: int) -> int:
    """Cortex-M0 (refill 2) and M0+ (refill 1): TRM instruction set summaries."""
    if op.kind is Kind.STATUS:
        return 2 + refill
    if (op.size == 4 and op.name != "bl") or op.name in ("it", "cbz", "cbnz"):
        raise EmulationError(f"'{op.text}' at {op.address:#x} is not ARMv6-M")
    if op.kind in (Kind.LOAD_MANY, Kind.STORE_MANY):
        cycles = 1 + op.words
    elif op.kind in (Kind.LOAD, Kind.STORE) or op.name == "bl":
        cycles = 2
    else:
        cycles = multiply if op.kind is Kind.MUL else 1
    return cycles + (refill if taken else 0)


def cortex_m4(previous: Op | None, op: Op, taken: bool) -> int:
    """Cortex-M4 TRM, 'instruction set summary' and 'load/store timings'.

    The refill P (1 to 3 in the TRM) is fixed at 2, IT is never folded, a division
    takes its worst case, and instruction fetch never competes for the bus.
    """
    depends = previous is not None and not op.address_regs.isdisjoint(previous.writes)
    after_load = previous is not None and previous.kind is Kind.LOAD
    if op.name in ("vldr", "vstr") and op.words == 2:
        cycles = 3
    elif op.kind is Kind.STORE and not op.indexed:
        cycles = 1
    elif op.kind in (Kind.LOAD, Kind.STORE):
        cycles = 1 if after_load and not depends and not op.jumps else 2
    elif op.kind in (Kind.LOAD_PAIR, Kind.STORE_PAIR, Kind.LOAD_MANY, Kind.STORE_MANY):
        cycles = 1 + op.words
    elif op.kind is Kind.FP_MOVE:
        cycles = max(1, op.words)
    else:
        cycles = {Kind.DIV: 12, Kind.TABLE_BRANCH: 2, Kind.STATUS: 2}.get(op.kind, 1)
    if previous is not None and depends and not previous.address_regs:
        cycles += 1  # no forwarding from the ALU to address generation
    return cycles + (2 if taken else 0)


def cortex_m3(previous: Op | None, op: Op, taken: bool) -> int:
    """Cortex-M3 TRM: the Cortex-M4's pipeline, with a slower multiplier.

    A long multiplication ends early on small operands. It is charged its worst case.
    """
    if op.name == "umaal" or op.kind in (Kind.MUL_HALF, Kind.FP_MOVE):
        raise EmulationError(f"'{op.text}' at {op.address:#x} is not ARMv7-M")
    more = {"mla": 1, "mls": 1, "umull": 4, "smull": 4, "umlal": 6, "smlal": 6}
    return cortex_m4(previous, op, taken) + more.get(op.name, 0)


def arm9e(previous: Op | None, op: Op, taken: bool) -> int:
    """ARM9E-S family (ARM926EJ-S, ARM946E-S): issue cycles plus interlocks.

    Interlocks look back one instruction, so the stall of a byte load that is used
    two instructions later is missed.
    """
    if op.name == "umaal" or op.kind in (Kind.DIV, Kind.FP_MOVE, Kind.TABLE_BRANCH):
        raise EmulationError(f"'{op.text}' at {op.address:#x} is not ARMv5TE")
    if op.jumps and not taken:
        return 1
    loads = (Kind.LOAD, Kind.LOAD_PAIR, Kind.LOAD_MANY)
    multiplies = (Kind.MUL, Kind.MUL_HALF, Kind.MUL_LONG)
    if op.kind in (Kind.MUL, Kind.MUL_LONG):
        cycles = (3 if op.kind is Kind.MUL_LONG else 2) + (2 if op.sets_flags else 0)
    elif op.kind in (Kind.LOAD_PAIR, Kind.STORE_PAIR, Kind.LOAD_MANY, Kind.STORE_MANY):
        cycles = op.words if taken else max(2, op.words)
    else:
        cycles = 2 if op.shifted or op.name == "mrs" else 1
    if taken:
        cycles += 4 if op.kind in loads else 2

    if previous is None or not previous.writes or previous.writes[-1] not in op.reads:
        return cycles
    if previous.kind in loads:
        return cycles + (2 if previous.name.endswith(("rb", "rh", "sb", "sh")) else 1)
    if previous.kind in multiplies and not previous.sets_flags:
        accumulates = op.kind in multiplies and previous.writes[-1] in op.writes
        return cycles + (0 if accumulates else 1)
    return cycles
