"""Generated folders, each made once in a run, however many tests and workers ask for it."""

import fcntl
import hashlib
import inspect
import json
from contextlib import contextmanager
from pathlib import Path

from limbsmith.api import generate

_DEFAULTS = {name: x.default for name, x in inspect.signature(generate).parameters.items()}


def spec_file(entry, place):
    """Return a spec file in which this entry has the id "toy"."""
    (path := place / "spec.yaml").write_text(json.dumps({"format": 1, "curves": {"toy": entry}}))
    return path


def subject_options(subject, place):
    """Return the arguments of `generate` for a built-in id, a prime or an entry of a spec file."""
    if isinstance(subject, dict):
        return {"id": "toy", "spec": spec_file(subject, place)}
    return {"prime" if isinstance(subject, int) else "id": subject}


class SharedFolders:
    def __init__(self, root):
        self._root = root

    @contextmanager
    def reserved(self, name):
        """Give a path that all the workers see, and keep the others out meanwhile."""
        with (self._root / f"{name}.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield self._root / name

    def folder(self, subject, target, **options):
        options = {"name": "x", "target": target, **options}
        with self.reserved(_digest(subject, options)) as place:
            output = place / f"folder-{place.name}"
            if not output.exists():  # `generate` writes a folder whole or not at all
                place.mkdir(exist_ok=True)
                generate(output=output, **subject_options(subject, place), **options)
        return output


def _digest(subject, options):
    """A default is the same spelt out or not, and a file counts by its text."""
    told = {
        name: x.read_text() if isinstance(x, Path) else x
        for name, x in options.items()
        if x != _DEFAULTS[name]
    }
    return hashlib.sha256(json.dumps([subject, told], sort_keys=True).encode()).hexdigest()[:12]
