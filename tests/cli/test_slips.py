"""A newcomer's usual slips each get the advice that mends them."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

from limbsmith.cli.commands import COMMANDS
from limbsmith.spec.targets import find_target


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("gen --prime 2^221 - 3 --name f -o f", "Quote a value with spaces"),
        ("gen --prime P256 --name f -o f", "p256 is a built-in id: give it without --prime."),
        ("gen p256 --target m33 -o f", "'m33'.\n  Try cortex-m4:"),
        ("gen p256 --target Cortex-M0 -o f", "Try cortex-m0plus:"),
        ("gen p256 --target riscv32 -o f", "c32 serves any other"),
        ("generate p256 -o f", "Expected gen, check,"),
        ("update vendor/f --target c32", "run `gen` again"),
        ("status vendor", "Did you mean vendor/f?"),
        ("diff mine.yaml", "put --adapter before it"),
        ("diff mul.c -DNDEBUG", "--cflags"),
    ],
)
def test_a_slip_gets_its_advice(limbsmith, command, advice):
    Path("vendor/f").mkdir(parents=True)
    Path("vendor/f/manifest.json").touch()
    Path("mine.yaml").touch()
    result = limbsmith(*shlex.split(command))
    assert result.status == 2 and advice in result.err


def test_the_examples_in_the_help_name_real_targets(limbsmith):
    texts = [limbsmith(*command, "--help").out for command in [(), *zip(COMMANDS)]]
    names = re.findall(r"limbsmith \w+ .*--target (\S+)", "".join(texts))
    assert names and all(map(find_target, names))


def test_objects_built_in_place_take_one_line_of_the_status(limbsmith, folder):
    for source in list(Path(shutil.copytree(folder(3329, "c32"), "v")).glob("*.c")):
        source.with_suffix(".o").touch()
    result = limbsmith("status", "v", "--quick")
    (line,) = (x for x in result.out.splitlines() if ".o" in x)
    assert result.status == 0 and line.endswith(" more.")
