"""Whether a sparse polynomial over GF(2) or GF(3) gives a field, and if not, why.

x^(p^d) - x is the product of the irreducible polynomials whose degrees divide d.
"""

from functools import lru_cache

from limbsmith.spec.gf_ring import Planes, Ring, Terms, add, degree, from_terms, gcd
from limbsmith.spec.primality import is_prime

_LONGEST_RUN = 64  # of degrees that share one gcd


@lru_cache(maxsize=256)
def is_irreducible(p: int, terms: Terms) -> bool:
    """Rabin's test (1980), which takes m p-th powers and hardly any products."""
    ring = Ring(p, terms)
    power, differences = ring.x, []
    for d in range(1, ring.m + 1):
        power = ring.frobenius(power)
        if ring.m % d == 0 and is_prime(ring.m // d):
            differences.append(add(power, ring.x, -1))
    return power == ring.x and not any(_shares_a_factor(ring, x) for x in differences)


def least_factor_degree(p: int, terms: Terms) -> int:
    """Return m for an irreducible polynomial."""
    ring = Ring(p, terms)
    run = first_run_with_a_factor(ring, 1, ring.m // 2)
    return next((d for d, x in run.items() if _shares_a_factor(ring, x)), ring.m)


def first_run_with_a_factor(ring: Ring, least: int, most: int) -> dict[int, Planes]:
    """Try these degrees in growing runs (Ben-Or 1981). Return x^(p^d) - x for each d of the run."""
    power, product = ring.frobenius(ring.x, least - 1), ring.one
    while least <= most:
        run = {}
        for d in range(least, min(2 * least, least + _LONGEST_RUN, most + 1)):
            power = ring.frobenius(power)
            run[d] = add(power, ring.x, -1)
            product = ring.mul(product, run[d])
        if _shares_a_factor(ring, product):
            return run
        least += len(run)
    return {}


def _shares_a_factor(ring: Ring, a: Planes) -> bool:
    return degree(gcd(from_terms(ring.p, ring.terms), a)) > 0
