"""Finds a place for each variable of a program: in a parameter, or in the frame while it lives."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from limbsmith.ir.contract import Contract
from limbsmith.kernels.fused.blocks import Fold, Sum
from limbsmith.kernels.fused.program import Call, Program, Slice, Variable


@dataclass(frozen=True)
class Placement:
    calls: list[Call]  # with a copy for each result that could not be made in its place
    members: Mapping[Variable, tuple[str, ...]]
    offsets: Mapping[Variable, int]  # in the frame
    frame_words: int


def place(program: Program, contract: Contract) -> Placement:
    calls = list(program.calls)
    members = {x.variable: x.variable.member for call in calls for x in call.inputs}
    members = {variable: member for variable, member in members.items() if member}
    for member, variable in program.results.items():
        if variable in members or _spoils_an_input(variable, member, program.calls, contract):
            parts = len(member)
            copy = Sum(variable.limbs, 1, tuple(((1, 0, i),) for i in range(parts)), (0,) * parts)
            source, variable = variable, Variable(variable.limbs, variable.parts)
            calls.append(Call(copy, Slice(variable, 0, parts), (Slice(source, 0, parts),)))
        members[variable] = member
    offsets = dict(_offsets(calls, members))
    return Placement(
        calls, members, offsets, max((y + _size(x) for x, y in offsets.items()), default=0)
    )


def _size(variable: Variable) -> int:
    return variable.limbs * len(variable.parts)


def _spoils_an_input(
    variable: Variable, member: tuple[str, ...], calls: list[Call], contract: Contract
) -> bool:
    """Return whether, made in `member`, it might overwrite what a later call reads."""
    (owner,) = (x for x in contract.parameters if member[0] in x.names)
    twins = [x for x in contract.parameters if x is owner or contract.may_alias(owner, x)]
    spoilt: set[str] = set()
    for block, output, inputs in calls:
        written = member[output.start : output.start + output.parts] * (output.variable is variable)
        now = {twin.names[owner.names.index(name)] for name in written for twin in twins}
        # A block may work in place on an operand of its output's own shape.
        unsafe = spoilt if isinstance(block, Fold | Sum) else spoilt | now
        if any(unsafe & set(x.variable.member[x.start : x.start + x.parts]) for x in inputs):
            return True
        spoilt |= now
    return False


def _offsets(
    calls: list[Call], members: Mapping[Variable, object]
) -> Iterator[tuple[Variable, int]]:
    """Give each variable the lowest gap that is free from its first call to its last."""
    last = {x.variable: i for i, call in enumerate(calls) for x in (call.output, *call.inputs)}
    live: dict[Variable, int] = {}
    for i, call in enumerate(calls):
        for variable in (x.variable for x in (*call.inputs, call.output)):
            if variable in members or variable in live:
                continue
            start = 0
            for other, offset in sorted(live.items(), key=lambda item: item[1]):
                if offset - start >= _size(variable):
                    break
                start = offset + _size(other)
            live[variable] = start
            yield variable, start
        live = {variable: offset for variable, offset in live.items() if last[variable] > i}
