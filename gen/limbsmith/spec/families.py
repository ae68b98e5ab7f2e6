"""The families of a curve file: the keys that each takes, and how they give a `Curve`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from limbsmith.spec.curve import Curve
from limbsmith.spec.literals import MAX_BITS
from limbsmith.spec.nodes import Value
from limbsmith.spec.numbers import describe_prime, number_in, prime_in
from limbsmith.spec.primality import modulus_problem
from limbsmith.spec.wording import shown


@dataclass(frozen=True)
class Entry:
    """An entry that has its family's required keys and no unknown ones."""

    id: str
    family: str
    given: Mapping[str, Value]
    test_primes: bool


@dataclass(frozen=True)
class Family:
    """Each key is also an attribute of `Curve`, from which the resolved spec is written."""

    required: tuple[str, ...]
    derived: tuple[str, ...]  # derived where absent, checked where given
    read: Callable[[Entry], Curve]


def _prime_field(entry: Entry) -> Curve:
    return Curve(entry.id, entry.family, prime_in(entry.given["p"], test=entry.test_primes))


def _bn(u: int, place: Value) -> tuple[int, int]:
    """Return p and r (Barreto and Naehrig 2005)."""
    p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    return p, p - 6 * u**2


def _bls12(u: int, place: Value) -> tuple[int, int]:
    """Return p and r (Barreto, Lynn and Scott 2002, with embedding degree 12)."""
    if u % 3 != 1:
        raise place.error(
            f"p = (u - 1)^2 (u^4 - u^2 + 1) / 3 + u is an integer only if u = 1 mod 3, "
            f"but u = {u % 3} mod 3.{' Is its sign wrong?' if u % 3 else ''}"
        )
    r = u**4 - u**2 + 1
    return (u - 1) ** 2 * r // 3 + u, r


def _pairing_curve(formula: Callable[[int, Value], tuple[int, int]], entry: Entry) -> Curve:
    place = entry.given["u"]
    u = number_in(place)
    if u.bit_length() > MAX_BITS // 4:  # p has degree 4 or more in u
        raise place.error(f"too large: p would have more than {MAX_BITS} bits.")
    p, r = formula(u, place)
    for key, value in (("p", p), ("r", r)):
        if problem := modulus_problem(value, test=entry.test_primes):
            cause = problem.partition("\n")[0]  # a neighbouring prime belongs to no curve
            raise place.error(
                f"{shown(place.text())} gives no {entry.family} curve, because {key} {cause}"
            )
        if key in entry.given and number_in(entry.given[key]) != value:
            raise entry.given[key].error(f"does not match u, which gives {describe_prime(value)}.")
    return Curve(entry.id, entry.family, p, u=u, r=r)


FAMILIES = {
    "prime": Family(("p",), (), _prime_field),
    "bn": Family(("u",), ("p", "r"), partial(_pairing_curve, _bn)),
    "bls12": Family(("u",), ("p", "r"), partial(_pairing_curve, _bls12)),
}
