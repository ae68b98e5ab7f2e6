"""Shares a comparison's time among the functions that no Op describes."""

import itertools
import math
import time
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from limbsmith.diff.generated.paired_calls import Built, PairedCall
from limbsmith.diff.plan import Plan
from limbsmith.diff.reporting.report import FunctionReport, Problem
from limbsmith.diff.turns import Turn
from limbsmith.verify.calls import FaultError
from limbsmith.verify.field.kernels import kernel_operations
from limbsmith.verify.field.runtime import runtime_operations
from limbsmith.verify.operation import Operation
from limbsmith.verify.suites import suite_of

# One case in so many of --cases.
_SHARES = {"linear": 1, "product": 1, "conversion": 10, "loop": 100, "power": 1000}
# Rough, for each word product of an Operation's work. It decides only whether a call is begun.
_NATIVE_SECONDS, _EMULATED_SECONDS = 1e-9, 3e-8
_STEP_SECONDS, _MOST_IN_A_STEP, _LEAST_FOR_ALIASING = 0.02, 500, 3

_NO_CASES = "Not compared, as there are no cases for them in these folders"
_NO_TIME = "Not compared, for want of time"
_SHORTENED = "Given only some of their chosen cases"
_ALONE = "Each compared with Python alone, as their operands mean nothing to the other folder"


def _operations(built: Built, names: Collection[str], seed: int) -> list[Operation]:
    """Return what `check` would run of these functions. Later layers are made only if needed."""
    manifest = built.side.manifest
    suite = suite_of(manifest, built.rig, seed)
    found = [
        suite.self_test(x) if suite and x.name == "selftest" else x
        for x in (*kernel_operations(manifest), *runtime_operations(manifest))
        if x.name in names
    ]
    for make in suite.layers().values() if suite else ():
        if set(names) - {x.name for x in found}:
            found += (x for x in make() if x.name in names)
    return [x for x in found if len(x.operands) == len(built.side.prototypes[x.name].types)]


class _Source:
    """The cases that one folder draws for a function, at one choice of its lengths."""

    def __init__(self, call: PairedCall, home: int, seconds: float, plan: Plan) -> None:
        operation, self.call, self.home, self.done = call.operation, call, home, 0
        self.seconds = seconds  # of one call in both folders
        self.chosen = max(1, operation.corners) if operation.varies else 1
        self.quota = math.inf if operation.varies else 1
        if plan.cases and operation.varies:
            self.quota = max(min(self.chosen, plan.cases), plan.cases // _SHARES[operation.tier])
        self._cases = operation.stream(plan.stream(home))
        self._aliasings = itertools.cycle(call.aliasings or [{}])
        timed = plan.seconds_for(1) < math.inf
        self._turn = Turn(_STEP_SECONDS if timed else None, _MOST_IN_A_STEP)

    def step(self) -> Problem | None:
        with self._turn as count:
            batch = list(itertools.islice(self._cases, int(min(count, self.quota - self.done))))
            self.done += len(batch)
            if problem := self.call.problem(batch, {}):
                return problem
            if self.done >= _LEAST_FOR_ALIASING and (aliasing := next(self._aliasings)):
                return self.call.problem(batch[-1:], aliasing)
        return None


@dataclass
class _Function:
    name: str
    sources: list[_Source] = field(default_factory=list)
    seconds: float = 0.0
    problem: Problem | None = None

    def next_source(self, seconds_left: float) -> _Source | None:
        able = (x for x in self.sources if x.done < x.quota and x.seconds < seconds_left)
        chosen = min(able, key=lambda x: (x.done >= x.chosen, x.done), default=None)
        return None if self.problem else chosen

    @property
    def shortened(self) -> bool:
        return len({x.home for x in self.sources if x.done < x.chosen}) == 2

    def remark(self) -> str | None:
        if not any(x.done for x in self.sources):
            return _NO_TIME if self.sources else _NO_CASES
        if self.sources[0].call.alone:
            return _ALONE
        return _SHORTENED if self.shortened and not self.problem else None

    def report(self) -> FunctionReport:
        cases, failures = sum(x.done for x in self.sources), (self.problem,) if self.problem else ()
        return FunctionReport(self.name, "", cases, self.seconds, failures=failures)


class FunctionComparison:
    def __init__(self, pair: Sequence[Built], names: Sequence[str], plan: Plan) -> None:
        self._functions = {x: _Function(x) for x in names}
        drawn = [self._drawn(x, plan.stream(i)) for i, x in enumerate(pair)]
        # A call may take as long as the slower folder needs.
        work = defaultdict[object, int](int)
        for x in itertools.chain(*drawn):
            work[x.name, x.lengths] = max(work[x.name, x.lengths], x.work)
        rate = sum(_NATIVE_SECONDS if x.rig.native else _EMULATED_SECONDS for x in pair)
        for home, operations in enumerate(drawn):
            for x in operations:
                call = PairedCall(
                    replace(x, work=work[x.name, x.lengths]), pair[home], pair[1 - home]
                )
                source = _Source(call, home, x.work * rate, plan)
                self._functions[x.name].sources.append(source)

    def _drawn(self, built: Built, seed: int) -> list[Operation]:
        try:
            return _operations(built, self._functions, seed)
        except FaultError as error:  # some cases are made by the folder's own code
            message = f"its code failed while cases were being made: {error}"
            problem = Problem(str(built.side.path), "result", message)
            self._functions[str(built.side.path)] = _Function("cases", problem=problem)
            return []

    def steps(
        self, deadline: float, interrupted: Callable[[], bool]
    ) -> Iterator[tuple[str, float]]:
        """Chosen cases come first, and then whichever function has had the least time.

        Yields the name of each step's function, and the part of them all that are finished.
        """
        active = list(self._functions.values())
        while active and not interrupted():
            function = min(active, key=lambda x: (not x.shortened, x.seconds))
            start = time.monotonic()
            if not (source := function.next_source(deadline - start)):
                active.remove(function)
                continue
            yield function.name, 1 - len(active) / len(self._functions)
            try:
                problem = source.step()
            except FaultError as error:
                problem = Problem(function.name, "result", f"making its cases failed: {error}")
            # Ctrl-C reaches native code too, and that is no crash of its own.
            function.problem = None if interrupted() else problem
            function.seconds += time.monotonic() - start

    def reports(self) -> list[FunctionReport]:
        return [x.report() for x in self._functions.values()]

    def notes(self) -> list[str]:
        remarks = {x.name: x.remark() for x in self._functions.values()}
        return [
            f"{reason}: {', '.join(names)}."
            for reason in (_NO_CASES, _NO_TIME, _SHORTENED, _ALONE)
            if (names := [x for x, remark in remarks.items() if remark == reason])
        ]
