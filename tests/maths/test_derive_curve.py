"""Curves from u, against the vector files and against counted points."""

import json
from pathlib import Path

import pytest

from limbsmith.maths.derive_curve import completed
from limbsmith.spec.curves import curve_from_data, curve_to_data, find_curve

VECTORS = {
    path.stem: json.loads(path.read_text())
    for path in sorted((Path(__file__).parents[1] / "data" / "vectors").glob("b[nl]*.json"))
} | {
    "alt_bn128": json.loads((Path(__file__).parents[1] / "data/vectors/alt_bn128.json").read_text())
}
KEYS = ("family", "u", "p", "r", "b", "beta", "xi", "twist", "g1", "g2")


@pytest.mark.parametrize("id", VECTORS)
def test_built_in_curve_is_that_of_its_vector_file(id: str) -> None:
    curve = completed(find_curve(id))
    data = curve_to_data(curve)

    assert {key: data[key] for key in KEYS} == {key: VECTORS[id][key] for key in KEYS}
    assert curve_from_data(data, id, "here") == curve
