"""maths/pairing/sum_bounds.py beside the worst cases that the checking build finds in C."""

import ctypes
import itertools
import re
import shutil
import subprocess

import pytest

from limbsmith.maths.pairing.sum_bounds import tower_sum_span
from runtime.host_library import unity_sources
from runtime.small_curves import folder_of

# Between them, these reach every formula that has a sum.
FUNCTIONS = ("fp2_sqrt", "fp6_sqr", "fp12_sqr", "g2_add", "g2_double", "g2_in_subgroup")
OF_TWO_PAIRS = ("miller_loop_affine", "miller_loop_projective", "pairing_product")
PARTS = (-64, -3, -1, 1, 2, 9, 64)

PREAMBLE = """
#define X_CHECK_BOUNDS
#define X_ASSERT(condition) ((void)0)
#define X_COMPRESSED_SQUARES 1
int beta, xi0, xi1;
long lowest, highest;
"""
RECORD = (
    "lowest = least < lowest ? least : lowest, highest = greatest > highest ? greatest : highest;"
)


def with_variable_tower(folder, work, compiler, macros):
    """Build with beta and xi in variables. Results are then wrong, but sums have true bounds."""

    def edit(file, pattern, replacement):
        text, found = re.subn(pattern, replacement, (work / file).read_text())
        assert found == 1
        (work / file).write_text(text)

    shutil.copytree(folder, work, dirs_exist_ok=True)
    edit("x_fp2_sums.h", r"X_ASSERT\(least .*", RECORD)
    edit("x_compiler.h", "(?<=#define X_COMPILER_H)", PREAMBLE)
    for file, macro, value in zip(
        ("x_fp2_constants.h", "x_tower_constants.h", "x_tower_constants.h"),
        ("X_FP2_SMALL_BETA", "X_FP6_XI_0", "X_FP6_XI_1"),
        macros,
        strict=True,
    ):
        edit(file, f"(?<=#define {macro} ).*", value)
    command = [compiler, "-shared", "-fPIC", "-o", "tower.so", *unity_sources(folder, work)]
    subprocess.run(command, cwd=work, check=True)
    return ctypes.CDLL(str(work / "tower.so"))


# #if takes a variable for 0, so "(beta + 2)" there chooses the formulas of a general beta.
@pytest.mark.parametrize(
    ("macros", "betas", "reals"),
    [
        (("(-1)", "(xi0 + 2)", "xi1"), [-1], PARTS),
        (("(beta + 2)", "(xi0 + 2)", "xi1"), [-64, -5, -2, 2, 3, 64], PARTS),
        (("(beta + 2)", "0", "xi1"), [-64, -5, -2, 2, 3, 64], [0]),
    ],
)
def test_the_span_holds_every_sum_and_little_more(request, require, tmp_path, macros, betas, reals):
    library = with_variable_tower(folder_of("p_37", request), tmp_path, require("clang"), macros)
    variables = [ctypes.c_int.in_dll(library, x) for x in ("beta", "xi0", "xi1")]
    lowest, highest = (ctypes.c_long.in_dll(library, x) for x in ("lowest", "highest"))
    r, zeros = ctypes.create_string_buffer(48), bytes(48)

    for beta, *xi in itertools.product(betas, reals, PARTS[::2]):
        for variable, value in zip(variables, (beta - 2, xi[0] - 2, xi[1]), strict=True):
            variable.value = value
        lowest.value = highest.value = 0
        for function in (*FUNCTIONS, *OF_TWO_PAIRS):
            library[f"x_{function}"](r, zeros, zeros, ctypes.c_size_t(2))

        span = tower_sum_span(beta, tuple(xi))
        assert span.least <= lowest.value and highest.value <= span.greatest, (beta, xi)
        assert span.greatest - span.least <= 1.1 * (highest.value - lowest.value), (beta, xi)
