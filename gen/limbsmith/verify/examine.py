"""Runs one operation's cases, and shrinks the first that fails."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from limbsmith.verify.calls import Fault, Layout, Outcome, Runner, aliasings
from limbsmith.verify.operation import Operation, Values
from limbsmith.verify.plan import Effort
from limbsmith.verify.rig import Rig, Tracer
from limbsmith.verify.shrink import shrink
from limbsmith.verify.stepped import Stepper

_BATCH = 500
# Aliasing goes wrong on nearly any input, so each way of it gets one case in this many. It is
# a prime, so as not to fall in step with the kinds of case.
_ALIASED_SHARE = 13
_SHRINK_WORK, _MOST_SHRINKS, _SHRINKS_OF_A_CRASH = 1_000_000, 2000, 12


@dataclass(frozen=True)
class Finding:
    fault: Fault
    operands: tuple[str, ...]


def _left_behind(first: bytes, second: bytes) -> Fault:
    pairs = itertools.zip_longest(reversed(first), reversed(second))
    depths = [depth for depth, (x, y) in enumerate(pairs, 1) if x != y]
    place = f"from {depths[0]} to {depths[-1]} bytes below sp"
    return Fault("stack", f"it leaves secrets on the stack, {place}")


class Examination:
    """The counts grow as `run` goes; it stops at the first fault."""

    def __init__(self, operation: Operation, rig: Rig) -> None:
        self._operation, self._rig = operation, rig
        self._layouts = [Layout(operation, x, rig.word_bits) for x in aliasings(operation)]
        self._shrinks = max(4, min(_MOST_SHRINKS, _SHRINK_WORK // operation.work))
        self.cases = self.traces = self.branch_traces = 0
        self.stack_bytes: int | None = None

    def run(self, effort: Effort, seed: int) -> Finding | None:
        if not self._rig.runner.has(self._operation.name):
            return Finding(Fault("symbol", "no file defines it"), ())
        return next(self._findings(effort, seed), None)

    def _findings(self, effort: Effort, seed: int) -> Iterator[Finding]:
        operation, runner, tracer = self._operation, self._rig.runner, self._rig.tracer
        stream = operation.stream(seed)
        separate, *aliased = self._layouts
        first: list[Values] = []
        outcomes: list[Outcome] = []
        for start in range(0, effort.cases, _BATCH):
            batch = list(itertools.islice(stream, min(_BATCH, effort.cases - start)))
            first = first or batch
            self.cases += len(batch)
            yield from self._compare(runner, separate, batch, None if start else outcomes)
            some = batch[::_ALIASED_SHARE]
            for layout in aliased:
                self.cases += len(some)
                yield from self._compare(runner, layout, some)
        if (emulator := self._rig.emulator) and (followed := first[: effort.branch_traces]):
            self.branch_traces += len(followed)
            if emulator is not runner:
                outcomes = []
                yield from self._compare(emulator, separate, followed, outcomes)
            yield from self._leaks(emulator, separate, followed, outcomes)
        if isinstance(tracer, Stepper) and effort.steps:
            tracer.most_steps = effort.steps
        if tracer and effort.traces:
            yield from self._trace(tracer, separate, first[: effort.traces])

    def _compare(
        self,
        runner: Runner,
        layout: Layout,
        batch: Sequence[Values],
        keep: list[Outcome] | None = None,
    ) -> Iterator[Finding]:
        batch = [layout.settle(values) for values in batch]
        calls = [layout.pack(values) for values in batch]
        outcomes = runner.run(layout, calls)
        if keep is not None:
            keep += outcomes
        failures = [
            (values, fault)
            for values, call, outcome in zip(batch, calls, outcomes, strict=False)
            if (fault := layout.judge(values, call, outcome))
        ]
        if failures:
            yield self._shrink(runner, layout, *min(failures, key=lambda x: sum(x[0].values())))

    def _shrink(self, runner: Runner, layout: Layout, values: Values, fault: Fault) -> Finding:
        def fails(candidate: Values) -> bool:
            nonlocal fault
            call = layout.pack(candidate := layout.settle(candidate))
            found = layout.judge(candidate, call, runner.run(layout, [call])[0])
            if found is None or found.kind != fault.kind:
                return False
            fault = found
            return True

        tries = {"hang": 0, "crash": _SHRINKS_OF_A_CRASH}.get(fault.kind, self._shrinks)
        values = layout.settle(shrink(self._operation, values, fails, tries))
        return Finding(fault, tuple(layout.describe(values)))

    def _trace(self, tracer: Tracer, layout: Layout, batch: Sequence[Values]) -> Iterator[Finding]:
        outcomes: list[Outcome] = []
        self.traces += len(batch)
        yield from self._compare(tracer, layout, batch, outcomes)
        self.stack_bytes = max(x.trace.stack_bytes or 0 for x in outcomes if x.trace)
        if self._operation.constant_time:
            yield from self._leaks(tracer, layout, batch, outcomes)

    def _leaks(
        self,
        tracer: Tracer,
        layout: Layout,
        batch: Sequence[Values],
        outcomes: Sequence[Outcome],
    ) -> Iterator[Finding]:
        firsts: dict[int, tuple[Values, Outcome]] = {}
        for values, outcome in zip(batch, outcomes, strict=False):
            first, earlier = firsts.setdefault(self._public(layout, outcome), (values, outcome))
            if outcome.trace != earlier.trace:
                yield self._leak(tracer, layout, first, values)
        yield from self._residues(layout, batch, outcomes)

    def _residues(
        self, layout: Layout, batch: Sequence[Values], outcomes: Sequence[Outcome]
    ) -> Iterator[Finding]:
        firsts: dict[tuple[int, ...], tuple[Values, Outcome]] = {}
        for values, outcome in zip(batch, outcomes, strict=False):
            public = (values[x] for x in self._operation.public_inputs)
            key = self._public(layout, outcome), *public
            first, earlier = firsts.setdefault(key, (values, outcome))
            if outcome.residue != earlier.residue:
                lines = (*layout.describe(first), "against", *layout.describe(values))
                yield Finding(_left_behind(earlier.residue, outcome.residue), lines)

    def _public(self, layout: Layout, outcome: Outcome) -> int:
        return layout.verdict(outcome) if self._operation.may_refuse else 0

    def _leak(self, tracer: Tracer, layout: Layout, first: Values, second: Values) -> Finding:
        def outcome(values: Values) -> Outcome:
            return tracer.run(layout, [layout.pack(values)])[0]

        def differs(fixed: Outcome, candidate: Values) -> bool:
            found = outcome(candidate)
            comparable = self._public(layout, found) == self._public(layout, fixed)
            return comparable and found.trace not in (None, fixed.trace)

        tries = max(2, self._shrinks // 10)
        first = shrink(self._operation, first, partial(differs, outcome(second)), tries)
        second = shrink(self._operation, second, partial(differs, fixed := outcome(first)), tries)
        assert fixed.trace
        culprit = tracer.first_difference(
            layout, layout.pack(first), layout.pack(second), fixed.trace.events
        )
        message = f"it is not constant time: {culprit} depends on a secret"
        lines = (*layout.describe(first), "against", *layout.describe(second))
        return Finding(Fault("trace", message), lines)
