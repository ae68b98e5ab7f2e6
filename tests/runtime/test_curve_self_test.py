"""x_selftest notices damage to a curve's constants, and a wrong formula."""

import ctypes
from functools import partial

import pytest

from runtime.damage import assert_damage_is_noticed
from runtime.host_library import HostLibrary
from runtime.small_curves import folder_of, library_of


@pytest.mark.slow
@pytest.mark.parametrize("name", ["p_37", "exact_sums", "large_xi"])
def test_damage_to_either_end_of_any_constant_is_noticed(name, request, require):
    library = library_of(name, request)
    names, passes = r"x_(?!f[pr]_(?!3b))\w+", partial(library.call, "selftest")
    assert assert_damage_is_noticed(library.path, names, passes, require("nm")) > 20


def test_a_wrong_step_in_any_of_the_four_functions_is_noticed(request, require, tmp_path):
    """One build holds every fault, and a variable says which of them happens."""
    scalar = "const uint8_t *k, size_t k_len)\n{\n"
    faults = {
        **{f"void x_{x}_mul(x_{x} *r, const x_{x} *a, {scalar}": "k_len--;" for x in ("g1", "g2")},
        f"void x_gt_pow(x_gt *r, const x_gt *a, {scalar}": "k_len--;",
        "    x_fp2_half(y, y);\n": "x_fp2_half(y, y);",  # in the Miller loop
        "    x_fp12_frobenius3(&t, &t);\n": "x_fp12_conj(&t, &t);",  # in the final exponentiation
    }
    edits = {old: f"{old}if (fault == {i}) {new}\n" for i, (old, new) in enumerate(faults.items())}
    edits["#define X_COMPILER_H\n"] = "#define X_COMPILER_H\nint fault = -1;\n"
    library = HostLibrary(folder_of("usual", request), tmp_path, edits, require("clang"))
    fault = ctypes.c_int.in_dll(ctypes.CDLL(str(tmp_path / "field.so")), "fault")

    assert library.call("selftest")
    for fault.value in range(len(faults)):
        assert not library.call("selftest"), fault.value
