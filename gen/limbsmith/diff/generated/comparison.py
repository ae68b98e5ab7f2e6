"""Builds two folders and compares them: first their kernels, then what stands on those."""

import math
import tempfile
import time
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from limbsmith.diff.building.built import Program
from limbsmith.diff.building.program import build_program
from limbsmith.diff.cases.inputs import inputs_for
from limbsmith.diff.cases.reference import build_reference
from limbsmith.diff.generated.folder_kernels import described_kernels, kernel_subject
from limbsmith.diff.generated.folder_pair import Side
from limbsmith.diff.generated.paired_calls import Built
from limbsmith.diff.generated.paired_functions import FunctionComparison
from limbsmith.diff.generated.paired_kernels import Kernel, KernelComparison
from limbsmith.diff.plan import Plan
from limbsmith.diff.reporting.report import DiffReport, FunctionReport
from limbsmith.diff.running.runners import open_runner
from limbsmith.diff.workers import Signals, in_processes
from limbsmith.errors import InputError
from limbsmith.progress import Progress
from limbsmith.verify.building.compiler import Compiler
from limbsmith.verify.building.objects import runnable
from limbsmith.verify.building.toolchain import BuildError, emulated_platform
from limbsmith.verify.calls import FaultError
from limbsmith.verify.rig import build_rig, runs_natively

_FUNCTION_SECONDS = 0.15  # without --time, for each function that is no arithmetic kernel
_KERNEL_WEIGHT = 4  # of --time, a kernel gets as much as so many of those
_PROGRESS_STEPS = 1000


def compare(
    sides: Sequence[Side], names: Sequence[str], plan: Plan, compiler: Compiler, progress: Progress
) -> DiffReport:
    """Both folders must declare each of `names`."""
    with ExitStack() as stack:
        return _Comparison(sides, names, plan, compiler, progress, stack).run()


class _Comparison:
    def __init__(
        self,
        sides: Sequence[Side],
        names: Sequence[str],
        plan: Plan,
        compiler: Compiler,
        progress: Progress,
        stack: ExitStack,
    ) -> None:
        self._sides, self._plan, self._compiler = sides, plan, compiler
        self._progress, self._stack, self._signals = progress, stack, Signals(plan.jobs)
        described = [described_kernels(x.manifest) for x in sides]
        self._kernels = [x for x in described[0] if x in described[1] and x in names]
        self._others = [x for x in names if x not in self._kernels]
        self._compilers, self._notes = list[str](), list[str]()

    def run(self) -> DiffReport:
        plan, kernels, others = self._plan, self._kernels, self._others
        programs = [self._program(x) for x in self._sides if kernels]
        seconds = self._seconds()
        start = time.monotonic()
        with self._signals.catching_interrupts():
            reports = self._compare_kernels(programs, seconds[0]) if kernels else []
        spent = time.monotonic() - start
        if others and (self._signals.interrupted or not all(x.ok for x in reports)):
            reports += (FunctionReport(x, "") for x in others)
            if not self._signals.interrupted:
                self._notes.append("The rest was not compared, because it stands on the kernels.")
        elif others:
            pair = [self._built(x) for x in self._sides]
            start = time.monotonic()
            reports += self._compare_others(pair, seconds[1])
            spent += time.monotonic() - start
        manifests = [x.manifest for x in self._sides]
        places = ("natively" if runs_natively(x.target) else "in the emulator" for x in manifests)
        return DiffReport(
            " and ".join(dict.fromkeys(x.target.id for x in manifests)),
            " and ".join(dict.fromkeys(self._compilers)),
            " and ".join(dict.fromkeys(places)),
            tuple(reports),
            plan.seed,
            plan.shard,
            spent,
            self._signals.interrupted,
            tuple(dict.fromkeys(self._notes)),
        )

    def _seconds(self) -> tuple[float, float]:
        """Return the time for the kernels, and for the rest. With no end, cases are counted."""
        plan, others = self._plan, len(self._others)
        if plan.seconds is None:
            return math.inf, math.inf if plan.cases else _FUNCTION_SECONDS * others
        share = others / (others + _KERNEL_WEIGHT * len(self._kernels))
        return plan.seconds * (1 - share), plan.seconds * share

    def _program(self, side: Side) -> Program:
        self._progress(f"Building the kernels of {side.path}", 0, _PROGRESS_STEPS)
        scratch = self._stack.enter_context(tempfile.TemporaryDirectory(prefix="limbsmith-"))
        subject = kernel_subject(side.path, side.manifest, self._kernels, self._compiler)
        program = build_program(subject, Path(scratch))
        # Their C is built now, outside the time, and for all the jobs at once.
        for function in subject.functions:
            build_reference(function)
        inputs_for(subject.functions[0], 0, subject.target.word_bits).batch(1)
        self._compilers.append(program.compiler)
        self._notes += (f"{side.path}: {x}" for x in program.notes)
        return program

    def _built(self, side: Side) -> Built:
        self._progress(f"Building {side.path}", 0, _PROGRESS_STEPS)
        compiler = runnable(self._compiler, emulated_platform(side.manifest.target))
        try:
            rig = self._stack.enter_context(build_rig(side.path, side.manifest, (), compiler))
            missing = [x for x in self._others if not rig.runner.has(x)]
        except (BuildError, FaultError) as error:
            raise InputError(f"{side.path} does not build:\n{error}") from error
        if missing:
            raise InputError(f"{side.symbol(missing[0])} is declared, but no file defines it.")
        self._compilers.append(rig.compiler)
        return Built(side, rig)

    def _compare_kernels(self, programs: Sequence[Program], seconds: float) -> list[FunctionReport]:
        """Each job takes every so-manyth kernel."""
        names, signals, deadline = self._kernels, self._signals, time.monotonic() + seconds
        jobs = min(self._plan.jobs, len(names))

        def show() -> None:
            self._progress("Comparing the kernels", sum(signals.cases), len(names))

        def job(index: int) -> list[FunctionReport]:
            with open_runner(programs[0]) as first, open_runner(programs[1]) as second:
                reports, mine = [], range(index, len(names), jobs)
                for done, at in enumerate(mine):
                    signals.cases[index] = done
                    if jobs == 1:
                        show()
                    parts = zip(self._sides, programs, (first, second), strict=True)
                    kernels = [Kernel(x, y, y.subject.functions[at], z) for x, y, z in parts]
                    comparison = KernelComparison(names[at], kernels, self._plan, stopped)
                    left = max(0.0, deadline - time.monotonic())
                    reports.append(comparison.run(left / (len(mine) - done)))
                return reports

        def stopped() -> bool:
            return signals.interrupted or signals.finished

        parts = [job(0)] if jobs == 1 else in_processes(job, jobs, show, signals.finish)
        return [parts[at % jobs][at // jobs] for at in range(len(names))]

    def _compare_others(self, pair: Sequence[Built], seconds: float) -> list[FunctionReport]:
        signals = self._signals
        self._progress("Choosing cases", 0, _PROGRESS_STEPS)
        comparison = FunctionComparison(pair, self._others, self._plan)
        start = time.monotonic()
        with signals.catching_interrupts():
            for name, finished in comparison.steps(start + seconds, lambda: signals.interrupted):
                part = min(1, max(finished, (time.monotonic() - start) / seconds))
                self._progress(f"Comparing {name}", round(part * _PROGRESS_STEPS), _PROGRESS_STEPS)
        self._notes += comparison.notes()
        return comparison.reports()
