"""What a formula is written in: values of Fp or Fp2, with no word of bounds or corrections."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import Literal

from limbsmith.maths.fp2 import Pair

Kind = Literal["member", "constant", "sum", "half", "product", "reduction", "choice"]

_ages = count()


@dataclass(frozen=True, eq=False)
class Expression:
    """A product is `wide`, and stays so through sums, until it is `reduced`.

    Values are computed in the order in which they are written.
    """

    kind: Kind
    degree: int  # over Fp
    wide: bool = False
    operands: tuple[Expression, ...] = ()
    factors: tuple[Pair, ...] = ()  # of a sum: a small k0 + k1 i for each operand
    names: tuple[str, ...] = ()  # of a parameter's member: what the contract calls its parts
    value: Pair = (0, 0)  # of a constant
    age: int = field(default_factory=lambda: next(_ages))

    def _sum(self, *terms: tuple[Pair, Expression]) -> Expression:
        factors, operands = zip(*terms, strict=True)
        assert all((x.degree, x.wide) == (self.degree, self.wide) for x in operands)
        return Expression("sum", self.degree, self.wide, operands, factors)

    def __add__(self, other: Expression) -> Expression:
        return self._sum(((1, 0), self), ((1, 0), other))

    def __sub__(self, other: Expression) -> Expression:
        return self._sum(((1, 0), self), ((-1, 0), other))

    def __rmul__(self, factor: int) -> Expression:
        return self.times((factor, 0))

    def times(self, factor: Pair) -> Expression:
        return self._sum((factor, self))

    def __mul__(self, other: Expression) -> Expression:
        """The other may be in Fp. The product of a value with itself is a square."""
        assert not (self.wide or other.wide) and other.degree <= self.degree
        return Expression("product", self.degree, True, (self, other))

    def half(self) -> Expression:
        assert not self.wide
        return Expression("half", self.degree, False, (self,))


Row = Sequence[Expression]
Results = Mapping[str, Sequence[Expression | None]]
Choose = Callable[[str, str], bool]  # whether to take the first of two ways


def reduced(x: Expression) -> Expression:
    assert x.wide
    return Expression("reduction", x.degree, False, (x,))


def constant(value: Pair) -> Expression:
    return Expression("constant", 2, value=value)


def zero() -> Expression:
    return Expression("sum", 2)
