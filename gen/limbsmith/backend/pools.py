"""Places pools of constants within reach of the loads that read them, and measures the code."""

from collections.abc import Sequence

from limbsmith.isa.base import Instruction, MachineIsa, Pooled


def pooled_constants(code: Sequence[Instruction]) -> list[Pooled]:
    return list(dict.fromkeys(x for i in code for x in i.inputs if type(x) is Pooled))


def place_pools(code: Sequence[Instruction], isa: MachineIsa) -> tuple[list[Instruction], int]:
    """Return the code with its pools, and the size of both. The routine starts on a word."""
    word = isa.word_bytes
    if not isa.pool_reach:
        constants = sum(x.bits // 8 or word for x in pooled_constants(code))
        return list(code), sum(map(isa.size, code)) + constants

    placed: list[Instruction] = []
    waiting: set[int] = set()
    size = 0
    deadline = 0  # the last address at which the pool may start

    def empty(pool: Instruction) -> None:
        nonlocal size
        size += isa.size(pool)
        size += -size % word + word * len(waiting)
        placed.append(pool)
        waiting.clear()

    for instruction in code:
        # Room must be left for this instruction, the jump and the padding.
        if waiting and size + 3 * word > deadline:
            empty(Instruction(isa.pool_island, (), ()))
        for place in instruction.inputs:
            if type(place) is Pooled and place.value not in waiting:
                latest = size + isa.pool_reach - word * len(waiting)
                deadline = min(deadline, latest) if waiting else latest
                waiting.add(place.value)
        placed.append(instruction)
        size += isa.size(instruction)
    if waiting:
        empty(Instruction(isa.pool, (), ()))
    return placed, size
