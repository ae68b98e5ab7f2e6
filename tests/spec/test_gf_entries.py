"""Polynomials, names of fields, irreducibility, and the search for a polynomial."""

from itertools import combinations, product
from pathlib import Path

import pytest

from limbsmith.errors import InputError
from limbsmith.maths.gf.search import good_polynomial
from limbsmith.spec.curves import find_curve, gf_curve
from limbsmith.spec.gf_ring import Terms
from limbsmith.spec.irreducibility import (
    has_evenly_many_factors,
    is_irreducible,
    least_factor_degree,
)
from limbsmith.spec.spelling.polynomials import read_field, read_polynomial


@pytest.mark.parametrize(
    "text",
    [
        "x^163+x^7+x^6+x^3+1",
        "1 + t**3 + t**6 + t**7 + t**163",
        "$f(z) = z^{163} + z^7 + z^{6} + z^3 + 1$.",
        "x¹⁶³ + x⁷ + x⁶ + x³ \u2212 1",
        "X<sup>163</sup> + X^(7) + 1*X^6 + 1 X^3 + X^0",
        r"\alpha^{163} + \alpha^7 + \alpha^6 + \alpha^3 + 1",
        "163,7,6,3,0",
        "[163, 7, 6, 3, 0]",
        "{163, 7, 6, 3, 0, -1}",
        "0x800000000000000000000000000000000000000c9",
    ],
)
def test_binary_spellings(text: str) -> None:
    assert read_polynomial(text, 2) == ((163, 1), (7, 1), (6, 1), (3, 1), (0, 1))


@pytest.mark.parametrize(
    "text",
    [
        "x^97+x^12+2",
        "x⁹⁷ + x¹² \u2212 1",
        r"2\cdot x^{97} - x^{12} + 1",
        "97,12,-0",
        "x^97-2*x^12-1",
    ],
)
def test_ternary_spellings(text: str) -> None:
    assert gf_curve("3^97", text, "x", None).terms == ((97, 1), (12, 1), (0, -1))


@pytest.mark.parametrize(
    "text", ["GF(2^8)", "2**8", r"$\mathbb{F}_{2^{8}}$", "gf(256)", "F_2⁸", "GF(4^4)"]
)
def test_names_of_fields(text: str) -> None:
    assert read_field(text) == (2, 8)


@pytest.mark.parametrize(
    ("field", "poly", "family", "message"),
    [
        ("2^4097", None, None, "--field: m must be from 2 to 4096, but it is 4097"),
        ("3^1", None, None, "from 2 to 4096"),
        ("5^7", None, None, "neither characteristic 2 nor 3"),
        ("2^255-19", None, None, "needs --prime"),
        ("2^164", None, "eta2", "needs an odd m.*\n  Try 163 or 165"),
        ("3^9", None, "eta3", "Try 7 or 11"),
        ("3^7", None, "eta2", "characteristic 2, but --field has 3"),
        (None, "x^7+x+1", None, "needs --field"),
        ("2^7", "x^9+x+1", None, "has degree 9"),
        ("2^7", "x^7+x^2+x+1", None, "has 4 terms"),
        ("2^7", "x7+x+1", None, "column 2.*\n.*superscript"),
        ("2^7", "x^7+y+1", None, "the one variable x at column 5"),
        ("2^7", "x^7+x+", None, "a term at the end"),
        ("2^7", "x^7+x+x+1", None, "twice"),
        ("2^7", "x^7+2x+1", None, "is 0 in characteristic 2"),
        ("2^7", "__import__('os')", None, "expected a term at column 1"),
        ("2^6", "x^6+x^2+1", None, "reducible.*degree 3"),  # (x^3 + x + 1)^2
    ],
)
def test_bad_fields_are_refused(field: str, poly: str, family: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        gf_curve(field, poly, "x", family)


@pytest.mark.slow
def test_the_papers_misprint_is_refused_and_put_right() -> None:
    with pytest.raises(InputError, match=r"reducible.*factor of degree 1\.\n.*x\^191"):
        gf_curve("3^509", "x^509 - x^318 - x^192 + x^127 + 1", "x", "eta3")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("m: 17, h: 7", "own.yaml:3: toy.h: it does not divide"),
        ("m: 17, h: 1", "is not prime"),
        ("m: 17, h: 1, r: 0x66cd", "so h is 5"),
        ("h: 5", "toy: missing key: m or poly"),
        ("note: no field", "toy: missing key: m or poly"),
        ("poly: [16, 5, 3, 1, 0]", "toy.poly: the curve of eta2 needs an odd m"),
    ],
)
def test_bad_entries_are_refused(tmp_path: Path, keys: str, message: str) -> None:
    (path := tmp_path / "own.yaml").write_text(
        f"format: 1\ncurves:\n  toy: {{family: eta2, {keys}}}\n"
    )
    with pytest.raises(InputError, match=message):
        find_curve("toy", path)


def by_trial_division(p: int, terms: Terms) -> int:
    m = terms[0][0]
    for d in range(1, m // 2 + 1):
        for lower in product(range(p), repeat=d):
            rest = [dict(terms).get(i, 0) for i in range(m + 1)]
            while len(rest) > d:
                top = rest.pop()
                rest[-d:] = [(x - top * y) % p for x, y in zip(rest[-d:], lower, strict=True)]
            if not any(rest):
                return d
    return m


@pytest.mark.parametrize(
    ("p", "m", "inner"), [(2, 9, 1), (2, 12, 1), (2, 8, 3), (3, 6, 1), (3, 5, 2)]
)
def test_factors_agree_with_trial_division(p: int, m: int, inner: int) -> None:
    for exponents in combinations(range(m - 1, 0, -1), inner):
        for signs in product((1, -1)[: p - 1], repeat=inner + 1):
            terms = ((m, 1), *zip((*exponents, 0), signs, strict=True))
            least = by_trial_division(p, terms)
            assert least_factor_degree(p, terms) == least
            assert is_irreducible(p, terms) == (least == m)
            assert not (least == m and has_evenly_many_factors(p, terms))


@pytest.mark.parametrize(
    ("p", "most", "without_trinomials"),
    [(2, 32, {8, 13, 16, 19, 24, 26, 27, 32}), (3, 12, set())],
)
def test_the_search_takes_a_trinomial_where_there_is_one(
    p: int, most: int, without_trinomials: set[int]
) -> None:
    for m in range(2, most + 1):
        terms = good_polynomial(p, m)
        assert terms[0] == (m, 1) and is_irreducible(p, terms)
        assert len(terms) == (5 if m in without_trinomials else 3)


@pytest.mark.parametrize("id", ["ghash", "gf2_409", "eta2_79"])
def test_the_search_finds_published_polynomials(id: str) -> None:
    curve = find_curve(id)
    assert curve.m and good_polynomial(curve.p, curve.m) == curve.terms
