"""Builds a subject, and finds the ways in which this machine can run it."""

import os
import random
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from limbsmith.diff.building.built import Program
from limbsmith.diff.building.compiling import Compiled, compile_subject
from limbsmith.diff.building.linking import link_emulated, link_native
from limbsmith.diff.running.batches import AbsentSymbolError, BatchRunner
from limbsmith.diff.running.emulator import Emulator
from limbsmith.diff.running.frame import lay_out
from limbsmith.diff.running.machine import caller_library
from limbsmith.diff.running.native import NativeRunner
from limbsmith.diff.subject import Case, Function, Subject
from limbsmith.errors import InputError
from limbsmith.verify.building.image import EmulationError, Image
from limbsmith.verify.building.toolchain import HOST_MAKES_X86_64_ELF, VARIABLE, BuildError
from limbsmith.verify.rig import runs_natively

_ARM_GCC = "arm-none-eabi-gcc"
_TRIAL_CASES = 8
_TRIAL_PATIENCE = 0.1  # a function that hangs is the campaign's to report
_LEFT_OUT = "so its carries were not followed and its branches and addresses not traced"
_NO_AVX = "The emulator has no AVX, so nothing was traced here. `limbsmith check` traces these."


def build_program(subject: Subject, scratch: Path) -> Program:
    """The program's files are in `scratch`, which must outlast it."""
    for function in subject.functions:
        lay_out(function)
    subject, compiled = _compiled(subject, scratch)
    target = subject.target
    notes, native, emulated, image = list(compiled.notes), None, None, None
    with ThreadPoolExecutor(1) as pool:
        bare = pool.submit(link_emulated, compiled)
        caller_library()  # built once here, and not again in each forked worker
        if HOST_MAKES_X86_64_ELF and runs_natively(target):
            native = link_native(compiled)
        elif not target.cpu:
            notes.append(f"This machine cannot run {target.id} code, so it was emulated.")
        try:
            emulated = bare.result()
            image = Image.from_elf(emulated.path)
        except InputError:
            if not native:
                raise
            notes.append(f"The subject does not link without the C library, {_LEFT_OUT}.")
    version = compiled.builder.toolchain.version
    program = Program(subject, version, image, emulated, native, tuple(notes), compiled=compiled)
    if native and subject.uses_avx:
        return replace(program, image=None, emulated=None, notes=(*notes, _NO_AVX))
    return _tried(program) if native and image else program


def _compiled(subject: Subject, scratch: Path) -> tuple[Subject, Compiled]:
    """Much ARM assembly is in a syntax that only GNU's assembler takes, so GCC has a second try."""
    try:
        return subject, compile_subject(subject, scratch)
    except InputError as refusal:
        is_free = subject.target.cpu and not (subject.compiler.command or os.environ.get(VARIABLE))
        if not (is_free and isinstance(refusal.__cause__, BuildError) and shutil.which(_ARM_GCC)):
            raise
        subject = replace(subject, compiler=replace(subject.compiler, command=(_ARM_GCC,)))
        try:
            compiled = compile_subject(subject, scratch)
        except InputError as second:
            raise (refusal if isinstance(second.__cause__, BuildError) else second) from None
    note = f"The usual compiler refused the subject, so {_ARM_GCC} built it."
    return subject, replace(compiled, notes=(*compiled.notes, note))


def _tried(program: Program) -> Program:
    """Keep from the emulator each function that it does not run as this processor does."""
    with closing(NativeRunner(program, _TRIAL_PATIENCE)) as runner:
        try:
            emulator = Emulator(program)
        except EmulationError as error:
            note = f"The emulator cannot load the subject ({error}), {_LEFT_OUT}."
            return replace(program, image=None, emulated=None, notes=(*program.notes, note))
        functions = program.subject.functions
        obstacles = {x.symbol: why for x in functions if (why := _obstacle(x, runner, emulator))}
    notes = [f"The emulator cannot run {x} ({why}), {_LEFT_OUT}." for x, why in obstacles.items()]
    program = replace(program, notes=(*program.notes, *notes), unemulated=frozenset(obstacles))
    if any(map(program.emulates, functions)):
        return program
    return replace(program, image=None, emulated=None)


def _obstacle(function: Function, runner: BatchRunner, emulator: Emulator) -> str | None:
    """Results are compared too: Unicorn takes some AVX instructions for others."""
    cases = _trial_cases(function)
    expected = runner.run(function, b"".join(cases)).results
    clean = cases[: len(expected) // function.result.size]
    try:
        results, fault = emulator.run(function, b"".join(clean))
    except AbsentSymbolError as error:
        return f"it uses {error.symbol}"
    if fault and fault.kind in ("crash", "hang"):
        cause = fault.message.removeprefix("it crashes: ")
        return f"{cause}: {fault.place}" if fault.place else cause
    return None if expected.startswith(results) else "its results differ from this processor's"


def _trial_cases(function: Function) -> list[Case]:
    rng = random.Random(0)
    cases = [b"".join(x.uniform(rng) for x in function.inputs) for _ in range(_TRIAL_CASES)]
    return list(filter(function.admits, cases))
