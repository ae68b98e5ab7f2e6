"""The reference for isogenies, against vectors that other code made, and against counting."""

import pytest

from known_answers import read_vectors
from limbsmith.maths.isogeny.reference import (
    Cubic,
    Quotient,
    csidh_action,
    is_csidh_curve,
    montgomery,
    quotient,
    sidh_round,
)
from limbsmith.maths.isogeny.reference_fp2 import Element


def read(name):
    """Return the file's data, with each pair as an element and each other number as an int."""
    data = read_vectors(name)

    def convert(x):
        if isinstance(x, dict):
            return {key: convert(value) for key, value in x.items() if key != "id"}
        if isinstance(x, list) and len(x) == 2 and isinstance(x[0], str):
            return Element(int(data["p"], 16), *map(convert, x))
        if isinstance(x, list):
            return tuple(map(convert, x))
        return int(x, 16) if isinstance(x, str) else x

    return convert(data)


@pytest.mark.parametrize(("name", "count"), [("sidh_toy", 4), ("sike_p434", 1)])
def test_exchanges_give_the_vectors_triples_and_invariants(name, count):
    v = read(name)
    for exchange in (v["exchanges"] + v["edge_exchanges"])[:count]:
        for own, other, ell in (("a", "b", 2), ("b", "a", 3)):
            basis, carried = (tuple(v[f"basis_{x}"].values()) for x in (own, other))
            secret = exchange[f"k_{own}"], ell, v[own]
            end = sidh_round(basis, *secret, carried)
            assert (end.images, end.curve.j) == (exchange[f"public_{own}"], exchange[f"j_{own}"])
            assert sidh_round(exchange[f"public_{other}"], *secret).curve.j == exchange["j_shared"]


def test_kernels_through_the_origin_give_the_vectors_invariants_and_only_at_their_order():
    v = read("sidh_toy")
    curve = montgomery(v["A"])
    for kernel in v["origin_kernels"]:
        end = quotient(curve, kernel["x"], 2, v["a"])
        assert end.curve.j == kernel["j"] and not end.is_montgomery
        for ell, e in ((2, v["a"] - 1), (2, v["a"] + 1), (2, 0), (3, 1)):
            assert quotient(curve, kernel["x"], ell, e) is None


def test_only_a_change_of_variable_is_an_isomorphism():
    v = read("sidh_toy")
    curve, xs, u, r = montgomery(v["A"]), tuple(v["basis_b"].values()), v["j"], v["A"] * 5
    # x = u x' + r
    other = Cubic((3 * r + curve.a2) / u, curve.derivative(r) / u**2, curve.value(r) / u**3)
    moved = [(x - r) / u for x in xs]
    ours = Quotient(curve, (*xs, None))
    assert ours.is_isomorphic(Quotient(other, (*moved, None)))
    assert not ours.is_isomorphic(Quotient(other, (*moved, r)))
    assert not ours.is_isomorphic(Quotient(other, (*moved[:2], -moved[2], None)))
    assert not ours.is_isomorphic(Quotient(other, (*(-x for x in moved), None)))
    assert not Quotient(curve, xs[:1]).is_isomorphic(Quotient(other, (moved[1],)))


def test_short_actions_give_the_vectors_curves():
    v = read("csidh_512")
    actions = [x for x in v["actions"] if sum(map(abs, x["e"])) <= 1]
    assert len(actions) == 5
    for x in actions:
        assert csidh_action(v["p"], v["ells"], x["A_in"], x["e"]) == x["A_out"]
    key = v["exchanges"][0]["A_a"]
    assert is_csidh_curve(v["p"], key) and not is_csidh_curve(v["p"], key + 1)


def test_the_valid_keys_at_419_are_the_orbit_of_the_start():
    """The class number of Z[sqrt(-419)] is 27, and the ideal above 3 generates the group."""
    orbit = {csidh_action(419, (3, 5, 7), 0, (e, 0, 0)) for e in range(-13, 14)}
    assert len(orbit) == 27 and all(is_csidh_curve(419, a) for a in orbit)
    assert not any(is_csidh_curve(419, a) for a in {*range(40), 417, 419} - orbit)
