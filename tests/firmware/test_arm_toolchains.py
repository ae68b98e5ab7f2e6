"""What goes wrong with assembly on ARM, beyond what the build matrix covers."""

import re

import pytest

from firmware.elf import names, read_elf, symbols, writable_bytes
from firmware.images import BOARDS, COMPILERS, PROGRAMS, Build, boot
from limbsmith.api import costs

ARM = [x for x, board in BOARDS.items() if board.cpu and x != "c32"]


@pytest.mark.quick
@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("prime", ["bls12_381", "modp2048"])
def test_long_primes_stay_within_the_reach_of_thumb_1(folder, tmp_path, prime, compiler):
    generated = folder(prime, "cortex-m0plus", field_only=True)

    assert Build("cortex-m0plus", compiler).assemble_folder(generated, tmp_path)


@pytest.mark.quick
@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("target", ARM)
def test_kernels_are_typed_functions_in_unified_syntax(folder, tmp_path, target, compiler):
    """The type lets a linker switch state. An assembler that adds no IT still accepts them."""
    generated = folder("p224", target)
    (kernels,) = Build(target, compiler).assemble_folder(
        generated, tmp_path, "-Wa,-mimplicit-it=arm"
    )

    exported = [x for x in symbols(kernels) if x["st_info"]["bind"] == "STB_GLOBAL"]
    assert "x_fp_mul" in {x.name for x in exported}
    assert {x["st_info"]["type"] for x in exported} == {"STT_FUNC"}
    assert {x["st_value"] & 1 for x in exported} == {BOARDS[target].is_cortex_m}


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


@pytest.mark.quick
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
    generated = folder("goldilocks", build.target)
    compiled = build.compile_folder(generated, tmp_path)

    def paths(*flags):
        flags += (f"-DSECRET_ADDRESS={address:#x}",)
        image = build.image(generated, PROGRAMS / "secret.c", tmp_path, *flags, compiled=compiled)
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
        pytest.param(
            Build("cortex-m0plus", "gcc", "-Os", lto=True, gc=True), marks=pytest.mark.quick
        ),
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
