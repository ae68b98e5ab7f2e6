"""A folder is replaced whole or not at all, and nobody's work is lost."""

import errno
import json
import os
import shutil
import signal
from collections.abc import Callable
from pathlib import Path

import pytest

from folder_files import contents
from limbsmith.emit.write import write_folder
from limbsmith.errors import InputError


@pytest.fixture
def old(folder, tmp_path) -> Path:
    return Path(shutil.copytree(folder(3329, "c32", name="old"), tmp_path / "out"))


@pytest.fixture
def new(folder) -> dict[str, bytes]:
    return contents(folder(7681, "c32", name="next"))


def test_earlier_output_goes_and_other_files_stay(old, new) -> None:
    (old / "old_notes.c").write_bytes(b"mine")
    (old / "old.h").unlink()

    changes = write_folder(old, new)

    assert contents(old) == new | {"old_notes.c": b"mine"}
    assert "old.mk" in changes.removed and "LICENSE" not in changes.written
    assert write_folder(old, new).written == ()


def edit_the_manifest(folder: Path) -> None:
    data = json.loads((folder / "manifest.json").read_text())
    (folder / "manifest.json").write_text(json.dumps(data | {"reviewed": True}))


def link_elsewhere(folder: Path) -> None:
    (folder.parent / "elsewhere").write_text("mine")
    (folder / "next.h").symlink_to(folder.parent / "elsewhere")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda folder: (folder / "README.md").write_text("mine"), r"README.md \(edited"),
        (lambda folder: (folder / "old.h").write_text("mine"), r"old.h \(edited"),
        (lambda folder: (folder / "next.h").write_text("mine"), r"next.h \(not from"),
        (lambda folder: (folder / "manifest.json").write_text("{}"), "not written by limbsmith"),
        (edit_the_manifest, r"manifest.json \(edited"),
        (link_elsewhere, r"next.h \(not from"),
    ],
)
def test_a_users_file_is_replaced_only_by_force(old, new, change: Callable, named: str) -> None:
    change(old)
    before = contents(old)
    with pytest.raises(InputError, match=named) as refusal:
        write_folder(old, new)
    assert contents(old) == before and "--force" in str(refusal.value)

    write_folder(old, new, force=True)
    assert contents(old).items() >= new.items()
    assert change is not link_elsewhere or (old.parent / "elsewhere").read_text() == "mine"


def test_even_force_leaves_a_folder_that_is_in_the_way(old, new) -> None:
    (old / "next.h").mkdir()
    with pytest.raises(InputError, match="is a folder"):
        write_folder(old, new, force=True)


def fail_once(monkeypatch, owner: object, name: str, call: int, fault: Callable) -> None:
    real, calls = getattr(owner, name), iter(range(1000))

    def failing(*arguments):
        if next(calls) == call:
            fault()
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


def disk_full() -> None:
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("owner", "name", "call"), [(os, "fsync", 5), *((Path, "rename", n) for n in (0, 7, 20, 33))]
)
def test_a_full_disk_leaves_the_earlier_folder(old, new, monkeypatch, owner, name, call) -> None:
    before = contents(old)
    fail_once(monkeypatch, owner, name, call, disk_full)
    with pytest.raises(InputError, match="No space left"):
        write_folder(old, new)
    assert contents(old) == before


def test_a_failure_leaves_no_new_folder(tmp_path, new, monkeypatch) -> None:
    fail_once(monkeypatch, os, "fsync", 3, disk_full)
    with pytest.raises(InputError):
        write_folder(tmp_path / "a" / "b", new)
    assert contents(tmp_path) == {}


def test_ctrl_c_waits_until_the_folder_is_whole(old, new, monkeypatch) -> None:
    fail_once(monkeypatch, Path, "rename", 9, lambda: signal.raise_signal(signal.SIGINT))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        write_folder(old, new)
    signal.signal(signal.SIGINT, handler)
    assert contents(old) == new


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("call", [3, 20, 33])
def test_the_same_command_completes_a_run_that_was_killed(old, new, monkeypatch, call) -> None:
    if (child := os.fork()) == 0:
        try:
            fail_once(monkeypatch, Path, "rename", call, lambda: os._exit(9))
            write_folder(old, new)
        finally:
            os._exit(0)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == 9

    write_folder(old, new)
    assert contents(old) == new
