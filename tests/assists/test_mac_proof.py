"""The prover and `check` on multiply-accumulate kernels that have been edited wrongly."""

import re
import shutil

import pytest

from campaigns import mutants
from folder_files import edit
from limbsmith import api

MAC = "cortex-m0plus-mac"
ON, OFF = r"msr control, r\d", r"(?s)(msr control.*?)msr control, r\d"
SECOND_SHIFT = r"(?s)(mov r9, r10.*?)mov r9, r10"  # the first column cannot reach the top word
quick = pytest.mark.quick


def edited_kernel(source, tmp_path, routine, pattern, replacement):
    path = shutil.copytree(source, tmp_path / "copy")
    edit(path / "x_fp_kernels.S", pattern, replacement, after=rf"^x_{routine}:")
    return path


@quick
@pytest.mark.parametrize(
    ("pattern", "replacement", "reason"),
    [
        pytest.param(ON, "", "mode bit of CONTROL is not set", id="never set"),
        pytest.param(OFF, r"\1", "still set at this return", id="left on"),
        pytest.param(OFF, r"\g<0>\ntst r0, r0", "is not set", id="tst after the end"),
        pytest.param(r"(adds r\d), #4", r"\1, #6", "other bits", id="the stack's bit too"),
        pytest.param(r"adds (r\d), #4", r"movs \1, #4", "other bits", id="other bits cleared"),
        pytest.param(r"mrs (r\d), control", r"\g<0>\nldr \1, [\1]", "as an address", id="load"),
        pytest.param(r"mrs (r\d), control", r"mrs \1, primask", "does not know", id="primask"),
        pytest.param(r"mov r10, lr", "", "r10", id="top word never cleared"),
        pytest.param(SECOND_SHIFT, r"\1mov r9, lr", "claimed here", id="top word dropped"),
        pytest.param(r"tst (r\d), r\d", r"mov r10, \1\n\g<0>", "claimed here", id="may overflow"),
        pytest.param(r"mov r10, r\d\n", "\n", "r10 is not restored", id="not restored"),
    ],
)
def test_a_wrong_edit_is_refused(folder, tmp_path, pattern, replacement, reason):
    path = edited_kernel(folder("mersenne127", MAC), tmp_path, "fp_mul_wide", pattern, replacement)
    (gap,) = api.prove(path).failures
    assert gap.symbol == "x_fp_mul_wide" and re.search(reason, gap.reason), gap


@quick
def test_no_routine_is_called_with_the_mode_on(folder, tmp_path):
    source = folder("bn158_p", MAC, profile="small")
    switch_on = "mrs r4, control\nadds r4, #4\nmsr control, r4\nbl x_"
    (gap,) = api.prove(edited_kernel(source, tmp_path, "fp_mul", "bl x_", switch_on)).failures
    assert "still set at this call" in gap.reason


@quick
def test_the_plain_core_has_no_such_instruction(folder, tmp_path):
    source = folder("mersenne127", "cortex-m0plus")
    path = edited_kernel(source, tmp_path, "fp_copy", "bx lr", "tst r2, r2\nbx lr")
    assert "does not know" in api.prove(path).failures[0].reason


@quick
def test_check_fails_a_kernel_that_returns_to_c_with_the_mode_on(folder, tmp_path):
    path = edited_kernel(folder("mersenne127", MAC), tmp_path, "fp_mul_wide", OFF, r"\1")
    failures = api.check(path, cases=5).failures
    assert any("the mode bit of CONTROL" in str(x) for x in failures)


@pytest.mark.parametrize("field", [("prio_field128", "montgomery"), ("poly1305", "sparse")])
def test_each_mutant_that_is_proved_passes_check(field):
    _, counts, problems = mutants.run((MAC, field, 30))
    assert not problems
    assert counts["refused"] > counts["passed check"] > 0
