"""Joins loads, or stores, of consecutive words into ldm and stm, which step their base along."""

from collections.abc import Sequence

from limbsmith.backend.cost import code_cost
from limbsmith.backend.loads import conflicts
from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place
from limbsmith.spec.target import Timing

_WINDOW = 12  # instructions in which the next word's access is looked for


def group_transfers(
    code: Sequence[Instruction], isa: MachineIsa, timing: Timing
) -> list[Instruction]:
    grouped = list(code)
    position = 0
    while position < len(grouped):
        first = grouped[position]
        if first.form.timing in ("load", "store"):
            place = first.inputs[0] if first.form.timing == "load" else first.outputs[0]
            if isinstance(place, Memory) and not place.offset and place.base != isa.stack_pointer:
                _join(grouped, position, place.base, isa, timing)
        position += 1
    return grouped


def _join(code: list[Instruction], start: int, base: str, isa: MachineIsa, timing: Timing) -> None:
    """Loads meet at the first of them, and stores at the last."""
    load, word = code[start].form.timing == "load", isa.word_bytes
    members, joined = [start], None
    for position in range(start + 1, len(code)):
        candidate = code[position]
        if position > members[-1] + _WINDOW:
            break
        wanted = Memory(base, word * len(members))
        if candidate.form is not code[start].form or candidate.addresses() != [wanted]:
            continue
        run = [*members, position]
        movers = [position] if load else members
        crossed = ((x, i) for x in movers for i in range(start if load else x, position))
        registers = [str((code[i].outputs if load else code[i].inputs)[0]) for i in run]
        transfer = isa.transfer(registers, base, load)
        if not transfer or any(i not in run and conflicts(code[i], code[x]) for x, i in crossed):
            break
        members, joined = run, transfer
    if joined is None or code_cost([joined], timing) > code_cost(
        (code[i] for i in members), timing
    ):
        return
    spot, step = members[0 if load else -1], word * len(members)
    users = _later_users(code, spot, members, base, step)
    if users is None:
        return

    def rebased(place: Place) -> Place:
        moved = isinstance(place, Memory) and place.base == base
        return Memory(base, place.offset - step) if isinstance(place, Memory) and moved else place

    for user in users:
        user.inputs, user.outputs = (
            list(map(rebased, user.inputs)),
            list(map(rebased, user.outputs)),
        )
    code[spot] = joined
    for position in reversed(members):
        if position != spot:
            del code[position]


def _later_users(
    code: Sequence[Instruction], spot: int, members: Sequence[int], base: str, step: int
) -> list[Instruction] | None:
    """Return the other accesses through `base`, or None if one needs it to stay where it is."""
    users = []
    for position in range(spot + 1, len(code)):
        instruction = code[position]
        offsets = [x.offset for x in instruction.addresses() if x.base == base]
        if position not in members:
            if base in instruction.inputs or any(offset < step for offset in offsets):
                return None
            users += [instruction] if offsets else []
        if base in instruction.outputs or instruction.form.timing == "call":
            break
    return users
