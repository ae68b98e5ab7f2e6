"""`check`, `bench` and `diff` on whole folders, as generated and with faults planted in them."""

import re
import shutil

import pytest

from folder_files import declared, edit, edited
from limbsmith import bench, check, diff_code
from limbsmith.cli.main import main
from limbsmith.verify.gf import host

quick = pytest.mark.quick
AVX = ("eta2_79", "x86-64", "vertical")
SSE = ("eta3_53", "x86-64-base", "vertical")
ARM = ("eta3_53", "cortex-m0plus", "none")


@pytest.fixture
def made(folder):
    def generated(id, target, simd, **options):
        if target == "x86-64" and "AVX2" not in host.host_features():
            pytest.skip("this CPU has no AVX2")
        if "feature" in options and options["feature"].upper() not in host.host_features():
            pytest.skip(f"this CPU has no {options['feature']}")
        return folder(id, target, simd=simd, prove=False, **options)

    return generated


@pytest.mark.parametrize("form", [pytest.param(AVX, marks=quick), SSE, ARM])
def test_every_public_function_is_run_and_traced(made, form):
    report = check(made(*form), cases=100 if form == AVX else None)

    assert report.ok, report.failures
    assert {x.name for x in report.operations} == declared(made(*form))
    assert all(x.traces or x.branch_traces for x in report.operations if x.name != "selftest")


@pytest.mark.parametrize("form", [AVX, SSE])
@pytest.mark.parametrize(
    ("leak", "what"),
    [
        ('if (a->limb[0]) __asm__ volatile("nop");', "the branch"),
        ("(void)((const volatile uint8_t *)a)[a->limb[0] != 0];", "the address used"),
    ],
)
def test_a_leak_is_named_with_or_without_the_emulator(made, tmp_path, form, leak, what):
    start = r"(?s)(void x_gf_to_bytes\(.*?\{)"
    path = edited(
        made(*form, field_only=True), tmp_path / "x", "x_gf_convert.c", start, rf"\1 {leak}"
    )

    (failure,) = check(path, cases=20).failures

    assert (failure.operation, failure.kind) == ("x_gf_to_bytes", "trace")
    assert re.search(f"{what} (at|just before) x_gf_to_bytes", failure.message)


@quick
def test_a_fault_in_one_lane_is_found_by_check_and_by_diff(made, tmp_path):
    fault = r"\1 vpermq $0xa4, (%rdi), %ymm0; vmovdqu %ymm0, (%rdi); ret"  # lane 3 = lane 2
    end = r"(?s)(x_gfv_copy\)?:\n.*?)\bretq?\b"
    path = edited(made(*AVX, field_only=True), tmp_path / "x", "x_gfv_kernels.S", end, fault)

    (failure,) = check(path, cases=20).failures
    (problem,) = diff_code(path, made(*AVX), symbol="gfv_copy", cases=100, keep=None).failures

    assert failure.operation == "x_gfv_copy"
    assert "r, lane 3" in failure.message
    assert problem.symbol == f"x_gfv_copy of {path}"


@pytest.mark.parametrize(
    ("id", "simd", "stem"),
    [pytest.param("eta2_79", "vertical", "gfv", marks=quick), ("gf2_571", "horizontal", "gf")],
)
def test_products_by_vpclmulqdq_pass_and_a_wrong_one_is_found(made, tmp_path, id, simd, stem):
    """The fault takes the other word of an operand, so it shows only if the instruction runs."""
    right = made(id, "x86-64", simd, feature="vpclmulqdq", field_only=True)
    wrong = shutil.copytree(right, tmp_path / "x")
    kernel, wide = f"x_{stem}_mul", r"vpclmulqdq \$(0|0x0+)(,.*%ymm)"
    edit(wrong / f"x_{stem}_kernels.S", wide, r"vpclmulqdq $1\2", after=rf"{kernel}\)?:")

    report = check(right, cases=20)

    assert report.ok, report.failures
    assert [(x.operation, x.kind) for x in check(wrong, cases=20).failures] == [(kernel, "result")]


def test_a_point_off_the_curve_must_be_refused(made, tmp_path):
    path = edited(
        made(*ARM), tmp_path / "x", "x_eta_point.c", r"x_gf_equal\(&left, &right\)", "true"
    )

    (failure,) = check(path, cases=20).failures

    assert failure.operation == "x_eta_point_from_bytes"
    assert "it returns 0x1, not 0" in failure.message


def test_the_combs_traces_are_not_compared_and_a_note_says_why(made):
    report = check(made("gf2_163", "cortex-m4", "none", multiplication="comb"), cases=40)

    assert report.ok, report.failures
    assert any("comb" in x and "not compared" in x for x in report.notes)


@quick
@pytest.mark.parametrize("command", ["check", "bench", "diff"])
def test_a_cpu_without_the_instructions_is_a_missing_tool(folder, monkeypatch, capsys, command):
    path = folder("ghash", "x86-64", prove=False)
    monkeypatch.setattr(host, "host_features", lambda: ["PCLMULQDQ"])

    assert main([command, str(path)]) == 3
    assert "This CPU lacks AVX2" in capsys.readouterr().err


def test_the_static_stack_covers_aligned_frames(made):
    report = bench(made("gf2_571", "x86-64", "vertical"), only=["gfv_mul", "gfv_inv"])

    for row in report.operations:
        assert 256 < row.stack_seen_bytes <= row.stack_bytes < row.stack_seen_bytes + 128
        assert (row.elements, row.cost_each) == (4, pytest.approx(row.cost / 4, abs=0.1))


def test_forms_and_targets_agree_on_every_function(made):
    report = diff_code(made(*SSE), made(*ARM), cases=20, keep=None)

    assert report.ok, report.failures
    assert all(x.cases for x in report.functions)
    assert {"gf_cbrt", "gf_inv_batch", "eta_pairing_batch"} <= {x.symbol for x in report.functions}
