"""A folder inside someone else's build."""

import subprocess
from pathlib import Path

import pytest

from runtime.curve_program import STRICT
from runtime.host_library import unity_sources

# 2 * 3 = 6 in both fields, whose names differ only by what every symbol has after the name.
TWO_FIELDS = """
#include "a.h"
#include "a_fp.h"

int main(void)
{
    a_fp x, y;
    a_fp_fp u, v;
    uint8_t first[A_FP_BYTES], second[A_FP_FP_BYTES];

    a_fp_from_u32(&x, 2), a_fp_from_u32(&y, 3), a_fp_mul(&x, &x, &y), a_fp_to_bytes(first, &x);
    a_fp_fp_from_u32(&u, 2), a_fp_fp_from_u32(&v, 3), a_fp_fp_mul(&u, &u, &v);
    a_fp_fp_to_bytes(second, &u);
    return !(a_selftest() && a_fp_selftest() && first[A_FP_BYTES - 1] == 6 && second[1] == 6);
}
"""


def run(*command: str | Path, cwd: Path) -> str:
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def two_fields(folder) -> tuple[Path, Path]:
    return folder("goldilocks", "x86-64-base", name="a"), folder(3329, "c32", name="a_fp")


def test_two_folders_link_into_a_cpp_program_through_make(two_fields, require, tmp_path) -> None:
    (tmp_path / "main.cpp").write_text(TWO_FIELDS)
    (tmp_path / "Makefile").write_text(
        f"include {two_fields[0]}/a.mk {two_fields[1]}/a_fp.mk\n"
        "VPATH = $(A_DIR) $(A_FP_DIR)\n"
        f"CPPFLAGS = -I$(A_DIR) -I$(A_FP_DIR) {' '.join(STRICT)}\n"
        "main: main.o $(notdir $(A_OBJECTS) $(A_FP_OBJECTS))\n"
    )
    run(require("make"), f"CC={require('gcc')}", f"CXX={require('g++')}", cwd=tmp_path)
    run(tmp_path / "main", cwd=tmp_path)


@pytest.mark.slow
def test_a_c_only_cmake_project_gets_the_assembly_too(two_fields, require, tmp_path) -> None:
    (tmp_path / "main.c").write_text(TWO_FIELDS)
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.13)\nproject(user C)\n"
        f'include("{two_fields[0]}/a.cmake")\ninclude("{two_fields[1]}/a_fp.cmake")\n'
        "add_executable(main main.c)\ntarget_link_libraries(main a a_fp)\n"
    )
    run(require("cmake"), "-B", "build", cwd=tmp_path)
    run(require("cmake"), "--build", "build", cwd=tmp_path)
    run(tmp_path / "build" / "main", cwd=tmp_path)


@pytest.mark.parametrize(
    ("compiler", "language"), [("gcc", "c99"), ("clang", "c2x"), ("g++", "c++11")]
)
def test_it_needs_nothing_and_unused_code_is_dropped(
    folder, require, tmp_path, compiler, language
) -> None:
    generated = folder("p224", "x86-64")
    unity, assembly = unity_sources(generated, tmp_path)
    flags = [f"-std={language}", "-O3", "-fno-stack-protector", *STRICT, f"-I{generated}"]
    run(require(compiler), *flags, "-c", unity, assembly, cwd=tmp_path)
    objects = list(tmp_path.glob("*.o"))

    def symbols(*options: str) -> str:
        run(require("ld"), "-e", "x_fp_to_bytes", *options, *objects, cwd=tmp_path)
        return run(require("nm"), "--extern-only", "a.out", cwd=tmp_path)

    assert " x_fp_sqrt\n" in symbols()
    kept = symbols("--gc-sections")
    assert not any(unused in kept for unused in ("sqrt", "chain", "fp_inv", "from_bytes"))


@pytest.mark.parametrize("p", [13, 65537])  # one level of the square root's stack, and several
def test_gcc_finds_no_index_out_of_bounds(folder, require, tmp_path, p) -> None:
    unity, _ = unity_sources(generated := folder(p, "x86-64-base"), tmp_path)
    for level in ("-O2", "-O3"):
        run(require("gcc"), level, *STRICT, f"-I{generated}", "-c", unity, cwd=tmp_path)


@pytest.mark.parametrize("call", ["x_fp_from_bytes(a, in)", "x_fp_sqrt(a, a)", "x_selftest()"])
def test_ignoring_a_refusal_draws_a_warning(folder, require, tmp_path, call) -> None:
    source = tmp_path / "main.c"
    source.write_text(f'#include "x.h"\nvoid f(x_fp *a, const uint8_t *in) {{ {call}; }}\n')
    command = [require("gcc"), f"-I{folder('p224', 'x86-64')}", "-c", source]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert "-Wunused-result" in done.stderr
