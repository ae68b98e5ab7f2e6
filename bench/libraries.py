"""Builds the peers' shared libraries into build/, once each."""

import ctypes
import hashlib
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from crates import BUILD

from limbsmith.errors import MissingToolError
from limbsmith.verify.building.toolchain import BuildError, run_tool

BENCH = Path(__file__).resolve().parent
ADAPTERS = BENCH / "peers"
CURVE_CALLS = ADAPTERS / "curve_calls.h"
C_COMPILERS = ("clang", "gcc")

Arguments = Sequence[str | Path]


def address_of(library: ctypes.CDLL, symbol: str) -> int:
    return ctypes.cast(library[symbol], ctypes.c_void_p).value or 0


def start_curve(name: str, library: ctypes.CDLL, id: str) -> ctypes.CDLL:
    library.peer_start.restype = ctypes.c_bool
    if not library.peer_start(id.encode()):
        raise MissingToolError(f"{name} cannot run {id} at its full speed on this CPU")
    return library


def empty_headers(*names: str) -> str:
    """Stand in for headers of which a peer needs nothing. Return the flag that finds them."""
    root = BUILD / "include"
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    return f"-I{root}"


def c_library(
    name: str,
    arguments: Arguments,
    compilers: Sequence[str] = C_COMPILERS,
    headers: Sequence[Path] = (),
) -> Path:
    # -Bsymbolic: calls inside the library are direct, as in a static link.
    return _build(name, compilers, ["-shared", "-fPIC", "-Wl,-Bsymbolic", *arguments], headers)


def go_library(name: str, source: Path, module: str, version: str) -> Path:
    """Build `source` in a module of its own. Go fetches `module` as it is configured."""
    root = BUILD / f"{name}-{version}"
    if not root.is_dir():
        root.mkdir(parents=True)
        (root / "go.mod").write_text(f"module peer\n\nrequire {module} {version}\n")
    shutil.copy(source, root)
    os.environ["GOAMD64"] = "v3"  # BMI2 and AVX2 in compiled code; its assembly asks the CPU
    arguments = ["build", "-C", str(root), "-mod=mod", "-buildvcs=false", "-buildmode=c-shared"]
    return _build(name, ["go"], arguments, [source])


def rust_library(name: str, source: str) -> Path:
    root = BUILD / f"peer_{_digest(source)}.rs"
    BUILD.mkdir(parents=True, exist_ok=True)
    root.write_text(source)
    options = "opt-level=3", "target-cpu=native", "codegen-units=1", "panic=abort", "strip=symbols"
    flags = ["--edition=2021", "--crate-type=cdylib", *(f"-C{x}" for x in options)]
    return _build(name, ["rustc"], [*flags, root])


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()[:12]


def _build(
    name: str, compilers: Sequence[str], arguments: Arguments, also: Sequence[Path] = ()
) -> Path:
    """Build a library, unless one was built from the same arguments, adapters and `also`."""
    if not (compiler := next(filter(None, map(shutil.which, compilers)), None)):
        raise MissingToolError(f"{' or '.join(compilers)} is needed to build {name}")
    ours = [
        x.read_bytes() for x in (*arguments, *also) if isinstance(x, Path) and BENCH in x.parents
    ]
    library = BUILD / f"{name}-{_digest((compiler, arguments, ours))}.so"
    if not library.exists():
        print(f"Building {name}", file=sys.stderr)
        BUILD.mkdir(parents=True, exist_ok=True)
        partial = library.with_suffix(".partial")
        try:
            run_tool([compiler, *arguments, "-o", partial])
        except BuildError as error:
            raise MissingToolError(f"{name} does not build:\n{error}") from error
        partial.rename(library)
    return library
