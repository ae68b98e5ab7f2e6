"""Finds what some functions need of a folder's C, and takes the rest out of the text."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby

from limbsmith.emit.pruning.conditions import compiled_lines
from limbsmith.emit.pruning.items import Item, bare_lines, expanded, items_of

_INCLUDE = re.compile(r'^#include "(.+)"', re.MULTILINE)
_EMPTY_CONDITION = re.compile(r"^#if.*\n(?:\n|#el.*\n)*#endif.*\n", re.MULTILINE)

_Key = tuple[str, str]  # a file, or "" for what all files see; and a name


class Sources:
    """Whatever a function's text names is needed, unless no build compiles that line."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts, self._compiled = texts, compiled_lines(texts)
        self._reachable = {x: [y is not False for y in ys] for x, ys in self._compiled.items()}
        self._items = {file: list(items_of(text)) for file, text in texts.items()}
        directives = [x for items in self._items.values() for x in items if x.kind == "directive"]
        # What each item declares or defines. The functions of one use of a macro stay together.
        self._parts = {
            x: expanded(x, directives) if x.kind == "use" else [x] * bool(x.name)
            for items in self._items.values()
            for x in items
        }
        self._statics = {
            (file, part.name)
            for file, items in self._items.items()
            for item in items
            for part in self._parts[item]
            if part.static and file.endswith(".c")
        }
        self._macros = {x for text in texts.values() for x in re.findall(r"#define (\w+)", text)}
        self._mentions: defaultdict[_Key, set[_Key]] = defaultdict(set)
        for file in texts:
            self._read_mentions(file)

    def _read_mentions(self, file: str) -> None:
        lines, reachable = bare_lines(self._texts[file]), self._reachable[file]
        for item in (x for x in self._items[file] if reachable[x.lines[0]]):
            code = "\n".join(lines[i] for i in item.lines if reachable[i])
            code += "".join(x.code for x in self._parts[item] if item.kind == "use")
            words = re.findall(r"\w+", code)
            for suffix in re.findall(r"## *(\w+)", code):
                words += (x for x in self._macros if suffix.isupper() and x.endswith(suffix))
            names = [x.name for x in self._parts[item]] or re.findall(r"^#define (\w+)", item.code)
            for name in names:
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

    def pruned(self, roots: Iterable[str], whole: Collection[str], unused: str) -> dict[str, str]:
        """Return the files that the roots need. Those of `whole` are kept as they are.

        `unused` is the macro that marks a static function which some builds no longer call.
        """
        needed, texts, waiting = self._needs(roots), {}, list(whole)
        for file, items in self._items.items():
            wanted = {
                item
                for item in items
                if self._reachable[file][item.lines[0]]
                and any(self._key(file, x.name) in needed for x in self._parts[item])
            }
            unwanted = {x for x in items if self._parts[x]} - wanted
            texts[file] = (
                self._texts[file] if file in whole else self._without(file, unwanted, unused)
            )
            if file.endswith(".c") and any(y.defines for x in wanted for y in self._parts[x]):
                waiting.append(file)
        kept = set()
        while waiting:
            if (file := waiting.pop()) in texts and file not in kept:
                kept.add(file)
                waiting += _INCLUDE.findall(texts[file])
        return {file: text for file, text in texts.items() if file in kept}

    def _seldom_used(self, file: str, unwanted: Collection[Item]) -> Iterator[Item]:
        """Yield the statics that have no user left which every build compiles."""
        lines, compiled = bare_lines(self._texts[file]), self._compiled[file]

        def is_used(name: str, items: Iterable[Item]) -> bool:
            places = (i for x in items if x.name != name for i in x.lines if compiled[i])
            return any(name in lines[i] and name in re.findall(r"\w+", lines[i]) for i in places)

        kept = [x for x in self._items[file] if x.kind != "directive" and x not in unwanted]
        for item in kept:
            warns = item.static and item.defines and "_INLINE " not in item.code
            if warns and not is_used(item.name, kept):
                yield item

    def _without(self, file: str, unwanted: Collection[Item], unused: str) -> str:
        lines = self._texts[file].split("\n")
        for item in self._seldom_used(file, unwanted):
            lines[item.lines[0]] = f"{unused} {lines[item.lines[0]]}"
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
