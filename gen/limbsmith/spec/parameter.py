"""The parameter u of a BN or BLS12 curve: the p and r that it gives, and which values work."""

from collections.abc import Iterable, Iterator
from functools import cache

from limbsmith.spec.primality import is_prime

MOST_SEARCHED_BITS = 2048  # a search takes about a minute here, and grows as the fifth power
_SIEVE_BELOW = 256
_FACTORS_BELOW = 1 << 14  # one gcd rules these out, for a fraction of a primality test's cost
_UNSIEVED_UP_TO = 4  # past this |u|, p and r are above the sieve's primes in both families


def p_and_r(family: str, u: int) -> tuple[int, int]:
    """Barreto and Naehrig 2005; Barreto, Lynn and Scott 2002, which needs u = 1 mod 3."""
    if family == "bn":
        p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
        return p, p - 6 * u**2
    r = u**4 - u**2 + 1
    return (u - 1) ** 2 * r // 3 + u, r


def valid_parameters(family: str, candidates: Iterable[int]) -> Iterator[int]:
    """Yield each candidate for u whose p and r are both prime."""
    import gmpy2  # late, as in `is_prime`

    sieve, small_primes = _sieve(family), gmpy2.primorial(_FACTORS_BELOW)
    for u in candidates:
        if family == "bls12" and u % 3 != 1:
            continue
        for prime, excluded in sieve if abs(u) > _UNSIEVED_UP_TO else ():
            if u % prime in excluded:
                break
        else:
            p, r = p_and_r(family, u)
            plausible = r < _FACTORS_BELOW or gmpy2.gcd(small_primes, p * r) == 1
            if plausible and is_prime(r) and is_prime(p):
                yield u


def affordable_candidates(bits: int) -> int:
    """Return how many candidates take a second or two. Each costs about the cube of p's length."""
    return min((1 << 46) // max(bits, 1) ** 3, 1 << 18)


def signed_powers(n: int) -> list[int]:
    """Return the fewest powers of two, of either sign, that add up to n: the largest first."""
    powers = []
    while n:
        lowest = n & -n
        powers.append(-lowest if n & 2 * lowest else lowest)
        n -= powers[-1]
    return powers[::-1]


def nearest_parameter(family: str, u: int) -> int | None:
    """Return the valid u that lies nearest, or None if a bounded search finds none."""
    reach = affordable_candidates(p_and_r(family, u)[0].bit_length()) // 2
    neighbours = (u + sign * step for step in range(1, reach) for sign in (1, -1))
    return next(valid_parameters(family, neighbours), None)


@cache
def _sieve(family: str) -> list[tuple[int, frozenset[int]]]:
    """Return small primes, each with the residues of u for which it divides p or r."""
    sieve = []
    # 2 and 3 divide neither number in either family.
    for prime in filter(is_prime, range(5, _SIEVE_BELOW)):
        pairs = ((u, p_and_r(family, u)) for u in range(1, 3 * prime, 3))
        if excluded := frozenset(u % prime for u, (p, r) in pairs if p * r % prime == 0):
            sieve.append((prime, excluded))
    return sieve
