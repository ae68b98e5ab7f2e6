"""Curves from u, against the vector files and against counted points."""

from dataclasses import replace
from itertools import product

import pytest

from known_answers import VECTORS as VECTOR_FILES
from known_answers import read_vectors
from limbsmith.maths import affine
from limbsmith.maths.completion import completed
from limbsmith.maths.fp2 import Fp2
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import curve_from_data, curve_to_data, find_curve

DOCUMENTS = [read_vectors(x.stem) for x in sorted(VECTOR_FILES.glob("*.json"))]
VECTORS = {data["id"]: data for data in DOCUMENTS if "twist" in data}
KEYS = ("family", "u", "p", "r", "b", "beta", "xi", "twist", "g1", "g2")
TINY = [("bn", -1), ("bn", 1), ("bn", -2), ("bls12", -2), ("bls12", 4)]


def numbers(data):
    if isinstance(data, list):
        return tuple(map(numbers, data))
    return data and int(data, 16)


def only(id: str, *keys: str) -> Curve:
    return curve_from_data({key: VECTORS[id][key] for key in ("family", "u", *keys)}, id, "here")


def tiny(family: str, u: int, **keys) -> Curve:
    return curve_from_data({"family": family, "u": u, **keys}, "tiny", "here")


def counted_points(p: int, b: int) -> int:
    roots = [0] * p
    for y in range(p):
        roots[y * y % p] += 1
    return 1 + sum(roots[(x**3 + b) % p] for x in range(p))


def counted_twist_points(p: int, beta: int, b: tuple[int, int]) -> int:
    """An element of Fp2 is a square when its norm is one in Fp."""
    roots = [1] + [2 * (pow(n, p // 2, p) == 1) for n in range(1, p)]
    total = 1
    for s, t in product(range(p), repeat=2):
        real, imaginary = s**3 + 3 * beta * s * t * t + b[0], 3 * s * s * t + beta * t**3 + b[1]
        total += roots[(real**2 - beta * imaginary**2) % p]
    return total


@pytest.mark.parametrize("id", VECTORS)
def test_built_in_curve_is_that_of_its_vector_file(id: str) -> None:
    curve = completed(find_curve(id))
    data, resolved = curve_to_data(curve), pairing_curve(curve)

    assert {key: data[key] for key in KEYS} == {key: VECTORS[id][key] for key in KEYS}
    assert curve_from_data(data, id, "here") == curve
    assert (resolved.h1, resolved.h2, resolved.b_twist, resolved.pairing_power) == numbers(
        [VECTORS[id][key] for key in ("h1", "h2", "b_twist", "fast_power")]
    )


@pytest.mark.parametrize(
    ("id", "given", "derived"),
    [
        ("bls12_381", "", "b beta xi twist g1 g2"),
        ("bls12_377", "", "b beta xi twist g1"),
        ("alt_bn128", "", "b beta xi twist g1"),
        ("bn446", "g1 beta xi", "b twist g2"),
        ("bn446_acar", "xi g2", "b beta twist"),
        ("bn446_acar", "g1 g2", "b xi twist"),
        ("bn_p638", "b g2", "xi twist"),
    ],
)
def test_absent_keys_follow_from_the_given_ones(id: str, given: str, derived: str) -> None:
    data = curve_to_data(completed(only(id, *given.split())))
    assert [data[key] for key in derived.split()] == [VECTORS[id][key] for key in derived.split()]


def test_g2_with_the_other_twist_implies_the_inverse_of_xi() -> None:
    curve = pairing_curve(replace(only("bn254", "g2"), twist="M"))
    assert curve.fp2.mul(curve.xi, (1, 1)) == (1, 0)


@pytest.mark.parametrize("twist", ["D", "M"])
@pytest.mark.parametrize(("family", "u"), TINY)
def test_a_tiny_curve_has_the_counted_orders(family: str, u: int, twist: str) -> None:
    curve = pairing_curve(tiny(family, u, twist=twist))
    p, r = curve.p, curve.r

    assert curve.twist == twist
    assert counted_twist_points(p, curve.beta, curve.b_twist) == curve.h2 * r
    for b in range(1, min(p, 40)):
        assert curve.is_curve(b) == (counted_points(p, b) == curve.h1 * r)
    assert affine.b_through(p, curve.g1) == curve.b % p
    assert affine.twist_b_through(curve.fp2, curve.g2) == curve.b_twist
    assert affine.multiply(p, curve.g1, r + 1) == curve.g1
    assert affine.twist_multiply(curve.fp2, curve.g2, r + 1) == curve.g2


@pytest.mark.parametrize("beta", [-1, 2])
def test_every_xi_is_judged_as_counting_judges_it(beta: int) -> None:
    curve = pairing_curve(tiny("bn", -1, beta=beta))
    p, fp2 = curve.p, curve.fp2
    elements = list(product(range(p), repeat=2))
    powers = {fp2.pow(a, exponent) for a in elements for exponent in (2, 3)}
    for xi in elements:
        expected = None
        if xi not in powers:
            order = counted_twist_points(p, beta, fp2.mul(xi, (curve.b, 0)))
            expected = "M" if order == curve.h2 * curve.r else "D"
        assert curve.twist_of(curve.b, beta, xi) == expected


def test_large_and_negative_constants_become_the_nearest_residues() -> None:
    p = int(VECTORS["bn254"]["p"], 16)
    # Sixth powers change neither the curve's order nor the twist's.
    keys = {"b": 2 * 7**60 + p, "beta": p - 1, "xi": [-(5**60), p - 5**60]}
    curve = pairing_curve(tiny("bn", -(2**62 + 2**55 + 1), **keys))
    assert (curve.b, curve.beta, curve.xi, curve.twist) == (2 * 7**60, -1, (-(5**60),) * 2, "D")


@pytest.mark.parametrize(("p", "beta"), [(19, -1), (37, -2), (17, 3)])
def test_square_roots_in_fp2(p: int, beta: int) -> None:
    fp2, smaller_root = Fp2(p, beta), {}
    for imaginary, real in product(range(p), repeat=2):
        smaller_root.setdefault(fp2.mul((real, imaginary), (real, imaginary)), (real, imaginary))
    assert all(fp2.sqrt(a) == smaller_root.get(a) for a in product(range(p), repeat=2))


@pytest.mark.parametrize("id", ["bn158", "bls12_377"])
def test_affine_multiples_are_those_of_the_vectors(id: str) -> None:
    curve = pairing_curve(find_curve(id))
    for first, second in zip(VECTORS[id]["g1_mul"], VECTORS[id]["g2_mul"], strict=True):
        for shift in (0, curve.r):  # the second gives negative scalars
            k1, k2 = (numbers(case["k"]) - shift for case in (first, second))
            assert affine.multiply(curve.p, curve.g1, k1) == numbers(first["point"])
            assert affine.twist_multiply(curve.fp2, curve.g2, k2) == numbers(second["point"])
