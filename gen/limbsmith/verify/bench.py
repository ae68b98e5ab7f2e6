"""The cost, code size and stack of each operation in a folder."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from limbsmith.emit.kernel_source import kernel_file_name
from limbsmith.emit.manifest import Manifest, read_manifest
from limbsmith.emit.selection import selection_text
from limbsmith.errors import CheckError, InputError, MissingToolError
from limbsmith.progress import Progress, no_progress
from limbsmith.verify.arm.cores import find_core
from limbsmith.verify.arm.machine import Argument, Machine
from limbsmith.verify.calls import Call, FaultError, Layout, aliasings
from limbsmith.verify.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.costs.footprint import chosen_functions, costs_of, folder_costs
from limbsmith.verify.counting import KernelCounter
from limbsmith.verify.curve.suite import unjudged_text
from limbsmith.verify.curve.timed import is_minor, pairing_costs
from limbsmith.verify.emulated import fuel_for
from limbsmith.verify.field.kernels import kernel_operations
from limbsmith.verify.field.runtime import timed_operations
from limbsmith.verify.gf.host import require_host
from limbsmith.verify.image import Image
from limbsmith.verify.native import NativeRunner
from limbsmith.verify.objects import runnable
from limbsmith.verify.operation import Operation
from limbsmith.verify.plan import Effort, effort, left_out_notes
from limbsmith.verify.reports import BenchReport, BenchRow, CostReport, FieldCounts, Unit
from limbsmith.verify.rig import Rig, build_rig, runs_natively
from limbsmith.verify.stepped import Stepper
from limbsmith.verify.suites import suite_of
from limbsmith.verify.toolchain import BuildError, emulated_platform

# Each operation is timed in several passes, far apart, so that a busy moment spoils only one.
_PASSES, _SECONDS = 5, 0.008
# Variants are compared on so many functions, of so many word products at most.
_MOST_COMPARED, _MOST_COMPARED_WORK = 3, 50_000_000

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
        symbol = layout.operation.symbol(manifest.name)
        progress(f"Counting {symbol}", len(each), len(samples))
        arguments: list[Argument] = [
            call.memory[layout.spans[x.name]] if x.name in layout.spans else word
            for x, word in zip(layout.operation.operands, layout.linked(call, image), strict=True)
        ]
        result = machine.call(symbol, *arguments, max_blocks=fuel_for(layout.operation))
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
    lengths: dict[str, dict[str, None]] = {}
    for operation, planned in efforts:
        for x in operation.lengths if planned.cases else ():
            if x.name not in ("degree", "ell", "e"):  # those are in the row
                lengths.setdefault(f"{x.name} = {x.value}", {})[operation.name] = None
    notes += (f"{length} in {', '.join(names)}." for length, names in lengths.items())
    return [*notes, *filter(None, [selection_text(manifest), unjudged_text(manifest)])]


def _degree(lengths: Mapping[str, int]) -> str | None:
    if "ell" in lengths:
        return f"{lengths['ell']}^{lengths['e']}"
    return str(lengths["degree"]) if "degree" in lengths else None


def _elements(manifest: Manifest, name: str, n: int | None) -> int | None:
    """Return among how many a batch or the lanes of a binary or ternary field share a call."""
    lanes = manifest.lanes_field
    if lanes and name.startswith(f"{lanes.stem}_"):
        return lanes.lanes
    return n if manifest.gf else None


def _choose(
    manifest: Manifest, rig: Rig, only: Collection[str] | None
) -> tuple[list[Operation], list[Operation]]:
    """Return the operations of the fields and those of the curve."""
    fields, curve = [*kernel_operations(manifest), *timed_operations(manifest)], []
    if suite := suite_of(manifest, rig, seed=0):
        curve = [
            *suite.usual_calls(),
            *(suite.self_test(x) for x in fields if x.name == "selftest"),
        ]
        fields = [x for x in fields if x.name != "selftest"]
    fields, curve = ([x for x in y if x.name not in manifest.left_out] for y in (fields, curve))
    if only is None:
        return fields, [x for x in curve if not is_minor(x) or x.name in manifest.tailoring.only]
    return [x for x in fields if x.name in only], [x for x in curve if x.name in only]


def _bench(
    folder: Path,
    manifest: Manifest,
    rig: Rig,
    only: Collection[str] | None,
    sizes: CostReport | None,
    progress: Progress,
) -> BenchReport:
    fields, curve = _choose(manifest, rig, only)
    efforts = [(x, effort(x, manifest.field, 1, native=rig.native)) for x in fields]
    efforts += [(x, Effort(cases=1, traces=0)) for x in curve]
    samples: list[_Sample] = []
    for operation in (x for x, planned in efforts if planned.cases):
        progress(f"Trying {operation.name}", len(samples), len(efforts))
        samples.append(_sample(operation, rig))
    if isinstance(rig.runner, NativeRunner):
        costs = _time(rig.runner, samples, progress)
    else:
        assert rig.image
        costs = _count(manifest, rig.image, samples, progress)

    traced = {x.name for x, planned in efforts if planned.traces}
    counted = {x.name for x in curve}
    counter = (
        KernelCounter(manifest, rig.image) if rig.image and curve and not manifest.gf else None
    )
    notes, in_c = _notes(manifest, rig, efforts), None
    if counter and any(x.stem == "fused" for x in manifest.kernel_files):
        progress(f"Building {manifest.name} without its fused kernels", 0, 1)
        with _unfused(folder, manifest) as unfused:
            assert unfused.image
            in_c = KernelCounter(manifest, unfused.image)
        notes.append(
            "Fused kernels bypass those of Fp, so operations in Fp are counted in a second build,"
            f" with -D{manifest.name.upper()}_NO_FUSE. Every other figure is the fused build's."
        )
    rows: list[BenchRow] = []
    needs = {x.name: (x.flash_bytes, x.stack_bytes) for x in sizes.functions} if sizes else {}
    for (layout, call), cost in zip(samples, costs.each, strict=True):
        name = layout.operation.name
        progress(f"Tracing {name}", len(rows), len(samples))
        trace = rig.tracer.run(layout, [call])[0].trace if rig.tracer and name in traced else None
        counts, stack = None, trace.stack_bytes if trace else None
        if counter and name in counted:
            counts, stack = counter.run(layout, call)
            counts = in_c.run(layout, call).counts if in_c else counts
        lengths = {x.name: x.value for x in layout.operation.lengths}
        size, worst = needs.get(name, (None, None))
        n, degree = lengths.get("n"), _degree(lengths)
        elements = _elements(manifest, name, n)
        each = round(cost[0] / elements, 1) if elements else None
        rows.append(BenchRow(name, *cost, size, worst, counts, n, degree, stack, elements, each))
    return BenchReport(
        name=manifest.name,
        target=manifest.target.id,
        compiler=rig.compiler,
        unit=costs.unit,
        measured=rig.native,
        method=costs.method,
        operations=tuple(rows),
        notes=tuple(notes),
        pairings=pairing_costs({x.name: x.cost for x in rows}),
        costs=sizes,
    )


@contextmanager
def _built(
    folder: Path, manifest: Manifest, flags: Sequence[str] = (), compiler: Compiler = ANY_COMPILER
) -> Iterator[Rig]:
    compiler = runnable(compiler, emulated_platform(manifest.target))
    try:
        with build_rig(folder, manifest, flags, compiler) as rig:
            yield rig
    except BuildError as error:
        raise CheckError(f"{folder} does not build:\n{error}") from error
    except FaultError as error:
        raise CheckError(f"{folder} was not timed, because {error}.") from error


def _unfused(
    folder: Path, manifest: Manifest, flags: Sequence[str] = ()
) -> AbstractContextManager[Rig]:
    """Build the towers from their C, in which each operation in Fp is a call of its kernel."""
    fused = kernel_file_name(manifest.name, "fused", manifest.target)
    in_c = replace(manifest, fused=(), sources=tuple(x for x in manifest.sources if x != fused))
    return _built(folder, in_c, [*flags, f"-D{manifest.name.upper()}_NO_FUSE"])


def bench_folder(
    folder: Path,
    progress: Progress | None = None,
    only: Collection[str] | None = None,
    compiler: Compiler = ANY_COMPILER,
) -> BenchReport:
    """Raises CheckError if the folder does not build, or gives a wrong result on the way."""
    manifest = read_manifest(folder)
    require_host(manifest)
    if manifest.target.isa == "x86-64" and not runs_natively(manifest.target):
        raise InputError(f"This CPU cannot run {manifest.target.id} code, so it cannot time it.")
    progress = progress or no_progress
    functions = chosen_functions(folder, manifest, only)
    # The build that runs has a few flags more than the user gave, so the sizes take their own.
    sizes = None if compiler.flags is None else folder_costs(folder, only, compiler, progress)
    progress(f"Building {manifest.name}", 0, 1)
    with _built(folder, manifest, compiler=compiler) as rig:
        if rig.objects and not sizes:
            sizes = costs_of(manifest, rig.objects, functions, compiler, progress)
        return _bench(folder, manifest, rig, None if only is None else functions, sizes, progress)


def emulated_effort(folder: Path, compiler: Compiler) -> float:
    """Return a figure by which to compare variants of one folder, the same on every run.

    It is the sum over the few heaviest of its chosen functions: of cycles or instructions on ARM,
    and of the bytes of instructions that run on x86-64, or with AVX of steps and kernels' costs.
    """
    manifest = read_manifest(folder)
    with _built(folder, manifest, compiler=compiler) as rig:
        assert rig.image
        fields, curve = _choose(manifest, rig, manifest.tailoring.only or None)
        bearable = [
            x for x in (*fields, *curve) if x.work <= _MOST_COMPARED_WORK and x.name != "selftest"
        ]
        single = [x for x in bearable if all(n.name != "n" or n.value == 1 for n in x.lengths)]
        heaviest = sorted(single or bearable, key=lambda x: -x.work)[:_MOST_COMPARED]
        samples = [_sample(x, rig) for x in heaviest]
        if not rig.emulator:
            assert isinstance(rig.tracer, Stepper)
            costs = {x.name: x.cost for x in manifest.kernels}
            return sum(rig.tracer.effort(*x, costs) for x in samples)
        if not manifest.target.cpu:
            return sum(rig.emulator.code_run(*x) for x in samples)
        return sum(cost for cost, _ in _count(manifest, rig.image, samples, no_progress).each)


def count_operations(
    folder: Path, names: Collection[str], flags: Sequence[str] = ()
) -> dict[str, FieldCounts]:
    """Count the operations in Fp of the calls that `bench` makes, in a build with extra flags.

    The build has no fused kernels. Each result is judged first. The keys have no prefix.
    """
    manifest = read_manifest(folder)
    with _unfused(folder, manifest, flags) as rig:
        if rig.image is None:
            raise MissingToolError(
                "Counting needs a compiler that makes x86-64 ELF files, as ziglang does."
            )
        counter, (fields, curve) = KernelCounter(manifest, rig.image), _choose(manifest, rig, names)
        return {x.name: counter.run(*_sample(x, rig)).counts for x in (*fields, *curve)}
