"""`check`, `bench` and the self-test on folders of isogenies, with tiny primes."""

import ctypes
import re
import shutil
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial

import pytest

from folder_files import declared
from limbsmith import api
from limbsmith.emit.manifest import read_manifest
from limbsmith.maths.field import Field
from limbsmith.spec.curves import find_curve
from limbsmith.verify import check
from limbsmith.verify.bench import samples
from limbsmith.verify.curve.effort import CurvePlan
from limbsmith.verify.examine import Examination
from limbsmith.verify.isogeny.suite import IsogenySuite
from limbsmith.verify.plan import default_cases
from limbsmith.verify.rig import build_rig
from runtime.damage import assert_damage_is_noticed
from runtime.host_library import HostLibrary

pytestmark = pytest.mark.slow

SIDH_PRIME, CSIDH_PRIME = 5 * 2**6 * 3**4 - 1, 4 * 3 * 5 * 7 - 1
SLOW = "{ volatile int i = 0; i++; }"
MINUS_ONE = "x_fp2 t; x_fp2_add(&t, &kernel->x, &kernel->z); if (x_fp2_is_zero(&t))"

# A function; the lengths at which its fault shows; the kind of failure; words of its message; and
# the C that is planted at its start. What calls the function does not reach the fault.
SIDH_PLANTS = [
    ("fp2_half", {}, "result", "wrong", "if (x_fp_is_zero(&a->c1)) { *r = *a; return; }"),
    ("xz_is_on_curve", {}, "result", "returns 0x0", "if (x_fp2_is_zero(&a->x)) return false;"),
    (
        "xz_mul",
        {"k_len": 5},
        "result",
        "(0 : 0)",
        "if (k_len == 5 && x_fp2_is_zero(&a->x)) { r->x = r->z = a->x; return; }",
    ),
    (  # only where r is the first of the triple
        "xz_ladder",
        {"k_len": 5},
        "result",
        "wrong",
        "if (k_len == 5) x_xz_identity(r);",
    ),
    ("isogeny_odd", {"n": 9}, "result", "x(points[8])", "if (n == 9) x_xz_identity(points + 8);"),
    ("isogeny_odd", {"degree": 4}, "result", "does not zero curve", "if (degree == 4) return 0;"),
    (
        "isogeny_chain",
        {"ell": 4, "e": 1},
        "result",
        "returns 0x0",
        f"if (ell == 4 && e == 1) {{ {MINUS_ONE} e = 2; }}",
    ),
    (
        "isogeny_chain",
        {"ell": 2, "e": 1},
        "trace",
        "branch",
        f"if (ell == 2 && e == 1 && x_fp2_is_zero(&kernel->x)) {SLOW}",
    ),
    (  # the right j, through (0, 0), with images that are not on that model
        "isogeny_chain",
        {"ell": 2, "e": 2},
        "result",
        "the images on it are not",
        "if (n == 7 && ell == 2 && e == 2) { x_xz t; x_xz_double(&t, kernel, curve);"
        " if (x_fp2_is_zero(&t.x)) x_fp2_neg(&points[1].x, &points[1].x); }",
    ),
    (  # it takes a kernel of too low an order
        "isogeny_chain",
        {"ell": 3, "e": 1},
        "result",
        "returns 0x1",
        "if (ell == 3 && e == 1 && x_xz_is_identity(kernel)) e = 0;",
    ),
    ("sidh_public_b", {"k_len": 3}, "result", "pk[", "if (k_len > 2) { k++; k_len--; }"),
    ("sidh_public_a", {"k_len": 1}, "trace", "branch", f"if (k_len && *k == 0) {SLOW}"),
    (  # it reduces a value that is not below p
        "sidh_shared_a",
        {"k_len": 1},
        "result",
        "returns 0x1",
        "uint8_t c[12]; for (int i = 0; i < 12; i += 2) { x_fp t;"
        " x_fp_reduce_bytes(&t, pk_b + i, 2); x_fp_to_bytes(c + i, &t); } pk_b = c;",
    ),
]
CSIDH_PLANTS = [
    ("csidh_validate_vartime", {}, "result", "returns 0x1", "if (!pk[0] && pk[1] == 2) return 1;"),
    (
        "csidh_public_vartime",
        {},
        "result",
        "wrong",
        "int8_t c[3]; for (int i = 0; i < 3; i++) c[i] = e[i] < -127 ? -127 : e[i]; e = c;",
    ),
]


@pytest.fixture(scope="module")
def toy(folder):
    primes = {"sidh": SIDH_PRIME, "csidh": CSIDH_PRIME}
    return lambda family, target: folder(
        {"family": family, "p": primes[family]}, target, prove=False
    )


def definition(path, name):
    """Return the file that defines a function, and its text from the name to the brace."""
    start = re.compile(rf"^\w[\w ]*( x_{name}\([^;{{]*\{{)", re.M)
    (found,) = ((x, match[1]) for x in path.glob("*.c") if (match := start.search(x.read_text())))
    return found


@contextmanager
def planted(original, plants, work):
    path = shutil.copytree(original, work / "x")
    for name, *_, code in plants:
        file, start = definition(path, name)
        file.write_text(file.read_text().replace(start, start + code))
    with build_rig(path, read_manifest(path)) as rig:
        yield path, rig


@pytest.fixture(scope="module")
def faulty_sidh(toy, tmp_path_factory):
    with planted(toy("sidh", "c64"), SIDH_PLANTS, tmp_path_factory.mktemp("sidh")) as built:
        yield built


@pytest.fixture(scope="module")
def faulty_csidh(toy, tmp_path_factory):
    with planted(toy("csidh", "c64"), CSIDH_PLANTS, tmp_path_factory.mktemp("csidh")) as built:
        yield built


def test_sidh_passes_and_every_public_function_and_fused_kernel_is_run_and_traced(toy):
    path = toy("sidh", "cortex-m0plus")
    report = api.check(path, cases=20)
    assert report.ok, "\n".join(map(str, report.failures))
    assert {x.name for x in report.operations} == declared(path) | set(read_manifest(path).fused)
    assert all(
        x.cases and (x.traces or x.name in " ".join(report.notes)) for x in report.operations
    )


def test_in_a_csidh_folder_every_function_is_run_and_only_the_faulty_ones_fail(
    faulty_csidh, monkeypatch
):
    path, rig = faulty_csidh
    monkeypatch.setattr(check, "build_rig", lambda *_, **__: nullcontext(rig))
    report = api.check(path, cases=20)
    assert {x.operation for x in report.failures} == {f"x_{x[0]}" for x in CSIDH_PLANTS}
    assert {x.name for x in report.operations if x.cases} == declared(path) - {"selftest"}
    assert "stopped before the self-test" in report.notes[-1]


@pytest.mark.parametrize(("name", "lengths", "kind", "words", "_"), SIDH_PLANTS)
def test_a_planted_fault_is_found(faulty_sidh, name, lengths, kind, words, _):
    path, rig = faulty_sidh
    layers, plan = IsogenySuite(read_manifest(path), seed=1).layers(), CurvePlan(4000, 4000, True)
    findings = (
        Examination(x, rig).run(plan.effort(x), seed=1)
        for make in layers.values()
        for x in make()
        if x.name == name and lengths.items() <= {(n.name, n.value) for n in x.lengths}
    )
    fault = next(filter(None, findings)).fault
    assert fault.kind == kind and words in fault.message, fault


def test_a_public_key_through_the_origin_may_be_on_any_model_but_must_be_right(folder, tmp_path):
    """With P and Q exchanged, every even secret of side a has (0, 0) in its kernel."""
    p, q, difference = api.derive_curve(family="sidh", prime=SIDH_PRIME).basis_a
    entry = {"family": "sidh", "p": SIDH_PRIME, "basis_a": [q, p, difference]}
    plant = "sidh_public_a", 'if (k_len == 0) { k = (const uint8_t *)"\\2"; k_len = 1; }'
    with planted(folder(entry, "c64"), [plant], tmp_path) as (path, rig):
        suite, plan = IsogenySuite(read_manifest(path), seed=1), CurvePlan(20, 4000, True)
        faults = [
            (x.name, x.lengths[0].value, found.fault.kind)
            for x in suite.layers()["exchange"]()
            if (found := Examination(x, rig).run(plan.effort(x), seed=1))
        ]
    assert faults == [("sidh_public_a", 0, "result")]


def test_the_prime_3_has_chains_although_no_supersingular_curve_has_a_point_of_odd_order(folder):
    entry = {"family": "isogeny", "p": 3}
    report = api.check(folder(entry, "c64"), cases=4)
    assert report.ok, "\n".join(map(str, report.failures))


def test_bench_times_each_chain_from_fresh_inputs_and_names_its_degree(faulty_sidh, monkeypatch):
    path, rig = faulty_sidh
    monkeypatch.setattr(samples, "build_rig", lambda *_, **__: nullcontext(rig))
    rows = api.bench(path, only="xz_double,isogeny_chain,sidh_shared_b").operations
    assert [(x.name, x.degree) for x in rows] == [
        ("xz_double", None),
        ("isogeny_chain", "2^6"),
        ("isogeny_chain", "3^4"),
        ("sidh_shared_b", None),
    ]
    assert rows[0].counts.products == 4 * 3 + 2 * 2  # 4M + 2S in Fp2
    assert rows[3].counts.inversions == 2  # for the ladder's curve, and for j
    assert all(x.cost > 5 * rows[0].cost and x.stack_bytes and x.code_bytes for x in rows[1:])


def test_on_arm_p751_compares_two_secrets_and_the_notes_say_what_p1024_leaves_out(toy):
    def planned(name):
        curve = find_curve(name)
        field = Field(curve.p, 32)
        manifest = replace(read_manifest(toy("sidh", "c64")), curve=curve, field=field)
        default = default_cases(field, native=False)
        operations = list(IsogenySuite(manifest, seed=1).layers()["exchange"]())
        return CurvePlan(default, default, native=False), operations

    plan, operations = planned("sike_p751")
    compared = {x.name for x in operations if x.essential and plan.effort(x).branch_traces >= 2}
    assert compared == {f"sidh_{verb}_{side}" for verb in ("public", "shared") for side in "ab"}
    plan, operations = planned("sidh_p1024")
    notes = "\n".join(plan.notes(operations))
    assert re.search("Not run.*sidh_public_a", notes)
    enough = int(re.search(r"--cases (\d+) runs every call", notes)[1])
    assert all(replace(plan, cases=enough).effort(x).cases for x in operations)


# Functions, each with the C that may be run at its start.
SELF_TEST_FAULTS = {
    "sidh": {
        **{f"xz_{step}{degree}": "return;" for step in ("codomain", "image") for degree in "234"},
        "first_step2": "return true;",
        "xz_ladder": "k_len = 0;",
        "xz_mul": "return;",
        "xz_curve_j": "return;",
    },
    "csidh": {"isogeny_odd": "return true;", "xz_curve_to_a": "return;"},
}


@pytest.mark.parametrize("family", SELF_TEST_FAULTS)
def test_the_self_test_notices_a_wrong_formula_and_damage_to_any_constant(
    family, toy, require, tmp_path
):
    """One build holds every fault, and a variable says which of them happens."""
    faults, edits = SELF_TEST_FAULTS[family], {}
    for i, (name, code) in enumerate(faults.items()):
        _, start = definition(toy(family, "c64"), name)
        edits[start] = f"{start}if (fault == {i}) {code}"
    edits["#define X_COMPILER_H\n"] = "#define X_COMPILER_H\nint fault = -1;\n"
    edits['__attribute__((visibility("hidden")))'] = ""
    library = HostLibrary(toy(family, "c64"), tmp_path, edits, require("clang"))
    path, passes = tmp_path / "field.so", partial(library.call, "selftest")
    assert assert_damage_is_noticed(path, r"x_(?!fp_)\w+", passes, require("nm")) >= 10

    fault = ctypes.c_int.in_dll(ctypes.CDLL(str(path)), "fault")
    for fault.value in range(len(faults)):
        assert not library.call("selftest"), fault.value
