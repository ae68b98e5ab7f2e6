"""The keys hash_tag, hash_g1 and hash_g2: what is accepted, and what each refusal says."""

from dataclasses import replace

import pytest

from isogenous_curves import checked, swu_entry, written
from limbsmith.errors import InputError
from limbsmith.maths.completion import completed
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.maths.protocol.hashing import hash_suite
from limbsmith.spec.curve_text import spec_text
from limbsmith.spec.curves import built_in_with_suites, curve_from_data, curve_to_data, find_curve

PLAIN = {"family": "bls12", "u": -2135}
FRACTIONS = ("x_num", "x_den", "y_num", "y_den")


@pytest.fixture(scope="module")
def compact():
    return {"hash_g1": swu_entry(PLAIN, 1, 2), "hash_g2": swu_entry(PLAIN, 2, 3)}


def spelt_out(compact, group):
    key = f"hash_g{group}"
    swu = checked(PLAIN | compact).swu[group - 1]
    lists = {name: [*map(written, getattr(swu, name).terms)] for name in FRACTIONS}
    return {name: compact[key][name] for name in "ABZ"} | lists


def test_both_forms_of_an_isogeny_give_one_map(compact):
    long = {f"hash_g{n}": spelt_out(compact, n) for n in (1, 2)}
    assert checked(PLAIN | long) == checked(PLAIN | compact)


def test_each_group_has_its_own_map_and_the_tag_names_the_suites(compact):
    curve = checked(PLAIN | {"hash_g2": compact["hash_g2"], "hash_tag": "TOY-65"})
    assert hash_suite(curve, 1) == "TOY-65G1_XMD:SHA-256_SVDW_RO_"
    assert hash_suite(curve, 2, "NU") == "TOY-65G2_XMD:SHA-256_SSWU_NU_"


def test_a_printed_entry_and_a_manifests_are_read_back(tmp_path):
    curve = completed(find_curve("bls12_381"))
    (path := tmp_path / "spec.yaml").write_text(spec_text(curve))
    assert find_curve("bls12_381", path) == curve
    assert curve_from_data(curve_to_data(curve), "bls12_381", "manifest") == curve


def test_an_entry_from_before_these_keys_gets_the_generic_map():
    old = replace(find_curve("bls12_381"), id="old", hash_tag=None, hash_g1=None, hash_g2=None)
    assert pairing_curve(old).swu == (None, None)
    assert built_in_with_suites(old) == "bls12_381"
    assert built_in_with_suites(find_curve("bls12_377")) is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"A": 0}, r"hash_g1\.A: .*neither A nor B zero"),
        ({"A": -3, "B": 2}, r"hash_g1\.B: .*singular"),
        ({"Z": 4}, r"hash_g1\.Z: it must not be a square.\n  Z: \S+ works"),
        ({"B": 2**70}, r"hash_g1\.B.*not below p"),
        ({"scale": 5}, r"hash_g1: the isogeny does not take .*\n  Check A, B, kernel and scale"),
        ({"scale": 0}, r"hash_g1\.scale: it cannot be 0"),
        ({"scale": None}, r"hash_g1: missing key: scale"),
        ({"kernel": [5, 1]}, r"the isogeny does not take"),
        ({"kernel": [1]}, r"hash_g1\.kernel: .*as a root, once"),
        ({"kernel": [1, 2, 1]}, r"hash_g1\.kernel: .*as a root, once"),
        ({"kernel": [1, 0]}, r"the last coefficient, which leads, cannot be 0"),
        ({"kernel": []}, r"expected 1 to 32 coefficients"),
        ({"x_num": [1]}, r"give either kernel and scale, or x_num"),
        ({"kernal": [1]}, r"(?s)kernal.*kernel"),
    ],
)
def test_a_wrong_key_is_named(compact, change, message):
    swu = {key: x for key, x in (compact["hash_g1"] | change).items() if x is not None}
    with pytest.raises(InputError, match=message):
        checked(PLAIN | {"hash_g1": swu})


@pytest.mark.parametrize("name", FRACTIONS)
def test_one_wrong_coefficient_is_refused(compact, name):
    swu = spelt_out(compact, 2)
    swu[name][0][1] ^= 1
    with pytest.raises(InputError, match="does not take"):
        checked(PLAIN | {"hash_g2": swu})


def test_a_missing_leading_one_is_explained(compact):
    swu = spelt_out(compact, 2)
    swu["x_den"].pop()  # as the RFC's tables leave it out
    with pytest.raises(InputError, match=r"(?s)hash_g2\.x_num: .*with the leading 1"):
        checked(PLAIN | {"hash_g2": swu})


def test_a_z_is_accepted_exactly_when_it_meets_the_rfcs_four_conditions():
    entry, p = {"family": "bls12", "u": -5}, 7207
    swu = swu_entry(entry, 1, 2)
    a, b = swu["A"], swu["B"]
    squares = {x * x % p for x in range(p)}
    values = [(x**3 + a * x + b) % p for x in range(p)]
    verdicts = set()
    for z in range(-40, 40):
        fits = z % p not in squares and z != -1 and z % p not in values
        fits = fits and values[b * pow(z * a, -1, p) % p] in squares
        verdicts.add(fits)
        if fits:
            checked(entry | {"hash_g1": swu | {"Z": z}})
        else:
            with pytest.raises(InputError, match=r"hash_g1\.Z"):
                checked(entry | {"hash_g1": swu | {"Z": z}})
    assert verdicts == {True, False}


@pytest.mark.parametrize("tag", ['a"b', "a_b", "x" * 33, "é"])
def test_a_tag_that_could_not_stand_in_an_id_is_refused(tag):
    with pytest.raises(InputError, match="cannot begin the id of a suite"):
        checked(PLAIN | {"hash_tag": tag})
