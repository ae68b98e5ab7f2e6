"""What follows a hunt: shrinking, inspection, hints, reproducers and kept inputs."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from limbsmith.diff.building.built import Program
from limbsmith.diff.findings import LEAKS, Finding, Runner
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.hunt import Tally
from limbsmith.diff.judge import Judge, affordable
from limbsmith.diff.reporting.hints import hint
from limbsmith.diff.reporting.keep import Shelf
from limbsmith.diff.reporting.report import Problem, problem
from limbsmith.diff.reporting.reproducer import is_reproducible, reproducer
from limbsmith.diff.subject import Case, Function
from limbsmith.diff.tracing.inspection import inspect
from limbsmith.diff.tracing.locating import locate

_LEAST_SECONDS = 0.25  # to shrink and to inspect, however little time is left
_TRACE_WORK, _MOST_TRACED = 20_000, 256  # where no clock limits the inspection


@dataclass
class Review:
    program: Program
    function: Function
    runner: Runner
    shelf: Shelf | None
    interrupted: Callable[[], bool]
    traced: int = 0
    notes: list[str] = field(default_factory=list)

    def problems(self, tally: Tally, kept: Sequence[Case], seconds: float) -> list[Problem]:
        """Shrinking may take `seconds`, and so may the inspection."""
        seconds = max(seconds, _LEAST_SECONDS)
        judge, deadline = Judge(self.function, self.runner), time.monotonic() + seconds
        ran = [judge.shrunk(x, deadline) for x in self._one_of_each_kind(tally.findings)]
        cases = [*(x.case for x in ran), *kept, *tally.witnesses, *tally.samples]
        if any(x.kind == "hang" for x in ran):  # a trace of an endless loop takes minutes
            self.notes.append("Its instructions were not inspected, because it hangs.")
            seen = []
        else:
            seen = self._inspected(list(dict.fromkeys(cases)), seconds)
        problems = []
        for finding in ran:
            located = locate(self.program, self.function, finding)
            seen = [x for x in seen if not _repeats(x, located)]
            advice = hint(self.function, finding, self.runner)
            shown = replace(problem(self.function, located), hint=advice)
            problems.append(self._with_reproducer(shown, finding))
        for finding in (*ran, *seen):
            if self.shelf and finding.kind not in LEAKS:
                with self._keeping(self.shelf):
                    self.shelf.add(finding)
        return problems + [problem(self.function, x) for x in seen]

    def _one_of_each_kind(self, findings: Sequence[Finding]) -> list[Finding]:
        others = [x for x in findings if x.kind == "aliasing"][1:]
        if others:
            ways = ", ".join("=".join(x.aliasing) for x in others)
            self.notes.append(f"The result is also wrong when {ways}.")
        return [x for x in findings if x not in others]

    def _inspected(self, cases: Sequence[Case], seconds: float) -> list[Finding]:
        if self.interrupted():
            self.notes.append("Its instructions were not inspected, because of the interruption.")
            return []
        if seconds == math.inf:
            cases = cases[: affordable(self.function, _TRACE_WORK, _MOST_TRACED)]
        inspection = inspect(self.program, self.function, cases, seconds)
        self.traced = inspection.traced
        self.notes += inspection.notes
        return list(inspection.findings)

    def _with_reproducer(self, shown: Problem, finding: Finding) -> Problem:
        def text(file: Path) -> str:
            return reproducer(self.program, self.function, finding, file)

        # A reproducer cannot reduce a polynomial, so it would refuse some right results.
        lazy = isinstance(self.function, GfFunction) and self.function.is_lazy
        if lazy or not is_reproducible(finding, self.program.subject.target):
            return shown
        if self.shelf:
            with self._keeping(self.shelf):
                file = self.shelf.add_reproducer(finding, lambda x: text(x.absolute()))
                return replace(shown, reproducer=text(file.absolute()), reproducer_file=str(file))
        return replace(shown, reproducer=text(Path("reproducer.c")))

    @contextmanager
    def _keeping(self, shelf: Shelf) -> Iterator[None]:
        """A folder that cannot be written does not cost the report."""
        try:
            yield
        except OSError as error:
            self.notes.append(f"{shelf.folder} cannot be written: {error.strerror}.")
            self.shelf = None


def _repeats(seen: Finding, known: Finding) -> bool:
    """A function may stray at several instructions, but any other fault is told once."""
    if (seen.kind, known.kind) == ("memory", "crash") and seen.place and known.place:
        here, there = ((x.function, x.line) for x in (seen.place, known.place))
        return seen.case == known.case and here == there  # the access that crashes
    return seen.kind == known.kind and (seen.kind != "memory" or seen.place == known.place)
