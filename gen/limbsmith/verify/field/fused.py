"""Turns the contract of each fused kernel, internal or not, into an operation to check."""

import itertools
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from random import Random

import gmpy2

from limbsmith.emit.manifest import Manifest
from limbsmith.ir.contract import Contract, Parameter
from limbsmith.ir.fused_contracts import fused_contract, member_names
from limbsmith.maths.field import Field
from limbsmith.verify.judges import differs
from limbsmith.verify.operands.sources import field_edges
from limbsmith.verify.operation import Buffer, Operation, Scalar, Values


def _bound(contract: Contract) -> int:
    """Return what every number is below: p, or else the span of the limbs."""
    return contract.outputs[0].ensures.below


def _rows(contract: Contract) -> list[Parameter]:
    """Return the parameters but the condition, which is last if there is one."""
    return [x for x in contract.parameters if x.type != "bool"]


def _buffer(contract: Contract, x: Parameter, field: Field) -> Buffer:
    """A result that is written only in part is given a value too, which must then survive."""
    word_bytes = field.word_bits // 8
    whole = {output.name for output in contract.outputs}.issuperset(x.names)
    may_alias = any(contract.may_alias(x, other) for other in contract.parameters)
    return Buffer(
        x.name,
        size=x.limbs * word_bytes,
        below=None if whole and not x.requires else _bound(contract),
        written=contract.writes(x),
        alignment=word_bytes,
        count=x.parts,
        alias_class=x.type if may_alias else "",
    )


def _cases(
    contract: Contract, buffers: Sequence[Buffer], field: Field, random: Random
) -> Iterator[Values]:
    """A sum of products is furthest from 0 where each stored number is 0 or p - 1."""
    bound, edges = _bound(contract), field_edges(field, random)
    top = bound - 1
    given = [x for x, y in zip(_rows(contract), buffers, strict=True) if y.below]

    def case(rows: Sequence[Sequence[int]]) -> Values:
        """Each row has a real and an imaginary part for each member of a parameter."""
        return {
            x.name: sum(
                row[2 * i + j] << field.word_bits * x.limbs * x.names.index(name)
                for i, member in enumerate(member_names(x))
                for j, name in enumerate(member)
            )
            for x, row in zip(given, rows, strict=True)
        } | {x.name: random.getrandbits(1) for x in contract.parameters if x.type == "bool"}

    length = 2 * max(x.parts for x in given)
    draws: Sequence[Callable[[], int]] = (
        partial(random.randrange, bound),
        lambda: top * random.getrandbits(1),
        partial(edges.below, bound),
        lambda: top * random.getrandbits(1),
        lambda: edges.pick((0, top, top, 1, edges.below(bound))),
    )
    drawn = ([[draw() for _ in range(length)] for _ in given] for draw in itertools.cycle(draws))
    pairs = [x * (length // 2) for x in ((top, top), (0, 0), (top, 0), (0, top))]
    corners = [[x] * len(given) for x in pairs]
    # The last parameter against the others: a0 b1 is then as large as can be, or a - b as small.
    corners += [[*[x] * (len(given) - 1), y] for x, y in itertools.permutations(pairs, 2)]
    yield case(next(drawn))
    yield from map(case, corners if given[1:] else corners[:4])
    yield from map(case, drawn)


def _outputs(contract: Contract, inputs: Values) -> dict[str, int]:
    """A step of an isogeny has thousands of long terms, so they share their beginnings."""

    @cache
    def monomial(names: tuple[str, ...], modulus: int) -> int:
        value: int = monomial(names[:-1], modulus) * inputs[names[-1]] if names else gmpy2.mpz(1)
        return value % modulus

    return {
        x.name: int(sum(c * monomial(names, x.modulus) for c, names in x.value) % x.modulus)
        for x in contract.outputs
    }


def _judge(
    contract: Contract, buffers: Sequence[Buffer], inputs: Values, outputs: Values
) -> str | None:
    parameters = list(zip(_rows(contract), buffers, strict=True))
    before = {
        name: number
        for x, buffer in parameters
        if buffer.below
        for name, number in zip(x.names, buffer.numbers(inputs[x.name]), strict=True)
    }
    after = before | _outputs(contract, {**inputs, **before})
    p = contract.outputs[0].modulus

    def residues(numbers: list[int]) -> list[int]:
        return numbers if _bound(contract) == p else [x % p for x in numbers]

    faults = (
        differs(x.name, residues(buffer.numbers(outputs[x.name])), [after[y] for y in x.names])
        for x, buffer in parameters
        if buffer.written
    )
    return next(filter(None, faults), None)


def fused_operations(manifest: Manifest) -> list[Operation]:
    field, operations = manifest.field, []
    stack = {kernel.name: kernel.stack_bytes for kernel in manifest.kernels}
    for name in manifest.fused:
        assert manifest.structure
        contract = fused_contract(name, manifest.structure, field)
        buffers = tuple(_buffer(contract, x, field) for x in _rows(contract))
        conditions = (Scalar(x.name, 2) for x in contract.parameters[len(buffers) :])
        products = 2 * sum(x.parts for x in contract.parameters)  # fp12_mul has 54, and 36 parts
        operations.append(
            Operation(
                name,
                (*buffers, *conditions),
                cases=partial(_cases, contract, buffers, field),
                judge=partial(_judge, contract, buffers),
                work=products * (2 * field.limbs**2 + 50),
                tier="conversion",
                stack_limit=stack[name],
            )
        )
    return operations
