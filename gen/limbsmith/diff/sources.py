"""Chooses, among the sources of `check`, those that suit a function whose insides are unknown.

It may work in its stored limbs or in the core's words, and reduce by any method. The likelier a
guess is, the more often its sources are listed.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import isqrt
from random import Random

import gmpy2

from limbsmith.diff.c_numbers import admitted_span
from limbsmith.diff.encoding import Encoding
from limbsmith.diff.operations import OPS
from limbsmith.diff.polynomials import stored_polynomial
from limbsmith.diff.subject import Function
from limbsmith.ir.contract import Output, Polynomial, Range
from limbsmith.maths.field import Field, words_for
from limbsmith.verify.edges import Edges, UnevenEdges
from limbsmith.verify.operands import Operands, Source, field_anchors
from limbsmith.verify.plain_steering import PlainSteering
from limbsmith.verify.steering import Steering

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


def _grids(function: Function, word_bits: int) -> dict[tuple[int, ...], int]:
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


def _solvers(
    function: Function, value: Polynomial, operands: Operands, layout: _Layout, stated: bool
) -> Iterator[list[Source]]:
    p, bounds, edges = function.p, operands.bounds, operands.edges
    plain = _Layout(p, layout.word_bits, montgomery=False)
    ensures = Range(max(1, admitted_span(function.result)[1] + 1), "")

    def sources(kind: type[Steering], field: Field, output: Output) -> list[Source]:
        return operands.solved_by(kind(output, bounds, field, edges).strategies())

    bare: Polynomial = tuple((1, names) for _, names in value)
    if OPS[function.op].exact:
        yield sources(Steering, plain, Output("r", ensures, value)) * _LIKELY
        return
    if function.op != "convert" and all(len(names) == 1 for _, names in value):
        halves = function.op == "half"
        signed = tuple(
            (OPS[function.op].compute(p, *(x in names for x in bounds)), names)
            for _, names in value
        )
        for result in (Range(p, "p"), ensures):
            output = Output("r", result, bare if halves else signed, 1 + halves, p)
            yield sources(Steering, plain, output) * _LIKELY
    else:
        divides = (value[0][0] * layout.radix - 1) % p == 0
        if function.op == "convert" and not divides and value != bare:
            # Into Montgomery form, or between two: a Montgomery product with a constant.
            bare, divides = ((value[0][0] * layout.radix % p, ("a",)),), stated
        output = Output("r", ensures, bare, layout.radix, p)
        yield sources(Steering, layout, output) * (_LIKELY if divides else 1)
        output = Output("r", ensures, tuple((1, names) for _, names in value), 1, p)
        yield sources(PlainSteering, plain, output) * (1 if divides else _LIKELY)
    # Whatever the method and the factors, the result itself can be given a pattern.
    scale = pow(value[0][0], -1, p)
    monic = tuple(((c * scale + p // 2) % p - p // 2, names) for c, names in value)
    steering = Steering(Output("r", ensures, monic, scale, p), bounds, plain, edges)
    yield operands.solved_by([steering.result]) * _LIKELY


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
    return {name: max(most + 1, 1 - least, function.p) for name, (least, most) in spans}


def sources_for(
    function: Function, random: Random, word_bits: int
) -> tuple[list[Source], list[Source]]:
    """Return the sources of patterned operands, and those of solved ones."""
    bounds, value = operand_bounds(function), stored_polynomial(function)
    patterned: list[Source] = []
    solved: list[Source] = []
    for widths, turns in _grids(function, word_bits).items():
        layout, stated = _montgomery_layout(function, widths)
        anchors = (*field_anchors(layout), 1 << function.p.bit_length())
        edges = (
            UnevenEdges(random, [sum(widths[:i]) for i in range(len(widths) + 1)], anchors)
            if len(widths) > 1
            else Edges(random, widths[0], anchors)
        )
        operands = Operands(bounds, list(bounds), edges)
        patterned += [operands.independent, operands.related] * turns
        if value is None:
            found = [
                partial(_inverse_of_pattern, function, edges),
                partial(_long_gcd, function.p, edges),
            ]
            solved += found * turns
        else:
            for group in _solvers(function, value, operands, layout, stated):
                solved += group * turns
    return patterned, solved
