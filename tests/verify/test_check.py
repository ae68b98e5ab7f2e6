"""Generated folders pass, and the report says what was covered."""

import itertools
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from awkward import awkward_primes
from folder_files import declared
from limbsmith.emit.manifest import read_manifest
from limbsmith.maths.field import Field
from limbsmith.spec.targets import load_targets
from limbsmith.verify.check import check_folder
from limbsmith.verify.field.kernels import kernel_operations
from limbsmith.verify.field.runtime import runtime_operations
from limbsmith.verify.plan import effort, left_out_notes

TARGETS = list(load_targets())
# One limb, a full top limb, a bit over a boundary, high 2-adicity, and special limbs.
SPREAD = [
    (3, "auto"),
    ("secp256k1", "sparse"),
    ("p224", "montgomery"),
    ("secp160r1_n", "barrett"),
    ("goldilocks", "auto"),
    ("p192", "sparse"),
    ("poly1305", "sparse"),
    ("bn254_p", "barrett"),
    ("mersenne127", "montgomery"),
]


def assert_passes(path, cases):
    report = check_folder(path, cases)
    assert report.ok, "\n".join(map(str, report.failures))
    return report


@pytest.mark.slow
@pytest.mark.parametrize("index", range(len(TARGETS)), ids=TARGETS)
def test_a_spread_of_primes_passes_and_every_public_function_is_run(folder, index):
    profile = "small" if index % 4 == 2 else "fast"
    prime, reduction = SPREAD[index % len(SPREAD)]
    options = {"profile": profile, "reduction": reduction, "field_only": True, "prove": False}
    path = folder(prime, TARGETS[index], **options)
    report = assert_passes(path, cases=100)
    assert {x.name for x in report.operations if x.cases and x.traces} == declared(path)
    assert report.notes == ()


@settings(max_examples=2)  # `make test-all` has many more
@given(p=awkward_primes(most_bits=200), target=st.sampled_from(TARGETS))
def test_primes_of_awkward_shapes_pass(folder, p, target):
    assert_passes(folder(p, target), cases=60)


def test_a_second_folder_of_a_prime_gets_the_same_cases_however_many_the_first_took(folder):
    manifest = read_manifest(folder(3, "cortex-m4", prove=False))
    manifest = replace(manifest, field=Field(2**127 - 1, 32))

    def drawn(count, seed=1):
        (operation,) = (x for x in kernel_operations(manifest) if x.name == "fp_copy")
        return list(itertools.islice(operation.stream(seed), count))

    few, many = drawn(50), drawn(4100)
    assert len(many) == 4100 and many[:50] == few != drawn(50, seed=2)
    assert drawn(4100) == many


def test_above_1024_bits_the_emulator_leaves_out_powers_and_says_so(folder):
    manifest = read_manifest(folder(3, "cortex-m4", prove=False))
    manifest = replace(manifest, field=Field(2**1279 - 1, 32))
    operations = [*kernel_operations(manifest), *runtime_operations(manifest)]
    efforts = [(x, effort(x, manifest.field, 100, native=False)) for x in operations]
    left_out = {x.name for x, planned in efforts if not planned.cases}
    assert left_out == {"fp_pow", "fp_pow_vartime", "fp_sqrt", "fp_is_square", "selftest"}
    assert all(name in " ".join(left_out_notes(efforts)) for name in left_out)
    assert all(effort(x, manifest.field, 100, native=True).cases for x in operations)


def test_where_the_emulator_cuts_a_long_kernel_is_not_taken_for_a_branch(folder):
    """The first use of the FPU moves those cuts, so they differ from one call to the next."""
    report = check_folder(folder("bn446_p", "cortex-m4f"), cases=4)
    assert report.ok, report.failures
