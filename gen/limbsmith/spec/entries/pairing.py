"""The keys of a BN or BLS12 entry. u is checked here; the rest need maths.pairing.derive."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from limbsmith.spec.curve import Curve, Pair, nearest_residue
from limbsmith.spec.document.nodes import Node, Value, places_of
from limbsmith.spec.entries.pairs import coordinates, two_items
from limbsmith.spec.entries.swu import read_hash_tag, read_swu, swu_places
from limbsmith.spec.parameter import MOST_SEARCHED_BITS, nearest_parameter, p_and_r
from limbsmith.spec.primality import modulus_problem
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.literals import MAX_BITS
from limbsmith.spec.spelling.numbers import number_in
from limbsmith.spec.wording import shown

_INFINITY = ("infinity", "inf", "identity", "null", "none", "~", "o", "0")

T = TypeVar("T")


def read_pairing_curve(
    id: str, family: str, given: Mapping[str, Value], test_primes: bool
) -> Curve:
    u = _parameter(family, given["u"], test_primes)
    p, r = p_and_r(family, u)
    for key, value in (("p", p), ("r", r)):
        if key in given and number_in(given[key]) != value:
            raise given[key].error(f"does not match u, which gives {describe_prime(value)}.")

    def optional(key: str, read: Callable[[Value, int], T]) -> T | None:
        return read(given[key], p) if key in given else None

    return Curve(
        id,
        family,
        p,
        u=u,
        r=r,
        b=optional("b", _constant),
        beta=optional("beta", _constant),
        xi=optional("xi", _xi),
        twist=_twist(given["twist"]) if "twist" in given else None,
        g1=optional("g1", _g1),
        g2=optional("g2", _g2),
        hash_tag=optional("hash_tag", read_hash_tag),
        hash_g1=optional("hash_g1", partial(read_swu, degree=1)),
        hash_g2=optional("hash_g2", partial(read_swu, degree=2)),
        places=places_of(given) | swu_places(given),
    )


def _parameter(family: str, value: Value, test_primes: bool) -> int:
    u = number_in(value)
    if u.bit_length() > MAX_BITS // 4:  # p has degree 4 or more in u
        raise value.error(f"too large: p would have more than {MAX_BITS} bits.")
    if problem := _parameter_problem(family, u, test_primes):
        raise value.error(
            f"{shown(value.text())} gives no {family} curve, because {problem}\n"
            f"  {_better_parameter(family, u, value.text())}"
        )
    return u


def _parameter_problem(family: str, u: int, test_primes: bool) -> str:
    if family == "bls12" and u % 3 != 1:
        return (
            f"p = (u - 1)^2 (u^4 - u^2 + 1) / 3 + u is an integer only if u = 1 mod 3, "
            f"but u = {u % 3} mod 3."
        )
    for key, number in zip("pr", p_and_r(family, u), strict=True):
        if problem := modulus_problem(number, test=test_primes):
            return f"{key} {problem.splitlines()[0]}"  # a neighbouring prime belongs to no curve
    return ""


def _better_parameter(family: str, u: int, written: str) -> str:
    def spelt(value: int) -> str:
        return str(value) if written.strip(" +-").isdecimal() else hex(value)

    if not _parameter_problem(family, -u, True):
        return f"Is its sign wrong? u = {spelt(-u)} works."
    bits = min(max(p_and_r(family, u)[0].bit_length(), 64), MOST_SEARCHED_BITS)
    search = f"`limbsmith curve --family {family} --bits {bits}` searches for a sparse one."
    if (nearest := nearest_parameter(family, u)) is None:
        return f"A short search found no u near it that works.\n  {search}"
    return f"The nearest that works is u = {spelt(nearest)}.\n  {search}"


def _constant(value: Value, p: int) -> int:
    return nearest_residue(number_in(value), p)


def _xi(value: Value, p: int) -> Pair:
    if isinstance(text := value.node.content, str):  # "9 + i", or "9,1" on the command line
        parts = _parts_of_sum(text) or text.strip("[]() ").split(",")
        value = replace(value, node=Node(value.line, [Node(value.line, part) for part in parts]))
    c0, c1 = two_items(value, "[c0, c1] for c0 + c1 i, such as [1, 1]")
    return _constant(c0, p), _constant(c1, p)


def _parts_of_sum(text: str) -> list[str]:
    real, imaginary = r"(?P<real>[-+]?\d+)", r"(?P<sign>[-+]?)(?:(?P<factor>\d+)\*?)?i"
    for pattern in (rf"(?:{real}(?=[-+]))?{imaginary}", rf"{imaginary}(?=[-+]){real}"):
        if match := re.fullmatch(pattern, re.sub(r"(?<!\d) | (?!\d)", "", " ".join(text.split()))):
            return [match["real"] or "0", match["sign"] + (match["factor"] or "1")]
    return []


def _twist(value: Value) -> str:
    letter = value.text().strip().upper().removesuffix("TYPE").rstrip(" -_")
    if letter not in ("D", "M"):
        raise value.error(
            f"expected D (y^2 = x^3 + b / xi) or M (y^2 = x^3 + b xi), "
            f"but found '{shown(value.text())}'."
        )
    return letter


def _is_infinity(value: Value) -> bool:
    return isinstance(value.node.content, str) and value.text().strip().lower() in _INFINITY


def _g1(value: Value, p: int) -> Pair:
    return (0, 0) if _is_infinity(value) else coordinates(value, p, "[x, y]")


def _g2(value: Value, p: int) -> tuple[Pair, Pair]:
    if _is_infinity(value):
        return (0, 0), (0, 0)
    form = "[[x0, x1], [y0, y1]]"
    x, y = two_items(value, form)
    return coordinates(x, p, form), coordinates(y, p, form)
