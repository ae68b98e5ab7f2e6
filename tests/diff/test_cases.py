"""The cases of `diff` are admissible in every encoding, and reach what uniform ones never do."""

from dataclasses import replace

import pytest

from diff.shapes import P256, P25519, encodings, function_of
from limbsmith.diff.cases.inputs import RICH, Inputs
from limbsmith.diff.encoding import Encoding, saturated
from limbsmith.diff.operations import OPS
from limbsmith.errors import InputError
from limbsmith.maths.field import digits
from limbsmith.spec.curves import find_curve

DENSE = find_curve("brainpoolP256r1").p


def numbers(function, batch):
    cases = map(function.operands, function.cases(batch))
    return [tuple(map(Encoding.number, function.inputs, x)) for x in cases]


def edges_seen(values, bits, count):
    """Return how many of the inner digits were seen as zero, plus how many as all ones."""
    inner = (x for value in values for x in enumerate(digits(value >> bits, bits, count)))
    return len({x for x in inner if x[1] in (0, 2**bits - 1)})


@pytest.mark.parametrize(
    "p", [P25519, *(pytest.param(x, marks=pytest.mark.slow) for x in (3, 2**64 - 59, P256))]
)
def test_every_source_gives_admissible_cases_and_as_many_as_asked(p):
    for turn, encoding in enumerate(encodings(p).values()):
        for op in ["mul", *list(OPS)[turn % 4 :: 4]]:
            function = function_of(op, p, encoding)
            inputs = Inputs(function, turn, 32 << turn % 2)
            corners = inputs.corners()
            inputs.adopt(corners)
            made = [
                inputs.solved(40),
                inputs.batch(40),
                inputs.uniform(40),
                inputs.mutants(corners, 40),
            ]
            assert [len(x) for x in made] == [40 * function.case_bytes] * 4
            assert all(
                map(function.admits, function.cases(b"".join(made)) + function.cases(corners)[::5])
            )


def test_a_seed_fixes_the_stream():
    function = function_of("mul", P256, encodings(P256)["montgomery"])
    first, again, other = (Inputs(function, seed, 64).batch(500) for seed in (7, 7, -7))
    assert first == again != other
    assert len(set(function.cases(first))) > 450


def test_the_quotient_and_result_of_any_montgomery_factor_get_patterns_of_the_stored_radix():
    positions = tuple(range(0, 290, 29))
    encoding = Encoding(4, positions, (range(2**29),) * 10, range(2 * DENSE), 2**290)
    function = function_of("mul", DENSE, encoding)
    pairs = numbers(function, Inputs(function, 1, 32).batch(2500, RICH))
    products = [a * b for a, b in pairs if len(set(digits(a * b, 29, 17))) > 12]
    assert edges_seen((-t * pow(DENSE, -1, 2**290) for t in products), 29, 7) == 14
    assert edges_seen((t * pow(2**290, -1, DENSE) % DENSE for t in products), 29, 7) == 14
    assert any(min(pair) >= DENSE for pair in pairs)


@pytest.mark.slow
def test_a_byte_string_gets_patterns_of_the_cores_word_and_the_operands_of_every_method():
    function = function_of("sqr", DENSE, encodings(DENSE)["big-endian"])
    roots = [a for (a,) in numbers(function, Inputs(function, 1, 32).solved(1500))]
    assert edges_seen(roots, 32, 6) == 12
    squares = [a * a for a in roots if len(set(digits(a * a, 32, 16))) > 8]
    assert edges_seen((t // DENSE for t in squares), 32, 6) == 12
    assert edges_seen((t % DENSE for t in squares), 32, 6) == 12
    assert edges_seen((-t * pow(DENSE, -1, 2**256) for t in squares), 32, 6) == 12


@pytest.mark.parametrize("name", ["loose 25.5", "signed 51"])
def test_loose_limbs_reach_their_ends_all_at_once_and_a_number_has_many_forms(name):
    encoding = encodings(P25519)[name]
    function = function_of("sqr", P25519, encoding)
    inputs = Inputs(function, 1, 32)
    cases = function.cases(inputs.batch(3000))
    for end in (0, -1):
        extreme = encoding.from_limbs([x[end] for x in encoding.limb_ranges])
        assert extreme in cases
        assert extreme in function.cases(inputs.corners())
    assert len(set(map(encoding.number, cases))) < len(set(cases))


def test_each_limb_of_an_uneven_radix_is_filled_and_emptied():
    loose = encodings(P25519)["loose 25.5"]
    tight = replace(loose, limb_ranges=(range(2**26), range(2**25)) * 5)
    function = function_of("convert", P25519, tight)
    rows = map(tight.limbs, function.cases(Inputs(function, 1, 32).patterned(1000)))
    alone = {
        i for x in rows for i in range(1, 9) if x[i - 1 : i + 2] == [0, 2 ** (26 - i % 2) - 1, 0]
    }
    assert alone == set(range(1, 9))


@pytest.mark.slow
def test_operands_share_limbs_and_sums_land_on_p():
    function = function_of("add", DENSE, saturated(DENSE, 64, 4))
    pairs = numbers(function, Inputs(function, 1, 64).batch(3000, RICH))
    plain = [(a, b) for a, b in pairs if min(digits(a ^ DENSE, 32, 8)) and min(digits(a, 32, 8))]
    assert {-1, 0} <= {a + b - DENSE for a, b in plain}
    assert any(a != b and digits(a ^ b, 64, 4).count(0) == 3 for a, b in plain)


def test_a_short_operand_stays_short_while_the_other_is_solved_for():
    p = 2**521 - 1
    function = function_of("mul", p, saturated(p, 64, 9))
    function = replace(function, inputs=(saturated(2**64, 64, 1), function.result))
    pairs = numbers(function, Inputs(function, 1, 64).solved(1000))
    assert sum(a * b > 2**32 * p and a * b % p < 2**64 for a, b in pairs) > 10


def test_equalised_cases_are_admissible_for_both_operands():
    function = function_of("mul", P256, saturated(2**256, 64, 4))
    function = replace(function, inputs=(function.result, saturated(2**255, 64, 4)))
    inputs = Inputs(function, 1, 64)
    pairs = numbers(function, batch := inputs.uniform(50))
    assert numbers(function, inputs.equalised(batch)) == [
        (a, a) if a < 2**255 else (b, b) for a, b in pairs
    ]


def test_adopted_cases_have_descendants():
    function = function_of("neg", P256, saturated(P256, 64, 4))
    inputs, marked = Inputs(function, 1, 64), bytes(range(1, 33))
    assert marked[8:16] not in inputs.batch(200)
    inputs.adopt(marked)
    assert len({x for x in function.cases(inputs.batch(200)) if marked[8:16] in x}) > 10


def test_ranges_that_exclude_each_other_are_bad_input():
    encoding = replace(saturated(2**64, 32, 2), numbers=range(2**64, 2**65))
    with pytest.raises(InputError, match="No operand of f"):
        Inputs(function_of("neg", 3, encoding), 1, 32)
