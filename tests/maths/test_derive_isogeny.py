"""Isogeny parameters, against the vector files, counted points and the x-only formulas."""

from itertools import product
from math import prod

import pytest

from known_answers import VECTORS as VECTOR_FILES
from known_answers import read_vectors
from limbsmith.errors import InputError
from limbsmith.maths.completion import completed
from limbsmith.maths.fp2 import Fp2
from limbsmith.maths.isogeny.derive import isogeny_parameters
from limbsmith.maths.isogeny.montgomery_curve import MontgomeryCurve
from limbsmith.maths.isogeny.search import csidh_ells, sidh_prime
from limbsmith.maths.isogeny.torsion import is_supersingular
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import curve_from_data, find_curve

VECTORS = {x.stem: read_vectors(x.stem) for x in sorted(VECTOR_FILES.glob("si[dk]*.json"))}
TOY = VECTORS["sidh_toy"]


def numbers(data):
    if isinstance(data, dict):
        return numbers(list(data.values()))
    return tuple(map(numbers, data)) if isinstance(data, list) else int(data, 16)


def entry(family: str = "sidh", **keys) -> Curve:
    return curve_from_data({"family": family, **keys}, "own", "here")


def x_multiple(p: int, A, x, k: int):
    """Return x([k]P) by Montgomery's ladder, or None for the identity."""
    f = Fp2(p, -1)

    def add(first, second):
        u = f.sub(f.mul(first[0], second[0]), f.mul(first[1], second[1]))
        v = f.sub(f.mul(first[0], second[1]), f.mul(first[1], second[0]))
        return f.mul(u, u), f.mul(x, f.mul(v, v))

    def double(point):
        xx, xz, zz = (f.mul(point[i], point[j]) for i, j in ((0, 0), (0, 1), (1, 1)))
        u = f.sub(xx, zz)
        return f.mul(u, u), f.mul(f.mul(xz, (4, 0)), f.add(f.add(xx, zz), f.mul(A, xz)))

    low, high = ((1, 0), (0, 0)), (x, (1, 0))
    for bit in f"{k:b}":
        low, high = (add(low, high), double(high)) if bit == "1" else (double(low), add(low, high))
    return f.mul(low[0], f.inv(low[1])) if any(low[1]) else None


def assert_is_a_basis(p: int, A, side) -> None:
    n, f = side.ell**side.e, Fp2(p, -1)
    assert [x_multiple(p, A, x, n) for x in side.basis] == [None] * 3
    feet = [x_multiple(p, A, x, n // side.ell) for x in side.basis]
    assert len(set(feet) - {None}) == 3
    assert side.ell == 3 or feet[1] == (0, 0)
    x1, x2, x3 = side.basis
    top = f.sub((1, 0), f.add(f.mul(x1, x2), f.mul(x3, f.add(x1, x2))))
    total = f.add(f.add(A, x1), f.add(x2, x3))
    assert f.mul(top, top) == f.mul(f.mul(f.mul(x1, x2), f.mul(x3, (4, 0))), total)


@pytest.mark.parametrize("id", VECTORS)
def test_a_built_in_curve_is_that_of_its_vectors_and_passes_the_checks(id: str) -> None:
    data, found = VECTORS[id], isogeny_parameters(find_curve(id))
    assert (found.p, found.A) == numbers([data["p"], data["A"]])
    sides = [(side.e, side.basis) for side in found.sides]
    assert sides == [(data[key], numbers(data[f"basis_{key}"])) for key in "ab"]


def test_the_ells_of_csidh_512_are_those_of_its_vectors_and_follow_from_its_prime() -> None:
    data = read_vectors("csidh_512")
    for curve in (find_curve("csidh_512"), entry("csidh", p=data["p"])):
        assert (hex(curve.p), list(isogeny_parameters(curve).ells)) == (data["p"], data["ells"])


@pytest.mark.parametrize(
    ("keys", "exponents"),
    [
        ({"p": 11}, (2, 1)),
        ({"p": 23}, (3, 1)),
        ({"p": 59}, (2, 1)),
        ({"p": 107, "A": 0}, (2, 3)),
        ({"p": 431, "ea": 3, "eb": 1}, (3, 1)),
        ({"p": 431, "A": -6}, (4, 3)),
        ({"p": TOY["p"], "A": TOY["A"]}, (13, 7)),
        ({"p": "2^33 * 3^19 - 1"}, (33, 19)),
        ({"p": "5 * 2^62 * 3^40 - 1", "ea": 61, "eb": 38}, (61, 38)),
    ],
)
def test_derived_bases_are_bases_with_q_above_the_origin(keys, exponents) -> None:
    found = isogeny_parameters(entry(**keys))
    assert tuple(side.e for side in found.sides) == exponents
    for side in found.sides:
        assert_is_a_basis(found.p, found.A, side)
        assert all(type(c) is int for x in side.basis for c in x)


def test_the_default_bases_do_not_change() -> None:
    """Stored public keys depend on them."""
    curve = completed(entry(p="2^33 * 3^19 - 1"))
    assert curve.basis_a[1] == (0x1251B35ACA7238D1, 0x743CA52B94796B2C)
    assert curve.basis_b[2] == (0x5C2C9942EEF82AC5, 0xF8D60FBEEAF96F5)


def test_given_bases_supply_the_curve_and_the_exponents() -> None:
    data = VECTORS["sidh_p512"]  # f = 186 holds another 2 and another 3
    curve = completed(entry(p=data["p"], basis_a=data["basis_a"], basis_b=data["basis_b"]))
    assert (curve.ea, curve.eb) == (258, 161)
    found = isogeny_parameters(entry(p=TOY["p"], basis_b=TOY["basis_b"]))
    assert [hex(c) for c in found.A] == TOY["A"]


def test_a_given_q_need_not_lie_above_the_origin() -> None:
    x_p, x_q, difference = numbers(TOY["basis_a"])
    curve = completed(entry(p=TOY["p"], basis_a=(x_q, x_p, difference)))
    assert curve.basis_a == (x_q, x_p, difference)


@pytest.mark.parametrize("p", [11, 23])
def test_a_curve_is_supersingular_exactly_if_counting_its_points_says_so(p: int) -> None:
    elements = list(product(range(p), repeat=2))
    f = Fp2(p, -1)
    roots = dict.fromkeys(elements, 0)
    for y in elements:
        roots[f.mul(y, y)] += 1
    terms = [(f.add(f.pow(x, 3), x), f.mul(x, x)) for x in elements]
    for A in set(elements) - {(2, 0), (p - 2, 0)}:
        points = 1 + sum(roots[f.add(rest, f.mul(A, square))] for rest, square in terms)
        # 1 mod p points means supersingular: so none has the twist's (p - 1)^2.
        assert is_supersingular(p, A) == (points == (p + 1) ** 2) == (points % p == 1)


def test_every_triple_of_a_tiny_field_is_judged_as_the_x_only_formulas_judge_it() -> None:
    p, A = 11, (6, 0)
    elements = list(product(range(p), repeat=2))
    of_order_3 = [x for x in elements[1:] if x_multiple(p, A, x, 3) is None]
    assert len(of_order_3) == 4
    for triple in product([*of_order_3, (0, 0), (1, 0), (3, 4)], repeat=3):
        curve = entry(p=p, A=A, basis_b=triple)
        if len(set(triple) & set(of_order_3)) == 3:
            assert completed(curve).basis_b == triple
        else:
            with pytest.raises(InputError, match="basis_b"):
                completed(curve)


@pytest.mark.parametrize(("key", "ell"), [("a", 2), ("b", 3)])
def test_the_weil_pairing_is_bilinear_alternating_and_compatible(key: str, ell: int) -> None:
    curve, n = MontgomeryCurve(int(TOY["p"], 16), numbers(TOY["A"])), ell ** TOY[key]
    first, second, _ = map(curve.lift, numbers(TOY[f"basis_{key}"]))
    value, power = curve.weil_pairing(first, second, n), curve.fp2.pow
    assert power(value, n) == (1, 0) != power(value, n // ell)
    for a, b, c, d in [(5, 0, 0, 7), (0, 1, 1, 0), (6, 1, 3, 2), (2, 4, 1, 2), (1, 0, 1, 0)]:
        left, right = (
            curve.add(curve.multiply(first, i), curve.multiply(second, j))
            for i, j in ((a, b), (c, d))
        )
        assert curve.weil_pairing(left, right, n) == power(value, (a * d - b * c) % n)
    feet = (curve.multiply(point, n // ell) for point in (first, second))
    assert curve.weil_pairing(*feet, ell) == power(value, n // ell)


@pytest.mark.parametrize("id", ["sidh_p512", "sidh_p768", "sidh_p1024"])
def test_the_least_cofactor_is_that_of_the_thesis(id: str) -> None:
    data = VECTORS[id]
    assert sidh_prime(None, data["a"], data["b"])[0] == int(data["p"], 16)


@pytest.mark.parametrize("bits", [434, 751])
def test_the_search_finds_the_primes_of_sike(bits: int) -> None:
    data = VECTORS[f"sike_p{bits}"]
    assert sidh_prime(bits, None, None) == (int(data["p"], 16), data["a"], data["b"])


def test_each_search_meets_every_size() -> None:
    for bits in (*range(4, 40), 64, 255, 256):
        (p, a, b), ells = sidh_prime(bits, None, None), csidh_ells(bits)
        assert (p + 1) % (2**a * 3**b) == 0
        assert abs(a - (3**b).bit_length()) <= 3
        assert len(set(ells)) == len(ells)
        for prime in (p, 4 * prod(ells) - 1):
            assert (prime.bit_length(), pow(2, prime - 1, prime)) == (bits, 1)


@pytest.mark.parametrize(("ea", "eb"), [(40, None), (None, 5), (9, 9)])
def test_the_search_keeps_a_given_exponent(ea, eb) -> None:
    p, a, b = sidh_prime(96, ea, eb)
    assert (p.bit_length(), (p + 1) % (2**a * 3**b), a, b) == (96, 0, ea or a, eb or b)
