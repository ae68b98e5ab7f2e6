"""The generic map beside gnark-crypto's, which Go fetches. No standard has vectors for it here."""

import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest

from protocols.hasher import ONLY, OPTIONS, Hasher

MODULE = "module peer\n\ngo 1.22\n\nrequire github.com/consensys/gnark-crypto v0.22.0\n"


def test_hashes_to_alt_bn128_are_gnarks(folder, built, tmp_path):
    if not (go := shutil.which("go")):
        pytest.skip("go is not installed")
    (tmp_path / "go.mod").write_text(MODULE)
    shutil.copy(Path(__file__).with_name("gnark_hash.go"), tmp_path)
    random = Random(1)
    cases = [(random.randbytes(n), random.randbytes(256 - n)) for n in range(1, 256)]
    lines = "".join(f"{msg.hex()} {dst.hex()}\n" for msg, dst in cases)
    command = [go, "run", "-mod=mod", "-buildvcs=false", "."]
    printed = subprocess.check_output(command, cwd=tmp_path, input=lines, text=True)

    program = built(folder("alt_bn128", "x86-64", only=ONLY, **OPTIONS))
    calls = [(Hasher(program, n), verb) for n in (1, 2) for verb in ("hash", "encode_hash")]
    points = [hasher.hash(*case, verb) for case in cases for hasher, verb in calls]
    assert [f"{x[0]} {x[1]} {y[0]} {y[1]}" for x, y in points] == printed.splitlines()
