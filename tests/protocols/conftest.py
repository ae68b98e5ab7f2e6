"""Hashing to curves, and the protocols. `make test-protocols` runs these."""

import json
import os
from functools import cache
from pathlib import Path

import pytest

from runtime.curve_program import program_of


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """built(folder, compiler, *flags) builds once. It runs natively where it can."""

    @cache
    def program(folder, compiler=None, *flags):
        return program_of(folder, tmp_path_factory.mktemp("program"), compiler, flags or ("-O1",))

    return program


@pytest.fixture(scope="session")
def public():
    """public("rfc9380/NAME.json") reads third-party data in place, or skips the test."""

    def read(name):
        if "LIMBSMITH_PUBLIC_DATA" not in os.environ:
            pytest.skip(f"LIMBSMITH_PUBLIC_DATA is not set, so there is no {name}")
        return json.loads(Path(os.environ["LIMBSMITH_PUBLIC_DATA"], name).read_text())

    return read
