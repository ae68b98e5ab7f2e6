"""The keys of a `binary`, `ternary`, `eta2` or `eta3` entry. maths.gf.derive finds absent ones."""

from collections.abc import Mapping
from dataclasses import replace
from math import gcd

from limbsmith.errors import InputError
from limbsmith.spec.curve import Curve
from limbsmith.spec.document.nodes import Value, places_of
from limbsmith.spec.gf_ring import Terms
from limbsmith.spec.irreducibility import is_irreducible, least_factor_degree
from limbsmith.spec.primality import is_prime
from limbsmith.spec.spelling.numbers import number_in
from limbsmith.spec.spelling.polynomials import (
    LEAST_M,
    MOST_M,
    field_text,
    polynomial_text,
    read_polynomial,
)
from limbsmith.spec.wording import either, shown, spelt

CHARACTERISTICS = {"binary": 2, "ternary": 3, "eta2": 2, "eta3": 3}
FIELD_FAMILIES = {2: "binary", 3: "ternary"}

_TERM_COUNTS = {2: (3, 5), 3: (3, 4, 5)}
_MOST_REPAIRED_M = 1300
_ALLOWED_M = {2: "an odd m", 3: "an m that neither 2 nor 3 divides"}


def eta_sign(p: int, m: int) -> int:
    """Return the epsilon of `eta_order`."""
    return 1 if m % (4 * p) in (1, 4 * p - 1) else -1


def eta_order(p: int, m: int) -> int:
    """Return the number of points on the supersingular curve over GF(p^m)."""
    order: int = p**m + 1 + eta_sign(p, m) * p ** ((m + 1) // 2)
    return order


def read_gf_entry(id: str, family: str, given: Mapping[str, Value], test: bool) -> Curve:
    p = CHARACTERISTICS[family]
    source = given.get("m") or given["poly"]
    terms = _terms(given["poly"], p) if "poly" in given else None
    m = terms[0][0] if terms and "m" not in given else number_in(source)
    _check_m(source, family, m)
    if terms:
        _check_polynomial(given["poly"], p, m, terms, test)
    curve = Curve(id, family, p, m=m, terms=terms, places=places_of(given))
    return _with_subgroup(curve, eta_order(p, m), given, test) if {"r", "h"} & {*given} else curve


def _terms(value: Value, p: int) -> Terms:
    text = ", ".join(x.text() for x in value.items())
    try:
        terms = read_polynomial(text, p)
    except InputError as error:
        raise value.error(str(error)) from None
    return tuple((exponent, c * terms[0][1]) for exponent, c in terms)  # -f gives the same field


def _check_m(value: Value, family: str, m: int) -> None:
    p = CHARACTERISTICS[family]
    if not LEAST_M <= m <= MOST_M:
        raise value.error(f"m must be from {LEAST_M} to {MOST_M}, but it is {shown(spelt(m))}.")
    if family != FIELD_FAMILIES[p] and gcd(m, 2 * p) > 1:
        allowed = [x for x in range(LEAST_M, MOST_M + 1) if gcd(x, 2 * p) == 1]
        near = [*[x for x in allowed if x < m][-1:], *[x for x in allowed if x > m][:1]]
        raise value.error(
            f"the curve of {family} needs {_ALLOWED_M[p]}, but m is {m}.\n"
            f"  Try {either(map(str, near))}, or the family {FIELD_FAMILIES[p]} for "
            f"{field_text(p, m)} without a curve."
        )


def _check_polynomial(value: Value, p: int, m: int, terms: Terms, test: bool) -> None:
    text, advice = shown(polynomial_text(terms)), "From m alone, limbsmith finds one."
    if terms[0][0] != m:
        found = shown(spelt(terms[0][0]))
        raise value.error(f"{text} has degree {found}, but {field_text(p, m)} needs degree {m}.")
    if len(terms) not in _TERM_COUNTS[p]:
        odd = " With an even number, x + 1 is a factor, of degree 1, so it is reducible."
        raise value.error(
            f"{text} has {len(terms)} term{'s' * (len(terms) > 1)}, but over GF({p}) it needs "
            f"{either(map(str, _TERM_COUNTS[p]))}.{odd * (p == 2 and len(terms) % 2 == 0)}\n"
            f"  {advice}"
        )
    if test and not is_irreducible(p, terms):
        raise value.error(
            f"{text} is reducible over GF({p}): it has a factor of degree "
            f"{least_factor_degree(p, terms)}.\n"
            f"  Only an irreducible polynomial gives a field. {_repair(p, terms) or advice}"
        )


def _repair(p: int, terms: Terms) -> str:
    """Recognise an exponent that is off by one, where that is quick."""
    for i in range(1, len(terms) - 1) if terms[0][0] <= _MOST_REPAIRED_M else ():
        for exponent in (terms[i][0] - 1, terms[i][0] + 1):
            other = (*terms[:i], (exponent, terms[i][1]), *terms[i + 1 :])
            in_order = terms[i - 1][0] > exponent > terms[i + 1][0]
            if in_order and least_factor_degree(p, other) == terms[0][0]:
                return f"Perhaps it is a misprint of {polynomial_text(other)}."
    return ""


def _with_subgroup(curve: Curve, order: int, given: Mapping[str, Value], test: bool) -> Curve:
    numbers = {key: number_in(given[key]) for key in "rh" if key in given}
    for key, number in numbers.items():
        if number < 1 or order % number:
            raise given[key].error(
                f"it does not divide the number of points, which is {shown(spelt(order))}."
            )
    r = numbers.get("r") or order // numbers["h"]
    if r * numbers.get("h", order // r) != order:
        raise given["h"].error(f"the curve has h r points, so h is {shown(spelt(order // r))}.")
    if test and not is_prime(r):
        raise given["r" if "r" in given else "h"].error(f"r = {shown(spelt(r))} is not prime.")
    return replace(curve, r=r, h=order // r)
