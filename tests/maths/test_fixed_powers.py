"""Signed digits and the plans for fixed powers spell the exponent, within the room they have."""

from collections import defaultdict

from hypothesis import example, given, settings
from hypothesis import strategies as st

from limbsmith.maths.pairing.fixed_powers import by_compressed_squares, by_windows
from limbsmith.maths.pairing.tower_costs import TowerCosts
from limbsmith.maths.signed_digits import cheapest_digits, spellings

SPARSE = st.lists(st.tuples(st.sampled_from([1, -1]), st.integers(0, 70)), max_size=6).map(
    lambda terms: abs(sum(sign << place for sign, place in terms)) or 1
)
EXPONENTS = SPARSE | st.integers(1, 2**70)


def costs(inversion):
    prices = {"fp_mul": 10, "fp_mul_wide": 5, "fp_reduce": 5, "fp_inv": inversion}
    return TowerCosts(defaultdict(lambda: 1, prices), 2)


def assert_spells(digits, n, powers):
    assert sum(digit << i for i, digit in enumerate(digits)) == n
    assert digits[-1] > 0 and all(x == 0 or (x % 2 and abs(x) < 2 * powers) for x in digits)


def test_every_spelling_of_a_small_number_has_its_value():
    for n in range(1, 300):
        for digits in spellings(n, 3):
            assert_spells(digits, n, 3)


@given(EXPONENTS)
def test_free_doublings_give_the_least_weight_and_free_additions_the_least_length(n):
    lightest, shortest = cheapest_digits(n, 0, 1), cheapest_digits(n, 1, 0)
    assert_spells(lightest, n, 1)
    assert sum(map(bool, lightest)) == (3 * n ^ n).bit_count()  # of the non-adjacent form
    assert len(shortest) == n.bit_length()


def test_a_loop_takes_the_binary_digits_only_where_they_are_cheaper():
    def steps(u):
        digits = cheapest_digits(abs(6 * u + 2), 100, 80)
        return len(digits) - 1, sum(map(bool, digits)) - 1

    assert steps(-(2**62 + 2**55 + 1)) == (64, 4)
    assert steps(2**158 - 2**128 - 2**68 + 1) == (160, 6)  # binary: 160, 88; NAF: 161, 6


@settings(max_examples=30)
@given(EXPONENTS, st.integers(1, 4))
@example(1, 1)
@example(2, 1)
@example(3, 4)
def test_a_plan_gives_the_power_and_fits_its_tables(n, room):
    assert_spells(by_windows(n, costs(100), room).digits, n, room)
    plan = by_compressed_squares(n, costs(100), room)
    assert_spells(plan.digits, n, room)
    assert set(plan.digits[: plan.split]) <= {-1, 0, 1} and plan.digits[plan.split]
    assert sum(map(bool, plan.digits[1 : plan.split + 1])) == plan.saved * (n > 1) <= room


def test_compression_pays_for_a_sparse_power_unless_inverses_are_dear():
    n = 2**62 + 2**55 + 1
    assert by_compressed_squares(n, costs(100), 4).cost < by_windows(n, costs(100), 4).cost
    assert by_compressed_squares(n, costs(9999), 4).cost > by_windows(n, costs(9999), 4).cost
