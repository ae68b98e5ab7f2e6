"""The parts of a scalar: that they are short, that they add up, and where the quick law is safe."""

import itertools
import math
import random

import pytest

from limbsmith.maths.pairing.lattice import determinant, least_size
from limbsmith.maths.pairing.scalar_split import ScalarSplit, scalar_split
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import curve_from_data, find_curve

TINY = [("bn", u) for u in (-1, 1, -2, -3, 5)] + [("bls12", u) for u in (-2, 4, -5)]
REAL = ["bn158", "bn254", "alt_bn128", "bn_p256", "bn462", "bn638", "bls12_381", "bls12_377"]

pytestmark = pytest.mark.parametrize("parts", [2, 4])


def tiny(family: str, u: int) -> Curve:
    return curve_from_data({"family": family, "u": hex(u)}, "toy", "here")


def odd_parts(split: ScalarSplit, k: int) -> list[int]:
    """Do as lib_columns.c does, but over the integers, and check each bound that it relies on."""
    c = [(k * a + b) % split.r for a, b in zip(split.factors, split.shifts, strict=True)]
    found = []
    for i, offset in enumerate(split.offsets):
        m, rest = divmod(sum(x * row[i] for x, row in zip(c, split.basis, strict=True)), split.r)
        assert rest == 0 and 0 <= m + offset <= split.largest < 1 << split.bits
        found.append(2 * (m + offset) - ((1 << split.bits) - 1))
    return found


@pytest.mark.parametrize("id", REAL)
def test_parts_are_nearly_as_short_as_can_be(id: str, parts: int) -> None:
    curve, rng = find_curve(id), random.Random(1)
    split = scalar_split(curve.p, curve.r, parts)

    assert abs(determinant(split.basis)) == curve.r
    assert split.bits <= curve.r.bit_length() / parts + 2
    assert split.has_finite_table and split.columns - split.quick_columns <= 4
    for k in (0, 1, curve.r - 1, *(rng.randrange(curve.r) for _ in range(10))):
        assert split.value(odd_parts(split, k)) == k


@pytest.mark.parametrize(("family", "u"), TINY[:3] + TINY[5:7])
def test_every_scalar_of_a_tiny_curve_is_split(family: str, u: int, parts: int) -> None:
    curve = tiny(family, u)
    split = scalar_split(curve.p, curve.r, parts)
    assert split.largest < curve.p
    assert all(split.value(odd_parts(split, k)) == k for k in range(curve.r))


@pytest.mark.parametrize(("family", "u"), TINY)
def test_nothing_as_short_as_the_quick_columns_stands_for_zero(family, u, parts) -> None:
    curve = tiny(family, u)
    split = scalar_split(curve.p, curve.r, parts)
    size = math.ceil(least_size(split.basis)) - 1
    zeros = [
        v for v in itertools.product(range(-size, size + 1), repeat=parts) if not split.value(v)
    ]

    assert zeros == [(0,) * parts]
    assert split.quick_columns == 1 or (1 << split.quick_columns * split.column_bits) - 1 <= size
    assert split.has_finite_table == (curve.r > 13)
