"""How a folder differs from what its manifest lists, and from what would be written today."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from limbsmith.emit.manifest import MANIFEST, Manifest, matches, read_hashes, sha256
from limbsmith.emit.write import plain_file
from limbsmith.errors import InputError
from limbsmith.version import VERSION

# A build may take these in: by a pattern such as *.c, or through -I.
_CODE = (".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".inc", ".s", ".sx", ".asm")


@dataclass(frozen=True)
class StatusReport:
    name: str
    target: str
    version: str  # that wrote the folder
    generator_version: str  # that looked at it
    files: int  # that limbsmith wrote
    edited: tuple[str, ...]
    missing: tuple[str, ...]
    foreign: tuple[str, ...]  # code that limbsmith did not write
    outdated: tuple[str, ...] | None  # it would now be changed, added or removed; None: not asked
    line_endings: tuple[str, ...]  # as written, but with CR LF. This is no fault
    others: tuple[str, ...]  # neither limbsmith's nor code, such as objects. This is no fault
    ok: bool = field(init=False)

    def __post_init__(self) -> None:
        faults = (self.edited, self.missing, self.foreign, self.outdated)
        object.__setattr__(self, "ok", not any(faults))


def folder_status(
    folder: Path, manifest: Manifest, fresh: Mapping[str, bytes] | None
) -> StatusReport:
    """`fresh` holds the files that the manifest's request gives today."""
    hashes = read_hashes(folder)
    try:
        present = set(os.listdir(folder))  # noqa: PTH208
        found = {name: plain_file(folder / name) for name in sorted(present & hashes.keys())}
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from error
    intact = {name: x for name, x in found.items() if x is not None and matches(x, hashes[name])}
    strangers = sorted(present - hashes.keys())
    return StatusReport(
        name=manifest.name,
        target=manifest.target.id,
        version=manifest.version,
        generator_version=VERSION,
        files=len(hashes),
        edited=tuple(name for name in found if name not in intact),
        missing=tuple(sorted(hashes.keys() - present)),
        foreign=tuple(x for x in strangers if x.lower().endswith(_CODE)),
        outdated=None if fresh is None else _outdated(manifest, fresh, intact.get(MANIFEST)),
        line_endings=tuple(name for name, content in intact.items() if b"\r\n" in content),
        others=tuple(x for x in strangers if not x.lower().endswith(_CODE)),
    )


def _outdated(
    manifest: Manifest, fresh: Mapping[str, bytes], own_text: bytes | None
) -> tuple[str, ...]:
    """Compare with the files as they were written, so that an edit alone outdates nothing."""
    hashes = {name: sha256(content) for name, content in fresh.items()}
    own_hash = hashes.pop(MANIFEST)
    names = {name for name, _ in hashes.items() ^ manifest.files.items()}
    if names or (own_text is not None and not matches(own_text, own_hash)):
        names.add(MANIFEST)
    return tuple(sorted(names))
