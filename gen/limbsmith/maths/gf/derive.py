"""The keys that an entry over GF(2^m) or GF(3^m) leaves out."""

from dataclasses import replace
from functools import lru_cache

import gmpy2

from limbsmith.maths.gf.eta_curve import EtaCurve
from limbsmith.maths.gf.search import good_polynomial
from limbsmith.spec.curve import Curve
from limbsmith.spec.entries.gf import eta_order
from limbsmith.spec.families import ETA_FAMILIES
from limbsmith.spec.primality import is_prime

_TRIAL_DIVISORS_BELOW = 1 << 16


def with_gf_keys(curve: Curve) -> Curve:
    assert curve.m
    curve = replace(curve, terms=curve.terms or good_polynomial(curve.p, curve.m))
    if curve.family not in ETA_FAMILIES or curve.r:
        return curve
    assert curve.m
    order = eta_order(curve.p, curve.m)
    r = _largest_prime_factor(order)
    return replace(curve, r=r, h=r and order // r)


def eta_curve(curve: Curve) -> EtaCurve | None:
    """Return the curve of a completed entry, if its family has one."""
    if curve.family not in ETA_FAMILIES:
        return None
    assert curve.terms
    return EtaCurve(curve.p, curve.terms, curve.r)


@lru_cache(maxsize=64)
def _largest_prime_factor(n: int) -> int | None:
    """Return None unless trial division leaves a prime."""
    divisor = 2
    while divisor < _TRIAL_DIVISORS_BELOW and divisor * divisor <= n:
        if n % divisor:
            divisor = int(gmpy2.next_prime(divisor))
        else:
            n //= divisor
    return n if is_prime(n) else None
