"""Moves coefficient i to place p * i, for squares and cubes, and back again, for their roots.

Everything is masks and shifts, or shuffles of vector registers: no table lies in memory.
"""

from collections.abc import Callable, Sequence
from functools import cache, reduce

from limbsmith.ir.program import Value
from limbsmith.kernels.gf import byte_shuffles
from limbsmith.kernels.gf.pieces import Piece, Pieces, Series
from limbsmith.kernels.gf.vector_words import VectorWords

Pair = tuple[Piece, Piece]


def spread(w: Pieces, a: Series) -> Series:
    """Return a(x^p). A word's result takes p words, which depend on no other."""
    bits, k = w.k.bits, w.k
    if w.p == 3:
        # Tripling is a permutation of the places modulo a word, and masks then part the words.
        mixed = Series(a.length, lambda i: _permuted(w, a[i], 3, 0))
        return Series(3 * a.length, lambda i: w.keep(mixed[i // 3], _every(3, -i * bits, bits)))
    zipped: Callable[[int], Pair]
    if byte_shuffles.serve(k) and k.avx:
        zipped = cache(lambda i: _looked_up(w, k, a[i]))
        return Series(2 * a.length, lambda i: zipped(i // 2)[i % 2])

    def piece(i: int) -> Piece:
        """Two words cost little more to interleave than one does to spread."""
        both = zipped(i // 4)[i % 2]
        return w.keep(_down(w, both, i // 2 % 2), _every(2, 0, bits))

    zipped = cache(lambda i: _interleaved(w, (a[2 * i], a[2 * i + 1]), inverse=False))
    return Series(2 * a.length, piece)


def gathered(w: Pieces, a: Series) -> Series:
    """For a = the sum of x^j a_j(x^p), word p * i + j of the result is word i of a_j."""
    bits, length = w.k.bits, a.length + -a.length % w.p
    if w.p == 2:
        parted = cache(lambda i: _interleaved(w, (a[2 * i], a[2 * i + 1]), inverse=True))
        return Series(length, lambda i: parted(i // 2)[i % 2])

    def piece(index: int) -> Piece:
        j, third = index % 3, pow(3, -1, bits)
        sources = range(index - j, index - j + 3)
        mixed = reduce(w.merged, (w.keep(a[i], _every(3, j - i * bits, bits)) for i in sources))
        return _permuted(w, mixed, third, -j * third)

    return Series(length, piece)


def classes(p: int, gathered: Series) -> list[Series]:
    def one(j: int) -> Series:
        return Series(gathered.length // p, lambda i: gathered[p * i + j])

    return list(map(one, range(p)))


@cache
def _every(step: int, start: int, bits: int) -> int:
    return sum(1 << i for i in range(start % step, bits, step))


@cache
def _changing(distance: int, times: int, plus: int, bits: int) -> int:
    """Return the places i without the bit `distance` for which times * i + plus has it."""
    return sum(1 << i for i in range(bits) if ~i & (times * i + plus) & distance)


def _distances(bits: int) -> list[int]:
    return [1 << i for i in range(bits.bit_length() - 1)]


def _permuted(w: Pieces, x: Piece, times: int, plus: int) -> Piece:
    """Move place i to times * i + plus, modulo the word.

    For odd `times`, whether a bit of i changes depends only on the lower ones. So one exchange for
    each bit will do, from the highest.
    """
    if not x.possible:
        return x
    planes: list[Value] = []
    for word in x.digit:  # one after the other, for cores with few registers
        y = Piece((word,), x.possible)
        for distance in reversed(_distances(w.k.bits)):
            mask = _changing(distance, times, plus, w.k.bits)
            t = _difference(w, y, y, distance, mask)
            stays = y.possible & ~(mask | mask << distance)
            moves = y.possible >> distance & mask | (y.possible & mask) << distance
            y = Piece(w.merged(w.merged(y, t), _up(w, t, distance)).digit, stays | moves)
        planes += y.digit
    return Piece(tuple(planes), y.possible)


def _interleaved(w: Pieces, pair: Pair, inverse: bool) -> Pair:
    """Alternate the bits of two words, or undo that. Longer distances move whole bytes."""
    k, distances = w.k, _distances(w.k.bits)

    def exchanged(pair: Pair, distances: Sequence[int]) -> Pair:
        x, y = pair
        for distance in distances[:: -1 if inverse else 1]:
            mask = _changing(distance, 1, distance, k.bits)
            t = _difference(w, x, y, distance, mask)
            x, y = (
                Piece(
                    w.merged(x, _up(w, t, distance)).digit,
                    x.possible & mask | (y.possible & mask) << distance,
                ),
                Piece(w.merged(y, t).digit, y.possible & ~mask | x.possible >> distance & mask),
            )
        return x, y

    def by_bytes(pair: Pair) -> Pair:
        x, y = exchanged(pair, distances[3:])
        if not byte_shuffles.serve(k):
            return x, y
        shuffle = byte_shuffles.unzipped if inverse else byte_shuffles.zipped
        low, high = shuffle(k, *(z.digit[0] if z.possible else k.empty for z in pair))
        return Piece((low,), x.possible), Piece((high,), y.possible)

    if inverse:
        return exchanged(by_bytes(pair), distances[:3])
    return by_bytes(exchanged(pair, distances[:3]))


def _looked_up(w: Pieces, k: VectorWords, x: Piece) -> Pair:
    if not x.possible:
        return x, x
    possible = int(f"{x.possible:b}", 4)
    low, high = byte_shuffles.squared(k, x.digit[0])
    return Piece((low,), possible & w.full), Piece((high,), possible >> k.bits)


def _difference(w: Pieces, x: Piece, y: Piece, distance: int, mask: int) -> Piece:
    """Return what to add to y, and `distance` higher to x, to exchange the places in `mask`."""
    sides = (z if z.possible & mask else w.zero for z in (_down(w, x, distance), y))
    t = reduce(w.merged, sides)
    return w.keep(t, mask)


def _up(w: Pieces, x: Piece, distance: int) -> Piece:
    """No bit may pass a multiple of twice the distance, so a shift of each lane will do."""
    return Piece(_shifted(w, x, distance, up=True), x.possible << distance)


def _down(w: Pieces, x: Piece, distance: int) -> Piece:
    """Any bit that passes a multiple of twice the distance may be lost."""
    return Piece(_shifted(w, x, distance, up=False), x.possible >> distance)


def _shifted(w: Pieces, x: Piece, distance: int, up: bool) -> tuple[Value, ...]:
    k, words = w.k, x.digit if x.possible else ()
    if isinstance(k, VectorWords) and k.bits > 64 >= distance:
        if distance == 64:
            return tuple((k.bytes_up if up else k.bytes_down)(word, 8) for word in words)
        return tuple((k.lanes_up if up else k.lanes_down)(word, distance) for word in words)
    return tuple((k.up if up else k.down)(word, distance) for word in words)
