"""New SIDH and CSIDH primes. Each search gives the same result on every machine."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from math import prod
from typing import TypeVar

import gmpy2

from limbsmith.errors import InputError
from limbsmith.progress import Progress
from limbsmith.spec.entries.csidh import ELLS_BELOW, small_odd_primes
from limbsmith.spec.entries.isogeny import LEAST_EXPONENT
from limbsmith.spec.primality import is_prime
from limbsmith.spec.spelling.literals import MAX_BITS
from limbsmith.spec.wording import shown, spelt

T = TypeVar("T")

_LEAST_BITS = 4  # 11 is the least prime of both families
# The lengths of 2^a and 3^b may differ by this many bits, or by this part of p's length. A wider
# margin has more candidates for each f, and so a smaller f. SIKEp751's differ by 6.
_LEAST_IMBALANCE, _IMBALANCE_PART = 3, 100


def sidh_prime(
    bits: int | None, ea: int | None, eb: int | None, progress: Progress | None = None
) -> tuple[int, int, int]:
    """Return p = f 2^ea 3^eb - 1 with the least f, and ea and eb. None leaves a number free."""
    if bits is not None:
        _check_size(bits)
    if ea and eb:
        candidates = _with_both_exponents(bits, ea, eb)
    else:
        assert bits is not None
        candidates = _with_free_exponent(bits, ea, eb)
    if found := _first_prime(candidates, progress):
        return found[0], *found[1]
    powers = f"2^{shown(spelt(ea or 'a'))} * 3^{shown(spelt(eb or 'b'))}"
    size = f"at most {MAX_BITS}" if bits is None else f"exactly {bits}"
    raise InputError(
        f"No prime f * {powers} - 1 has {size} bits.\n  Lower --ea or --eb, or leave them out."
    )


def csidh_ells(bits: int, progress: Progress | None = None) -> tuple[int, ...]:
    """Return ells for which 4 * their product - 1 is a prime of `bits` bits, the largest least."""
    _check_size(bits)
    found = _first_prime(_csidh_candidates(bits), progress)
    assert found, "the candidates outlast any search"
    return found[1]


def _check_size(bits: int) -> None:
    if not _LEAST_BITS <= bits <= MAX_BITS:
        raise InputError(
            f"--bits is the length of p, and must be from {_LEAST_BITS} to {MAX_BITS}, not {bits}."
        )


def _first_prime(
    candidates: Iterable[tuple[int, T]], progress: Progress | None
) -> tuple[int, T] | None:
    small_primes = gmpy2.primorial(ELLS_BELOW)
    for tried, (p, description) in enumerate(candidates):
        if progress:
            expected = p.bit_length() // 4  # about one in (ln p) / 3 is prime
            progress(f"Searching for a prime of {p.bit_length()} bits", tried % expected, expected)
        if (p < ELLS_BELOW or gmpy2.gcd(p, small_primes) == 1) and is_prime(p):
            return p, description
    return None


def _with_both_exponents(
    bits: int | None, ea: int, eb: int
) -> Iterator[tuple[int, tuple[int, int]]]:
    if ea + eb > MAX_BITS:
        return
    degrees = 3**eb << ea
    least = 1 if bits is None else (1 << bits - 1) // degrees + 1
    for f in range(least, (1 << (bits or MAX_BITS)) // degrees + 1):
        yield f * degrees - 1, (ea, eb)


def _with_free_exponent(
    bits: int, ea: int | None, eb: int | None
) -> Iterator[tuple[int, tuple[int, int]]]:
    """A free exponent is the full power in p + 1, so f lacks that prime."""
    if (ea or 0) + (eb or 0) > bits:
        return
    threes = {b: 3**b for b in ([eb] if eb else range(LEAST_EXPONENT[3], bits))}
    if not ea and not eb:  # 3^b has at most half the bits, give or take the margin
        threes = {b: x for b, x in threes.items() if x.bit_length() <= bits // 2 + _margin(bits)}
    least_degrees = min(threes.values()) << (ea or LEAST_EXPONENT[2])
    for f in range(1, (1 << bits) // least_degrees + 1):
        if (not ea and f % 2 == 0) or (not eb and f % 3 == 0):
            continue
        shapes = []
        for b, power in threes.items():
            a = bits - (f * power).bit_length()
            imbalance = 0 if ea or eb else abs(a - power.bit_length())
            if a >= LEAST_EXPONENT[2] and ea in (None, a) and imbalance <= _margin(bits):
                shapes.append((imbalance, a, b))
        yield from (((f * threes[b] << a) - 1, (a, b)) for _, a, b in sorted(shapes))


def _margin(bits: int) -> int:
    return max(_LEAST_IMBALANCE, bits // _IMBALANCE_PART)


def _csidh_candidates(bits: int) -> Iterator[tuple[int, tuple[int, ...]]]:
    """Take the first odd primes, more and more of them, less a few that bring p to its size."""
    primes, whole = small_odd_primes(), 4
    for last, largest in enumerate(primes):
        whole *= largest
        for omitted in _with_product(primes[:last], (whole >> bits) + 1, whole >> bits - 1):
            ells = tuple(ell for ell in primes[: last + 1] if ell not in omitted)
            yield whole // prod(omitted) - 1, ells


def _with_product(primes: Sequence[int], low: int, high: int) -> Iterator[tuple[int, ...]]:
    """Yield the subsets of ascending `primes` whose product is in [low, high], large ones first."""
    if low <= 1 <= high:
        yield ()
    for index in reversed(range(bisect_right(primes, high))):
        prime = primes[index]
        for rest in _with_product(primes[:index], -(-low // prime), high // prime):
            yield prime, *rest
