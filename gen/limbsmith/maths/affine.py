"""Chord-and-tangent arithmetic on y^2 = x^3 + a x + b over Fp and, for a = 0, over Fp2.

Coordinates are reduced, and None is infinity. The group law does not involve b.
"""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

import gmpy2

from limbsmith.maths.fp2 import Fp2, Pair

Point = tuple[int, int] | None
TwistPoint = tuple[Pair, Pair] | None

T = TypeVar("T")


def b_through(p: int, point: tuple[int, int]) -> int:
    """Return the b of the curve on which the point lies."""
    x, y = point
    return (y * y - x**3) % p


def negate(p: int, point: Point) -> Point:
    return point and (point[0], -point[1] % p)


def add(p: int, first: Point, second: Point, a: int = 0) -> Point:
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2) = first, second
    if second == negate(p, first):
        return None
    rise, run = (3 * x1 * x1 + a, 2 * y1) if x1 == x2 else (y2 - y1, x2 - x1)
    slope = rise * gmpy2.invert(run, p) % p
    x3 = (slope * slope - x1 - x2) % p
    return int(x3), int((slope * (x1 - x3) - y1) % p)


def multiply(p: int, point: Point, k: int, a: int = 0) -> Point:
    """Return [k]point, for any integer k."""
    return _double_and_add(partial(add, p, a=a), point if k >= 0 else negate(p, point), abs(k))


def as_pairs(point: Point) -> TwistPoint:
    """Return a point over Fp as one over Fp2, so that one code can serve G1 and G2."""
    return point and ((point[0], 0), (point[1], 0))


def twist_b_through(fp2: Fp2, point: tuple[Pair, Pair]) -> Pair:
    x, y = point
    return fp2.sub(fp2.mul(y, y), fp2.pow(x, 3))


def twist_negate(fp2: Fp2, point: TwistPoint) -> TwistPoint:
    return point and (point[0], fp2.neg(point[1]))


def twist_add(fp2: Fp2, first: TwistPoint, second: TwistPoint) -> TwistPoint:
    if first is None or second is None:
        return first or second
    (x1, y1), (x2, y2) = first, second
    if x1 != x2:
        rise, run = fp2.sub(y2, y1), fp2.sub(x2, x1)
    elif y2 != fp2.neg(y1):
        rise, run = fp2.mul(x1, (3 * x1[0], 3 * x1[1])), fp2.add(y1, y1)
    else:
        return None
    slope = fp2.mul(rise, fp2.inv(run))
    x3 = fp2.sub(fp2.mul(slope, slope), fp2.add(x1, x2))
    return x3, fp2.sub(fp2.mul(slope, fp2.sub(x1, x3)), y1)


def twist_multiply(fp2: Fp2, point: TwistPoint, k: int) -> TwistPoint:
    """Return [k]point, for any integer k. A point over Fp stays there, where sums are quicker."""
    if point and not point[0][1] and not point[1][1]:
        return as_pairs(multiply(fp2.p, (point[0][0], point[1][0]), k))
    base = point if k >= 0 else twist_negate(fp2, point)
    # With GMP's integer for a modulus, every result is one too: several times as fast for large p.
    product = _double_and_add(partial(twist_add, Fp2(gmpy2.mpz(fp2.p), fp2.beta)), base, abs(k))
    if product is None:
        return None
    (x0, x1), (y0, y1) = product
    return (int(x0), int(x1)), (int(y0), int(y1))


def _double_and_add(
    plus: Callable[[T | None, T | None], T | None], point: T | None, k: int
) -> T | None:
    total = None
    for bit in f"{k:b}":
        total = plus(total, total)
        total = plus(total, point) if bit == "1" else total
    return total
