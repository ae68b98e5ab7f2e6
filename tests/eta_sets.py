"""The vectors of the eta-T pairings, by id."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from limbsmith.maths.reference_gf import Gf, reference_gf

_FOLDER = Path(__file__).parent / "data" / "vectors"
SMALL_ETA_SETS = tuple(f"eta{x}" for x in "2_17 2_29 2_43 2_79 3_31 3_37 3_47 3_53".split())  # noqa: SIM905
ETA_SETS = (*SMALL_ETA_SETS, "eta2_1223", "eta3_509")


@cache
def eta_set(id: str) -> Any:
    if (path := _FOLDER / f"{id}.json").exists():
        return json.loads(path.read_text())
    sets = json.loads((_FOLDER / "eta_classes.json").read_text())["sets"]
    return next(x for x in sets if x["id"] == id)


def eta_field(id: str) -> Gf:
    vectors = eta_set(id)
    return reference_gf(vectors["char"], tuple((e, c) for e, c in vectors["modulus"]))
