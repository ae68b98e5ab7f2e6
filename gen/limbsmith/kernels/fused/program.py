"""A planned formula: calls of blocks, on variables that have no place yet."""

from dataclasses import dataclass, field
from typing import NamedTuple

from limbsmith.kernels.fused.blocks import Block


@dataclass(eq=False)
class Variable:
    """Numbers in a row in memory: a member of a parameter, a constant, or a result."""

    limbs: int
    parts: list[str]  # their names among the ranges
    member: tuple[str, ...] = ()
    constant: tuple[int, ...] = ()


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
