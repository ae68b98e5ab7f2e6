"""examples/firmware, as its reader runs it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from firmware.images import EXAMPLE

RUNS = [
    ("microbit", "gcc", "-Os"),
    ("mps2-an385", "clang", "-Os"),
    ("mps2-an386", "gcc", "-Os -flto"),
    ("versatilepb", "gcc", "-O1"),
    ("vexpress-a9", "clang", "-O1"),
]


def make(place, *arguments):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        ["make", "-C", place, *arguments],
        env={**os.environ, "PATH": path, "MAKEFLAGS": ""},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=600,
        check=False,
    )


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(EXAMPLE, tmp_path / "mine", ignore=shutil.ignore_patterns("build"))


@pytest.mark.parametrize(("board", "toolchain", "optimise"), RUNS)
def test_a_copy_builds_and_boots_with_one_command(copy, board, toolchain, optimise):
    done = make(copy, "run", f"BOARD={board}", f"TOOLCHAIN={toolchain}", f"OPTIMISE={optimise}")

    assert done.returncode == 0, done.stdout[-3000:]
    assert not [x for x in done.stdout.splitlines() if "warning" in x and "qemu" not in x]
    assert "self-test: passed" in done.stdout and done.stdout.count(": passed") == 3


def test_a_damaged_folder_fails_the_run(folder, copy):
    vendored = copy / "vendor"
    shutil.copytree(folder("bn254", "cortex-m0plus", name="bn254", profile="small"), vendored)
    kernels = vendored / "bn254_fp_kernels.S"
    kernels.write_text(kernels.read_text().replace("adcs", "sbcs"))

    done = make(copy, "run", "FOLDER=vendor", "OPTIMISE=-O0", "LIMBSMITH=false")

    assert done.returncode != 0 and "self-test: FAILED" in done.stdout, done.stdout[-3000:]


def test_an_unknown_board_is_named(copy):
    done = make(copy, "run", "BOARD=pico")

    assert done.returncode != 0 and "'pico', not microbit" in done.stdout
