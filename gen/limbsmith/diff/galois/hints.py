"""Tells a wrong description of a binary or ternary function from wrong code.

As for primes, a hint must explain every one of several uniform inputs.
"""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from random import Random
from typing import Any, NamedTuple

from limbsmith.diff.findings import Runner
from limbsmith.diff.galois.encoding import GfEncoding, Shape, gf_encoding
from limbsmith.diff.galois.function import GF_OPS, GfFunction, ops_for, power_of_x
from limbsmith.diff.reporting.misreadings import LEAST_CONFIRMED, Remarks, other_arguments
from limbsmith.diff.subject import Case, Operand
from limbsmith.spec.gf_ring import add, degree, gcd
from limbsmith.spec.spelling.polynomials import polynomial_text

_DIGITS = ((0, 1, 2), (0, 1, 3), (0, 2, 1), (0, 3, 1), (0, 2, 3), (0, 3, 2), (3, 1, 2), (3, 2, 1))


class _Change(NamedTuple):
    members: dict[str, Any]  # of every Shape
    seen: str
    advice: str


def gf_remarks(function: GfFunction, runner: Runner) -> Remarks:
    """Return what in the description would explain why ordinary inputs fail, if they do."""
    pairs = _ran(function, runner)
    verdicts = [function.wrong(*x) for x in pairs]
    if pairs and len(verdicts) - verdicts.count(None) < LEAST_CONFIRMED:
        return []
    if pairs and "result" not in verdicts:
        most = max(degree(y) for _, x in pairs for y in function.result.polynomials(x)) + 1
        seen = f"Ordinary results are right modulo f, but have up to {most} coefficients"
        if most > function.result.shape.coefficients:
            return [(seen, "if that is meant, give the result's `coefficients` in an adapter")]
    for changes in _other_layouts(function.result.shape):
        call = _with(function, {k: v for x in changes for k, v in x.members.items()})
        if (remarks := _readings(call, _ran(call, runner))) is not None:
            return [(x.seen, x.advice) for x in changes] + remarks
    for call in other_arguments(function):
        if (remarks := _readings(call, _ran(call, runner))) is not None:
            names = ", ".join(x.name if isinstance(x, Operand) else "..." for x in call.arguments)
            seen = f"It takes its arguments in the order ({names})"
            return [(seen, "give an adapter these `arguments`"), *remarks]
    return []


def _ran(function: GfFunction, runner: Runner) -> list[tuple[Case, bytes]]:
    """Return uniform cases with their results. A small field needs more to rule out chance."""
    random, count = Random(1), 8 if function.gf.m > 32 else 64
    cases = [b"".join(x.uniform(random) for x in function.inputs) for _ in range(count)]
    (results, fault), size = runner.run(function, b"".join(cases)), function.result.size
    return [] if fault else [(x, results[size * i :][:size]) for i, x in enumerate(cases)]


def _other_layouts(shape: Shape) -> list[tuple[_Change, ...]]:
    """Return the combinations of changes, the simplest first."""

    def change(key: str, value: object, seen: str, flag: bool = False, **members: Any) -> _Change:
        option = f"--{key.replace('_', '-')} {value}, or " * flag
        return _Change(members, seen, f"give {option}`{key}: {value}` in an adapter")

    bits = "normal" if shape.reflected else "reflected"
    order = "little" if shape.highest_first else "big"
    axes = [
        [
            change(
                "bit_order", bits, f"Its bit order is {bits}", True, reflected=not shape.reflected
            )
        ],
        [change("order", order, "Its limbs are reversed", highest_first=not shape.highest_first)],
        [
            change("word_bits", 8 * x, f"Its limbs have {8 * x} bits", True, word_bytes=x)
            for x in (1, 4, 8)
            if x != shape.word_bytes and not shape.limb_digits
        ],
    ]
    if shape.p == 3:
        planes = (x for x in ("separate", "alternate", "packed") if x != shape.planes)
        axes.append([change("planes", x, f"Its planes are {x}", True, planes=x) for x in planes])
        codes = (x for x in _DIGITS if x != shape.digits)
        axes.append(
            [change("digits", list(x), "Its digits have other codes", digits=x) for x in codes]
        )
    choices = itertools.product(*([None, *axis] for axis in axes))
    combined = sorted((tuple(filter(None, x)) for x in choices), key=len)
    return [x for x in combined if len(x) <= 5 - shape.p] if shape.lanes == 1 else [()]


def _with(function: GfFunction, members: dict[str, Any]) -> GfFunction:
    def changed(encoding: GfEncoding) -> GfEncoding:
        old, new = encoding.shape, replace(encoding.shape, **members)
        digits = old.coefficients if "word_bytes" in members else old.limbs * old.width
        if old.coefficients > function.gf.m:
            digits = old.limbs * old.width
        return gf_encoding(replace(new, limbs=-(-digits // new.width)))

    inputs = tuple(map(changed, function.inputs))
    return replace(function, inputs=inputs, result=changed(function.result))


def _readings(call: GfFunction, pairs: Sequence[tuple[Case, bytes]]) -> Remarks | None:
    """Say what else must change for these results to be right. None: nothing would do."""
    if not pairs or not all(call.result.admits(x) for _, x in pairs):
        return None
    for meant, remarks in _meanings(call, pairs):
        if not any(meant.wrong(case[: meant.case_bytes], stored) for case, stored in pairs):
            return remarks
    return None


def _meanings(
    call: GfFunction, pairs: Sequence[tuple[Case, bytes]]
) -> Iterator[tuple[GfFunction, Remarks]]:
    own, gf = GF_OPS[call.op], call.gf
    yield call, []
    for name in ops_for(call.p):
        op = GF_OPS[name]
        if name != call.op and op.exact == own.exact and len(op.operands) <= len(own.operands):
            seen = f"It computes {op.formula}, not {own.formula}"
            advice = f"give --op {name}, or `op: {name}` in an adapter"
            yield replace(call, op=name, inputs=call.inputs[: len(op.operands)]), [(seen, advice)]
    if call.op not in ("mul", "sqr", "reduce", "convert") or call.result.shape.shift:
        return
    results = [
        (own.compute(gf, *call.lanes(x)[0]), call.result.polynomials(y)[0]) for x, y in pairs
    ]
    # Each result differs from the unreduced one by a multiple of the modulus that was used.
    modulus = reduce(gcd, (add(exact, got, -1) for exact, got in results))
    if degree(modulus) == gf.m:
        terms = gf.terms_of(modulus)
        terms = tuple((exponent, sign * terms[0][1]) for exponent, sign in terms)
        text = polynomial_text(terms)
        advice = f"give --poly '{text}', or `poly` in an adapter"
        yield replace(call, terms=terms), [(f"It reduces modulo {text}", advice)]
    shape = call.result.shape
    for shift in dict.fromkeys((shape.limbs * shape.width, gf.m)) if call.op != "reduce" else ():
        if gf.mul(results[0][1], power_of_x(gf, shift)) == gf.reduce(results[0][0]):
            seen = f"Every result is off by a factor of x^-{shift}"
            advice = f"give `factor: x^{shift}` in an adapter"
            yield _with(call, {"shift": shift}), [(seen, advice)]
