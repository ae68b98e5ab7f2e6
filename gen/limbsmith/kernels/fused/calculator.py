"""Writes the instructions of a block, over any multiplier family."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from math import floor

from limbsmith.ir.formula import Formula
from limbsmith.ir.program import Number, Value
from limbsmith.isa.base import Isa
from limbsmith.kernels import modular, products
from limbsmith.kernels.catalogue import Winners
from limbsmith.kernels.correction import added_back, fully_reduced
from limbsmith.kernels.family import ROWS, Family
from limbsmith.kernels.fused.blocks import Block, Fold, Product, Source
from limbsmith.kernels.fused.ranges import ceiling
from limbsmith.kernels.fused.styles import Style
from limbsmith.kernels.linear import made_even
from limbsmith.kernels.workshop import Workshop

Terms = Sequence[tuple[int, Number]]


def _offset(terms: Iterable[tuple[int, Number]], p: int) -> int:
    """Return the least multiple of p that keeps the sum of these terms from going below zero."""
    return ceiling(sum(-factor * x.max for factor, x in terms if factor < 0), p)


class Calculator:
    def __init__(self, k: Family[Isa], shop: Workshop, winners: Winners, style: Style) -> None:
        self._k, self._shop, self._field = k, shop, shop.field
        self._winners, self._style = winners, style

    def write(self, block: Block, inputs: Sequence[Sequence[Number]]) -> list[Number]:
        if isinstance(block, Fold):
            return [self._fold(block, [x[0] for x in inputs])]
        if isinstance(block, Product) and block.adds:
            terms = self._added_to(*(x[0] for x in inputs))
            return [self._wrapped([(1, x) for x in terms], block.limbs)]
        if isinstance(block, Product):
            return self._product(block, inputs[0], inputs[-1])
        return [
            self._wrapped([(k, inputs[i][part]) for k, i, part in row], block.limbs, constant)
            for row, constant in zip(block.rows, block.constants, strict=True)
        ]

    # Sums

    def _words(self, terms: Terms, length: int, constant: int) -> tuple[Sequence[Value], Formula]:
        """Return a sum modulo the span of `length` words, and its value. Horner's rule, in bits."""
        k, total = self._k, None
        value = sum((k.formula(x) * factor for factor, x in terms), Formula.of(constant))
        long = [x for x in terms if self._style.multiplies and abs(x[0]) > 2]
        short = [x for x in terms if x not in long] + [(1, k.literal(constant))] * bool(constant)

        def add(total: Sequence[Value] | None, x: Number, sign: int) -> Sequence[Value]:
            words = k.padded(x, length)
            if sign < 0:
                return k.subtract_chain(total or [k.zero] * length, words)[0]
            return k.add_chain(total, words)[0] if total else words

        # Where the top bits are all subtracted, starting from them would cost a negation.
        top = max((abs(factor).bit_length() for factor, _ in short), default=0)
        if top == 2 and all(factor in (-2, -1, 1) for factor, _ in short):
            short = [(factor // abs(factor), x) for factor, x in short for _ in range(abs(factor))]
        k.batch = self._style.batch
        for bit in reversed(range(max((abs(x).bit_length() for x, _ in short), default=0))):
            total = total and k.add_chain(total, total)[0]
            present = [(factor, x) for factor, x in short if abs(factor) >> bit & 1]
            for factor, x in sorted(present, key=lambda term: term[0] < 0):
                total = add(total, x, factor)
        k.batch = 0
        for factor, x in sorted(long, key=lambda term: term[0] < 0):
            size = k.literal(abs(factor))
            if factor > 0 and total:
                addend = Number(tuple(total), (1 << k.word_bits * length) - 1)
                total = k.padded(k.product(x, size, ROWS, addend, length), length)
                continue
            multiple = k.product(x, size, ROWS, None, length)
            if k.length(x.max * size.max) < length:
                # Its last carry is dropped below the weight that the sum's claim covers.
                k.claim(multiple, k.formula(x) * abs(factor), "z")
                value += (k.formula(multiple) - k.formula(x) * abs(factor)) * (
                    factor // abs(factor)
                )
            total = add(total, multiple, factor)
        return total or [k.zero] * length, value

    def _wrapped(self, terms: Terms, length: int, constant: int = 0) -> Number:
        return self._k.claim_wrapped(*self._words(terms, length, constant), "s")

    def _exact(self, terms: Terms, constant: int = 0) -> Number:
        """Return a sum that is not negative."""
        k = self._k
        if not constant and len(terms) == 1 and terms[0][0] == 1:
            return terms[0][1]
        most = constant + sum(factor * x.max for factor, x in terms if factor > 0)
        words, value = self._words(terms, k.length(most), constant)
        return k.claim(k.number(words, most), value, "s")

    # Products

    def _multiply(self, a: Number, b: Number | None) -> Number:
        plan = self._winners.square if b is None else self._winners.product
        if plan is None or self._style.calls:
            plan = products.SHARED
        elif 2 * a.max >= self._field.radix:
            plan = replace(plan, tiling=plan.tiling._replace(doubled=False))
        return products.multiply(self._k, a, b, plan, self._shop)

    def _product(self, block: Product, a: Sequence[Number], b: Sequence[Number]) -> list[Number]:
        def wide(*terms: tuple[int, Number]) -> Number:
            return self._wrapped([term for term in terms if term[0]], block.limbs)

        multiply, beta = self._multiply, block.beta
        if block.degree == 1:
            return [wide((1, multiply(a[0], None if block.square else b[0])))]
        if block.shift is not None:
            both = self._exact([(1, a[0]), (1, a[1])])
            real = multiply(both, self._exact([(1, a[0]), (beta, a[1])], block.shift))
            if beta == -1:
                return [wide((1, real)), wide((1, multiply(self._exact([(2, a[0])]), a[1])))]
            cross = multiply(a[0], a[1])
            return [wide((1, real), (-1 - beta, cross)), wide((2, cross))]
        high = multiply(a[1], None if block.square else b[1])
        low = multiply(a[0], None if block.square else b[0])
        real = wide((1, low), (beta, high))
        if block.square:
            return [real, wide((2, multiply(a[0], a[1])))]
        if self._style.karatsuba:
            both = multiply(*(self._exact([(1, x[0]), (1, x[1])]) for x in (a, b)))
            return [real, wide((1, both), (-1, low), (-1, high))]
        return [real, wide(*((1, x) for x in self._added_to(a[1], b[0], multiply(a[0], b[1]))))]

    def _added_to(self, a: Number, b: Number, c: Number) -> list[Number]:
        """Return numbers that add up to a b + c: one, if a product can take an addend."""
        k, plan = self._k, self._winners.product
        if self._style.calls or plan is None or plan.calls != "nothing" or plan.leaf:
            return [c, self._multiply(a, b)]
        value = k.formula(c) + k.formula(a) * k.formula(b)
        return [k.claim(k.product(a, b, plan.tiling, c), value, "z")]

    # Reductions

    def _reduced(self, source: Source, inputs: Sequence[Number], lift: int) -> Number:
        """Return the reduction of a source, plus the multiple of p `lift`."""
        k, winners = self._k, self._winners
        scratch = k.buffer(0)  # only the plans with calls would use it
        if source.kind != "wide":
            plan = winners.mul if source.kind == "product" else winners.sqr
            b = inputs[1] if source.kind == "product" else None
            return modular.uncorrected(k, inputs[0], b, plan, self._shop, scratch)
        offset = lift * self._field.radix - source.least
        most = source.below - 1 + offset
        words, value = self._words([(1, inputs[0])], k.length(most), offset)
        t = k.claim(k.number(words, most), value, "t")
        return modular.uncorrected(k, t, None, winners.reduce, self._shop, scratch)

    def _fold(self, block: Fold, inputs: Sequence[Number]) -> Number:
        k, p, source = self._k, self._field.p, block.source
        factors = [factor for factor, _ in block.terms]
        how = replace(
            self._winners.reduce.correction if source else self._winners.add, staged=False
        )
        lift = 0
        if source:
            # What keeps the sum positive is free if it joins the offset of a signed source.
            others = zip(factors[1:], inputs[source.inputs :], strict=True)
            lift = _offset(others, p)
            most = source.below - source.least + lift * self._field.radix
            lift *= factors[0] == 1 and source.least < 0 and k.length(most) <= source.limbs
            inputs = [self._reduced(source, inputs, lift), *inputs[source.inputs :]]
        terms = sorted(zip(factors, inputs, strict=True), key=lambda term: term[0])
        canonical = block.below == p and not block.halves and all(x.max < p for x in inputs)
        if canonical and sorted(factors) in ([-1], [-1, 1]):
            return self._difference(terms[1][1] if terms[1:] else k.literal(0), terms[0][1])
        offset = _offset(terms, p) - lift
        t = self._exact(terms[::-1], offset)
        if block.halves:
            t = made_even(k, t, p)
            t = k.claim(k.moved_down(t, 1), k.formula(t), "h", 2)
        if self._style.estimates:
            t = self._less_estimate(t)
        k.batch = 0 if source else self._style.batch
        if t.max >= block.below:
            t = fully_reduced(k, t, block.below, how, k.buffer(0))
        k.batch = 0
        return t

    def _difference(self, a: Number, b: Number) -> Number:
        k, p = self._k, self._field.p
        k.batch = self._style.batch
        result = added_back(k, k.difference(a, b), p, replace(self._winners.subtract, staged=False))
        k.batch = 0
        return result

    def _less_estimate(self, t: Number) -> Number:
        """Return t - q p, a little over p at most, for a q that the top half word of t gives."""
        k, p, half = self._k, self._field.p, self._k.word_bits // 2
        cut = t.max.bit_length() - half
        shift = half + p.bit_length() - cut - 1
        if cut < 1 or not 0 < shift < k.word_bits:
            return t
        inverse = (1 << cut + shift) // p
        ratio = Fraction(inverse * p, 1 << cut + shift)
        most = floor(t.max * (1 - ratio) + ((1 << cut) - 1) * ratio + p - Fraction(p, 1 << shift))
        if most >= t.max // 2:
            return t
        k.note("Estimate the quotient by p from the top bits, and subtract that multiple.")
        whole, top = k.formula(t), k.split_bits(t, cut)[1]
        scaled = k.number([k.multiply_low(top.words[0], k.constant(inverse))])
        q = k.split_bits(k.claim(scaled, k.formula(top) * inverse, "e"), shift)[1]
        length = k.length(most)
        negated = k.literal((1 << k.word_bits * length) - p)
        words = k.padded(k.product(negated, q, ROWS, k.number(t.words[:length]), length), length)
        return k.claim(k.number(words, most), whole - k.formula(q) * p, "t")
