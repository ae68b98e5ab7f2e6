"""Turns a formula into calls of blocks. Exact ranges decide where corrections go, and how many."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from limbsmith.ir.formula import Formula
from limbsmith.kernels.fused.blocks import MOST_INPUTS, Fold, Source, Sum
from limbsmith.kernels.fused.exact_calls import ExactCalls
from limbsmith.kernels.fused.expressions import Expression
from limbsmith.kernels.fused.program import Call, Policy, Program, Slice, Variable
from limbsmith.kernels.fused.ranges import (
    Ranges,
    TooNarrowError,
    ceiling,
    narrow_class,
    product_source,
    wide_source,
)
from limbsmith.maths.field import Field
from limbsmith.maths.fp2 import Pair

Terms = list[tuple[Pair, Variable]]


def plan(
    results: Mapping[tuple[str, ...], Expression],
    field: Field,
    beta: int,
    policy: Policy,
    ranges: Ranges,
) -> Program:
    limbs = 2 * field.limbs
    while True:
        try:
            return _Planner(results, field, beta, policy, ranges, limbs).program
        except TooNarrowError:
            limbs += 1


class _Planner:
    def __init__(
        self,
        results: Mapping[tuple[str, ...], Expression],
        field: Field,
        beta: int,
        policy: Policy,
        ranges: Ranges,
        wide_limbs: int,
    ) -> None:
        self._field, self._beta, self._policy, self._wide_limbs = field, beta, policy, wide_limbs
        self._limit = max(field.radix >> policy.halved_limit, field.p)
        self._ranges, self.program = ranges, Program()
        self._variables: dict[Expression, Variable] = {}
        self._exact = ExactCalls(self.program, field, beta, policy, ranges, wide_limbs)
        self._results = set(results.values())
        self._uses, waiting = Counter(results.values()), list(self._results)
        while waiting:
            for operand in dict.fromkeys(waiting.pop().operands):
                self._uses[operand] += 1
                waiting += [operand] * (self._uses[operand] == 1)
        # What is used once is computed when its user asks, which may fold it into its own block.
        reduced = {x.operands[0] for x in self._uses if x.kind == "reduction"}
        for x in sorted(self._uses, key=lambda x: x.age):
            if (
                self._uses[x] > 1
                or x in self._results
                or (x.kind == "product" and x not in reduced)
            ):
                self._variable(x)
        self.program.results = {member: self._variables[x] for member, x in results.items()}

    def _is_private(self, x: Expression) -> bool:
        return self._uses[x] == 1 and x not in self._variables

    def _variable(self, x: Expression) -> Variable:
        if x not in self._variables:
            self._variables[x] = self._computed(x)
        return self._variables[x]

    def _computed(self, x: Expression) -> Variable:
        field, ranges = self._field, self._ranges
        if x.kind == "member":
            return Variable(field.limbs, [ranges.unknown(y, field.p) for y in x.names], x.names)
        if x.kind == "constant":
            stored = tuple(map(field.stored, x.value))
            return Variable(field.limbs, [ranges.define(Formula.of(c)) for c in stored], (), stored)
        if x.kind == "product":
            return self._exact.product(*map(self._variable, x.operands))
        halves, final = x.kind == "half", x in self._results
        inner = x.operands[0] if halves else x
        terms = self._terms(inner, (1, 0), opened=not halves)
        if x.wide:
            return self._wide_sum([(k, self._variable(y)) for k, y in terms], x.degree)
        return self._narrow_sum(terms, x, halves, final)

    def _terms(self, x: Expression, factor: Pair, opened: bool) -> list[tuple[Pair, Expression]]:
        """Open the sums that nothing else needs, unless a factor would then repeat its work."""
        is_cheap = factor in ((1, 0), (-1, 0)) or len(x.operands) == 1
        if x.kind != "sum" or not (opened or (self._is_private(x) and is_cheap)):
            return [(factor, x)]
        (a, b), beta = factor, self._beta
        return [
            term
            for (c, d), y in zip(x.factors, x.operands, strict=True)
            for term in self._terms(y, (a * c + beta * b * d, a * d + b * c), False)
        ]

    # Sums

    def _rows(self, terms: Terms, degree: int) -> tuple[tuple[tuple[int, int, int], ...], ...]:
        rows: list[list[tuple[int, int, int]]] = [[], []]
        variables = list(dict.fromkeys(x for _, x in terms))
        for i, variable in enumerate(variables):
            k0, k1 = (sum(k[j] for k, x in terms if x is variable) for j in range(2))
            rows[0] += (k0, i, 0), (k1 * self._beta, i, 1)
            rows[1] += (k0, i, 1), (k1, i, 0)
        return tuple(tuple(term for term in row if term[0]) for row in rows[:degree])

    def _sum(self, terms: Terms, degree: int, limbs: int) -> tuple[Sum, list[Slice]]:
        inputs = [x.whole for x in dict.fromkeys(y for _, y in terms)]
        return Sum(limbs, len(inputs), self._rows(terms, degree), (0,) * degree), inputs

    def _wide_sum(self, terms: Terms, degree: int) -> Variable:
        # Terms that are added come first, so that no partial sum has to start by negating.
        terms = sorted(terms, key=lambda term: term[0] != (1, 0))
        most = 2 if self._policy.blocks == "compact" else MOST_INPUTS
        while len({x for _, x in terms}) > most:
            terms = [((1, 0), self._wide_sum(terms[:most], degree)), *terms[most:]]
        return self._exact.call(*self._sum(terms, degree, self._wide_limbs))

    # Blocks that may correct

    def _narrow_sum(
        self, terms: list[tuple[Pair, Expression]], x: Expression, halves: bool, final: bool
    ) -> Variable:
        reductions = [
            (k, y)
            for k, y in terms
            if y is x or (y.kind == "reduction" and self._is_private(y) and not k[1])
        ]
        joined = (
            reductions[0] if reductions and (self._policy.joins or x.kind == "reduction") else None
        )
        others = [(k, self._variable(y)) for k, y in terms if (k, y) != joined]
        if joined and max(map(len, self._rows(others, x.degree))) < MOST_INPUTS:
            return self._reduction(joined[0][0], joined[1].operands[0], others, halves, final)
        others += [(joined[0], self._variable(joined[1]))] if joined else []
        return self._narrow(others, x.degree, halves, final)

    def _narrow(self, terms: Terms, degree: int, halves: bool, final: bool) -> Variable:
        block, inputs = self._sum(terms, degree, self._field.limbs)
        if not (halves or final) and len(inputs) <= MOST_INPUTS:
            raw = [self._ranges[part] for part in self._exact.exactly(block, inputs)]
            offsets = tuple(ceiling(max(-x.least, 0), self._field.p) for x in raw)
            if all(x.most + y < self._limit for x, y in zip(raw, offsets, strict=True)):
                return self._exact.call(replace(block, constants=offsets), inputs)
        if max(map(len, block.rows)) > MOST_INPUTS:
            terms = sorted(terms, key=lambda term: not term[0][1])
            count = 1 if terms[0][0][1] else 2
            partial = self._narrow(terms[:count], degree, False, False)
            return self._narrow([((1, 0), partial), *terms[count:]], degree, halves, final)
        result = Variable(self._field.limbs, [""] * degree)
        for j, row in enumerate(block.rows):
            parts = [(k, Slice(inputs[i].variable, part, 1)) for k, i, part in row]
            self._fold(Slice(result, j, 1), None, [], parts, halves, final)
        return result

    def _reduction(
        self, factor: int, x: Expression, others: Terms, halves: bool, final: bool
    ) -> Variable:
        """Return factor * reduced(x) + others."""
        field, compact = self._field, self._policy.blocks == "compact"
        block, inputs = self._sum(others, x.degree, field.limbs)
        sources = self._factors(x, MOST_INPUTS - max(map(len, block.rows)))
        if not sources:
            wide = self._variable(x)
            for i, span in enumerate(self._ranges[part] for part in wide.parts):
                source = wide_source(span.least, span.most, wide.limbs, field, compact)
                sources.append((1, source, [Slice(wide, i, 1)]))
        result = Variable(field.limbs, [""] * x.degree)
        # The imaginary part of a square is the last to read its operand, and so goes first.
        for i in reversed(range(x.degree)):
            parts = [(k, Slice(inputs[j].variable, part, 1)) for k, j, part in block.rows[i]]
            multiple, source, given = sources[i]
            self._fold(
                Slice(result, i, 1), (factor * multiple, source), given, parts, halves, final
            )
        return result

    def _factors(self, x: Expression, room: int) -> list[tuple[int, Source, list[Slice]]]:
        """If each part of x is a multiple of one product in Fp, return that and its factors."""
        if not (self._policy.joins and self._is_private(x) and x.kind == "product"):
            return []
        a, b = map(self._variable, x.operands)
        field, most = self._field, self._exact.most(a, b)
        if len(b.parts) == 1:
            source = product_source(most, a is b, field)
            factors = [[Slice(a, i, 1), *[b.whole] * (a is not b)] for i in range(x.degree)]
            return [(1, source, x) for x in factors] if source and source.inputs <= room else []
        source = product_source(most + field.p, False, field)
        if not (source and a is b and self._beta == -1 and most < field.p and room >= 2):
            return []
        return [(k, source, y.slices) for k, y in ((1, self._exact.mixture(a)), (2, a))]

    def _fold(
        self,
        output: Slice,
        reduction: tuple[int, Source] | None,
        inputs: list[Slice],
        parts: list[tuple[int, Slice]],
        halves: bool,
        final: bool,
    ) -> None:
        field = self._field
        terms = [(reduction[0], reduction[1].result_below)] if reduction else []
        for k, x in parts:
            terms.append((k, narrow_class(self._ranges[x.variable.parts[x.start]].most, field)))
        lazy = self._policy.lazy and not final and 2 * field.p <= self._limit
        below = field.p << lazy
        block = Fold(reduction and reduction[1], tuple(terms), halves, below)
        given = (*inputs, *(x for _, x in parts))
        self.program.calls.append(Call(block, output, given))
        output.variable.parts[output.start] = self._ranges.unknown(len(self.program.calls), below)
