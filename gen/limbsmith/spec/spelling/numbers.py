"""Integers and primes as people write them. docs/specs.md lists the spellings."""

import re
from collections.abc import Mapping

from limbsmith.errors import InputError
from limbsmith.spec.document.nodes import Value
from limbsmith.spec.primality import modulus_problem
from limbsmith.spec.spelling.arithmetic import evaluate
from limbsmith.spec.spelling.languages import without_calls
from limbsmith.spec.spelling.literals import whole_text_number
from limbsmith.spec.spelling.passage import Passage
from limbsmith.spec.spelling.sentences import read_statement
from limbsmith.spec.spelling.typography import to_plain
from limbsmith.spec.wording import shown

MAX_CHARACTERS = 16_384  # enough for the largest prime in binary, in groups


def read_number(text: str) -> int:
    """Return the integer, of either sign, that `text` spells."""
    return _read(text, "number")


def read_prime(text: str) -> int:
    """Return the odd prime of at most 8192 bits that `text` spells."""
    value = _read(text, "prime")
    if problem := _prime_problem(text, value, test=True):
        raise InputError(problem)
    return value


def number_in(
    value: Value, wanted: str = "number", variables: Mapping[str, int] | None = None
) -> int:
    """`read_number` for a value in a file. Each of the `variables` is named by one letter."""
    text = value.text()
    letters = re.findall("[A-Za-z]+", text)
    try:
        return _read(text, wanted, {k: x for k, x in (variables or {}).items() if k in letters})
    except InputError as error:
        raise value.error(str(error)) from None


def prime_in(value: Value, *, test: bool = True) -> int:
    """`read_prime` for a value in a file. Without `test`, it is only checked to be odd and fit."""
    p = number_in(value, "prime")
    if problem := _prime_problem(value.text(), p, test=test):
        raise InputError(f"{value.place} = {problem}")
    return p


def _prime_problem(text: str, value: int, *, test: bool) -> str:
    if not modulus_problem(value, test=False) and not test:
        return ""
    problem = modulus_problem(value, to_plain(Passage.of(text)).text.strip())
    if not problem:
        return ""
    # Show how a short number was read: the mistake may be ours and not the user's.
    readings = [shown(text)]
    if value.bit_length() <= 64:
        readings += [hex(value), str(value)] if re.search("[:a-fA-F]", text) else [str(value)]
    return f"{' = '.join(dict.fromkeys(readings))} {problem}"


def _read(text: str, wanted: str, variables: Mapping[str, int] | None = None) -> int:
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"the {wanted} is too large: the limit is {MAX_CHARACTERS:,} characters.")
    if re.fullmatch(r"[1-9][0-9]{0,999}|-?0x[0-9a-f]{1,2048}", text):
        return int(text, 0)  # the usual case, and all that a manifest holds
    passage = to_plain(Passage.of(text))
    if not passage.text.strip():
        raise InputError(f"no {wanted} given.")
    try:
        # In a sentence, a leading p would be taken for the number's name.
        return evaluate(passage, variables) if variables else _statement_value(passage)
    except InputError as error:
        raise InputError(f"cannot read '{shown(text)}': {error}") from None


def _statement_value(passage: Passage) -> int:
    if dots := re.search(r"\.\s?\.|\*\s?\*\s?\*", passage.text):
        raise InputError(
            f"digits were elided at {passage.position(dots.start())}.\n"
            "  Find the whole number, or a formula for it."
        )
    statement = read_statement(passage)
    variables: dict[str, int] = {}
    for name, definition in reversed(statement.definitions):
        if name in variables:
            raise InputError(f"{name} is defined twice.")
        variables[name] = _expression_value(definition, variables)
    values = {_expression_value(side, variables) for side in statement.expressions}
    if len(values) > 1:
        raise InputError("the sides of the equation differ.")
    return values.pop()


def _expression_value(passage: Passage, variables: dict[str, int]) -> int:
    passage = without_calls(passage).stripped()
    if not passage.text:
        raise InputError("the number is missing.")
    value = None if variables else whole_text_number(passage.text)
    return evaluate(passage, variables) if value is None else value
