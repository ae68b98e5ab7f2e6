"""Which lines of a folder's C no build can reach, by the macros that the folder itself defines."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping

from limbsmith.emit.pruning.items import bare_lines

Truth = bool | None  # None: the build decides
Macros = Mapping[str, str | None]  # each one's text; None: it has several

_DIRECTIVE = re.compile(r"\s*#\s*(\w+)\s*(.*)")
_TOKEN = re.compile(r"defined\s*\(\s*\w+\s*\)|\w+|&&|\|\||[<>=!]=|<<|>>|\S")
_NUMBER = re.compile(r"(0x[0-9a-fA-F]+|[1-9]\d*|0)[uUlL]*")
_LEVELS: tuple[Mapping[str, Callable[[int, int], int]], ...] = (
    {"||": lambda a, b: bool(a or b)},
    {"&&": lambda a, b: bool(a and b)},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"<<": operator.lshift, ">>": operator.rshift},
    {"+": operator.add, "-": operator.sub},
    {"*": operator.mul},
)


def compiled_lines(texts: Mapping[str, str]) -> dict[str, list[Truth]]:
    """Return for each line of each file whether it is compiled."""
    lines = {file: bare_lines(text) for file, text in texts.items()}
    macros: dict[str, str | None] = {}
    while True:
        truths = {file: list(_truths(lines[file], macros)) for file in texts}
        found: dict[str, str | None] = {}
        for file in texts:
            for line, truth in zip(lines[file], truths[file], strict=True):
                if truth is not False and (macro := re.match(r"#define (\w+)(.*)", line)):
                    text = macro[2].strip() if truth else None
                    found[macro[1]] = text if found.get(macro[1], text) == text else None
        if (found := {x: text for x, text in found.items() if text is not None}) == macros:
            return truths
        macros = found


def _both(a: Truth, b: Truth) -> Truth:
    return False if a is False or b is False else a and b


def _negated(a: Truth) -> Truth:
    return None if a is None else not a


def _truths(lines: list[str], macros: Macros) -> Iterator[Truth]:
    now: Truth = True
    untaken: list[tuple[Truth, Truth]] = []  # outside each #if, and with no branch of it so far
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        word, rest = x.groups() if (x := _DIRECTIVE.match(line)) else ("", "")
        if word.startswith("if"):
            untaken.append((now, now))
        if word.startswith(("if", "el")):
            outside, left = untaken.pop()
            is_guard = word == "ifndef" and following.split() == ["#define", rest.strip()]
            holds = is_guard or _condition(word, rest, macros)
            now = _both(left, holds)
            untaken.append((outside, _both(left, _negated(holds))))
        elif word == "endif":
            now = untaken.pop()[0]
        yield now


def _condition(word: str, rest: str, macros: Macros) -> Truth:
    text = {"else": "1", "ifdef": f"defined({rest})", "ifndef": f"!defined({rest})"}.get(word, rest)
    value = _value(text, macros)
    return None if value is None else bool(value)


def _value(text: str, macros: Macros) -> int | None:
    tokens = _TOKEN.findall(text)[::-1]
    value = _binary(tokens, macros, 0)
    return None if tokens else value


def _binary(tokens: list[str], macros: Macros, level: int) -> int | None:
    if level == len(_LEVELS):
        return _unary(tokens, macros)
    left = _binary(tokens, macros, level + 1)
    while tokens and tokens[-1] in _LEVELS[level]:
        symbol = tokens.pop()
        right = _binary(tokens, macros, level + 1)
        if left is not None and right is not None:
            left = _LEVELS[level][symbol](left, right)
        elif symbol == "||":
            left = 1 if left or right else None
        else:
            left = 0 if symbol == "&&" and 0 in (left, right) else None
    return left


def _unary(tokens: list[str], macros: Macros) -> int | None:
    token = tokens.pop() if tokens else ""
    if token in ("!", "-"):
        value = _unary(tokens, macros)
        return None if value is None else -value if token == "-" else not value
    if token == "(":
        value = _binary(tokens, macros, 0)
        return value if tokens and tokens.pop() == ")" else None
    if token.startswith("defined") and token.endswith(")"):
        # A macro that the folder lacks may come from the command line.
        return 1 if token.partition("(")[2][:-1].strip() in macros else None
    if number := _NUMBER.fullmatch(token):
        return int(number[1], 0)
    text = macros.get(token)
    return _value(text, macros) if text else None
