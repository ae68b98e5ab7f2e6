"""Builds a folder as its files now read, runs it, and compares it with Python's integers."""

import os
import shlex
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from limbsmith.emit.manifest import Manifest, read_manifest
from limbsmith.emit.selection import selection_text
from limbsmith.errors import InputError
from limbsmith.progress import Progress, no_progress
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.building.objects import runnable
from limbsmith.verify.building.toolchain import VARIABLE, BuildError, emulated_platform
from limbsmith.verify.calls import Fault, FaultError
from limbsmith.verify.curve.effort import CurvePlan
from limbsmith.verify.curve.suite import unjudged_text
from limbsmith.verify.examine import Examination, Finding
from limbsmith.verify.field.fused import fused_operations
from limbsmith.verify.field.kernels import kernel_operations
from limbsmith.verify.field.runtime import runtime_operations
from limbsmith.verify.gf.effort import GfPlan
from limbsmith.verify.operation import Operation
from limbsmith.verify.plan import DEFAULT_SEED, Effort, default_cases, effort, left_out_notes
from limbsmith.verify.reports import CheckReport, Failure, OperationResult
from limbsmith.verify.rig import Rig, build_rig, runs_natively
from limbsmith.verify.suites import Suite, suite_of

_NO_LTO = "It was built without LTO, so that each function could be called and traced alone."


class _Check:
    """Gathers the report."""

    def __init__(
        self, folder: Path, manifest: Manifest, cases: int, seed: int, compiler: Compiler
    ) -> None:
        self._manifest, self._cases, self._seed = manifest, cases, seed
        self._results: dict[str, OperationResult] = {}
        self._failures: list[Failure] = []
        self._notes = [_NO_LTO] * compiler.optimises_at_link
        self._compiler, self._ran = "", "nowhere"
        path = f".{os.sep}{folder}" if str(folder).startswith("-") else str(folder)
        self._repeat = shlex.join(
            [
                "limbsmith",
                "check",
                path,
                "--cases",
                str(cases),
                "--seed",
                str(seed),
                *compiler.options,
            ]
        )
        if family := os.environ.get(VARIABLE):
            self._repeat = f"{VARIABLE}={shlex.quote(family)} {self._repeat}"

    def fail(self, symbol: str, finding: Finding) -> None:
        self._failures.append(Failure(symbol, *finding.fault, finding.operands, self._repeat))

    def run(self, rig: Rig, progress: Progress) -> None:
        manifest = self._manifest
        self._compiler, self._ran = rig.compiler, "natively" if rig.native else "in the emulator"
        self._notes += filter(None, [*rig.notes, selection_text(manifest), unjudged_text(manifest)])
        kernels, runtime = kernel_operations(manifest), runtime_operations(manifest)
        # The self-test of a folder with more layers stands on them all, so it is run last.
        suite = suite_of(manifest, rig, self._seed)
        last = [x for x in runtime if suite and x.name == "selftest"]
        gf_plan = GfPlan(manifest, rig, self._cases) if manifest.gf else None
        prime_effort = partial(effort, field=manifest.field, cases=self._cases, native=rig.native)
        plan = gf_plan.effort if gf_plan else prime_effort
        self._run_layer(kernels, plan, rig, progress)
        fused = fused_operations(manifest)
        self._run_layer(fused, plan, replace(rig, runner=rig.fused_runner), progress)
        if self._failures:
            self._notes.append("The runtime was not run, because it stands on the kernels.")
            return
        runtime = [x for x in runtime if x not in last]
        self._run_layer(runtime, plan, rig, progress)
        done = [*kernels, *fused, *runtime]
        if gf_plan:
            done += self._run_suite(suite, last, plan, rig, progress) if suite else []
            self._notes += gf_plan.notes([x for x in done if x.name not in manifest.left_out])
            return
        self._notes += left_out_notes((x, plan(x)) for x in done)
        if suite:
            default = default_cases(manifest.field, native=rig.native)
            curve = CurvePlan(self._cases, default, rig.native)
            self._notes += curve.notes(self._run_suite(suite, last, curve.effort, rig, progress))

    def _run_suite(
        self,
        suite: Suite,
        self_tests: list[Operation],
        plan: Callable[[Operation], Effort],
        rig: Rig,
        progress: Progress,
    ) -> list[Operation]:
        """Return what was run, or nothing if a failure stopped it."""
        done: list[Operation] = []
        layers = suite.layers()
        layers["self-test"] = lambda: map(suite.self_test, self_tests)
        for title, make in layers.items():
            if self._failures:
                self._notes.append(f"The check stopped before the {title}, at a failure beneath.")
                return []
            progress(f"Choosing cases for the {title}", 0, 1)
            operations = [x for x in make() if x.name not in self._manifest.left_out]
            self._run_layer(operations, plan, rig, progress)
            done += operations
        return done

    def _run_layer(
        self,
        operations: list[Operation],
        plan: Callable[[Operation], Effort],
        rig: Rig,
        progress: Progress,
    ) -> None:
        operations = [x for x in operations if x.name not in self._manifest.left_out]
        for done, operation in enumerate(operations):
            progress(f"Checking {self._manifest.name}_{operation.name}", done, len(operations))
            if (planned := plan(operation)).cases:
                self._examine(operation, rig, planned)

    def _examine(self, operation: Operation, rig: Rig, planned: Effort) -> None:
        name = operation.name
        earlier = self._results.get(name, OperationResult(name, 0, 0, None, True))
        if not earlier.ok:
            return
        examination = Examination(operation, rig)
        if finding := examination.run(planned, self._seed):
            self.fail(f"{self._manifest.name}_{name}", finding)
        stacks = [x for x in (earlier.stack_bytes, examination.stack_bytes) if x is not None]
        self._results[name] = OperationResult(
            name,
            cases=earlier.cases + examination.cases,
            traces=earlier.traces + examination.traces,
            stack_bytes=max(stacks, default=None),
            ok=finding is None,
            branch_traces=earlier.branch_traces + examination.branch_traces,
        )

    def report(self) -> CheckReport:
        return CheckReport(
            name=self._manifest.name,
            target=self._manifest.target.id,
            compiler=self._compiler,
            ran=self._ran,
            cases=self._cases,
            seed=self._seed,
            operations=tuple(self._results.values()),
            notes=tuple(self._notes),
            failures=tuple(self._failures),
        )


def check_folder(
    folder: Path,
    cases: int | None = None,
    seed: int | None = None,
    progress: Progress | None = None,
    compiler: Compiler = ANY_COMPILER,
) -> CheckReport:
    """Whatever is wrong with the folder's code is a failure in the report, and raises nothing."""
    if cases is not None and cases < 1:
        raise InputError(f"--cases must be at least 1, not {cases}.")
    manifest = read_manifest(folder)
    cases = cases or default_cases(manifest.field, native=runs_natively(manifest.target))
    check = _Check(folder, manifest, cases, DEFAULT_SEED if seed is None else seed, compiler)
    compiler = runnable(compiler, emulated_platform(manifest.target))
    progress = progress or no_progress
    progress(f"Building {manifest.name}", 0, 1)
    try:
        with build_rig(folder, manifest, compiler=compiler) as rig:
            check.run(rig, progress)
    except BuildError as error:
        check.fail(manifest.name, Finding(Fault("build", f"it does not build\n{error}"), ()))
    except FaultError as error:
        check.fail(manifest.name, Finding(error.fault, ()))
    return check.report()
