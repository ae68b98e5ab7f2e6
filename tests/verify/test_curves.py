"""`check` and `bench` on a curve's folder. The curve is tiny, but has points outside each group."""

import re
import shutil
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest

from folder_files import declared
from fused.comparison import compare_with_c
from limbsmith import api
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import CheckError, InputError
from limbsmith.maths.field import Field
from limbsmith.spec.curves import find_curve
from limbsmith.verify import bench, check
from limbsmith.verify.bench import samples
from limbsmith.verify.curve.effort import CurvePlan
from limbsmith.verify.curve.suite import PairingSuite
from limbsmith.verify.examine import Examination
from limbsmith.verify.plan import default_cases
from limbsmith.verify.reports import FieldCounts
from limbsmith.verify.rig import build_rig

SLOW = "{ volatile int i = 0; i++; }"

# function: the kind of failure, words of its message, and the C that is planted at its start.
# No other function of this table calls it.
PLANTS = {
    "fp12_sub": ("result", "wrong", "x_fp12_neg(r, b); x_fp12_add(r, r, a); return;"),  # if r is a
    "fp2_half": ("result", "wrong", "if (x_fp_is_zero(&a->c1)) { x_fp2_copy(r, a); return; }"),
    "fp12_is_one": ("trace", "branch", f"if (a->c1.c2.c1.limb[0] == 0) {SLOW}"),
    "g1_sub": (  # a formula that fails where it should double
        "result",
        "got    infinity",
        "if (!x_g1_is_infinity(a)) { x_g1 t; x_g1_add(&t, a, b);"
        " if (x_g1_is_infinity(&t)) { x_g1_infinity(r); return; } }",
    ),
    "g1_from_bytes": ("result", "returns 0x1, not 0", "return x_g1_from_bytes_on_curve(r, in);"),
    "g2_from_compressed": (
        "result",
        "returns 0x1, not 0",
        "return x_g2_from_compressed_on_curve(r, in);",
    ),
    "gt_in_subgroup": (  # it tests only that the conjugate is the inverse
        "result",
        "returns 0x1, not 0",
        "{ x_gt t; x_gt_inv(&t, a); x_gt_mul(&t, &t, a); return x_gt_is_one(&t); }",
    ),
    "g2_mul": ("trace", "address used", "if (k_len) (void)((const volatile char *)a)[*k & 1];"),
    "pairing": ("trace", "branch", f"if (x_g2_is_infinity(q)) {SLOW}"),
    "pairing_exact": ("result", "wrong", "x_pairing(r, p, q); return;"),
    "miller_loop_affine": ("result", "not the pairing", "n -= n > 20;"),
    "pairing_product_with": ("memory", "operand scratch", "x_fp_zero((x_fp *)(scratch + n));"),
    "g2_prepare": ("result", "x_pairing_prepared fails", "x_g2 t; x_g2_neg(&t, q); q = &t;"),
}


@pytest.fixture(scope="module")
def toy(folder):
    return lambda target: folder({"family": "bls12", "u": -5}, target, prove=False)


@pytest.fixture(scope="module")
def arm_rig(toy):
    path = toy("cortex-m0plus")
    with build_rig(path, read_manifest(path)) as rig:
        yield rig


@pytest.fixture
def arm(toy, arm_rig, monkeypatch):
    """The folder for Cortex-M0+, where a fifth argument is on the stack. It is built only once."""

    def built(path, manifest, flags=(), compiler=None):
        return nullcontext(arm_rig) if manifest.fused else build_rig(path, manifest, flags)

    for module in (check, samples):
        monkeypatch.setattr(module, "build_rig", built)
    return toy("cortex-m0plus")


@pytest.fixture(scope="module")
def faulty(toy, tmp_path_factory):
    path = shutil.copytree(toy("c64"), tmp_path_factory.mktemp("faulty") / "x")
    for name, (_, _, code) in PLANTS.items():
        start = re.compile(rf"^\w+ x_{name}\([^;{{]*\{{", re.M)
        (file,) = (x for x in path.glob("*.c") if start.search(x.read_text()))
        file.write_text(start.sub(rf"\g<0>{code}", file.read_text()))
    with build_rig(path, read_manifest(path)) as rig:
        yield path, rig


@pytest.mark.slow
def test_a_curve_passes_and_every_public_function_and_fused_kernel_is_run(arm):
    report = api.check(arm, cases=20)
    assert report.ok, "\n".join(map(str, report.failures))
    fused = set(read_manifest(arm).fused)
    assert fused - declared(arm), "some fused kernels are internal"
    assert {x.name for x in report.operations if x.cases} == declared(arm) | fused
    for x in report.operations:
        assert x.traces or x.name in " ".join(report.notes)


@pytest.mark.slow
def test_each_fused_kernel_gives_the_limbs_of_its_c(toy, tmp_path):
    assert compare_with_c(toy("cortex-m0plus"), tmp_path, cases=22)


@pytest.mark.slow
def test_each_planted_fault_is_found(faulty):
    path, rig = faulty
    suite, plan = PairingSuite(read_manifest(path), rig, seed=1), CurvePlan(4000, 4000, rig.native)
    found = {}
    for operation in (x for make in suite.layers().values() for x in make()):
        if operation.name in PLANTS.keys() - found.keys() and (
            finding := Examination(operation, rig).run(plan.effort(operation), seed=1)
        ):
            found[operation.name] = finding.fault
    for name, (kind, words, _) in PLANTS.items():
        assert name in found and found[name].kind == kind, (name, found.get(name))
        assert words in found[name].message, name


@pytest.mark.slow
def test_what_stands_on_a_faulty_layer_is_not_blamed(faulty, monkeypatch):
    path, rig = faulty
    monkeypatch.setattr(check, "build_rig", lambda *_, **__: nullcontext(rig))
    report = api.check(path, cases=4)
    assert {x.operation for x in report.failures} == {"x_fp2_half", "x_fp12_sub", "x_fp12_is_one"}
    assert "stopped before the groups" in report.notes[-1]


@pytest.mark.parametrize("native", [True, False])
def test_at_254_bits_what_handles_keys_is_traced_and_the_note_says_how_to_trace_all(toy, native):
    curve = find_curve("bn254")
    field = Field(curve.p, 32)  # the slower of the two widths
    manifest = replace(read_manifest(toy("c64")), curve=curve, field=field)
    layers = PairingSuite(manifest, SimpleNamespace(type_bytes=lambda _: 64), seed=1).layers()
    operations = [*layers["groups"](), *layers["pairings"]()]
    default = default_cases(field, native=native)
    plan = CurvePlan(default, default, native)
    usual = (x for x in operations if all(n.value == 32 for n in x.lengths))
    traced = {x.name for x in usual if plan.effort(x).traces >= 2}
    assert traced >= {"pairing", "g1_mul", "g2_mul", "gt_pow"}
    assert all(plan.effort(x).cases for x in operations)
    enough = int(re.match(r"--cases (\d+)", plan.notes(operations)[-1])[1])
    assert all(replace(plan, cases=enough).effort(x).traces for x in operations)


@pytest.mark.slow
def test_bench_counts_field_operations_and_shares_a_cost_among_its_pairings(arm):
    names = "fp_inv,x_fp2_inv,fp12_mul,final_exp,miller_loop_affine,pairing_batch_with"
    report = api.bench(arm, only=names)
    rows = {x.name: x for x in report.operations}
    assert len(rows) == 6 and rows["fp_inv"].counts is None
    # The norm and the two parts of the result. fp_inv multiplies too, which must not show.
    assert (rows["fp2_inv"].counts.products, rows["fp2_inv"].counts.inversions) == (4, 1)
    assert (rows["fp12_mul"].counts.products, rows["fp12_mul"].counts.reductions) == (54, 12)
    # Those are the counts of the C, but the stack is that of the fused kernel.
    (kernel,) = (x for x in read_manifest(arm).kernels if x.name == "fp12_mul")
    assert rows["fp12_mul"].stack_bytes == kernel.stack_bytes and "-DX_NO_FUSE" in report.notes[-1]
    assert rows["fp2_inv"].stack_bytes > rows["fp_inv"].stack_bytes
    assert {x.method: x.cost for x in report.pairings} == {
        "affine": rows["miller_loop_affine"].cost + rows["final_exp"].cost,
        "20 at once": round(rows["pairing_batch_with"].cost / 20),
        "final exponentiation": rows["final_exp"].cost,
    }
    with pytest.raises(InputError, match=r"no function 'paring'.*\n  Try pairing"):
        api.bench(arm, only="paring")


def test_operations_are_counted_in_a_build_with_the_flags_given(folder):
    path = folder("babybear", "x86-64-base", prove=False)
    counts = bench.count_operations(path, ["fp_sqr", "fp_wide_sub", "fp_inv_batch"])
    assert counts["fp_sqr"] == FieldCounts(1, 1, 1, 0, 0)
    assert counts["fp_wide_sub"] == FieldCounts(0, 0, 0, 1, 0)
    assert counts["fp_inv_batch"].inversions == 1
    with pytest.raises(CheckError, match="does not build"):
        bench.count_operations(path, ["fp_sqr"], ["-Dx_fp_sqr=+"])
