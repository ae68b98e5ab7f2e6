"""Addition chains, run on exponents the way the runtime runs them on elements."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from limbsmith.maths.chains import FEWEST_SLOTS, Chain, addition_chain

# Runs of ones and of zeros, short and longer than a byte can count.
RUNS = st.lists(st.sampled_from([1, 1, 2, 3, 5, 8, 31, 64, 256, 600]), min_size=1, max_size=24)


def exponent_of(chain: Chain) -> int:
    slots, result = {0: 1}, 1
    for step in chain.steps:
        assert step.squarings < 256
        result = slots[step.base] << step.squarings
        if step.squarings:
            slots[step.result] = result  # before the factor is read
        if step.factor is not None:
            slots[step.result] = result = result + slots[step.factor]
    assert max(slots) < chain.slots
    return result


@pytest.mark.parametrize("slots", [FEWEST_SLOTS, 4, 32])
def test_every_small_exponent_is_reached(slots: int) -> None:
    for exponent in range(1, 520):
        assert exponent_of(addition_chain(exponent, slots)) == exponent


@given(runs=RUNS, slots=st.integers(FEWEST_SLOTS, 32))
def test_runs_of_any_length_are_reached_within_the_slots(runs: list[int], slots: int) -> None:
    exponent = int("".join("10"[i % 2] * run for i, run in enumerate(runs)), 2)
    chain = addition_chain(exponent, slots)
    assert exponent_of(chain) == exponent
    assert chain.slots <= slots


@pytest.mark.parametrize(
    ("p", "most_products"),
    [
        (2**255 - 19, 16),  # the well-known hand-made chain takes 11
        (2**521 - 1, 16),
        (2**256 - 2**224 + 2**192 + 2**96 - 1, 16),
        (2**256 - 2**32 - 977, 20),
    ],
)
def test_a_prime_of_special_form_inverts_with_few_products(p: int, most_products: int) -> None:
    chain = addition_chain(p - 2, 6)
    assert chain.products <= most_products
    assert chain.squarings <= p.bit_length() + 2
