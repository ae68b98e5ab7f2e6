"""What `make test-firmware` adds to the usual fixtures. `make test` does not come here."""

from collections import defaultdict
from functools import partial
from pathlib import Path

import pytest

TOOLS = (
    *("gcc", "g++", "clang", "ld.lld", "arm-none-eabi-gcc", "make"),
    *("qemu-system-arm", "qemu-x86_64"),
)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="the whole build matrix, not a sample")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test that marks none of its cases quick has its first one marked, unless it is long."""
    cases = defaultdict(list)
    for item in items:
        if item.path.parent == Path(__file__).parent:
            cases[item.path.name, item.originalname].append(item)
    for each in cases.values():
        if not any(x.get_closest_marker(name) for x in each for name in ("quick", "long")):
            each[0].add_marker("quick")


@pytest.fixture(scope="session", autouse=True)
def tools(require):
    for tool in TOOLS:
        require(tool)


@pytest.fixture(scope="session")
def folder(folder):
    """A proof changes no code."""
    return partial(folder, prove=False)
