"""A planned formula: calls of blocks, on variables that have no place yet."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from limbsmith.kernels.fused.blocks import Block


@dataclass(frozen=True)
class Policy:
    halved_limit: bool  # factors stay below R / 2, where Karatsuba's sums still fit
    lazy: bool  # a correction stops as soon as its result is small enough to be a factor
    # "joined": a reduction shares a block with the product before it and the sum after it.
    # "compact": blocks are as few as can be, at the price of more calls and corrections.
    # "split": as "apart", and a product in Fp2 is made of blocks in Fp, with no wide sum.
    blocks: Literal["joined", "apart", "compact", "split"]

    @property
    def joins(self) -> bool:
        return self.blocks == "joined"

    def __str__(self) -> str:
        corrections, limit = "lazy" if self.lazy else "full", "R/2" if self.halved_limit else "R"
        return f"{corrections} corrections, factors below {limit}, blocks {self.blocks}"


@dataclass(eq=False)
class Variable:
    """Numbers in a row in memory: a member of a parameter, a constant, or a result."""

    limbs: int
    parts: list[str]  # their names among the ranges
    member: tuple[str, ...] = ()
    constant: tuple[int, ...] = ()

    @property
    def whole(self) -> Slice:
        return Slice(self, 0, len(self.parts))

    @property
    def slices(self) -> list[Slice]:
        return [Slice(self, i, 1) for i in range(len(self.parts))]


class Slice(NamedTuple):
    variable: Variable
    start: int
    parts: int


class Call(NamedTuple):
    block: Block
    output: Slice
    inputs: tuple[Slice, ...]


@dataclass
class Program:
    calls: list[Call] = field(default_factory=list)
    results: dict[tuple[str, ...], Variable] = field(default_factory=dict)  # by their member
