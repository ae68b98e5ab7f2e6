"""Flips bits in the constants of a loaded library, which its self-test must notice."""

import ctypes
import mmap
import re
import subprocess


def make_writable(data):
    page = ctypes.addressof(data) & -mmap.PAGESIZE
    length = ctypes.addressof(data) + len(data) - page
    access = mmap.PROT_READ | mmap.PROT_WRITE | mmap.PROT_EXEC
    assert not ctypes.CDLL(None).mprotect(ctypes.c_void_p(page), length, access)


def assert_damage_is_noticed(path, names, passes, nm):
    """Damage each end of every table whose name matches, in turn. Return how many there are."""
    symbols = subprocess.check_output([nm, "--print-size", path], text=True)
    tables = re.findall(rf"(\w+) R ({names})", symbols)
    for size, table in tables:
        data = (ctypes.c_uint8 * int(size, 16)).in_dll(ctypes.CDLL(str(path)), table)
        make_writable(data)
        for i, bit in ((0, 1), (-1, 0x80)):
            data[i] ^= bit
            passed = passes()
            data[i] ^= bit
            assert not passed, f"{table}[{i}]"
    assert passes()
    return len(tables)
