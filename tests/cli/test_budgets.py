"""--max-flash and --max-stack, and the figures of `bench --static` by which they are held."""

import re
import shlex
from pathlib import Path

import pytest

from folder_files import contents
from limbsmith.emit.tailoring import parse_tailoring, tailoring_from_data
from limbsmith.verify.building import toolchain

GEN = ("gen", "--prime", "2^61-1", "--name", "x", "--target", "cortex-m4", "--no-prove", "-o", "x")


@pytest.mark.slow
def test_the_smallest_is_named_and_then_fits_and_is_made_again_with_no_compiler(
    limbsmith, monkeypatch
):
    refused = limbsmith(*GEN, "--only", "fp_inv", "--max-flash", "100")
    assert refused.status == 2 and not Path("x").exists()
    found = re.search(r"needs ([\d,]+) bytes of flash \(([\d,]+) too many\)", refused.err)
    least, over = (int(x.replace(",", "")) for x in found.groups())
    assert over == least - 100

    made = limbsmith(*GEN, "--only", "fp_inv", "--max-flash", hex(least), "--json").document
    assert made["profile"] == "small" and made["fit"]["variants"][0]["flash_bytes"] > least
    sizes = limbsmith("bench", "x", "--static", "--only", "fp_inv", "--json").document
    assert sizes["flash_bytes"] == sizes["functions"][0]["flash_bytes"] == least

    monkeypatch.setattr(toolchain, "FAMILIES", {})
    monkeypatch.delenv(toolchain.VARIABLE, raising=False)
    assert limbsmith(*GEN, "--max-stack", "1k").status == 3
    assert limbsmith("status", "x").status == 0
    assert limbsmith(*shlex.split(made["command"])[1:-1], "again").status == 0
    assert contents("again") == contents("x")


def test_the_users_flags_give_the_figures(limbsmith, folder, require):
    path = folder("mersenne127", "cortex-m0plus", profile="small", only="x_fp_inv,fp_half")
    command = ("bench", path, "--only", "fp_inv", "--cc", require("arm-none-eabi-gcc"), "--json")
    loose = limbsmith(*command, "--cflags", "-O0 '-DWORDS=a; b'").document
    tight = limbsmith(*command, "--cflags", "-Os", "--static").document
    assert "arm-none-eabi-gcc" in loose["compiler"]
    assert loose["costs"]["flags"].endswith("-mthumb -O0 '-DWORDS=a; b'")
    (row,) = loose["operations"]
    assert row["stack_bytes"] == row["stack_seen_bytes"] > tight["stack_bytes"]
    assert row["code_bytes"] > tight["flash_bytes"]
    assert limbsmith("bench", path, "--cc", "no-such-compiler").status == 3


@pytest.mark.parametrize("text", ["13312", "13k", "13 KiB", "0x3400", "13312B"])
def test_sizes(text):
    assert parse_tailoring(max_flash=text).max_flash == 13 * 1024


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--max-flash", "1.5k", "not a number of bytes"),
        ("--max-stack", "0", "from 1 byte"),
        ("--only", ",", "names no function"),
        ("--only", "fp_mul */", "not the name of a function"),
        ("--section", '.a", "w', "not the name of a section"),
        ("--choices", "kernels=tiny", "unknown kernels 'tiny'"),
        ("--choices", "saved=0", "needs 1 to"),
        ("--cflags", "-O2 'open", "cannot be split"),
        ("--cc", "gcc", "serve only --max-flash"),
    ],
)
def test_bad_options(limbsmith, option, value, message):
    result = limbsmith(*GEN, option, value)
    assert result.status == 2 and message in result.err and not Path("x").exists()


@pytest.mark.parametrize("data", [[], {"only": "fp_mul"}, {"max_flash": True}, {"colour": 1}])
def test_a_manifests_tailoring_is_checked(data):
    with pytest.raises(ValueError, match="`tailoring`"):
        tailoring_from_data(data)
