"""The paths that a caller gives."""

import os
from pathlib import Path

from limbsmith.errors import InputError

PathLike = str | os.PathLike[str]


def as_path(path: PathLike, what: str) -> Path:
    # Path("") is the current folder, which an unset shell variable must not choose.
    if not os.fspath(path) or "\0" in os.fspath(path):
        raise InputError(f"{os.fspath(path)!r} is not a path. Name the {what}.")
    return Path(path)


def optional_path(path: PathLike | None, what: str) -> Path | None:
    return None if path is None else as_path(path, what)
