"""Putting a folder on disk: whole or not at all, and never over someone else's work."""

import os
import shutil
import signal
import sys
import threading
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from limbsmith.emit.manifest import MANIFEST, read_hashes, sha256
from limbsmith.errors import InputError

# Inside the folder, so that every rename stays on one file system.
_STAGING = ".limbsmith-staging"
_NAMES_SHOWN = 8


@dataclass(frozen=True)
class Changes:
    written: tuple[str, ...]  # a file that is already right is not touched, so make skips it
    removed: tuple[str, ...]  # earlier output that is no longer part of the folder


def write_folder(folder: Path, files: Mapping[str, bytes], force: bool = False) -> Changes:
    """Make `folder` hold `files` in place of limbsmith's earlier output. Other files stay."""
    try:
        with ExitStack() as stack:
            stack.enter_context(_created(folder))
            stack.enter_context(_locked(folder))
            changes = _plan(folder, files, force)
            with _signals_deferred():
                _apply(folder, files, changes)
            return changes
    except OSError as error:
        raise InputError(
            f"{folder} cannot be written: {error.strerror or error}. Nothing was changed."
        ) from error


def _plan(folder: Path, files: Mapping[str, bytes], force: bool) -> Changes:
    earlier: dict[str, str] = {}
    if os.path.lexists(folder / MANIFEST):
        try:
            earlier = read_hashes(folder)
        except InputError as error:
            if not force:
                raise InputError(
                    f"{str(error).splitlines()[0]}\n  Nothing was changed. "
                    "Choose another folder, or pass --force to replace what is in the way."
                ) from error

    written, removed, in_the_way = [], [], []
    for name in sorted(files.keys() | earlier.keys()):
        path = folder / name
        if path.is_dir() and not path.is_symlink():
            if name in files:
                raise InputError(f"{path} is a folder, where a file must go. Nothing was changed.")
            continue
        # A link or a device is never limbsmith's own work, and is replaced, not written through.
        found = sha256(path.read_bytes()) if path.is_file() and not path.is_symlink() else None
        if name in files and found == sha256(files[name]):
            continue
        exists = os.path.lexists(path)
        if exists and (found is None or found != earlier.get(name)):
            in_the_way.append(f"{name} ({'edited' if name in earlier else 'not from limbsmith'})")
        if name in files:
            written.append(name)
        elif exists:
            removed.append(name)

    if in_the_way and not force:
        more = len(in_the_way) - _NAMES_SHOWN
        raise InputError(
            f"Nothing was changed, because these files in {folder} would be lost:\n  "
            + "\n  ".join(in_the_way[:_NAMES_SHOWN] + [f"and {more} more"] * (more > 0))
            + "\n  Move them, choose another folder, or pass --force to replace them."
        )
    return Changes(tuple(written), tuple(removed))


def _apply(folder: Path, files: Mapping[str, bytes], changes: Changes) -> None:
    """Write everything aside, then swap it in by renames, which are undone if one fails.

    The manifest goes last. So after a power cut each file is missing, or as the manifest says, or
    as the same command would write it, and running that command again completes the folder.
    """
    if not changes.written and not changes.removed:
        return
    staging = folder / _STAGING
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
            for source, destination in ((folder / name, old / name), (new / name, folder / name)):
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
