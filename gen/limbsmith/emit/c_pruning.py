"""Finds what some functions need of a folder's C, and takes the rest out of the text."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby

from limbsmith.emit.c_conditions import reachable_lines
from limbsmith.emit.c_items import Item, bare_lines, items_of

_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
_EMPTY_CONDITION = re.compile(r"^#if.*\n(?:\n|#el.*\n)*#endif.*\n", re.MULTILINE)

_Key = tuple[str, str]  # a file, or "" for what all files see; and a name


class Sources:
    """Whatever a function's text names is needed, unless no build compiles that line."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts, self._reachable = texts, reachable_lines(texts)
        self._items = {file: list(items_of(text)) for file, text in texts.items()}
        self._statics = {
            (file, x.name)
            for file, items in self._items.items()
            for x in items
            if x.static and file.endswith(".c")
        }
        self._mentions: defaultdict[_Key, set[_Key]] = defaultdict(set)
        macros = {x for text in texts.values() for x in re.findall(r"#define (\w+)", text)}
        for file, items in self._items.items():
            lines = bare_lines(texts[file])
            for item in items:
                macro = re.match(r"#define (\w+)", item.code)
                if name := item.name or (macro and macro[1]):
                    code = "\n".join(lines[i] for i in item.lines if self._reachable[file][i])
                    words = re.findall(r"\w+", code)
                    for suffix in re.findall(r"## *(\w+)", code):
                        words += (x for x in macros if x.endswith(suffix))
                    self._mentions[self._key(file, name)] |= {self._key(file, x) for x in words}

    def _key(self, file: str, name: str) -> _Key:
        return (file if (file, name) in self._statics else ""), name

    def _needs(self, roots: Iterable[str]) -> set[_Key]:
        needed, waiting = set[_Key](), [("", x) for x in roots]
        while waiting:
            if (key := waiting.pop()) not in needed:
                needed.add(key)
                waiting += self._mentions.get(key, ())
        return needed

    def needed(self, roots: Iterable[str]) -> set[str]:
        """Return the roots, and every other name of the whole folder that they lead to."""
        return {name for file, name in self._needs(roots) if not file}

    def pruned(self, roots: Iterable[str], whole: Collection[str]) -> dict[str, str]:
        """Return the files that the roots need. Those of `whole` are kept as they are."""
        needed, texts, waiting = self._needs(roots), {}, list(whole)
        for file, items in self._items.items():
            unwanted = {
                x
                for x in items
                if x.name
                and not (self._key(file, x.name) in needed and self._reachable[file][x.lines[0]])
            }
            texts[file] = self._texts[file] if file in whole else self._without(file, unwanted)
            if file.endswith(".c") and any(x.defines and x not in unwanted for x in items):
                waiting.append(file)
        kept = set()
        while waiting:
            if (file := waiting.pop()) in texts and file not in kept:
                kept.add(file)
                waiting += _INCLUDE.findall(texts[file])
        return {file: text for file, text in texts.items() if file in kept}

    def _without(self, file: str, unwanted: Collection[Item]) -> str:
        lines = self._texts[file].split("\n")
        paragraphs = (
            "\n".join(lines[i] for item in _kept(list(items), unwanted) for i in item.lines)
            for blank, items in groupby(self._items[file], lambda x: x.kind == "blank")
            if not blank
        )
        text, count = "\n\n".join(filter(None, paragraphs)) + "\n", 1
        while count:
            text, count = _EMPTY_CONDITION.subn("", text)
        return re.sub(r"\n{3,}", "\n\n", text).rstrip("\n") + "\n"


def _kept(paragraph: list[Item], unwanted: Collection[Item]) -> Iterator[Item]:
    """A comment goes with the last of the functions and constants that follow it."""
    for i, item in enumerate(paragraph):
        if item.kind == "comment":
            rest = paragraph[i:]
            start = next((j for j, x in enumerate(rest) if x.kind != "comment"), len(rest))
            end = next((j for j, x in enumerate(rest) if j > start and x.kind == "comment"), None)
            subjects = [x for x in rest[start:end] if not x.code.startswith(("#if", "#e"))]
            if subjects and all(x in unwanted for x in subjects):
                continue
        if item not in unwanted:
            yield item
