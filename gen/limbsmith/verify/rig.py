"""Builds a folder and sets up the ways to run it that this machine offers."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from limbsmith.emit.kernel_files.source import kernel_file_name
from limbsmith.emit.manifest import Manifest
from limbsmith.errors import MissingToolError
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.spec.target import Target
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.building.image import Image
from limbsmith.verify.building.limits import check_limits
from limbsmith.verify.building.objects import Objects, compile_folder, type_bytes
from limbsmith.verify.building.toolchain import (
    HOST,
    HOST_IS_X86_64,
    HOST_MAKES_X86_64_ELF,
    emulated_platform,
)
from limbsmith.verify.calls import Fault, FaultError, Runner
from limbsmith.verify.emulation.probe import host_has_adx
from limbsmith.verify.emulation.runner import EmulatedRunner, architecture_of
from limbsmith.verify.gf.host import require_host, unemulated_features
from limbsmith.verify.native import NativeRunner
from limbsmith.verify.stepped import Stepper

Tracer = EmulatedRunner | Stepper

_NO_ELF = (
    "Traces, stack use and sizes were left out: no compiler here makes x86-64 ELF files for the "
    "emulator. The package ziglang has one."
)
_NO_TRACER = "Nothing was traced: the emulator has no AVX, and this is not Linux."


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


def _stepper(objects: Objects, manifest: Manifest) -> Stepper:
    stack = {x.name: x.stack_bytes or 0 for x in manifest.kernels}
    kernels = {
        field.own(name): (len(contract.parameters), stack.get(field.own(name), 0))
        for field in manifest.fields
        for name, contract in field_contracts(field).items()
        if field.own(name) not in manifest.left_out
    }
    return Stepper(objects.link_library(stepped=True), manifest.name, kernels)


@dataclass(frozen=True)
class _Elf:
    """The folder as it is built for an emulator. That is tried even where it will run natively."""

    objects: Objects
    wrapped: Objects
    image: Image


def _build_elf(
    folder: Path, manifest: Manifest, scratch: Path, flags: Sequence[str], compiler: Compiler
) -> tuple[_Elf, Sequence[str]]:
    """Also return the notes on the firmware's limits."""
    platform = emulated_platform(manifest.target)
    objects = compile_folder(folder, manifest, platform, scratch, flags, compiler)
    if undefined := objects.undefined_symbols():
        needs = ", ".join(f"{name} (in {source})" for name, source in sorted(undefined.items()))
        raise FaultError(Fault("symbol", f"it needs symbols that it does not define: {needs}"))
    notes = check_limits(objects.paths, manifest.target, objects.flags)
    wrapped, calls_back = objects.with_wrappers(manifest), manifest.tailoring.takes_randomness
    image = (wrapped.with_callback() if calls_back else wrapped).link_image()
    return _Elf(objects, wrapped, image), notes


def _can_build_elf(target: Target, compiler: Compiler, native: bool) -> bool:
    """Raises MissingToolError, unless native runs can do without, and no compiler was named."""
    try:
        compiler.toolchain(emulated_platform(target))
    except MissingToolError:
        if not native or compiler.command:
            raise
        return False
    return True


def _watchers(
    elf: _Elf, manifest: Manifest, stack: ExitStack
) -> tuple[Tracer | None, EmulatedRunner | None]:
    """Return a rig's tracer and its emulator."""
    if not unemulated_features(manifest):
        emulated = partial(EmulatedRunner, elf.image, architecture_of(manifest.target))
        return emulated(manifest.name, traced=True), emulated(manifest.name, traced=False)
    if HOST_MAKES_X86_64_ELF:
        return stack.enter_context(closing(_stepper(elf.wrapped, manifest))), None
    return None, None


def _native_runners(built: Objects, manifest: Manifest, stack: ExitStack) -> tuple[Runner, Runner]:
    """Return a rig's runner and its fused runner."""
    name = manifest.name
    runner = stack.enter_context(closing(NativeRunner(built.link_library(), name)))
    if (fused := kernel_file_name(name, "fused", manifest.target)) not in built.paths:
        return runner, runner
    # The C declares the internal kernels hidden, so only a library without it shows them.
    return runner, stack.enter_context(closing(NativeRunner(built.link_library(only=fused), name)))


@contextmanager
def build_rig(
    folder: Path, manifest: Manifest, flags: Sequence[str] = (), compiler: Compiler = ANY_COMPILER
) -> Iterator[Rig]:
    """Raises BuildError or FaultError if the folder does not build into a whole program."""
    require_host(manifest)
    target, notes = manifest.target, list[str]()
    native = runs_natively(target) or bool(unemulated_features(manifest))
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="limbsmith-")))
        elf = tracer = emulator = None
        if _can_build_elf(target, compiler, native):
            elf, on_limits = _build_elf(folder, manifest, scratch, flags, compiler)
            tracer, emulator = _watchers(elf, manifest, stack)
            notes += [*on_limits, *([] if tracer else [_NO_TRACER])]
        else:
            notes.append(_NO_ELF)
        runners: tuple[Runner, Runner]
        if not native:
            assert elf and emulator
            built, runners = elf.objects, (emulator, emulator)
            if target.isa == "x86-64":
                notes.append(f"This CPU cannot run {target.id} code, so it was emulated.")
        else:
            if elf and HOST_MAKES_X86_64_ELF:
                built = elf.wrapped
            else:
                built = compile_folder(folder, manifest, HOST, scratch, flags, compiler)
                built = built.with_wrappers(manifest)
            runners = _native_runners(built, manifest, stack)
        if built.warnings:
            notes.append(f"The compiler warned:\n{built.warnings}")
        yield Rig(
            compiler=built.toolchain.version,
            runner=runners[0],
            fused_runner=runners[1],
            tracer=tracer,
            emulator=emulator,
            objects=elf.objects if elf else None,
            image=elf.image if elf else None,
            word_bits=8 * architecture_of(target).word_bytes,
            notes=tuple(notes),
            type_bytes=cache(partial(type_bytes, folder / f"{manifest.name}.h", built=built)),
        )
