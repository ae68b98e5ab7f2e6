"""The constants of inversion and square roots, against their definitions."""

import pytest

from limbsmith.maths.divsteps import divsteps_needed
from limbsmith.maths.field import Field
from limbsmith.maths.roots import root_of_unity, square_root, two_adicity
from limbsmith.maths.runtime_constants import runtime_constants

SMALL_PRIMES = [p for p in range(3, 260, 2) if all(p % d for d in range(3, p, 2))]
STARK = 2**251 + 17 * 2**192 + 1


def steps_to_zero(f: int, g: int) -> int:
    twice_delta, steps = 1, 0
    while g:
        if twice_delta > 0 and g % 2:
            twice_delta, f, g = -twice_delta, g, -f
        twice_delta, g, steps = twice_delta + 2, (g + g % 2 * f) // 2, steps + 1
    return steps


@pytest.mark.parametrize("bits", range(2, 9))
def test_the_divsteps_suffice_for_every_small_input(bits: int) -> None:
    worst = max(steps_to_zero(f, g) for f in range(1, 1 << bits, 2) for g in range(f))
    assert worst <= divsteps_needed(bits)


def test_256_bits_take_the_published_590_divsteps() -> None:
    assert divsteps_needed(256) == 590


def test_every_square_of_every_small_field_gets_its_even_root() -> None:
    for p in SMALL_PRIMES:
        assert [square_root(a * a % p, p) for a in range(0, p, 2)] == list(range(0, p, 2))


@pytest.mark.parametrize(
    ("p", "adicity"), [(3, 1), (5, 2), (65537, 16), (2**224 - 2**96 + 1, 96), (STARK, 192)]
)
def test_the_root_of_unity_has_the_full_order(p: int, adicity: int) -> None:
    assert two_adicity(p) == adicity
    assert pow(root_of_unity(p), 2 ** (adicity - 1), p) == p - 1


def test_tables_on_the_stack_shrink_with_the_core_and_the_profile() -> None:
    slots = [
        runtime_constants(Field(STARK, word_bits), small).table_slots
        for word_bits, small in ((64, False), (32, False), (32, True))
    ]
    assert slots == [32, 16, 6]
