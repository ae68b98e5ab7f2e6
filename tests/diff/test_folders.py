"""`diff DIR` and `diff DIR1 DIR2`: right folders pass, and a planted fault is laid at its door."""

import re
from pathlib import Path
from random import Random

import pytest

from folder_files import edited
from limbsmith import api
from limbsmith.diff.encoding import saturated
from limbsmith.diff.generated.folder_pair import read_pair
from limbsmith.diff.generated.folders import compare_folders, subject_from_folder
from limbsmith.diff.generated.translation import Translation
from limbsmith.diff.plan import Plan
from limbsmith.errors import InputError

P = 2**89 - 1
CURVE = {"family": "weierstrass", "p": 67, "a": 29, "b": 14, "g": [0, 58], "r": 67}


@pytest.fixture
def wide(folder):
    """Two 64-bit limbs in Montgomery form, with room for lazy sums."""
    return folder(P, "c64", reduction="montgomery")


@pytest.fixture
def narrow(folder):
    """Three 32-bit limbs in plain form, under another name, and only a part of the field."""
    return folder(P, "c32", reduction="sparse", name="y", only="fp_sqrt,fp_to_bytes,fp_less")


@pytest.fixture(scope="module")
def curve(folder):
    return folder(CURVE, "c64", name="toy")


def test_each_kernel_is_described_by_its_contract(wide):
    functions = {x.symbol: x for x in subject_from_folder(wide).functions}
    a, b, radix = P - 5, 12345 << 64, 2**128

    def expected(name, *numbers):
        function = functions[f"x_fp_{name}"]
        return function.expected(b"".join(map(function.inputs[0].store, numbers)))

    assert expected("mul", a + P, b) * radix % P == a * b % P
    assert expected("mul_wide", a + P, b) == (a + P) * b
    assert expected("reduce", a * b) * radix % P == a * b % P
    assert expected("wide_half", a * b) * 2 % P == a * b % P
    assert expected("sub_lazy", b, a) == b + 5
    assert functions["x_fp_sub_lazy"].result.numbers == range(2 * P)
    assert functions["x_fp_mul"].aliasings == ("ra", "rb", "ab", "rab")
    assert functions["x_fp_mul_wide"].aliasings == ("ab",)
    assert not {"x_fp_select", "x_fp_equal", "x_fp_wide_add_lazy"} & functions.keys()


def test_symbols_pick_kernels_of_either_field(curve):
    subject = subject_from_folder(curve, ["fr_mul", "toy_fp_neg"])
    assert [x.symbol for x in subject.functions] == ["toy_fp_neg", "toy_fr_mul"]
    assert [x.name for x in subject.files] == ["toy_fp_kernels.c", "toy_fr_kernels.c"]


@pytest.mark.parametrize(
    ("symbol", "message"),
    [
        ("fp_mull", "no function 'fp_mull'.\n  Try fp_mul"),
        ("fp_sqrt", "no arithmetic kernel"),
        ("fp_half", "left out of y, by --only"),
    ],
)
def test_a_symbol_that_is_no_kernel_here_is_refused(narrow, symbol, message):
    with pytest.raises(InputError, match=message):
        subject_from_folder(narrow, [symbol])


@pytest.mark.parametrize("p", [3, 2**64 - 59, P, 2**128 - 159, 2**521 - 1])
def test_elements_keep_their_values_from_form_to_form(p):
    random, bits = Random(1), p.bit_length()
    forms = [
        saturated(p, word, (n := times * -(-bits // word)), 1 << word * n * montgomery)
        for word, times, montgomery in ((64, 1, 1), (32, 1, 0), (32, 1, 1), (32, 2, 1), (64, 2, 0))
    ]
    for source, target in ((x, y) for x in forms for y in forms):
        numbers = [0, p - 1, p, 256**source.size - 1, *(random.randrange(p) for _ in range(8))]
        row = Translation(p, source, target)(b"".join(map(source.store, numbers)))
        moved = [target.number(row[at:]) for at in range(0, len(row), target.size)]
        assert [x * source.factor % p for x in moved] == [x * target.factor % p for x in numbers]
        assert moved == numbers or max(moved) < p


def test_other_primes_and_curves_are_refused_with_the_difference(folder, wide, curve):
    with pytest.raises(InputError, match=r"primes differ.\n.*p = 2\^89 - 1, of 89 bits\n.*p = 67,"):
        read_pair(wide, curve)
    other = folder({**CURVE, "g": [0, 9]}, "c64", name="toy")
    with pytest.raises(InputError, match=r"differ in g.\n.*g = \[0, 58\]\n.*g = \[0, 9\]"):
        read_pair(curve, other)
    assert read_pair(curve, folder(67, "c64"))


@pytest.mark.slow
def test_the_wrong_root_is_blamed_on_its_folder_and_what_one_lacks_is_named(wide, narrow, tmp_path):
    odd = edited(narrow, tmp_path / "odd", "y_fp_sqrt.c", r"(y_fp_is_odd\(&x\))", r"!\1")
    report = compare_folders(wide, odd, Plan(cases=200))

    (failure,) = report.failures
    assert failure.symbol == f"y_fp_sqrt of {odd}" and "this one is wrong" in failure.message
    (a,), right, wrong = failure.operands, failure.expected, failure.actual
    a, right, wrong = (int(x.number, 16) for x in (a, right, wrong))
    assert right**2 % P == a and right % 2 == 0 and wrong == P - right
    cases = {x.symbol: x.cases for x in report.functions}
    assert cases["fp_mul"] == 200 and all(cases.values()) and "fp_inv" not in cases
    notes = "\n".join(report.notes)
    assert re.search(rf"only {re.escape(str(wide))} has them: .*fp_inv,", notes)
    assert re.search(r"Python alone.*: fp_less\.", notes)


@pytest.mark.slow
def test_a_kernel_that_is_wrong_for_one_limb_is_found_and_blamed(wide, narrow, tmp_path):
    rare = r"\1\n    if (a->limb[1] == 0xffffffff && r != a) { *r = *a; return; }"
    bad = edited(narrow, tmp_path / "bad", "y_fp_kernels.c", r"(void y_fp_sqr\([^{;]*\{)", rare)
    plan = Plan(cases=4000, jobs=2, keep=tmp_path / "kept")
    report = compare_folders(wide, bad, plan, symbols=["y_fp_sqr", "fp_neg", "fp_sqrt"])

    failure = report.failures[0]
    assert {x.symbol for x in report.failures} == {f"y_fp_sqr of {bad}"}
    assert failure.operands[0].limbs[1] == "ffffffff" and Path(failure.reproducer_file).is_file()
    assert [(x.symbol, x.ok, x.cases > 0) for x in report.functions] == [
        ("fp_sqr", False, True),
        ("fp_neg", True, True),
        ("fp_sqrt", True, False),
    ]
    assert not api.diff_code(bad, symbol="fp_sqr", cases=4000, keep=None).ok
