"""The operands that `check` draws are legal, and reach the edges that uniform ones never do."""

import itertools
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from awkward import awkward_primes
from limbsmith.ir.contract import evaluate
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.maths.field import Field, digits
from limbsmith.spec.curves import find_curve
from limbsmith.verify.field.kernels import kernel_cases
from limbsmith.verify.operands.roots import root_mod_power_of_two, root_mod_prime


def cases(field, kernel, count):
    return itertools.islice(kernel_cases(field_contracts(field)[kernel], field, Random(0)), count)


@settings(max_examples=16)
@given(awkward_primes(), st.sampled_from([32, 64]), st.booleans())
def test_operands_stay_within_each_contract(p, word_bits, montgomery):
    field = Field(p, word_bits, montgomery)
    for name, contract in field_contracts(field).items():
        bounds = {x.name: x.requires.below for x in contract.parameters if x.requires}
        for values in cases(field, name, 60):
            assert values.keys() == bounds.keys()
            assert all(0 <= values[x] < bound for x, bound in bounds.items())


@pytest.mark.parametrize("kernel", ["fp_mul", "fp_sqr", "fp_reduce"])
def test_edges_land_in_the_quotient_the_result_and_the_value_before_subtracting(kernel):
    field = Field(find_curve("brainpoolP256r1").p, 32)
    p, radix, (output,) = field.p, field.radix, field_contracts(field)[kernel].outputs
    seen = {"quotient": set(), "result": set(), "before": set()}
    for values in cases(field, kernel, 2000):
        product = evaluate(output.value, values)
        m = -product * pow(p, -1, radix) % radix
        before = (product + m * p) // radix
        watched = {"quotient": m} | (
            {"result": before - p, "before": before} if before >= p else {}
        )
        for name, value in watched.items():
            seen[name] |= {
                x for x in enumerate(digits(value >> 32, 32, 6)) if x[1] in (0, 2**32 - 1)
            }
    # Each inner limb was both zero and all ones.
    assert {name: len(found) for name, found in seen.items()} == dict.fromkeys(seen, 12)


def limb_edges(values):
    """Return which of six inner limbs were zero, and which all ones."""
    limbs = (x for value in values for x in enumerate(digits(value >> 32, 32, 6)))
    return {x for x in limbs if x[1] in (0, 2**32 - 1)}


def reduced_by(kernel, p):
    field = Field(p, 32, montgomery=False)
    (output,) = field_contracts(field)[kernel].outputs
    found = (evaluate(output.value, values) for values in cases(field, kernel, 2000))
    # Patterned operands put edges anywhere, so keep only a t that looks random.
    return [t for t in found if len(set(digits(t, 32, 16))) > 8]


@pytest.mark.parametrize("kernel", ["fp_mul", "fp_sqr", "fp_reduce"])
def test_edges_land_in_barretts_quotient_multiple_and_remainders(kernel):
    p = find_curve("brainpoolP256r1").p
    pairs = [divmod(t, p) for t in reduced_by(kernel, p)]
    assert len(limb_edges(q for q, _ in pairs)) == 12
    assert len(limb_edges(r for _, r in pairs)) == 12
    assert len(limb_edges(r + p for _, r in pairs)) == 12


@pytest.mark.parametrize("kernel", ["fp_mul", "fp_sqr", "fp_reduce"])
def test_edges_land_in_each_fold_of_a_sparse_prime(kernel):
    c = 2**32 + 977

    def fold(t):
        return t % 2**256 + c * (t >> 256)

    once = [fold(t) for t in reduced_by(kernel, 2**256 - c)]
    assert len(limb_edges(t >> 32 for t in once)) == 12
    assert {0, 2**32 - 1} <= {c * (t >> 256) % 2**32 for t in once if t >> 256}
    # The second fold carries out, or leaves p or more without doing so.
    assert {fold(t) >> 256 for t in once if fold(t) >= 2**256 - c} == {0, 1}


def test_a_carry_ripples_through_a_fold_before_its_subtractions():
    p = find_curve("p384").p
    field = Field(p, 64, montgomery=False)
    crossed = 0
    for values in cases(field, "fp_mul", 1500):
        top, low = divmod(values["a"] * values["b"], 2**384)
        top, low = divmod(low + top * (2**384 - p), 2**384)
        # c = 2^128 + 2^96 - 2^32 + 1, and what is subtracted would hide the run of zeros.
        added = low + top * (2**128 + 2**96 + 1)
        crossed += top >> 100 > 0 and added >> 128 == 2**256
    assert crossed > 0


def test_the_first_rows_of_barretts_multiple_add_up_to_a_word_of_zeros():
    p, zeros = find_curve("brainpoolP256r1").p, set()
    for t in reduced_by("fp_reduce", p):
        if len(set(digits(t // p, 16, 16))) == 16:
            for rows in range(2, 7):
                total = digits(t // p % 2 ** (32 * rows) * p, 32, 8)
                zeros |= {(rows, i) for i in range(rows, 8) if total[i] == 0}
    assert len(zeros) >= 5


def test_lazy_inputs_reach_the_top_of_their_range():
    field = Field(find_curve("bn254_p").p, 64)
    assert {"a": 2 * field.p - 1, "b": 2 * field.p - 1} in cases(field, "fp_mul", 50)


@given(awkward_primes(), st.integers(min_value=0))
def test_roots_square_to_what_was_given(p, x):
    assert root_mod_prime(x * x, p) in (x % p, -x % p)
    assert (root_mod_prime(x, p) is None) == (pow(x, (p - 1) // 2, p) == p - 1)
    bits = p.bit_length()
    assert (root_mod_power_of_two(8 * x + 1, bits) ** 2 - 8 * x - 1) % 2**bits == 0
