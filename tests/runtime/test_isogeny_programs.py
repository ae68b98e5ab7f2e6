"""Isogenies on ARM, under the sanitizers, and in the programs that users are shown."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from runtime.curve_program import WARNINGS, EmulatedProgram
from runtime.every_function import run_sanitized
from runtime.isogeny_primes import PRIMES, library_of
from runtime.isogeny_program import Isogenies
from runtime.isogeny_traces import compare_isogeny_traces
from runtime.isogeny_vectors import match_isogeny_vectors

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "isogenies.md").read_text(encoding="utf-8")
IN_C = {"prove": False, "fuse": False}


@pytest.mark.slow
def test_a_cortex_m0plus_binary_needs_no_library_and_hides_secrets(folder, require, tmp_path):
    require("arm-none-eabi-gcc")
    generated = folder("sidh_toy", "cortex-m0plus", **IN_C)
    library = Isogenies(EmulatedProgram(generated, tmp_path, "gcc", ["-Os"], trace_memory=True))
    assert match_isogeny_vectors(library, "sidh_toy") == 6
    assert compare_isogeny_traces(library) == 12


@pytest.mark.slow
def test_fewer_saved_points_take_less_stack_and_give_the_same_key(request):
    keys, stacks = set(), []
    for profile, flags in (("fast", ()), ("small", ()), ("small", ("-DX_CHAIN_SAVED=1",))):
        flags = ("-O0", *flags)
        library = library_of("sidh_full_128", request, "armv7-a", flags, profile=profile)
        keys.add(library.sidh_public("b", b"\7"))
        stacks.append(library.program.stack_used())
    assert len(keys) == 1 and stacks[0] > stacks[1] > stacks[2]


def test_every_function_is_clean_under_the_sanitizers(folder, require, tmp_path):
    assert run_sanitized(folder("sidh_toy", "c64", **IN_C), tmp_path, require("gcc")) > 70


@pytest.mark.slow
def test_the_example_finds_a_prime_and_runs_an_exchange(tmp_path):
    command = [sys.executable, ROOT / "examples" / "new_prime.py", tmp_path, "30"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    ours, theirs = re.findall(r"finds it +([0-9a-f]{16})\n", printed)
    assert ours == theirs and int(ours, 16) and "basis_b:" in printed
    assert "Both sides agree.\nSIDH was broken in 2022" in printed


def test_the_manual_compiles_as_shown(folder, require):
    sidh = folder("sidh_toy", "c64", **IN_C)
    csidh = folder(PRIMES["csidh_p_419"], "c64", **IN_C)
    blocks = re.findall("(?s)```c\n(.*?)```", MANUAL)
    assert len(blocks) == 3
    for block in blocks:
        generated = csidh if "csidh" in block else sidh
        command = [require("gcc"), *WARNINGS, f"-I{generated}", "-fsyntax-only", "-xc", "-"]
        subprocess.run(command, input=f'#include "x.h"\n{block}', text=True, check=True)
