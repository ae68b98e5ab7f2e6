"""Finds the arithmetic in a pasted sentence, declaration or tool's output.

Words are dropped only where they cannot change the value: a label before `=` or `:`, and fixed
phrases. Others are left for the parser to refuse, so "the prime after 7" is never read as 7.
"""

import re
from dataclasses import dataclass

from limbsmith.spec.passage import Passage

_SIZE = r"\d+[- ]bits?"
_LEADING_WORDS = (
    "the|an?|our|its|this|of|over|in|is|we|and|where|with|here|uses?|using|take|choose|consider|"
    "work|works|prime|number|integer|modulus|modulo|mod|finite|base|scalar|field|group|order|"
    rf"size|value|characteristic|equals?|to|given|defined|by|as|mersenne|solinas|pseudo-\w+|{_SIZE}"
)
# The last word is never one that could be a group of hex digits.
_INTRODUCTION = rf"(?i)^(?:(?:{_LEADING_WORDS}|[pqnr])\s+)+(?<!\ba\s)"
_SUBJECT = r"(?i)^(?:let\s+\w+\s+be|[a-z][\w-]*+(?:\s+[a-z][\w-]*+){0,8}?\s+(?:is|uses))\s+"
_CLOSING = (
    rf"(?i)(?:,\s*|\s+)(?:(?:which\s+)?(?:is|be|as)\s+|(?=an?\s|the\s))"
    rf"(?:(?:{_LEADING_WORDS}|safe|odd)\s+){{0,8}}(?:prime|modulus|order|number)(?:\s+number)?$"
)
_REMARK = (
    rf"(?i)\s+[(\[](?:an?\s)?(?:{_SIZE}(?:\sprime)?|(?:\w+\s)?prime|decimal|(?:RFC|FIPS|SEC|see)"
    r"\s?[\w .,-]{1,40})[)\]]$"
)
_COMMENT = r"(?s)/\*.{0,400}?\*/|(?<=;)\s*(?://|#|--)[^\n]*|\s(?://\s*(?=[A-Za-z])|#\s)[^\n]*"
_COLON_LABEL = r"^(?=[^:]*[G-WYZg-wyz])[A-Za-z\"'][\w \"'{}-]*(?:\([\w -]*\))?\s?:(?![:=])"
# Names and types, but no operator: "p - 1 = 6" does not say that p is 6.
_LABEL = (
    r"(?:[^\W\d]|#)(?:[\w\s:,.<>'\"{}\[\]&]|(?<=\w)-(?=bit)|(?<=[A-Z])-(?=\d{3})"
    r"|(?<=[a-z]{2})-(?=[a-z]{2})|(?<=\s)\*(?=\w)|\(\w\))*+"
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
    passage = _unwrapped(passage).sub(r"^#\s?define\s+\w+\s", "").sub(_COLON_LABEL, "")
    # OpenSSL prints a short number in both bases.
    passage = _unwrapped(passage).sub(r"^(\d+) \((0x[0-9A-Fa-f]+)\)$", r"\1 = \2")
    passage, definitions = _split_definitions(passage)
    sides = passage.split("=")
    if len(sides) > 1 and _is_label(sides[0].text):
        del sides[0]
    return Statement(tuple(_without_words(side) for side in sides), definitions)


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
    passage = _unwrapped(passage).sub(_REMARK, "").sub(_CLOSING, "")
    return _unwrapped(passage.sub(_SUBJECT, "").sub(_INTRODUCTION, ""))


def _unwrapped(passage: Passage) -> Passage:
    """Drop closing punctuation, and quotes or emphasis round the whole."""
    for _ in range(2):  # the full stop may stand inside the quotes or outside
        passage = passage.stripped().sub(r"(?<!\.)\.$|[,;]$", "").stripped()
        if quoted := re.fullmatch(r"""(?s)(["']|`{1,3}|\*\*)((?:(?!\1).)*)\1""", passage.text):
            passage = passage.cut(*quoted.span(2))
    return passage.stripped()
