"""Adds the calls of blocks that reduce nothing to a program, and makes products out of them."""

from collections.abc import Sequence
from dataclasses import replace

from limbsmith.ir.formula import Formula
from limbsmith.kernels.fused.blocks import Product, Sum
from limbsmith.kernels.fused.program import Call, Policy, Program, Slice, Variable
from limbsmith.kernels.fused.ranges import Ranges, ceiling
from limbsmith.maths.field import Field


class ExactCalls:
    def __init__(
        self,
        program: Program,
        field: Field,
        beta: int,
        policy: Policy,
        ranges: Ranges,
        wide_limbs: int,
    ) -> None:
        self._program, self._ranges, self._policy = program, ranges, policy
        self._field, self._beta, self._wide_limbs = field, beta, wide_limbs
        self._mixtures: dict[Variable, Variable] = {}

    def exactly(self, block: Sum | Product, inputs: Sequence[Slice]) -> list[str]:
        given = [x.variable.parts[x.start : x.start + x.parts] for x in inputs]
        return list(
            map(self._ranges.define, block.values([list(map(Formula.of, x)) for x in given]))
        )

    def call(self, block: Sum | Product, inputs: Sequence[Slice]) -> Variable:
        result = Variable(block.limbs, self.exactly(block, inputs))
        self._program.calls.append(Call(block, result.whole, tuple(inputs)))
        return result

    def most(self, *variables: Variable) -> int:
        return max(self._ranges[part].most for x in variables for part in x.parts)

    def product(self, a: Variable, b: Variable) -> Variable:
        field, beta, degree, most = self._field, self._beta, len(b.parts), self.most(a, b)
        block = Product(self._wide_limbs, degree, beta, field.radix, square=a is b)
        if degree < len(a.parts):
            return self._by_parts(block, [(x, b.whole) for x in a.slices])
        below, span = ceiling(most + 1, field.p), field.radix // (1 + abs(beta))
        if self._policy.blocks == "split" and (degree, beta) == (2, -1) and 2 * below <= span:
            return self._split_product(a, b)
        if self._policy.blocks == "compact":
            below = max(below, min(2, span // field.p) * field.p)
        if degree == 2 and a is b and below <= span:
            block = replace(block, below=below, shift=max(-beta, 0) * below)
        elif degree == 2 and most < field.radix // 2:
            block = replace(block, below=field.radix // 2)
        return self.call(block, [x.whole for x in dict.fromkeys((a, b))])

    def _split_product(self, a: Variable, b: Variable) -> Variable:
        """With t = (a0 - a1) b1: t + a0 (b0 - b1) + (t + a1 (b0 + b1)) i. No term is negative."""
        field = self._field
        a, b = (b, a) if a in self._mixtures else (a, b)
        plain = Product(self._wide_limbs, 1, self._beta, field.radix // 2, False, may_call=False)
        (a0, a1), (b_sum, b_difference) = a.slices, self.mixture(b).slices
        if a is b:
            twice = self.call(Sum(field.limbs, 1, (((2, 0, 0),),), (0,)), [a0])
            return self._by_parts(plain, [(b_sum, b_difference), (twice.whole, a1)])
        if a in self._mixtures:
            difference = self._mixtures[a].slices[1]
        else:
            block = Sum(field.limbs, 2, (((1, 0, 0), (-1, 1, 0)),), (self._cover(a),))
            difference = self.call(block, [a0, a1]).whole
        t = self.call(plain, [difference, b.slices[1]]).whole
        return self._by_parts(replace(plain, adds=True), [(a0, b_difference, t), (a1, b_sum, t)])

    def _by_parts(self, block: Product, operands: Sequence[tuple[Slice, ...]]) -> Variable:
        result = Variable(block.limbs, [])
        for i, inputs in enumerate(operands):
            result.parts += self.exactly(block, inputs)
            self._program.calls.append(Call(block, Slice(result, i, 1), inputs))
        return result

    def _cover(self, a: Variable) -> int:
        """Return a multiple of p from which a part of a can be subtracted."""
        return ceiling(self.most(a), self._field.p)

    def mixture(self, a: Variable) -> Variable:
        """Return a0 + a1 and a0 - a1, which every product by a can use."""
        if a not in self._mixtures:
            rows = ((1, 0, 0), (1, 0, 1)), ((1, 0, 0), (-1, 0, 1))
            block = Sum(self._field.limbs, 1, rows, (0, self._cover(a)))
            self._mixtures[a] = self.call(block, [a.whole])
        return self._mixtures[a]
