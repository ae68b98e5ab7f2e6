"""Splits the C of a folder into its top-level items. It reads the runtime's style, not all C."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

_COMMENT_OR_STRING = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"', re.DOTALL)
# What may stand before the name of a function: attributes, and macros, which are in upper case.
_DECORATION = re.compile(r"\b(?:__attribute__\s*\(\(.*?\)\)+|\w+_(?:CODE|DATA)\(\w+\))")
_USE = re.compile(r"([A-Z][A-Z0-9_]*)\(([^;{]*)\)")
_DECLARED = re.compile(r"(\w+)\s*([(\[=;,])")
_TYPE = re.compile(r"\s*(?:__extension__ )?(?:typedef|enum|(?:struct|union) \w+ *[{;])")


@dataclass(frozen=True)
class Item:
    kind: Literal[
        "blank", "comment", "directive", "function", "constant", "use", "other"
    ]  # use: of a macro
    lines: range
    code: str = ""  # without comments and strings
    name: str = ""  # of a function or a constant
    defines: bool = False  # False: it only declares
    static: bool = False


def bare_lines(text: str) -> list[str]:
    """Return the lines with nothing in the place of each comment and string."""
    return _COMMENT_OR_STRING.sub(lambda x: " " + "\n" * x[0].count("\n"), text).split("\n")


def items_of(text: str) -> Iterator[Item]:
    lines, bare, at = text.split("\n"), bare_lines(text), 0
    while at < len(lines):
        start, line = at, bare[at].strip()
        if not line:
            yield Item("comment" if lines[at].strip() else "blank", range(start, at + 1))
        elif line.startswith("#"):
            while lines[at].endswith("\\") and at + 1 < len(lines):
                at += 1
            yield Item("directive", range(start, at + 1), "\n".join(bare[start : at + 1]))
        elif line.split() in (["extern", "{"], ["}"]):
            yield Item("other", range(start, at + 1))
        elif _USE.fullmatch(line) and not _DECORATION.match(line):
            yield Item("use", range(start, at + 1), line)
        else:
            depth = 0
            for at in range(start, len(lines)):
                depth += bare[at].count("{") - bare[at].count("}")
                if not depth and bare[at].rstrip().endswith((";", "}")):
                    break
            yield _code(range(start, at + 1), "\n".join(bare[start : at + 1]))
        at += 1


def _code(lines: range, code: str) -> Item:
    head = _DECORATION.sub("", code.partition("{")[0])
    declared = _DECLARED.search(head)
    if _TYPE.match(head) or not declared or declared[1].isupper() or declared[2] == ",":
        return Item("other", lines, code)
    static = bool(re.search(r"\bstatic\b|_INLINE\b", head))
    if declared[2] == "(":
        return Item("function", lines, code, declared[1], "{" in code, static)
    return Item("constant", lines, code, declared[1], "=" in code, static)


def expanded(use: Item, directives: Iterable[Item]) -> list[Item]:
    """Return the functions and constants that a use of a macro defines, by each definition."""
    macro, _, arguments = use.code.removesuffix(")").partition("(")
    items: list[Item] = []
    for directive in directives:
        if found := re.match(rf"#define {macro}\((.*?)\)(.*)", directive.code, re.DOTALL):
            text = found[2].replace("\\", "")
            for parameter, argument in zip(found[1].split(","), arguments.split(","), strict=False):
                text = re.sub(rf"\b{parameter.strip()}\b", argument.strip(), text)
            items += (x for x in items_of(re.sub(r" *## *", "", text)) if x.name)
    return items


def public_functions(header: str, name: str) -> dict[str, str]:
    """Return each prototype, by the function's name without the folder's prefix."""
    return {
        item.name.removeprefix(f"{name}_"): item.code
        for item in items_of(header)
        if item.kind == "function" and not item.static
    }
