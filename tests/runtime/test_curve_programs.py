"""A short form of each run of `make test-curves`, and the programs that users are shown."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from runtime.curve_program import WARNINGS, EmulatedProgram
from runtime.curve_traces import compare_traces
from runtime.curve_vectors import match_vectors
from runtime.every_function import run_sanitized, run_under_memcheck
from runtime.published_counts import compare_counts, counting_program
from runtime.small_curves import SHAPES, folder_of

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "pairings.md").read_text(encoding="utf-8")


def test_a_vector_is_matched_on_arm_within_the_published_counts(folder, tmp_path):
    program = counting_program(folder("bn254", "armv7-a", prove=False, fuse=False), tmp_path)
    assert "\n".join(compare_counts(program, "bn254")) in MANUAL
    assert match_vectors(program, "bn254", slice(-1, None)) == 5


@pytest.mark.slow
def test_a_cortex_m0plus_binary_needs_no_library_and_hides_secrets(folder, require, tmp_path):
    require("arm-none-eabi-gcc")
    generated = folder(SHAPES["p_37"].entry(), "cortex-m0plus", prove=False, fuse=False)
    compare_traces(EmulatedProgram(generated, tmp_path, "gcc", ["-Os"], trace_memory=True))


@pytest.mark.slow
def test_every_function_is_clean_under_the_sanitizers(request, require, tmp_path):
    assert run_sanitized(folder_of("p_37", request), tmp_path, require("gcc")) > 200


@pytest.mark.slow
def test_memcheck_finds_no_branch_or_address_that_follows_a_secret(request, require, tmp_path):
    require("valgrind")
    run_under_memcheck(folder_of("p_37", request), tmp_path, require("clang"))


@pytest.mark.slow
def test_the_example_finds_a_curve_and_shows_bilinearity(tmp_path):
    command = [sys.executable, ROOT / "examples" / "new_curve.py", tmp_path, "40"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    base, left, right = re.findall(r" ([0-9a-f]{48})\.\.\.", printed)
    assert base != left == right and printed.endswith("is bilinear, and is not 1.\n")


def test_the_readme_of_a_folder_and_the_manual_compile_as_shown(folder, require, tmp_path):
    generated = folder("bn254", "armv7-a", prove=False, fuse=False)
    readme = (generated / "README.md").read_text()
    assert readme.count("\n") <= 55
    (statements,), functions = (re.findall("(?s)```c\n(.*?)```", x) for x in (readme, MANUAL))
    use = "bool use(uint8_t *out, const uint8_t *in, const uint8_t *k)"
    source = f'#include "x.h"\n{use} {{ {statements} return true; }}\n{"".join(functions)}'
    command = [require("gcc"), *WARNINGS, f"-I{generated}", "-fsyntax-only", "-xc", "-"]
    subprocess.run(command, input=source, text=True, check=True)
