"""YAML text to nodes. Only the parser's events are used, so no scalar is ever converted."""

import re
from collections.abc import Iterator
from itertools import islice

import yaml
from yaml import events

from limbsmith.errors import InputError
from limbsmith.spec.document.nodes import MAX_DEPTH, Node, Pair
from limbsmith.spec.wording import shown

# With its aliases written out, a document may be no larger than a legal file could be without
# them. The densest megabyte of curves has about 250,000 nodes.
MAX_NODES = 300_000
MAX_CHARACTERS = 1 << 20
MAX_ITEMS = 10_000  # in one list

# libyaml reads a megabyte in half a second; PyYAML's own parser needs twenty times as long.
_LOADER = yaml.CBaseLoader if yaml.__with_libyaml__ else yaml.BaseLoader
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_HARMLESS_TAGS = {None, "!", *(f"tag:yaml.org,2002:{t}" for t in ("str", "int", "map", "seq"))}
_TOO_DEEP = f"nested too deeply: the limit is {MAX_DEPTH} levels."


def parse_yaml(text: str, file: str) -> Node:
    """Return the one document in `text`. Limits are enforced while it is being parsed."""
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise InputError(f"{file}:{line}: control character {shown(control[0])}: is this text?")
    try:
        return _Composer(yaml.parse(text, _LOADER), file).document()
    except yaml.MarkedYAMLError as error:
        raise InputError(_syntax_message(error, text, file)) from None
    except (yaml.YAMLError, UnicodeError) as error:
        raise InputError(f"{file}:1: not valid YAML: {shown(str(error))}") from None


def _syntax_message(error: yaml.MarkedYAMLError, text: str, file: str) -> str:
    lines = text.rstrip("\n").split("\n")
    line = min(error.problem_mark.line + 1, len(lines)) if error.problem_mark else 1
    context = ""
    if error.context and error.context_mark and error.context_mark.line + 1 < line:
        context = f" {error.context} that starts on line {error.context_mark.line + 1}"
    if "nesting" in str(error.problem):  # some builds of libyaml stop before our own limit is seen
        return f"{file}:{line}: {_TOO_DEEP}"
    problem = f"{error.problem}{context}, at '{shown(lines[line - 1])}'"
    return f"{file}:{line}: not valid YAML: {problem}.\n  {_advice(lines[line - 1])}"


def _advice(line: str) -> str:
    if re.match(r" *\t", line):
        return "Indent with spaces: YAML allows no tabs there."
    if line.lstrip().startswith("```"):
        return "Remove the lines that start with ```: they belong to Markdown."
    return "Check the indentation, and put quotes round values that hold : , [ ] { } or #."


class _Composer:
    def __init__(self, stream: Iterator[events.Event], file: str) -> None:
        self.stream = stream
        self.file = file
        self.nodes = 0
        self.characters = 0
        self.anchors: dict[str, tuple[Node, int, int]] = {}  # each with its nodes and characters

    def document(self) -> Node:
        root = Node(1, "")
        for event in self.stream:
            if isinstance(event, events.DocumentStartEvent):
                node = self._node(next(self.stream), 0)
                if root.content and node.content:
                    raise self._error(node.line, "a second YAML document starts; keep only one.")
                if node.content:
                    root = node
        return root

    def _error(self, line: int, message: str) -> InputError:
        return InputError(f"{self.file}:{line}: {message}")

    def _charge(self, line: int, nodes: int, characters: int) -> None:
        self.nodes += nodes
        self.characters += characters
        if self.nodes > MAX_NODES or self.characters > MAX_CHARACTERS:
            raise self._error(
                line,
                f"the document is too large: with any aliases written out, the limit is "
                f"{MAX_NODES:,} values and 1 MiB of text.",
            )

    def _node(self, event: events.Event, depth: int) -> Node:
        assert event.start_mark
        line = event.start_mark.line + 1
        nodes, characters = self.nodes, self.characters
        if isinstance(event, events.ScalarEvent):
            if "\ufffd" in event.value:
                raise self._error(line, "some bytes here are not text. Save the file as UTF-8.")
            self._charge(line, 1, len(event.value))
            node = Node(line, event.value)
        elif isinstance(event, events.CollectionStartEvent):
            if depth == MAX_DEPTH:
                raise self._error(line, _TOO_DEEP)
            self._charge(line, 1, 0)
            children = self._children(depth + 1)
            is_list = isinstance(event, events.SequenceStartEvent)
            node = Node(line, self._list(children, line) if is_list else self._mapping(children))
        else:
            assert isinstance(event, events.AliasEvent)
            return self._alias(str(event.anchor), line)
        if event.tag not in _HARMLESS_TAGS:
            raise self._error(line, f"the YAML tag {shown(str(event.tag))} is not supported.")
        if event.anchor:
            self.anchors[event.anchor] = (node, self.nodes - nodes, self.characters - characters)
        return node

    def _alias(self, anchor: str, line: int) -> Node:
        # An anchor is recorded only once its value is complete, which rules out cycles.
        if anchor not in self.anchors:
            raise self._error(line, f"the alias *{shown(anchor)} follows no complete anchor.")
        node, nodes, characters = self.anchors[anchor]
        self._charge(line, nodes, characters)
        return Node(line, node.content)

    def _children(self, depth: int) -> Iterator[Node]:
        for event in self.stream:
            if isinstance(event, events.CollectionEndEvent):
                return
            yield self._node(event, depth)

    def _list(self, children: Iterator[Node], line: int) -> list[Node]:
        items = list(islice(children, MAX_ITEMS + 1))
        if len(items) > MAX_ITEMS:
            raise self._error(line, f"the list is too large: the limit is {MAX_ITEMS:,} items.")
        return items

    def _mapping(self, children: Iterator[Node]) -> dict[str, Pair]:
        pairs: dict[str, Pair] = {}
        for key in children:
            if not isinstance(key.content, str):
                raise self._error(key.line, "a key must be text, not a list or a mapping.")
            word = key.content.strip()
            if first := pairs.get(word.lower()):
                case = "" if first.key == word else f" as '{shown(first.key)}' (case is ignored)"
                raise self._error(
                    key.line,
                    f"duplicate key '{shown(word)}', already given on line {first.line}{case}.",
                )
            pairs[word.lower()] = Pair(word, key.line, next(children))
        if merge := pairs.pop("<<", None):
            content = merge.node.content
            for source in content if isinstance(content, list) else [merge.node]:
                if not isinstance(source.content, dict):
                    raise self._error(merge.line, "<< merges only mappings.")
                for word, pair in source.content.items():
                    pairs.setdefault(word, pair)
        return pairs
