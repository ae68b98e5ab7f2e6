"""What the comment above a routine says of its parameters, some of which are several numbers."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from limbsmith.ir.contract import Contract, Parameter, Range
from limbsmith.ir.formula import Formula
from limbsmith.ir.gf_contracts import PolynomialOutput
from limbsmith.maths.field import Field
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.spelling.polynomials import field_text, polynomial_text


def contract_facts(contract: Contract, field: Field) -> list[tuple[str, str]]:
    """Return a heading and a text, which may be empty, for each line."""
    parameters = contract.parameters
    if isinstance(field, GaloisField) and all(x.type == "limb" for x in parameters):
        stated = all(isinstance(x, PolynomialOutput) for x in contract.outputs)
        return [("arrays", _shapes(parameters)), ("ensures", contract.ensures_text() * stated)]
    if all(x.parts == 1 and not (x.requires and x.requires.least) for x in parameters) and not any(
        x.wraps for x in contract.outputs
    ):
        return [("requires", contract.requires_text()), ("ensures", contract.ensures_text())]
    requires = ", ".join(
        _within(run, x.requires, field.p)
        for x in parameters
        if x.requires
        for run in _runs(x, (name for _, name in contract.read_parts(x)))
    )
    twins = [x.name for x in parameters if contract.may_alias(parameters[0], x)]
    overlaps = f"; {parameters[0].name} may be {' or '.join(twins)}" * bool(twins)
    return [
        ("numbers", _shapes(parameters)),
        ("requires", requires + overlaps),
        ("ensures", "; ".join(y for x in parameters for y in _ensures(contract, x, field))),
    ]


def field_paragraphs(field: GaloisField, target: str, constant_time: bool) -> list[str]:
    """Say what the field is, and how its elements lie in memory."""
    lanes = f" from each of {field.lanes} elements, side by side" * (field.lanes > 1)
    words = (
        f"{field.words} word{'s' * (field.words > 1)}, the lowest first, and a word has "
        f"{field.lane_bits} coefficients{lanes}"
    )
    planes = (
        "two planes of bits: the first says that a coefficient is not 0, and the second that it "
        "is -1. Each plane is "
    )
    timing = (
        "No branch or address depends on an element."
        if constant_time
        else "NOT CONSTANT TIME: the comb indexes a table by an operand of each product."
    )
    return [
        f"Kernels for {target} of {field_text(field.p, field.m)}. {timing}",
        f"f = {polynomial_text(field.terms)}",
        f"An element is {planes * (field.planes == 2)}{words}. A wide one has twice the words. "
        "Unused bits are 0." + " Each equation holds in every lane." * (field.lanes > 1),
    ]


def _runs(x: Parameter, names: Iterable[str]) -> Iterator[str]:
    """Name these numbers of a parameter, with neighbours joined as in a2..a7."""
    for present, group in groupby(x.names, set(names).__contains__):
        if present:
            first, *rest = group
            yield f"{first}..{rest[-1]}" if rest else first


def _within(names: str, bounds: Range, p: int) -> str:
    least = Formula.of(bounds.least).text(p).replace("- ", "-")
    return f"{f'{least} <= ' * bool(bounds.least)}{names} < {bounds.text}"


def _shapes(parameters: Iterable[Parameter]) -> str:
    return "; ".join(
        f"{', '.join(run for x in group for run in _runs(x, x.names))}"
        f" of {limbs} limb{'s' * (limbs > 1)}"
        for limbs, group in groupby(parameters, lambda x: x.limbs)
    )


def _ensures(contract: Contract, x: Parameter, field: Field) -> Iterator[str]:
    outputs = [output for output in contract.outputs if output.name in x.names]
    for (wraps, bounds), group in groupby(outputs, lambda y: (y.wraps, y.ensures)):
        runs = _runs(x, (output.name for output in group))
        if wraps:
            yield f"the limbs hold {', '.join(runs)} modulo 2^{field.word_bits * x.limbs}"
        else:
            yield ", ".join(_within(run, bounds, field.p) for run in runs)
    if outputs and (kept := ", ".join(_runs(x, set(x.names) - {y.name for y in outputs}))):
        yield f"no change to {kept}"
