"""The reference pairing on every set of vectors."""

import pytest

from eta_sets import ETA_SETS
from maths.test_reference_eta import check_pairings, check_points, check_tower


@pytest.mark.parametrize("id", ETA_SETS)
def test_vectors(id: str) -> None:
    check_tower(id)
    check_points(id)
    check_pairings(id)
