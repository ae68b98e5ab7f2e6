"""limbsmith.testing, as a user's tests call it."""

import runpy
import sys
from pathlib import Path

import pytest
from hypothesis import Phase, find, given, settings

from limbsmith import InputError, MissingToolError
from limbsmith.testing import assert_correct, elements, operand_limbs, operands, stored_limbs

P = 2**255 - 19
REPOSITORY = Path(__file__).parents[2]
EXAMPLE = REPOSITORY / "examples" / "test_rare_carry.py"


@settings(max_examples=15)
@given(
    elements(3),
    stored_limbs(P, word_bits=32, limb_bits=[26, 25], limb_min="-2^k", limb_max="2^k"),
    operand_limbs("mul", "p256", form="montgomery", b={"limbs": 1, "below": "any"}),
)
def test_strategies_keep_to_their_encodings(element, limbs, pair):
    assert element in (0, 1, 2)
    assert len(limbs) == 10 and all(abs(x) <= 2 ** (26 - i % 2) for i, x in enumerate(limbs))
    assert list(map(len, pair)) == [4, 1]


def test_a_failing_element_shrinks_to_the_limb_that_matters():
    found = find(stored_limbs(P), lambda limbs: limbs[1] == 2**64 - 1)

    assert found == [0, 2**64 - 1, 0, 0]


@pytest.mark.slow
def test_solved_operands_look_random_but_their_product_does_not():
    def is_solved(pair):
        a, b = pair
        return all(80 < x.bit_count() < 176 for x in pair) and a * b % P >> 64 & 2**64 - 1 == 0

    assert find(
        operands("mul", P), is_solved, settings=settings(max_examples=500, phases=[Phase.generate])
    )


def test_a_wrong_keyword_is_refused_with_a_suggestion():
    with pytest.raises(InputError, match="Did you mean limb_bits"):
        elements(P, limb_bit=51)


def test_without_hypothesis_the_strategies_say_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "hypothesis", None)

    with pytest.raises(MissingToolError, match=r"pip install 'limbsmith\[testing\]'"):
        elements(P)


@pytest.mark.slow
def test_the_assertion_fails_with_the_operands_of_the_planted_fault(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    source = EXAMPLE.with_name("rare_carry.c")

    with pytest.raises(AssertionError, match=r"(?s)fe_mul: the result is wrong.*a += 0x.*Repeat"):
        assert_correct(source, prime=P, op="mul", symbol="fe_mul", cases=20_000)


@pytest.mark.slow
def test_the_manuals_example_passes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tests = [x for name, x in runpy.run_path(str(EXAMPLE)).items() if name.startswith("test_")]

    for test in tests:
        test()

    assert len(tests) == 2
    shown = EXAMPLE.read_text().partition("from hypothesis")[2]
    assert shown in (REPOSITORY / "docs" / "diff.md").read_text()
