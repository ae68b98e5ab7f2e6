"""Lays out the stack frame: spill slots first, where loads reach them, then the buffers."""

from collections.abc import Mapping, Sequence
from heapq import heappop, heappush

from limbsmith.backend.symbolic import ADDRESS, BUFFERS, SLOTS
from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place

_ABI_ALIGNMENT = 16  # of the stack at a call, wherever there are vectors


def lay_out(
    code: Sequence[Instruction],
    buffer_words: int,
    isa: MachineIsa,
    widths: Mapping[int, int],
    vector_bits: int,
) -> tuple[list[Instruction], int]:
    """Return the code with real addresses, and the frame's size in bytes.

    Each slot lies on a multiple of its size, and the buffers on one of `vector_bits`.
    """
    word, sp = isa.word_bytes, isa.stack_pointer
    accesses = [x.offset for i in code for x in i.addresses() if x.base == SLOTS]
    slots, slot_words = dict[int, int](), 0
    for bits in sorted({widths.get(x, 0) for x in accesses}, reverse=True):
        shared = _share_slots([x for x in accesses if widths.get(x, 0) == bits])
        span = bits // isa.word_bits or 1
        slots |= {value: slot_words + span * slot for value, slot in shared.items()}
        slot_words += span * (max(shared.values()) + 1)
    if buffer_words and vector_bits:
        slot_words += -slot_words % (vector_bits // isa.word_bits)
    # Where some place may be out of reach, word 0 is kept for freeing a register to reach it.
    spare = (slot_words + min(buffer_words, isa.frame_reach)) * word > isa.stack_reach
    buffers = (spare + slot_words) * word

    def real(place: Place) -> Place:
        if type(place) is Memory and place.base == SLOTS:
            return Memory(sp, (spare + slots[place.offset]) * word)
        if type(place) is Memory and place.base == BUFFERS:
            return Memory(sp, buffers + place.offset)
        return place

    laid: list[Instruction] = []
    for instruction in code:
        if instruction.form is ADDRESS:
            base, offset = instruction.inputs
            assert isinstance(base, str) and isinstance(offset, int)
            base, offset = (sp, buffers + offset) if base == BUFFERS else (base, offset)
            laid += isa.address(str(instruction.outputs[0]), base, offset)
            continue
        if Memory not in map(type, (*instruction.inputs, *instruction.outputs)):
            laid.append(instruction)
            continue
        instruction.inputs = [real(x) for x in instruction.inputs]
        instruction.outputs = [real(x) for x in instruction.outputs]
        laid += _within_reach(instruction, isa) if spare else [instruction]
    return laid, buffers + buffer_words * word


def framed(
    code: Sequence[Instruction],
    size: int,
    above: int,
    alignment: int,
    public: bool,
    isa: MachineIsa,
) -> tuple[list[Instruction], int]:
    """Return the code in a frame that starts on `alignment` bytes, and the most stack it takes.

    `above` bytes were pushed since the caller's frame, which is as well aligned if the routine is
    private. Where a public one needs more than the ABI gives, it rounds the stack pointer down,
    pushes the old one, and loads that back at the end. Nothing else crosses the gap.
    """
    sp, word = isa.stack_pointer, isa.word_bytes
    if public and alignment > _ABI_ALIGNMENT:
        size += -(size + word) % alignment
        mask = -alignment % (1 << isa.word_bits)
        rounding = Instruction(isa.basics.bit_and, (sp, mask), (sp,))
        entry = [isa.copy(isa.result, sp), rounding, *isa.enter([isa.result])]
        restore = isa.copy(sp, Memory(sp, size))
        return [*entry, *open_frame(size, isa), *code, restore], size + alignment
    size += -(size + above) % alignment if alignment else 0
    return [*open_frame(size, isa), *code, *(isa.address(sp, sp, size) if size else ())], size


def open_frame(size: int, isa: MachineIsa) -> list[Instruction]:
    """Where the system grows the stack by a guard page, as Windows does, no page may be skipped."""
    sp, page, code = isa.stack_pointer, isa.page_bytes, []
    while page and size + isa.call_bytes > page:
        code += [*isa.address(sp, sp, -page), isa.copy(Memory(sp, 0), sp)]
        size -= page
    return code + isa.address(sp, sp, -size) if size else code


def _share_slots(accesses: Sequence[int]) -> dict[int, int]:
    """Map each spilled value to a slot, which is free again after its last reload."""
    last = {value: position for position, value in enumerate(accesses)}
    slots: dict[int, int] = {}
    free: list[int] = []
    count = 0
    for position, value in enumerate(accesses):
        if value not in slots:
            slots[value] = heappop(free) if free else count
            count = max(count, slots[value] + 1)
        if last[value] == position:
            heappush(free, slots[value])
    return slots


def _within_reach(instruction: Instruction, isa: MachineIsa) -> list[Instruction]:
    sp = isa.stack_pointer
    far = [x for x in instruction.addresses() if x.base == sp and x.offset >= isa.stack_reach]
    if not far:
        return [instruction]
    source, destination = instruction.inputs[0], instruction.outputs[0]
    if isinstance(destination, str):
        load = isa.copy(destination, Memory(destination, 0))
        return [*isa.address(destination, sp, far[0].offset), load]
    borrowed = next(x for x in isa.arguments if x != source)
    return [
        isa.copy(Memory(sp, 0), borrowed),
        *isa.address(borrowed, sp, far[0].offset),
        isa.copy(Memory(borrowed, 0), source),
        isa.copy(borrowed, Memory(sp, 0)),
    ]
