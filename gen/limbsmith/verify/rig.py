"""Builds a folder and sets up the ways to run it that this machine offers."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from limbsmith.emit.kernel_source import kernel_file_name
from limbsmith.emit.manifest import Manifest
from limbsmith.errors import MissingToolError
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.spec.target import Target
from limbsmith.verify.calls import Fault, FaultError, Runner
from limbsmith.verify.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.emulated import EmulatedRunner, architecture_of
from limbsmith.verify.gf.host import require_host, unemulated_features
from limbsmith.verify.image import Image
from limbsmith.verify.limits import check_limits
from limbsmith.verify.native import NativeRunner
from limbsmith.verify.objects import Objects, compile_folder, type_bytes
from limbsmith.verify.probe import host_has_adx
from limbsmith.verify.stepped import Stepper
from limbsmith.verify.toolchain import (
    HOST,
    HOST_IS_X86_64,
    HOST_MAKES_X86_64_ELF,
    emulated_platform,
)

Tracer = EmulatedRunner | Stepper


@dataclass(frozen=True)
class Rig:
    compiler: str
    runner: Runner  # the fastest
    fused_runner: Runner  # the same, but it can call the internal ones among the fused kernels
    tracer: Tracer | None  # None: no compiler here makes ELF files for x86-64
    emulator: EmulatedRunner | None  # the same program, of which only the jumps are followed
    objects: Objects | None  # those of the image
    image: Image | None
    word_bits: int  # of a register, where the code runs
    notes: tuple[str, ...]
    type_bytes: Callable[[str], int]  # the size of a type of the header, by its full name

    @property
    def native(self) -> bool:
        return isinstance(self.runner, NativeRunner)


def runs_natively(target: Target) -> bool:
    if target.isa == "x86-64":
        return HOST_IS_X86_64 and (target.multiplier != "adx" or host_has_adx())
    return target.isa == "c"


def _elf_objects(
    folder: Path, manifest: Manifest, scratch: Path, flags: Sequence[str], compiler: Compiler
) -> Objects:
    platform = emulated_platform(manifest.target)
    objects = compile_folder(folder, manifest, platform, scratch, flags, compiler)
    if undefined := objects.undefined_symbols():
        needs = ", ".join(f"{name} (in {source})" for name, source in sorted(undefined.items()))
        raise FaultError(Fault("symbol", f"it needs symbols that it does not define: {needs}"))
    return objects


def _stepper(objects: Objects, manifest: Manifest) -> Stepper:
    stack = {x.name: x.stack_bytes or 0 for x in manifest.kernels}
    kernels = {
        field.own(name): (len(contract.parameters), stack.get(field.own(name), 0))
        for field in manifest.fields
        for name, contract in field_contracts(field).items()
        if field.own(name) not in manifest.left_out
    }
    return Stepper(objects.link_library(stepped=True), manifest.name, kernels)


@contextmanager
def build_rig(
    folder: Path, manifest: Manifest, flags: Sequence[str] = (), compiler: Compiler = ANY_COMPILER
) -> Iterator[Rig]:
    """Raises BuildError or FaultError if the folder does not build into a whole program."""
    target, name, native = manifest.target, manifest.name, runs_natively(manifest.target)
    require_host(manifest)
    architecture, only_native = architecture_of(target), bool(unemulated_features(manifest))
    native = native or only_native
    notes = []
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="limbsmith-")))
        objects = image = emulator = None
        tracer: Tracer | None = None
        try:
            compiler.toolchain(emulated_platform(target))
        except MissingToolError:
            if not native or compiler.command:
                raise
            notes.append(
                "Traces, stack use and sizes were left out: no compiler here makes x86-64 ELF "
                "files for the emulator. The package ziglang has one."
            )
        else:
            objects = _elf_objects(folder, manifest, scratch, flags, compiler)
            notes += check_limits(objects.paths, target, objects.flags)
            wrapped = objects.with_wrappers(manifest)
            calls_back = manifest.tailoring.takes_randomness
            image = (wrapped.with_callback() if calls_back else wrapped).link_image()
            if not only_native:
                tracer = EmulatedRunner(image, architecture, name, traced=True)
                emulator = EmulatedRunner(image, architecture, name, traced=False)
            elif HOST_MAKES_X86_64_ELF:
                tracer = stack.enter_context(closing(_stepper(wrapped, manifest)))
            else:
                notes.append("Nothing was traced: the emulator has no AVX, and this is not Linux.")

        runner: Runner
        fused_runner: Runner | None = None
        if native:
            shared = wrapped if objects and HOST_MAKES_X86_64_ELF else None
            built = shared or compile_folder(
                folder, manifest, HOST, scratch, flags, compiler
            ).with_wrappers(manifest)
            runner = stack.enter_context(closing(NativeRunner(built.link_library(), name)))
            # The C declares the internal kernels hidden, so only a library without it shows them.
            if (fused := kernel_file_name(name, "fused", target)) in built.paths:
                library = built.link_library(only=fused)
                fused_runner = stack.enter_context(closing(NativeRunner(library, name)))
        else:
            assert objects and emulator
            built, runner = objects, emulator
            if target.isa == "x86-64":
                notes.append(f"This CPU cannot run {target.id} code, so it was emulated.")
        if built.warnings:
            notes.append(f"The compiler warned:\n{built.warnings}")
        yield Rig(
            compiler=built.toolchain.version,
            runner=runner,
            fused_runner=fused_runner or runner,
            tracer=tracer,
            emulator=emulator,
            objects=objects,
            image=image,
            word_bits=8 * architecture.word_bytes,
            notes=tuple(notes),
            type_bytes=cache(partial(type_bytes, folder / f"{name}.h", built=built)),
        )
