"""NTL agrees on products. It comes from the system (`apt install libntl-dev`)."""

import os
import sys
from pathlib import Path

import pytest

sys.path.append(str(Path(__file__).resolve().parents[2] / "bench"))

from folders import Folder, Folders
from gf_race import GF_PEERS, GfContestant, check_products

from limbsmith.errors import MissingToolError

_QUICK = {("gf2_163", "horizontal"), ("eta3_53", "vertical")}


@pytest.mark.parametrize(
    ("id", "simd"),
    [
        pytest.param(id, simd, marks=[pytest.mark.quick] * ((id, simd) in _QUICK))
        for id in ("ghash", "gf2_163", "gf2_571", "eta2_1223", "eta3_53", "eta3_509")
        for simd in ("none", "horizontal", "vertical")
    ],
)
def test_products_equal_ntls(id, simd, tmp_path):
    folder = Folder("x86-64", id, "fast", field_only=True, options=(f"--simd={simd}",))
    try:
        loaded = Folders(tmp_path, (), prove=False).loaded(folder)
        field = loaded.manifest.fields[-1]
        peers = GF_PEERS["NTL"](field)
    except MissingToolError as error:
        if os.environ.get("LIMBSMITH_REQUIRE_TOOLS") == "1":
            raise
        pytest.skip(str(error).splitlines()[0])

    check_products(field, [GfContestant("limbsmith", "", "", loaded.library), *peers])
