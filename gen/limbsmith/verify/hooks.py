"""Gives Unicorn hooks that are written in C, and compiled for this machine once in each process."""

import ctypes
import tempfile
from functools import cache
from pathlib import Path

import unicorn
from unicorn.unicorn_py3.unicorn import uclib

from limbsmith.errors import InternalError, MissingToolError
from limbsmith.verify.building.toolchain import HOST, BuildError, find_toolchain

C_FOLDER = Path(__file__).with_name("c")
LAST_ADDRESS = 2**64 - 1


@cache
def hook_library(source: str | Path, *flags: str) -> ctypes.CDLL:
    """`source` is a file of verify/c, or an absolute path."""
    toolchain = find_toolchain(HOST)
    with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
        built, library = Path(scratch, "hooks.o"), Path(scratch, "hooks.so")
        try:
            toolchain.compile(
                C_FOLDER / source,
                built,
                ["-O2", "-fPIC", "-ffreestanding", "-fno-stack-protector", *flags],
            )
            toolchain.link_library([built], library)
            return ctypes.CDLL(str(library))
        except (BuildError, OSError) as error:
            raise MissingToolError(
                f"{toolchain.version} cannot build a library that this Python loads: {error}\n"
                "  Choose another compiler with LIMBSMITH_TOOLCHAIN, or another folder with TMPDIR."
            ) from error


def word_fields(names: str) -> list[tuple[str, type[ctypes.c_uint64]]]:
    return [(name, ctypes.c_uint64) for name in names.split()]


def engine_functions(names: str) -> dict[str, ctypes.c_void_p]:
    """Return those of Unicorn's own functions that a hook calls."""
    return {x: ctypes.cast(getattr(uclib, f"uc_{x}"), ctypes.c_void_p) for x in names.split()}


def expect_ok(status: int) -> None:
    if status:
        raise InternalError(f"Unicorn refused a hook: {unicorn.UcError(status)}")


def add_hook(
    engine: unicorn.Uc,
    kind: int,
    callback: object,
    state: ctypes.Structure,
    first: int = 0,
    last: int = LAST_ADDRESS,
) -> None:
    """The binding's own hook_add takes only Python functions."""
    handle, span = ctypes.c_size_t(), map(ctypes.c_uint64, (first, last))
    place = ctypes.addressof(state)
    expect_ok(uclib.uc_hook_add(engine._uch, ctypes.byref(handle), kind, callback, place, *span))
