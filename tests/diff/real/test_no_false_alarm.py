"""Correct code passes, as its example adapter describes it."""

import shutil
from dataclasses import replace

import pytest

from diff.real.real_subjects import ADAPTERS, BUILDS, crate_of, real_subject
from limbsmith.diff.adapters.adapter import read_adapter
from limbsmith.diff.campaign import run_campaign
from limbsmith.diff.plan import Plan

QUICK = {
    ("fiat_p256", "cortex-m0plus"),
    ("fiat_25519", "x86-64"),
    ("s2n_bignum_p256", "x86-64"),
    ("blst", "x86-64"),
    ("micro_ecc", "cortex-m4"),
}
FAULTY = "fe25519_tobytes"


@pytest.mark.parametrize(
    ("adapter", "target"),
    [pytest.param(*x, marks=[pytest.mark.quick] * (x in QUICK)) for x in BUILDS],
)
def test_correct_code_passes(adapter, target, pytestconfig):
    subject = real_subject(adapter, target)
    subject = replace(subject, functions=tuple(x for x in subject.functions if x.symbol != FAULTY))
    if pytestconfig.getoption("--quick"):
        first_of_each = {x.op: x for x in reversed(subject.functions)}
        chosen = tuple(first_of_each[op] for op in ("mul", "sub", "convert"))
        subject = replace(subject, functions=chosen)
    seconds = pytestconfig.getoption("--seconds") * len(subject.functions)

    report = run_campaign(subject, Plan(seconds=seconds), None)

    assert report.ok, "\n\n".join(map(str, report.failures))
    assert len(report.functions) == len(subject.functions)
    assert all(x.cases for x in report.functions)


def test_the_unsigned_shift_in_ref10_is_found_and_a_signed_one_passes(tmp_path):
    shutil.copytree(crate_of("ref10") / "libsodium/src", tmp_path / "libsodium/src")
    (header,) = tmp_path.rglob("fe_25_5/fe.h")

    def kinds():
        subject = read_adapter(ADAPTERS / "ref10.yaml", (), "x86-64", symbol=FAULTY, root=tmp_path)
        return [x.kind for x in run_campaign(subject, Plan(cases=200_000), None).failures]

    assert "result" in kinds()
    header.write_text(header.read_text().replace("19 * h9 + ((uint32_t)", "19 * h9 + ((int32_t)"))
    assert not kinds()
