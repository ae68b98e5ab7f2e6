"""Builds a folder for timing, and chooses the calls to time. Each is judged first."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path

from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.manifest import Manifest
from limbsmith.errors import CheckError
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.building.objects import runnable
from limbsmith.verify.building.toolchain import BuildError, emulated_platform
from limbsmith.verify.calls import Call, FaultError, Layout, aliasings
from limbsmith.verify.curve.timed import is_minor
from limbsmith.verify.field.kernels import kernel_operations
from limbsmith.verify.field.runtime import timed_operations
from limbsmith.verify.operation import Operation
from limbsmith.verify.rig import Rig, build_rig
from limbsmith.verify.suites import suite_of

Sample = tuple[Layout, Call]


@contextmanager
def built_rig(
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


def unfused_rig(
    folder: Path, manifest: Manifest, flags: Sequence[str] = ()
) -> AbstractContextManager[Rig]:
    """Build the towers from their C, in which each operation in Fp is a call of its kernel."""
    fused = kernel_file_name(manifest.name, "fused", manifest.target)
    in_c = replace(manifest, fused=(), sources=tuple(x for x in manifest.sources if x != fused))
    return built_rig(folder, in_c, [*flags, f"-D{manifest.name.upper()}_NO_FUSE"])


def chosen_operations(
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


def sample_of(operation: Operation, rig: Rig) -> Sample:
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
