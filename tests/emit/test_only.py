"""--only keeps what the listed functions need, and the other commands still work on the rest."""

import json
import re
import shutil
import subprocess

import pytest

from limbsmith import api
from limbsmith.emit.pruning.sources import Sources
from limbsmith.errors import InputError

HEADER = """#ifndef X_H
#define X_H

#define X_WIDE 0
#define X_BOTH(type) \\
    static inline void type##_twice(void) { type##_once(); }

/* These two. */
void first(void);
void second(void);

/* A third. */
void third(void);

#endif
"""
CODE = """/* A file. */
#include "x.h"

X_BOTH(a)
X_BOTH(b)

static void helper(void)
{
}

/* It could call second(). */
void first(void)
{
#if X_WIDE > 0 && defined(ANYTHING)
    third();
#elif !defined(FROM_THE_BUILD)
    helper();
#endif
    a_twice();
}

void second(void)
{
    helper();
    b_twice();
}
"""


def test_pruning_follows_calls_and_macros_but_not_comments_or_dead_branches():
    sources = Sources({"x.h": HEADER, "x.c": CODE, "y.c": "void third(void)\n{\n}\n"})
    needed = sources.needed(["first"])
    assert "a_once" in needed and not needed & {"second", "third", "b_once"}
    files = sources.pruned(["first"], [], "UNUSED")
    assert set(files) == {"x.h", "x.c"}
    assert "/* These two. */\nvoid first(void);\n\n#endif" in files["x.h"]
    assert "X_BOTH(a)\n\nUNUSED static void helper" in files["x.c"]
    assert "void second" not in files["x.c"]


@pytest.fixture
def few(folder):
    return folder("mersenne127", "cortex-m0plus", profile="small", only="x_fp_inv,fp_half")


def test_the_header_declares_what_the_objects_define_and_no_more(few, require, tmp_path):
    sources = json.loads((few / "manifest.json").read_text())["sources"]
    command = [require("arm-none-eabi-gcc"), "-mcpu=cortex-m0plus", "-mthumb", "-nostdlib"]
    command += ["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-Wl,-e,x_fp_inv"]
    subprocess.run([*command, *sources, "-o", tmp_path / "a"], cwd=few, check=True)
    symbols = subprocess.check_output([require("arm-none-eabi-nm"), tmp_path / "a"], text=True)
    defined = set(re.findall(r" T x_(\w+)", symbols))
    declared = set(re.findall(r" x_(\w+)\(.*\);", (few / "x.h").read_text()))
    assert {"fp_inv", "fp_half", "fp_mul", "cpu_supported"} <= declared <= defined
    assert not defined & {"fp_sqrt", "fp_pow", "fp_sub", "fp_wide_add", "selftest"}
    assert "The self-test is left out" in (few / "x.h").read_text().replace("\n * ", " ")


def test_prove_check_and_status_take_what_is_there(few):
    proof, check = api.prove(few), api.check(few, cases=4)
    assert proof.ok and {"fp_half", "fp_mul"} <= {x.name for x in proof.routines}
    assert check.ok and {"fp_half", "fp_inv"} <= {x.name for x in check.operations}
    assert any("Only fp_half, fp_inv" in x for x in check.notes)
    assert api.status(few).ok
    with pytest.raises(InputError, match=r"fp_sqrt was left out of x, by --only fp_half,fp_inv"):
        api.costs(few, only="fp_sqrt")


def test_the_manifest_cannot_take_a_kernel_that_is_there_out_of_the_proof(few, tmp_path):
    path = shutil.copytree(few, tmp_path / "x") / "manifest.json"
    data = json.loads(path.read_text())
    path.write_text(json.dumps(data | {"left_out": [*data["left_out"], "fp_half"]}))
    assert not api.prove(path.parent).ok


def test_a_wrong_name_gets_a_suggestion_and_nothing_is_written(tmp_path):
    with pytest.raises(InputError, match=r"no function 'fp_sqroot'.\n  Try fp_sqrt"):
        api.generate("babybear", output=tmp_path / "x", only=["fp_mul", "fp_sqroot"])
    assert not (tmp_path / "x").exists()


def test_a_function_of_a_protocol_names_the_option_that_adds_it(tmp_path):
    with pytest.raises(InputError, match="Only --protocols adds"):
        api.generate("bn158", target="c64", output=tmp_path, only="g1_hash")


def test_an_unproved_folder_with_no_kernel_left_can_be_read_again(tmp_path):
    api.generate("babybear", output=tmp_path, only="cpu_supported", prove=False)
    assert api.status(tmp_path).ok
