"""Whole folders under --reserve, --execute-only and --section, with their C and at large sizes."""

import re
import subprocess

import pytest
from elftools.elf.elffile import ELFFile

from firmware.answers import answers_image
from firmware.elf import disassembly, read_elf
from firmware.images import COMPILERS, PROGRAMS, Build, boot
from limbsmith import api

SHF_ARM_PURECODE = 0x20000000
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
        assert elf.get_section_by_name(".fast")["sh_flags"] & SHF_ARM_PURECODE
    assert {"x_fp_inv", "x_fp_mul"} <= functions.keys() and "x_fp_wide_half" not in functions
    assert min(functions.values()) >= 0x20000000


def test_an_x86_frame_of_over_a_page_is_probed_and_proved(folder):
    text = (folder("bn_p638", "x86-64") / "x_fused_kernels.S").read_text()
    assert "leaq -0x1000(%rsp), %rsp\n    movq %rsp, (%rsp)" in text


@pytest.mark.parametrize(
    ("curve_id", "target", "compiler", "reserve"),
    [
        ("bn158", "cortex-m0plus", "gcc", "r9"),
        ("bn158", "cortex-m4f", "clang", "r9"),
        pytest.param("sidh_toy", "cortex-m4", "gcc", "r9", marks=pytest.mark.quick),
        ("p224", "cortex-m4", "gcc", None),
    ],
)
def test_interrupts_find_r9_alone_and_nothing_below_sp(
    folder, tmp_path, curve_id, target, compiler, reserve
):
    build = Build(target, compiler, "-O1", gc=True, extra=("-ffixed-r9",))
    image = build.image(
        folder(curve_id, target, reserve=reserve), PROGRAMS / "interrupted.c", tmp_path
    )

    said = boot(build.board, image, "-icount", "shift=4")

    assert said["failed"] == "0"
    assert said["lost_below_sp"] != "0", "the interrupts would not have shown the fault"
    assert (said["r9_changed"] == "0") == bool(reserve)


@pytest.mark.parametrize(
    ("target", "reserve"),
    [
        pytest.param("cortex-m0plus", "r7,r9", marks=pytest.mark.quick),
        ("cortex-m4f", "r7,r9"),
        ("armv5", "r9,fp"),
        ("armv7-a", "r9"),
    ],
)
def test_reserved_registers_are_in_no_instruction(folder, tmp_path, target, reserve):
    generated, build = folder("p224", target, reserve=reserve), Build(target, frame_pointer=True)
    image, wanted = answers_image(build, generated, "p224", tmp_path)

    used = set(re.findall(r"\w+", " ".join(disassembly(build, tmp_path / "x_fp_kernels.o"))))
    assert "r4" in used and not used & set(reserve.replace("fp", "r11").split(","))
    assert boot(build.board, image) == wanted


@pytest.mark.parametrize(
    ("curve_id", "target", "compiler", "flag"),
    [
        ("bn158", "cortex-m0plus", "gcc", "-mpure-code"),
        pytest.param("bn158", "cortex-m4f", "clang", "-mexecute-only", marks=pytest.mark.quick),
        ("p224", "cortex-m4", "gcc", "-mpure-code"),
        ("p224", "cortex-m3", "clang", "-mexecute-only"),
    ],
)
def test_execute_only_code_holds_no_data(folder, tmp_path, curve_id, target, compiler, flag):
    generated = folder(curve_id, target, execute_only=True)
    build = Build(target, compiler, extra=(flag,))
    image, wanted = answers_image(build, generated, curve_id, tmp_path)

    for path in tmp_path.glob("x_*.o"):
        code = [x for x in read_elf(path).iter_sections() if x.name.startswith(".text.")]
        assert all(x["sh_flags"] & SHF_ARM_PURECODE for x in code), path.name
        loads = [x for x in disassembly(build, path) if re.match(r"\.word|adr|tb[bh]|.*\[pc", x)]
        assert not loads, path.name
    assert boot(build.board, image) == wanted


@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_named_section_holds_all_the_code(folder, tmp_path, compiler):
    generated, build = folder("p224", "cortex-m4", section=".ramfunc"), Build("cortex-m4", compiler)

    sections = (x for path in build.compile_folder(generated, tmp_path) for x in code_of(path))

    assert {x.split(".")[1] for x in sections} == {"ramfunc"}


def code_of(path):
    sections = read_elf(path).iter_sections()
    return [x.name for x in sections if x["sh_flags"] & 4 and x["sh_size"]]
