"""The private blocks that fused kernels call: what each does, as data and as a contract.

A narrow number has the limbs of an element, and is never negative. A wide one has about twice as
many, and may have any sign: its limbs wrap, and only the caller knows its range.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from limbsmith.ir.contract import Contract, Output, Parameter, Range
from limbsmith.ir.formula import Formula
from limbsmith.ir.lemmas import between, lemma_contract, sum_of_products, wrapping
from limbsmith.maths.field import Field

_INPUTS = "abc"
MOST_INPUTS = len(_INPUTS)  # with the output, as many pointers as every ABI passes in registers

Parts = Sequence[Formula]


def _narrow(name: str, parts: int, field: Field, below: int | None) -> Parameter:
    requires = None if below is None else between(0, below, field.p)
    return Parameter(name, "fp2" if parts == 2 else "fp", field.limbs, requires, parts=parts)


def _wide(name: str, parts: int, limbs: int, requires: Range | None = None) -> Parameter:
    return Parameter(name, "limb", limbs, requires, parts=parts)


@dataclass(frozen=True)
class Sum:
    """Each part of r is a constant plus small multiples of the inputs' parts, and wraps."""

    limbs: int
    inputs: int
    rows: tuple[tuple[tuple[int, int, int], ...], ...]  # for each part: factor, input, its part
    constants: tuple[int, ...]

    def values(self, inputs: Sequence[Parts]) -> Parts:
        return [
            sum((inputs[i][part] * factor for factor, i, part in row), Formula.of(constant))
            for row, constant in zip(self.rows, self.constants, strict=True)
        ]

    def parameters(self, field: Field) -> list[Parameter]:
        names, parts = _INPUTS[: self.inputs], len(self.rows)
        if self.limbs == field.limbs:
            inputs = [_narrow(x, parts, field, field.radix) for x in names]
            return [_narrow("r", parts, field, None), *inputs]
        size = 1 << field.word_bits * (self.limbs + 1)
        inputs = [_wide(x, parts, self.limbs, between(-size, size, field.p)) for x in names]
        return [_wide("r", parts, self.limbs), *inputs]


@dataclass(frozen=True)
class Product:
    """r = a b in Fp or Fp2, or a^2, with no reduction. Each part of a and b is below `below`.

    With a `shift`, a square in Fp2 is (a0 + a1)(a0 + beta a1 + shift) and so on: the multiple of p
    keeps that factor positive, and stays in the result. If it `adds`, r = a b + c in Fp, for a c
    like the product of two such factors.
    """

    limbs: int
    degree: int
    beta: int
    below: int
    square: bool
    shift: int | None = None
    adds: bool = False
    may_call: bool = True  # the shared product

    def values(self, inputs: Sequence[Parts]) -> Parts:
        a, b = inputs[0], inputs[not self.square]
        if self.degree == 1:
            return [a[0] * b[0] + (inputs[2][0] if self.adds else 0)]
        real = a[0] * b[0] + a[1] * b[1] * self.beta + (a[0] + a[1]) * (self.shift or 0)
        return [real, a[0] * b[1] + a[1] * b[0]]

    def parameters(self, field: Field) -> list[Parameter]:
        inputs = [_narrow(x, self.degree, field, self.below) for x in _INPUTS[: 2 - self.square]]
        addend = _wide("c", 1, self.limbs, between(0, self.below**2, field.p))
        return [_wide("r", self.degree, self.limbs), *inputs, *[addend] * self.adds]


@dataclass(frozen=True)
class Source:
    """What a `Fold` reduces first: a wide number, or the product or square of narrow ones."""

    kind: Literal["wide", "product", "square"]
    least: int  # of the wide number, a multiple of p; 0 for the others
    below: int  # of the wide number, or of each factor
    limbs: int
    result_below: int

    @property
    def inputs(self) -> int:
        return 2 if self.kind == "product" else 1


@dataclass(frozen=True)
class Fold:
    """r = a sum of small multiples of elements of Fp, perhaps halved, modulo p and below `below`.

    The first term may be the reduction of a source.
    """

    source: Source | None
    terms: tuple[tuple[int, int], ...]  # a factor, and what its number is below
    halves: bool
    below: int

    def parameters(self, field: Field) -> list[Parameter]:
        names, source = iter(_INPUTS), self.source
        inputs = []
        if source and source.kind == "wide":
            requires = between(source.least, source.below, field.p)
            inputs.append(_wide(next(names), 1, source.limbs, requires))
        elif source:
            inputs += (_narrow(next(names), 1, field, source.below) for _ in range(source.inputs))
        inputs += (_narrow(next(names), 1, field, x) for _, x in self.terms[bool(source) :])
        return [_narrow("r", 1, field, None), *inputs]

    def output(self, inputs: Parts, field: Field) -> Output:
        source, scale, numbers = self.source, 1, list(inputs)
        if source:
            first = inputs[0] if source.kind == "wide" else inputs[0] * inputs[source.inputs - 1]
            scale = field.factor
            numbers = [first, *(x * scale for x in inputs[source.inputs :])]
        value = sum((x * k for x, (k, _) in zip(numbers, self.terms, strict=True)), Formula())
        ensures = between(0, self.below, field.p)
        return Output("r", ensures, sum_of_products(value), scale << self.halves, field.p)


Block = Sum | Product | Fold


def stem_of(block: Block) -> str:
    if isinstance(block, Fold):
        if block.source:
            return "reduce" if block.source.kind == "wide" else f"reduced_{block.source.kind}"
        return "correct"
    return "sum" if isinstance(block, Sum) else "square" if block.square else "product"


def contract_of(block: Block, name: str, field: Field) -> Contract:
    result, *inputs = parameters = block.parameters(field)
    given = [list(map(Formula.of, x.names)) for x in inputs]
    if isinstance(block, Fold):
        outputs = [block.output([x[0] for x in given], field)]
    else:
        outputs = list(map(wrapping, result.names, block.values(given)))
    return lemma_contract(name, parameters, outputs, field.p)
