"""How many cases and traces each operation gets, and what is too slow to run at all."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from limbsmith.maths.field import Field
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.verify.operation import Operation

DEFAULT_SEED = 1

# Above this many bits, a power takes the emulator more than a few seconds.
MOST_EMULATED_POWER_BITS = 1024

# In word products: what the traces of one operation should come to, and the most for just one.
_TRACE_WORK, _MOST_TRACE_WORK = 20_000, 2_000_000
_MOST_TRACES = 24
# The runtime's first cases are a uniform square, zero, a non-square and one.
_LEAST_RUNTIME_CASES = 4


def default_cases(field: Field, *, native: bool) -> int:
    """Fewer as p grows: a case costs the square of its size, but also tests more carries."""
    if isinstance(field, GaloisField):  # Python is slower at these
        cases = 500 * min(1, 256 / (field.planes * field.m)) ** 0.6
    else:
        cases = 2000 * min(1, 256 / field.p.bit_length()) ** 0.85
    return int(round(cases * (2 if native else 1), -1))


@dataclass(frozen=True)
class Effort:
    cases: int
    traces: int
    left_out: str | None = None  # what was left out and why, for a note that names the operation
    branch_traces: int = 0  # cases of which only the jumps are compared, which is much quicker
    steps: int = 0  # the most that a trace takes, where it is made of single steps


def _case_count(operation: Operation, field: Field, cases: int, *, native: bool) -> int:
    if not operation.varies:
        return 1
    if operation.tier == "product":
        return cases
    if operation.tier == "linear":
        # Cheap at any size, so there can be some for each limb.
        return max(cases // 5, min(cases, 40) * field.limbs // 8, min(cases, 10))
    share = {"conversion": 20, "loop": 100, "power": 200 if native else 400}[operation.tier]
    return max(cases // share, _LEAST_RUNTIME_CASES)


def effort(operation: Operation, field: Field, cases: int, *, native: bool) -> Effort:
    slow = operation.tier == "power" and field.p.bit_length() > MOST_EMULATED_POWER_BITS
    if slow and not native:
        reason = f"above {MOST_EMULATED_POWER_BITS} bits, emulating a power takes too long"
        return Effort(0, 0, f"not run: {reason}")
    count = _case_count(operation, field, cases, native=native)
    if slow or operation.work > _MOST_TRACE_WORK:
        return Effort(count, 0, "not traced (branches, addresses, stack): too slow at this size")
    if not operation.constant_time:
        return Effort(count, 1)
    least = 3 if operation.work < _MOST_TRACE_WORK // 4 else 2
    return Effort(count, min(count, _MOST_TRACES, max(least, _TRACE_WORK // operation.work)))


def left_out_notes(efforts: Iterable[tuple[Operation, Effort]]) -> list[str]:
    names: defaultdict[str, list[str]] = defaultdict(list)
    for operation, planned in efforts:
        if planned.left_out:
            lengths = "".join(f" with {x.name} = {x.value}" for x in operation.lengths)
            names[planned.left_out].append(operation.name + lengths)
    return [f"{', '.join(these)}: {reason}." for reason, these in names.items()]
