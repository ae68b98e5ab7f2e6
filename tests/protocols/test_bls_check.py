"""`check` and `bench` take in every function of BLS signatures, and `check` finds their faults."""

import pytest

from folder_files import declared, edited
from fused.found_curves import FOUND
from limbsmith.api import bench, check
from runtime.small_curves import SHAPES

_BLS12 = FOUND["found_bls12_80_D"].entry()
_ONLY = "bls_minpk_sign,bls_minpk_aggregate_verify,bls_minpk_verify_finish"

# The function that must fail, and a change to one file.
PLANTS = {
    "no subgroup test": (
        "aggregate_verify",
        "x_g1_bls_points.c",
        r"compressed\(",
        "compressed_on_curve(",
    ),
    "infinity as a key": (
        "aggregate_verify",
        "x_g1_bls_points.c",
        r"x_g1_is_infinity\(r\)",
        "false",
    ),
    "repeated messages": ("aggregate_verify", "x_bls_checks.c", r"x_not\(repeated\)", "true"),
    "no key in the hash": ("sign", "x_bls_minpk_hash.c", "scheme == X_BLS_AUG", "false"),
    "a secret above r": ("sign", "x_g2_bls_points.c", r"x_bls_secret_is_valid\(secret\)", "true"),
    "a stream left open": ("verify_finish", "x_bls_minpk_hash.c", "stream->scheme = 0;", ""),
    "a branch on the secret": (
        "sign",
        "x_g2_bls_points.c",
        r"x_g2_mul\(a, a, secret",
        "if (secret[X_BLS_SECRET_BYTES - 1] & 1) { x_g2_neg(a, a); x_g2_neg(a, a); } \\g<0>",
    ),
}


def of_bls(names):
    return {x.removeprefix("x_") for x in names if "bls_" in x}


# On the first two, hashes of infinity, keys of 0 and equal signatures all happen by chance.
@pytest.mark.parametrize(
    ("curve", "target", "profile"),
    [
        (SHAPES["p_19"].entry(), "c32", "small"),
        (SHAPES["p_37"].entry(), "x86-64-base", "fast"),
        (_BLS12, "cortex-m0plus", "small"),
    ],
    ids=["p_19", "p_37", "bls12_80"],
)
def test_check_runs_every_function(folder, curve, target, profile):
    made = folder(curve, target, protocols="bls", profile=profile, prove=False)

    report = check(made)

    assert not report.failures
    assert of_bls(x.name for x in report.operations if x.cases) == of_bls(declared(made))


def test_bench_prices_every_function(folder):
    made = folder(_BLS12, "cortex-m0plus", protocols="bls", profile="small", prove=False)
    functions = of_bls(declared(made))

    report = bench(made, only=sorted(functions))

    assert len(functions) == 30 and of_bls(x.name for x in report.operations) == functions


@pytest.fixture(scope="module")
def sound(folder):
    made = folder(_BLS12, "x86-64-base", protocols="bls", only=_ONLY, prove=False, fuse=False)
    assert check(made, cflags="-O0").ok
    return made


@pytest.mark.parametrize("plant", PLANTS)
def test_check_finds_a_planted_fault(sound, tmp_path, plant):
    verb, *change = PLANTS[plant]

    report = check(edited(sound, tmp_path / "copy", *change), cflags="-O0")

    assert f"bls_minpk_{verb}" in of_bls(x.operation for x in report.failures)
