"""Binary and ternary fields and their pairings, in every form. `make test-eta` runs these."""

from functools import cache

import pytest

from runtime.curve_program import program_of
from runtime.eta_program import Library


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="only the tests marked quick")


def pytest_configure(config):
    config.addinivalue_line("markers", "quick: in the sample that CI runs")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        items[:] = [x for x in items if x.get_closest_marker("quick")]


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """built(folder, compiler, *flags) builds once. It runs natively where it can."""

    @cache
    def library(folder, compiler=None, *flags):
        work = tmp_path_factory.mktemp("program")
        return Library(program_of(folder, work, compiler, flags or ("-O1",)))

    return library
