"""The cost, code size and stack of each operation in a folder."""

from dataclasses import dataclass
from pathlib import Path

from limbsmith.build import Progress
from limbsmith.emit.manifest import Manifest, read_manifest
from limbsmith.errors import CheckError, InputError
from limbsmith.verify.arm.cores import find_core
from limbsmith.verify.arm.machine import Argument, Machine
from limbsmith.verify.calls import Call, FaultError, Layout, aliasings
from limbsmith.verify.image import Image
from limbsmith.verify.kernel_operations import kernel_operations
from limbsmith.verify.native import NativeRunner
from limbsmith.verify.operation import Operation
from limbsmith.verify.plan import Effort, effort, left_out_notes
from limbsmith.verify.reports import BenchReport, BenchRow, Unit
from limbsmith.verify.rig import Rig, build_rig, runs_natively
from limbsmith.verify.runtime_operations import timed_operations
from limbsmith.verify.toolchain import BuildError

# Each operation is timed in several passes, far apart, so that a busy moment spoils only one.
_PASSES, _SECONDS = 5, 0.008

_Sample = tuple[Layout, Call]


def _sample(operation: Operation, rig: Rig) -> _Sample:
    """Uniform operands. Natively a kernel overwrites its first input, so calls form a chain."""
    is_kernel = operation.tier in ("linear", "product")
    chain = {"a": "r"}
    aliasing = chain if rig.native and is_kernel and chain in aliasings(operation) else {}
    layout = Layout(operation, aliasing, rig.word_bits)
    values = next(operation.stream(0))
    call = layout.pack(values)
    if not rig.runner.has(operation.name):
        raise CheckError(f"No file of the folder defines {operation.name}.")
    if fault := layout.judge(values, call, rig.runner.run(layout, [call])[0]):
        raise CheckError(
            f"{operation.name} was not timed, because {fault.message}\n`limbsmith check` says more."
        )
    return layout, call


@dataclass(frozen=True)
class _Costs:
    unit: Unit
    method: str
    each: list[tuple[float, int | None]]  # a sample's cost and instructions


def _count(manifest: Manifest, image: Image, samples: list[_Sample], progress: Progress) -> _Costs:
    core = manifest.target.emulator
    machine = Machine(image, core)
    each: list[tuple[float, int | None]] = []
    for layout, call in samples:
        symbol = f"{manifest.name}_{layout.operation.name}"
        progress(f"Counting {symbol}", len(each), len(samples))
        arguments: list[Argument] = [
            call.memory[layout.spans[x.name]] if x.name in layout.spans else word
            for x, word in zip(layout.operation.operands, call.words, strict=True)
        ]
        result = machine.call(symbol, *arguments)
        each.append((result.cycles or result.instructions, result.instructions))
    if find_core(core).model is None:
        return _Costs(
            "instructions", "Counted in an emulator; this core has no timing model.", each
        )
    method = f"Counted in an emulator under the {core} timing model, with no wait states."
    return _Costs("cycles", method, each)


def _time(runner: NativeRunner, samples: list[_Sample], progress: Progress) -> _Costs:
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
    each: list[tuple[float, int | None]] = [(round(x * (gigahertz or 1), 1), None) for x in least]
    return _Costs("cycles" if gigahertz else "ns", method, each)


def _notes(manifest: Manifest, rig: Rig, efforts: list[tuple[Operation, Effort]]) -> list[str]:
    notes = [*rig.notes, *left_out_notes(efforts)]
    lengths = [
        f"{x.name} has {n.name} = {n.value}" for x, e in efforts for n in x.lengths if e.cases
    ]
    notes.append(f"{'; '.join(lengths)}.")
    if manifest.target.isa == "c" and rig.objects:
        notes.append("Code and stack bytes are those of a build for x86-64.")
    return notes


def _bench(manifest: Manifest, rig: Rig, progress: Progress) -> BenchReport:
    operations = [*kernel_operations(manifest), *timed_operations(manifest)]
    efforts = [(x, effort(x, manifest.field, 1, native=rig.native)) for x in operations]
    samples = [_sample(x, rig) for x, planned in efforts if planned.cases]
    if isinstance(rig.runner, NativeRunner):
        costs = _time(rig.runner, samples, progress)
    else:
        assert rig.image
        costs = _count(manifest, rig.image, samples, progress)

    traced = {x.name for x, planned in efforts if planned.traces}
    rows: list[BenchRow] = []
    for (layout, call), cost in zip(samples, costs.each, strict=True):
        name = layout.operation.name
        progress(f"Sizing {name}", len(rows), len(samples))
        size = rig.objects.code_bytes(f"{manifest.name}_{name}") if rig.objects else None
        trace = rig.tracer.run(layout, [call])[0].trace if rig.tracer and name in traced else None
        rows.append(BenchRow(name, *cost, size, trace.stack_bytes if trace else None))
    return BenchReport(
        name=manifest.name,
        target=manifest.target.id,
        compiler=rig.compiler,
        unit=costs.unit,
        measured=rig.native,
        method=costs.method,
        operations=tuple(rows),
        notes=tuple(_notes(manifest, rig, efforts)),
    )


def bench_folder(folder: Path, progress: Progress | None = None) -> BenchReport:
    """Raises CheckError if the folder does not build, or gives a wrong result on the way."""
    manifest = read_manifest(folder)
    if manifest.target.isa == "x86-64" and not runs_natively(manifest.target):
        raise InputError(f"This CPU cannot run {manifest.target.id} code, so it cannot time it.")
    progress = progress or (lambda what, done, steps: None)
    progress(f"Building {manifest.name}", 0, 1)
    try:
        with build_rig(folder, manifest) as rig:
            return _bench(manifest, rig, progress)
    except BuildError as error:
        raise CheckError(f"{folder} does not build:\n{error}") from error
    except FaultError as error:
        raise CheckError(f"{folder} was not timed, because {error}.") from error
