"""Every command of the README and of the three job pages runs, in a copy of the project."""

import os
import shutil
from pathlib import Path

import pytest

from docs.markdown_pages import ROOT
from docs.walkthrough import Reader

# Each page, and the programs that it says it needs.
TOOLS = {
    "README.md": ("cc", "arm-none-eabi-gcc", "qemu-system-arm"),
    "docs/new-prime.md": ("cc",),
    "docs/vendoring.md": ("cc", "arm-none-eabi-gcc", "qemu-system-arm", "cmake"),
    "docs/testing.md": ("cc", "arm-none-eabi-gcc"),
}


@pytest.fixture
def clone(tmp_path):
    """The project as `make` leaves it, with the real .venv."""
    copy = tmp_path / "limbsmith"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "build", "out", "__pycache__"))
    (copy / ".venv").symlink_to(ROOT / ".venv")
    os.utime(copy / "pyproject.toml", (0, 0))  # or make might install the copy into that .venv
    return copy


@pytest.mark.parametrize("page", TOOLS)
def test_it_runs_from_top_to_bottom(page, clone, require):
    for tool in TOOLS[page]:
        require(tool)
    # A new shell: outside make, and with limbsmith out of reach until the page activates it.
    kept = ("HOME", "LANG", "LC_", "TMPDIR", "LIMBSMITH_")
    environment = {name: x for name, x in os.environ.items() if name.startswith(kept)}
    folders = [x for x in os.get_exec_path() if not Path(x, "limbsmith").exists()]
    environment["PATH"] = os.pathsep.join(folders)

    reader = Reader(clone, environment, (ROOT / ".ci" / "run").read_text())
    reader.follow((ROOT / page).read_text(encoding="utf-8"))
