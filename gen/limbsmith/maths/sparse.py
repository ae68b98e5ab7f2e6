"""Primes near a power of two, and constants with few signed digits."""

from dataclasses import dataclass

from limbsmith.maths.field import words_for
from limbsmith.spec.parameter import signed_powers

# A prime is sparse if a product takes this few folds, or the second count and few signed bits.
_FOLDS, _SOLINAS_FOLDS, _SOLINAS_WEIGHT = 4, 16, 8


@dataclass(frozen=True)
class Fold:
    """t becomes its low `bits`, plus each piece above them times its factor, plus bias * p."""

    bits: int
    factors: tuple[int, ...]  # one for all that lies above, or one for each word of it
    bias: int  # keeps the result from going below zero
    bound: int


def signed_bits(value: int) -> list[tuple[int, int]]:
    """Return the non-adjacent form, as the sign and the shift of each term, the lowest first."""
    return [(1 if x > 0 else -1, x.bit_length() - 1) for x in reversed(signed_powers(value))]


def signed_terms(value: int, word_bits: int) -> list[tuple[int, int]]:
    """The same, but 2 and 4 times a word are repeated terms, which need no shifted copy."""
    return [
        term
        for sign, shift in signed_bits(value)
        for small in [shift % word_bits if shift % word_bits <= 2 else 0]
        for term in [(sign, shift - small)] * (1 << small)
    ]


def nearest_power(p: int) -> int:
    """Return the k for which p = 2^k - c has the least |c|."""
    return min((p.bit_length(), p.bit_length() - 1), key=lambda k: abs((1 << k) - p))


def is_sparse(p: int) -> bool:
    bound, bits = (p - 1) ** 2, nearest_power(p)
    allowed = _SOLINAS_FOLDS if len(signed_bits(p)) <= _SOLINAS_WEIGHT else _FOLDS
    for _ in range(allowed):
        bound = bound if bound < 2 * p else _fold(p, bound, bits, 0).bound
    return bound < 2 * p


def fold_schedule(p: int, bound: int, word_bits: int, aligned: bool, by_words: bool) -> list[Fold]:
    """Return the folds that bring a number of at most `bound` below 2p, or as near as they can.

    `aligned` folds whole limbs while more than a word lies above them, which saves the shifts.
    """
    k, limb_bits = nearest_power(p), word_bits * words_for(p, word_bits)
    folds: list[Fold] = []
    while bound >= 2 * p:
        size, places = bound.bit_length(), [k]
        if aligned and size > max(limb_bits, k + word_bits):
            places.insert(0, limb_bits)
        if limb_bits == word_bits and size > 2 * k + 4:
            # A limb can be many times as long as a tiny prime: halve the excess each time.
            places.insert(0, (size + k) // 2)
        options = (_fold(p, bound, bits, word_bits * by_words) for bits in places)
        fold = next((fold for fold in options if fold.bound < bound), None)
        if fold is None:
            break
        folds.append(fold)
        bound = fold.bound
    return folds


def _fold(p: int, bound: int, bits: int, piece_bits: int) -> Fold:
    above = bound >> bits
    shifts = range(0, above.bit_length(), piece_bits) if piece_bits else range(1)
    pieces = [above >> x if x == shifts[-1] else (1 << piece_bits) - 1 for x in shifts]
    factors = tuple((pow(2, bits + x, p) + p // 2) % p - p // 2 for x in shifts)
    terms = [piece * factor for piece, factor in zip(pieces, factors, strict=True)]
    bias = -(sum(x for x in terms if x < 0) // p)
    return Fold(bits, factors, bias, (1 << bits) - 1 + sum(x for x in terms if x > 0) + bias * p)
