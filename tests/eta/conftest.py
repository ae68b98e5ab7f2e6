"""Binary and ternary fields and their pairings, in every form. `make test-eta` runs these."""

from functools import cache

import pytest

from runtime.curve_program import program_of
from runtime.eta_program import Library


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """built(folder, compiler, *flags) builds once. It runs natively where it can."""

    @cache
    def library(folder, compiler=None, *flags):
        work = tmp_path_factory.mktemp("program")
        return Library(program_of(folder, work, compiler, flags or ("-O1",)))

    return library
