"""What a call costs: modelled in an emulator, or measured on this machine."""

from dataclasses import dataclass
from typing import NamedTuple

from limbsmith.emit.manifest import Manifest
from limbsmith.progress import Progress
from limbsmith.verify.arm.cores import find_core
from limbsmith.verify.arm.machine import Argument, Machine
from limbsmith.verify.bench.samples import Sample
from limbsmith.verify.building.image import Image
from limbsmith.verify.emulation.runner import fuel_for
from limbsmith.verify.native import NativeRunner
from limbsmith.verify.reports import Unit

# Each operation is timed in several passes, far apart, so that a busy moment spoils only one.
_PASSES, _SECONDS = 5, 0.008


class Reading(NamedTuple):
    cost: float
    instructions: int | None = None
    unit_cycles: int | None = None  # in which the drop-in unit worked


@dataclass(frozen=True)
class Readings:
    unit: Unit
    method: str
    each: list[Reading]  # for each sample


def modelled(
    manifest: Manifest, image: Image, samples: list[Sample], progress: Progress
) -> Readings:
    core = manifest.target.emulator
    machine = Machine(image, core)
    each: list[Reading] = []
    for layout, call in samples:
        symbol = layout.operation.symbol(manifest.name)
        progress(f"Counting {symbol}", len(each), len(samples))
        arguments: list[Argument] = [
            call.memory[layout.spans[x.name]] if x.name in layout.spans else word
            for x, word in zip(layout.operation.operands, layout.linked(call, image), strict=True)
        ]
        result = machine.call(symbol, *arguments, max_blocks=fuel_for(layout.operation))
        cost = result.cycles or result.instructions
        each.append(Reading(cost, result.instructions, result.unit_cycles))
    if find_core(core).model is None:
        return Readings(
            "instructions", "Counted in an emulator; this core has no timing model.", each
        )
    method = f"Counted in an emulator under the {core} timing model, with no wait states."
    return Readings("cycles", method, each)


def measured(runner: NativeRunner, samples: list[Sample], progress: Progress) -> Readings:
    least, gigahertz = [float("inf")] * len(samples), 0.0
    for step in range(_PASSES * len(samples)):
        layout, call = samples[i := step % len(samples)]
        progress(f"Timing {layout.operation.name}", step, _PASSES * len(samples))
        least[i] = min(least[i], runner.nanoseconds(layout, call, _SECONDS))
        gigahertz = max(gigahertz, runner.gigahertz(_SECONDS / 8))
    method = (
        "Each is the least time of many runs on this machine."
        " For a kernel whose r may be a, it is the latency of a chain of calls."
    )
    if gigahertz:
        method += f" A chain of multiplications showed a clock of {gigahertz:.2f} GHz."
    each = [Reading(round(x * (gigahertz or 1), 1)) for x in least]
    return Readings("cycles" if gigahertz else "ns", method, each)
