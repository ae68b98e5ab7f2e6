"""A document as a tree of text. Each node knows its line, and `Value` reads it with checks."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from limbsmith.errors import InputError
from limbsmith.spec.wording import shown, unknown

MAX_DEPTH = 16  # the deepest spec, a point over Fp2, needs 5
_MAX_PROSE = 400
_MAX_ID = 64
_ID = re.compile(r"[A-Za-z0-9_][A-Za-z0-9_.+-]*")
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts
# These would open or close a C comment, or splice the next line onto it.
_UNSAFE_IN_COMMENT = re.compile(r"/\*|\*/|\\|\?\?[/=(')<!>-]")


# Node and Pair are never changed, but are not frozen: that would double the time to build them.
@dataclass(slots=True)
class Node:
    """A scalar's original text, a list, or a mapping. Line 0 means that there are no lines."""

    line: int
    content: "str | list[Node] | dict[str, Pair]"


@dataclass(slots=True)
class Pair:
    """An item of a mapping, which files it under the key in lower case."""

    key: str
    line: int
    node: Node


@dataclass(frozen=True, slots=True)
class Value:
    """A node with the file, line and dotted name by which errors refer to it."""

    file: str
    line: int
    name: str
    node: Node

    @property
    def place(self) -> str:
        position = f"{self.file}:{self.line}" if self.line else self.file
        return f"{position}: {self.name}" if self.name else position

    def error(self, message: str) -> InputError:
        return InputError(f"{self.place}: {message}")

    def text(self) -> str:
        if not isinstance(self.node.content, str):
            raise self.error(
                f"expected one value, but found {self._kind()}.\n"
                "  Text that begins with [ or {, or holds a colon and a space, needs quotes."
            )
        return self.node.content

    def items(self) -> list["Value"]:
        """Read a list. Nothing at all is an empty list, and one value a list of one."""
        content = self.node.content
        if isinstance(content, dict):
            raise self.error("expected a list such as [a, b], but found a mapping.")
        if isinstance(content, str):
            return [self] if content.strip() else []
        return [Value(self.file, node.line, self.name, node) for node in content]

    def pairs(self) -> dict[str, Pair]:
        if self.node.content == "":
            return {}
        if not isinstance(self.node.content, dict):
            raise self.error(f"expected lines of `key: value`, but found {self._kind()}.")
        return self.node.content

    def child(self, pair: Pair) -> "Value":
        name = f"{self.name}.{shown(pair.key)}" if self.name else shown(pair.key)
        return Value(self.file, pair.line, name, pair.node)

    def fields(
        self, known: Collection[str], synonyms: Mapping[str, str] | None = None
    ) -> dict[str, "Value"]:
        """Read a mapping with keys among `known`, however they are capitalised or joined."""
        by_letters = {_letters(key): key for key in known}
        by_letters |= {_letters(word): key for word, key in (synonyms or {}).items()}
        found: dict[str, Value] = {}
        for pair in self.pairs().values():
            at_key = Value(self.file, pair.line, self.name, pair.node)
            key = by_letters.get(_letters(pair.key))
            if key is None and pair.node.content == "" and pair.key[:1].isdigit():
                raise at_key.error(
                    f"'{shown(pair.key)}' was read as a key.\n"
                    "  Inside { }, a comma ends a value: put the number in quotes."
                )
            if key is None:
                raise at_key.error(unknown("key", pair.key, known))
            if key in found:
                raise at_key.error(f"duplicate key '{shown(pair.key)}': {key} is already given.")
            found[key] = self.child(pair)
        return found

    def require(self, found: Collection[str], keys: Collection[str]) -> None:
        if missing := [key for key in keys if key not in found]:
            raise self.error(f"missing key{'s' * (len(missing) > 1)}: {', '.join(missing)}.")

    def choice(self, kind: str, known: Collection[str]) -> str:
        word = self.text().strip().lower()
        if word not in known:
            raise self.error(unknown(kind, self.text(), known))
        return word

    def identifier(self) -> str:
        text = self.text().strip()
        if problem := id_problem(text):
            raise self.error(problem)
        return text

    def prose(self) -> str:
        """Read one line of text that is safe inside a C comment."""
        text = unicodedata.normalize("NFC", " ".join(self.text().split()))
        if len(text) > _MAX_PROSE:
            raise self.error(f"the text is too long: the limit is {_MAX_PROSE} characters.")
        match = _UNSAFE_IN_COMMENT.search(text)
        unprintable = (c for c in text if not c.isprintable() and c not in _JOINERS)
        if unsafe := match[0] if match else next(unprintable, ""):
            raise self.error(f"the text goes into C comments, so it cannot hold '{shown(unsafe)}'.")
        return text

    def _kind(self) -> str:
        content = self.node.content
        if isinstance(content, str):
            return f"'{shown(content)}'"
        return "a list" if isinstance(content, list) else "a mapping"


def places_of(given: Mapping[str, Value]) -> dict[str, str]:
    return {key: value.place for key, value in given.items()}


def _letters(key: str) -> str:
    return key.lower().replace("_", "").replace("-", "").replace(" ", "")


def id_problem(text: str) -> str:
    """Say why `text` is not safe as one word of a command line; empty if it is."""
    if len(text) <= _MAX_ID and _ID.fullmatch(text):
        return ""
    return (
        f"'{shown(text)}' cannot be used as a name here.\n"
        f"  Use 1 to {_MAX_ID} ASCII letters, digits and _ . + -, and start with none of . + -"
    )


def from_data(data: object, where: str, name: str = "") -> Value:
    """Wrap what `json.loads` returned, so that it meets the same checks as a file."""

    def convert(item: object, depth: int) -> Node:
        if depth > MAX_DEPTH:
            raise InputError(f"{where}: nested too deeply: the limit is {MAX_DEPTH} levels.")
        if isinstance(item, list | tuple):
            return Node(0, [convert(element, depth + 1) for element in item])
        if isinstance(item, Mapping):
            pairs: dict[str, Pair] = {}
            for key, element in item.items():
                if str(key).lower() in pairs:
                    raise InputError(f"{where}: duplicate key '{shown(str(key))}'.")
                pairs[str(key).lower()] = Pair(str(key), 0, convert(element, depth + 1))
            return Node(0, pairs)
        if isinstance(item, int) and item.bit_length() > 64:
            return Node(0, hex(item))  # str() refuses integers of over 4,300 digits
        return Node(0, "" if item is None else str(item))

    return Value(where, 0, name, convert(data, 0))
