import sys

import pytest

from limbsmith.errors import InputError, MissingToolError
from limbsmith.verify.building.toolchain import VARIABLE, Platform, find_toolchain
from limbsmith.verify.check import check_folder

M0 = Platform("thumb", "cortex-m0plus")


@pytest.fixture
def only(tmp_path, monkeypatch):
    """Make it seem that the named programs are all that is installed."""

    def install(*names):
        for name in names:
            (tmp_path / name).touch(mode=0o755)
        monkeypatch.setenv("PATH", str(tmp_path))
        monkeypatch.delenv(VARIABLE, raising=False)
        monkeypatch.setitem(sys.modules, "ziglang", None)

    return install


@pytest.mark.parametrize(
    ("installed", "compiler", "linker"),
    [
        ("clang ld.lld arm-none-eabi-gcc arm-none-eabi-ld", "clang", "ld.lld"),
        ("clang arm-none-eabi-ld", "clang", "arm-none-eabi-ld"),
        ("gcc arm-none-eabi-gcc arm-none-eabi-ld", "arm-none-eabi-gcc", "arm-none-eabi-ld"),
    ],
)
def test_clang_is_preferred_with_either_linker(only, tmp_path, installed, compiler, linker):
    only(*installed.split())
    toolchain = find_toolchain(M0)
    assert (toolchain.driver, toolchain.linker) == (
        (str(tmp_path / compiler),),
        (str(tmp_path / linker),),
    )


def test_a_compiler_without_a_linker_is_missing_and_the_message_says_what_to_install(only):
    only("clang", "gcc")
    with pytest.raises(
        MissingToolError, match=r"(?s)cortex-m0plus.*clang lld.*pip install ziglang"
    ):
        find_toolchain(M0)


def test_the_variable_allows_no_substitute(only, monkeypatch):
    only("clang", "ld.lld")
    monkeypatch.setenv(VARIABLE, "gcc")
    with pytest.raises(MissingToolError, match="gcc-arm-none-eabi"):
        find_toolchain(M0)
    monkeypatch.setenv(VARIABLE, "tcc")
    with pytest.raises(InputError, match="clang, gcc, zig"):
        find_toolchain(M0)


def test_gcc_alone_builds_and_checks(folder, require, monkeypatch):
    require("arm-none-eabi-gcc")
    monkeypatch.setenv(VARIABLE, "gcc")
    report = check_folder(folder("mersenne61", "cortex-m0plus"), cases=20)
    assert report.ok, "\n".join(map(str, report.failures))
    assert report.compiler.startswith("arm-none-eabi-gcc")
