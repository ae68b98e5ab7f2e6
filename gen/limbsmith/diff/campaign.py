"""Tests each function of a subject: hunts for failing inputs, inspects, and reports."""

import math
import os
import tempfile
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from limbsmith.diff.building.built import Program
from limbsmith.diff.building.program import build_program
from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.cases.inputs import inputs_for
from limbsmith.diff.cases.reference import Reference, build_reference
from limbsmith.diff.findings import LEAKS, Coverage, Runner
from limbsmith.diff.guide.guidance import Guide
from limbsmith.diff.hunt import Effort, Tally, hunt
from limbsmith.diff.plan import DEFAULT_SECONDS, Plan
from limbsmith.diff.reporting.keep import Shelf
from limbsmith.diff.reporting.report import DiffReport, FunctionReport
from limbsmith.diff.review import Review
from limbsmith.diff.running.runners import open_runner
from limbsmith.diff.subject import Case, Function, Subject
from limbsmith.diff.workers import Signals, in_processes
from limbsmith.progress import Progress
from limbsmith.verify.hooks import hook_library

INSPECTION_SHARE, _LONGEST_INSPECTION = 0.15, 30.0
_WHOLE_DEFAULT_RUN, _LEAST_DEFAULT_RUN = 8.0, 3.0  # a slow build shortens a one-function run
_OWN_LIBRARIES = ("breeder.c", "guide.c", "survey.c")
_PROGRESS_STEPS, _PROGRESS_SECONDS = 1000, 0.1


def run_campaign(subject: Subject, plan: Plan, progress: Progress | None = None) -> DiffReport:
    """The plan's time starts after the build. Ctrl-C gives a report of the work until then."""
    if progress:
        progress("Building", 0, _PROGRESS_STEPS)
    start = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        program, references = _built(subject, Path(scratch))
        if plan.seconds is None and plan.cases is None and len(subject.functions) == 1:
            left = _WHOLE_DEFAULT_RUN - (time.monotonic() - start)
            plan = replace(plan, seconds=min(DEFAULT_SECONDS, max(_LEAST_DEFAULT_RUN, left)))
        with open_runner(program) as runner:
            return _Campaign(program, runner, plan, progress).run(references)


def _built(subject: Subject, scratch: Path) -> tuple[Program, list[Reference]]:
    """Build limbsmith's own C now too: not in a function's time, and not again in each job."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        libraries = [pool.submit(hook_library, C_FOLDER / x) for x in _OWN_LIBRARIES]
        program = build_program(subject, scratch)
        references = list(map(build_reference, subject.functions))
        hook_library("probe.c")
        for library in libraries:
            library.result()
    return program, references


def _without_support(coverage: Coverage) -> Coverage:
    """The ways that the emulator's own memcpy and its kin did not go say nothing of the subject."""
    support = (C_FOLDER / "support.c").resolve()
    unseen = tuple(x for x in coverage.unseen if Path(x.place.file or "").resolve() != support)
    return Coverage(coverage.sites - len(coverage.unseen) + len(unseen), unseen)


class _Campaign:
    def __init__(
        self, program: Program, runner: Runner, plan: Plan, progress: Progress | None
    ) -> None:
        self._program, self._runner, self._plan, self._progress = program, runner, plan, progress
        self._signals, self._reports = Signals(plan.jobs), list[FunctionReport]()
        self._start = self._shown = time.monotonic()

    def run(self, references: Sequence[Reference]) -> DiffReport:
        program, plan, functions = self._program, self._plan, self._program.subject.functions
        with self._signals.catching_interrupts():
            for function, reference in zip(functions, references, strict=True):
                if self._signals.interrupted:
                    self._reports.append(FunctionReport(function.name, function.op))
                    continue
                seconds = plan.seconds_for(1)
                if plan.seconds is not None:  # what one function leaves goes to the others
                    left = max(0.0, self._start + plan.seconds - time.monotonic())
                    seconds = left / (len(functions) - len(self._reports))
                self._reports.append(self._test(function, reference, seconds))
        return DiffReport(
            program.subject.target.id,
            program.compiler,
            "natively" if program.native else "in the emulator",
            tuple(self._reports),
            plan.seed,
            plan.shard,
            time.monotonic() - self._start,
            self._signals.interrupted,
            (*program.subject.notes, *program.notes),
        )

    def _test(self, function: Function, reference: Reference, seconds: float) -> FunctionReport:
        plan, signals = self._plan, self._signals
        shelf = Shelf(plan.keep, function) if plan.keep else None
        kept, notes = shelf.read() if shelf else ([], [])
        if kept:
            notes.append(f"Tried first: {len(kept)} kept from earlier failures.")
        inspecting = min(INSPECTION_SHARE * seconds, _LONGEST_INSPECTION)
        tally = self._hunt(function, reference, seconds - inspecting, kept)
        review = Review(self._program, function, self._runner, shelf, lambda: signals.interrupted)
        problems = review.problems(tally, kept, inspecting if seconds < math.inf else math.inf)
        warnings = [x for x in problems if x.kind in LEAKS and not plan.constant_time]
        return FunctionReport(
            function.name,
            function.op,
            tally.cases,
            tally.seconds,
            review.traced,
            tally.coverage and _without_support(tally.coverage),
            tuple(x for x in problems if x not in warnings),
            tuple(warnings),
            (*notes, *review.notes),
        )

    def _hunt(
        self, function: Function, reference: Reference, seconds: float, kept: Sequence[Case]
    ) -> Tally:
        program, plan, signals = self._program, self._plan, self._signals
        jobs, show = min(plan.jobs, plan.cases or plan.jobs), self._display(function, seconds)

        def job(index: int, runner: Runner) -> Tally:
            def go_on(tally: Tally) -> bool:
                signals.cases[index] = tally.cases
                if jobs == 1:
                    show()
                return not signals.interrupted and not signals.finished

            cases = plan.cases and (plan.cases + jobs - 1 - index) // jobs
            effort = Effort(seconds, cases, plan.stream(index), corners=index == 0)
            first = kept if index == 0 else ()
            tally = hunt(program, function, reference, runner, effort, first, go_on)
            if tally.findings and seconds < math.inf:  # or the report would depend on a race
                signals.finish()
            return tally

        def forked_job(index: int) -> Tally:
            with open_runner(program) as runner:
                return job(index, runner)

        signals.begin()
        if jobs == 1:
            return job(0, self._runner)
        return self._merged(function, in_processes(forked_job, jobs, show, signals.finish))

    def _merged(self, function: Function, tallies: Sequence[Tally]) -> Tally:
        whole = Tally(sum(x.cases for x in tallies), max(x.seconds for x in tallies))
        for tally in tallies:
            whole.samples += tally.samples
            for finding in tally.findings:
                whole.add(finding)
        if any(x.coverage for x in tallies):  # the witnesses show again all that their job saw
            inputs = inputs_for(
                function, self._plan.stream(), self._program.subject.target.word_bits
            )
            guide = Guide(self._program, function, inputs)
            witnesses = dict.fromkeys(case for x in tallies for case in x.witnesses)
            guide.observe(b"".join([*witnesses, *whole.samples[:1]]))
            whole.coverage, whole.witnesses = guide.coverage(), guide.witnesses()
        return whole

    def _display(self, function: Function, seconds: float) -> Callable[[], None]:
        start, count = time.monotonic(), len(self._program.subject.functions)

        def show() -> None:
            now = time.monotonic()
            if not self._progress or now < self._shown + _PROGRESS_SECONDS:
                return
            self._shown, cases = now, sum(self._signals.cases)
            part = max(
                (now - start) / (seconds or math.inf), cases / (self._plan.cases or math.inf)
            )
            done = round(_PROGRESS_STEPS * (len(self._reports) + min(1, part)) / count)
            self._progress(f"{function.name}: {cases:,} cases", done, _PROGRESS_STEPS)

        return show
