"""The reference towers, curves and pairings, and the built-in entries, against the eta vectors."""

from typing import Any

import pytest

from eta_sets import ETA_SETS, eta_field, eta_set
from limbsmith.maths.completion import completed
from limbsmith.maths.gf.derive import eta_curve
from limbsmith.maths.gf.eta_curve import EtaCurve
from limbsmith.maths.gf.reference_eta import Eta
from limbsmith.maths.gf.search import good_polynomial
from limbsmith.spec.curves import find_curve


def reference(id: str) -> Eta:
    return Eta(EtaCurve(eta_field(id).p, eta_field(id).terms))


def read(id: str, texts: list[str] | None) -> Any:
    return texts and tuple(map(eta_field(id).from_text, texts))


@pytest.mark.parametrize("id", ETA_SETS)
def test_built_in_entries_are_those_of_the_vectors(id: str) -> None:
    curve, vectors = eta_curve(completed(find_curve(id))), eta_set(id)
    assert curve and (curve.p, curve.terms) == (vectors["char"], eta_field(id).terms)
    assert (curve.order, curve.r) == (int(vectors["order"], 16), int(vectors["r"], 16))
    assert curve.cofactor == vectors["cofactor"]


def check_tower(id: str) -> None:
    eta = reference(id)
    for case in eta_set(id)["tower"]:
        a, b = read(id, case["a"]), read(id, case["b"])
        assert eta.tower.mul(a, b) == read(id, case["mul"])
        assert eta.tower.pow_q(a) == read(id, case["pow_q"])
        assert eta.tower.inv(a) == (read(id, case["inv"]) or a)
        assert eta.final_exp(a) == (read(id, case["final_exp"]) or a)


def check_points(id: str) -> None:
    eta = reference(id)
    for case in eta_set(id)["point_add"]:
        first = read(id, case["P"])
        assert eta.add(first, read(id, case["Q"])) == read(id, case["sum"])
        assert first is None or eta.lift(first[0]) in (first, eta.neg(first))
    for case in eta_set(id)["scalar_mul"]:
        assert eta.multiply(read(id, case["P"]), int(case["k"], 16)) == read(id, case["kP"])


def check_pairings(id: str) -> None:
    eta = reference(id)
    for case in eta_set(id)["pairings"]:
        assert eta.pairing(read(id, case["P"]), read(id, case["Q"])) == read(id, case["e"])


@pytest.mark.parametrize("id", ["eta2_17", pytest.param("eta3_31", marks=pytest.mark.slow)])
def test_vectors(id: str) -> None:
    """`make test-eta` takes every set."""
    check_tower(id)
    check_points(id)
    check_pairings(id)


@pytest.mark.parametrize(("p", "m"), [(2, 3), (2, 5), (2, 7), (3, 5)])
def test_tiny_curves_have_the_stated_number_of_points(p: int, m: int) -> None:
    eta = Eta(EtaCurve(p, good_polynomial(p, m)))
    digits = (sum(n // p**i % p << (p - 1) * i for i in range(m)) for n in range(p**m))
    points = {eta.lift(eta.gf.from_int(x)) for x in digits}
    assert len(points | set(map(eta.neg, points)) | {None}) == eta.curve.order
