"""The keys of a `csidh` entry: p + 1 = f * (the product of ells), with f a multiple of 4."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from math import isqrt, prod

from limbsmith.spec.curve import Curve
from limbsmith.spec.document.nodes import Node, Value, places_of
from limbsmith.spec.entries.isogeny import isogeny_prime
from limbsmith.spec.primality import is_prime, modulus_problem
from limbsmith.spec.spelling.literals import MAX_BITS
from limbsmith.spec.spelling.numbers import number_in
from limbsmith.spec.wording import shown, spelt

ELLS_BELOW = 1 << 16  # the runtime keeps them as uint16_t
_COFACTOR_BUDGET = 1024 * 2048**3  # a test's time grows about as the cube of the length


@cache
def small_odd_primes() -> tuple[int, ...]:
    """Return every prime that can be one of the ells."""
    sieve = bytearray([1]) * ELLS_BELOW
    for n in range(3, isqrt(ELLS_BELOW), 2):
        sieve[n * n :: n] = bytes(len(range(n * n, ELLS_BELOW, n)))
    return tuple(n for n in range(3, ELLS_BELOW, 2) if sieve[n])


def validation_problem(p: int, ells: Sequence[int]) -> str:
    """Say why no key could be validated; empty if one can.

    Validation shows that 4 * product divides the number of points. Hasse's bound then leaves only
    p + 1 if 4 * product^2 > p. The factor of 2 that is left is a margin.
    """
    product = prod(ells)
    if 2 * product**2 > p:
        return ""
    return (
        f"their product is {shown(spelt(product))}, and validating a public key needs "
        "2 * product^2 > p."
    )


def read_csidh_prime(id: str, given: Mapping[str, Value], test_primes: bool) -> Curve:
    ells = _ells(given["ells"]) if "ells" in given else ()
    if "p" not in given:
        p = _prime_of(given["ells"], ells, test_primes)
    else:
        p = isogeny_prime(given["p"], test_primes)
    if ell := next((ell for ell in ells if (p + 1) % ell), None):
        raise given["ells"].error(f"{ell} does not divide p + 1.")
    if ells and (problem := validation_problem(p, ells)):
        raise given["ells"].error(f"too few for this p: {problem}")
    return Curve(id, "csidh", p, ells=ells or None, places=places_of(given))


def _ells(value: Value) -> tuple[int, ...]:
    if isinstance(text := value.node.content, str):  # "3,5,7" on the command line
        parts = text.strip("[]() ").replace(",", " ").split()
        value = replace(value, node=Node(value.line, [Node(value.line, part) for part in parts]))
    ells: list[int] = []
    product = 4
    for item in value.items():
        ell = number_in(item)
        if not 3 <= ell < ELLS_BELOW:
            raise item.error(f"{shown(spelt(ell))} is not an odd prime below 2^16.")
        if factor := next((d for d in range(2, isqrt(ell) + 1) if ell % d == 0), None):
            raise item.error(f"{ell} is not prime: {factor} divides it.")
        if product % ell == 0:
            raise item.error(f"{ell} is given twice.\n  To have it twice in p + 1, give p as well.")
        ells.append(ell)
        product *= ell
        if product.bit_length() > MAX_BITS:
            raise value.error(f"too many: p would have more than {MAX_BITS} bits.")
    if not ells:
        raise value.error("expected a list of odd primes such as [3, 5, 7], but found none.")
    return tuple(ells)


def _prime_of(value: Value, ells: Sequence[int], test: bool) -> int:
    product = prod(ells)
    if not (problem := modulus_problem(4 * product - 1, test=test)):
        return 4 * product - 1
    raise value.error(
        f"p = 4 * (their product) - 1 {problem.splitlines()[0]}\n  {_cofactor_advice(product)}"
    )


def _cofactor_advice(product: int) -> str:
    affordable = 4 * (_COFACTOR_BUDGET // product.bit_length() ** 3)
    last = min(affordable, 2 * product, (1 << MAX_BITS) // product)
    for f in range(8, last + 1, 4):
        if is_prime(f * product - 1):
            return (
                f"The least cofactor that works is {f}: give p = {spelt(f * product - 1)} as well."
            )
    return f"No cofactor up to {max(last, 4)} works in place of 4. Change one of the primes."
