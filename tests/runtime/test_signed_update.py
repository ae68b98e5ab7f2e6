"""examples/signed_update, by the one command that the manual gives."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "signed_update"
_HEADER_BYTES = 4 + 48

pytestmark = pytest.mark.slow


def run(build):
    """Return whether make succeeds, and each update's verdict."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        ["make", "-C", EXAMPLE, "run", f"BUILD={build}"],
        env={**os.environ, "PATH": path, "MAKEFLAGS": ""},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=600,
        check=False,
    )
    verdicts = dict(re.findall(r"^([\w-]+) update: +(\w+)", done.stdout, re.M))
    assert verdicts, done.stdout[-2000:] + done.stderr[-2000:]
    return done.returncode == 0, verdicts


def test_the_firmware_accepts_the_signed_update_and_no_other(require, tmp_path):
    for tool in ("qemu-system-arm", "arm-none-eabi-gcc", "cc"):
        require(tool)
    bad = dict.fromkeys(("tampered", "half-signed", "forged"), "rejected")

    assert run(tmp_path) == (True, {"good": "accepted", **bad})

    update = tmp_path / "vendor" / "good.update"
    good = update.read_bytes()
    erased, shorter = b"\xff" * len(good), (len(good) - _HEADER_BYTES - 1).to_bytes(4) + good[4:]
    for spoiled in (erased, shorter, good[:4] + b"\xc0".ljust(48, b"\0") + good[_HEADER_BYTES:]):
        update.write_bytes(spoiled)
        assert run(tmp_path) == (False, {"good": "rejected"})
