"""How many cases and traces the functions of such a folder get, and what is said of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass

from limbsmith.emit.manifest import Manifest
from limbsmith.verify.curve.effort import CurvePlan
from limbsmith.verify.operation import Operation
from limbsmith.verify.plan import Effort, default_cases
from limbsmith.verify.rig import Rig
from limbsmith.verify.stepped import MOST_STEPS, Stepper

_KERNEL_TRACE_WORK, _MOST_TRACES = 20_000, 24  # in word products, as for primes
# A step takes microseconds. A function of a length is run at several, so each gets fewer.
_STEPPED_CASES, _STEPS, _STEPS_AT_A_LENGTH, _PAIRING_STEPS = 3, 12_000, 4000, 250_000

_COMB = (
    "This folder multiplies by the comb, which indexes a table by its operand. So the traces of its"
    " products, roots and runtime were not compared: they are not constant time."
)
_STEPPED = (
    "The emulator has no AVX, so traces are single steps on this CPU. They compare branches and"
    " addresses, and find the stack's depth. They do not see a stray read, or an access below sp."
)


@dataclass(frozen=True)
class GfPlan:
    manifest: Manifest
    rig: Rig
    cases: int

    @property
    def _curve_plan(self) -> CurvePlan:
        default = default_cases(self.manifest.field, native=self.rig.native)
        return CurvePlan(self.cases, default, self.rig.native)

    def effort(self, operation: Operation) -> Effort:
        stepped, compared = isinstance(self.rig.tracer, Stepper), operation.constant_time
        if operation.tier in ("linear", "product"):
            count = self.cases if operation.tier == "product" else max(self.cases // 5, 1)
            traces = max(3, _KERNEL_TRACE_WORK // operation.work // (8 if stepped else 1))
            return Effort(count, min(count, traces, _MOST_TRACES) if compared else 1)
        planned = self._curve_plan.effort(operation)
        if not stepped:
            return planned
        scale = max(1, self.cases / self._curve_plan.default)
        usual = _STEPS_AT_A_LENGTH if operation.lengths else _STEPS
        steps = int((_PAIRING_STEPS if operation.essential else usual) * scale**2)
        traces = min(planned.cases, 2 if operation.essential else int(_STEPPED_CASES * scale))
        return Effort(planned.cases, traces if compared else 1, steps=min(steps, MOST_STEPS))

    def notes(self, operations: Sequence[Operation]) -> list[str]:
        notes, tracer = [_COMB] * (not self.manifest.constant_time), self.rig.tracer
        if not isinstance(tracer, Stepper):
            runtime = [x for x in operations if x.tier not in ("linear", "product")]
            return notes + self._curve_plan.notes(runtime)
        notes.append(_STEPPED)
        if cut := dict.fromkeys(x.name for x in operations if x.name in tracer.cut):
            notes.append(
                f"Only the start of some calls was traced: {', '.join(cut)}. A larger --cases"
                f" traces more, up to {MOST_STEPS:,} instructions outside the kernels."
            )
        return notes
