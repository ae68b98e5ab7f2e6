"""Cores whose multiplier is slow or leaks."""

import re
import subprocess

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
