"""Whole folders against each other: every family, and an earlier release."""

import json
import tarfile
from pathlib import Path
from xml.etree import ElementTree

import pytest

from diff.test_folders import CURVE, P
from emit.test_fragments import TINY
from folder_files import edited
from limbsmith.cli.main import main
from limbsmith.diff.generated.folders import compare_folders
from limbsmith.diff.plan import Plan

RELEASE = Path(__file__).parents[2] / "data" / "releases" / "908d7c7.tar.xz"


@pytest.mark.parametrize("family", ["bn", "sidh", "csidh", "weierstrass", "montgomery"])
def test_every_function_of_a_family_is_compared_and_agrees(folder, family):
    entry = {"family": family, **TINY[family]}
    options = {"prove": False, "hardened": family in ("bn", "weierstrass", "montgomery")}
    first = folder(entry, "c64", reduction="montgomery", **options)
    second = folder(entry, "cortex-m0plus", profile="small", **options)
    report = compare_folders(first, second, Plan(cases=20))

    assert report.ok, "\n".join(map(str, report.failures))
    assert all(x.cases for x in report.functions) and "Not compared" not in str(report.notes)


def test_points_agree_at_any_scaling_and_a_wrong_encoding_does_not(folder, tmp_path):
    only = "point_mul,point_to_sec1_compressed,ecdh_shared"
    fast = folder(CURVE, "c64", only=only)
    small = folder(CURVE, "cortex-m4", profile="small", only=only)
    bad = edited(small, tmp_path / "bad", "x_point_sec1.c", r"x_fp_is_odd\(&y\)", "true")
    report = compare_folders(fast, bad, Plan(cases=30), symbols=only.split(","))

    assert all(x.cases for x in report.functions)
    assert [x.symbol for x in report.failures] == [f"x_point_to_sec1_compressed of {bad}"]


@pytest.mark.quick
def test_the_command_compares_an_earlier_release_with_todays(folder, tmp_path, capsys):
    (old := tmp_path / "it's old").mkdir()
    with tarfile.open(RELEASE) as archive:
        for member in (x for x in archive if x.isfile() and x.name.startswith("x86/")):
            (old / Path(member.name).name).write_bytes(archive.extractfile(member).read())
    options = ["--cases", "20", "--no-keep", "--json", "--junit", str(tmp_path / "report.xml")]

    assert main(["diff", str(old), str(folder(P, "c32")), *options]) == 0
    report = json.loads(capsys.readouterr().out)
    ran = {x["symbol"] for x in report["functions"] if x["cases"]}
    assert report["ok"] and {"fp_mul", "fp_from_bytes", "fp_inv", "selftest"} <= ran
    assert {x.get("name") for x in ElementTree.parse(options[-1]).iter("testcase")} == ran
