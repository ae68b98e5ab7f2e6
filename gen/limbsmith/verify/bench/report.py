"""The rows and notes of `bench`."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from limbsmith.emit.manifest import Manifest
from limbsmith.emit.selection import selection_text
from limbsmith.progress import Progress
from limbsmith.verify.bench.counting import KernelCounter
from limbsmith.verify.bench.meters import Reading, measured, modelled
from limbsmith.verify.bench.samples import (
    Sample,
    chosen_operations,
    sample_of,
    unfused_rig,
)
from limbsmith.verify.curve.suite import unjudged_text
from limbsmith.verify.curve.timed import pairing_costs
from limbsmith.verify.native import NativeRunner
from limbsmith.verify.operation import Operation
from limbsmith.verify.plan import Effort, effort, left_out_notes
from limbsmith.verify.reports import BenchReport, BenchRow, CostReport, FieldCounts
from limbsmith.verify.rig import Rig


def bench_report(
    folder: Path,
    manifest: Manifest,
    rig: Rig,
    only: Collection[str] | None,
    sizes: CostReport | None,
    progress: Progress,
) -> BenchReport:
    fields, curve = chosen_operations(manifest, rig, only)
    efforts = [(x, effort(x, manifest.field, 1, native=rig.native)) for x in fields]
    efforts += [(x, Effort(cases=1, traces=0)) for x in curve]
    samples: list[Sample] = []
    for operation in (x for x, planned in efforts if planned.cases):
        progress(f"Trying {operation.name}", len(samples), len(efforts))
        samples.append(sample_of(operation, rig))
    if isinstance(rig.runner, NativeRunner):
        readings = measured(rig.runner, samples, progress)
    else:
        assert rig.image
        readings = modelled(manifest, rig.image, samples, progress)

    notes = _notes(manifest, rig, efforts)
    counter, in_c = _counters(folder, manifest, rig, progress) if curve else (None, None)
    if in_c:
        notes.append(
            "Fused kernels bypass those of Fp, so operations in Fp are counted in a second build,"
            f" with -D{manifest.name.upper()}_NO_FUSE. Every other figure is the fused build's."
        )
    traced = {x.name for x, planned in efforts if planned.traces}
    counted = {x.name for x in curve}
    rows: list[BenchRow] = []
    for (layout, call), reading in zip(samples, readings.each, strict=True):
        name = layout.operation.name
        progress(f"Tracing {name}", len(rows), len(samples))
        trace = rig.tracer.run(layout, [call])[0].trace if rig.tracer and name in traced else None
        counts, stack = None, trace.stack_bytes if trace else None
        if counter and name in counted:
            counts, stack = counter.run(layout, call)
            counts = in_c.run(layout, call).counts if in_c else counts
        rows.append(_row(manifest, layout.operation, reading, sizes, counts, stack))
    return BenchReport(
        name=manifest.name,
        target=manifest.target.id,
        compiler=rig.compiler,
        unit=readings.unit,
        measured=rig.native,
        method=readings.method,
        operations=tuple(rows),
        notes=tuple(notes),
        pairings=pairing_costs({x.name: x.cost for x in rows}),
        costs=sizes,
    )


def _counters(
    folder: Path, manifest: Manifest, rig: Rig, progress: Progress
) -> tuple[KernelCounter | None, KernelCounter | None]:
    """Return one for the folder as it is, and, if it has fused kernels, one for it without."""
    if manifest.gf or not rig.image:
        return None, None
    counter = KernelCounter(manifest, rig.image)
    if all(x.stem != "fused" for x in manifest.kernel_files):
        return counter, None
    progress(f"Building {manifest.name} without its fused kernels", 0, 1)
    with unfused_rig(folder, manifest) as unfused:
        assert unfused.image
        return counter, KernelCounter(manifest, unfused.image)


def _row(
    manifest: Manifest,
    operation: Operation,
    reading: Reading,
    sizes: CostReport | None,
    counts: FieldCounts | None,
    stack_seen: int | None,
) -> BenchRow:
    name, lengths = operation.name, {x.name: x.value for x in operation.lengths}
    needs = {x.name: (x.flash_bytes, x.stack_bytes) for x in sizes.functions} if sizes else {}
    flash, stack = needs.get(name, (None, None))
    n, degree = lengths.get("n"), _degree(lengths)
    elements = _elements(manifest, name, n)
    each = round(reading.cost / elements, 1) if elements else None
    row = BenchRow(name, *reading[:2], flash, stack, counts, n, degree, stack_seen, elements, each)
    return replace(row, unit_cycles=reading.unit_cycles)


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
