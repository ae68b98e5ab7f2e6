"""The schemes' C under other compilers and options, its secrecy, and what `check` finds in it."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from limbsmith import api
from limbsmith.emit.manifest import read_manifest
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler
from limbsmith.verify.curve.suite import PairingSuite
from limbsmith.verify.examine import Examination
from limbsmith.verify.plan import Effort
from limbsmith.verify.rig import build_rig
from protocols.scheme_folders import SCHEMES, scheme_folder
from runtime.curve_program import WARNINGS
from runtime.host_library import unity_sources

_PROGRAM = Path(__file__).with_name("schemes.c")
_MANUAL = Path(__file__).parents[2] / "docs" / "protocols.md"
_SANITIZE = ("-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
_SCHEME_FUNCTION = r"\bx_((?:bb|kp_kem|group)_\w+)\("


def _run(command, generated, main, work):
    sources = unity_sources(generated, work, apart=(".S", "_kernels.c"))
    subprocess.run([*command, f"-I{generated}", main, *sources], cwd=work, check=True)
    subprocess.run([work / "a.out"], check=True, env={"ASAN_OPTIONS": "detect_leaks=0"})


def _declared(generated):
    header = re.sub(r"(?s)/\*.*?\*/", "", (generated / "x.h").read_text())
    return set(re.findall(_SCHEME_FUNCTION, header))


@pytest.mark.parametrize(
    ("compiler", "id", "target", "profile"),
    [("gcc", "new_bls12", "c32", "small"), ("clang", "new_bn", "c64", "fast")],
)
def test_sanitizers_find_nothing(folder, require, tmp_path, compiler, id, target, profile):
    generated = scheme_folder(folder, id, target, profile)
    flags = [*WARNINGS, *_SANITIZE, "-DX_CHECK_BOUNDS"]

    assert _declared(generated) == set(re.findall(_SCHEME_FUNCTION, _PROGRAM.read_text()))
    _run([require(compiler), *flags], generated, _PROGRAM, tmp_path)


def test_it_builds_as_cpp_without_a_warning(folder, require, tmp_path):
    command = [require("g++"), "-xc++", "-std=c++11", *WARNINGS[1:]]

    _run(command, scheme_folder(folder, "p_55333", "c32"), _PROGRAM, tmp_path)


_EVERY_MULTIPLE = """
#include "x_scheme.h"
#include "x_scheme_constants.h"

int main(void)
{
    x_g1 g, sum, multiple;
    x_fr k;

    x_g1_generator(&g);
    x_g1_infinity(&sum);
    for (uint32_t i = 0; i < ORDER; i++, x_g1_add(&sum, &sum, &g)) {
        x_fr_from_u32(&k, i);
        x_g1_generator_times(&multiple, &k);
        if (!x_g1_is_on_curve(&multiple) || !x_g1_equal(&multiple, &sum))
            return 1;
    }
    return X_COMB_QUICK_COLUMNS != 1;
}
"""


def test_the_comb_gives_every_multiple_of_the_generator(folder, require, tmp_path):
    generated = scheme_folder(folder, "p_55333", "c32")
    (main := tmp_path / "main.c").write_text(_EVERY_MULTIPLE)

    _run(
        [require("gcc"), f"-DORDER={read_manifest(generated).pairing.r}"], generated, main, tmp_path
    )


def _faults(generated, effort, flags=(), compiler=ANY_COMPILER):
    """Return the kind of fault that `check` finds in each function of the schemes."""
    manifest, faults = read_manifest(generated), {}
    with build_rig(generated, manifest, flags, compiler) as rig:
        layers = PairingSuite(manifest, rig, seed=1).layers()
        for operation in (y for x in SCHEMES.split(",") for y in layers[f"protocol {x}"]()):
            if finding := Examination(operation, rig).run(effort(operation), seed=1):
                faults[operation.name] = finding.fault.kind
    return faults


def _traced(operation):
    return Effort(operation.corners + 4, traces=6)


@pytest.mark.parametrize(
    "build",
    [
        ("p_55333", "cortex-m0plus", "fast", "clang", "-Os"),
        ("p_55333", "cortex-m0plus", "fast", "arm-none-eabi-gcc", "-O2"),
        ("p_37", "x86-64-base", "small", "gcc", "-O3"),
    ],
    ids="-".join,
)
def test_no_branch_or_address_follows_a_secret(folder, require, build):
    """The curves are so small that whole calls are traced."""
    *chosen, compiler, level = build
    generated = scheme_folder(folder, *chosen)

    assert _faults(generated, _traced, [level], Compiler((require(compiler),))) == {}


# By the function in which `check` must find it: a file, some of its text, and what replaces that.
_PLANTED = {
    "bb_verify": (
        "bb_signature",
        "x_take_scalar(&s, &from)",
        "x_fr_reduce_bytes(&s, from.at, X_FR_BYTES)",
    ),
    "bb_sign": ("bb_signature", "x_fr_inv(&k, &k);", "if (x_fr_is_odd(&k)) x_fr_inv(&m, &k); $"),
    "bb_kem_setup": ("bb_kem", "x_zero_bytes(master_key, X_BB_KEM_MASTER_KEY_BYTES);", ""),
    "bb_kem_decapsulate": ("bb_kem", "KEY_BYTES, x_both(valid, from.valid)", "KEY_BYTES, valid"),
    "kp_kem_first_phase": ("kp_kem", "x_g1_generator_times(&step, &t);", "x_g1_infinity(&step);"),
    "group_sign": ("group_signature", "*nonce = &drawn[1]", "*nonce = &drawn[0]"),
    "group_link": ("group_signature", "&a->d[2], &b->d[2]", "&b->d[2], &a->d[2]"),
    "group_opening_key_from_bytes": ("group_keys", ", x_g1_equal(&d, &group->d)", ", true"),
}


def test_check_finds_planted_faults(folder, tmp_path):
    damaged = shutil.copytree(scheme_folder(folder, "new_bls12", "x86-64-base"), tmp_path / "x")
    for file, old, new in _PLANTED.values():
        text = (path := damaged / f"x_{file}.c").read_text()
        assert text.count(old) == 1
        path.write_text(text.replace(old, new.replace("$", old)))

    faults = _faults(damaged, lambda x: Effort(x.corners, 6 * (x.name == "bb_sign")), ["-O1"])

    assert faults == dict.fromkeys([*_PLANTED, "kp_kem_decapsulate"], "result") | {
        "bb_sign": "trace"
    }


@pytest.mark.parametrize(
    ("file", "before"),
    [("x_scheme_constants.c", "x_pairing_of_generators ="), ("x_sha256_constants.c", "] =")],
)
def test_the_self_test_finds_a_damaged_constant(folder, built, tmp_path, file, before):
    path = (
        shutil.copytree(scheme_folder(folder, "new_bls12", "c32", "small"), tmp_path / "x") / file
    )
    head, _, tail = path.read_text().partition(before)
    path.write_text(head + before + tail.replace("0x", "1 ^ 0x", 1))

    assert not built(path.parent, "gcc", "-O0").call("selftest").returned


def test_check_runs_every_function(folder):
    generated = scheme_folder(folder, "new_bls12", "x86-64-base")

    report = api.check(generated, cases=20)

    assert not report.failures
    assert _declared(generated) <= {x.name for x in report.operations if x.cases}


@pytest.mark.parametrize(
    ("protocols", "only"), [("kp-kem", "kp_kem_second_phase"), (SCHEMES, "bb_verify,group_verify")]
)
def test_a_folder_of_some_functions_is_whole_and_can_be_timed(folder, protocols, only):
    few = scheme_folder(folder, "new_bn", "cortex-m0plus", "small", protocols=protocols, only=only)

    costs = {x.name: x.cost for x in api.bench(few, only=only).operations}

    assert _declared(few) == costs.keys() == set(only.split(","))
    assert all(costs.values())


def test_the_manuals_program_runs(folder, require, tmp_path):
    (program,) = re.findall(r"(?s)```c\n(.*?)```", _MANUAL.read_text(encoding="utf-8"))
    (main := tmp_path / "main.c").write_text(program)
    generated = scheme_folder(folder, "bls12_381", "c64", "small")

    _run([require("gcc"), *WARNINGS], generated, main, tmp_path)


def test_the_manual_has_every_function_and_domain_tag(folder):
    generated, manual = (
        scheme_folder(folder, "new_bls12", "c32", "small"),
        _MANUAL.read_text("utf-8"),
    )
    code = "".join(x.read_text() for x in generated.glob("*.c"))
    tags = re.findall(r'X_SCHEME_TAG\("(.*)"\)', code)

    assert len(set(tags)) == len(tags)
    assert set(tags) == set(re.findall(r"`((?:BB|KP|GROUP|SELF)-[A-Z-]+)`", manual))
    assert _declared(generated) == set(re.findall(_SCHEME_FUNCTION, manual))


@pytest.mark.parametrize(("column", "id"), [(0, "bn254"), (1, "bls12_381")])
def test_the_manuals_sizes_are_the_headers(folder, require, column, id):
    rows = re.findall(r"(?m)^\| `(\w+)` \|.*\| (\d+) \| (\d+) \|$", _MANUAL.read_text("utf-8"))
    claims = (f'_Static_assert(X_{name}_BYTES == {x[column]}, "{name}");' for name, *x in rows)
    generated = scheme_folder(folder, id, "c64", "small")
    command = [require("gcc"), "-fsyntax-only", "-xc", "-include", generated / "x.h", "-"]

    assert len(rows) == 18
    subprocess.run(command, input="\n".join(claims), text=True, check=True)
