"""Execute-only code has no pools, so it builds each constant from immediates.

A constant that takes many instructions, or changes a flag, becomes a computed word: it is built
once, where no flag is live, and then kept like any other. The rest are built where they are used.
"""

from collections.abc import Sequence
from dataclasses import replace

from limbsmith.ir.program import Routine, Step, Value
from limbsmith.isa.base import Instruction, MachineIsa, Pooled

_MOST_REPEATED = 2  # instructions, which cost about as much as a reload


def compute_dear_constants(routine: Routine, isa: MachineIsa) -> Routine:
    built: dict[int, Value | None] = {}
    steps: list[Step] = []
    pending: list[Step] = []  # since the last place where no flag was live

    def computed(value: Value) -> Value:
        if value.constant is None:
            return value
        if value.constant not in built:
            making = _steps(value.constant, isa)
            built[value.constant] = making[-1].outputs[0] if making else None
            (steps if any(x.form.changes_flags for x in making) else pending).extend(making)
        return built[value.constant] or value

    for step, flag_is_live in zip(routine.steps, _flags_live(routine.steps, isa), strict=True):
        if not flag_is_live:
            steps += pending
            pending.clear()
        inputs = tuple(map(computed, step.inputs))
        pending.append(step._replace(inputs=inputs))
    return replace(routine, steps=(*steps, *pending))


def without_pools(code: Sequence[Instruction], isa: MachineIsa) -> list[Instruction]:
    built: list[Instruction] = []
    for instruction in code:
        if instruction.inputs and isinstance(source := instruction.inputs[0], Pooled):
            built += isa.build_quietly(str(instruction.outputs[0]), source.value)
        else:
            built.append(instruction)
    return built


def _steps(constant: int, isa: MachineIsa) -> list[Step]:
    """Return nothing for a constant that is better built at each use."""
    if not isinstance(isa.copy(isa.result, constant).inputs[0], Pooled):
        return []
    recipe = isa.recipe(constant)
    if len(recipe) <= _MOST_REPEATED and not any(form.changes_flags for form, _ in recipe):
        return []
    steps: list[Step] = []
    for form, immediates in recipe:
        inputs = (
            *(steps[-1].outputs if steps else ()),
            *(Value(x, constant=x) for x in immediates),
        )
        steps.append(Step(form, inputs, (Value((1 << isa.word_bits) - 1),)))
    return steps


def _flags_live(steps: Sequence[Step], isa: MachineIsa) -> list[bool]:
    """Return, for each step, whether it or a later one reads a flag that was set before it."""
    live: set[str] = set()
    answers = []
    for step in reversed(steps):
        live -= {x.flag for x in step.form.outputs}
        live |= {x.flag for x in step.form.inputs if x.flag in isa.call.clobbers}
        answers.append(bool(live))
    return answers[::-1]
