"""Fused kernels beside their C. `make test-curves ARGS=fused` has many more curves."""

import json
import re
import shutil
from functools import cache

import pytest

from fused.builds import BUILDS, compile_cleanly
from fused.candidates import prove_candidates
from fused.comparison import FUSED_FILE, compare_with_c
from fused.found_curves import FOUND
from limbsmith import api
from limbsmith.build import Options, build_kernels
from limbsmith.cli.views.generation import generated_data, show_generated
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError
from limbsmith.ir.fused_contracts import fusable
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.spec.targets import find_target
from runtime.isogeny_primes import PRIMES
from runtime.small_curves import SHAPES
from shared_folders import spec_file

# One curve for each multiplier of ARM. tests/verify/test_curves.py checks a folder for Thumb-1.
CURVES = {"x86-64": "found_bn_64_D", "armv5": "found_bn_31_D", "cortex-m4": "found_bn_31_M"}


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    @cache
    def generated(target, **options):
        work = tmp_path_factory.mktemp("fused")
        spec = spec_file(FOUND[CURVES[target]].entry(), work)
        options = {"name": "x", "target": target, "prove": False, **options}
        return api.generate("toy", spec=spec, output=work / "x", **options)

    return generated


def curve_of(entry):
    return pairing_curve(api.derive_curve(**entry | {"xi": tuple(entry["xi"])}))


@pytest.mark.slow
@pytest.mark.parametrize("target", CURVES)
def test_each_kernel_gives_the_limbs_of_its_c(made, target, tmp_path):
    assert made(target).manifest.fused == fusable(made(target).manifest.structure)
    compare_with_c(made(target).folder, tmp_path, cases=22)


def test_each_kernel_of_isogenies_gives_the_limbs_of_its_c(folder, tmp_path):
    path = folder(PRIMES["sidh_full_64"], "x86-64", reduction="montgomery", prove=False)
    assert {"fp2_mul", "xz_double", "xz_image4"} <= set(read_manifest(path).fused)
    compare_with_c(path, tmp_path, cases=22)


def test_the_candidates_that_lose_are_proved_too():
    names = ("fp2_mul_xi", "fp2_sqr", "fp12_compressed_sqr")
    curve = curve_of(FOUND["found_bn_31_D"].entry())
    kernels, blocks = prove_candidates(curve, find_target("cortex-m0plus"), names)
    assert kernels > 3 * len(names) and blocks > 20


@pytest.mark.parametrize(
    ("curve", "target", "options", "reason"),
    [
        (SHAPES["large_xi"], "x86-64-base", Options(reduction="montgomery"), "xi is larger"),
        (SHAPES["full_limb"], "x86-64", Options(reduction="montgomery"), "beta or"),
        (SHAPES["p_37"], "cortex-m4", Options(reduction="barrett"), "Montgomery form"),
        (SHAPES["p_37"], "armv5", Options(profile="small"), "small profile"),
        (SHAPES["p_37"], "c32", Options(), "portable C"),
    ],
)
def test_what_cannot_be_fused_stays_in_c_and_says_why(curve, target, options, reason):
    curve = curve_of(curve.entry())
    kernels = build_kernels(curve.p, find_target(target), options, fuse=curve)
    assert kernels.fused is None
    assert re.match(f"No kernels are fused: .*{reason}", kernels.reasons[-1])


def test_gen_and_the_folder_say_what_is_fused(made, capsys):
    result = made("x86-64")
    show_generated(result, "x86-64", explain=True)
    printed, data = capsys.readouterr().out, generated_data(result, explain=True)
    header, readme = ((result.folder / x).read_text() for x in ("x.h", "README.md"))

    names = fusable(result.manifest.structure)
    assert re.search(rf"Fused, in [\d,]+ bytes .*: {', '.join(names)}\.", printed)
    assert re.search(r"\nx_fp12_mul .* calls\n  or ", printed)
    assert data["fused"] == list(names) and len(data["candidates"]["fp12_mul"]) > 1
    assert re.findall(r"#define X_(\w+)_IS_FUSED", header) == [x.upper() for x in names]
    assert ", ".join(names) in readme and "X_NO_FUSE" in readme


def test_a_comment_says_which_numbers_are_read_and_which_are_kept(made):
    text = (made("x86-64").folder / FUSED_FILE).read_text()
    comment = text[text.index("void x_tangent_and_double(") : text.index("CODE(x_tangent_and")]
    assert "(x_fp12_line *line, x_pairing_scratch *pair);" in comment
    assert "requires  pair0..pair1 < p, pair6..pair11 < p\n" in comment
    assert "pair6..pair11 < p; no change to pair0..pair5\n" in comment
    assert re.search(r"requires  -2\^\d+ <= a0\.\.a1 < .*\n.*limbs hold r0\.\.r1 modulo 2\^", text)


def test_no_fuse_is_recorded_and_a_manifest_without_the_key_is_unfused(made, tmp_path):
    result = made("armv5", fuse=False)
    assert " --no-fuse " in result.manifest.command and "--no-fuse" in result.kernels.reasons[-1]
    assert FUSED_FILE not in result.manifest.files
    assert not re.search("FUSE", (result.folder / "x.h").read_text())

    data = json.loads((result.folder / "manifest.json").read_text())
    del data["fused"]
    (tmp_path / "manifest.json").write_text(json.dumps(data))
    assert read_manifest(tmp_path) == result.manifest
    for bad in (["fp6_mul"], ["fp2_sub", "fp2_add"], "fp2_add", ["fp2_add"]):
        (tmp_path / "manifest.json").write_text(json.dumps(data | {"fused": bad}))
        with pytest.raises(InputError, match=r"`fused`|fp2_add no positive cost"):
            read_manifest(tmp_path)


@pytest.mark.parametrize("build", [BUILDS[0], BUILDS[8], BUILDS[11]], ids=" ".join)
def test_it_compiles_without_a_warning(made, require, tmp_path, build):
    require(build[0])
    compile_cleanly(made("x86-64").folder, tmp_path, build)


@pytest.mark.usefixtures("kernels_alone")
def test_check_calls_internal_kernels_and_holds_them_to_their_stack(made, tmp_path):
    path = shutil.copytree(made("x86-64").folder, tmp_path / "x")
    text = (path / FUSED_FILE).read_text()
    for kernel, code in {
        "fp12_mul_lines": "movq %rsi, %rdx",  # a square in place of the product
        "fp12_compressed_sqr": "movq $0, (%rdi)",  # g0, which it must leave alone
        "chord_and_add": "subq $4096, %rsp; pushq %rax; addq $4104, %rsp",
    }.items():
        text = text.replace(f"SYMBOL(x_{kernel}):\n", f"SYMBOL(x_{kernel}):\n{code}\n")
    (path / FUSED_FILE).write_text(text)

    assert {x.operation: x.kind for x in api.check(path, cases=4).failures} == {
        "x_fp12_mul_lines": "result",
        "x_fp12_compressed_sqr": "result",
        "x_chord_and_add": "stack",
    }
