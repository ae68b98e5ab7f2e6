"""Puts today's files in place of a folder's earlier ones, and accounts for each."""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from limbsmith.emit.manifest import MANIFEST, Manifest, sha256
from limbsmith.emit.write import Policy, replace_files
from limbsmith.errors import InputError
from limbsmith.version import VERSION

_ADVICE = (
    "--backup keeps a copy of each, and --force discards them. --keep-edits leaves an edited\n"
    "  file as it is, unless limbsmith has changed that file too."
)


@dataclass(frozen=True)
class UpdateReport:
    name: str
    target: str
    version: str  # that wrote the folder before
    generator_version: str
    dry_run: bool  # then the rest is what would be done
    changed: tuple[str, ...]
    added: tuple[str, ...]
    restored: tuple[str, ...]  # they were missing
    removed: tuple[str, ...]
    kept: tuple[str, ...]  # edited, and left so
    backups: Mapping[str, str]  # where each file that was in the way now is
    discarded: tuple[str, ...]  # edited, and lost to --force
    sources_changed: bool  # the files to compile are others than before
    budget_unmeasured: bool  # a budget's choices were kept, but new code may no longer fit it


def refuse_downgrade(folder: Path, manifest: Manifest) -> None:
    def numbers(version: str) -> list[int]:
        return [int(x) for x in re.findall(r"\d{1,9}", version)[:3]]

    if numbers(manifest.version) > numbers(VERSION):
        raise InputError(
            f"limbsmith {manifest.version} wrote {folder}, and this is the older {VERSION}.\n"
            "  Nothing was changed. Upgrade limbsmith, or pass --force to go back."
        )


def unchanged_files(earlier: Manifest, fresh: Mapping[str, bytes]) -> set[str]:
    """Return the files that limbsmith writes as it did, but for the version in their banner."""
    now, then = (f"limbsmith {x}".encode(errors="replace") for x in (VERSION, earlier.version))
    return {
        name
        for name, content in fresh.items()
        if sha256(content.replace(now, then)) == earlier.files.get(name)
    }


def update_folder(
    folder: Path,
    earlier: Manifest,
    fresh: Mapping[str, bytes],
    prove: Callable[[], None],
    *,
    dry_run: bool,
    keep_edits: bool,
    backup: bool,
    force: bool,
) -> UpdateReport:
    """`prove` is called once nothing stands in the way, and may raise to stop the writing."""
    keep = unchanged_files(earlier, fresh) if keep_edits else set()
    policy = Policy(keep, backup, force, _ADVICE)
    changes = replace_files(folder, fresh, policy, dry_run=True)
    absent = [x for x in changes.written if not os.path.lexists(folder / x)]
    if not dry_run and (changes.written or changes.removed):
        prove()
        changes = replace_files(folder, fresh, policy)
    budget = earlier.tailoring
    code_changed = any(x.endswith((".c", ".h", ".S")) for x in changes.written)
    return UpdateReport(
        name=earlier.name,
        target=earlier.target.id,
        version=earlier.version,
        generator_version=VERSION,
        dry_run=dry_run,
        changed=tuple(x for x in changes.written if x not in absent),
        added=tuple(x for x in absent if x not in (*earlier.files, MANIFEST)),
        restored=tuple(x for x in absent if x in earlier.files),
        removed=changes.removed,
        kept=changes.kept,
        backups=changes.backups,
        discarded=changes.discarded,
        sources_changed={x for x in fresh if x.endswith((".c", ".S"))} != {*earlier.sources},
        budget_unmeasured=code_changed and bool(budget.max_flash or budget.max_stack),
    )
