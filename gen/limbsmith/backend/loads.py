"""Moves loads up a little, so that they pair with each other or stop stalling their users."""

from collections.abc import Sequence

from limbsmith.backend.cost import code_cost
from limbsmith.isa.base import Instruction, Memory
from limbsmith.spec.target import Timing

_WINDOW = 10  # instructions; a register is seldom free for longer


def place_loads(code: Sequence[Instruction], timing: Timing) -> list[Instruction]:
    """Put each load or move at the cheapest place that its register and its source allow."""
    placed = list(code)
    if timing.load_after_load == timing.load and not timing.result_stall:
        return placed

    def pair(first: int, second: int) -> float:
        return code_cost((placed[first], placed[second]), timing) - code_cost(
            (placed[first],), timing
        )

    for position in range(1, len(placed) - 1):
        moving = placed[position]
        if moving.form.timing not in ("load", "move"):
            continue
        before, after = position - 1, position + 1
        # What the code gains by closing the gap, against what the new neighbours cost.
        best = pair(before, position) + pair(position, after) - pair(before, after)
        choice = position
        for spot in range(before, max(0, position - _WINDOW), -1):
            if _conflict(placed[spot], moving):
                break
            cost = pair(spot - 1, position) + pair(position, spot) - pair(spot - 1, spot)
            if cost < best:
                best, choice = cost, spot
        placed.insert(choice, placed.pop(position))
    return placed


def _conflict(earlier: Instruction, later: Instruction) -> bool:
    """Return whether the order of the two matters. `later` writes one register."""
    if earlier.form.timing == "call":
        return True
    written = earlier.writes()
    destination, source = later.outputs[0], later.inputs[0]
    if destination in written or destination in earlier.reads():
        return True
    if not isinstance(source, Memory):
        return source in written
    return source.base in written or any(
        isinstance(x, Memory) and (x.base != source.base or x.offset == source.offset)
        for x in earlier.outputs
    )
