"""`bench` says how it found each figure, and its counts agree with the generator's."""

import pytest

from limbsmith.emit.manifest import read_manifest
from limbsmith.verify.bench import bench_folder


@pytest.mark.slow
def test_arm_figures_are_counts_that_include_callees(folder):
    path = folder("mersenne127", "cortex-m0plus", prove=False)
    report = bench_folder(path)
    rows = {row.name: row for row in report.operations}
    assert (report.unit, report.measured) == ("cycles", False)
    assert "m0plus timing model" in report.method
    for kernel in read_manifest(path).kernels:
        row = rows[kernel.name]
        assert (row.cost, row.stack_bytes) == (kernel.cost, kernel.stack_bytes), kernel.name
    assert all(x.stack_bytes >= x.stack_seen_bytes for x in report.operations)
    assert rows["fp_pow"].code_bytes > rows["fp_mul"].code_bytes + rows["fp_sqr"].code_bytes
    assert rows["fp_add"].code_bytes < rows["fp_mul"].code_bytes
    assert rows["fp_pow"].stack_bytes > rows["fp_mul"].stack_bytes


def test_a_core_without_a_timing_model_gives_instructions(folder):
    report = bench_folder(folder("babybear", "armv7-a", prove=False), only=["fp_mul", "fp_inv"])
    assert report.unit == "instructions"
    assert all(row.cost == row.instructions for row in report.operations)


def test_portable_c_is_measured(folder):
    report = bench_folder(folder(3329, "c32"), only=["fp_mul", "fp_inv", "fp_from_bytes"])
    assert report.measured
    assert all(row.cost > 0 and row.instructions is None for row in report.operations)
