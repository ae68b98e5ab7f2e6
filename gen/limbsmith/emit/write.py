"""Putting a folder on disk: whole or not at all, and never over someone else's work."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

from limbsmith.emit.manifest import MANIFEST, matches, read_hashes
from limbsmith.errors import InputError

# Inside the folder, so that every rename stays on one file system.
STAGING = ".limbsmith-staging"
_NAMES_SHOWN = 8


@dataclass(frozen=True)
class Policy:
    """What becomes of a file in the way. The first of these that applies is done."""

    keep: Collection[str] = ()  # these stay, if they were edited
    backup: bool = False  # it is renamed
    force: bool = False  # it is lost
    advice: str = "Move them, choose another folder, or pass --force to replace them."


@dataclass(frozen=True)
class Changes:
    written: tuple[str, ...]  # a file that is already right is not touched, so make skips it
    removed: tuple[str, ...]  # earlier output that is no longer part of the folder
    kept: tuple[str, ...] = ()
    backups: Mapping[str, str] = field(default_factory=dict)  # each file's new name
    discarded: tuple[str, ...] = ()  # someone's work that gave way to force


def write_folder(folder: Path, files: Mapping[str, bytes], force: bool = False) -> Changes:
    return replace_files(folder, files, Policy(force=force))


def replace_files(
    folder: Path, files: Mapping[str, bytes], policy: Policy, dry_run: bool = False
) -> Changes:
    """Make `folder` hold `files` in place of limbsmith's earlier output. Other files stay."""
    try:
        with ExitStack() as stack:
            stack.enter_context(_created(folder))
            stack.enter_context(_locked(folder))
            changes = _plan(folder, files, policy)
            if not dry_run:
                with _signals_deferred():
                    _apply(folder, files, changes)
            return changes
    except OSError as error:
        raise InputError(
            f"{folder} cannot be written: {error.strerror or error}. Nothing was changed."
        ) from error


def plain_file(path: Path) -> bytes | None:
    """A link or a device is never limbsmith's own work, and is replaced, not written through."""
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None


def _plan(folder: Path, files: Mapping[str, bytes], policy: Policy) -> Changes:
    earlier = _earlier_hashes(folder, policy)
    # An edited manifest may give the hash of an edited file, so it vouches for none.
    vouched = earlier if earlier.get(MANIFEST) else {}
    written, removed, kept, in_the_way, doubtful = [], [], [], [], []
    for name in sorted(files.keys() | earlier.keys()):
        path = folder / name
        if path.is_dir() and not path.is_symlink():
            if name in files:
                raise InputError(f"{path} is a folder, where a file must go. Nothing was changed.")
            continue
        found, exists = plain_file(path), os.path.lexists(path)
        if name in files and found == files[name]:
            continue
        if exists and (found is None or not matches(found, earlier.get(name))):
            if name in policy.keep and name in vouched:
                kept.append(name)
                continue
            in_the_way.append(name)
        elif exists and name not in vouched:
            doubtful.append(name)
        if name in files:
            written.append(name)
        elif exists:
            removed.append(name)

    if in_the_way and not (policy.backup or policy.force):
        raise _would_be_lost(folder, in_the_way, earlier, policy)
    backups = {x: _backup_name(folder, x) for x in sorted(in_the_way + doubtful) if policy.backup}
    discarded = tuple(x for x in in_the_way if x not in backups)
    return Changes(tuple(written), tuple(removed), tuple(kept), backups, discarded)


def _earlier_hashes(folder: Path, policy: Policy) -> dict[str, str]:
    if not os.path.lexists(folder / MANIFEST):
        return {}
    try:
        return read_hashes(folder)
    except InputError as error:
        if policy.force:
            return {}
        raise InputError(
            f"{str(error).splitlines()[0]}\n  Nothing was changed. "
            "Choose another folder, or pass --force to replace what is in the way."
        ) from error


def _would_be_lost(
    folder: Path, in_the_way: Collection[str], earlier: Collection[str], policy: Policy
) -> InputError:
    named = [f"{x} ({'edited' if x in earlier else 'not from limbsmith'})" for x in in_the_way]
    more = len(named) - _NAMES_SHOWN
    return InputError(
        f"Nothing was changed, because these files in {folder} would be lost:\n  "
        + "\n  ".join(named[:_NAMES_SHOWN] + [f"and {more} more"] * (more > 0))
        + f"\n  {policy.advice}"
    )


def _backup_name(folder: Path, name: str) -> str:
    """Return a free name, which no pattern for sources matches."""
    names = (f"{name}.orig{number or ''}" for number in count())
    return next(x for x in names if not os.path.lexists(folder / x))


def _apply(folder: Path, files: Mapping[str, bytes], changes: Changes) -> None:
    """Write everything aside, then swap it in by renames, which are undone if one fails.

    The manifest goes last. So after a power cut each file is missing, or as the manifest says, or
    as the same command would write it, and running that command again completes the folder.
    """
    if not changes.written and not changes.removed:
        return
    staging = folder / STAGING
    new, old = staging / "new", staging / "old"
    shutil.rmtree(staging, ignore_errors=True)  # left by a run that was killed
    staging.mkdir()
    moved: list[tuple[Path, Path]] = []
    try:
        new.mkdir()
        old.mkdir()
        for name in changes.written:
            with (new / name).open("xb") as file:
                file.write(files[name])
                file.flush()
                os.fsync(file.fileno())  # some file systems report a full disk only now
        for name in sorted((*changes.removed, *changes.written), key=lambda name: name == MANIFEST):
            aside = folder / changes.backups[name] if name in changes.backups else old / name
            for source, destination in ((folder / name, aside), (new / name, folder / name)):
                if os.path.lexists(source):
                    source.rename(destination)
                    moved.append((source, destination))
    except BaseException:
        try:
            for source, destination in reversed(moved):
                destination.rename(source)
        except OSError as error:
            raise InputError(
                f"{folder} could be neither written nor restored: {error.strerror}.\n"
                f"  The earlier files that are missing from it are in {old}."
            ) from error
        shutil.rmtree(staging, ignore_errors=True)
        raise
    shutil.rmtree(staging, ignore_errors=True)


@contextmanager
def _created(folder: Path) -> Iterator[None]:
    """Make the folder and its parents, and remove those again if nothing comes of it."""
    if os.path.lexists(folder) and not folder.is_dir():
        raise InputError(f"{folder} exists and is not a folder.")
    missing = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        for path in missing:
            with suppress(OSError):
                path.rmdir()
        raise


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Make two runs on one folder, as under `make -j`, take turns."""
    with ExitStack() as stack:
        if sys.platform != "win32":
            import fcntl

            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            with suppress(OSError):  # some network file systems have no locks
                fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Hold back Ctrl-C and requests to stop for the few milliseconds that writing takes."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pending: list[int] = []
    stops = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]
    handlers = {s: signal.signal(s, lambda number, _: pending.append(number)) for s in stops}
    try:
        yield
    finally:
        for stop, handler in handlers.items():
            signal.signal(stop, handler)
        for number in pending:
            signal.raise_signal(number)
