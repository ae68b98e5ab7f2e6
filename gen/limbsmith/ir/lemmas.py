"""The contract of a private block, as comments at its top:

    /* lemma r: 2 x 8 limb */                        the output: its numbers, their limbs, its type
    /* lemma a: 2 x 4 fp2, from 0 below 2^255 */     an input, and the range of each of its numbers
    /* lemma r0 = a0*b0 - a1*b1 */                   exactly, as far as the limbs can hold it
    /* lemma 2*r = a + b mod p, below p */

The prover holds the block to this before any caller may rely on it, so no lemma is believed.
"""

import re
from collections.abc import Iterator, Sequence

from limbsmith.ir.contract import Contract, Output, Parameter, Polynomial, Range
from limbsmith.ir.formula import Formula

LEMMA = "lemma "
_PARAMETER = re.compile(
    r"([rabc]): ([12]) x ([1-9][0-9]{0,2}) (limb|fp|fp2)(?:, from ([^,]+) below ([^,]+))?"
)
_OUTPUT = re.compile(r"([^=]+) = ([^=,]+?)(?: mod p, below ([^=,]+))?")
_MOST_BITS = 20_000


def polynomial(formula: Formula) -> Polynomial:
    return tuple((c, names) for names, c in formula.terms.items())


def between(least: int, below: int, p: int) -> Range:
    return Range(below, Formula.of(below).text(p), least)


def wrapping(name: str, value: Formula) -> Output:
    return Output(name, Range(0, ""), polynomial(value), wraps=True)


def equation_text(output: Output, p: int) -> str:
    value = Formula((names, c) for c, names in output.value).text(p)
    multiple = (Formula.of(output.name) * output.scale).text()
    return f"{multiple} = {value}{'' if output.wraps else ' mod p'}"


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

    def formula(text: str) -> Formula:
        parsed = Formula.parse(text, p)
        if any(len(x) > 2 or c.bit_length() > _MOST_BITS for x, c in parsed.terms.items()):
            raise ValueError("a term is too large")
        return parsed

    def number(text: str) -> int:
        if any(terms := formula(text).terms):
            raise ValueError(f"`{text[:40]}` is not a number")
        return terms.get((), 0)

    parameters, outputs = [], []
    for line in lines:
        if match := _PARAMETER.fullmatch(text := line.removeprefix(LEMMA)):
            limbs = int(match[3])
            requires = between(number(match[5]), number(match[6]), p) if match[5] else None
            if requires and not (requires.least <= 0 < requires.below):
                raise ValueError("a range must hold 0")
            if requires and not requires.least and requires.below > 1 << word_bits * limbs:
                raise ValueError("a range from 0 must fit the limbs")
            parameters.append(Parameter(match[1], match[4], limbs, requires, parts=int(match[2])))
        elif (match := _OUTPUT.fullmatch(text)) and len(left := formula(match[1]).terms) == 1:
            ((names, scale),), value = left.items(), formula(match[2])
            if len(names) != 1 or scale < 1 or (scale > 1 and not match[3]):
                raise ValueError("an equation must start with an output")
            ensures = between(0, number(match[3] or "0"), p)
            congruence = Output(names[0], ensures, polynomial(value), scale, p)
            outputs.append(congruence if match[3] else wrapping(names[0], value))
        else:
            raise ValueError(f"`{text[:40]}` is neither a parameter nor an equation")
    _check(parameters, outputs, word_bits)
    summary = ", ".join(equation_text(x, p) for x in outputs)
    return Contract(name, summary, tuple(parameters), tuple(outputs))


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
