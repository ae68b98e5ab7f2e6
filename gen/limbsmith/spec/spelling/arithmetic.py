"""Exact integer arithmetic on plain text, by recursive descent.

    bits    = shift {"|" shift}
    shift   = sum [("<<" | ">>") sum]      refused unless each side is one signed term
    sum     = product {("+" | "-") product}
    product = signed {("*" | "/" | nothing) signed}
    signed  = ("+" | "-") signed | atom ["^" signed]
    atom    = number | bracket bits bracket

A result that would be too large is refused before it is computed.
"""

import re
import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

from limbsmith.errors import InputError
from limbsmith.spec.spelling.literals import MAX_INTERMEDIATE_BITS, number_at, too_large
from limbsmith.spec.spelling.passage import Passage
from limbsmith.spec.wording import shown

MAX_NESTING = 50  # each level takes six Python frames, of a thousand
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_OPERATOR = re.compile(r"\*\*|//|<<|>>|[-+*/^|()\[\]{}]|(?<=\s)\.(?=\s)|(?<!\b0)[xX](?=\s?[\d(])")
_SYNONYMS = {"**": "^", "//": "/", ".": "*", "x": "*", "X": "*"}


class _Token(NamedTuple):
    kind: str  # "number", "variable", "end", or the operator
    start: int
    end: int
    value: int = 0


def evaluate(passage: Passage, variables: Mapping[str, int]) -> int:
    return _Parser(passage, _tokens(passage, variables)).whole()


def _tokens(passage: Passage, variables: Mapping[str, int]) -> list[_Token]:
    text, at = passage.text, 0
    tokens: list[_Token] = []
    while at < len(text):
        if text[at].isspace():
            at += 1
            continue
        if text[at] in variables and not text[at + 1 : at + 2].isalnum():
            token = _Token("variable", at, at + 1, variables[text[at]])
        elif operator := _OPERATOR.match(text, at):
            token = _Token(_SYNONYMS.get(operator[0], operator[0]), at, operator.end())
        elif number := number_at(text, at, exponent=bool(tokens) and tokens[-1].kind == "^"):
            value, end = number
            # In 36u^4, a u that has been defined is no type suffix.
            is_suffix = text[end - 1] in variables and text[at : end - 1].isdigit()
            token = _Token("number", at, end - is_suffix, value)
        else:
            raise _unexpected(passage, at)
        tokens.append(token)
        at = token.end
    return [*tokens, _Token("end", at, at)]


def _unexpected(passage: Passage, at: int) -> InputError:
    text, where = passage.text, passage.position(at)
    character = text[at]
    if name := re.compile(r"\\[A-Za-z]+|[A-Za-z_][\w.]+(?=\()").match(text, at):
        return InputError(f"not an arithmetic expression: unknown {shown(name[0])} at {where}.")
    if not re.search(r"\d", text):
        return InputError("not a number or an arithmetic expression.")
    if character == "," or re.search(r"0[xX]\w+,\s?0[xX]", text):
        return InputError(
            f"unexpected comma at {where}.\n"
            "  A list of limbs or bytes is not read, as its order is ambiguous: write one number."
        )
    if not character.isascii():
        label = f"U+{ord(character):04X} {unicodedata.name(character, '').lower()}".strip()
        return InputError(f"unexpected character {label} at {where}.")
    if word := re.compile(r"\b[A-Za-z]{2,}\b").match(text, at):
        found = f"word {shown(word[0])}"
    else:
        found = f"letter {character}" if character.isalpha() else f"'{shown(character)}'"
    advice = ""
    if character in "lIOo" and not word:
        advice = f"\n  Was it the digit {int(character in 'lI')}?"
    elif re.compile(r"[0-9A-Fa-f]+\b").match(text, at):
        advice = "\n  Inside an expression, hex needs 0x."
    return InputError(f"unexpected {found} at {where}.{advice}")


class _Parser:
    def __init__(self, passage: Passage, tokens: list[_Token]) -> None:
        self.passage = passage
        self.tokens = tokens
        self.index = 0
        self.depth = 0

    def whole(self) -> int:
        value = self._bits()
        if self._next.kind != "end":
            raise self._misplaced("an operator")
        return value

    @property
    def _next(self) -> _Token:
        return self.tokens[self.index]

    def _take(self, *kinds: str) -> _Token | None:
        token = self.tokens[self.index]
        if token.kind not in kinds:
            return None
        self.index += 1
        return token

    def _where(self, token: _Token) -> str:
        return self.passage.position(token.start)

    def _misplaced(self, wanted: str) -> InputError:
        token = self._next
        if token.kind == "end":
            return InputError(f"the expression ends where {wanted} should follow.")
        found = shown(self.passage.text[token.start : token.end])
        return InputError(f"expected {wanted} at {self._where(token)}, but found {found}.")

    def _bits(self) -> int:
        value = self._shift()
        while self._take("|"):
            value |= self._shift()
        return value

    def _shift(self) -> int:
        first = self.index
        value = self._sum()
        shift = self._take("<<", ">>")
        if not shift:
            return value
        left_is_a_sum = self._has_sum(first, self.index - 1)
        count = self._signed()
        if left_is_a_sum or self._next.kind in ("+", "-", "*", "/"):
            raise self._ambiguous_shift(first, shift, left_is_a_sum)
        if count < 0:
            raise InputError(f"the shift at {self._where(shift)} has a negative count.")
        if count > MAX_INTERMEDIATE_BITS:
            raise too_large()
        if shift.kind == ">>":
            return self._quotient(value, 1 << count, shift)
        return _bounded(value << count)

    def _has_sum(self, first: int, stop: int) -> bool:
        depth = 0
        for token in self.tokens[first:stop]:
            depth += (token.kind in _BRACKETS) - (token.kind in _BRACKETS.values())
            if depth == 0 and token.kind in ("+", "-") and token is not self.tokens[first]:
                return True
        return False

    def _ambiguous_shift(self, first: int, shift: _Token, left_is_a_sum: bool) -> InputError:
        text, start, end = self.passage.text, self.tokens[first].start, self._next.start
        bracketed = f"{text[:start]}({text[start:end].strip()}){''.join(text[end:].split())}"
        return InputError(
            f"the shift at {self._where(shift)} is ambiguous: it binds last in C and Python, "
            f"but not in Go.\n  Write {'brackets round it' if left_is_a_sum else shown(bracketed)}."
        )

    def _sum(self) -> int:
        value = self._product()
        while sign := self._take("+", "-"):
            value += self._product() if sign.kind == "+" else -self._product()
        return value

    def _product(self) -> int:
        # Divisions come last, so that only the whole term need be exact, as in 1/3 * (...).
        numerator, denominator = self._signed(), 1
        division: _Token | None = None
        while True:
            if slash := self._take("/"):
                division, denominator = slash, _bounded(denominator * self._signed())
                if self._product_is_implied():
                    raise InputError(
                        f"it is ambiguous where the divisor after {self._where(slash)} ends.\n"
                        "  Add brackets or *."
                    )
            elif self._take("*") or self._product_is_implied():
                numerator = _bounded(numerator * self._signed())
            else:
                return self._quotient(numerator, denominator, division) if division else numerator

    def _product_is_implied(self) -> bool:
        """Two bare numbers side by side have lost an operator; 3(5) and 2^4 3^2 have not."""
        if self._next.kind == "number":
            after_bracket = self.tokens[self.index - 1].kind in _BRACKETS.values()
            return after_bracket or self.tokens[self.index + 1].kind == "^"
        return self._next.kind in _BRACKETS or self._next.kind == "variable"

    def _quotient(self, numerator: int, denominator: int, operator: _Token) -> int:
        if denominator == 0:
            raise InputError(f"division by zero at {self._where(operator)}.")
        quotient, remainder = divmod(numerator, denominator)
        if remainder:
            raise InputError(f"the division at {self._where(operator)} is not exact.")
        return quotient

    def _signed(self) -> int:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise InputError(f"nested too deeply: the limit is {MAX_NESTING} levels.")
        if sign := self._take("+", "-"):
            value = self._signed() if sign.kind == "+" else -self._signed()
        else:
            value = self._atom()
            if caret := self._take("^"):
                value = self._power(value, self._signed(), caret)
        self.depth -= 1
        return value

    def _power(self, base: int, exponent: int, caret: _Token) -> int:
        if exponent < 0:
            raise InputError(f"the exponent after {self._where(caret)} is negative.")
        # For |base| >= 2 this underestimates the result's length by less than half.
        if exponent * max(base.bit_length() - 1, 1) > MAX_INTERMEDIATE_BITS:
            raise too_large()
        return _bounded(1 << exponent if base == 2 else base**exponent)

    def _atom(self) -> int:
        if number := self._take("number", "variable"):
            return number.value
        opening = self._take(*_BRACKETS)
        if not opening:
            raise self._misplaced("a number")
        value = self._bits()
        if self._next.kind == "end":
            raise InputError(f"the bracket at {self._where(opening)} is never closed.")
        if not self._take(_BRACKETS[opening.kind]):
            raise self._misplaced(f"an operator or {_BRACKETS[opening.kind]}")
        return value


def _bounded(value: int) -> int:
    if value.bit_length() > MAX_INTERMEDIATE_BITS:
        raise too_large()
    return value
