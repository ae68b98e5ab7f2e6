"""Tests on third-party code, which Cargo fetches. `make test-diff` runs them."""

import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).parent))


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests marked quick")
    parser.addoption("--seconds", type=float, default=0.5, help="for each function")


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: in the sample that CI runs")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [x for x in items if x.get_closest_marker("quick")]


@pytest.fixture(scope="session", autouse=True)
def tools(require):
    require("cargo")
