"""Products over GF(2) with SSE2 alone: those of kernels/gf/holes.py, in the lanes of pmuludq."""

from functools import reduce

from limbsmith.ir.program import Value
from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.holes import dealt, every, joined, narrow_product, stride_for
from limbsmith.kernels.gf.vector_steps import HALF, LIMB
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.kernels.gf.words import Words

_PIECE = 32  # the bits of a lane that pmuludq reads
_SWAP = (2, 3, 0, 1)


def vertical(k: Words, a: Poly, b: Poly, count: int) -> Poly:
    assert isinstance(k, VectorWords)
    ((x,),), ((y,),) = a, b
    return [(word,) for word in _limbs(k, x, y, count)]


def horizontal(k: Words, a: Poly, b: Poly, count: int) -> Poly:
    """Both limbs' own products are made side by side. That of their sums takes both lanes."""
    assert isinstance(k, VectorWords)
    ((x,),), ((y,),), v = a, b, k.view(LIMB)
    if count <= _PIECE:
        return [(_pieces(v, x, y, count),)]
    if count <= LIMB:
        return [(_across(v, *(v.shuffle_32(z, (0, 0, 1, 1)) for z in (x, y))),)]
    lows, highs = _limbs(v, x, y, LIMB)
    low, high = (v.interleave(lows, highs, LIMB, side) for side in (False, True))
    sums = [v.xor(v.shuffle_32(z, (0, 0, 1, 1)), v.shuffle_32(z, (2, 2, 3, 3))) for z in (x, y)]
    return [(word,) for word in joined(k, low, _across(v, *sums), high)]


def _pieces(k: VectorWords, x: Value, y: Value, count: int) -> Value:
    """In each lane, the product of the low 32 bits, of which `count` may be set."""
    return narrow_product(k, x, y, stride_for(count), LIMB, k.multiply_32)


def _limbs(k: VectorWords, x: Value, y: Value, count: int) -> tuple[Value, ...]:
    if count <= _PIECE:
        return (_pieces(k, x, y, count),)
    x1, y1 = (k.shuffle_32(z, (1, 1, 3, 3)) for z in (x, y))
    x2, y2 = k.xor(x, x1), k.xor(y, y1)
    low, high = _pieces(k, x, y, _PIECE), _pieces(k, x1, y1, count - _PIECE)
    return joined(k, low, _pieces(k, x2, y2, _PIECE), high)


def _across(k: VectorWords, x: Value, y: Value) -> Value:
    """Return the 128-bit product of two limbs, which have one half in each lane."""
    x2, y2 = (k.xor(z, k.shuffle_32(z, _SWAP)) for z in (x, y))
    ends = _pieces(k, x, y, _PIECE)

    # For the sums, the high lane takes the bits of y that lie two above those in the low lane.
    def skewed(z: Value, place: int) -> Value:
        mask = every(4, place, LIMB) | every(4, LIMB + (place + 2) % 4, HALF)
        return k.both(z, k.vector(mask))

    ys, columns = [skewed(y2, i) for i in (0, 1)], [k.empty] * 4
    for i, part in enumerate(dealt(k, x2, 4, LIMB)):
        for j, other in enumerate(ys):
            columns[(i + j) % 4] = k.xor(columns[(i + j) % 4], k.multiply_32(part, other))
    total = reduce(k.xor, map(skewed, columns, range(4)), ends)
    middle = k.xor(total, k.shuffle_32(total, _SWAP))
    return k.xor(ends, k.bytes_up(k.bytes_down(middle, 8), 4))
