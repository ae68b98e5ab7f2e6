"""Splits C or assembly into code and comments as the preprocessor would, or refuses to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

_TOKEN = re.compile(r'"[^"\n]*"|/\*(.*?)(\*/|\Z)|//[^\n]*', re.DOTALL)
_SPLICE = re.compile(r"\\[^\S\n]*\n|\?\?/|\0")
_LINE_END = re.compile(r"[ \t]*(\n|\Z)")


@dataclass
class UnreadableError(Exception):
    symbol: str  # without the folder's prefix; empty where the fault belongs to none
    line: int
    reason: str


class SourceLine(NamedTuple):
    number: int
    code: str  # with single spaces
    comment: str  # the first that starts on this line


def plain_text(text: str) -> str:
    """Return the text without a byte order mark, and with one kind of line end."""
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def source_lines(text: str) -> Iterator[SourceLine]:
    """Yield each line of a `plain_text` that has code or a comment."""
    if splice := _SPLICE.search(text):
        number = text.count("\n", 0, splice.start()) + 1
        raise UnreadableError(
            "", number, "a backslash or a trigraph joins lines, or there is a NUL"
        )
    comments: dict[int, str] = {}
    number, position = 1, 0

    def blank(match: re.Match[str]) -> str:
        nonlocal number, position
        if match[0].startswith('"'):
            return match[0]
        number, position = number + text.count("\n", position, match.start()), match.start()
        if match[2] == "":
            raise UnreadableError("", number, "this comment is never closed")
        comments.setdefault(number, " ".join((match[1] or "").split()))
        breaks = "\n" * match[0].count("\n")
        # To the preprocessor, code after a long comment continues the line where that began.
        joins = breaks and not _LINE_END.match(text, match.end())
        return f" {breaks}{'<joined> ' if joins else ''}"

    for index, line in enumerate(_TOKEN.sub(blank, text).split("\n"), 1):
        code = re.sub(r"[ \t]+", " ", line).strip(" ")
        if code or index in comments:
            yield SourceLine(index, code, comments.get(index, ""))
