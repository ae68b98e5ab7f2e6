"""How many cases and traces a curve's functions get, and what is said of those left out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from limbsmith.verify.operation import Operation
from limbsmith.verify.plan import Effort

# One case in so many of a kernel's. Python's own time sets these.
_SHARES = {"conversion": 50, "loop": 200, "power": 2000}

# Budgets for one operation at the default effort, in word products. At 254 bits a pairing is about
# 2.5 million with 32-bit limbs, and 1.1 million with 64-bit limbs.
_EMULATED_WORK = 16_000_000  # of all its cases, where they are emulated
_BRANCH_WORK = 2_500_000  # of the cases that are emulated for their branches alone
_TRACE_WORK = 20_000  # of its traces, if it is quick
_LONGEST_RUN = 32_000_000  # of one emulated call
LONGEST_ESSENTIAL_RUN = 128_000_000  # a longer call is not worth marking as essential
# Of one traced call. Code that runs natively is expected to be checked sooner.
_LONGEST_NATIVE_TRACE, _LONGEST_EMULATED_TRACE = 250_000, 1_200_000
_LONGEST_ESSENTIAL_TRACE = 8_000_000

_MOST_TRACES = 24

_NOT_RUN = "Not run in some or all calls, which are too slow to emulate"
_SHORTENED = "Given only the first of their chosen cases, in some or all calls"
_NOT_TRACED = "Run but not traced in some or all calls"
_BRANCHES = "Traced for branches, but not addresses or stack, in some or all calls"


@dataclass(frozen=True)
class CurvePlan:
    cases: int  # for each kernel
    default: int  # what that is without --cases
    native: bool

    def effort(self, operation: Operation) -> Effort:
        work, scale = operation.work, self.cases / self.default
        # The limits on one call grow faster than the cases, to be in reach of a modest --cases.
        more, longer = max(scale, 1), scale**2
        wanted = max(operation.corners, self.cases // _SHARES[operation.tier])
        count = wanted if operation.varies else 1
        if self.native:
            affordable = int(_BRANCH_WORK * more**2 // work)
            followed = max(affordable, 2) if affordable or operation.essential else 0
            branches = min(count, followed, _MOST_TRACES)
        elif work > _LONGEST_RUN * more**2 and not operation.essential:
            return Effort(0, 0, _NOT_RUN)
        else:  # two at least, or no secrets would be compared
            branches = count = min(count, max(2, int(_EMULATED_WORK * more // work)))
        branches = branches if operation.constant_time and branches > 1 else 0
        if work > max(self._longest_trace(operation) * longer, _TRACE_WORK):
            compared = branches or (operation.constant_time and not operation.varies)
            return Effort(count, 0, _BRANCHES if compared else _NOT_TRACED, branches)
        traces = max(2, int(_TRACE_WORK * scale // work)) if operation.constant_time else 1
        return Effort(count, min(count, traces, _MOST_TRACES), branch_traces=branches)

    def notes(self, operations: Sequence[Operation]) -> list[str]:
        efforts = [(x, self.effort(x)) for x in operations]
        notes = []
        cut = (x.name for x, y in efforts if x.varies and 0 < y.cases < x.corners)
        if names := dict.fromkeys(cut):
            notes.append(f"{_SHORTENED}: {', '.join(names)}. A larger --cases gives more.")
        for reason in (_NOT_RUN, _NOT_TRACED, _BRANCHES):
            if names := dict.fromkeys(x.name for x, y in efforts if y.left_out == reason):
                notes.append(f"{reason}: {', '.join(names)}.")
        if skipped := [x.work for x, y in efforts if y.left_out == _NOT_RUN]:
            enough = self._cases_for(max(skipped) / _LONGEST_RUN)
            notes.append(f"--cases {enough} runs every call.")
        if any(y.left_out for _, y in efforts):
            enough = self._cases_for(max(x.work / self._longest_trace(x) for x in operations))
            notes.append(f"--cases {enough} runs and traces every call of the curve's functions.")
        return notes

    def _cases_for(self, growth: float) -> int:
        """Return a round --cases at which the limits on one call are so many times the default."""
        return 100 * (int(self.default * math.sqrt(growth)) // 100 + 1)

    def _longest_trace(self, operation: Operation) -> int:
        if operation.essential:
            return _LONGEST_ESSENTIAL_TRACE
        return _LONGEST_NATIVE_TRACE if self.native else _LONGEST_EMULATED_TRACE
