"""Runs x86-64 assembly on this processor, since Unicorn has no AVX."""

import ctypes
import subprocess
from pathlib import Path

import pytest

from conftest import require

SPLIT_VPCLMULQDQ = Path(__file__).with_name("split_vpclmulqdq.h")


def has(flag):
    info = Path("/proc/cpuinfo")
    return info.exists() and flag in info.read_text().split()


def load(source, scratch, vectors):
    """Return the assembly as a library, in which VPCLMULQDQ needs only PCLMULQDQ."""
    if not has(vectors):
        pytest.skip(f"this is not Linux on a processor with {vectors}")
    path, library = scratch / "code.S", scratch / "code.so"
    path.write_text(source)
    split = ["-include", SPLIT_VPCLMULQDQ] * (not has("vpclmulqdq"))
    flags = ["-shared", "-nostdlib", "-Wl,-Bsymbolic", "-Wl,-z,noexecstack", *split]
    subprocess.run([require("cc"), *flags, "-o", library, path], check=True)
    return ctypes.CDLL(str(library))


def aligned(size, alignment, offset=0):
    """Return bytes that start `offset` past a multiple of the alignment."""
    room = ctypes.create_string_buffer(size + alignment)
    return (ctypes.c_char * size).from_buffer(room, (offset - ctypes.addressof(room)) % alignment)
