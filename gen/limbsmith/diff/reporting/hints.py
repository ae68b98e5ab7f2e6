"""Tells a wrong description from wrong code.

A wrong description spoils ordinary inputs, and all in one way. So a hint is confirmed on uniform
inputs, which a rare fault does not touch.
"""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise, product

from limbsmith.diff.encoding import Encoding
from limbsmith.diff.findings import Finding, Runner
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.galois.hints import gf_remarks
from limbsmith.diff.judge import affordable
from limbsmith.diff.operations import OPS
from limbsmith.diff.reporting.misreadings import (
    AS_DESCRIBED,
    LEAST_CONFIRMED,
    ORDERS,
    Order,
    Remarks,
    other_arguments,
    other_ops,
    other_shapes,
    power_of_two,
)
from limbsmith.diff.subject import Case, Function, Operand

_RANGE_WORK, _MOST_RANGE_CASES = 2_000_000, 2048
# Were all factors f, the stored result would be op(a, b) times f to this power. Otherwise it is 0.
_FACTOR_POWERS = {"mul": -1, "sqr": -1, "inv": 2}


def hint(function: Function, finding: Finding, runner: Runner) -> str | None:
    """Return what in the description would explain `finding`, if anything does."""
    if finding.kind == "aliasing":
        return "If the function forbids this, say so: --alias none, or `aliasing` in an adapter."
    if finding.aliasing or finding.kind not in ("result", "range", "memory", "crash"):
        return None
    if isinstance(function, GfFunction):
        return _advice(gf_remarks(function, runner))
    # One case in p agrees with any guess, so a small prime needs more of them.
    count = 8 if function.p >> 32 else 64
    cases = _uniform(function, count)
    if finding.kind == "range":
        return _advice(_lazy_results(function, runner)) or _passed_bound(function, finding)
    if _mostly_right(function, cases, runner):
        return None
    same_shape = () if finding.kind == "crash" else _explanations(function, cases, runner)
    remarks = next(chain(same_shape, _reshaped(function, count, runner)), [])
    return _advice(remarks) or (_as_read(function) if finding.kind == "result" else None)


def _passed_bound(function: Function, finding: Finding) -> str:
    """Name the bound that a rare result breaks. Only its author knows if that is a fault."""
    limbs = zip(
        function.result.limbs(finding.actual or b""), function.result.limb_ranges, strict=True
    )
    for i, (limb, allowed) in enumerate(limbs):
        if limb not in allowed:
            key, bound = (
                ("limb_min", allowed[0]) if limb < allowed[0] else ("limb_max", allowed[-1])
            )
            return (
                f"Limb {i} passes its bound, {bound:#x}. If the code permits that, "
                f"widen the result's `{key}` in an adapter."
            )
    return "If the code permits such a number, widen the result's `below` in an adapter."


def _as_read(function: Function) -> str:
    """Say how the first operand was taken, for the user to hold against the code."""
    first = function.inputs[0]
    widths = dict.fromkeys(str(end - at) for at, end in pairwise(first.positions))
    radix = f", radix 2^{' and 2^'.join(widths)}" if widths else ""
    return (
        "Ordinary inputs fail too. If the code passes its own tests, check the prime and the "
        f"layout.\n  a was passed as {len(first.positions)} x {8 * first.word_bytes} bits{radix}: "
        "--limbs, --word-bits and --limb-bits change that."
    )


def _advice(remarks: Remarks) -> str | None:
    if not remarks:
        return None
    lines = (f"  {seen}: {advice}." for seen, advice in remarks)
    return "\n".join(["The description is the likely cause, not the code.", *lines])


def _uniform(function: Function, count: int) -> list[Case]:
    rng = random.Random(1)

    def operand(encoding: Encoding) -> bytes:
        start, stop = max(0, encoding.numbers.start), encoding.numbers.stop
        return encoding.store(rng.randrange(min(start, stop - 1), stop))

    cases = (b"".join(map(operand, function.inputs)) for _ in range(count))
    return [x for x in cases if function.admits(x)]


def _results(function: Function, cases: Sequence[Case], runner: Runner) -> list[bytes] | None:
    (results, fault), size = runner.run(function, b"".join(cases)), function.result.size
    return None if fault else [results[at : at + size] for at in range(0, len(results), size)]


def _mostly_right(function: Function, cases: Sequence[Case], runner: Runner) -> bool:
    if (results := _results(function, cases, runner)) is None:
        return len(cases) < LEAST_CONFIRMED
    return list(map(function.wrong, cases, results)).count("result") < LEAST_CONFIRMED


def _lazy_results(function: Function, runner: Runner) -> Remarks:
    cases = _uniform(function, affordable(function, _RANGE_WORK, _MOST_RANGE_CASES))
    results = _results(function, cases, runner) or []
    verdicts = list(map(function.wrong, cases, results))
    if "result" in verdicts or (count := verdicts.count("range")) < LEAST_CONFIRMED:
        return []
    numbers, p = list(map(function.result.number, results)), function.p
    share = f"{count} of {len(cases)} ordinary results"
    if all(x in function.result.numbers for x in numbers):
        advice = "if they are meant to be loose, raise the result's `limb_max` in an adapter"
        return [(f"{share} are right, but have a limb beyond its bounds", advice)]
    seen = f"{share} are off by a multiple of p, and all are below {max(numbers) // p + 1}p"
    advice = "if they are meant to be lazily reduced, give the result's `below` in an adapter"
    advice += ", or --below for the operands too"
    return [(seen, advice)]


def _explanations(function: Function, cases: Sequence[Case], runner: Runner) -> Iterator[Remarks]:
    """Yield each reading under which every case is right, the simplest first."""
    calls = [function, *other_arguments(function)]
    found = (
        remarks
        for call, order in product(calls, ORDERS)
        for remarks in _readings(call, order, cases, runner)
        if remarks or call is not function
        for remarks in [_argument_remarks(call, function) + remarks]
    )
    yield from sorted(found, key=len)


def _reshaped(function: Function, count: int, runner: Runner) -> Iterator[Remarks]:
    for call, seen, advice in other_shapes(function):
        cases = _uniform(call, count)
        if results := _results(call, cases, runner):
            scaling = _scaling(call, cases, list(map(call.result.number, results)))
            if scaling is not None:
                yield [(seen, advice), *scaling]


def _argument_remarks(call: Function, function: Function) -> Remarks:
    if call is function:
        return []
    names = ", ".join(x.name if isinstance(x, Operand) else "..." for x in call.arguments)
    return [(f"It takes its arguments in the order ({names})", "give an adapter these `arguments`")]


def _readings(
    call: Function, order: Order, cases: Sequence[Case], runner: Runner
) -> Iterator[Remarks]:
    given = [b"".join(map(order.apply, call.inputs, call.operands(x))) for x in cases]
    if order is not AS_DESCRIBED and given == cases:
        return
    if (results := _results(call, given, runner)) is None:
        return
    for result_order in dict.fromkeys([order, AS_DESCRIBED] if order.name else ORDERS):
        numbers = [call.result.number(result_order.apply(call.result, x)) for x in results]
        for meant in other_ops(call):
            if (scaling := _scaling(meant, cases, numbers)) is None:
                continue
            remarks = _order_remarks(order, result_order)
            if meant.op != call.op:
                seen = f"It computes {OPS[meant.op].formula}, not {OPS[call.op].formula}"
                remarks.append((seen, f"give --op {meant.op}, or `op: {meant.op}` in an adapter"))
            yield remarks + scaling


def _order_remarks(operands: Order, result: Order) -> Remarks:
    if not (order := operands if operands.name else result).name:
        return []
    both = operands is result
    which = "operands and results" if both else "operands" if operands.name else "results"
    return [(f"Its {which} have {order.name}", order.advice)]


def _scaling(function: Function, cases: Sequence[Case], numbers: Sequence[int]) -> Remarks | None:
    """Say by which power of 2 all the numbers are off: nothing if by none, None if by no power."""
    p, width = function.p, function.case_bytes
    pairs = ((function.expected(x[:width]), y) for x, y in zip(cases, numbers, strict=True))
    if OPS[function.op].exact:
        return [] if all(wanted == got for wanted, got in pairs) else None
    ratio = None
    for wanted, got in pairs:
        if ratio is None and wanted:
            ratio = got * pow(wanted, -1, p) % p
        if got % p != wanted * (ratio or 0) % p:
            return None
    if ratio == 1:
        return []
    r_bits = 8 * function.inputs[0].size
    liked = [sign * count * r_bits for count in (1, 2) for sign in (-1, 1)]
    if not ratio or (k := power_of_two(ratio, p, liked)) is None:
        return None
    times = {r_bits: "R", -r_bits: "1/R"}.get(k, f"R^{k // r_bits}")
    factor = f"2^{k}" if k % r_bits else f"{times}, where R = 2^{r_bits}"
    return [(f"Every result is off by a factor of {factor}", _factor_advice(function, k, r_bits))]


def _factor_advice(function: Function, k: int, r_bits: int) -> str:
    p, power = function.p, _FACTOR_POWERS.get(function.op)
    factors = {x.factor % p for x in (*function.inputs, function.result)}
    if not power or k % power or len(factors) > 1:
        return "correct the Montgomery factor of an operand or of the result, an adapter's `factor`"
    factor = factors.pop() * pow(2, k // power, p) % p
    if factor == 1:
        return "the code is for plain form. Give --form plain, or no `factor` in an adapter"
    if (bits := power_of_two(factor, p, [r_bits])) == r_bits:
        return f"give --form montgomery, or `factor: 2^{bits}` in an adapter"
    if bits is None or bits < 0:
        return "correct the Montgomery factor, an adapter's `factor`"
    return f"its Montgomery factor is 2^{bits}. Give `factor: 2^{bits}` in an adapter"
