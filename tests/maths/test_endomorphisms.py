"""Which subgroup tests are exact for every u, so that the runtime needs no other."""

from types import SimpleNamespace

import pytest

from limbsmith.maths.pairing import endomorphisms
from limbsmith.maths.pairing.twists import Twists
from limbsmith.spec.parameter import p_and_r


@pytest.mark.parametrize("family", ["bn", "bls12"])
def test_gt_has_an_exact_test_whatever_u_is(family: str) -> None:
    """These are identities in u, so p and r need not be prime."""
    for u in (*range(-2999, 0, 3), *range(4, 3000, 3), 2640742):
        p, r = p_and_r(family, u)
        assert endomorphisms.gt_test_is_exact(SimpleNamespace(family=family, u=u, p=p, r=r))


def test_g1_and_g2_of_a_bls12_curve_have_one_too() -> None:
    for u in (*range(-2999, 0, 3), *range(4, 3000, 3)):
        curve = Twists("bls12", u, *p_and_r("bls12", u))
        assert endomorphisms.g1_test_is_exact(curve) and endomorphisms.g2_test_is_exact(curve)
