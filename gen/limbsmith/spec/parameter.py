"""The parameter u of a BN or BLS12 curve: the p and r that it gives, and which values work."""

from collections.abc import Iterable, Iterator
from functools import cache

from limbsmith.spec.primality import is_prime

_SIEVE_BELOW = 256
_UNSIEVED_UP_TO = 4  # past this |u|, p and r are above the sieve's primes in both families
# A candidate costs about the cube of p's length, so this is a second or two at any size.
_NEIGHBOUR_BUDGET = 1 << 46
_MOST_NEIGHBOURS = 1 << 18


def p_and_r(family: str, u: int) -> tuple[int, int]:
    """Barreto and Naehrig 2005; Barreto, Lynn and Scott 2002, which needs u = 1 mod 3."""
    if family == "bn":
        p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
        return p, p - 6 * u**2
    r = u**4 - u**2 + 1
    return (u - 1) ** 2 * r // 3 + u, r


def valid_parameters(family: str, candidates: Iterable[int]) -> Iterator[int]:
    """Yield each candidate for u whose p and r are both prime."""
    sieve = _sieve(family)
    for u in candidates:
        if family == "bls12" and u % 3 != 1:
            continue
        for prime, excluded in sieve if abs(u) > _UNSIEVED_UP_TO else ():
            if u % prime in excluded:
                break
        else:
            p, r = p_and_r(family, u)
            if is_prime(r) and is_prime(p):
                yield u


def nearest_parameter(family: str, u: int) -> int | None:
    """Return the valid u that lies nearest, or None if a bounded search finds none."""
    bits = max(p_and_r(family, u)[0].bit_length(), 1)
    reach = min(_NEIGHBOUR_BUDGET // bits**3, _MOST_NEIGHBOURS) // 2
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
