"""Removes the spills that nothing reloads, and the copies whose source is never read again."""

from collections.abc import Collection, Sequence

from limbsmith.backend.symbolic import SLOTS, SPILL
from limbsmith.isa.base import Instruction, Memory, Place


def drop_dead_spills(code: Sequence[Instruction]) -> list[Instruction]:
    read = {x.offset for i in code for x in i.inputs if type(x) is Memory and x.base == SLOTS}
    return [i for i in code if i.form is not SPILL or int(i.label) in read]


def coalesce(code: Sequence[Instruction], pinned: Collection[str]) -> list[Instruction]:
    """In place of each such copy, let its two registers trade names from there on."""
    live: set[Place] = set()
    needless = set()
    for instruction in reversed(code):
        inputs, outputs = instruction.inputs, instruction.outputs
        moves = instruction.form.timing == "move" and inputs[0] not in live
        if moves and inputs[0] not in pinned and outputs[0] not in pinned:
            needless.add(instruction)
        live.difference_update(outputs)
        for place in (*inputs, *outputs):
            if type(place) is Memory:
                live.add(place.base)
        live.update(inputs)
    if not needless:
        return list(code)

    names: dict[Place, Place] = {}

    def renamed(place: Place) -> Place:
        if type(place) is Memory:
            return Memory(str(names.get(place.base, place.base)), place.offset)
        return names.get(place, place)

    kept = []
    for instruction in code:
        if instruction in needless:
            source, destination = instruction.inputs[0], instruction.outputs[0]
            names[source], names[destination] = renamed(destination), renamed(source)
            continue
        instruction.inputs = [renamed(x) for x in instruction.inputs]
        instruction.outputs = [renamed(x) for x in instruction.outputs]
        kept.append(instruction)
    return kept
