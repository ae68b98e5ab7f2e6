"""A sample of what `make test-eta` runs in full."""

import pytest

from eta_sets import eta_set
from runtime.curve_program import program_of
from runtime.eta_program import Library, eta_folder
from runtime.eta_vectors import match_vectors


@pytest.mark.parametrize(
    ("id", "target", "simd"),
    [
        ("eta2_17", "c64", "none"),
        pytest.param("eta3_31", "x86-64-base", "vertical", marks=pytest.mark.slow),
        pytest.param("eta2_29", "cortex-m4", "none", marks=pytest.mark.slow),
    ],
)
def test_the_vectors_are_matched(folder, tmp_path, id, target, simd):
    program = program_of(eta_folder(folder, id, target, simd=simd), tmp_path, flags=["-O0"])

    match_vectors(Library(program), eta_set(id))
