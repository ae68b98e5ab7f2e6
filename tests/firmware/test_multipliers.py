"""Cores whose multiplier is slow or leaks."""

import re
import subprocess

import pytest

from firmware.elf import disassembly
from firmware.images import COMPILERS, Build
from limbsmith import api


def test_a_cortex_m3_gets_no_long_multiply_in_its_kernels_or_its_c(folder, require, tmp_path):
    path = folder("mersenne127", "cortex-m3")
    assert "long multiplies end early" in (path / "x.h").read_text().replace("\n * ", " ")
    sources = [path / x for x in ("x_fp_kernels.S", "x_fp_inv.c", "x_fp_convert.c")]
    command = [require("arm-none-eabi-gcc"), "-mcpu=cortex-m3", "-O2", "-r", "-nostdlib"]
    subprocess.run([*command, *sources, "-o", tmp_path / "o"], check=True)
    dump = [require("arm-none-eabi-objdump"), "-d", tmp_path / "o"]
    listing = subprocess.run(dump, check=True, capture_output=True, text=True).stdout
    assert "muls" in listing and not re.search(r"\t[us](mull|mlal|div)", listing)


def test_the_slow_multiplier_gets_kernels_that_are_faster_on_it(tmp_path):
    targets, costs = tmp_path / "targets.yaml", []
    targets.write_text("format: 1\ntargets:\n  as-is: {extends: m0+, emulator: m0plus-mul32}\n")
    for target in ("cortex-m0plus-mul32", "as-is"):
        path = tmp_path / target
        api.generate("mersenne61", target=target, targets=targets, output=path, prove=False)
        (row,) = api.bench(path, only="fp_mul").operations
        costs.append(row.cost)
    assert costs[0] < 0.9 * costs[1]


def mnemonics(build, *objects):
    return {x.split()[0].partition(".")[0] for x in disassembly(build, *objects) if x}


@pytest.mark.quick
@pytest.mark.parametrize(
    ("target", "used"),
    [("armv5", {"umull", "umlal"}), ("cortex-m3", set()), ("cortex-m4", {"umull", "umaal"})],
)
def test_a_core_gets_only_long_multiplies_that_it_has_and_that_do_not_leak(
    folder, tmp_path, target, used
):
    build = Build(target)
    objects = build.assemble_folder(folder("p224", target), tmp_path)

    found = {x[:5] for x in mnemonics(build, *objects)} & {"umull", "umlal", "umaal", "smull"}
    assert found == used


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(("curve_id", "profile"), [("p224", "fast"), ("bn158", "small")])
def test_the_c_has_no_long_multiply_on_cortex_m3(folder, tmp_path, curve_id, profile, compiler):
    build = Build("cortex-m3", compiler, "-O2")
    objects = build.compile_folder(folder(curve_id, build.target, profile=profile), tmp_path)

    leaking = {"umull", "umlal", "smull", "smlal", "udiv", "sdiv"}
    assert not [x.name for x in objects if mnemonics(build, x) & leaking]
