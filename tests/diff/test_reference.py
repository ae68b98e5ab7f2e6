"""The reference in C judges as Python's integers do, in every encoding."""

from dataclasses import replace
from random import Random

import pytest

from diff.shapes import P256, P25519, encodings, function_of, right_results
from limbsmith.diff.cases import reference
from limbsmith.diff.cases.inputs import Inputs
from limbsmith.diff.cases.reference import build_reference
from limbsmith.diff.encoding import saturated
from limbsmith.diff.operations import OPS
from limbsmith.diff.subject import Function
from limbsmith.errors import InternalError
from limbsmith.spec.curves import find_curve


def assert_agrees(function, random, count=24):
    inputs, judge = Inputs(function, 1, 64), build_reference(function)
    corners = function.cases(inputs.corners())
    cases = corners[:: len(corners) // count + 1] + function.cases(inputs.uniform(count // 4))
    results = right_results(function, batch := b"".join(cases))
    assert judge.first_wrong(batch, b"".join(results)) is None
    for index in random.sample(range(len(cases)), 3):
        spoiled = bytearray(results[index])
        spoiled[random.randrange(len(spoiled))] ^= 1 << random.randrange(8)
        wrong = function.wrong(cases[index], bytes(spoiled))
        found = judge.first_wrong(
            batch, b"".join([*results[:index], spoiled, *results[index + 1 :]])
        )
        assert found == (index if wrong else None)


@pytest.mark.parametrize(
    "p", [P25519, *(pytest.param(x, marks=pytest.mark.slow) for x in (3, 2**64 - 59))]
)
def test_every_operation_in_every_encoding(p):
    random, kinds = Random(p), list(encodings(p).values())
    for op in OPS:
        for given in kinds:
            result = None if OPS[op].exact else random.choice(kinds)
            assert_agrees(function_of(op, p, given, result), random, 8)


@pytest.mark.slow
def test_a_large_prime():
    p = find_curve("modp4096").p
    for op in ("mul", "sub", "sqr_wide"):
        assert_agrees(function_of(op, p, encodings(p)["montgomery"]), Random(0), 8)


@pytest.mark.parametrize(("bound", "found"), [(P256, 0), (2 * P256, None)])
def test_the_right_residue_must_also_be_in_range(bound, found):
    given, result = saturated(P256, 64, 4), saturated(bound, 64, 5)
    judge = build_reference(function_of("add", P256, given, result))
    assert judge.first_wrong(given.store(2) + given.store(3), result.store(P256 + 5)) == found


def test_only_zero_has_the_inverse_zero():
    encoding = saturated(2**256, 64, 4)
    judge, store = build_reference(function_of("inv", P256, encoding)), encoding.store
    assert judge.first_wrong(store(0) + store(P256) + store(1), store(P256) + store(0) * 2) == 2
    assert judge.first_wrong(store(0), store(1)) == 0


@pytest.mark.parametrize(("verdict", "result"), [("result", 0), (None, 1)])
def test_a_disagreement_with_python_is_an_internal_error(monkeypatch, verdict, result):
    encoding = saturated(P256, 64, 4)
    judge = build_reference(function_of("neg", P256, encoding))
    monkeypatch.setattr(Function, "wrong", lambda *_: verdict)
    with pytest.raises(InternalError, match="disagree"):
        judge.first_wrong(encoding.store(0), encoding.store(result))


@pytest.mark.slow
def test_a_host_without_proved_kernels_judges_in_portable_c(monkeypatch):
    monkeypatch.setattr(reference, "HOST_IS_X86_64", False)
    p = 2**1279 - 1  # no other test has a kernel of this width
    assert_agrees(function_of("mul", p, encodings(p)["montgomery"]), Random(0), 8)


def test_a_range_beyond_the_limbs_admits_no_result():
    given, result = (
        saturated(P256, 64, 4),
        replace(saturated(0, 32, 1), numbers=range(2**64, 2**65)),
    )
    judge = build_reference(function_of("neg", P256, given, result))
    assert judge.first_wrong(given.store(0), result.store(0)) == 0
