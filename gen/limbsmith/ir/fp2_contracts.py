"""What the contracts of fused kernels are written in, and those of Fp2 itself."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from limbsmith.ir.formula import Formula
from limbsmith.maths.fp2 import Fp2, Pair


@dataclass(frozen=True)
class Symbol:
    """real + imaginary i, as polynomials modulo p."""

    fp2: Fp2
    real: Formula
    imaginary: Formula

    def _new(self, real: Formula, imaginary: Formula) -> Symbol:
        parts = (((x, c % self.fp2.p) for x, c in y.terms.items()) for y in (real, imaginary))
        return Symbol(self.fp2, *map(Formula.total, parts))

    def __add__(self, other: Symbol) -> Symbol:
        return self._new(self.real + other.real, self.imaginary + other.imaginary)

    def __sub__(self, other: Symbol) -> Symbol:
        return self + other * -1

    def __mul__(self, other: Symbol | Pair | int) -> Symbol:
        pair = (other, 0) if isinstance(other, int) else other
        c, d = pair if isinstance(pair, tuple) else (pair.real, pair.imaginary)
        a, b = self.real, self.imaginary
        return self._new(a * c + b * d * self.fp2.beta, a * d + b * c)

    def half(self) -> Symbol:
        return self * ((self.fp2.p + 1) // 2)


Row = Sequence[Symbol]
# For each parameter that is written, the new value of each member, or None where it keeps its own.
Results = Mapping[str, Sequence[Symbol | None]]


@dataclass(frozen=True)
class Meaning:
    summary: str
    types: Mapping[str, str]  # of the parameters, in order. All but the first are read
    results: Callable[..., Results]
    reduced: bool = True  # False: in plain form, all are any numbers that fit the limbs


Meanings = Iterator[tuple[str, Meaning]]


def same(type: str, names: str) -> dict[str, str]:
    return dict.fromkeys(names, type)


def fp2_meanings() -> Meanings:
    two, one = same("fp2", "rab"), same("fp2", "ra")
    yield "fp2_add", Meaning("r = a + b", two, lambda a, b: {"r": [a[0] + b[0]]})
    yield "fp2_sub", Meaning("r = a - b", two, lambda a, b: {"r": [a[0] - b[0]]})
    yield "fp2_neg", Meaning("r = -a", one, lambda a: {"r": [a[0] * -1]})
    for name, types in (("fp2_mul", two), ("fp2_mul_fp", one | {"b": "fp"})):
        yield name, Meaning("r = a * b", types, lambda a, b: {"r": [a[0] * b[0]]})
    yield "fp2_sqr", Meaning("r = a^2", one, lambda a: {"r": [a[0] * a[0]]})
