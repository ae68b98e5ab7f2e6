"""Generated folders as subjects."""

from collections.abc import Sequence
from pathlib import Path

from limbsmith.diff.folder_kernels import kernel_functions
from limbsmith.diff.subject import Function, Subject
from limbsmith.emit.kernel_source import kernel_file_name
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError
from limbsmith.spec.wording import shown
from limbsmith.verify.compiler import ANY_COMPILER, Compiler


def subject_from_folder(
    folder: Path, symbols: Sequence[str] = (), compiler: Compiler = ANY_COMPILER
) -> Subject:
    """Return the field kernels that an Op describes, or `symbols`, with or without the prefix."""
    manifest = read_manifest(folder)
    wanted = [x.removeprefix(f"{manifest.name}_") for x in symbols]
    files: list[Path] = []
    functions: list[Function] = []
    known: list[str] = []
    for field in manifest.fields:
        described = {x: y for x, y in kernel_functions(manifest, field).items() if y}
        known += described
        if chosen := [y for x, y in described.items() if not wanted or x in wanted]:
            files.append(folder / kernel_file_name(manifest.name, field.stem, manifest.target))
            functions += chosen
    if unknown := [x for x, name in zip(symbols, wanted, strict=True) if name not in known]:
        raise InputError(f"{folder} has no kernel '{shown(unknown[0])}'.")
    return Subject(tuple(files), manifest.target, tuple(functions), compiler)
