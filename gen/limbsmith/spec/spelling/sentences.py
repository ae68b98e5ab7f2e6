"""Finds the arithmetic in a pasted sentence, declaration or tool's output.

Words are dropped only where they leave the value alone: a label before `=` or `:`, and known
phrases. Others are left for the parser to refuse, so "the prime after 7" is not read as 7.
"""

import re
from dataclasses import dataclass

from limbsmith.errors import InputError
from limbsmith.spec.spelling.passage import Passage

_MOST_EQUALS_SIGNS = 12
_SIZE = r"\d+[- ]bits?"
_LEADING_WORDS = (
    "the|an?|our|its|this|of|over|in|is|we|and|where|with|here|uses?|using|take|choose|consider|"
    "work|works|prime|number|integer|modulus|modulo|mod|finite|base|scalar|field|group|order|"
    rf"size|value|characteristic|equals?|to|given|defined|by|as|mersenne|solinas|pseudo-\w+|{_SIZE}"
)
# The last word is no group of hex digits, and no operand as in "the order - 1".
_INTRODUCTION = rf"(?i)^(?:(?:{_LEADING_WORDS}|[pqnr])\s)+(?<!\ba\s)(?![-+])"
_SUBJECT = r"(?i)^(?:let\s+\w+\s+be|[a-z][\w-]*+(?:\s+[a-z][\w-]*+){0,8}?\s+(?:is|uses))\s+"
# A closing clause is dropped unless one of its words could qualify the number.
_QUALIFIER = (
    r"not|than|plus|minus|times|twice|half|next|after|before|above|below|near\w*|squared?|cubed?|"
    r"mod\w?|hex\w*|binary|octal|base\s\d+|\w+-endian|reversed?"
)
_CLOSING = (
    r"(?i)(?:,\s?(?:an?|the)|,?\s(?:is|was|has|as|which|that|used|from|in|throughout|"
    rf"be\s(?:an?|the|prime)))(?>(?:,?\s(?!(?:{_QUALIFIER})\b)\w[\w-]*+){{0,20}})$"
)
_BASE_WORDS = (("hex|base.?16", "0x"), ("binary", "0b"), ("octal", "0o"))
_REMARK = (
    rf"(?i)\s+[(\[](?:an?\s)?(?:{_SIZE}(?:\sprime)?|(?:\w+\s)?prime|decimal|(?:RFC|FIPS|SEC|see)"
    r"\s?[\w .,-]{1,40})[)\]]$"
)
_COMMENT = r"(?s)/\*.{0,400}?\*/|(?<=;)\s*(?://|#|--)[^\n]*|\s(?://\s*(?=[A-Za-z])|#\s)[^\n]*"
_COLON_LABEL = r"^(?=[^:]*[G-WYZg-wyz])[A-Za-z\"'][\w \"'{}-]*(?:\([\w -]*\))?\s?:(?![:=])"
# Names and types, but no operator: "p - 1 = 6" does not say that p is 6.
_LABEL = (
    r"(?:[^\W\d]|#)(?>(?:[\w\s:,.'\"{}\[\]&]|<[\w\s,:]+>|(?<=\w)-(?=bit)|(?<=[A-Z])-(?=\d{3})"
    r"|(?<=[a-z]{2})-(?=[a-z]{2})|(?<=\s)\*(?=\w)|\(\w\)|(?<=\s)\([\w ]+\))*)"
)
_HEX_GROUPS = r"[0-9A-Fa-f\s:]{2,}"
_DEFINITION = r"(?:[,;]\s*|\s)(?:(?:where|with|for|and)\s+)?(?=[A-Za-z]\s*=)"


@dataclass(frozen=True)
class Statement:
    """In "p = 2q + 1 = 23, where q = 11", two expressions and one definition."""

    expressions: tuple[Passage, ...]
    definitions: tuple[tuple[str, Passage], ...]


def read_statement(passage: Passage) -> Statement:
    passage = passage.sub(r"\s{2,}", lambda match: "\n" if "\n" in match[0] else " ").stripped()
    if not re.search(r"[^\d\s^*+()-]", passage.text):
        return Statement((passage,), ())
    passage = passage.sub(_COMMENT, " ").sub(r":=|<-(?=\s)", "=")
    prefix = next((p for word, p in _BASE_WORDS if re.search(word, passage.text.lower())), "")
    passage = _unwrapped(passage).sub(r"^#\s?define\s+\w+\s", "").sub(_COLON_LABEL, "")
    # OpenSSL prints a short number in both bases.
    passage = _unwrapped(passage).sub(r"^(\d+) \((0x[0-9A-Fa-f]+)\)$", r"\1 = \2")
    if passage.text.count("=") > _MOST_EQUALS_SIGNS:
        raise InputError(f"more than {_MOST_EQUALS_SIGNS} equals signs; give one number.")
    passage, definitions = _split_definitions(passage)
    sides = passage.split("=")
    if len(sides) > 1 and _is_label(sides[0].text):
        del sides[0]
    # A label such as "p (hex):" gives the base of bare digits.
    expressions = (_without_words(side).sub(r"^[\d\s]+$", rf"{prefix}\g<0>") for side in sides)
    return Statement(tuple(expressions), definitions)


def _is_label(text: str) -> bool:
    return not text or bool(re.fullmatch(_LABEL, text) and not re.fullmatch(_HEX_GROUPS, text))


def _split_definitions(passage: Passage) -> tuple[Passage, tuple[tuple[str, Passage], ...]]:
    start = re.search(r"(?<=[\w)}]),?\s(?:where|with|for)\s(?=[A-Za-z]\s?=)", passage.text)
    if not start or not re.search(r"[-+*^]", passage.text[: start.start()]):
        return passage, ()
    clauses = passage.cut(start.end()).split(_DEFINITION)
    definitions = tuple(
        (clause.text[0], _without_words(clause.cut(clause.text.find("=") + 1)))
        for clause in clauses
        if clause.text
    )
    return passage.cut(0, start.start()), definitions


def _without_words(passage: Passage) -> Passage:
    passage = _unwrapped(passage).sub(_SUBJECT, "").sub(_INTRODUCTION, "")
    return _unwrapped(passage.sub(_REMARK, "").sub(_CLOSING, ""))


def _unwrapped(passage: Passage) -> Passage:
    """Drop closing punctuation, and quotes or emphasis round the whole."""
    for _ in range(2):  # the full stop may stand inside the quotes or outside
        passage = passage.stripped().sub(r"(?<!\.)\.$|[,;]$", "").stripped()
        if quoted := re.fullmatch(r"""(?s)(["']|`{1,3}|\*\*)((?:(?!\1).)*)\1""", passage.text):
            passage = passage.cut(*quoted.span(2))
    return passage.stripped()
