"""Generates, builds and counts the folders that rows need, each once."""

import ctypes
import json
import re
import shutil
import subprocess
import sys
import threading
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from libraries import ADAPTERS
from rows import GENERIC, generic_prime
from twins import twin_of

from limbsmith.api import spec_text
from limbsmith.emit.manifest import Manifest, read_manifest
from limbsmith.errors import CheckError, InputError, LimbsmithError, MissingToolError
from limbsmith.verify.building.objects import compile_files, compiler_flags
from limbsmith.verify.building.toolchain import HOST
from limbsmith.verify.rig import runs_natively

Report = dict[str, Any]  # what `limbsmith bench --json` prints

_ERRORS = {x.exit_status: x for x in (CheckError, InputError, MissingToolError)}
_STRATEGIES = "x_chain_constants.[ch]"


@dataclass(frozen=True)
class Folder:
    target: str
    id: str
    profile: str
    field_only: bool = False
    twin: bool = False  # the folder of that curve's twin
    options: tuple[str, ...] = ()  # of `limbsmith gen`
    macros: tuple[str, ...] = ()  # for the compiler, when it is loaded
    small_strategies: bool = False  # with the strategies of the profile `small` in place of its own

    def __str__(self) -> str:
        words = *self.options, *self.macros, *["bounded"] * self.small_strategies
        more = "".join(f"-{x.lstrip('-')}" for x in words)
        kind = "-field" * self.field_only + "-twin" * self.twin
        return f"{self.id}{kind}-{self.target}-{self.profile}{more}"


@dataclass(frozen=True)
class Loaded:
    manifest: Manifest
    library: ctypes.CDLL
    compiler: str


def _limbsmith(*arguments: str | Path) -> str:
    """Each command has its own process, so that several can use the cores at once."""
    command = [sys.executable, "-m", "limbsmith", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        raise _ERRORS.get(done.returncode, LimbsmithError)(done.stderr.strip())
    return done.stdout


class Folders:
    """Different threads may work on different folders."""

    def __init__(self, scratch: Path, options: Sequence[str], *, prove: bool) -> None:
        self.scratch, self._options, self._prove = scratch, options, prove
        self._loaded: dict[Folder, Loaded] = {}
        self._reports: dict[Folder, Report] = {}
        self._locks: dict[Folder, threading.Lock] = {}

    def loaded(self, folder: Folder) -> Loaded:
        """Return the folder as a library in this process. A curve's has curve_calls.h too."""
        if folder not in self._loaded:
            path = self._generated(folder)
            manifest = read_manifest(path)
            if not runs_natively(manifest.target):
                raise MissingToolError(f"this CPU cannot run {folder.target} code")
            whole = manifest.structure is not None or manifest.gf is not None
            sources = [path / x for x in manifest.sources if whole or "_kernels." in x]
            sources += [ADAPTERS / "limbsmith_curve.c"] if manifest.pairing else []
            flags = [*compiler_flags(HOST, manifest.profile), f"-I{path}"]
            if manifest.gf:
                sources.append(ADAPTERS / "limbsmith_gf.c")
                frobenius, root = ("sqr", "sqrt") if manifest.field.p == 2 else ("cube", "cbrt")
                flags += f"-DFROBENIUS={frobenius}", f"-DROOT={root}"
            flags += (f"-D{x}" for x in folder.macros)
            objects = compile_files(sources, HOST, flags, self.scratch / f"{folder}-built")
            library = ctypes.CDLL(str(objects.link_library()))
            self._loaded[folder] = Loaded(manifest, library, objects.toolchain.version)
        return self._loaded[folder]

    def report(self, folder: Folder, functions: Collection[str]) -> Report:
        """Return a report with at least these functions, whose results were found right."""
        known = self._reports.get(folder, {"operations": []})["operations"]
        if not set(functions) <= {x["name"] for x in known}:
            only = ",".join(sorted(functions))
            text = _limbsmith("bench", self._generated(folder), "--json", "--only", only)
            self._reports[folder] = json.loads(text)
        return self._reports[folder]

    def seconds_to_prove(self, folder: Folder) -> tuple[float, Manifest]:
        """Time a fresh `limbsmith gen`, with its proof."""
        path, start = self.scratch / f"{folder}-timed", time.monotonic()
        self._generate(folder, path)
        return time.monotonic() - start, read_manifest(path)

    def saved_points(self, folder: Folder) -> int:
        """Return the most that a chain saves, unless the build defines another number."""
        header = (self._generated(folder) / "x_chain_constants.h").read_text()
        (count,) = re.findall(r"#define X_CHAIN_SAVED +(\d+)", header)
        return int(count)

    def _generated(self, folder: Folder) -> Path:
        folder = replace(folder, macros=())
        with self._locks.setdefault(folder, threading.Lock()):
            if (path := self.scratch / str(folder)).exists():
                return path
            if folder.small_strategies:
                plain = replace(folder, small_strategies=False)
                shutil.copytree(self._generated(plain), path)
                for file in self._generated(replace(plain, profile="small")).glob(_STRATEGIES):
                    shutil.copy(file, path)
            else:
                self._generate(folder, path, *["--no-prove"] * (not self._prove))
        return path

    def _generate(self, folder: Folder, path: Path, *options: str) -> None:
        what = [folder.id, *["--field-only"] * folder.field_only]
        if folder.twin:
            twin, spec = twin_of(folder.id), self.scratch / f"{folder}.yaml"
            spec.write_text(spec_text(twin))
            what = [twin.id, "--spec", str(spec)]
        elif folder.id in GENERIC:
            what = ["--prime", hex(generic_prime(GENERIC[folder.id]))]
        where = "--name", "x", "--target", folder.target, "--profile", folder.profile
        _limbsmith("gen", *what, *where, "-o", path, *self._options, *folder.options, *options)
