"""The keys of a `weierstrass` or `montgomery` entry. Its points need maths.ordinary.derive."""

import re
from collections.abc import Mapping
from dataclasses import replace
from math import isqrt

from limbsmith.spec.curve import Curve, nearest_residue
from limbsmith.spec.document.nodes import Value, places_of
from limbsmith.spec.entries.pairs import coordinates
from limbsmith.spec.primality import modulus_problem
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.numbers import number_in, prime_in
from limbsmith.spec.wording import shown, spelt

# No other symbol of a folder has a digit after its x.
_FUNCTION = re.compile(r"x[0-9][0-9a-z]{0,14}")


def read_weierstrass_curve(id: str, given: Mapping[str, Value], test_primes: bool) -> Curve:
    p = _prime(given["p"], test_primes)
    a, b = (_coefficient(given[key], p) for key in "ab")
    if (4 * a**3 + 27 * b**2) % p == 0:
        raise given["b"].error("y^2 = x^3 + a x + b is singular: 4 a^3 + 27 b^2 = 0 mod p.")
    g = coordinates(given["g"], p, "[x, y]")
    return _with_order(Curve(id, "weierstrass", p, a=a, b=b, g=g), given, test_primes)


def read_montgomery_curve(id: str, given: Mapping[str, Value], test_primes: bool) -> Curve:
    p = _prime(given["p"], test_primes)
    a = _coefficient(given["A"], p)
    b = _coefficient(given["B"], p) if "B" in given else None
    if (a * a - 4) % p == 0:
        raise given["A"].error("y^2 = x^3 + A x^2 + x is singular: A^2 = 4 mod p.")
    if b == 0:
        raise given["B"].error("B y^2 = x^3 + A x^2 + x is singular: B = 0 mod p.")
    if abs(x := number_in(given["x"])) >= p:
        raise given["x"].error(f"it is not below p, which is {describe_prime(p)}.")
    function = _function(given["function"]) if "function" in given else None
    curve = Curve(id, "montgomery", p, a=a, b=b, x=x % p, function=function)
    return _with_order(curve, given, test_primes)


def hasse_cofactors(p: int, r: int) -> range:
    """Return every h for which a curve over Fp could have h r points."""
    reach = isqrt(4 * p)
    return range(-((reach - p - 1) // r), (p + 1 + reach) // r + 1)


def _prime(value: Value, test: bool) -> int:
    if (p := prime_in(value, test=test)) == 3:
        raise value.error("the formulas of this family need p >= 5.")
    return p


def _coefficient(value: Value, p: int) -> int:
    """Return the residue as standards print it: negative only if that makes it short."""
    nearest = nearest_residue(number_in(value), p)
    return nearest if nearest**2 < p else nearest % p


def _function(value: Value) -> str:
    if not _FUNCTION.fullmatch(name := value.text().strip().lower()):
        raise value.error(
            f"expected x, a digit, and up to 14 more letters or digits, such as x25519, "
            f"but found '{shown(value.text())}'."
        )
    return name


def _with_order(curve: Curve, given: Mapping[str, Value], test: bool) -> Curve:
    r = number_in(given["r"])
    if problem := modulus_problem(r, test=test):
        raise given["r"].error(
            f"the order {problem.splitlines()[0]}\n"
            "  r is the prime order of the generator. The rest of the number of points is h."
        )
    possible = hasse_cofactors(curve.p, r)
    if not possible:
        raise given["r"].error(
            "no curve over Fp has a point of this order: by Hasse's bound, a multiple of r must "
            "lie within 2 sqrt(p) of p + 1."
        )
    h = number_in(given["h"]) if "h" in given else None
    if h is not None and h not in possible:
        allowed = " to ".join(map(spelt, dict.fromkeys((possible[0], possible[-1]))))
        raise given["h"].error(
            f"by Hasse's bound, h r must lie within 2 sqrt(p) of p + 1, so h is {shown(allowed)}."
        )
    return replace(curve, r=r, h=h, places=places_of(given))
