"""Tests on third-party code, which Cargo fetches. `make test-diff` runs them."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--seconds", type=float, default=0.5, help="for each function")


@pytest.fixture(scope="session", autouse=True)
def tools(require):
    require("cargo")
