"""The vectors of the eta-T pairings, by id."""

from functools import cache
from typing import Any

from known_answers import read_vectors
from limbsmith.maths.gf.reference import Gf, reference_gf

PAPER = ("eta2_1223", "eta3_509")
SMALL = ("eta2_79", "eta3_53")
CLASSES = ("eta2_17", "eta2_43", "eta2_29", "eta3_37", "eta3_31", "eta3_47")
ETA_SETS = (*CLASSES, *SMALL, *PAPER)


@cache
def eta_set(id: str) -> Any:
    if id not in CLASSES:
        return read_vectors(id)
    sets = read_vectors("eta_classes")["sets"]
    assert sorted(x["id"] for x in sets) == sorted(CLASSES)
    return next(x for x in sets if x["id"] == id)


def eta_field(id: str) -> Gf:
    vectors = eta_set(id)
    return reference_gf(vectors["char"], tuple((e, c) for e, c in vectors["modulus"]))
