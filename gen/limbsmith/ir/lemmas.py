"""The contract of a private block, as comments at its top:

    /* lemma r: 2 x 8 limb */                        the output: its numbers, their limbs, its type
    /* lemma a: 2 x 4 fp2, from 0 below 2^255 */     an input, and the range of each of its numbers
    /* lemma r0 = a0*b0 - a1*b1 */                   exactly, as far as the limbs can hold it
    /* lemma 2*r = a + b mod p, below p */

The prover holds the block to this before any caller may rely on it, so no lemma is believed.
"""

import re
from collections.abc import Iterator, Sequence

from limbsmith.ir.contract import Contract, Output, Parameter, Range, SumOfProducts
from limbsmith.ir.formula import Formula

LEMMA = "lemma "
_SUM = r"[ *+^0-9a-fprx-]+"  # spells no word that follows it, so matching takes linear time
_PARAMETER = re.compile(
    rf"([rabc]): ([12]) x ([1-9][0-9]{{0,2}}) (limb|fp|fp2)(?:, from ({_SUM}) below ({_SUM}))?"
)
_EQUATION = re.compile(rf"({_SUM}) = ({_SUM})(?: mod p, below ({_SUM}))?")
_MOST_LINES = 6  # four parameters, and two numbers in r


def sum_of_products(formula: Formula) -> SumOfProducts:
    return tuple((c, names) for names, c in formula.terms.items())


def formula_of(value: SumOfProducts) -> Formula:
    return Formula.total((names, c) for c, names in value)


def between(least: int, below: int, p: int) -> Range:
    return Range(below, Formula.of(below).text(p), least)


def wrapping(name: str, value: Formula) -> Output:
    return Output(name, Range(0, ""), sum_of_products(value), wraps=True)


def equation_text(output: Output, p: int) -> str:
    value = formula_of(output.value).text(p)
    multiple = (Formula.of(output.name) * output.scale).text()
    return f"{multiple} = {value}{'' if output.wraps else ' mod p'}"


def lemma_contract(
    name: str, parameters: Sequence[Parameter], outputs: Sequence[Output], p: int
) -> Contract:
    summary = ", ".join(equation_text(x, p) for x in outputs)
    return Contract(name, summary, tuple(parameters), tuple(outputs))


def lemma_lines(contract: Contract, p: int) -> Iterator[str]:
    for x in contract.parameters:
        text = f"{LEMMA}{x.name}: {x.parts} x {x.limbs} {x.type}"
        if x.requires:
            text += f", from {Formula.of(x.requires.least).text(p)} below {x.requires.text}"
        yield text
    for output in contract.outputs:
        bound = "" if output.wraps else f", below {output.ensures.text}"
        yield f"{LEMMA}{equation_text(output, p)}{bound}"


def read_lemma(name: str, lines: Sequence[str], p: int, word_bits: int) -> Contract:
    """The inverse of `lemma_lines`. Raises ValueError."""
    if len(lines) > _MOST_LINES:
        raise ValueError(f"it has more than {_MOST_LINES} lines")
    parameters, outputs = [], []
    for line in lines:
        if match := _PARAMETER.fullmatch(text := line.removeprefix(LEMMA)):
            parameters.append(_parameter(match, p, word_bits))
        elif match := _EQUATION.fullmatch(text):
            outputs.append(_output(match, p))
        else:
            raise ValueError(f"`{text[:40]}` is neither a parameter nor an equation")
    _check(parameters, outputs, word_bits)
    return lemma_contract(name, parameters, outputs, p)


def _number(text: str, p: int) -> int:
    if any(terms := Formula.parse(text, p).terms):
        raise ValueError(f"`{text[:40]}` is not a number")
    return terms.get((), 0)


def _parameter(match: re.Match[str], p: int, word_bits: int) -> Parameter:
    name, parts, limbs, type, least, below = match.groups()
    requires = between(_number(least, p), _number(below, p), p) if least else None
    # An empty range would prove anything, and callers check a lower bound only if it is negative.
    if requires and not requires.least <= 0 < requires.below:
        raise ValueError("a range must hold 0")
    # Callers pass the plain value of the words for such a range, so the block must get that too.
    if requires and not requires.least and requires.below > 1 << word_bits * int(limbs):
        raise ValueError("a range from 0 must fit the limbs")
    return Parameter(name, type, int(limbs), requires, parts=int(parts))


def _output(match: re.Match[str], p: int) -> Output:
    left, value, below = Formula.parse(match[1], p), Formula.parse(match[2], p), match[3]
    if any(len(names) > 2 for names in value.terms):
        raise ValueError("a term multiplies more than two numbers")
    match list(left.terms.items()):
        case [((name,), scale)] if below and scale > 0:
            return Output(name, between(0, _number(below, p), p), sum_of_products(value), scale, p)
        case [((name,), 1)]:
            return wrapping(name, value)
    raise ValueError("an equation must start with an output")


def _check(parameters: list[Parameter], outputs: list[Output], word_bits: int) -> None:
    if not parameters or [x.name for x in parameters] != [*"rabc"][: len(parameters)]:
        raise ValueError("its parameters must be r, a, b and c, in that order")
    result, *inputs = parameters
    if result.requires or not all(x.requires for x in inputs):
        raise ValueError("each input must have a range, and r none")
    if any(x.type == result.type != "limb" and x.limbs != result.limbs for x in inputs):
        raise ValueError("parameters of one type must be of one size")
    if tuple(x.name for x in outputs) != result.names:
        raise ValueError("each number of r must have one equation, in order")
    if any(x.ensures.below > 1 << word_bits * result.limbs for x in outputs):
        raise ValueError("the range of r must fit its limbs")
    known = {name for x in inputs for name in x.names}
    if not all(known.issuperset(names) for x in outputs for _, names in x.value):
        raise ValueError("an equation may mention only the inputs")
