"""Gives the parking registers to the values that gain most; the other spills go to the frame."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from limbsmith.backend.cost import issue_cost
from limbsmith.backend.symbolic import RELOAD, SLOTS, SPILL
from limbsmith.isa.base import Instruction, MachineIsa, Memory
from limbsmith.spec.target import Target


@dataclass
class _Stay:
    """From a value's spill, or its first load, to its last reload."""

    name: str
    start: int
    end: int
    gain: float
    calls_before: int


def park(
    code: Sequence[Instruction],
    isa: MachineIsa,
    target: Target,
    prices: Mapping[str, float],
    widths: Mapping[int, int],
) -> list[Instruction]:
    """Resolve every spill and reload. `prices` gives the cost of using each parking register."""
    parked = _assign(_stays(code, isa, target), prices) if prices else {}
    resolved, present = [], set()
    for instruction in code:
        if instruction.form not in (SPILL, RELOAD):
            resolved.append(instruction)
            continue
        name, source = instruction.label, instruction.inputs[0]
        spot, bits = parked.get(name), widths.get(int(name), 0)
        if instruction.form is SPILL:
            resolved.append(isa.move(spot or Memory(SLOTS, int(name)), source, bits))
        elif spot and name in present:
            resolved.append(isa.copy(instruction.outputs[0], spot))
        else:
            resolved.append(isa.move(instruction.outputs[0], source, bits))
            if spot:
                resolved.append(isa.copy(spot, instruction.outputs[0]))
        present.add(name)
    return resolved


def _stays(code: Sequence[Instruction], isa: MachineIsa, target: Target) -> list[_Stay]:
    timing, calls = target.timing, 0
    stays: dict[str, _Stay] = {}
    for position, instruction in enumerate(code):
        form, name = instruction.form, instruction.label
        calls += form.timing == "call"
        if form is SPILL:
            stays[name] = _Stay(name, position, position, timing.store - timing.move, calls)
        elif form is RELOAD and name not in stays:
            stays[name] = _Stay(name, position, position, -timing.move, calls)
        elif form is RELOAD:
            stay = stays[name]
            fetch = isa.copy(instruction.outputs[0], instruction.inputs[0])
            stay.end = position
            stay.gain += issue_cost(fetch, timing) - timing.move
            if calls != stay.calls_before:  # a callee may use any register
                stay.gain = float("-inf")
    return [stay for stay in stays.values() if stay.gain > 0 and stay.end > stay.start]


def _assign(stays: list[_Stay], prices: Mapping[str, float]) -> dict[str, str]:
    """Fill one register after another, each with the best set of stays that do not overlap."""
    parked: dict[str, str] = {}
    stays.sort(key=lambda stay: stay.end)
    for register in sorted(prices, key=prices.__getitem__):
        ends = [stay.end for stay in stays]
        earlier = [bisect(ends, stay.start) for stay in stays]
        best = [0.0]
        for stay, count in zip(stays, earlier, strict=True):
            best.append(max(best[-1], best[count] + stay.gain))
        if best[-1] <= prices[register]:
            break
        count = len(stays)
        while count:
            if best[count] == best[count - 1]:
                count -= 1
            else:
                parked[stays[count - 1].name] = register
                count = earlier[count - 1]
        stays = [stay for stay in stays if stay.name not in parked]
    return parked
