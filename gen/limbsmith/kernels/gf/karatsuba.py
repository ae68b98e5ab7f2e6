"""Karatsuba's method over GF(2) and GF(3), for factors of any length cut into any count of parts.

A product of two digits may take two digits, or one that is twice as wide: nothing here depends on
which, so the same code splits words in memory, and the pieces of words inside a leaf.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from itertools import accumulate, combinations

from limbsmith.kernels.gf.digits import Digit, Digits, Poly

# Multiplies factors of equal length. Only the given count of their coefficients can be other than
# 0. Zero digits may be left off the top of the result.
Product = Callable[[Poly, Poly, int], Poly]


def part_length(length: int, ways: int) -> int:
    return -(-length // ways)


def fills(length: int, ways: int) -> bool:
    """Return whether cutting this many ways leaves no part empty."""
    return (ways - 1) * part_length(length, ways) < length


def karatsuba(d: Digits, a: Poly, b: Poly, count: int, ways: int, multiply: Product) -> Poly:
    """Return a * b, where each has `count` coefficients, by ways * (ways + 1) / 2 products.

    With parts a_i at t^i, it is (sum of t^i)(sum of t^i a_i b_i), less t^(i + j) times
    (a_i - a_j)(b_i - b_j) for each i < j. For two parts that is Bernstein's refined form (2009).
    """
    size = part_length(len(a), ways)
    starts = range(0, len(a), size)
    xs = [a[i : i + size] for i in starts]
    ys = xs if b is a else [b[i : i + size] for i in starts]
    counts = [min(size * d.k.bits, count - i * d.k.bits) for i in starts]
    ways = len(starts)
    own = [multiply(x, y, n) for x, y, n in zip(xs, ys, counts, strict=True)]

    def at(x: Poly, i: int) -> Digit:
        return x[i] if i < len(x) else d.zero

    crossed: list[list[Poly]] = [[] for _ in range(2 * ways)]
    for i, j in combinations(range(ways), 2):
        x = d.sum(xs[i], xs[j], -1)
        y = x if b is a else d.sum(ys[i], ys[j], -1)
        crossed[i + j].append(multiply(x, y, counts[i]))

    # Column by column, so that few digits are live at once.
    result = [d.zero] * (2 * ways * size)
    for column in range(size):
        lows, highs = ([at(x, i) for x in own] for i in (column, column + size))
        u = d.sum(lows, [d.zero, *highs])
        rising, falling = accumulate(u[:-1], d.add), accumulate(u[:0:-1], d.add)
        for i, digit in enumerate([*rising, *[*falling][::-1]]):
            terms = [at(x, column + size) for x in crossed[i - 1]]
            terms += [at(x, column) for x in crossed[i]]
            result[i * size + column] = reduce(d.subtract, terms, digit)
    return result[: len(own[-1]) + 2 * starts[-1]]


def nested(d: Digits, splits: Sequence[int], leaf: Product) -> Product:
    """Return the product that cuts its factors each of these ways in turn, and then uses `leaf`."""
    if not splits:
        return leaf
    inner = nested(d, splits[1:], leaf)
    return lambda a, b, count: karatsuba(d, a, b, count, splits[0], inner)
