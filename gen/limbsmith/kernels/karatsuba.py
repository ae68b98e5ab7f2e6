"""Subtractive Karatsuba: a0*b1 + a1*b0 = a0*b0 + a1*b1 - (a0 - a1)*(b0 - b1).

Unlike sums, the absolute differences need no extra word.
"""

from collections.abc import Callable
from typing import Literal

from limbsmith.ir.formula import Formula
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
    a_gap, mask, sign = _distance(k, a0, a1)
    b_gap = None
    if b0 is not None and b1 is not None:
        b_gap, b_mask, b_sign = _distance(k, b1, b0)
        mask, sign = k.bit_xor(mask, b_mask), sign * b_sign
    gaps = multiply(a_gap, b_gap, "middle")

    # The product of the gaps is still in registers, so the middle term is built on it.
    k.note(f"Karatsuba on {length} words: the middle term, added in.")
    most = a0.max * (b1 if b1 is not None else a1).max + a1.max * (b0 or a0).max
    width = k.length(most)
    if b is None:
        sign = Formula.of(-1)
        middle = k.subtract_chain(k.padded(high, width), k.padded(gaps, width))[0]
    else:
        # Where the mask is all ones, -x is (x xor mask) + 1.
        signed = k.flipped(k.padded(gaps, width), mask)
        middle = k.add_chain(k.padded(high, width), signed, k.add_words(mask, mask)[1])[0]
    term = k.number(k.add_chain(middle, k.padded(low, width))[0], most)
    k.claim(term, k.formula(low) + k.formula(high) + k.formula(gaps) * sign, "mid")
    outer = k.joined(low, high, 2 * half)
    value = k.formula(outer) + k.formula(term) * (1 << k.word_bits * half)
    return k.claim(k.add(outer, k.shifted(term, half), bound), value, "z")


def _distance(k: Arithmetic[Isa], x: Number, y: Number) -> tuple[Number, Value, Formula]:
    """Return |x - y|, a mask that is all ones if x < y, and the sign of x - y."""
    difference = k.difference(x, y)
    mask, words = k.mask(difference.borrow), difference.wrapped.words
    gap = k.subtract_chain(k.flipped(words, mask), [mask] * len(words))[0]
    sign = difference.below * -2 + 1
    return k.claim(k.number(gap, max(x.max, y.max)), difference.exact * sign, "g"), mask, sign
