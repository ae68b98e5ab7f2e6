"""A curve's folder: what it says of itself, and its scalar field under prove, check and C."""

import ctypes
import json
import re
import shutil

import pytest

from folder_files import edit
from limbsmith import api
from limbsmith.build import Options, build_scalar_kernels
from limbsmith.cli.main import main
from limbsmith.emit.manifest import manifest_text, read_manifest
from limbsmith.errors import InputError
from limbsmith.spec.targets import find_target
from limbsmith.verify.field.runtime import runtime_operations, timed_operations
from runtime.host_library import HostLibrary

U = 2**38 + 2**23 + 35
R = 36 * U**4 + 36 * U**3 + 18 * U**2 + 6 * U + 1


@pytest.fixture
def generated(folder):
    """Under `small` the kernels call private routines, which the two fields must not share."""
    return folder("bn158", "cortex-m0plus", profile="small")


@pytest.fixture
def copy(generated, tmp_path):
    return shutil.copytree(generated, tmp_path / "copy")


def test_the_manifest_gives_the_scalar_field_and_the_power(generated):
    text = (generated / "manifest.json").read_text()
    data, manifest = json.loads(text), read_manifest(generated)

    assert data["pairing_power"] == hex(2 * U * (6 * U**2 + 3 * U + 1) % R)
    assert data["scalar_field"].items() >= {"r": hex(R), "limbs": 5}.items()
    assert {"fp_mul", "fr_mul"} <= {kernel["name"] for kernel in data["kernels"]}
    assert (manifest.scalar_field.p, manifest.pairing.u) == (R, U)
    assert manifest_text(manifest) == text


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"pairing_power": "0x3"}, "`pairing_power` does not agree"),
        ({"scalar_field": {"montgomery_factor": None}}, "`scalar_field` does not agree"),
        ({"scalar_field": None}, "`scalar_field` is null"),
        ({"kernels": []}, "fp_mul no positive cost"),
    ],
)
def test_a_bad_key_of_the_curve_is_named(generated, tmp_path, change, reason):
    data = json.loads((generated / "manifest.json").read_text())
    (tmp_path / "manifest.json").write_text(json.dumps(data | change))
    with pytest.raises(InputError, match=reason):
        read_manifest(tmp_path)


def test_field_only_leaves_out_the_curve(folder):
    path = folder("bn158", "c64", field_only=True)
    manifest = read_manifest(path)
    assert (manifest.curve.u, manifest.scalar_field, manifest.pairing) == (U, None, None)
    assert not re.search(r"x_fr|HAS_CURVE|x_pairing", (path / "x.h").read_text())


@pytest.mark.parametrize("file", ["x.h", "README.md"])
def test_the_introduction_describes_the_curve(generated, file):
    text = " ".join((generated / file).read_text().replace("\n *", "\n").split())
    facts = ("BN, with u = 2^38 + 2^23 + 35", f"r = {R:#x}", "b = 2.", "beta = -1", "xi = 1 + i")
    for fact in (*facts, "D-type", "power 2u (6u^2 + 3u + 1)", "only for benchmarks"):
        assert fact in text


def test_every_file_of_the_scalar_field_says_what_p_means(generated):
    files = list(generated.glob("x_fr_*"))
    assert len(files) == 10
    assert all("p is the order of the curve's groups" in file.read_text() for file in files)


@pytest.mark.parametrize(("asked", "taken"), [("barrett", "barrett"), ("sparse", "montgomery")])
def test_the_scalar_field_takes_the_reduction_where_it_fits(asked, taken):
    assert build_scalar_kernels(R, find_target("c64"), Options(reduction=asked)).reduction == taken


def test_both_kernel_files_are_proved(generated):
    report = api.prove(generated)
    assert report.ok and report.r == hex(R)
    assert {"fp_mul", "fr_mul", "fr_reduce_by_montgomery"} <= {x.name for x in report.routines}


@pytest.mark.parametrize(
    ("after", "pattern", "replacement"),
    [
        ("x_fr_sub:", "sbcs", "subs"),
        ("x_fr_mul:", "bl x_fr_", "bl x_"),  # the routine of Fp, which has another modulus
    ],
)
def test_a_wrong_scalar_kernel_is_named(copy, capsys, after, pattern, replacement):
    line = edit(copy / "x_fr_kernels.S", pattern, replacement, after)
    assert main(["prove", str(copy)]) == 1
    found = re.search(rf"x_fr_kernels.S:(\d+): {after[:-1]} is not proved", capsys.readouterr().err)
    assert line <= int(found[1]) < line + 30


def test_the_kernels_of_one_field_do_not_pass_for_the_other(copy):
    text = (copy / "x_fp_kernels.S").read_text()
    (copy / "x_fr_kernels.S").write_text(re.sub(r"\bx_(fp_)?", "x_fr_", text))
    assert "x_fr_add" in {gap.symbol for gap in api.prove(copy).failures}


def test_a_wrong_number_in_any_file_of_constants_is_named(copy):
    expected = set()
    for file in copy.glob("x_*_constants.c"):
        text = file.read_text()
        if tables := re.findall(r"^const \w+ (\w+)\S* = \{", text, re.M):
            after = re.search(rf"{tables[-1]}\S* = ", text)[0]
            line = edit(file, r"(?<=[{ ])(0x[0-9a-f]+|\d+)(?=[,}])", r"\1 + 1", re.escape(after))
            expected.add((tables[-1], file.name, line))
    assert ("x_fr_test_operands", "x_fr_constants.c") in {x[:2] for x in expected}
    assert {(gap.symbol, gap.file, gap.line) for gap in api.prove(copy).failures} == expected


def test_another_prime_is_not_proved(generated):
    assert "x_fp_add" in {gap.symbol for gap in api.prove(generated, prime=R).failures}


@pytest.mark.usefixtures("kernels_alone")
def test_check_runs_the_scalar_kernels(copy):
    edit(copy / "x_fr_kernels.S", "sbcs", "adcs", after="x_fr_sub:")
    assert [x.operation for x in api.check(copy, cases=4).failures] == ["x_fr_sub"]


@pytest.mark.parametrize("operations", [runtime_operations, timed_operations])
def test_check_and_bench_have_each_function_of_both_fields(generated, operations):
    names = {x.name for x in operations(read_manifest(generated))}
    fp, fr = ({x[3:] for x in names if x.startswith(stem)} for stem in ("fp_", "fr_"))
    assert "inv" in fr and fr == fp


def test_the_scalar_field_works_modulo_r(folder, require, tmp_path):
    require("gcc")
    library = HostLibrary(folder("bn158", "c64"), tmp_path)
    a, out, k = library.junk(), ctypes.create_string_buffer(20), 3**200
    library.call("fr_reduce_bytes", a, k.to_bytes(40, "big"), 40)
    library.call("fr_inv", a, a)
    library.call("fr_sqr", a, a)
    library.call("fr_to_bytes", out, a)
    assert int.from_bytes(out.raw, "big") == pow(k, -2, R)
    assert library.call("selftest")


def test_the_self_test_covers_the_scalar_field(folder, require, tmp_path):
    require("gcc")
    library = HostLibrary(folder("bn158", "c64"), tmp_path, {"FR_BITS 158": "FR_BITS 157"})
    assert not library.call("selftest")
