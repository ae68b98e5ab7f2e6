"""Checks C that other templates wrote, where a comparison of whole files cannot succeed.

Each table, type and number that both texts define must be the same. That finds a wrong value, but
not what the preprocessor can do around it, so such a file is never reported as held to the spec.
"""

import re
from collections.abc import Iterable, Iterator, Mapping

from limbsmith.emit.kernel_files.source_lines import UnreadableError
from limbsmith.verify.proving.stated_constants import tokens

Definition = list[tuple[int, str]]  # its tokens, each with its line

_MACRO = re.compile(r"# ?(?:define|undef) (\w+)")
# A checksum and the depth of a wipe are no constants of the spec: they follow the runtime's C.
_NUMBER = re.compile(
    r"#define (?!\w+_(?:CHECKSUM|LOCALS|FRAMES|KERNEL) )\w+ (?:U?INT\d+_C)?\(?-?\d\w*\)?"
)


def definitions_of(texts: Iterable[str]) -> dict[str, Definition]:
    """Return the tables, the types, and the macros that are numbers which no build may choose."""
    return {
        symbol: found
        for text in texts
        for symbol, found in _definitions(text)
        if found[1:] or (_NUMBER.fullmatch(found[0][1]) and f"#ifndef {symbol}\n" not in text)
    }


def compare_definitions(text: str, wanted: Mapping[str, Definition]) -> None:
    """Raise UnreadableError at the first token of a definition that is not the spec's."""
    for symbol, found in _definitions(text):
        # Neither is the start of the other: each is one directive, or ends at its only `;`.
        for (line, given), (_, token) in zip(found, wanted.get(symbol, ()), strict=False):
            if given != token:
                raise UnreadableError(symbol, line, f"the spec gives `{token}` here")


def _definitions(text: str) -> Iterator[tuple[str, Definition]]:
    statement: Definition = []
    depth = 0
    for line, token in tokens(text):
        if macro := _MACRO.match(token):
            yield macro[1], [(line, token)]
        elif statement or token in ("const", "typedef"):
            statement.append((line, token))
            depth += (token == "{") - (token == "}")
            if token == ";" and not depth:
                if symbol := _defined([x for _, x in statement]):
                    yield symbol, statement
                statement = []


def _defined(words: list[str]) -> str | None:
    """Return the name of a table or a type. A declaration defines none."""
    if words[0] == "typedef":
        return words[-2] if words[-2].isidentifier() else None
    if "=" not in words or "(" in words[: words.index("=")]:
        return None
    return words[min(words.index(x) for x in "[=" if x in words) - 1]
