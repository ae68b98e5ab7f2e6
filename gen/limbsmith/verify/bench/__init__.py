"""The cost, code size and stack of each operation in a folder."""

from collections.abc import Collection, Sequence
from pathlib import Path

from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError, MissingToolError
from limbsmith.progress import Progress, no_progress
from limbsmith.verify.bench.counting import KernelCounter
from limbsmith.verify.bench.report import bench_report
from limbsmith.verify.bench.samples import built_rig, chosen_operations, sample_of, unfused_rig
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.costs.footprint import chosen_functions, costs_of, folder_costs
from limbsmith.verify.gf.host import require_host
from limbsmith.verify.reports import BenchReport, FieldCounts
from limbsmith.verify.rig import runs_natively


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
    with built_rig(folder, manifest, compiler=compiler) as rig:
        if rig.objects and not sizes:
            sizes = costs_of(manifest, rig.objects, functions, compiler, progress)
        return bench_report(
            folder, manifest, rig, None if only is None else functions, sizes, progress
        )


def count_operations(
    folder: Path, names: Collection[str], flags: Sequence[str] = ()
) -> dict[str, FieldCounts]:
    """Count the operations in Fp of the calls that `bench` makes, in a build with extra flags.

    The build has no fused kernels. Each result is judged first. The keys have no prefix.
    """
    manifest = read_manifest(folder)
    with unfused_rig(folder, manifest, flags) as rig:
        if rig.image is None:
            raise MissingToolError(
                "Counting needs a compiler that makes x86-64 ELF files, as ziglang does."
            )
        counter = KernelCounter(manifest, rig.image)
        fields, curve = chosen_operations(manifest, rig, names)
        return {x.name: counter.run(*sample_of(x, rig)).counts for x in (*fields, *curve)}
