"""A wrong key of a `weierstrass` or `montgomery` entry is named, with its cause."""

import pytest

from limbsmith.api import derive_curve, spec_text
from limbsmith.errors import InputError
from runtime.ordinary_curves import CURVES
from shared_folders import spec_file


def derived(tmp_path, name, **changes):
    return derive_curve("toy", spec=spec_file(CURVES[name] | changes, tmp_path))


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        ("cofactor_8", {"b": 2}, "b: .* is singular"),
        ("cofactor_8", {"g": [58135, 1]}, "g: the generator is not on"),
        ("cofactor_8", {"r": 8 * 8221}, "r: the order is not prime"),
        ("cofactor_8", {"r": 8219}, "r: this is not the order"),
        ("cofactor_8", {"r": 40009}, "r: .* Hasse"),
        ("cofactor_8", {"h": 4}, "h: by Hasse's bound.* so h is 8"),
        ("zero_b", {"h": 61}, "h: the curve does not have h r points.\n  h: 60 works"),
        ("order_3", {"p": 3}, "p: .* p >= 5"),
        ("ladder_cofactor_12", {"A": -2}, "A: .* is singular"),
        ("ladder_cofactor_12", {"x": 0}, "r: this is not the order"),
        ("ladder_cofactor_12", {"B": 17}, "x: .* on its twist"),
        ("ladder_cofactor_12", {"function": "selftest"}, "function: expected x, a digit"),
    ],
)
def test_a_wrong_key_is_named(tmp_path, name, changes, message):
    with pytest.raises(InputError, match=rf":\d+: toy\.{message}"):
        derived(tmp_path, name, **changes)


@pytest.mark.parametrize(
    ("name", "h"),
    [("long_order", 1), ("zero_b", 60), ("ladder_cofactor_12", 12), ("ladder_94", 573320)],
)
def test_the_cofactor_is_found(tmp_path, name, h):
    assert derived(tmp_path, name).h == h


def test_points_settle_the_cofactor_where_hasse_does_not(tmp_path):
    # y^2 = x^3 + x has p + 1 points for p = 3 mod 4.
    p = 100_019
    points = ((x, pow(x**3 + x, (p + 1) // 4, p)) for x in range(1, p))
    g = next(  # a root of the 3-division polynomial has order 3
        [x, y] for x, y in points if (3 * x**4 + 6 * x * x - 1) % p == 0 == (y * y - x**3 - x) % p
    )
    entry = {"p": p, "a": 1, "b": 0, "g": g, "r": 3}
    assert derived(tmp_path, "zero_b", **entry).h == (p + 1) // 3


@pytest.mark.parametrize("id", ["secp160r1", "secp256k1", "secp384r1", "curve25519", "curve448"])
def test_a_printed_curve_reads_back_with_other_words_for_its_keys(tmp_path, id):
    curve, path = derive_curve(id), tmp_path / "own.yaml"
    text = spec_text(curve)
    for key, word in {"g": "generator", "x": "base", "r": "order", "h": "cofactor"}.items():
        text = text.replace(f"    {key}:", f"    {word}:")
    path.write_text(text)
    assert derive_curve(id, spec=path) == curve
