"""The compressed form of a point of a BN or BLS12 curve, or of its twist."""

from limbsmith.maths.affine import TwistPoint
from limbsmith.maths.field import words_for
from limbsmith.maths.pairing.curve import PairingCurve

COMPRESSED, INFINITY, LARGER = 0b100, 0b010, 0b001  # the top three bits


def compressed_bytes(curve: PairingCurve, group: int) -> int:
    return group * words_for(curve.p, 8) + (-curve.p.bit_length() % 8 < 3)


def compressed(curve: PairingCurve, group: int, point: TwistPoint) -> bytes:
    """In group 1 too a coordinate is a pair, whose imaginary part is 0."""
    flags, x = COMPRESSED | INFINITY, 0
    if point:
        (x0, x1), y = point
        flags = COMPRESSED | LARGER * (y[::-1] > curve.fp2.neg(y)[::-1])
        x = int(x1) << 8 * words_for(curve.p, 8) | int(x0)
    size = compressed_bytes(curve, group)
    return (flags << 8 * size - 3 | x).to_bytes(size)
