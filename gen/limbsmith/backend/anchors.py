"""Points idle general registers at busy memory, so that vectors there take one-byte displacements.

Long vector code is bound by the decoder, and a displacement beyond 127 costs three bytes more.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from limbsmith.isa.base import Instruction, MachineIsa, Memory, Place

_WINDOW = 256  # bytes that one-byte displacements reach
_LEAST_RUN = 400  # instructions; fewer stay in the cache of decoded ones, and gain nothing
_STRETCH, _HORIZON = 96, 256  # instructions for which anchors are chosen, and that are counted
_LEAST_USES, _SAVING_USES = 5, 4  # that pay for setting a register, and for saving it as well


def anchor(
    code: Sequence[Instruction], isa: MachineIsa, allowed: Collection[str]
) -> list[Instruction]:
    free = [x for x in isa.vectors.bases if x in allowed] if isa.vectors else []
    runs = [
        _anchored(run, idle, isa) if len(run) >= _LEAST_RUN else run
        for run, idle in _runs(code, isa, free)
    ]
    return [instruction for run in reversed(runs) for instruction in run]


def _runs(
    code: Sequence[Instruction], isa: MachineIsa, free: Sequence[str]
) -> Iterator[tuple[Sequence[Instruction], list[str]]]:
    """Yield, from the last, runs in which only the end sets a general register; and those idle."""
    vectors = frozenset(isa.vectors.registers if isa.vectors else ())
    live, end = set[str](), len(code)
    for i in reversed(range(len(code))):
        instruction = code[i]
        if instruction.form is isa.call or any(
            type(x) is str and x not in vectors for x in instruction.outputs
        ):
            yield code[i + 1 : end], [x for x in free if x not in live]
            end = i + 1
            live = set() if instruction.form is isa.call else live - set(instruction.outputs)
        live.update(instruction.reads())
    yield code[:end], [x for x in free if x not in live]


def _window(place: Place) -> Memory | None:
    """Return the middle of the window of a place that its base does not reach."""
    if type(place) is not Memory or abs(place.offset) < _WINDOW // 2:
        return None
    return Memory(place.base, (place.offset + _WINDOW // 2) // _WINDOW * _WINDOW)


def _anchored(run: Sequence[Instruction], idle: list[str], isa: MachineIsa) -> list[Instruction]:
    windows = [next(filter(None, map(_window, x.addresses())), None) for x in run]
    held: dict[Memory, str] = {}
    code: list[Instruction] = []
    for start in range(0, len(run), _STRETCH):
        uses = Counter(filter(None, windows[start : start + _HORIZON]))
        for window, count in uses.most_common(len(idle)):
            if window in held or count < _LEAST_USES:
                continue
            losses = dict.fromkeys(idle, 0) | {x: _SAVING_USES for x in idle if x in isa.saved}
            losses |= {register: uses[x] for x, register in held.items()}
            register = min(losses, key=losses.__getitem__)
            if count - losses[register] >= _LEAST_USES:
                held = {x: y for x, y in held.items() if y != register} | {window: register}
                code += isa.address(register, window.base, window.offset)
        for i, instruction in enumerate(run[start : start + _STRETCH], start):
            if (near := windows[i]) in held:
                instruction.inputs = [_from(x, near, held[near]) for x in instruction.inputs]
                instruction.outputs = [_from(x, near, held[near]) for x in instruction.outputs]
            code.append(instruction)
    return code


def _from(place: Place, window: Memory, register: str) -> Place:
    if type(place) is not Memory:
        return place
    return place._replace(base=register, offset=place.offset - window.offset)
