"""The figure by which a budget ranks the variants of a folder."""

from pathlib import Path

from limbsmith.emit.manifest import read_manifest
from limbsmith.progress import no_progress
from limbsmith.verify.bench.meters import modelled
from limbsmith.verify.bench.samples import built_rig, chosen_operations, sample_of
from limbsmith.verify.building.compiler import Compiler
from limbsmith.verify.stepped import Stepper

# Variants are compared on so many functions, of so many word products at most.
_MOST_COMPARED, _MOST_COMPARED_WORK = 3, 50_000_000


def emulated_effort(folder: Path, compiler: Compiler) -> float:
    """Return a figure by which to compare variants of one folder, the same on every run.

    It is the sum over the few heaviest of its chosen functions: of cycles or instructions on ARM,
    and of the bytes of instructions that run on x86-64, or with AVX of steps and kernels' costs.
    """
    manifest = read_manifest(folder)
    with built_rig(folder, manifest, compiler=compiler) as rig:
        assert rig.image
        fields, curve = chosen_operations(manifest, rig, manifest.tailoring.only or None)
        bearable = [
            x for x in (*fields, *curve) if x.work <= _MOST_COMPARED_WORK and x.name != "selftest"
        ]
        single = [x for x in bearable if all(n.name != "n" or n.value == 1 for n in x.lengths)]
        heaviest = sorted(single or bearable, key=lambda x: -x.work)[:_MOST_COMPARED]
        samples = [sample_of(x, rig) for x in heaviest]
        if not rig.emulator:
            assert isinstance(rig.tracer, Stepper)
            costs = {x.name: x.cost for x in manifest.kernels}
            return sum(rig.tracer.effort(*x, costs) for x in samples)
        if not manifest.target.cpu:
            return sum(rig.emulator.code_run(*x) for x in samples)
        return sum(x.cost for x in modelled(manifest, rig.image, samples, no_progress).each)
