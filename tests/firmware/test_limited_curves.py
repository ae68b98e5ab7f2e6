"""Whole folders under --reserve, --execute-only and --section, with their C and at large sizes."""

import subprocess

import pytest
from elftools.elf.elffile import ELFFile

from limbsmith import api

SCRIPT = """SECTIONS {
    .text 0x1000 : { *(.text .text.* .rodata .rodata.*) }
    .fast 0x20000000 : { *(.fast.*) }
}
"""


@pytest.mark.parametrize(
    ("id", "target", "reserve"),
    [
        ("sidh_toy", "cortex-m0plus", "r7,r9"),
        ("bn158_p", "cortex-m4f", "r9,r11"),
        ("p256", "armv7-a", "r9"),
        ("sidh_toy", "x86-64", "rbp"),
    ],
)
def test_check_builds_the_c_within_the_limits_too(folder, require, id, target, reserve):
    for tool in ("arm-none-eabi-gcc", "gcc", "clang"):
        require(tool)
    path = folder(id, target, reserve=reserve, execute_only=True, section=".fast")
    report = api.check(path, cases=2)
    assert report.ok, report.failures
    assert not [x for x in report.notes if "compiler" in x]


def test_a_linker_script_collects_the_section_and_drops_what_is_unused(folder, require, tmp_path):
    path = folder("bn158_p", "cortex-m4f", reserve="r9,r11", execute_only=True, section=".fast")
    (tmp_path / "script").write_text(SCRIPT)
    flags = "-mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard -Os -mpure-code -nostdlib"
    link = "-Tscript -Wl,--gc-sections,--fatal-warnings,-e,x_fp_inv -o image"
    command = [require("arm-none-eabi-gcc"), *flags.split(), *path.glob("*.[cS]"), *link.split()]
    subprocess.run(command, cwd=tmp_path, check=True)
    with (tmp_path / "image").open("rb") as stream:
        elf = ELFFile(stream)
        symbols = elf.get_section_by_name(".symtab").iter_symbols()
        functions = {x.name: x["st_value"] for x in symbols if x["st_info"]["type"] == "STT_FUNC"}
        assert elf.get_section_by_name(".fast")["sh_flags"] & 0x20000000  # SHF_ARM_PURECODE
    assert {"x_fp_inv", "x_fp_mul"} <= functions.keys() and "x_fp_wide_half" not in functions
    assert min(functions.values()) >= 0x20000000


def test_an_x86_frame_of_over_a_page_is_probed_and_proved(folder):
    text = (folder("bn_p638", "x86-64") / "x_fused_kernels.S").read_text()
    assert "leaq -0x1000(%rsp), %rsp\n    movq %rsp, (%rsp)" in text
