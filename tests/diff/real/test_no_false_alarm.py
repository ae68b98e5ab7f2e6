"""Correct code passes, as its example adapter describes it."""

from dataclasses import replace

import pytest
from real_subjects import BUILDS, real_subject

from limbsmith.diff.campaign import run_campaign
from limbsmith.diff.plan import Plan

QUICK = {
    ("fiat_p256", "cortex-m0plus"),
    ("fiat_25519", "x86-64"),
    ("s2n_bignum_p256", "x86-64"),
    ("blst", "x86-64"),
    ("micro_ecc", "cortex-m4"),
}


@pytest.mark.parametrize(
    ("adapter", "target"),
    [pytest.param(*x, marks=[pytest.mark.quick] * (x in QUICK)) for x in BUILDS],
)
def test_correct_code_passes(adapter, target, pytestconfig):
    subject = real_subject(adapter, target)
    if pytestconfig.getoption("--quick"):
        first_of_each = {x.op: x for x in reversed(subject.functions)}
        chosen = tuple(first_of_each[op] for op in ("mul", "sub", "convert"))
        subject = replace(subject, functions=chosen)
    seconds = pytestconfig.getoption("--seconds") * len(subject.functions)

    report = run_campaign(subject, Plan(seconds=seconds), None)

    assert report.ok, "\n\n".join(map(str, report.failures))
    assert len(report.functions) == len(subject.functions)
    assert all(x.cases for x in report.functions)
