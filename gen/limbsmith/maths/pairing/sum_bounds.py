"""How far the runtime's unreduced sums of products can range, in units of p^2.

This follows the two deepest formulas of runtime/tower. The checking build holds every other to it.
"""

from __future__ import annotations

from dataclasses import dataclass

from limbsmith.maths.fp2 import Pair

_PLAIN_TERMS = 4  # any formula may add or subtract this many products or squares in Fp2


@dataclass(frozen=True)
class Span:
    least: int
    greatest: int

    def __add__(self, other: Span) -> Span:
        return Span(self.least + other.least, self.greatest + other.greatest)

    def __mul__(self, k: int) -> Span:
        return Span(*sorted((self.least * k, self.greatest * k)))

    def __or__(self, other: Span) -> Span:
        return Span(min(self.least, other.least), max(self.greatest, other.greatest))


_REDUCED, _LAZY = Span(0, 1), Span(0, 4)  # products of such operands


@dataclass(frozen=True)
class _Sum:
    real: Span
    imaginary: Span

    def __add__(self, other: _Sum) -> _Sum:
        return _Sum(self.real + other.real, self.imaginary + other.imaginary)

    def __sub__(self, other: _Sum) -> _Sum:
        return self + _Sum(other.real * -1, other.imaginary * -1)


def fp2_sum_span(beta: int) -> Span:
    product, square = _product_and_square(beta)
    span = product.real | product.imaginary | square.real | square.imaginary
    return span * _PLAIN_TERMS | span * -_PLAIN_TERMS


def tower_sum_span(beta: int, xi: Pair) -> Span:
    def by_xi(a: _Sum) -> _Sum:
        real = a.real * xi[0] + a.imaginary * (beta * xi[1])
        return _Sum(real, a.real * xi[1] + a.imaginary * xi[0])

    m, s = _product_and_square(beta)
    k = m - m - m
    product = (m + by_xi(k), k + by_xi(m), k + m)
    square = (s + by_xi(m), m + by_xi(s), s + m + m - s - s)
    sums = [x - x - x for x in product]
    sums += [x + y for x, y in zip(product, (by_xi(product[2]), *product[:2]), strict=True)]
    sums += [x - y for x, y in zip(square, (by_xi(square[2]), *square[:2]), strict=True)]
    span = fp2_sum_span(beta)
    for x in sums:
        span |= x.real | x.imaginary
    # A multiple is formed before it is subtracted, so it is a sum with the other sign.
    for x in (k, product[2], square[2]):
        span |= x.imaginary * abs(beta * xi[1]) | (x.real | x.imaginary) * max(map(abs, xi))
    return span


def _product_and_square(beta: int) -> tuple[_Sum, _Sum]:
    product = _Sum(_REDUCED + _REDUCED * beta, _REDUCED * 2)
    if beta == -1:
        return product, _Sum(_LAZY, _LAZY)
    return product, _Sum(_LAZY + _REDUCED * (-1 - beta), _REDUCED * 2)
