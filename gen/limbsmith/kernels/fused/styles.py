"""The ways to write one block, which compete."""

from dataclasses import dataclass
from itertools import product

from limbsmith.kernels.fused.blocks import Block, Product, Sum
from limbsmith.kernels.workshop import Workshop

# Three subtractions may beat an estimate of the quotient; five do not.
_FEW_SUBTRACTIONS, _MANY_SUBTRACTIONS = 4, 16
_LONG_FACTOR = 64  # from here on, doubling and adding cannot beat a product


@dataclass(frozen=True)
class Style:
    batch: int = 0
    multiplies: bool = False  # by a small constant, instead of doubling and adding
    estimates: bool = False  # the quotient by p, instead of finding it bit by bit
    karatsuba: bool = False
    calls: bool = False  # for each product of two elements

    def __str__(self) -> str:
        traits = {
            "Karatsuba": self.karatsuba,
            "shared products": self.calls,
            "small factors by products": self.multiplies,
            "an estimated quotient": self.estimates,
            f"loading {self.batch} at a time": self.batch,
        }
        return ", ".join(text for text, holds in traits.items() if holds) or "word by word"


def styles(block: Block, shop: Workshop, calls: bool) -> list[Style]:
    """Return those that could make a difference to this block."""
    estimates, karatsuba = [False], [False]
    if isinstance(block, Sum):
        factors = [k for row in block.rows for k, _, _ in row]
    elif isinstance(block, Product):
        factors = [block.beta] * (block.degree == 2)
        if block.degree == 2 and not block.square and 2 * block.below <= shop.field.radix:
            karatsuba = [True, False]
    else:
        factors = [k for k, _ in block.terms]
        ratio = sum(abs(k) * below for k, below in block.terms) / (block.below << block.halves)
        estimates = [False] * (ratio <= _MANY_SUBTRACTIONS) + [True] * (ratio > _FEW_SUBTRACTIONS)
    largest = max(map(abs, factors), default=0)
    multiplies = [False] * (largest < _LONG_FACTOR) + [True] * (largest > 2)
    batches = shop.batches if isinstance(block, Sum) else shop.batches[:1]
    calling = calls and isinstance(block, Product) and block.may_call
    return [Style(*x, calling) for x in product(batches, multiplies, estimates, karatsuba)]
