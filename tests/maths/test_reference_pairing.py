"""The reference pairing gives the published values, and is a pairing on the smallest curves."""

import pytest

from known_answers import read_vectors
from limbsmith.maths import affine
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.maths.pairing.reference import exact_pairing, target_field
from limbsmith.maths.pairing.reference_fp12 import ONE, ZERO
from limbsmith.spec.curves import curve_from_data, find_curve


def numbers(data):
    return int(data, 16) if isinstance(data, str) else tuple(map(numbers, data))


# Between them: each family with each sign of u and each twist, three betas and four xis.
@pytest.mark.parametrize("id", ["bn254", "bn_p256", "alt_bn128", "bn446", "bls12_381", "bls12_377"])
def test_it_matches_the_vectors(id):
    case = read_vectors(id)["pairings"][1]
    p, q, value = (numbers(case[key]) for key in "PQe")
    assert exact_pairing(pairing_curve(find_curve(id)), p, q) == value


@pytest.mark.parametrize(("family", "u"), [("bn", -1), ("bn", 1), ("bls12", -5)])
def test_it_is_bilinear_on_the_smallest_curves(family, u):
    curve = pairing_curve(curve_from_data({"family": family, "u": u}, "toy", "test"))
    field = target_field(curve)
    base = field.from_tower(exact_pairing(curve, curve.g1, curve.g2))
    assert base != ONE == field.pow(base, curve.r)
    for a, b in ((0, 1), (1, 0), (2, 3), (-1, 5)):
        p, q = affine.multiply(curve.p, curve.g1, a), affine.twist_multiply(curve.fp2, curve.g2, b)
        assert exact_pairing(curve, p, q) == field.to_tower(field.pow(base, a * b % curve.r))


def test_frobenius_and_inversion_are_the_powers_that_they_stand_for():
    curve = pairing_curve(find_curve("bn158"))
    field, values = target_field(curve), tuple(range(5, 17))
    a = field.from_tower(values)
    assert field.to_tower(a) == values
    assert all(field.frobenius(a, n) == field.pow(a, curve.p**n) for n in (0, 1, 2, 7, 13))
    assert (field.inv(a), field.inv(ZERO)) == (field.pow(a, curve.p**12 - 2), ZERO)
