"""Turns the contract of each kernel of a binary or ternary field into an operation to check."""

import itertools
from collections.abc import Iterator
from functools import partial
from random import Random

from limbsmith.emit.manifest import Manifest
from limbsmith.ir.contract import Contract
from limbsmith.ir.gf_contracts import gf_contracts
from limbsmith.ir.gf_judge import expected
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.verify.gf.patterns import Patterns
from limbsmith.verify.gf.storage import Form, GfStorage, Row
from limbsmith.verify.operation import Operation, Values

_REDUCING = ("fp_reduce", "fp_sqr", "fp_cube", "fp_sqrt", "fp_cbrt")


def rows(op: str, inputs: int, count: int, patterns: Patterns) -> Iterator[Row]:
    """Yield the operands of one lane, without end: uniform ones, zeros, and then by turns."""

    def related() -> Row:
        a = patterns.pattern(count)
        return a, patterns.relative(a, count)

    def solved() -> Row:
        if inputs == 2:
            return patterns.factors() if op.startswith("mul") else related()
        return (patterns.wide() if op == "reduce" else patterns.preimage(op),)

    corners = itertools.product(patterns.corners(count), repeat=inputs)
    yield [patterns.uniform(count) for _ in range(inputs)]
    while True:
        yield from itertools.islice(corners, 3)
        yield [patterns.pattern(count) for _ in range(inputs)]
        yield solved()
        yield related()[:inputs]
        yield [
            patterns.random.choice((patterns.pattern, patterns.uniform))(count)
            for _ in range(inputs)
        ]


def _cases(op: str, names: str, form: Form, storage: GfStorage, random: Random) -> Iterator[Values]:
    """The first two cases are uniform, and 0, in every lane. Then the lanes are out of step."""
    patterns = Patterns(storage.gf, random)
    streams = [rows(op, len(names), form.coefficients, patterns) for _ in range(form.field.lanes)]
    heads = [list(itertools.islice(x, 2)) for x in streams]
    delays = (
        ([patterns.element() for _ in names] for _ in range(5 * i)) for i in itertools.count()
    )
    for lanes in zip(*map(itertools.chain, heads, delays, streams), strict=False):
        yield dict(zip(names, map(form.pack, zip(*lanes, strict=True)), strict=True))


def _judge(contract: Contract, form: Form, inputs: Values, outputs: Values) -> str | None:
    wanted = expected(contract, form.field, inputs)
    wrong = wanted != outputs["r"] and form.differs("r", outputs["r"], form.unpack(wanted))
    return wrong.replace("\n", f" ({contract.summary})\n", 1) if wrong else None


def _operation(contract: Contract, field: GaloisField, storage: GfStorage) -> Operation:
    r, *inputs = contract.parameters
    result, given = (Form(field, wide=x.limbs > field.limbs) for x in (r, inputs[0]))
    op, name = contract.name.removeprefix("fp_"), field.own(contract.name)
    multiplies, manifest = op.startswith("mul"), storage.manifest
    hard = multiplies or contract.name in _REDUCING
    kind = r.type if contract.may_alias(r, inputs[0]) else ""
    return Operation(
        name,
        (result.result("r", kind=kind), *(given.given(x.name, kind=x.type) for x in inputs)),
        cases=partial(_cases, op, "".join(x.name for x in inputs), given, storage),
        judge=partial(_judge, contract, result),
        work=storage.work(0) * field.lanes if hard else 2 * field.limbs,
        tier="product" if hard else "linear",
        # A dense root of x makes a root call the product, and so the comb.
        constant_time=manifest.constant_time or not (multiplies or op.endswith("rt")),
        stack_limit=next((x.stack_bytes for x in manifest.kernels if x.name == name), None),
    )


def gf_kernel_operations(manifest: Manifest) -> list[Operation]:
    storage = GfStorage(manifest)
    return [
        _operation(contract, field, storage)
        for field in filter(None, (storage.field, manifest.lanes_field))
        for contract in gf_contracts(field).values()
    ]
