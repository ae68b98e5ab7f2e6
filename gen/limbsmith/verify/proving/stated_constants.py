"""Checks what a folder's C files say about its fields and curve: types, layouts and constants.

Reading single values out of C would miss what the preprocessor can do around them. So each file
must be, token for token, what the spec gives; only comments and spacing may differ.
"""

import re
from collections.abc import Iterator
from itertools import zip_longest

from limbsmith.emit.kernel_files.source_lines import UnreadableError, source_lines

_CONTINUED = re.compile(r"^(?:.*\\\n)+.*", re.MULTILINE)
_TOKEN = re.compile(r'"[^"]*"|\w+|\S')


def stated_form(header: str, stem: str) -> bool:
    """Return whether the header promises Montgomery form. The kernels are held to that."""
    return not re.search(rf"^[ \t]*#define[ \t]+{stem.upper()}_MONTGOMERY[ \t]+0\b", header, re.M)


def compare_tokens(found: str, wanted: str, name: str) -> None:
    """Raise UnreadableError at the first difference, with the last symbol before it.

    A macro in an array's length is passed over: what follows belongs to the array.
    """
    symbol, depth, end = "", 0, (found.count("\n") + 1, "")
    prefixed = re.compile(rf"(?:#define )?({name}_\w+|{name.upper()}_\w+)")
    for given, (_, token) in zip_longest(tokens(found), tokens(wanted), fillvalue=end):
        depth += (token == "[") - (token == "]")
        symbol = match[1] if not depth and (match := prefixed.match(token)) else symbol
        if given[1] != token:
            raise UnreadableError(symbol, given[0], f"the spec gives `{token or 'no more'}` here")


def _as_one_line(match: re.Match[str]) -> str:
    """Join the lines as the preprocessor does, and keep the numbers of those that follow."""
    return match[0].replace("\\\n", "") + "\n" * match[0].count("\n")


def tokens(text: str) -> Iterator[tuple[int, str]]:
    """A directive is one token, since its line end matters."""
    for number, code, _ in source_lines(_CONTINUED.sub(_as_one_line, text)):
        for token in [code] if code.startswith("#") else _TOKEN.findall(code):
            yield number, token
