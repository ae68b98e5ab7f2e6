"""Whether stored limbs meet a contract of gf_contracts.py."""

from collections.abc import Mapping
from functools import reduce

from limbsmith.ir.contract import Contract, Parameter
from limbsmith.ir.gf_contracts import PolynomialOutput
from limbsmith.maths.gf.layout import GaloisField, Planes
from limbsmith.maths.gf.reference import reference_gf
from limbsmith.spec.gf_ring import add, product


def lanes_of(field: GaloisField, parameter: Parameter, stored: int) -> list[Planes]:
    return field.unpack(stored, _words(field, parameter))


def expected(contract: Contract, field: GaloisField, inputs: Mapping[str, int]) -> int:
    """Return the only result that the contract allows. Limbs are given as one number."""
    (output,), gf = contract.outputs, reference_gf(field.p, field.terms)
    assert isinstance(output, PolynomialOutput)
    parameters = {x.name: x for x in contract.parameters}
    given = {x.name: lanes_of(field, x, inputs[x.name]) for x in contract.parameters if x.requires}

    def in_lane(lane: int) -> Planes:
        total = gf.zero
        for sign, names in output.value:
            total = add(total, reduce(product, (given[x][lane] for x in names)), sign)
        total = gf.reduce(total) if output.reduced else total
        return total if output.power == 1 else gf.root(total)

    results = [in_lane(lane) for lane in range(field.lanes)]
    return field.pack(results, _words(field, parameters[output.name]))


def holds(contract: Contract, field: GaloisField, inputs: Mapping[str, int], result: int) -> bool:
    """Return whether the result is right in every lane, with 0 in every unused bit."""
    return result == expected(contract, field, inputs)


def _words(field: GaloisField, parameter: Parameter) -> int:
    return parameter.limbs // (field.planes * field.span)
