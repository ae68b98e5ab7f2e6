"""Looks ahead through a routine, for what the allocator must know of each value's future."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from limbsmith.ir.program import Step, Value


@dataclass
class Future:
    """When each value is needed. A pointer's entries name the word that it would fetch."""

    uses: defaultdict[Value, list[tuple[int, Value | None]]] = field(
        default_factory=lambda: defaultdict(list)
    )
    wanted: dict[Value, str] = field(default_factory=dict)  # the register of its first use

    @classmethod
    def of(cls, steps: Sequence[Step]) -> "Future":
        future, fetched = cls(), set()
        uses = future.uses
        for index, step in enumerate(steps):
            for value in operands(step):
                uses[value].append((index, None))
                if value.read_once and value in fetched:
                    continue
                fetched.add(value)
                while (base := value.base) is not None:
                    uses[base].append((index, value))
                    value = base
            if step.form.fixed:
                for operand, value in zip(step.form.inputs, step.inputs, strict=True):
                    if operand.fixed and len(uses[value]) == 1:
                        future.wanted[value] = operand.fixed
        for step in reversed(steps):  # a result that overwrites an input passes its wish on
            if not step.form.fixed and step.outputs and step.outputs[0] in future.wanted:
                tie = step.form.ties[0]
                if tie is not None and len(uses[step.inputs[tie]]) == 1:
                    future.wanted[step.inputs[tie]] = future.wanted[step.outputs[0]]
        for entries in uses.values():
            entries.reverse()
        return future


def operands(step: Step) -> tuple[Value, ...]:
    base = step.destination and step.destination.base
    return (*step.inputs, base) if base else step.inputs
