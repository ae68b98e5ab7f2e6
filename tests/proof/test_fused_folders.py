"""Nothing in a curve's folder, and no option, can take its fused kernels out of the proof."""

import json
import re
import shutil
from dataclasses import replace
from unittest.mock import patch

import pytest

from limbsmith import api
from limbsmith.cli.main import main
from limbsmith.emit.contents import c_contents
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError
from limbsmith.kernels.fused import catalogue
from shared_folders import spec_file

FUSED = "x_fused_kernels.S"


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    work = tmp_path_factory.mktemp("fused")
    spec = spec_file({"family": "bn", "u": -16369}, work)
    with patch.object(catalogue, "fusable", lambda _: ("fp2_mul", "g1_jacobian_double")):
        return api.generate("toy", spec=spec, name="x", output=work / "x").folder


@pytest.fixture
def copy(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "copy")


def edit_manifest(path, **changes):
    data = json.loads((path / "manifest.json").read_text())
    (path / "manifest.json").write_text(json.dumps(data | changes))


def write_constants(path, manifest):
    for file, text in c_contents(manifest).constants.items():
        (path / file).write_text(text)


def test_a_manifest_that_lists_no_fused_kernels_does_not_hide_them(copy):
    edit_manifest(copy, fused=[])
    assert {FUSED, "x.h"} <= {gap.file for gap in api.prove(copy).failures}
    write_constants(copy, read_manifest(copy))
    assert [gap.file for gap in api.prove(copy).failures] == [FUSED]


def test_a_field_over_the_given_prime_does_not_vouch_for_a_curve_over_another(copy, folder):
    p, manifest = 2**61 - 1, read_manifest(copy)
    shutil.copy(folder(p, manifest.target.id, reduction="montgomery") / "x_fp_kernels.S", copy)
    write_constants(copy, replace(manifest, field=replace(manifest.field, p=p)))
    assert [gap.file for gap in api.prove(copy, prime=p).failures] == ["manifest.json", FUSED]


def test_a_kernel_that_the_manifest_leaves_out_may_not_stay_public(copy):
    edit_manifest(copy, fused=[x for x in read_manifest(copy).fused if x != "fp2_mul"])
    assert FUSED in {gap.file for gap in api.prove(copy).failures}


def test_a_second_block_of_one_name_is_refused_with_its_line(copy, capsys):
    text = (copy / FUSED).read_text()
    block = re.search(r" +CODE\((x_fused_\w+)\).*?(?=/\* void)", text, re.S)
    (copy / FUSED).write_text(text[: block.end()] + block[0] + text[block.end() :])
    line = text.count("\n", 0, block.end()) + 3
    assert main(["prove", str(copy)]) == 1
    message = f"{FUSED}:{line}: {block[1]} is not proved: the file defines it 2 times."
    assert capsys.readouterr().err.strip() == message


@pytest.mark.parametrize(
    ("name", "cost"), [("fp2_mul", float("nan")), ("fp_mul", 1e308), ("fp_add", 1e-320)]
)
def test_a_cost_that_no_kernel_has_is_a_damaged_manifest(copy, name, cost):
    kernels = json.loads((copy / "manifest.json").read_text())["kernels"]
    edited = [x | {"cost": cost} if x["name"] == name else x for x in kernels]
    edit_manifest(copy, fused=[], kernels=edited)
    with pytest.raises(InputError, match=f"damaged.*{name}"):
        api.prove(copy)
