"""On whole curves: the static stack covers what runs, --only builds, and a budget is met."""

import subprocess

import pytest

from limbsmith import api
from limbsmith.emit.manifest import read_manifest
from limbsmith.verify.bench.variants import emulated_effort
from limbsmith.verify.building.compiler import ANY_COMPILER

PAIRINGS = "pairing,pairing_prepared,g2_prepare,final_exp_exact,g2_mul"


@pytest.mark.parametrize(
    ("id", "target", "profile", "only", "cc", "cflags"),
    [
        ("bn158", "cortex-m0plus", "small", PAIRINGS, "arm-none-eabi-gcc", "-Os"),
        ("bn158", "cortex-m4", "small", "pairing", "clang", "-O2 -fno-omit-frame-pointer"),
        ("bn158", "x86-64", "fast", PAIRINGS, "gcc", "-O0 -mno-red-zone"),
        ("sidh_toy", "armv5", "fast", "sidh_shared_a", "arm-none-eabi-gcc", "-O3"),
        ("secp160r1", "cortex-m4f", "fast", "ecdh_shared", None, None),
    ],
)
def test_the_static_stack_is_never_below_the_emulators(
    folder, id, target, profile, only, cc, cflags
):
    report = api.bench(folder(id, target, profile=profile, only=only), cc=cc, cflags=cflags)
    assert {x.name for x in report.operations} >= set(only.split(","))
    for row in report.operations:
        assert row.stack_seen_bytes <= row.stack_bytes, row
        if row.name == "pairing":  # its calls through pointers must not inflate the bound
            assert row.stack_bytes <= 1.15 * row.stack_seen_bytes


@pytest.mark.parametrize(
    ("id", "only", "options"),
    [
        ("bn158", "pairing_hardened", {"hardened": True}),
        ("bn158", "g1_mul,pairing_prepared", {"profile": "small"}),
        ("sidh_toy", "fp2_sqrt", {}),
        ("curve25519", "selftest", {}),
    ],
)
def test_a_folder_of_a_few_functions_builds_without_a_warning(folder, id, only, options, tmp_path):
    path = folder(id, "x86-64-base", only=only, **options)
    command = ["gcc", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-shared", "-fPIC", "-nostdlib"]
    command += ["-Wl,-z,defs", *(f"-Wl,--require-defined=x_{x}" for x in only.split(","))]
    sources = read_manifest(path).sources
    subprocess.run([*command, *sources, "-o", tmp_path / "x.so"], cwd=path, check=True)
    assert api.check(path, cases=2).ok


@pytest.mark.long
def test_less_room_gives_slower_code_that_fits(tmp_path):
    def fitted(**budget):
        options = {"name": "x", "target": "cortex-m4", "only": "sidh_shared_b", "prove": False}
        api.generate("sidh_toy", output=tmp_path, **options, **budget)
        return api.bench(tmp_path, only="sidh_shared_b").operations[0]

    roomy = fitted(max_flash="1m")
    tight = fitted(max_flash=roomy.code_bytes * 3 // 4, max_stack=roomy.stack_bytes)
    assert tight.code_bytes <= roomy.code_bytes * 3 // 4 and tight.stack_bytes <= roomy.stack_bytes
    assert tight.cost > roomy.cost
    assert api.check(tmp_path, cases=2).ok and api.status(tmp_path).ok


@pytest.mark.parametrize("target", ["cortex-m0plus", "x86-64"])
def test_of_two_runtimes_that_fit_the_emulator_finds_the_faster(folder, target):
    """Divsteps take far less time than the power by which `small` inverts."""
    paths = [folder("p256", target, profile=x, only="fp_inv") for x in ("fast", "small")]
    fast, small = (emulated_effort(x, ANY_COMPILER) for x in paths)
    assert 0 < fast < small
