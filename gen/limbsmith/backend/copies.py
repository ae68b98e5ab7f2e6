"""Removes the copies that setting up a call leaves: the allocator fills one argument at a time.

It runs before the frame is laid out, while a spill slot is written once and has no alias.
"""

from collections.abc import Collection, Sequence

from limbsmith.backend.symbolic import ADDRESS, BUFFERS, SLOTS
from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place

_WINDOW = 8  # instructions in which the source of a copy is looked for


def drop_copies(
    code: Sequence[Instruction], isa: MachineIsa, registers: Collection[str]
) -> list[Instruction]:
    """Only `registers` can be loaded directly; the others are for parking."""
    # A copy that is dead may stand in the way of another's, so all those go first.
    return _drop_dead(_drop_dead(_drop_repeated(code, isa), isa, ()), isa, registers)


def _is_slot(place: Place) -> bool:
    return type(place) is Memory and place.base == SLOTS


def _is_copy(instruction: Instruction) -> bool:
    """Between registers and slots."""
    if instruction.form.timing not in ("move", "load", "store"):
        return False
    return all(type(x) is str or _is_slot(x) for x in (*instruction.inputs, *instruction.outputs))


def _drop_repeated(code: Sequence[Instruction], isa: MachineIsa) -> list[Instruction]:
    """Drop a copy of a word to where it already is, and reload none that a register holds."""
    words: dict[Place, object] = {}  # places with the same object hold the same word
    kept = []
    for instruction in code:
        inputs, outputs = instruction.inputs, instruction.outputs
        if instruction.form is ADDRESS and inputs[0] != BUFFERS and not inputs[1]:
            instruction = isa.copy(outputs[0], inputs[0])
        if _is_copy(instruction):
            word = words.setdefault(inputs[0], object())
            if words.get(outputs[0]) is word:
                continue
            if _is_slot(inputs[0]) and (
                holder := next((x for x in isa.arguments if words.get(x) is word), None)
            ):
                instruction = isa.copy(outputs[0], holder)
            words[outputs[0]] = word
        elif instruction.form is isa.call:
            words = {place: word for place, word in words.items() if _is_slot(place)}
        else:
            for name in instruction.writes():
                words.pop(name, None)
        kept.append(instruction)
    return kept


def _drop_dead(
    code: list[Instruction], isa: MachineIsa, registers: Collection[str]
) -> list[Instruction]:
    """Drop a copy that nothing reads, and fetch a word straight to where it is wanted."""
    flags = set(isa.call.clobbers)
    live: set[Place] = {isa.result}
    kept = []
    while code:
        instruction = code.pop()
        inputs, outputs = instruction.inputs, instruction.outputs
        if _is_copy(instruction) and outputs[0] not in live:
            continue
        moves = instruction.form.timing == "move"
        if (moves or instruction.form is ADDRESS) and {inputs[0], outputs[0]} <= {*registers}:
            source, destination = inputs[0], str(outputs[0])
            advance = None
            if not moves and live.isdisjoint(flags) and isinstance(inputs[1], int):
                advance = isa.advance(destination, inputs[1])
            if (moves or advance) and source not in live and _redirect(code, source, destination):
                if not advance:
                    continue
                instruction = advance
        if instruction.form is isa.call:
            live = set(filter(_is_slot, live))
        live.difference_update(instruction.outputs)
        live.update(instruction.reads(), filter(_is_slot, instruction.inputs))
        kept.append(instruction)
    return kept[::-1]


def _redirect(code: Sequence[Instruction], source: Place, destination: str) -> bool:
    """Make the last copy into `source` go to `destination`, if nothing since has used either."""
    for earlier in code[: -_WINDOW - 1 : -1]:
        if source in earlier.outputs and _is_copy(earlier):
            earlier.outputs = (destination,)
            return True
        used = (*earlier.reads(), *earlier.writes())
        if earlier.form.timing == "call" or source in used or destination in used:
            break
    return False
