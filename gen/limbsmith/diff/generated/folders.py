"""Generated folders as subjects: one against Python, or two against each other."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from limbsmith.diff.generated.comparison import compare
from limbsmith.diff.generated.folder_kernels import described_kernels, kernel_subject
from limbsmith.diff.generated.folder_pair import Side, read_pair
from limbsmith.diff.plan import Plan
from limbsmith.diff.reporting.report import DiffReport
from limbsmith.diff.subject import Subject
from limbsmith.emit.manifest import read_manifest
from limbsmith.emit.selection import resolved_names
from limbsmith.errors import InputError
from limbsmith.progress import Progress, no_progress
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler

_THE_REST = "`limbsmith check` runs every function of a folder."
_ONLY_KERNELS = f"These are the fields' arithmetic kernels. {_THE_REST}"


def subject_from_folder(
    folder: Path, symbols: Sequence[str] = (), compiler: Compiler = ANY_COMPILER
) -> Subject:
    """Return the field kernels that an Op describes, or `symbols`, with or without the prefix."""
    side = Side(folder, read_manifest(folder))
    described = described_kernels(side.manifest)
    names = resolved_names(symbols, side.prototypes, side.manifest) if symbols else described
    if others := [x for x in names if x not in described]:
        raise InputError(
            f"{side.manifest.name}_{others[0]} is no arithmetic kernel of a field.\n  {_THE_REST}"
        )
    if not names:
        raise InputError(f"{folder} has no arithmetic kernels.\n  {_THE_REST}")
    subject = kernel_subject(folder, side.manifest, names, compiler)
    return subject if symbols else replace(subject, notes=(_ONLY_KERNELS,))


def compare_folders(
    first: Path,
    second: Path,
    plan: Plan,
    progress: Progress | None = None,
    symbols: Sequence[str] = (),
    compiler: Compiler = ANY_COMPILER,
) -> DiffReport:
    """Compare every public function that both have, or `symbols`. Builds are not timed."""
    one, other = sides = read_pair(first, second)
    wanted = [_without_prefix(x, sides) for x in symbols] or [*one.prototypes, *other.prototypes]
    wanted = list(dict.fromkeys(wanted))
    names = [x for x in wanted if one.prototypes.get(x) == other.prototypes.get(x)]
    reasons = {
        f"only {one.path} has them": [x for x in wanted if x not in other.prototypes],
        f"only {other.path} has them": [x for x in wanted if x not in one.prototypes],
        "the headers declare them differently": [
            x for x in wanted if x not in names and all(x in y.prototypes for y in sides)
        ],
    }
    notes = [f"Not compared, as {why}: {', '.join(x)}." for why, x in reasons.items() if x]
    if not names:
        raise InputError("\n  ".join([f"{first} and {second} have nothing to compare.", *notes]))
    report = compare(sides, names, plan, compiler, progress or no_progress)
    return replace(report, notes=(*report.notes, *notes))


def _without_prefix(symbol: str, sides: Sequence[Side]) -> str:
    """Raises InputError unless both folders have the function."""
    spellings = (symbol, *(symbol.removeprefix(f"{x.manifest.name}_") for x in sides))
    name = next((x for x in spellings if any(x in y.prototypes for y in sides)), symbol)
    for side in sides:
        resolved_names([name], side.prototypes, side.manifest)
    return name
