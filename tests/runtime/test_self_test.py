"""x_selftest notices a wrong constant wherever it is, and an older CPU."""

import ctypes
import re
import subprocess

import pytest

from runtime.damage import make_writable
from runtime.host_library import HostLibrary, unity_sources

TABLES = {
    "fp_modulus": 1,
    "fp_stored_one": 1,
    "fp_factor_squared": 1,
    "fp_root_of_unity": 1,
    "fp_test_operands": 8,
}


@pytest.mark.parametrize("reduction", ["montgomery", "sparse"])
def test_any_wrong_byte_in_any_table_is_noticed(folder, require, tmp_path, reduction) -> None:
    require("gcc")
    generated = folder("p224", "c32", profile="small", reduction=reduction)
    library = HostLibrary(generated, tmp_path, {'visibility("hidden")': 'visibility("protected")'})
    sizes = {table: count * library.size for table, count in TABLES.items()}
    header = (generated / "x_fp_constants.h").read_text()
    for chain, steps in re.findall(r"#define X_(FP_\w+_CHAIN)_STEPS (\d+)", header):
        sizes[chain.lower()] = 4 * int(steps)
    assert len(sizes) == 7

    for table, size in sizes.items():
        data = (ctypes.c_uint8 * size).in_dll(ctypes.CDLL(str(tmp_path / "field.so")), f"x_{table}")
        make_writable(data)
        for i in range(size):
            data[i] ^= 1 << i % 8
            assert not library.call("selftest"), f"{table}[{i}]"
            data[i] ^= 1 << i % 8
    assert library.call("selftest")


@pytest.mark.parametrize(
    "edit",
    [
        {"FP_DIVSTEPS 588": "FP_DIVSTEPS 587"},  # too slight to change any answer
        {"FP_BITS 255": "FP_BITS 254"},
        {"x_fp_neg(&other, &x);": "x_fp_half(&x, &x); x_fp_neg(&other, &x);"},
    ],
)
def test_a_wrong_macro_or_function_is_noticed(folder, require, tmp_path, edit) -> None:
    require("gcc")
    assert not HostLibrary(folder("p25519", "x86-64-base", prove=False), tmp_path, edit).call(
        "selftest"
    )


@pytest.mark.parametrize(("cpu", "status"), [("Nehalem", 0), ("Haswell", 0), ("Broadwell", 3)])
def test_an_older_cpu_is_reported_and_does_not_trap(folder, require, tmp_path, cpu, status) -> None:
    generated = folder("goldilocks", "x86-64")
    main = tmp_path / "main.c"
    main.write_text(
        '#include "x.h"\nint main(void) { return x_cpu_supported() + 2 * x_selftest(); }'
    )
    sources = [main, *unity_sources(generated, tmp_path)]
    subprocess.run([require("gcc"), f"-I{generated}", *sources], cwd=tmp_path, check=True)

    run = [require("qemu-x86_64"), "-cpu", cpu, tmp_path / "a.out"]
    assert subprocess.run(run, capture_output=True, check=False).returncode == status
