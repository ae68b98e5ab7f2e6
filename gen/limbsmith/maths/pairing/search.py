"""New BN and BLS12 curves of a given size, with as few signed powers of two in u as can be."""

from collections.abc import Iterator
from functools import partial
from itertools import count, islice

from limbsmith.errors import InputError
from limbsmith.maths.pairing.twists import Twists
from limbsmith.maths.roots import is_square
from limbsmith.progress import Progress
from limbsmith.spec.parameter import (
    MOST_SEARCHED_BITS,
    affordable_candidates,
    p_and_r,
    signed_powers,
    valid_parameters,
)
from limbsmith.spec.wording import spelt

_BATCH = 4096  # candidates between two reports
_ENOUGH_CURVES = 64  # to choose among


def sparse_parameters(family: str, bits: int) -> Iterator[int]:
    """Yield every u that gives a curve whose p has exactly `bits` bits, the sparsest first."""
    for _, candidates in _candidates_by_weight(family, bits):
        yield from valid_parameters(family, candidates)


def parameters_of_weight(family: str, bits: int, weight: int) -> Iterator[int]:
    """Yield those of `sparse_parameters` that are `weight` signed powers, in the same order."""
    for found, candidates in _candidates_by_weight(family, bits):
        if found == weight:
            yield from valid_parameters(family, candidates)


def best_parameter(
    family: str,
    bits: int,
    beta: int | None = None,
    progress: Progress | None = None,
) -> int:
    """Return a u of the least weight there is: of those that a bounded search finds, the fastest.

    The bound counts candidates and not seconds, so the result is the same on every machine.
    With `beta`, only a p for which it is not a square will do.
    """
    if not 1 <= bits <= MOST_SEARCHED_BITS:
        raise InputError(
            f"--bits is the length of p, and must be from 1 to {MOST_SEARCHED_BITS}, not {bits}."
            + "\n  For a larger curve, give its u with --u." * (bits > 0)
        )
    allows_beta = partial(_allows, family, beta)
    if not any(map(allows_beta, range(1, _BATCH))):
        raise InputError(
            f"--beta: {spelt(beta)} is a square mod the p of every {family} curve.\n"
            "  --beta -1 gives the fastest code."
        )
    budget = affordable_candidates(bits)
    for weight, candidates in _candidates_by_weight(family, bits):
        found: list[int] = []
        tried = 0
        while batch := list(islice(candidates, _BATCH)):
            if progress:
                what = f"Trying each u of weight {weight}" + f": {len(found)} found" * bool(found)
                progress(what, tried % budget, budget)
            found += valid_parameters(family, filter(allows_beta, batch))
            tried += len(batch)
            if len(found) >= (_ENOUGH_CURVES if tried < budget else 1):
                break
        if found:
            return min(found, key=lambda u: _slowness(family, u, beta))
    if beta is not None and any(sparse_parameters(family, bits)):
        raise InputError(
            f"--beta: {spelt(beta)} is a square mod the p of every {family} curve of {bits} bits.\n"
            "  Leave it out, or try another size."
        )
    raise _no_curve(family, bits)


def _allows(family: str, beta: int | None, u: int) -> bool:
    """The Jacobi symbol needs only an odd p, and costs far less than testing that p is prime."""
    if beta is None:
        return True
    return (family == "bn" or u % 3 == 1) and not is_square(beta, p_and_r(family, u)[0])


def _slowness(family: str, u: int, beta: int | None) -> tuple[int, ...]:
    """Order curves by what they cost, from the innermost operation outwards."""
    twists = Twists(family, u, *p_and_r(family, u))
    b, beta = twists.default_b(), beta or twists.default_beta()
    additions = len(signed_powers(twists.loop_count))
    return abs(beta), sum(twists.default_xi(b, beta)), additions, b, abs(u), u


def _no_curve(family: str, bits: int) -> InputError:
    def exists(size: int) -> bool:
        return any(sparse_parameters(family, size))

    sizes = [*islice(filter(exists, range(bits, 0, -1)), 1), next(filter(exists, count(bits)))]
    options = " or ".join(f"--bits {size}" for size in sizes)
    return InputError(f"No {family} curve has a p of exactly {bits} bits.\n  Try {options}.")


def _candidates_by_weight(family: str, bits: int) -> Iterator[tuple[int, Iterator[int]]]:
    ranges = [
        (sign, _least_size(family, sign, bits), _least_size(family, sign, bits + 1) - 1)
        for sign in (1, -1)
    ]
    least, most = min(low for _, low, _ in ranges), max(high for _, _, high in ranges)
    for weight in range(1, most.bit_length() // 2 + 2):
        sizes = _of_weight(weight, least, most, most.bit_length())
        yield weight, (sign * n for n in sizes for sign, low, high in ranges if low <= n <= high)


def _least_size(family: str, sign: int, bits: int) -> int:
    """Return the least n > 0 for which u = sign n gives at least `bits` bits. p grows with n."""
    too_small = 0
    for position in reversed(range(bits // 4 + 2)):
        n = too_small | 1 << position
        if p_and_r(family, sign * n)[0].bit_length() < bits:
            too_small = n
    return too_small + 1


def _of_weight(weight: int, low: int, high: int, top: int) -> Iterator[int]:
    """Yield each number in [low, high] that is `weight` non-adjacent signed powers, up to 2^top."""
    for position in range(2 * (weight - 1), top + 1):
        reach = (1 << position) // 3 if weight > 1 else 0  # of all the lower powers together
        for power in (1 << position, -1 << position):
            if not low - reach <= power <= high + reach:
                continue
            if weight == 1:
                yield power
            else:
                for rest in _of_weight(weight - 1, low - power, high - power, position - 2):
                    yield power + rest
