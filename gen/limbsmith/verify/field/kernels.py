"""Turns each kernel's contract into an operation to check."""

import copy
import itertools
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial
from random import Random

from limbsmith.emit.manifest import Manifest
from limbsmith.ir.contract import Contract, Parameter, evaluate
from limbsmith.ir.field_contracts import field_contracts
from limbsmith.maths.field import Field
from limbsmith.verify.gf.kernels import gf_kernel_operations
from limbsmith.verify.operands.edges import Edges
from limbsmith.verify.operands.plain_steering import PlainSteering
from limbsmith.verify.operands.sources import Operands, Source, field_edges
from limbsmith.verify.operands.steering import Steering
from limbsmith.verify.operation import RETURNED, Buffer, Operand, Operation, Scalar, Values

# Cases are kept for the last few fields: drawing them takes longer than running them.
_KEPT_STREAMS, _KEPT_CASES = 128, 4000


def _corners(bounds: Mapping[str, int], p: int) -> Iterator[dict[str, int]]:
    choices = [dict.fromkeys((0, b - 1, 1, min(p, b - 1))) for b in bounds.values()]
    for values in itertools.product(*choices):
        yield dict(zip(bounds, values, strict=True))


def _one_limb_apart(bounds: Mapping[str, int], edges: Edges, limb: int) -> dict[str, int]:
    """Return operands that differ, from each other or from zero, by one bit of `limb`."""
    shared = edges.below(min(bounds.values())) if len(bounds) > 1 else 0
    values = dict.fromkeys(bounds, shared)
    bit = edges.random.choice((0, edges.word_bits - 1, edges.random.randrange(edges.word_bits)))
    values[edges.random.choice(list(bounds))] ^= 1 << limb * edges.word_bits + bit
    return values


def kernel_cases(contract: Contract, field: Field, random: Random) -> Iterator[Values]:
    bounds = {x.name: x.requires.below for x in contract.parameters if x.requires}
    numbers = [x.name for x in contract.parameters if x.requires and x.type != "bool"]
    edges = field_edges(field, random)
    operands = Operands(bounds, numbers, edges)

    # The first cases are also the ones that are traced: uniform values, zeros, other corners.
    corners = _corners(bounds, field.p)
    yield {name: random.randrange(bound) for name, bound in bounds.items()}
    sources: list[Source] = [operands.independent, operands.related]
    if contract.verdict:
        limbs = itertools.cycle(range(field.limbs))
        sources.append(lambda: _one_limb_apart(bounds, edges, next(limbs)))
    elif len(numbers) == len(bounds):
        plain = _reduces(contract) and not field.montgomery
        steering = (PlainSteering if plain else Steering)(contract.outputs[0], bounds, field, edges)
        sources += [operands.shifted] * plain
        sources += operands.solved_by(steering.strategies())
    while True:
        yield from itertools.islice(corners, 4)
        for source in sources:
            yield source()


@lru_cache(_KEPT_STREAMS)
def _kept_cases(contract: Contract, field: Field, seed: int) -> Iterator[Values]:
    """Each copy of the result starts from the first case."""
    cases = kernel_cases(contract, field, Random(seed))
    return itertools.tee(itertools.islice(cases, _KEPT_CASES), 1)[0]


def _cases(contract: Contract, field: Field, random: Random) -> Iterator[Values]:
    """Folders of one prime and word size share their cases, whatever the target."""
    if not _reduces(contract):
        field = replace(field, montgomery=True)  # only a reduction depends on the form
    yield from copy.copy(_kept_cases(contract, field, random.getrandbits(64)))
    yield from kernel_cases(contract, field, random)


def _judge(contract: Contract, inputs: Values, outputs: Values) -> str | None:
    if contract.verdict and outputs[RETURNED] != (wanted := int(contract.verdict.holds(inputs))):
        return f"it returns {outputs[RETURNED]:#x}, not {wanted} ({contract.summary})"
    for output in contract.outputs:
        if output.accepts(got := outputs[output.name], inputs):
            continue
        wanted = evaluate(output.value, inputs)
        if output.modulus:
            wanted = wanted * pow(output.scale, -1, output.modulus) % output.modulus
        congruent = output.modulus and output.ensures.below > output.modulus
        return (
            f"the result is wrong ({contract.summary}; {contract.ensures_text()})\n"
            f"got    {output.name} = {got:#x}\n"
            f"wanted {output.name} = {wanted:#x}{' mod p' if congruent else ''}"
        )
    return None


def _operand(contract: Contract, parameter: Parameter, manifest: Manifest) -> Operand:
    if parameter.type == "bool":
        # System V defines 8 bits of a bool, but code from Clang relies on 32.
        return Scalar(parameter.name, 2, defined_bits=8 if manifest.target.isa == "x86-64" else 32)
    word_bytes = manifest.field.word_bits // 8
    may_alias = any(contract.may_alias(parameter, other) for other in contract.parameters)
    return Buffer(
        parameter.name,
        size=parameter.limbs * word_bytes,
        below=parameter.requires.below if parameter.requires else None,
        written=contract.writes(parameter),
        alignment=word_bytes,
        alias_class=parameter.type if may_alias else "",
    )


def _multiplies(contract: Contract) -> bool:
    """Whether the kernel takes a product, or reduces one: its work is quadratic."""
    reads = [x for x in contract.parameters if x.requires and x.type != "bool"]
    squares = any(
        len(names) > 1 and "c" not in names for o in contract.outputs for _, names in o.value
    )
    return squares or (bool(contract.outputs) and reads[0].limbs > contract.parameters[0].limbs)


def _reduces(contract: Contract) -> bool:
    return _multiplies(contract) and bool(contract.outputs[0].modulus)


def kernel_operations(manifest: Manifest) -> list[Operation]:
    """Return the kernels of each field in the folder."""
    if manifest.gf:
        return gf_kernel_operations(manifest)
    stack = {kernel.name: kernel.stack_bytes for kernel in manifest.kernels}
    return [
        Operation(
            field.own(name),
            tuple(_operand(contract, x, manifest) for x in contract.parameters),
            cases=partial(_cases, contract, field),
            judge=partial(_judge, contract),
            work=2 * field.limbs**2 if _multiplies(contract) else field.limbs,
            tier="product" if _multiplies(contract) else "linear",
            stack_limit=stack.get(field.own(name)),
        )
        for field in manifest.fields
        for name, contract in field_contracts(field).items()
    ]
