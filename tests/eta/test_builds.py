"""The C under every compiler, its secrecy, its self-test, and CPUs that lack an extension."""

import random
import re
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

from eta_sets import SMALL, eta_set
from folder_files import declared
from limbsmith.emit.manifest import read_manifest
from runtime.curve_program import STRICT, WARNINGS, EmulatedProgram, Pointers
from runtime.eta_program import Library, eta_folder
from runtime.eta_vectors import known_pairings
from runtime.host_library import unity_sources

_EXERCISE = Path(__file__).with_name("exercise.c")
_SANITIZE = ("-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
quick = pytest.mark.quick


def _exercise(generated, id, work, command):
    vectors = eta_set(id)
    width, base = read_manifest(generated).field.bytes, 16 if vectors["char"] == 2 else 4
    point = b"".join(int(x, base).to_bytes(width) for x in vectors["pairings"][0]["P"])
    sources = [generated / x for x in read_manifest(generated).sources]
    c_files = [_EXERCISE, *(x for x in sources if x.suffix == ".c")]
    assembly = ["-xassembler-with-cpp", *x] if (x := set(sources) - set(c_files)) else []
    flags = [f"-I{generated}", f"-DPOINT={','.join(map(str, point))}"]
    subprocess.run([*command, *flags, *c_files, *assembly], cwd=work, check=True)
    subprocess.run([work / "a.out"], check=True, env={"ASAN_OPTIONS": "detect_leaks=0"})


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("form", [("x86-64-base", "vertical"), ("c32", "none")], ids="-".join)
@pytest.mark.parametrize("id", SMALL)
def test_sanitizers_find_nothing(folder, require, tmp_path, id, form, compiler):
    generated = eta_folder(folder, id, form[0], simd=form[1], multiplication="auto")

    _exercise(generated, id, tmp_path, [require(compiler), *_SANITIZE])


@pytest.mark.parametrize("compiler", ["gcc -O3", "clang -O3", "g++ -O2", "clang++ -O0"])
@pytest.mark.parametrize("id", SMALL)
def test_each_file_builds_without_a_warning_as_c_and_cpp(folder, require, tmp_path, id, compiler):
    generated = eta_folder(folder, id, "x86-64-base", simd="vertical", multiplication="auto")
    name, level = compiler.split()
    language = ["-xc++", "-std=c++11", *STRICT] if "++" in name else WARNINGS

    _exercise(generated, id, tmp_path, [require(name), level, *language])


def _secret_calls(library, known, which):
    """Each run has other points and scalars. Among its sums are P + P, P - P and the identity."""
    rng, load = random.Random(which), library.load
    (p, q), e = known[(0, 2, 4)[which]]
    k = (rng.randbytes(3), bytes(3), b"\xff" * 3)[which]
    a, b = load("eta_point", p), load("eta_point", (q, q, None)[which])
    b = library.apply("eta_point_neg", a) if which == 1 else b
    f = load("gfk", (e, bytes(len(e)), library.one)[which])
    x, y, n = f[: library.size], f[-library.size :], library.lanes + 1
    yield "gf_from_bytes", x, e[: library.width]
    yield "gf_to_bytes", e[: library.width], x
    yield "gf_equal", x, y
    yield "gf_is_zero", x
    yield "gf_select", x, x, y, which % 2
    yield "gf_inv", x, x
    yield "gf_inv_batch", f, f, library.k
    yield "gf_mul_batch", x * n, x * n, y * n, n
    yield "gfk_from_bytes", f, e
    yield "gfk_equal", f, load("gfk", library.one)
    yield "eta_final_exp", f, f
    yield "eta_point_from_bytes", a, p
    yield "eta_point_to_bytes", p, b
    yield "eta_point_add", a, a, b
    yield "eta_point_add", a, b, b
    yield "eta_point_mul", a, b, k, len(k)
    yield "eta_pairing", e, p, q
    yield "eta_pairing_batch", e * n, Pointers([p] * n), Pointers([q] * n), n


def _leaks(generated, id, work, compiler, level):
    library = Library(EmulatedProgram(generated, work, compiler, [level], trace_memory=True))
    known = known_pairings(library, eta_set(id))

    def trace(call):
        recording = library.call(*call).recording
        return recording.branch_hash, recording.memory_hash

    runs = zip(*(_secret_calls(library, known, which) for which in range(3)), strict=True)
    return {calls[0][0] for calls in runs if len(set(map(trace, calls))) > 1}


_TRACED = [
    *product(["cortex-m0plus"], ["none"], ("gcc", "clang"), ("-O0", "-O1", "-O2", "-O3", "-Os")),
    ("cortex-m4", "none", "clang", "-Oz"),
    ("armv5", "none", "gcc", "-O2"),
    *product(["x86-64-base"], ["vertical"], ("gcc", "clang"), ("-O2", "-O3")),
]


@pytest.mark.parametrize(
    "build",
    [pytest.param(x, marks=[quick] * (x[2:] == ("clang", "-Os"))) for x in _TRACED],
    ids="-".join,
)
@pytest.mark.parametrize("id", ["eta2_43", "eta3_37"])
def test_no_branch_or_address_follows_a_secret(folder, tmp_path, id, build):
    """The program is also linked with no library, so it can call none."""
    generated = eta_folder(folder, id, build[0], simd=build[1], multiplication="auto")

    assert not _leaks(generated, id, tmp_path, *build[2:])


@pytest.mark.parametrize(("id", "a_round"), [("eta2_79", 5), ("eta3_53", 9.5)])
def test_a_round_takes_the_products_that_the_manual_says(folder, tmp_path, id, a_round):
    """Two fields differ by their rounds, and by a few products in the chain of the inverse."""

    def products(id):
        generated = eta_folder(folder, id, "cortex-m4", multiplication="auto")
        program = EmulatedProgram(generated, tmp_path, watched=["x_gf_mul", "x_gf_mul_wide"])
        (pair, e), *_ = known_pairings(Library(program), eta_set(id))
        return sum(program.call("eta_pairing", e, *pair).recording.calls.values())

    smaller = {"eta2_79": "eta2_43", "eta3_53": "eta3_37"}[id]
    rounds = (eta_set(id)["m"] - eta_set(smaller)["m"]) // 2

    assert abs(products(id) - products(smaller) - a_round * rounds) <= 2


def test_the_traces_show_that_the_comb_leaks(folder, tmp_path):
    generated = eta_folder(folder, "eta2_43", "cortex-m4", multiplication="comb")

    assert {"eta_pairing", "gf_inv"} <= _leaks(generated, "eta2_43", tmp_path, "gcc", "-O2")
    for file in ("x.h", "README.md"):
        words = " ".join((generated / file).read_text().replace(" * ", " ").split())
        assert "is not constant time" in words
        assert "function is constant time" not in words
        assert "lost their security" in words


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("x_gf_arithmetic.c", "x_gf_wide_sub(&sum, &sum, &term)", "(void)0"),
        ("x_gfv_arithmetic.c", "x_gfv_neg(&t, &t)", "(void)0"),
        ("x_gfv_lanes.c", "X_GFV_UNIT_LIMBS], lane))", "X_GFV_UNIT_LIMBS], lane ^ 1))"),
        ("x_gfvk_ternary_loop.c", "x_gfv_neg(&points->b, &points->b)", "(void)0"),
        ("x_eta_constants.h", "X_ETA_EPSILON 1", "X_ETA_EPSILON 0"),
        ("x_eta_point.c", "x_eta_point_neg(&sum, &sum)", "(void)0"),
    ],
)
def test_the_self_test_finds_damage(folder, built, tmp_path, file, old, new):
    generated = eta_folder(folder, "eta3_37", "x86-64-base", simd="vertical", multiplication="auto")
    path = shutil.copytree(generated, tmp_path / "damaged") / file
    assert path.read_text().count(old) == 1
    path.write_text(path.read_text().replace(old, new))

    assert not built(path.parent, "gcc", "-O0").call("selftest").returned


@pytest.mark.parametrize(
    ("id", "target", "options", "able", "unable"),
    [
        pytest.param(
            "eta2_17",
            "x86-64",
            {},
            ["max"],
            ["qemu64", "SandyBridge", "max,-avx2", "max,-xsave", "max,-pclmulqdq", "max,-bmi2"],
            marks=quick,
        ),
        ("eta3_31", "x86-64", {}, ["max,-pclmulqdq"], ["Nehalem", "max,-avx2", "max,-xsave"]),
        ("eta3_31", "x86-64", {"simd": "none"}, ["max,-avx2"], ["Nehalem"]),
        (
            "eta2_17",
            "x86-64",
            {"feature": "vpclmulqdq", "simd": "vertical"},
            [],
            ["max,-vpclmulqdq"],
        ),
        ("eta2_17", "x86-64-base", {"simd": "vertical"}, ["qemu64", "Opteron_G1"], []),
    ],
)
def test_an_older_cpu_is_refused_without_a_trap(
    folder, require, tmp_path, id, target, options, able, unable
):
    generated, main = eta_folder(folder, id, target, **options), tmp_path / "main.c"
    main.write_text(
        '#include "x.h"\nint main(void) { return x_cpu_supported() + 2 * x_selftest(); }'
    )
    sources = [main, *unity_sources(generated, tmp_path)]
    subprocess.run([require("gcc"), f"-I{generated}", *sources], cwd=tmp_path, check=True)

    def status(cpu):
        command = [require("qemu-x86_64"), "-cpu", cpu, tmp_path / "a.out"]
        return subprocess.run(command, capture_output=True, check=False).returncode

    assert {x: status(x) for x in able + unable} == {x: 3 * (x in able) for x in able + unable}


@pytest.mark.parametrize(
    "only", ["gf_mul", "gf_mul_batch,gfv_inv", "eta_pairing_batch", "selftest"]
)
@pytest.mark.parametrize("id", ["eta2_17", "eta3_31"])
def test_a_folder_of_some_functions_defines_all_that_it_declares(
    folder, require, tmp_path, id, only
):
    few = eta_folder(folder, id, "x86-64-base", simd="vertical", only=only)
    command = [require("gcc"), *WARNINGS, "-O1", "-shared", "-fPIC", "-nostdlib", "-Wl,-z,defs"]
    sources = read_manifest(few).sources
    subprocess.run(
        [*command, "-fno-stack-protector", *sources, "-o", tmp_path / "x.so"], cwd=few, check=True
    )

    symbols = subprocess.check_output(["nm", "-D", tmp_path / "x.so"], text=True)

    assert set(only.split(",")) <= declared(few) == set(re.findall(r" T x_(\w+)", symbols))
    assert "eta_point_neg" not in declared(few) or only == "selftest"
