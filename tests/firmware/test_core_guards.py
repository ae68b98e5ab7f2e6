"""A build for the wrong core stops and names the right target; one for a later core links."""

import re
import subprocess

import pytest

from firmware.images import COMPILERS, Build

pytestmark = pytest.mark.quick

P = "mersenne61"
HARD = "-mfpu=fpv4-sp-d16 -mfloat-abi=hard"
# The folder's target, the user's -mcpu and other flags, and the target that the error must name.
BUILDS = [
    ("cortex-m4", "cortex-m3", "cortex-m3"),
    ("cortex-m4", "cortex-m23", "cortex-m0plus"),
    ("cortex-m4", "arm926ej-s -mthumb", "armv5"),
    ("cortex-m4", "cortex-a9 -mthumb", "armv7-a"),
    ("cortex-m4", f"cortex-m7 {HARD}", None),
    ("cortex-m4f", "cortex-m4 -mfloat-abi=soft", "cortex-m4"),
    ("cortex-m4f", "cortex-m4 -mfloat-abi=soft -DX_HAS_FPU", None),
    ("cortex-m4f", f"cortex-m4 {HARD}", None),
    ("armv7-a", "arm926ej-s", "armv5"),  # which has __ARM_FEATURE_DSP
    ("armv7-a", "cortex-m4", "cortex-m4"),
    ("armv7-a", "cortex-r5 -mthumb", None),
    ("armv5", "cortex-m0", "cortex-m0plus"),
    ("armv5", "arm926ej-s -mthumb", None),
    ("cortex-m0plus", "arm926ej-s -mthumb", "armv5"),
    ("cortex-m0plus", "cortex-m33", None),
    ("cortex-m0plus", "cortex-a9 -mthumb", None),
    ("x86-64", "cortex-m3", "cortex-m3"),
]


def advice(*command):
    run = subprocess.run(command, capture_output=True, text=True)
    found = re.search(r"error: .*generate it with --target ([\w-]+)", run.stderr)
    assert (run.returncode != 0) == bool(found) == bool(run.stderr), run.stderr
    return found and found[1]


@pytest.mark.parametrize("compiler", ["arm-none-eabi-gcc", "clang"])
def test_each_arm_build_is_accepted_or_sent_to_its_target(folder, require, tmp_path, compiler):
    driver = [require(compiler), *["--target=arm-none-eabi"] * (compiler == "clang")]
    caller, kernels, own = tmp_path / "main.c", tmp_path / "kernels.o", tmp_path / "main.o"
    caller.write_text("void x_fp_mul(void); void start(void) { x_fp_mul(); }\n")
    for target, flags, right in BUILDS:
        command = [*driver, *f"-mcpu={flags} -Wundef -c".split()]
        source = folder(P, target) / "x_fp_kernels.S"
        assert advice(*command, source, "-o", kernels) == right, (target, flags)
        if not right and compiler != "clang":  # GNU ld compares the objects' profiles and ABIs
            subprocess.run([*command, caller, "-o", own], check=True)
            link = [require("arm-none-eabi-ld"), "--fatal-warnings", "-e", "start", own, kernels]
            subprocess.run([*link, "-o", tmp_path / "image"], check=True)


@pytest.mark.parametrize(
    ("target", "triple", "right"),
    [
        ("cortex-m4", "x86_64-linux-gnu", "x86-64"),
        ("armv7-a", "aarch64-linux-gnu", "c64"),
        ("x86-64", "i686-linux-gnu", "c32"),
    ],
)
def test_another_architecture_is_sent_to_its_target(folder, require, target, triple, right):
    source = folder(P, target) / "x_fp_kernels.S"
    assert advice(require("clang"), f"--target={triple}", "-E", source) == right


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(
    ("made_for", "built_for"),
    [
        ("cortex-m4", "cortex-m0plus"),
        ("cortex-m4", "cortex-m3"),
        ("cortex-m4f", "cortex-m4"),
        ("armv7-a", "armv5"),
        ("armv5", "cortex-m4"),
        ("armv5", "cortex-m0plus"),
        ("x86-64", "armv7-a"),
        ("cortex-m0plus", "x86-64"),
    ],
)
def test_a_build_for_the_wrong_core_stops_and_names_the_right_target(
    folder, tmp_path, made_for, built_for, compiler
):
    build, kernels = Build(built_for, compiler), folder("p224", made_for) / "x_fp_kernels.S"
    command = [*build.driver, *build.flags, "-c", kernels]

    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    first = next(x for x in done.stderr.splitlines() if "error" in x)
    assert done.returncode and re.search(rf"--target {built_for}(?![\w-])", first), first
