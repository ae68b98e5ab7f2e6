"""Compares two folders' field kernels. Each in turn has cases drawn for its own stored form.

Both get every case, and the reference judges both. So they agree as values unless one is wrong.
"""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from limbsmith.diff.building.built import Program
from limbsmith.diff.cases.reference import build_reference
from limbsmith.diff.findings import LEAKS, Outcome, Runner
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.galois.library import GfTranslation
from limbsmith.diff.generated.folder_pair import Side
from limbsmith.diff.generated.translation import Translation
from limbsmith.diff.hunt import Effort, Tally, hunt
from limbsmith.diff.judge import Judge, affordable
from limbsmith.diff.plan import Plan
from limbsmith.diff.reporting.keep import Shelf
from limbsmith.diff.reporting.report import FunctionReport, Problem
from limbsmith.diff.review import Review
from limbsmith.diff.subject import Aliasing, Function

# In a shorter turn, setting the guide up would take most of the time.
_LEAST_GUIDED_SECONDS, _LEAST_GUIDED_CASES = 1.0, 50_000
# Without --time and --cases: the word products of a turn, and bounds on its cases.
_TURN_WORK, _FEWEST_CASES, _MOST_CASES = 4_000_000, 200, 10_000
_SUMS, _CASES_OF_A_SUM = ("add", "sub", "neg", "half", "add_wide", "sub_wide"), 2000


def _default_cases(function: Function) -> int:
    if function.op in _SUMS:
        return _CASES_OF_A_SUM
    return max(_FEWEST_CASES, affordable(function, _TURN_WORK, _MOST_CASES))


class Kernel(NamedTuple):
    side: Side
    program: Program
    function: Function
    runner: Runner


class _Both:
    """A runner of one kernel that also gives each batch to its guest, and judges that."""

    def __init__(self, home: Kernel, guest: Kernel, guest_tally: Tally) -> None:
        self._home, self._guest, self._tally = home, guest, guest_tally
        self.native = home.runner.native and guest.runner.native
        self._reference = build_reference(guest.function)
        # A kernel's inputs are all of one type.
        own, other = home.function, guest.function
        self._translation: Translation | GfTranslation
        if isinstance(own, GfFunction) and isinstance(other, GfFunction):
            self._translation = GfTranslation(own.terms, own.inputs[0], other.inputs[0])
        else:
            self._translation = Translation(own.p, own.inputs[0], other.inputs[0])

    def run(self, function: Function, batch: bytes, aliasing: Aliasing = "") -> Outcome:
        judge, cases = Judge(self._guest.function, self._guest.runner), self._translation(batch)
        results, finding = judge.runner.run(judge.function, cases, aliasing)
        if (index := self._reference.first_wrong(cases, results)) is not None:
            width, size = judge.function.case_bytes, judge.function.result.size
            case, stored = cases[index * width :][:width], results[index * size :][:size]
            finding = judge.verdict(case, aliasing, stored)
        elif finding:
            finding = replace(finding, aliasing=aliasing)
        if finding:
            self._tally.add(finding)
        return self._home.runner.run(function, batch, aliasing)


@dataclass(frozen=True)
class KernelComparison:
    name: str
    kernels: Sequence[Kernel]  # of the two folders
    plan: Plan
    interrupted: Callable[[], bool]

    def run(self, seconds: float) -> FunctionReport:
        start, tallies, notes = time.monotonic(), [Tally(), Tally()], list[str]()
        # A third is left for the inspection, where there will be one.
        turn = seconds / (3 if self.plan.constant_time else 2)
        for home in range(2):
            if not self.interrupted() and not any(x.findings for x in tallies):
                notes += self._turn(home, tallies, turn)
        spent, problems, traced = time.monotonic() - start, list[Problem](), 0
        for kernel, tally, other in zip(self.kernels, tallies, tallies[::-1], strict=True):
            if not tally.findings and not self.plan.constant_time:
                continue
            review = Review(
                kernel.program,
                kernel.function,
                kernel.runner,
                self._shelf(kernel),
                self.interrupted,
            )
            found = review.problems(tally, (), turn / 2)
            problems += (replace(x, symbol=kernel.side.symbol(self.name)) for x in found)
            traced, notes = traced + review.traced, notes + review.notes
            if other.findings and not tally.findings:
                notes.append(f"{kernel.side.symbol(self.name)} is right on the same elements.")
        warnings = [x for x in problems if x.kind in LEAKS and not self.plan.constant_time]
        return FunctionReport(
            self.name,
            self.kernels[0].function.op,
            sum(x.cases for x in tallies),
            spent,
            traced,
            failures=tuple(x for x in problems if x not in warnings),
            warnings=tuple(warnings),
            notes=tuple(dict.fromkeys(notes)),
        )

    def _shelf(self, kernel: Kernel) -> Shelf | None:
        return Shelf(self.plan.keep, kernel.function) if self.plan.keep else None

    def _turn(self, home: int, tallies: Sequence[Tally], seconds: float) -> list[str]:
        """Return the notes on kept inputs."""
        kernel, own, guests = self.kernels[home], tallies[home], tallies[1 - home]
        cases = self.plan.cases and (self.plan.cases + 1 - home) // 2
        if cases == 0:
            return []
        if cases is None and seconds == math.inf:
            cases = _default_cases(kernel.function)
        shelf = self._shelf(kernel)
        kept, notes = shelf.read() if shelf else ([], [])
        guided = seconds >= _LEAST_GUIDED_SECONDS and (cases or math.inf) >= _LEAST_GUIDED_CASES
        found = hunt(
            kernel.program,
            kernel.function,
            build_reference(kernel.function),
            _Both(kernel, self.kernels[1 - home], guests),
            Effort(seconds, cases, self.plan.stream(home), guided=guided),
            kept,
            lambda _: not self.interrupted(),
        )
        own.cases, own.samples, own.witnesses = found.cases, found.samples, found.witnesses
        for finding in found.findings:
            own.add(finding)
        return notes
