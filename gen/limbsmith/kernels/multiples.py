"""Adds signed constant multiples of numbers: by the family's product, or by shifts and chains."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from limbsmith.ir.formula import Formula
from limbsmith.ir.program import Number
from limbsmith.isa.base import Isa
from limbsmith.kernels.accumulator import Accumulator
from limbsmith.kernels.family import ROWS, Family, Tiling
from limbsmith.kernels.products import SHARED, multiply
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.sparse import signed_terms


@dataclass(frozen=True)
class Multiplier:
    style: Literal["products", "shifts and sums", "shared products"]
    tiling: Tiling = ROWS

    def __str__(self) -> str:
        return f"products in {self.tiling}" if self.tiling.width else self.style


def add_multiples(
    k: Family[Isa],
    addends: Sequence[Number],
    multiples: Sequence[tuple[Number, int]],
    bound: int,
    how: Multiplier,
    shop: Workshop,
) -> tuple[Number, Formula]:
    """Return the sum, which must lie between 0 and `bound`, and a formula to claim for it."""
    length = k.length(bound)
    value = sum((k.formula(x) for x in addends), Formula())
    plus, minus = (Accumulator(k, (1 << k.word_bits * length) - 1) for _ in range(2))
    waiting = list(addends)
    for x, factor in multiples:
        if how.style == "shifts and sums":
            copies: dict[int, Number] = {}
            for sign, shift in signed_terms(factor, k.word_bits):
                words, count = divmod(shift, k.word_bits)
                if count not in copies:
                    copies[count] = k.moved_up(x, count)
                (plus if sign > 0 else minus).put(words, copies[count].words)
            value += k.formula(x) * factor
            continue
        size = k.literal(abs(factor))
        if how.style == "shared products":
            product = multiply(k, x, size, SHARED, shop)
            value += k.formula(product) * (1 if factor > 0 else -1)
        else:
            # A product takes in one addend for nothing, unless it is much the shorter.
            reaches = waiting and factor > 0 and 2 * (len(x) + len(size)) > len(waiting[0])
            addend = waiting.pop(0) if reaches else None
            whole = k.formula(x) * abs(factor) + (k.formula(addend) if addend else 0)
            if addend is None and x.max * size.max <= k.word_max:
                product = k.number([k.multiply_low(*(k.padded(y, 1)[0] for y in (x, size)))])
            else:
                product = k.product(x, size, how.tiling, addend, length)
            if k.length(k.product_bound(x, size, addend, 0)) < length:
                # Its last carry is dropped below the weight that the caller's claim covers.
                k.claim(product, whole, "z")
                value += (k.formula(product) - whole) * (1 if factor > 0 else -1)
            value += k.formula(x) * factor
        (plus if factor > 0 else minus).put(0, product.words)
    for x in waiting:
        plus.put(0, x.words)
    taken = k.padded(minus.number(), length)
    return k.number(k.subtract_chain(k.padded(plus.number(), length), taken)[0], bound), value
