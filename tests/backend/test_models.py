"""The back end's sizes, stack and cycles against the assembler's and the emulator's."""

import json
import subprocess

import pytest
from elftools.elf.elffile import ELFFile

from limbsmith.api import bench
from limbsmith.spec.targets import find_target

ARM = ["armv5", "armv7-a", "cortex-m4", "cortex-m4f", "cortex-m0plus"]


def kernels_in(path):
    return {x["name"]: x for x in json.loads((path / "manifest.json").read_text())["kernels"]}


@pytest.mark.parametrize("target", ["x86-64", "x86-64-base", *ARM])
@pytest.mark.parametrize("assembler", ["clang", "gnu"])
def test_both_assemblers_give_the_stated_sizes(folder, require, tmp_path, target, assembler):
    path, cpu = folder("bn158_p", target), find_target(target).cpu
    if assembler == "clang":
        command = [require("clang"), f"--target={'arm-none-eabi' if cpu else 'x86_64-linux-gnu'}"]
    else:
        command = [require("arm-none-eabi-gcc" if cpu else "gcc")]
    command += [f"-mcpu={cpu}", "-DX_HAS_FPU"] if cpu else []
    output = tmp_path / "kernels.o"
    run = subprocess.run(
        [*command, "-c", path / "x_fp_kernels.S", "-o", output], capture_output=True, text=True
    )
    assert (run.returncode, run.stderr) == (0, "")
    with output.open("rb") as stream:
        elf = ELFFile(stream)
        sizes = {x.name: x["st_size"] for x in elf.get_section_by_name(".symtab").iter_symbols()}
        tables = {x.name: x["sh_size"] for x in elf.iter_sections()}
    for name, kernel in kernels_in(path).items():
        assert sizes[f"x_{name}"] + tables.get(f".rodata.x_{name}", 0) == kernel["code_bytes"], name


@pytest.mark.slow
@pytest.mark.parametrize(
    "target",
    [pytest.param(x, marks=[pytest.mark.long] * (x in ("armv7-a", "cortex-m4"))) for x in ARM],
)
@pytest.mark.usefixtures("kernels_alone")
def test_the_cost_table_agrees_with_the_emulator(folder, target):
    path = folder("bn158_p", target)
    stated = kernels_in(path)
    rows = bench(path, only=list(stated)).operations
    assert len(rows) == len(stated)
    for row in rows:
        # On ARM9 the table charges a stall before a conditional move, and two cycles for pushing
        # one register, where the emulator's model does not.
        slack = 4 if target == "armv5" else 0
        assert 0 <= stated[row.name]["cost"] - row.cost <= slack, row.name
        assert stated[row.name]["stack_bytes"] == row.stack_bytes, row.name
