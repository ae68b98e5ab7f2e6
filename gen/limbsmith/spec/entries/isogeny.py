"""The keys of an `isogeny` or `sidh` entry. The curve and the bases need maths.isogeny.derive."""

from collections.abc import Mapping

from limbsmith.spec.curve import Curve, Pair, Triple
from limbsmith.spec.document.nodes import Value, places_of
from limbsmith.spec.entries.pairs import coordinates
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.numbers import number_in, prime_in
from limbsmith.spec.wording import shown, spelt

LEAST_EXPONENT = {2: 2, 3: 1}  # of each side's degree
TRIPLE = ("xP", "xQ", "xPmQ")


def power_in(n: int, ell: int) -> int:
    """Return the largest e for which ell^e divides n > 0."""
    if n % ell:
        return 0
    e = 2 * power_in(n, ell * ell)
    return e if n % ell ** (e + 1) else e + 1


def isogeny_prime(value: Value, test: bool) -> int:
    p = prime_in(value, test=test)
    if p % 4 != 3:
        raise value.error(
            f"{shown(describe_prime(p))} has the wrong form: it is 1 mod 4, and isogenies need "
            "p = 3 mod 4.\n  The family `prime` gives its field alone."
        )
    return p


def read_isogeny_prime(id: str, given: Mapping[str, Value], test_primes: bool) -> Curve:
    return Curve(id, "isogeny", isogeny_prime(given["p"], test_primes), places=places_of(given))


def read_sidh_curve(id: str, given: Mapping[str, Value], test_primes: bool) -> Curve:
    p = _sidh_prime(given["p"], test_primes)
    return Curve(
        id,
        "sidh",
        p,
        ea=_exponent(given["ea"], p, 2) if "ea" in given else None,
        eb=_exponent(given["eb"], p, 3) if "eb" in given else None,
        A=_element(given["A"], p) if "A" in given else None,
        basis_a=_triple(given["basis_a"], p) if "basis_a" in given else None,
        basis_b=_triple(given["basis_b"], p) if "basis_b" in given else None,
        places=places_of(given),
    )


def exponent_in(value: Value, ell: int) -> int:
    e = number_in(value)
    if e < LEAST_EXPONENT[ell]:
        raise value.error(
            f"the power of {ell} must be at least {LEAST_EXPONENT[ell]}, not {shown(spelt(e))}."
        )
    return e


def _sidh_prime(value: Value, test: bool) -> int:
    p = prime_in(value, test=test)
    if missing := [factor for factor in (4, 3) if (p + 1) % factor]:
        other = "prime` gives its field" if 4 in missing else "isogeny` gives it Fp2 and chains"
        raise value.error(
            f"{shown(describe_prime(p))} has the wrong form: sidh needs p = f * 2^a * 3^b - 1 with "
            f"a >= 2 and b >= 1, but {missing[0]} does not divide p + 1.\n"
            f"  The family `{other}. `limbsmith curve --family sidh --bits "
            f"{max(p.bit_length(), 4)}` finds a prime of the right form."
        )
    return p


def _exponent(value: Value, p: int, ell: int) -> int:
    e, most = exponent_in(value, ell), power_in(p + 1, ell)
    if e > most:
        raise value.error(
            f"{ell}^{shown(spelt(e))} does not divide p + 1.\n  The most that does is {ell}^{most}."
        )
    return e


def _element(value: Value, p: int) -> Pair:
    if isinstance(value.node.content, str) and abs(real := number_in(value)) < p:
        return real % p, 0
    return coordinates(value, p, "[c0, c1] for c0 + c1 i, each below p")


def _triple(value: Value, p: int) -> Triple:
    if isinstance(value.node.content, dict):
        named = value.fields(TRIPLE)
        value.require(named, TRIPLE)
        items = [named[key] for key in TRIPLE]
    elif len(items := value.items()) != len(TRIPLE):
        found = f"{len(items)} value{'s' * (len(items) != 1)}"
        raise value.error(f"expected [xP, xQ, xPmQ], each [c0, c1], but found {found}.")
    first, second, difference = (_element(item, p) for item in items)
    return first, second, difference
