"""What each public function of a folder, and a set of them, adds to a program."""

import shlex
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path

from limbsmith.emit.manifest import Manifest, read_manifest
from limbsmith.emit.pruning.items import public_functions
from limbsmith.emit.selection import resolved_names
from limbsmith.errors import CheckError, InputError
from limbsmith.progress import Progress, no_progress
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.building.objects import Objects, compile_folder
from limbsmith.verify.building.toolchain import BuildError, emulated_platform
from limbsmith.verify.costs.frames import UnboundedError
from limbsmith.verify.costs.program import Program, flash_bytes
from limbsmith.verify.costs.stack import Stacks
from limbsmith.verify.reports import CostReport, FunctionCost


def folder_costs(
    folder: Path,
    only: Collection[str] | None = None,
    compiler: Compiler = ANY_COMPILER,
    progress: Progress | None = None,
) -> CostReport:
    """Build the folder and run nothing."""
    manifest, progress = read_manifest(folder), progress or no_progress
    functions = chosen_functions(folder, manifest, only)
    progress(f"Building {manifest.name}", 0, 1)
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        platform = emulated_platform(manifest.target)
        try:
            objects = compile_folder(folder, manifest, platform, Path(scratch), (), compiler)
            return costs_of(manifest, objects, functions, compiler, progress)
        except BuildError as error:
            raise CheckError(f"{folder} does not build:\n{error}") from error


def chosen_functions(
    folder: Path, manifest: Manifest, only: Collection[str] | None
) -> dict[str, str]:
    """Return the prototypes, by names without the prefix, in the order of the header."""
    header = folder / f"{manifest.name}.h"
    try:
        functions = public_functions(header.read_text("utf-8", "replace"), manifest.name)
    except OSError as error:
        raise InputError(f"{header} cannot be read: {error.strerror}.") from error
    if not functions:
        raise CheckError(f"{header} declares no function.")
    if only is None:
        return functions
    wanted = resolved_names(only, functions, manifest)
    return {name: text for name, text in functions.items() if name in wanted}


def costs_of(
    manifest: Manifest,
    objects: Objects,
    functions: dict[str, str],
    compiler: Compiler,
    progress: Progress = no_progress,
    *,
    each: bool = True,
) -> CostReport:
    """Without `each`, give only the totals."""
    prefix, lto = f"{manifest.name}_", compiler.optimises_at_link
    outside = [] if lto else sorted(objects.undefined_symbols())
    if missing := [x for x in outside if x.startswith(prefix)]:
        raise CheckError(f"No file of the folder defines {missing[0]}.")

    def link(names: Sequence[str]) -> Path:
        entry, *others = (prefix + x for x in names)
        options = ["--gc-sections", *(f"--undefined={x}" for x in others)]
        options += ["--unresolved-symbols=ignore-all"] * bool(outside)
        return objects.link(entry, options)

    whole = link(list(functions))
    total, program = flash_bytes(whole), Program(whole)
    if missing := [prefix + x for x in functions if prefix + x not in program.starts]:
        raise CheckError(f"No file of the folder defines {missing[0]}.")
    stacks, unbounded = Stacks(program), dict[str, None]()

    def stack(name: str, *analyses: Stacks) -> int | None:
        try:
            return max(x.worst(prefix + name) for x in analyses)
        except UnboundedError as error:
            unbounded[f"A stack figure is missing, because {error}."] = None
            return None

    rows: list[FunctionCost] = []
    for name, prototype in functions.items():
        progress(f"Sizing {name}", len(rows), len(functions))
        own = link([name]) if each else None
        # What is inlined at link time depends on what else is linked.
        analyses = [stacks, Stacks(Program(own))] if own and lto else [stacks]
        calls_back = f"{prefix}random *" in prototype
        flash = flash_bytes(own) if own else total
        rows.append(FunctionCost(name, flash, stack(name, *analyses), calls_back))

    depths = [x.stack_bytes for x in rows if x.stack_bytes is not None]
    notes = [*unbounded, *_notes(manifest, rows, outside, compiler)]
    toolchain = objects.toolchain
    return CostReport(
        name=manifest.name,
        target=manifest.target.id,
        compiler=toolchain.version,
        flags=shlex.join([*toolchain.flags, *objects.flags]),
        functions=tuple(rows) if each else (),
        flash_bytes=total,
        stack_bytes=None if unbounded else max(depths),
        notes=tuple(notes),
    )


def _notes(
    manifest: Manifest, rows: Sequence[FunctionCost], outside: Sequence[str], compiler: Compiler
) -> list[str]:
    notes = []
    if any(x.calls_back for x in rows):
        notes.append("Where a function takes a random callback, add the stack of that callback.")
    if outside:
        notes.append(f"These flags make it need {', '.join(outside)}, which no figure counts.")
    if compiler.optimises_at_link:
        notes.append("Link-time optimisation may inline a function, and so move its frame up.")
    if manifest.target.isa == "c" and not compiler.command:
        notes.append(
            "Flash and stack are those of a build for x86-64. --cc names another compiler."
        )
    return notes
