"""Known leaks are reported at their lines, and code that is constant-time draws no warning."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from diff.real.real_subjects import real_subject
from limbsmith.diff.campaign import run_campaign
from limbsmith.diff.generated.folders import subject_from_folder
from limbsmith.diff.plan import Plan
from limbsmith.verify.building.compiler import Compiler

KERNELS = ("fp_add", "fp_sub", "fp_mul", "fp_sqr")

quick = pytest.mark.quick


def warnings(subject):
    report = run_campaign(subject, Plan(cases=500), None)
    assert report.ok, "\n\n".join(map(str, report.failures))
    assert all(x.traced > 1 for x in report.functions)
    return report.warnings


def text_at(file, line):
    return Path(file).read_text().splitlines()[int(line) - 1].strip()


@pytest.mark.parametrize(
    "target", ["x86-64", pytest.param("cortex-m4", marks=quick), "cortex-m0plus"]
)
def test_micro_ecc_branches_on_its_carries_and_comparisons(target, require):
    gcc = Compiler((require("gcc" if target == "x86-64" else "arm-none-eabi-gcc"),))
    subject = real_subject("micro_ecc", target, compiler=gcc)
    symbols = ("uECC_vli_modAdd", "uECC_vli_modSub", "uECC_vli_modMult_fast", "uECC_vli_mult")
    functions = (next(x for x in subject.functions if x.symbol == name) for name in symbols)

    found = warnings(replace(subject, functions=tuple(functions)))

    lines = {(x.symbol, text_at(x.place.file, x.place.line)) for x in found if x.kind == "branch"}
    assert ("uECC_vli_modSub", "if (l_borrow) {") in lines
    assert ("uECC_vli_modMult_fast", "if (carry < 0) {") in lines
    assert ("uECC_vli_modAdd", "if (left[i] > right[i]) {") in lines
    assert any(x == "uECC_vli_modAdd" and text.startswith("if (carry ||") for x, text in lines)
    assert not [x for x in lines if x[1].startswith("for (") or x[0] == "uECC_vli_mult"]


@quick
def test_fiat_crypto_calls_a_multiply_that_branches_on_cortex_m0plus(require):
    gcc = Compiler((require("arm-none-eabi-gcc"),))

    found = warnings(real_subject("fiat_p256", "cortex-m0plus", "fiat_p256_mul", compiler=gcc))

    (leak,) = found
    assert (leak.kind, leak.place.function) == ("branch", "__aeabi_lmul")
    call = re.search(r"called by `bl __aeabi_lmul` at \S+ \((.+?):(\d+)\)", leak.message)
    assert text_at(*call.groups()) == "x1 = ((uint64_t)arg1 * arg2);"


@pytest.mark.parametrize(
    ("adapter", "target"),
    [
        pytest.param("s2n_bignum_p256", "x86-64", marks=quick),
        *((f"s2n_bignum_{x}", "x86-64") for x in ("p384", "p521", "25519")),
        ("blst", "x86-64"),
        ("blst", "x86-64-base"),
    ],
)
def test_constant_time_assembly_draws_no_warning(adapter, target):
    assert not warnings(real_subject(adapter, target))


@pytest.mark.parametrize("target", ["x86-64", "cortex-m4", "cortex-m3", "cortex-m0plus", "armv5"])
def test_our_own_kernels_draw_no_warning(folder, target):
    assert not warnings(subject_from_folder(folder("p256", target), KERNELS))
