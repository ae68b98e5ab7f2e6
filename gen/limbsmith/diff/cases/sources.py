"""Chooses, among the sources of `check`, those that suit a function whose insides are unknown.

It may work in its stored limbs or in the core's words, and reduce by any method. The likelier a
guess is, the more often its sources are listed.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import isqrt
from random import Random

import gmpy2

from limbsmith.diff.cases.c_numbers import admitted_span
from limbsmith.diff.cases.polynomials import stored_polynomial
from limbsmith.diff.encoding import Encoding
from limbsmith.diff.operations import OPS
from limbsmith.diff.subject import Function
from limbsmith.ir.contract import Output, Range, SumOfProducts
from limbsmith.maths.field import Field, words_for
from limbsmith.maths.sparse import nearest_power
from limbsmith.verify.operands.edges import Edges, UnevenEdges
from limbsmith.verify.operands.plain_steering import PlainSteering
from limbsmith.verify.operands.sources import Operands, Source, field_anchors
from limbsmith.verify.operands.steering import Steering

_LIKELY = 4  # turns of a likely source, for each turn of an unlikely one
_NARROWEST_LIMB = 9  # code rarely computes in bytes, whatever it stores


@dataclass(frozen=True)
class _Layout(Field):
    """A field that may have more limbs than its prime needs."""

    spare_limbs: int = 0

    @property
    def limbs(self) -> int:
        return words_for(self.p, self.word_bits) + self.spare_limbs


def limb_widths(encoding: Encoding) -> tuple[int, ...]:
    """Return the shortest run of widths that repeats to give all the limbs."""
    widths = [end - start for start, end in pairwise(encoding.positions)]
    periods = (n for n in range(1, len(widths) + 1) if widths[n:] == widths[: len(widths) - n])
    return tuple(widths[: next(periods, 0)]) or (8 * encoding.word_bytes,)


def grids(function: Function, word_bits: int) -> dict[tuple[int, ...], int]:
    """Return the widths in which the code may compute, each with its number of turns."""
    stored = [limb_widths(x) for x in (*function.inputs, function.result)]
    likely = [x for x in stored if min(x) >= _NARROWEST_LIMB]
    if not likely or (64,) in likely:
        likely.append((word_bits,))
    # The reductions of the NIST primes are written in 32-bit words, even on wider cores.
    return dict.fromkeys([(word_bits,), (32,)], 1) | dict.fromkeys(likely, _LIKELY)


def _montgomery_layout(function: Function, widths: tuple[int, ...]) -> tuple[_Layout, bool]:
    """Return the layout whose radix is one of the function's factors, if any is, and whether."""
    p, factors = function.p, [x.factor for x in (*function.inputs, function.result)]
    layouts = [_Layout(p, max(widths), spare_limbs=spare) for spare in range(3)]
    stated = [x for x in layouts if any(f != 1 and (f - x.radix) % p == 0 for f in factors)]
    return (stated or layouts)[0], bool(stated)


@dataclass(frozen=True)
class _Guess:
    """That the function computes in the words of `layout`."""

    function: Function
    operands: Operands
    layout: _Layout
    has_factor: bool  # whether the layout's radix is the factor of one of the function's encodings

    def solvers(self, value: SumOfProducts) -> list[Source]:
        op, p = self.function.op, self.function.p
        if OPS[op].exact:
            return self._sources(self._steering(Steering, value)) * _LIKELY
        reduces = op == "convert" or any(len(names) > 1 for _, names in value)
        found = self._reductions(*value[0]) if reduces else self._sums(value)
        # Whatever the method and the factors, the result itself can be given a pattern.
        scale = pow(value[0][0], -1, p)
        monic = tuple(((c * scale + p // 2) % p - p // 2, names) for c, names in value)
        result = self._steering(Steering, monic, scale).result
        return found + self.operands.solved_by([result]) * _LIKELY

    def _sums(self, value: SumOfProducts) -> list[Source]:
        """The correction may be by p, or by the bound of a lazy result."""
        op, p, operands = OPS[self.function.op], self.function.p, self.operands.numbers
        scale = 2 if self.function.op == "half" else 1
        terms = tuple(
            (1 if scale == 2 else op.compute(p, *(x in names for x in operands)), names)
            for _, names in value
        )
        both = (self._steering(Steering, terms, scale, below=x) for x in (p, 0))
        return [source for steering in both for source in self._sources(steering)] * _LIKELY

    def _reductions(self, coefficient: int, names: tuple[str, ...]) -> list[Source]:
        p, radix = self.function.p, self.layout.radix
        constant = coefficient * radix % p
        if constant == 1 or len(names) > 1 or coefficient == 1:
            constant, likely = 1, constant == 1
        else:  # into Montgomery form, by a Montgomery product with that constant
            likely = self.has_factor
        output = Output("r", self._ensures(0), ((constant, names),), radix, p)
        montgomery = Steering(output, self.operands.bounds, self.layout, self.operands.edges)
        plain = self._steering(PlainSteering, ((1, names),))
        # Where a fold is this cheap, even code in Montgomery form may use it.
        folds = abs((1 << nearest_power(p)) - p).bit_length() < self.layout.word_bits
        return [
            *self._sources(montgomery) * (_LIKELY if likely else 1),
            *self._sources(plain) * (_LIKELY if folds or not likely else 1),
        ]

    def _ensures(self, below: int) -> Range:
        return Range(below or max(1, admitted_span(self.function.result)[1] + 1), "")

    def _steering(
        self, kind: type[Steering], value: SumOfProducts, scale: int = 1, below: int = 0
    ) -> Steering:
        p, exact = self.function.p, OPS[self.function.op].exact
        output = Output("r", self._ensures(below), value, scale, 0 if exact else p)
        plain = Field(p, self.layout.word_bits, montgomery=False)
        return kind(output, self.operands.bounds, plain, self.operands.edges)

    def _sources(self, steering: Steering) -> list[Source]:
        return self.operands.solved_by(steering.strategies())


def _inverse_of_pattern(function: Function, edges: Edges) -> dict[str, int]:
    p, factors = function.p, function.inputs[0].factor * function.result.factor
    return {"a": int(gmpy2.invert(edges.below(p) or 1, p) * edges.pick((factors, 1)) % p)}


def _long_gcd(p: int, edges: Edges) -> dict[str, int]:
    """Near p / phi, Euclid's quotients are all 1. Near a simple fraction of p, one is huge."""
    divisor = 1 + edges.below(1 << edges.word_bits // 2)
    near = edges.pick(((isqrt(5 * p * p) - p) // 2, p * edges.below(divisor) // divisor))
    return {"a": (near + edges.pattern(edges.random.randrange(p.bit_length()))) % p}


def operand_bounds(function: Function) -> Mapping[str, int]:
    """Numbers are drawn from 0 up, and only then moved into a range that starts elsewhere."""
    spans = zip(OPS[function.op].operands, map(admitted_span, function.inputs), strict=True)
    return {
        x: max(most + 1, 1 - least, min(most - least + 1, function.p), 2)
        for x, (least, most) in spans
    }


def sources_for(
    function: Function, random: Random, word_bits: int
) -> tuple[list[Source], list[Source]]:
    """Return the sources of patterned operands, and those of solved ones."""
    bounds, value = operand_bounds(function), stored_polynomial(function)
    patterned: list[Source] = []
    solved: list[Source] = []
    for widths, turns in grids(function, word_bits).items():
        layout, stated = _montgomery_layout(function, widths)
        anchors = (*field_anchors(layout), 1 << function.p.bit_length())
        edges = (
            UnevenEdges(random, [sum(widths[:i]) for i in range(len(widths) + 1)], anchors)
            if len(widths) > 1
            else Edges(random, widths[0], anchors)
        )
        operands = Operands(bounds, list(bounds), edges)
        patterned += [operands.independent, operands.related, operands.shifted] * turns
        if value is None:
            found = [
                partial(_inverse_of_pattern, function, edges),
                partial(_long_gcd, function.p, edges),
            ]
            solved += found * turns
        else:
            solved += _Guess(function, operands, layout, stated).solvers(value) * turns
    return patterned, solved
