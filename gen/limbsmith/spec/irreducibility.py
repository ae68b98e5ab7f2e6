"""Whether a sparse polynomial over GF(2) or GF(3) gives a field, and if not, why.

x^(p^d) - x is the product of the irreducible polynomials whose degrees divide d.
"""

from functools import lru_cache

from limbsmith.spec.gf_ring import (
    Planes,
    Ring,
    Terms,
    add,
    degree,
    from_terms,
    gcd,
    leading,
    remainder,
)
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


def has_evenly_many_factors(p: int, terms: Terms) -> bool:
    """Return True only where the discriminant shows that, or a repeated factor, at little cost."""
    m = terms[0][0]
    if p == 2:
        return len(terms) == 3 and _swan(m, terms[1][0])
    # Stickelberger: m less the count of factors is even just if the discriminant is a square.
    a, sign = from_terms(p, terms), -1 if m % 4 > 1 else 1
    b = from_terms(p, tuple((e - 1, c if e % 3 == 1 else -c) for e, c in terms if e % 3))
    while degree(b) > 0:  # the resultant of f and f', by Euclid's algorithm
        r = remainder(a, b)
        sign *= (-1) ** (degree(a) * degree(b)) * leading(b) ** (degree(a) - degree(r))
        a, b = b, r
    return degree(b) < 0 or (sign * leading(b) ** degree(a) == 1) == (m % 2 == 0)


def _swan(m: int, k: int) -> bool:
    """Whether x^m + x^k + 1 has an even number of factors over GF(2) (Swan 1962, corollary 5)."""
    if m % 2 == 0:
        return k % 2 == 0 or (m != 2 * k and m * k // 2 % 4 < 2)
    even = m - k if k % 2 else k
    return (m % 8 in (1, 7)) == (2 * m % even == 0)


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
