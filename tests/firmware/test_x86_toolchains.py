"""What goes wrong with assembly on x86-64: linkers, other systems and older CPUs."""

import re

import pytest

from firmware.answers import answers_image
from firmware.elf import disassembly, read_elf, symbols
from firmware.images import COMPILERS, PROGRAMS, WARNINGS, Board, Build, boot, run
from limbsmith.emit.manifest import read_manifest

CPUS = ("Nehalem", "Haswell", "Broadwell")  # neither MULX nor ADX; MULX alone; both
ENDBR64 = bytes.fromhex("f30f1efa")


@pytest.fixture
def fused(folder):
    generated = folder("bn158", "x86-64")
    assert read_manifest(generated).fused
    return generated


@pytest.mark.parametrize("curve_id", ["p224", "bn158", "sidh_toy"])
def test_the_base_target_gives_the_same_answers_on_every_cpu(folder, tmp_path, curve_id):
    build = Build("x86-64-base", level="-O2")
    image, wanted = answers_image(build, folder(curve_id, build.target), curve_id, tmp_path)

    assert [boot(Board(x), image) for x in CPUS] == [wanted] * 3


@pytest.mark.parametrize("compiler", COMPILERS)
def test_the_adx_target_says_that_an_older_cpu_is_unsupported(fused, tmp_path, compiler):
    """LTO must not move a kernel's call above the question."""
    image, wanted = answers_image(Build("x86-64", compiler, lto=True), fused, "bn158", tmp_path)

    for cpu in CPUS[:2]:
        assert boot(Board(cpu), image, status=1) == {"cpu": "unsupported"}
    assert boot(Board(CPUS[2]), image) == wanted


@pytest.mark.parametrize("compiler", COMPILERS)
@pytest.mark.parametrize("flags", [(), ("-DX_NO_FUSE",)], ids=str)
def test_a_shared_library_has_pure_text_no_executable_stack_and_cet(
    fused, tmp_path, compiler, flags
):
    build = Build("x86-64", compiler, "-O1", extra=("-fPIC", "-fcf-protection", *flags))
    sources = [fused / x for x in read_manifest(fused).sources if not (flags and "fused" in x)]
    objects, library = build.compile(sources, tmp_path), tmp_path / "x.so"
    strict = "-Wl,-z,text,-z,defs,-z,cet-report=error,--fatal-warnings"
    run(compiler, "-shared", "-nostdlib", strict, *objects, "-o", library)

    elf = read_elf(library)
    (stack,) = elf.iter_segments("PT_GNU_STACK")
    assert stack["p_flags"] == 6  # read and write
    assert "IBT, SHSTK" in run("readelf", "-n", library)
    entries = [
        x for x in symbols(library) if tuple(x["st_info"].values()) == ("STB_GLOBAL", "STT_FUNC")
    ]
    assert "x_fp_mul" in {x.name for x in entries}
    for entry in entries:
        elf.stream.seek(next(elf.address_offsets(entry["st_value"])))
        assert elf.stream.read(4) == ENDBR64, entry.name


def test_c_with_the_windows_convention_calls_the_kernels_rightly(fused, tmp_path):
    """Windows has no red zone, so nothing may lie below rsp either."""
    build = Build("x86-64", "gcc", "-O2", extra=("-mabi=ms", "-D_WIN32", "-mno-red-zone"))
    image, wanted = answers_image(build, fused, "bn158", tmp_path)

    assert boot(build.board, image) == wanted
    kernels = disassembly(build, *tmp_path.glob("*_kernels.o"))
    assert kernels and not [x for x in kernels if re.search(r"-0x\w+\(%rsp\)(?!,%rsp)", x)]


@pytest.mark.parametrize(
    ("system", "link", "symbol"),
    [
        ("x86_64-w64-mingw32", ("-flavor", "gnu", "-m", "i386pep", "-e", "x_selftest"), "x_fp_mul"),
        (
            "x86_64-apple-macos11",
            (
                "-flavor",
                "darwin",
                "-arch",
                "x86_64",
                "-dylib",
                "-platform_version",
                "macos",
                "11",
                "11",
            ),
            "_x_fp_mul",
        ),
    ],
    ids=["windows", "macos"],
)
def test_it_links_for_another_system(fused, tmp_path, system, link, symbol):
    """No library of that system is here, so Windows' probe for the C's large frames is left out."""
    flags = (f"--target={system}", "-ffreestanding", *["-mno-stack-arg-probe"] * ("w64" in system))
    build = Build("x86-64", "clang", "-O1", extra=flags)
    objects = build.compile_folder(fused, tmp_path)

    run("lld", *link, *objects, "-o", "linked", cwd=tmp_path)

    assert f"\0{symbol}_wide\0".encode() in (tmp_path / "x_fp_kernels.o").read_bytes()


@pytest.mark.parametrize(("curve_id", "target"), [("bn158", "x86-64"), ("p224", "x86-64-base")])
def test_rbp_can_be_left_to_the_profiler(folder, tmp_path, curve_id, target):
    build = Build(target, frame_pointer=True)
    image, wanted = answers_image(
        build, folder(curve_id, target, reserve="rbp"), curve_id, tmp_path
    )

    kernels = " ".join(disassembly(build, *tmp_path.glob("*_kernels.o")))
    assert "%rbx" in kernels and not re.search(r"%[re]?bpl?\b", kernels)
    assert boot(build.board, image) == wanted


@pytest.mark.parametrize("compiler", COMPILERS)
def test_three_folders_link_into_one_cpp_program_beside_openssl(folder, tmp_path, compiler):
    folders = [
        folder("bn158", "x86-64-base", name="bn"),
        folder("secp256r1", "x86-64-base", name="ec"),
        folder("sidh_toy", "c64", name="bn_fp"),
    ]
    build, objects = Build("x86-64-base", compiler, "-O0"), []
    for generated in folders:
        (work := tmp_path / generated.name).mkdir()
        objects += build.compile_folder(generated, work)
    driver = {"gcc": "g++", "clang": "clang++"}[compiler]
    flags = ["-std=c++11", *WARNINGS, *(f"-I{x}" for x in folders)]
    run(driver, *flags, PROGRAMS / "beside_openssl.cpp", *objects, "-lcrypto", cwd=tmp_path)

    said = run(tmp_path / "a.out", *(f"{read_manifest(x).field.p:x}" for x in folders))

    assert said == "1 1 1\n1 1 1\n"
