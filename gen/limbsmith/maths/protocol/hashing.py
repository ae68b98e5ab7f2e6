"""Hashing to G1 and G2, step by step as RFC 9380 defines it. `group` is 1 or 2.

In G1 too a coordinate is a pair, whose imaginary part is 0. None is infinity.
"""

from functools import lru_cache, reduce

from limbsmith.maths import affine
from limbsmith.maths.affine import TwistPoint
from limbsmith.maths.fp2 import Pair
from limbsmith.maths.pairing.coordinates import Coordinate
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.swu import SwuMap
from limbsmith.maths.protocol.expand import hash_to_field, uniform_bytes
from limbsmith.maths.protocol.sha2 import SHA256
from limbsmith.maths.protocol.suite_id import suite_id


def hash_suite(curve: PairingCurve, group: int, kind: str = "RO") -> str:
    """Return the suite's id. `kind` is RO for hash_to_curve, or NU for encode_to_curve."""
    method = "SSWU" if curve.swu[group - 1] else "SVDW"
    return f"{curve.hash_tag or suite_id(curve)}G{group}_XMD:SHA-256_{method}_{kind}_"


def most_elements(curve: PairingCurve, group: int) -> int:
    """Return how many elements the 255 digests of one expansion can make."""
    return 255 * SHA256.digest_bytes // (group * uniform_bytes(curve.p))


def hashed_elements(
    curve: PairingCurve, group: int, msg: bytes, dst: bytes, count: int
) -> list[Pair]:
    row = hash_to_field(msg, dst, count, curve.p, group)
    return [(row[i], row[i + 1] if group == 2 else 0) for i in range(0, len(row), group)]


def hash_to_curve(
    curve: PairingCurve, group: int, msg: bytes, dst: bytes, count: int = 2
) -> TwistPoint:
    """With count = 1, it is encode_to_curve."""
    points = [map_to_curve(curve, group, u) for u in hashed_elements(curve, group, msg, dst, count)]
    total = reduce(lambda a, b: affine.twist_add(curve.fp2, a, b), points)
    return affine.twist_multiply(curve.fp2, total, curve.effective_cofactor(group))


def map_to_curve(curve: PairingCurve, group: int, u: Pair) -> TwistPoint:
    b, swu = curve.constant_term(group), curve.swu[group - 1]
    return _simplified_swu(swu, b.field(u)) if swu else _generic(b, b.field(u))


@lru_cache(maxsize=64)
def generic_z(b: Coordinate) -> Coordinate:
    """Return the first of 1, -1, 2, -2, ... that the RFC's appendix H.1 takes for y^2 = x^3 + b.

    As -3 is a square, the conditions say that Z is the x of a point, with neither x nor y zero.
    A group of prime order has one. Only if no such x lies in Fp do i, i + 1, ... come next.
    """
    field, p = b.field, b.field.fp2.p

    def fits(z: Coordinate) -> bool:
        g = z**3 + b
        if not (z and g and (-3 * z**2 / (4 * g)).is_square):
            return False
        return g.is_square or ((-z / 2) ** 3 + b).is_square

    steps = (field((real, imaginary)) for imaginary in range(p) for real in range(p))
    return next(z for step in steps for z in (step, -step) if fits(z))


def _generic(b: Coordinate, u: Coordinate) -> TwistPoint:
    """Shallue and van de Woestijne's map: section 6.6.1."""
    z = generic_z(b)
    g_z = z**3 + b
    plus, minus = u**2 * g_z + 1, -(u**2) * g_z + 1
    inverse = b.field(1) / (plus * minus) if plus * minus else b.field(0)
    offset = u * minus * inverse * (-g_z * 3 * z**2).root()
    third = z - 4 * g_z / (3 * z**2) * (plus**2 * inverse) ** 2
    x = next(x for x in (-z / 2 - offset, -z / 2 + offset, third) if (x**3 + b).is_square)
    return x.pair, (x**3 + b).root(u.sign).pair


def _simplified_swu(swu: SwuMap, u: Coordinate) -> TwistPoint:
    """Sections 6.6.2 and 6.6.3."""
    a, b, t = swu.a, swu.b, swu.z * u**2
    first = -b / a * (u.field(1) / (t**2 + t) + 1) if t**2 + t else b / (swu.z * a)
    x = next(x for x in (first, t * first) if (x**3 + a * x + b).is_square)
    y = (x**3 + a * x + b).root(u.sign)
    if not swu.x_den(x):
        return None
    return (swu.x_num(x) / swu.x_den(x)).pair, (y * swu.y_num(x) / swu.y_den(x)).pair
