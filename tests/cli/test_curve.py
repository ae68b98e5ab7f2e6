"""`limbsmith curve`, and what it and `gen` say of a wrong or a weak curve."""

import json
import re
from pathlib import Path

import pytest

from cli.own_spec import write_spec
from known_answers import read_vectors
from limbsmith import derive_curve, list_curves, spec_text
from limbsmith.emit.manifest import read_manifest

BLS = read_vectors("bls12_381")
KEYS = ("u", "p", "r", "b", "beta", "xi", "twist", "g1", "g2")
FIELD_ONLY = ("--field-only", "--target", "c64")


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_the_printed_spec_is_complete_and_gen_accepts_it(limbsmith, form) -> None:
    printed = limbsmith("curve", "--family", "BLS12", "--u", BLS["u"], "--name", "mine", *form)
    Path("mine.yaml").write_text(printed.out)

    made = limbsmith("gen", "mine", "--spec", "mine.yaml", *FIELD_ONLY, "-o", "out", "--json")

    assert all(re.search(rf'\b{key}"?:', printed.out) for key in KEYS)
    assert [made.document["spec"][key] for key in KEYS] == [BLS[key] for key in KEYS]
    assert read_manifest(Path("out")).curve == derive_curve("mine", spec="mine.yaml")
    assert derive_curve("mine", spec="out/mine_curve.yaml") == read_manifest(Path("out")).curve


def test_a_built_in_curve_needs_no_spec_file_and_its_header_gives_its_standing(limbsmith) -> None:
    made = limbsmith("gen", "bn254", *FIELD_ONLY, "-o", "out", "--json").document
    assert "--spec" not in made["command"]
    assert made["spec"]["g2"] == read_vectors("bn254")["g2"]
    assert "Security: about 100 bits" in Path("out/bn254.h").read_text()


def test_list_gives_the_standing_of_each_pairing_curve(limbsmith) -> None:
    rows = {row.split()[0]: row for row in limbsmith("list", "curves").out.splitlines()}
    assert all("Security: " in rows[curve.id] for curve in list_curves() if curve.u)
    assert "benchmarks" in rows["bn158"]


def test_a_new_curve_gets_no_figure_and_a_small_one_a_caution(limbsmith) -> None:
    small = limbsmith("curve", "--family", "bn", "--bits", 160)
    large = limbsmith("curve", "--family", "bls12", "--bits", 384)
    assert "too small" in small.out
    assert "too small" in small.err
    assert "security" not in small.out + large.out
    assert "caution" not in large.out


def test_any_text_survives_printing(tmp_path: Path) -> None:
    note = json.dumps('a: "b" # c \N{MATHEMATICAL DOUBLE-STRUCK CAPITAL F}', ensure_ascii=False)
    path = tmp_path / "own.yaml"
    path.write_text(f"format: 1\ncurves: {{toy: {{family: bn, u: 1, note: {note}}}}}", "utf-8")
    curve = derive_curve("toy", spec=path)
    path.write_text(spec_text(curve), "utf-8")
    assert derive_curve("toy", spec=path) == curve


def test_the_search_reports_on_stderr_and_meets_its_options(limbsmith) -> None:
    options = ("--bits", 96, "--beta", "-1", "--twist", "m", "--json")
    result = limbsmith("curve", "--family", "bn", *options)
    entry = result.document["curves"]["new_bn_96"]
    assert (int(entry["p"], 16).bit_length(), entry["beta"], entry["twist"]) == (96, "-0x1", "M")
    assert "weight 3" in result.err


@pytest.mark.parametrize("xi", ["9,1", "[9, 1]", "9 + i", "i+9", "9+1*i", (9, 1)])
def test_spellings_of_xi(xi) -> None:
    assert derive_curve(family="bn", u=4965661367192848881, xi=xi).xi == (9, 1)


SWAPPED_G2 = [coordinate[::-1] for coordinate in BLS["g2"]]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"u": "-0xd201000000010003"}, "is not prime"),
        ({"u": "0xd201000000010000"}, "sign"),
        ({"u": 1}, "is not prime"),
        ({"b": 5}, "no point of order r"),
        ({"b": 0}, "singular"),
        ({"beta": 4}, "is a square"),
        ({"beta": 0}, "is a square"),
        ({"xi": [0, 1]}, "is a square"),
        ({"xi": [-2, 2]}, "is a cube"),  # (1 + i)^3
        ({"twist": "D", "xi": [0, 0]}, "is a square"),
        ({"xi": [1, 1], "twist": "D"}, "wrong order"),
        ({"g1": [1, 2]}, "not on the curve"),
        ({"b": 4, "g1": [BLS["g1"][0], 2]}, "not on the curve"),
        ({"g1": [0, 0]}, "infinity"),
        ({"g1": None}, "infinity"),
        ({"g1": BLS["g1_outside"]}, "order is not r"),
        ({"g1": [0, 2]}, "order is not r"),  # of order 3, so that the cofactor leaves nothing
        ({"g2": [[1, 2], [3, 4]]}, "not on the twist"),
        ({"g2": SWAPPED_G2}, "imaginary parts come first"),
        ({"g2": [[0, 0], [0, 0]]}, "infinity"),
        ({"g2": BLS["g2_outside"]}, "order is not r"),
    ],
)
def test_a_wrong_key_is_named_with_a_value_that_works(limbsmith, keys, cause: str) -> None:
    entry, key = {"family": "bls12", "u": BLS["u"], **keys}, list(keys)[-1]
    write_spec(entry)

    refusal = limbsmith("gen", "toy", "--spec", "own.yaml", "-o", "out")

    first_line, advice = refusal.err.split("\n", 1)
    assert (refusal.status, Path("out").exists()) == (2, False)
    assert first_line.startswith(f"own.yaml:{3 + len(entry)}: toy.{key}: ")
    assert cause in refusal.err
    write_spec(entry | {key: re.search(rf"\b{key}(?::| =) (\[.*\]|[-\w]+)", advice)[1]})
    assert limbsmith("curve", "toy", "--spec", "own.yaml").status == 0


def test_a_mistyped_g1_does_not_silently_choose_another_curve(limbsmith) -> None:
    # (1, 2) scaled by 2t lies on the curve with b = 3 (2t)^6, which has the same order.
    t, u = 10**9, 4965661367192848881
    write_spec({"family": "bn", "u": u, "g1": [4 * t**2, 16 * t**3]})
    assert "give b too" in limbsmith("curve", "toy", "--spec", "own.yaml").err
    write_spec({"family": "bn", "u": u, "g1": [4 * t**2, 16 * t**3], "b": 3 * (2 * t) ** 6})
    assert limbsmith("curve", "toy", "--spec", "own.yaml").status == 0


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"xi": 3}, "expected [c0, c1]"),
        ({"twist": "X"}, "expected D"),
        ({"g1": [1, 2, 1]}, "expected [x, y]"),
        ({"g1": [104, 2]}, "a coordinate is not below p"),
        ({"g2": [1, 2]}, "expected [[x0, x1], [y0, y1]]"),
    ],
)
def test_a_misshapen_key_is_refused_at_its_line(limbsmith, keys, message: str) -> None:
    write_spec({"family": "bn", "u": 1, **keys})
    result = limbsmith("curve", "toy", "--spec", "own.yaml")
    assert result.err.startswith(f"own.yaml:6: toy.{next(iter(keys))}: {message}")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Say which curve"),
        ("--family bn", "--u or --bits"),
        ("--family prime --u 1", "Expected bn, bls12, isogeny, sidh, csidh, binary"),
        ("--family bn --u 1 --beta 4", "--beta: 4 is a square"),
        ("--family bn --u 1 --name 2x", "not a C identifier"),
        ("--family bn --u 1 --bits 7", "--u cannot be given with --bits"),
        ("--family bn --bits 0", "from 1 to 2048"),
        ("--family bn --bits 100000", "from 1 to 2048"),
        ("--family bn --bits 24", "--bits 23 or --bits 27"),
        ("--family bn --bits 256 --beta -3", "every bn curve"),
        ("--family bls12 --bits 6 --beta -1", "every bls12 curve of 6 bits"),
        ("bn254 --b 3", "--b cannot be given with the id"),
    ],
)
def test_bad_options_are_refused(limbsmith, arguments: str, message: str) -> None:
    result = limbsmith("curve", *arguments.split())
    assert (result.status, result.out) == (2, "")
    assert message in result.err
