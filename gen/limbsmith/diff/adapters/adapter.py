"""Reads a subject from an adapter file, or from flags. docs/adapters.md is the manual."""

import os
import re
import shlex
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from glob import glob
from itertools import islice
from pathlib import Path

from limbsmith.diff.adapters.adapter_encodings import ENCODING_KEYS, Settings, overridden
from limbsmith.diff.adapters.adapter_functions import (
    FUNCTION_KEYS,
    SHARED_KEYS,
    read_function,
    symbol_in,
)
from limbsmith.diff.subject import Function, Subject
from limbsmith.errors import InputError
from limbsmith.spec.files import read_document, require_format
from limbsmith.spec.nodes import Node, Value, from_data
from limbsmith.spec.target import Target
from limbsmith.spec.targets import find_target, load_targets
from limbsmith.spec.wording import shown, unknown
from limbsmith.verify.compiler import ANY_COMPILER, Compiler

DEFAULT_TARGET = "x86-64"
MAX_FUNCTIONS = 500

_GROUP_KEYS = (*SHARED_KEYS, "encodings", "functions")
_TOP_KEYS = ("sources", "include", "defines", "cflags", "setup", *_GROUP_KEYS, "groups")
_LIST_FLAGS = ("limb_bits", "alias", "digits")
_SYNONYMS = {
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
_DEFINE = re.compile(r"[A-Za-z_]\w*(\([\w, .]*\))?(=[^\n\0]*)?", re.ASCII)


def read_adapter(
    path: Path,
    files: Sequence[Path] = (),
    target: Target | str | None = None,
    *,
    symbol: str | None = None,
    root: Path | None = None,
    targets: Path | None = None,
    compiler: Compiler = ANY_COMPILER,
) -> Subject:
    """`files` and the compiler's flags follow the adapter's. `symbol` lists functions to keep."""
    document = read_document(path)
    top = document.fields(["format", "target", "when", *_TOP_KEYS], _synonyms(_TOP_KEYS))
    require_format(document)
    if root and not root.is_dir():
        raise InputError(f"--root '{shown(str(root))}' is not a folder.")
    if target is None and "target" in top:
        target = top["target"].choice("target", _target_names(targets))
    reader = _Reader(_target(target, targets), targets)
    layers = reader.layers(document, _TOP_KEYS, ["format", "target"])
    described = list(islice(reader.functions(layers, {}, {}), MAX_FUNCTIONS + 1))
    functions = _chosen(document, described, symbol, reader.target)

    folders = [root, path.parent] if root else [path.parent]
    sources = [x for value in _items(layers, "sources") for x in _paths(value, folders)]
    if not sources and not files:
        raise document.error("no files to test.\n  List them under `sources`, or in the command.")
    flags = [f"-I{x}" for value in _items(layers, "include") for x in _paths(value, folders)]
    flags += [f"-D{_define(value)}" for value in _items(layers, "defines")]
    flags += [word for value in _items(layers, "cflags") for word in _words(value)]
    if flags:
        compiler = replace(compiler, flags=(*flags, *(compiler.flags or ())))
    setups = [symbol_in(layer["setup"]) for layer in layers if "setup" in layer]
    # A file that both the adapter and the command name is built once.
    unique = {os.path.realpath(x): x for x in (*sources, *files)}
    setup = setups[-1] if setups else None
    return Subject(tuple(unique.values()), reader.target, functions, compiler, setup)


def subject_from_flags(
    files: Sequence[Path],
    prime: str | int | None,
    target: Target | str | None,
    op: str,
    symbol: str,
    form: str | None,
    *,
    targets: Path | None = None,
    compiler: Compiler = ANY_COMPILER,
    **others: object,
) -> Subject:
    """Describe `void symbol(limb *r, const limb *a, const limb *b)`. Errors name the flags.

    `others` are further flags, such as `limb_bits`. None is one that was not given.
    """
    flags = {"prime": prime, "op": op, "symbol": symbol, "form": form, **others}
    split = {key: x.split(",") for key in _LIST_FLAGS if isinstance(x := flags.get(key), str)}
    given = {
        _SYNONYMS.get(key, key): from_data(x, f"--{key.replace('_', '-')}")
        for key, x in {**flags, **split}.items()
        if x is not None
    }
    core = _target(target, targets)
    function = read_function(from_data("", "the flags"), given, {}, core)
    return Subject(tuple(files), core, (function,), compiler)


def function_from_keys(prime: str | int, op: str, keys: Mapping[str, object]) -> Function:
    """Describe an operation that has no code, by the keys that an adapter's functions share."""
    entry = from_data({**keys, "prime": prime, "op": op, "symbol": op}, "the arguments")
    given = entry.fields(["op", "symbol", *SHARED_KEYS])
    return read_function(entry, given, {}, _target(None, None))


class _Reader:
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
        self.holds = dict.fromkeys(_target_names(targets), False) | families | own

    def layers(
        self, block: Value, keys: Collection[str], more: Sequence[str] = ()
    ) -> list[Settings]:
        """Return a block's own keys, and then those of each entry of its `when` that holds."""
        own = block.fields([*more, *keys, "when"], _synonyms(keys))
        layers: list[Settings] = [own]
        for pair in own["when"].pairs().values() if "when" in own else ():
            entry = own["when"].child(pair)
            given = entry.fields(keys, _synonyms(keys))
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
        for group in _items(layers, "groups"):
            yield from self.functions(self.layers(group, _GROUP_KEYS), shared, named)


def _synonyms(keys: Collection[str]) -> Mapping[str, str]:
    return {word: key for word, key in _SYNONYMS.items() if key in keys}


def _target(target: Target | str | None, targets: Path | None) -> Target:
    if isinstance(target, Target):
        return target
    return find_target(DEFAULT_TARGET if target is None else target, targets)


def _target_names(targets: Path | None) -> list[str]:
    return [name for x in load_targets(targets).values() for name in (x.id.lower(), *x.aliases)]


def _merged(outer: Settings, layers: Sequence[Settings], keys: Collection[str]) -> Settings:
    for layer in layers:
        inner = {key: x for key, x in layer.items() if key in keys}
        if "inputs" in inner:
            outer = {key: x for key, x in outer.items() if key not in ("a", "b")}
        outer = overridden(outer, inner)
    return outer


def _items(layers: Sequence[Settings], key: str) -> list[Value]:
    return [item for layer in layers if key in layer for item in layer[key].items()]


def _entries(layers: Sequence[Settings], key: str) -> list[tuple[str, Value]]:
    sections = [layer[key] for layer in layers if key in layer]
    return [(pair.key, x.child(pair)) for x in sections for pair in x.pairs().values()]


def _chosen(
    document: Value, found: Sequence[tuple[Value, Function]], symbol: str | None, target: Target
) -> tuple[Function, ...]:
    by_name: dict[str, Function] = {}
    for entry, function in found:
        if by_name.setdefault(function.name, function) is not function:
            raise entry.error("the name is taken.\n  Choose another, and add the key `symbol`.")
    if not by_name:
        raise document.error(f"no functions for {target.id}.\n  List them under `functions`.")
    if len(by_name) > MAX_FUNCTIONS:
        raise document.error(f"too many functions: the limit is {MAX_FUNCTIONS}.")
    known = [*by_name, *(x.symbol for x in by_name.values())]
    wanted = known if symbol is None else [name.strip() for name in symbol.split(",")]
    if strange := [name for name in wanted if name not in known]:
        raise InputError(f"{document.file}: {unknown('function', strange[0], by_name)}")
    return tuple(x for x in by_name.values() if x.name in wanted or x.symbol in wanted)


def _paths(value: Value, folders: Sequence[Path]) -> list[Path]:
    """Return the file or folder, or all that match its pattern, in the first folder with any."""
    text = value.text().strip()
    for folder in folders if text and "\0" not in text else ():
        if os.path.exists(folder / text):  # noqa: PTH110 - Path.exists raises for a long name
            return [folder / text]
        if "*" in text and (matches := sorted(glob(text, root_dir=folder))):  # noqa: PTH207
            return [folder / x for x in matches]
    advice = "\n  If the code is elsewhere, name its folder with --root." * (len(folders) == 1)
    raise value.error(f"'{shown(text)}' is not in {' or '.join(map(str, folders))}.{advice}")


def _define(value: Value) -> str:
    if not _DEFINE.fullmatch(text := value.text().strip()):
        raise value.error(f"expected NAME or NAME=VALUE, but found '{shown(text)}'.")
    return text


def _words(value: Value) -> list[str]:
    if "\0" in value.text():
        raise value.error("a flag has a NUL in it.")
    try:
        return shlex.split(value.text())
    except ValueError as error:
        raise value.error(f"cannot be split into words: {str(error).lower()}.") from None
