"""An adapter's nested blocks: which keys hold for one target, and for each function."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from limbsmith.diff.adapters.encodings import ENCODING_KEYS, Settings, overridden
from limbsmith.diff.adapters.functions import (
    FUNCTION_KEYS,
    SHARED_KEYS,
    read_function,
)
from limbsmith.diff.subject import Function
from limbsmith.spec.document.nodes import Node, Value
from limbsmith.spec.target import Target
from limbsmith.spec.targets import load_targets
from limbsmith.spec.wording import unknown

GROUP_KEYS = (*SHARED_KEYS, "encodings", "functions")
SYNONYMS = {
    "p": "prime",
    "polynomial": "poly",
    "files": "sources",
    "includes": "include",
    "args": "arguments",
    "alias": "aliasing",
    "operation": "op",
    "output": "result",
    "input": "inputs",
}


class BlockReader:
    """Finds the keys that hold for one target."""

    def __init__(self, target: Target, targets: Path | None) -> None:
        self.target = target
        families = {
            "x86": target.isa == "x86-64",
            "arm": target.isa in ("arm", "thumb1", "thumb2"),
            **{isa: target.isa == isa for isa in ("thumb1", "thumb2")},
            **{f"{bits}-bit": target.word_bits == bits for bits in (32, 64)},
        }
        own = dict.fromkeys((target.id.lower(), *target.aliases), True)
        self.holds = dict.fromkeys(target_names(targets), False) | families | own

    def layers(
        self, block: Value, keys: Collection[str], more: Sequence[str] = ()
    ) -> list[Settings]:
        """Return a block's own keys, and then those of each entry of its `when` that holds."""
        own = block.fields([*more, *keys, "when"], synonyms_among(keys))
        layers: list[Settings] = [own]
        for pair in own["when"].pairs().values() if "when" in own else ():
            entry = own["when"].child(pair)
            given = entry.fields(keys, synonyms_among(keys))
            names = [name.strip() for name in pair.key.lower().split(",")]
            if strange := [name for name in names if name not in self.holds]:
                raise entry.error(unknown("target", strange[0], self.holds))
            if any(self.holds[name] for name in names):
                layers.append(given)
        return layers

    def functions(
        self, layers: Sequence[Settings], outer: Settings, encodings: Settings
    ) -> Iterator[tuple[Value, Function]]:
        shared = _merged(outer, layers, SHARED_KEYS)
        named = {**encodings, **{key.lower(): x for key, x in _entries(layers, "encodings")}}
        for encoding in named.values():  # even if nothing uses it
            encoding.fields([*ENCODING_KEYS, "bytes"])
        for name, entry in dict(_entries(layers, "functions")).items():
            is_short = isinstance(entry.node.content, str)
            own = [{"op": entry}] if is_short else self.layers(entry, FUNCTION_KEYS)
            key = replace(entry, node=Node(entry.line, name))
            given = _merged({**shared, "symbol": key}, own, FUNCTION_KEYS)
            function = read_function(entry, given, named, self.target)
            label = "" if name == function.symbol else key.identifier()
            yield entry, replace(function, label=label)
        for group in items_under(layers, "groups"):
            yield from self.functions(self.layers(group, GROUP_KEYS), shared, named)


def synonyms_among(keys: Collection[str]) -> Mapping[str, str]:
    return {word: key for word, key in SYNONYMS.items() if key in keys}


def target_names(targets: Path | None) -> list[str]:
    return [name for x in load_targets(targets).values() for name in (x.id.lower(), *x.aliases)]


def _merged(outer: Settings, layers: Sequence[Settings], keys: Collection[str]) -> Settings:
    for layer in layers:
        inner = {key: x for key, x in layer.items() if key in keys}
        if "inputs" in inner:
            outer = {key: x for key, x in outer.items() if key not in ("a", "b")}
        outer = overridden(outer, inner)
    return outer


def items_under(layers: Sequence[Settings], key: str) -> list[Value]:
    return [item for layer in layers if key in layer for item in layer[key].items()]


def _entries(layers: Sequence[Settings], key: str) -> list[tuple[str, Value]]:
    sections = [layer[key] for layer in layers if key in layer]
    return [(pair.key, x.child(pair)) for x in sections for pair in x.pairs().values()]
