"""limbsmith as users get it: installed away from the checkout, and its one stored example."""

import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from folder_files import contents
from limbsmith.api import generate

ROOT = Path(__file__).resolve().parent.parent
PACKAGED = ("pyproject.toml", "README.md", "LICENSE", "gen", "specs", "templates", "runtime")


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", pytest.param("git", marks=pytest.mark.long)])
def test_an_installed_copy_generates_the_same_bytes_and_checks_them(source, tmp_path, require):
    copy, site = tmp_path / "copy", tmp_path / "site"
    copy.mkdir()
    for name in PACKAGED:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, copy / name)
    if source == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", copy)
        (package,) = (tmp_path / "dist").glob("*.whl")
    else:
        git = (require("git"), "-C", copy, "-c", "user.name=test", "-c", "user.email=test@invalid")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "test"]):
            run(*git, *step)
        package = f"git+{copy.as_uri()}"
    pip = (
        sys.executable,
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
    )
    run(*pip, "--target", site, package)
    shutil.rmtree(copy)

    # -S leaves out the link to the checkout, while the dependencies stay in reach.
    path = os.pathsep.join(
        [str(site), sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    )
    options = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}
    limbsmith = (sys.executable, "-S", site / "bin" / "limbsmith")
    run(*limbsmith, "gen", "mersenne61", "--target", "cortex-m4", "-o", "made", **options)
    if source == "wheel":  # from git, pip builds that same wheel
        run(*limbsmith, "check", "made", "--cases", "4", **options)
    assert contents(tmp_path / "made") == contents(ROOT / "out" / "example")


def test_the_stored_example_is_fresh(tmp_path):
    generate("mersenne61", target="cortex-m4", output=tmp_path)
    assert contents(tmp_path) == contents(ROOT / "out" / "example"), "run `make example`"
