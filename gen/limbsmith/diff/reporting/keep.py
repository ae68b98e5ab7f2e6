"""The folder of failing inputs and their reproducers.

Each input has a file of its own, named after its content, so campaigns that run at once cannot
lose each other's. Nothing in the folder is ever removed.
"""

import hashlib
import json
import os
import re
import uuid
from collections.abc import Callable
from pathlib import Path

from limbsmith.diff.findings import Finding
from limbsmith.diff.subject import Case, Function
from limbsmith.emit.write import plain_file
from limbsmith.errors import InputError

FORMAT = 1


def write_atomically(path: Path, text: str) -> None:
    aside = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        aside.write_text(text, encoding="utf-8", errors="surrogateescape")
        aside.replace(path)
    finally:
        aside.unlink(missing_ok=True)


def check_writable(option: str, path: Path, folder: Path) -> None:
    """Refuse `path` unless `folder` can be written or made. This creates nothing."""
    nearest = next(x for x in (folder, *folder.absolute().parents) if os.path.lexists(x))
    if not nearest.is_dir():
        raise InputError(f"{option} {path} cannot be written: {nearest} is not a folder.")
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise InputError(f"{option} {path} cannot be written: {nearest} is read-only.")


class Shelf:
    """The inputs kept for one symbol, operation and field, whatever the code now reads."""

    def __init__(self, keep: Path, function: Function) -> None:
        self._function = function
        name = re.sub(r"\W", "_", function.name, flags=re.ASCII)[:80]
        key = f"{function.name} {function.op} {function.field_key}"
        self.folder = keep / f"{name}-{_digest(key)}"

    def read(self) -> tuple[list[Case], list[str]]:
        """Return the cases, and a note for each file that was skipped."""
        cases, notes = list[Case](), list[str]()
        for path in sorted(self.folder.glob("*.json")):
            try:
                cases.append(self._case(path))
            except ValueError as error:
                notes.append(f"The kept input {path} was skipped: {error}.")
        return list(dict.fromkeys(cases)), notes

    def add(self, finding: Finding) -> None:
        function = self._function
        entry = {
            "format": FORMAT,
            "symbol": function.name,
            "op": function.op,
            "operands": [x.hex() for x in function.operands(finding.case)],
        }
        self._write(_digest(finding.case.hex()), ".json", lambda _: json.dumps(entry, indent=2))

    def add_reproducer(self, finding: Finding, text: Callable[[Path], str]) -> Path:
        return self._write(f"{finding.kind}-{_digest(finding.case.hex())}", ".c", text)

    def _write(self, stem: str, suffix: str, text: Callable[[Path], str]) -> Path:
        """A file that is damaged, or that the user has edited, stays as it is."""
        self.folder.mkdir(parents=True, exist_ok=True)
        path, copies = self.folder / f"{stem}{suffix}", 0
        while os.path.lexists(path):
            if os.access(path, os.R_OK) and plain_file(path) == os.fsencode(text(path)):
                return path
            copies += 1
            path = self.folder / f"{stem}-{copies}{suffix}"
        write_atomically(path, text(path))
        return path

    def _case(self, path: Path) -> Case:
        try:
            entry = json.loads(plain_file(path) or b"")
            known = entry["format"] == FORMAT
            operands = [bytes.fromhex(x) for x in entry["operands"]] if known else []
        except OSError as error:
            raise ValueError(str(error.strerror).lower()) from error
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            raise ValueError("it is damaged") from error
        if not known:
            raise ValueError(f"its format is not {FORMAT}")
        case, function = b"".join(operands), self._function
        fits = list(map(len, operands)) == [x.size for x in function.inputs]
        if not fits or not function.admits(case):
            raise ValueError("the description does not admit its operands")
        return case


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="backslashreplace")).hexdigest()[:12]
