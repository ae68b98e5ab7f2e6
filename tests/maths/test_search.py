"""The search for curves, against trying every u."""

from functools import cache

import gmpy2
import pytest

from limbsmith.errors import InputError
from limbsmith.maths.pairing.search import best_parameter, sparse_parameters
from limbsmith.spec.parameter import nearest_parameter

REACH = 5000  # every curve of up to 54 bits has a smaller |u|


@cache
def curves(family: str) -> dict[int, int]:
    """Return p for each valid u."""
    found = {}
    for u in range(-REACH, REACH):
        if family == "bn":
            p, r = (36 * u**4 + 36 * u**3 + c * u**2 + 6 * u + 1 for c in (24, 18))
        else:
            p, r = (u**6 - 2 * u**5 + 2 * u**3 + u + 1) // 3, u**4 - u**2 + 1
        if (family == "bn" or u % 3 == 1) and gmpy2.is_prime(p) and gmpy2.is_prime(r):
            found[u] = p
    return found


def weight(u: int) -> int:
    return (abs(u) ^ 3 * abs(u)).bit_count()


@pytest.mark.parametrize("family", ["bn", "bls12"])
def test_every_curve_of_a_size_is_found_and_the_sparsest_first(family: str) -> None:
    for bits in range(1, 54):
        expected = [u for u, p in curves(family).items() if p.bit_length() == bits]
        found = list(sparse_parameters(family, bits))

        assert sorted(found) == expected
        assert list(map(weight, found)) == sorted(map(weight, expected))
        if expected:
            best = best_parameter(family, bits)
            sparsest = [u for u in expected if weight(u) == weight(found[0])]
            assert best in sparsest
            assert curves(family)[best] % 4 == max(curves(family)[u] % 4 for u in sparsest)
        else:
            with pytest.raises(InputError, match=f"exactly {bits} bits"):
                best_parameter(family, bits)


def test_the_best_bn_curve_of_254_bits_is_the_published_one() -> None:
    assert best_parameter("bn", 254) == -(2**62 + 2**55 + 1)


def test_a_wanted_beta_comes_before_weight() -> None:
    # A BN prime is 3 mod 4 exactly when u is odd.
    free, held = best_parameter("bn", 64), best_parameter("bn", 64, beta=-1)
    assert (free % 2, held % 2) == (0, 1)


@pytest.mark.parametrize("family", ["bn", "bls12"])
def test_no_valid_u_is_nearer_than_the_suggested_one(family: str) -> None:
    for u in set(range(-900, 900, 37)) - curves(family).keys():
        nearest = nearest_parameter(family, u)
        assert nearest in curves(family)
        assert abs(nearest - u) == min(abs(valid - u) for valid in curves(family))
