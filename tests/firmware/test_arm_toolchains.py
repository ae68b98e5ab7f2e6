"""What goes wrong with assembly on ARM, beyond what the build matrix covers."""

import re
import subprocess

import pytest

from firmware.answers import answers_image
from firmware.elf import disassembly, names, read_elf, symbols, writable_bytes
from firmware.images import BOARDS, PROGRAMS, Build, boot
from limbsmith.api import costs

COMPILERS = ("gcc", "clang")
ARM = [x for x, board in BOARDS.items() if board.cpu and x != "c32"]
SHF_ARM_PURECODE = 0x20000000


def assemble(build, generated, work, *flags):
    return build.compile(sorted(generated.glob("*.S")), work, *flags)


def mnemonics(build, *objects):
    return {x.split()[0].partition(".")[0] for x in disassembly(build, *objects) if x}


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("prime", ["bls12_381", "modp2048"])
def test_long_primes_stay_within_the_reach_of_thumb_1(folder, tmp_path, prime, compiler):
    generated = folder(prime, "cortex-m0plus", field_only=True)

    assert assemble(Build("cortex-m0plus", compiler), generated, tmp_path)


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("target", ARM)
def test_kernels_are_typed_functions_in_unified_syntax(folder, tmp_path, target, compiler):
    """The type lets a linker switch state. An assembler that adds no IT still accepts them."""
    generated = folder("p224", target)
    (kernels,) = assemble(Build(target, compiler), generated, tmp_path, "-Wa,-mimplicit-it=arm")

    exported = [x for x in symbols(kernels) if x["st_info"]["bind"] == "STB_GLOBAL"]
    assert "x_fp_mul" in {x.name for x in exported}
    assert {x["st_info"]["type"] for x in exported} == {"STT_FUNC"}
    assert {x["st_value"] & 1 for x in exported} == {BOARDS[target].is_cortex_m}


@pytest.mark.parametrize(
    ("target", "used"),
    [("armv5", {"umull", "umlal"}), ("cortex-m3", set()), ("cortex-m4", {"umull", "umaal"})],
)
def test_a_core_gets_only_long_multiplies_that_it_has_and_that_do_not_leak(
    folder, tmp_path, target, used
):
    objects = assemble(build := Build(target), folder("p224", target), tmp_path)

    found = {x[:5] for x in mnemonics(build, *objects)} & {"umull", "umlal", "umaal", "smull"}
    assert found == used


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize(("curve_id", "profile"), [("p224", "fast"), ("bn158", "small")])
def test_the_c_has_no_long_multiply_on_cortex_m3(folder, tmp_path, curve_id, profile, compiler):
    build = Build("cortex-m3", compiler, "-O2")
    objects = build.compile_folder(folder(curve_id, build.target, profile=profile), tmp_path)

    leaking = {"umull", "umlal", "smull", "smlal", "udiv", "sdiv"}
    assert not [x.name for x in objects if mnemonics(build, x) & leaking]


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


@pytest.mark.parametrize(
    ("curve_id", "target", "compiler", "reserve"),
    [
        ("bn158", "cortex-m0plus", "gcc", "r9"),
        ("bn158", "cortex-m4f", "clang", "r9"),
        ("sidh_toy", "cortex-m4", "gcc", "r9"),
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
    [("cortex-m0plus", "r7,r9"), ("cortex-m4f", "r7,r9"), ("armv5", "r9,fp"), ("armv7-a", "r9")],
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
        ("bn158", "cortex-m4f", "clang", "-mexecute-only"),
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


@pytest.mark.parametrize("lto", [False, True])
@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("target", ["cortex-m0plus", "x86-64"])
def test_an_image_that_only_adds_has_no_other_function_or_constant(
    folder, tmp_path, target, compiler, lto
):
    """No -ffunction-sections is given."""
    generated = folder("sidh_toy", target)
    image = Build(target, compiler, lto=lto, gc=True).image(
        generated, PROGRAMS / "only_add.c", tmp_path
    )

    assert {x for x in names(image) if re.match(r"x_\w+$", x)} == {"x_fp_add"}
    if not lto:
        assert not any(map(writable_bytes, tmp_path.glob("x_*.o")))
    contents = b"".join(x.data() for x in read_elf(image).iter_sections() if x["sh_flags"] & 2)
    assert len(contents.strip(b"\0")) < 1024


@pytest.mark.parametrize(
    "build",
    [
        Build("cortex-m0plus", "clang", "-O2"),
        Build("cortex-m0plus", "clang", "-O2", lto=True),
        Build("cortex-m0plus", "gcc", "-O3", lto=True),
        Build("cortex-m3", "clang", "-Os", lto=True),
        Build("cortex-m4", "gcc", "-O2", lto=True),
    ],
    ids=str,
)
def test_the_final_image_takes_one_path_for_every_secret(folder, tmp_path, build):
    address = 0x20003FF0 if build.board.machine == "microbit" else 0x20100000  # in unused RAM

    def paths(*flags):
        flags += (f"-DSECRET_ADDRESS={address:#x}",)
        image = build.image(
            folder("goldilocks", build.target), PROGRAMS / "secret.c", tmp_path, *flags
        )
        for secret in (0, 1, 7):  # 7 is no square
            loader = f"loader,addr={address:#x},data={secret},data-len=4"
            boot(build.board, image, "-device", loader, "-d", "exec,nochain", "-D", "trace")
            yield tuple(re.findall(r"\[\w+/(\w+)/", (tmp_path / "trace").read_text()))

    assert len(set(paths())) == 1
    assert len(set(paths("-DLEAK"))) == 3


@pytest.mark.parametrize(
    "build",
    [
        Build("cortex-m0plus", "gcc", "-O0", frame_pointer=True, gc=True),
        Build("cortex-m0plus", "gcc", "-Os", lto=True, gc=True),
        Build("cortex-m0plus", "clang", "-O3", lto=True, gc=True),
        Build("armv5", "clang", "-O2", thumb=True, gc=True),
    ],
    ids=str,
)
def test_the_published_stack_holds_in_the_callers_build(folder, tmp_path, build):
    """Under LTO the library is inlined into its caller, whose frame then grows."""
    generated = folder("bn158", build.target, profile="small")
    published = costs(generated, only="pairing", cc=build.driver, cflags=build.flags).stack_bytes
    start_up = 64  # the frames of board_start and firmware_main

    said = boot(build.board, build.image(generated, PROGRAMS / "stack.c", tmp_path))

    assert 0.8 * published < int(said["stack"]) <= published + start_up
