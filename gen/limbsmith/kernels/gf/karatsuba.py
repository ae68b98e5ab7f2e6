"""Karatsuba's method over GF(2) and GF(3), for factors of any length.

A product of two digits may take two digits, or one that is twice as wide: nothing here depends on
which, so the same code splits words in memory, and the pieces of words inside a leaf.
"""

from collections.abc import Callable
from functools import cache

from limbsmith.kernels.gf.digits import Digit, Digits, Poly
from limbsmith.kernels.gf.formulas import WAYS, formula

# Multiplies factors of equal length. Only the given count of their coefficients can be other than
# 0. Zero digits may be left off the top of the result.
Product = Callable[[Poly, Poly, int], Poly]

_ADDITION = 0.025  # as a part of a product of digits; it mainly decides the order of the cuts


def part_length(length: int, ways: int) -> int:
    return -(-length // ways)


def splits(length: int) -> list[int]:
    """Return the ways to cut this many digits that leave no part empty."""
    return [ways for ways in WAYS if (ways - 1) * part_length(length, ways) < length]


def product_lengths(length: int, ways: int, p: int) -> list[int]:
    size = part_length(length, ways)
    return [min(size, length - parts[0] * size) for parts in formula(ways, p).parts]


def additions(length: int, ways: int, p: int) -> int:
    """Of digits, apart from those in the smaller products."""
    rule = formula(ways, p)
    return part_length(length, ways) * (2 * rule.before.additions + rule.after.additions)


def karatsuba(d: Digits, a: Poly, b: Poly, count: int, ways: int, multiply: Product) -> Poly:
    """Return a * b, where each has `count` coefficients, from the products of one formula.

    Sums are made just before their product, and the result a column at a time, so that few digits
    are live at once. If b is a, the sums are made once.
    """
    rule, size = formula(ways, d.planes + 1), part_length(len(a), ways)

    def columns(x: Poly) -> list[Callable[[int], Digit]]:
        padded = [*x, *[d.zero] * (ways * size - len(x))]
        return [rule.before.over(d, padded[i::size]) for i in range(size)]

    xs, ys, products = columns(a), columns(b), []
    for i, parts in enumerate(rule.parts):
        start = parts[0] * size
        x = [column(i) for column in xs[: len(a) - start]]
        y = x if b is a else [column(i) for column in ys[: len(a) - start]]
        z = multiply(x, y, min(size * d.k.bits, count - start * d.k.bits))
        products.append([*z, *[d.zero] * (2 * size - len(z))])
        if parts == (ways - 1,):
            length = 2 * start + len(z)

    result = [d.zero] * (2 * ways * size)
    for i in range(size):
        total = rule.after.over(d, [z[j] for j in (i, i + size) for z in products])
        result[i::size] = map(total, range(2 * ways))
    return result[:length]


@cache
def _cheapest(length: int, leaf_length: int, p: int) -> tuple[float, int]:
    """Return the least cost, in products of digits, and the first cut that gives it, or 0."""
    if length <= leaf_length:
        return length * length, 0

    def cost(ways: int) -> float:
        lengths = product_lengths(length, ways, p)
        inner = sum(_cheapest(n, leaf_length, p)[0] for n in lengths)
        return inner + _ADDITION * additions(length, ways, p)

    return min((cost(ways), ways) for ways in splits(length))


def down_to(d: Digits, leaf_length: int, leaf: Product) -> Product:
    """Return the product that cuts its factors until they are short enough for `leaf`."""

    def multiply(a: Poly, b: Poly, count: int) -> Poly:
        _, ways = _cheapest(len(a), leaf_length, d.planes + 1)
        return karatsuba(d, a, b, count, ways, multiply) if ways else leaf(a, b, count)

    return multiply
