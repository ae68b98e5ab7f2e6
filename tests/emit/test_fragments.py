"""A folder's fragments, under the tools that read them. Zephyr's functions are stand-ins."""

import re
import shutil
import subprocess

import pytest
import yaml

from limbsmith import api
from limbsmith.spec.families import FAMILIES
from shared_folders import spec_file

MAIN = '#include "x.h"\nint main(void) { return !x_selftest(); }\n'
TINY = {
    "prime": {"p": 13},
    "binary": {"m": 8},
    "ternary": {"m": 4},
    "eta2": {"m": 7},
    "eta3": {"m": 5},
    "bn": {"u": 1},
    "bls12": {"u": -2},
    "isogeny": {"p": 11},
    "sidh": {"p": 431},
    "csidh": {"p": 419},
    "weierstrass": {"p": 67, "a": 29, "b": 14, "g": [0, 58], "r": 67},
    "montgomery": {"p": 11, "A": 5, "x": 3, "r": 3},
}
# What Zephyr does with a module: it reads Kconfig's choices, and adds the folder of `cmake`.
ZEPHYR = """
cmake_minimum_required(VERSION 3.20)
project(app C ASM)
add_library(zephyr_interface INTERFACE)
function(zephyr_include_directories)
    target_include_directories(zephyr_interface INTERFACE ${ARGV})
endfunction()
macro(zephyr_library_named name)
    set(ZEPHYR_CURRENT_LIBRARY ${name})
    add_library(${name} STATIC)
    target_link_libraries(${name} PUBLIC zephyr_interface)
    set_property(GLOBAL APPEND PROPERTY ZEPHYR_LIBS ${name})
endmacro()
function(zephyr_library_sources)
    target_sources(${ZEPHYR_CURRENT_LIBRARY} PRIVATE ${ARGV})
endfunction()

set(ZEPHYR_CURRENT_MODULE_DIR "${CMAKE_SOURCE_DIR}/module")
add_subdirectory("module/${MODULE_CMAKE}")
get_property(libraries GLOBAL PROPERTY ZEPHYR_LIBS)
message(STATUS "libraries: <${libraries}>")
add_executable(main main.c)
target_link_libraries(main ${libraries})
"""


@pytest.fixture
def native(folder):
    return folder("goldilocks", "x86-64-base")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.delenv("MAKEFLAGS", raising=False)  # `make -s test` would silence the build's log

    def output(*command):
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return output


def test_a_subdirectory_gets_the_core_from_the_flags_of_c(folder, require, run, tmp_path):
    shutil.copytree(folder("babybear", "cortex-m4", reduction="montgomery"), tmp_path / "a b")
    (tmp_path / "CMakeLists.txt").write_text(
        'cmake_minimum_required(VERSION 3.13)\nproject(user C)\nadd_subdirectory("a b")\n'
        'include("a b/x.cmake")\n'  # a second time
    )
    settings = {
        "SYSTEM_NAME": "Generic",
        "C_COMPILER": require("clang"),
        "C_COMPILER_TARGET": "arm-none-eabi",
        "C_FLAGS": "-std=c99 -mcpu=cortex-m4 -mthumb -ffreestanding -Werror",
        "TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
    }
    run(require("cmake"), "-B", "build", *(f"-DCMAKE_{k}={v}" for k, v in settings.items()))
    log = run(require("cmake"), "--build", "build", "--verbose")
    assert re.search(r"-mcpu=cortex-m4 -mthumb .*x_fp_kernels\.S", log)
    assert " T x_fp_mul\n" in run(require("nm"), "build/a b/libx.a")


def test_a_folder_named_zephyr_makes_its_parent_a_module(native, require, run, tmp_path):
    shutil.copytree(native, tmp_path / "module" / "zephyr")
    build = yaml.safe_load((tmp_path / "module/zephyr/module.yml").read_text())["build"]
    (option,) = re.findall(
        r"(?m)^config (\w+)$", (tmp_path / "module" / build["kconfig"]).read_text()
    )
    (tmp_path / "CMakeLists.txt").write_text(ZEPHYR)
    (tmp_path / "main.c").write_text(MAIN)
    configure = (require("cmake"), "-B", "build", f"-DMODULE_CMAKE={build['cmake']}")

    assert "libraries: <>" in run(*configure)
    run(*configure, f"-DCONFIG_{option}=y")
    run(require("cmake"), "--build", "build")
    run(tmp_path / "build" / "main")


def test_zephyr_is_told_to_save_the_fpu_only_where_kernels_use_it(folder):
    plain = folder("babybear", "cortex-m4", reduction="montgomery")
    assert "FPU" not in (plain / "Kconfig").read_text()
    assert "select FPU_SHARING" in (folder(3329, "cortex-m4f") / "Kconfig").read_text()


def test_the_list_for_an_ide_has_every_source_and_then_every_header(native):
    lines = (native / "x_files.txt").read_text().splitlines()
    headers = sorted(x.name for x in native.glob("x_*.h"))
    sources = sorted(x.name for x in native.glob("*.[cS]"))
    assert [x for x in lines if x and x[0] != "#"] == [*sources, "x.h", *headers]


@pytest.mark.parametrize("family", FAMILIES)
def test_every_file_but_the_json_names_its_licence_and_the_folder_is_clean(family, tmp_path):
    options = {
        "spec": spec_file({"family": family, **TINY[family]}, tmp_path),
        "target": "cortex-m4" if family == "montgomery" else "c64",
        "reduction": "auto" if "m" in TINY[family] else "montgomery",
        "hardened": family in ("bn", "weierstrass", "montgomery"),
    }
    made = api.generate("toy", output=tmp_path / "x", prove=False, **options).folder
    line = "SPDX-License-Identifier: MIT-0"
    without = [x.name for x in made.iterdir() if line not in x.read_text().partition("\n")[0]]
    assert without == ["manifest.json"]
    assert api.status(made).ok
