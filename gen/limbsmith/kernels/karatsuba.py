"""Subtractive Karatsuba: a0*b1 + a1*b0 = a0*b0 + a1*b1 - (a0 - a1)*(b0 - b1).

Unlike sums, the absolute differences need no extra word.
"""

from collections.abc import Callable
from typing import Literal

from limbsmith.ir.program import Number, Value
from limbsmith.isa.base import Isa
from limbsmith.kernels.arithmetic import Arithmetic

Part = Literal["low", "middle", "high"]
# Multiplies two halves, or squares one.
Multiply = Callable[[Number, Number | None, Part], Number]


def half_length(length: int) -> int:
    return (length + 1) // 2


def karatsuba(
    k: Arithmetic[Isa], a: Number, b: Number | None, length: int, multiply: Multiply
) -> Number:
    """Return a * b, or a^2, from three products of half the `length`."""
    half, bound = half_length(length), a.max * (b or a).max
    a0, a1 = k.split(a, half)
    b0, b1 = k.split(b, half) if b else (None, None)
    low, high = multiply(a0, b0, "low"), multiply(a1, b1, "high")
    k.note(f"Karatsuba on {length} words: the differences of the halves.")
    a_gap, sign = _distance(k, a0, a1)
    b_gap = None
    if b0 is not None and b1 is not None:
        b_gap, b_sign = _distance(k, b1, b0)
        sign = k.bit_xor(sign, b_sign)
    gaps = multiply(a_gap, b_gap, "middle")

    # The product of the gaps is still in registers, so the middle term is built on it.
    k.note(f"Karatsuba on {length} words: the middle term, added in.")
    most = a0.max * (b1 if b1 is not None else a1).max + a1.max * (b0 or a0).max
    width = k.length(most)
    if b is None:
        middle = k.subtract_chain(k.padded(high, width), k.padded(gaps, width))[0]
    else:
        # Where the sign is all ones, -x is (x xor sign) + 1.
        signed = k.flipped(k.padded(gaps, width), sign)
        middle = k.add_chain(k.padded(high, width), signed, k.add_words(sign, sign)[1])[0]
    middle = k.add_chain(middle, k.padded(low, width))[0]
    outer_words = k.number((*k.padded(low, 2 * half), *high.words))
    return k.add(outer_words, k.shifted(k.number(middle, most), half), bound)


def _distance(k: Arithmetic[Isa], x: Number, y: Number) -> tuple[Number, Value]:
    """Return |x - y|, and all ones if x < y."""
    difference, borrow = k.subtract(x, y)
    sign = k.mask(borrow)
    words = k.subtract_chain(k.flipped(difference.words, sign), [sign] * len(difference))[0]
    return k.number(words, max(x.max, y.max)), sign
