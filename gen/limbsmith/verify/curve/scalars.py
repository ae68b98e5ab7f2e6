"""Scalars that find faults in a multiplication or a power in a group of order r."""

from random import Random

from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.verify.operands.edges import Edges


def scalar_bytes(curve: PairingCurve) -> int:
    return (curve.r.bit_length() + 7) // 8


def scalar_lengths(curve: PairingCurve) -> list[int]:
    """The usual length is first, since it is the one that is timed."""
    return list(dict.fromkeys([scalar_bytes(curve), 0, 1, 2 * scalar_bytes(curve) + 1]))


def _eigenvalues(curve: PairingCurve) -> list[int]:
    """Return the powers of p mod r. Every endomorphism in use multiplies by one of these."""
    return [pow(curve.p, i, curve.r) for i in range(12)]


def chosen_scalars(curve: PairingCurve, length: int, random: Random) -> list[int]:
    """Return a uniform scalar, and then at least two at the edges."""
    r, bound = curve.r, 1 << 8 * length
    if length == scalar_bytes(curve):
        edges = [r, bound - 1, 0, 1, r - 1, 2, r + 1, r - 2, *_eigenvalues(curve)[1:5:3]]
    else:
        edges = [4 * r, bound - 1]
    return [random.randrange(bound), *(k % bound for k in edges)]


def any_scalar(curve: PairingCurve, length: int, random: Random) -> int:
    """Return patterned digits, or a scalar whose parts under an endomorphism are patterned."""
    edges = Edges(random, 32, [curve.r, 2 * curve.r])
    if random.getrandbits(1):
        return edges.below(1 << 8 * length)
    parts = (edges.below(abs(curve.u) + 2) * random.choice((0, 1, -1)) for _ in range(4))
    k = sum(x * y for x, y in zip(parts, _eigenvalues(curve), strict=False))
    return k % curve.r % (1 << 8 * length)
