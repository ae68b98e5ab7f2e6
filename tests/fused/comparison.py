"""Runs each fused kernel beside the C that it stands in for, and compares all their memory."""

from contextlib import ExitStack, closing
from itertools import islice

from limbsmith.emit.manifest import read_manifest
from limbsmith.verify.building.objects import compile_files, compiler_flags
from limbsmith.verify.building.toolchain import emulated_platform
from limbsmith.verify.calls import Layout, aliasings
from limbsmith.verify.emulation.runner import EmulatedRunner, architecture_of
from limbsmith.verify.field.fused import fused_operations
from limbsmith.verify.native import NativeRunner
from limbsmith.verify.rig import runs_natively
from runtime.host_library import unity_sources

FUSED_FILE = "x_fused_kernels.S"
# The second makes the internal functions visible.
_IN_C = ("-DX_NO_FUSE", '-Dvisibility(x)=visibility("default")', "-O0")


def _runner(sources, target, flags, work, stack):
    platform = emulated_platform(target)
    objects = compile_files(sources, platform, [*compiler_flags(platform, "fast"), *flags], work)
    if runs_natively(target):
        return stack.enter_context(closing(NativeRunner(objects.link_library(), "x")))
    return EmulatedRunner(objects.link_image(), architecture_of(target), "x", traced=False)


def compare_with_c(folder, work, cases):
    """Return the number of calls. The first 17 cases are a uniform one and the corners."""
    manifest, calls_made = read_manifest(folder), 0
    target = manifest.target
    unfused = [x for x in unity_sources(folder, work) if x.name != FUSED_FILE]
    with ExitStack() as stack:
        fused = _runner([folder / FUSED_FILE], target, [], work / "fused", stack)
        in_c = _runner(unfused, target, [*_IN_C, f"-I{folder.absolute()}"], work / "c", stack)
        for operation in fused_operations(manifest):
            drawn = list(islice(operation.stream(0), cases))
            for aliasing in aliasings(operation):
                layout = Layout(operation, aliasing, target.word_bits)
                batch = list(map(layout.settle, drawn))
                calls = list(map(layout.pack, batch))
                outcomes = fused.run(layout, calls), in_c.run(layout, calls)
                for values, call, ours, theirs in zip(batch, calls, *outcomes, strict=True):
                    problem = layout.judge(values, call, ours) or theirs.fault
                    problem = problem or (ours.memory != theirs.memory and "the C differs")
                    assert not problem, (operation.name, problem, layout.describe(values))
                calls_made += len(calls)
    return calls_made
