"""Moves loads up a little, so that they pair with each other or stop stalling their users."""

from collections.abc import Sequence

from limbsmith.backend.cost import is_pipelined, pair_cost
from limbsmith.isa.base import Instruction, Memory
from limbsmith.spec.target import Timing

_MOVABLE = ("load", "move")
_WINDOW = 10  # instructions; a register is seldom free for longer


def place_loads(code: Sequence[Instruction], timing: Timing) -> list[Instruction]:
    """Put each load or move at the cheapest place that its register and its source allow."""
    if not is_pipelined(timing):
        return list(code)
    # Comments stay right after the instruction that does not move and that they followed.
    placed: list[Instruction] = []
    comments: dict[Instruction | None, list[Instruction]] = {}
    anchor = None
    for instruction in code:
        if instruction.form.timing == "none":
            comments.setdefault(anchor, []).append(instruction)
        else:
            placed.append(instruction)
            anchor = anchor if instruction.form.timing in _MOVABLE else instruction

    def insertion(before: Instruction, moving: Instruction, after: Instruction) -> float:
        joined = pair_cost(before, after, timing)
        return pair_cost(before, moving, timing) + pair_cost(moving, after, timing) - joined

    for position in range(1, len(placed) - 1):
        moving = placed[position]
        if moving.form.timing not in _MOVABLE:
            continue
        best, choice = insertion(placed[position - 1], moving, placed[position + 1]), position
        for spot in range(position - 1, max(0, position - _WINDOW), -1):
            if conflicts(placed[spot], moving):
                break
            cost = insertion(placed[spot - 1], moving, placed[spot])
            if cost < best:
                best, choice = cost, spot
        placed[choice : position + 1] = [moving, *placed[choice:position]]
    return comments.get(None, []) + [y for x in placed for y in (x, *comments.get(x, ()))]


def conflicts(other: Instruction, copy: Instruction) -> bool:
    """Return whether `copy`, a move, load or store, must stay on its side of `other`."""
    if other.form.timing == "call":
        return True
    written, destination, source = other.writes(), copy.outputs[0], copy.inputs[0]
    if destination in written or source in written or destination in other.reads():
        return True
    for place, against in ((source, other.outputs), (destination, (*other.inputs, *other.outputs))):
        if isinstance(place, Memory):
            return place.base in written or any(_may_overlap(place, x) for x in against)
    return False


def _may_overlap(place: Memory, other: object) -> bool:
    return isinstance(other, Memory) and (other.base != place.base or other.offset == place.offset)
