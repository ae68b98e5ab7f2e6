"""`limbsmith gen`, as a user meets it."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from folder_files import contents
from limbsmith.emit import kernel_sets
from limbsmith.errors import InputError

ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}
SPELLINGS = [
    (re.sub(r"\\(.)", lambda match: ESCAPES[match[1]], text), value)
    for row in (Path(__file__).parents[1] / "data" / "spellings.tsv").read_bytes().splitlines()[1:]
    for text, value, _ in [row.decode().split("\t")]
]
SPEC = """\
format: 1
curves:
  toy.1: {family: prime, p: 2^13 - 1, note: "[bold]it's \\"mine\\" \\U0001d53d: # $(x)"}
"""
TARGETS = """\
format: 1
targets:
  slow-m4: {extends: cortex-m4, aliases: [slow], timing: {load: 3.5}}
"""


@pytest.mark.parametrize(("text", "value"), SPELLINGS, ids=range(len(SPELLINGS)))
def test_each_spelling_gives_its_prime_or_is_refused(limbsmith, monkeypatch, text, value) -> None:
    def stop_at_the_kernels(p: int, *_: object, **__: object) -> None:
        raise InputError(f"read {p:#x}")

    monkeypatch.setattr(kernel_sets, "build_kernels", stop_at_the_kernels)
    result = limbsmith("gen", "--prime", text, "--name", "x", "-o", "out")

    assert result.status == 2 and not Path("out").exists()
    if value.startswith("REFUSE"):
        assert result.err and not result.err.startswith("read")
    else:
        assert result.err == f"read {value}\n"


def test_it_says_what_it_read_chose_and_made(limbsmith) -> None:
    result = limbsmith("gen", "--prime", "2³¹ - 1", "--name", "M", "--target", "M0+", "-o", "out")

    assert (result.status, result.err) == (0, "")
    for fact in ("2^31 - 1", "0x7fffffff", "31 bits", "cortex-m0plus (chosen by M0+)", "modelled"):
        assert fact in result.out
    assert re.search(r"^M_fp_mul +[\d,.]+ +[\d,]+ +\d+ +\S", result.out, re.MULTILINE)
    assert "  or " not in result.out and Path("out/M.h").exists()
    assert " files to out\n" in result.out


def test_explain_adds_the_losers_and_changes_no_file(limbsmith) -> None:
    command = ("gen", "MERSENNE127", "--target", "cortex-m4", "-o", "out")
    assert "\n  or " in limbsmith(*command, "--explain").out

    document = limbsmith(*command, "--explain", "--field-only", "--json").document
    costs = [score["cost"] for score in document["candidates"]["fp_mul"]]
    assert len(costs) > 1 and costs[0] == min(costs)
    assert (document["name"], document["written"]) == ("mersenne127", [])


def test_an_ambiguous_name_brings_its_caution(limbsmith) -> None:
    result = limbsmith("gen", "bn254", "--field-only", "--target", "c64", "-o", "out", "--json")
    header = Path("out/bn254.h").read_text()
    assert "--field-only" in result.document["command"]
    assert all("alt_bn128" in text for text in (result.err, result.out, header))


@pytest.mark.parametrize(
    "arguments",
    [
        ("mlkem_q", "--target", "armv7", "--profile", "small", "--reduction", "montgomery"),
        ("--prime", "p = 15 \\cdot 2^{27}\n+ 1", "--name", "Bear", "--unroll", "full"),
        (
            "toy.1",
            "--spec",
            "my.yaml",
            "--name",
            "t",
            "--target",
            "slow",
            "--targets",
            "cores.yaml",
        ),
    ],
)
def test_the_recorded_command_makes_the_same_bytes_elsewhere(
    limbsmith, tmp_path, arguments
) -> None:
    Path("my.yaml").write_text(SPEC)
    Path("cores.yaml").write_text(TARGETS)
    command = limbsmith("gen", *arguments, "-o", tmp_path / "first", "--json").document["command"]
    first = contents(tmp_path / "first")
    assert not any(re.search(rb"my\.yaml|" + bytes(tmp_path), text) for text in first.values())

    Path("second").mkdir()
    for path in Path("first").glob("*.yaml"):
        shutil.copy(path, "second")
    again = [sys.executable, "-m", *shlex.split(command)]
    environment = os.environ | {"PYTHONHASHSEED": "1", "LC_ALL": "C"}
    subprocess.run(again, cwd="second", env=environment, check=True, capture_output=True)
    assert contents(tmp_path / "second") == first


def test_an_edit_survives_until_force(limbsmith) -> None:
    command = ("gen", "mlkem_q", "--target", "c32", "-o", "out")
    limbsmith(*command)
    Path("out/mlkem_q.h").write_text("mine")

    assert limbsmith(*command).status == 2
    assert Path("out/mlkem_q.h").read_text() == "mine"
    assert limbsmith(*command, "--force").status == 0
    assert "mlkem_q_fp_mul" in Path("out/mlkem_q.h").read_text()


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("p265 -o out", "p256"),
        ("p256 --target cortex-m5 -o out", "cortex-m4"),
        ("p256 --profile smal -o out", "Did you mean small"),
        ("p256 --name 1x -o out", "C identifier"),
        ("p256 --spec absent.yaml -o out", "absent.yaml"),
        ("p256 --tagret c32 -o out", "--target"),
        ("p256", "--output"),
        ("p256 -o ''", "not a path"),
        ("-o out", "an id, or --prime"),
        ("--prime 7 -o out", "needs --name"),
        ("--prime 2^255 -19 --name x -o out", "-1"),
        ("--prime 7 p256 --name x -o out", "not both"),
        ("'[red]\x1b[2J' -o out", "[red]\\x1b[2J"),
    ],
)
def test_bad_input_gets_advice_and_writes_nothing(limbsmith, arguments, advice) -> None:
    result = limbsmith("gen", *shlex.split(arguments), "--json")

    assert result.status == 2 and advice in result.err
    assert result.document == {"ok": False, "status": 2, "error": result.err.rstrip("\n")}
    assert not list(Path().iterdir())


def test_no_proof_is_claimed_where_no_kernel_is_left(limbsmith):
    result = limbsmith("gen", "--prime", 7, "--name", "x", "--only", "cpu_supported", "-o", "x")
    assert "has no kernels" in result.out and "proved" not in result.out
