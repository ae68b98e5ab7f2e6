"""How many cases and traces each operation gets, and what is too slow to run at all."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from limbsmith.maths.field import Field
from limbsmith.verify.operation import Operation

DEFAULT_SEED = 1

# Above this many bits, a power takes the emulator more than a few seconds.
MOST_EMULATED_POWER_BITS = 1024

# Word products that the traces of one operation should come to, and the most for a single one.
_TRACE_WORK, _MOST_TRACE_WORK = 20_000, 5_000_000
_MOST_TRACES = 24


def default_cases(field: Field, *, native: bool) -> int:
    """Fewer as p grows: a case costs the square of its size, but also tests more carries."""
    cases = 2000 * min(1, 256 / field.p.bit_length()) ** 0.85
    return int(round(cases * (2 if native else 1), -1))


@dataclass(frozen=True)
class Effort:
    cases: int
    traces: int
    left_out: str | None = None  # the end of a sentence that starts with the operation's name


def effort(operation: Operation, field: Field, cases: int, *, native: bool) -> Effort:
    slow = operation.tier == "power" and field.p.bit_length() > MOST_EMULATED_POWER_BITS
    if slow and not native:
        return Effort(
            0,
            0,
            f"not run: above {MOST_EMULATED_POWER_BITS} bits, emulating a power takes too long",
        )
    # The least that covers a result, a zero and a refusal; or each limb, for the kernels.
    count = {
        "product": cases,
        "linear": max(cases // 5, min(cases, 40) * field.limbs // 8),
        "conversion": cases // 20,
        "loop": cases // 100,
        "power": cases // (200 if native else 400),
    }[operation.tier]
    if not any(x.below != 1 and getattr(x, "count", 1) for x in operation.inputs.values()):
        count = 1
    elif operation.tier not in ("product", "linear"):
        count = max(count, 4)
    count = max(count, 1)
    if operation.work > _MOST_TRACE_WORK or slow:
        return Effort(count, 0, "not traced: at this size that takes too long")
    traces = max(2, min(_MOST_TRACES, _TRACE_WORK // operation.work))
    return Effort(count, min(count, traces) if operation.constant_time else 1)


def left_out_notes(efforts: Iterable[tuple[Operation, Effort]]) -> list[str]:
    names: defaultdict[str, list[str]] = defaultdict(list)
    for operation, planned in efforts:
        if planned.left_out:
            lengths = "".join(f" with {x.name} = {x.value}" for x in operation.lengths)
            names[planned.left_out].append(operation.name + lengths)
    return [f"{', '.join(these)}: {reason}." for reason, these in names.items()]
