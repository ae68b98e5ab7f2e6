"""Whether a Montgomery curve is supersingular, and bases of its points of order 2^e and 3^e."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, reduce
from hashlib import shake_128
from itertools import count, islice

from limbsmith.maths.fp2 import Pair
from limbsmith.maths.isogeny.montgomery_curve import ONE, ZERO, MontgomeryCurve, Point
from limbsmith.spec.curve import Triple
from limbsmith.spec.entries.isogeny import power_in

_CERTAINTY_BITS = 128


@dataclass(frozen=True)
class Order:
    """A point's order ell^e, and its multiple of order ell."""

    e: int
    foot: Point


@lru_cache(maxsize=64)
def is_supersingular(p: int, A: Pair) -> bool:
    """Return whether the group over Fp2 is (Z / (p + 1))^2, for p = 3 mod 4 and p > 3.

    On any other curve, the points that p + 1 kills are a proper subgroup, and at most 4p of at
    least (p - 1)^2. A wrong answer so has a chance below 2^-128.
    """
    curve = MontgomeryCurve(p, A)
    if A in ((0, 0), (6, 0)):  # j = 1728, and the curve that is 2-isogenous to it
        return True
    if curve.discriminant == ZERO:
        return False
    trials = -(-_CERTAINTY_BITS // max(p.bit_length() - 4, 1))
    points = islice(filter(None, map(curve.lift, _scattered(p, A))), trials)
    return all(curve.multiply(point, p + 1) is None for point in points)


def curve_through(p: int, triple: Triple) -> Pair | None:
    """Return the A for which the triple is x(P), x(Q) and x(P - Q), if it fixes one."""
    fp2, (x1, x2, x3) = MontgomeryCurve(p, ZERO).fp2, triple
    if ZERO in triple:
        return None
    top = fp2.sub(fp2.sub(ONE, fp2.mul(x1, x2)), fp2.mul(x3, fp2.add(x1, x2)))
    bottom = fp2.mul(fp2.mul(x1, x2), fp2.mul(x3, (4, 0)))
    quotient = fp2.mul(fp2.mul(top, top), fp2.inv(bottom))
    return plain(fp2.sub(quotient, fp2.add(x1, fp2.add(x2, x3))))


@lru_cache(maxsize=256)  # a derived basis is checked again, and a folder's is read more than once
def order_at(p: int, A: Pair, x: Pair, ell: int) -> Order | None:
    """Return the order of the curve's point with this x, if it is a power of ell."""
    curve = MontgomeryCurve(p, A)
    point = curve.lift(x)
    for e in range(1, power_in(p + 1, ell) + 1):
        foot, point = point, reduce(curve.add, [point] * ell)
        if point is None:
            return Order(e, foot)
    return None


def are_independent(curve: MontgomeryCurve, first: Order, second: Order, ell: int) -> bool:
    """Two points of order n = ell^e are a basis exactly if their Weil pairing has order n.

    That is, if e_n(P, Q)^(n / ell), which equals e_ell([n / ell]P, [n / ell]Q), is not 1.
    """
    return curve.weil_pairing(first.foot, second.foot, ell) != ONE


def default_basis(curve: MontgomeryCurve, ell: int, e: int) -> Triple:
    """Return the basis that docs/specs.md describes. The curve must be supersingular."""
    q, q_order = next(_points_of_order(curve, ell, e, above_origin=True))
    candidates = _points_of_order(curve, ell, e, above_origin=False)
    p = next(p for p, order in candidates if are_independent(curve, order, q_order, ell))
    difference = curve.add(p, curve.negate(q))
    assert p and q and difference
    return plain(p[0]), plain(q[0]), plain(difference[0])


def plain(a: Pair) -> Pair:
    """Return Python's integers for GMP's."""
    return int(a[0]), int(a[1])


def _points_of_order(
    curve: MontgomeryCurve, ell: int, e: int, above_origin: bool
) -> Iterator[tuple[Point, Order]]:
    """For ell = 3, `above_origin` only splits the candidates in two."""
    fp2, p = curve.fp2, curve.p
    root = fp2.sqrt(curve.discriminant)
    assert root is not None, "all points of order 2 are rational"
    for x in _scattered(p, curve.A):
        # By 2-descent, [(p + 1) / 2](x, y) is (0, 0) if x is a square and x - alpha is not, where
        # alpha is a root of x^2 + A x + 1. It is another point of order 2 if x is not a square.
        twice_x_minus_alpha = fp2.add(fp2.add(x, x), fp2.add(curve.A, root))
        if curve.is_square(x) != above_origin:
            continue
        if ell == 2 and above_origin and curve.is_square(twice_x_minus_alpha):
            continue
        point = curve.multiply(curve.lift(x), (p + 1) // ell**e)
        order = point and order_at(p, curve.A, plain(point[0]), ell)
        if order and order.e == e:
            yield point, order


def _scattered(p: int, A: Pair) -> Iterator[Pair]:
    """Yield elements of Fp2 that look random, but depend on the curve alone."""
    length = p.bit_length() // 8 + 17
    for n in count():
        digest = shake_128(f"{p:x} {A[0]:x} {A[1]:x} {n:x}".encode()).digest(2 * length)
        yield int.from_bytes(digest[:length]) % p, int.from_bytes(digest[length:]) % p
