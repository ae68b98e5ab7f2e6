"""limbsmith.testing in a project's own tests. Run this file with pytest."""

from pathlib import Path

from hypothesis import given

from limbsmith.testing import assert_correct, operands

P = 2**255 - 19
SOURCE = Path(__file__).with_name("rare_carry.c")


def test_the_c_is_right_once_mended():
    assert_correct(SOURCE, prime=P, op="mul", symbol="fe_mul", cflags="-DMENDED", cases=5000)


@given(operands("mul", P))
def test_two_folds_and_a_subtraction_reduce_a_product(pair):
    a, b = pair
    t = a * b
    for _ in range(2):
        t = t % 2**255 + 19 * (t >> 255)

    assert (t - P if t >= P else t) == a * b % P
