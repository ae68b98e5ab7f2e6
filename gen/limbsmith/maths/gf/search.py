"""A good polynomial for GF(p^m), from m alone. The answer depends on nothing but p and m.

The fewest terms come first, and then low exponents, since one pass reduces a product where none
is above m / 2. For odd m, which pairings and point halving need, sparse roots of x come before low
exponents.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, islice, product

from limbsmith.maths.gf.reference import reference_gf
from limbsmith.spec.gf_ring import Ring, Terms, degree, from_terms, gcd
from limbsmith.spec.irreducibility import (
    first_run_with_a_factor,
    has_evenly_many_factors,
    is_irreducible,
)

_COMPARED_DEGREES = 2048  # the roots of this / m polynomials are compared
_MOST_COMPARED = 8


@lru_cache(maxsize=64)
def good_polynomial(p: int, m: int) -> Terms:
    roots_matter = m % 2 == 1 and m % p != 0
    compared = max(1, min(_COMPARED_DEGREES // m, _MOST_COMPARED)) if roots_matter else 1
    # The reverse of an irreducible polynomial is one too, so half of the trinomials are enough.
    for inner, most in ((1, m // 2), (3, m - 1)):
        if roots_matter and (aligned := next(_irreducible(p, _aligned(p, m, inner)), None)):
            return aligned
        candidates = _candidates(p, m, inner, range(1, most + 1))
        if found := list(islice(_irreducible(p, candidates), compared)):
            if len(found) == 1:
                return found[0]
            return min(found, key=lambda terms: reference_gf(p, terms).root_weight)
    raise AssertionError(f"GF({p}^{m}) has no trinomial or pentanomial")


def _aligned(p: int, m: int, inner: int) -> Iterator[Terms]:
    """Those whose exponents are all m modulo p, but the 0. Then x^(1/p) has as few terms as f.

    The discriminant decides whether the number of factors is odd (Stickelberger). Unless m is 1
    or -1 modulo 4p, that rules them all out over GF(3), and over GF(2) those without an exponent
    above m / 3 (Bluher 2006). Those with m = 2a + b, for exponents a and b that are not m modulo
    4, are found to escape.
    """
    exponents = range(m % p, m // 2 + 1, p)
    if m % (4 * p) in (1, 4 * p - 1):
        yield from _candidates(p, m, inner, exponents)
    elif (p, inner) == (2, 3):
        for top in (x for x in exponents if 3 * x > m and (m - x) % 4):
            partners = [x for x in (m - 2 * top, (m - top) // 2) if (m - x) % 4 == 2]
            for other, partner in product(range(1, top, 2), partners):
                if other != partner:
                    yield tuple((x, 1) for x in sorted((m, top, partner, other, 0), reverse=True))


def _candidates(p: int, m: int, inner: int, exponents: range) -> Iterator[Terms]:
    for top in exponents:
        for rest in combinations(exponents[: exponents.index(top)], inner - 1):
            for signs in product((1, -1)[: p - 1], repeat=inner + 1):
                yield ((m, 1), *zip((top, *rest[::-1], 0), signs, strict=True))


def _irreducible(p: int, candidates: Iterable[Terms]) -> Iterator[Terms]:
    for terms in candidates:
        ring = Ring(p, terms)
        # -x gives a polynomial that factors alike, so only one of the two is tried.
        mirrored = tuple((e, -c if (ring.m - e) % 2 else c) for e, c in terms)
        sieved = [d for d in range(1, ring.m.bit_length()) if p**d <= ring.m]
        if (p == 3 and mirrored > terms) or any(_has_root(p, terms, p**d) for d in sieved):
            continue
        if has_evenly_many_factors(p, terms):
            continue
        # The longer it has gone without a factor, the less another product is likely to save.
        if first_run_with_a_factor(ring, len(sieved) + 1, ring.m // 24):
            continue
        if is_irreducible(p, terms):
            yield terms


def _has_root(p: int, terms: Terms, size: int) -> bool:
    """In the field of this size, where exponents count modulo size - 1."""
    folded = from_terms(p, tuple((e % (size - 1), c) for e, c in terms))
    return degree(gcd(from_terms(p, ((size - 1, 1), (0, -1))), folded)) > 0
