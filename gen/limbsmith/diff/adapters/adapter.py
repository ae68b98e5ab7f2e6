"""Reads a subject from an adapter file, or from flags. docs/adapters.md is the manual."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import replace
from glob import glob
from itertools import islice
from pathlib import Path

from limbsmith.diff.adapters.blocks import (
    GROUP_KEYS,
    SYNONYMS,
    BlockReader,
    items_under,
    synonyms_among,
    target_names,
)
from limbsmith.diff.adapters.functions import (
    SHARED_KEYS,
    read_function,
    symbol_in,
)
from limbsmith.diff.subject import Function, Subject
from limbsmith.errors import InputError
from limbsmith.spec.document.files import read_document, require_format
from limbsmith.spec.document.nodes import Value, from_data
from limbsmith.spec.target import Target
from limbsmith.spec.targets import find_target
from limbsmith.spec.wording import shown, unknown
from limbsmith.verify.building.compiler import ANY_COMPILER, Compiler

DEFAULT_TARGET = "x86-64"
MAX_FUNCTIONS = 500

_TOP_KEYS = ("sources", "include", "defines", "cflags", "setup", *GROUP_KEYS, "groups")
_LIST_FLAGS = ("limb_bits", "alias", "digits")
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
    top = document.fields(["format", "target", "when", *_TOP_KEYS], synonyms_among(_TOP_KEYS))
    require_format(document)
    if root and not root.is_dir():
        raise InputError(f"--root '{shown(str(root))}' is not a folder.")
    if target is None and "target" in top:
        target = top["target"].choice("target", target_names(targets))
    reader = BlockReader(_target(target, targets), targets)
    layers = reader.layers(document, _TOP_KEYS, ["format", "target"])
    described = list(islice(reader.functions(layers, {}, {}), MAX_FUNCTIONS + 1))
    functions = _chosen(document, described, symbol, reader.target)

    folders = [root, path.parent] if root else [path.parent]
    sources = [x for value in items_under(layers, "sources") for x in _paths(value, folders)]
    if not sources and not files:
        raise document.error("no files to test.\n  List them under `sources`, or in the command.")
    flags = [f"-I{x}" for value in items_under(layers, "include") for x in _paths(value, folders)]
    flags += [f"-D{_define(value)}" for value in items_under(layers, "defines")]
    flags += [word for value in items_under(layers, "cflags") for word in _words(value)]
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
        SYNONYMS.get(key, key): from_data(x, f"--{key.replace('_', '-')}")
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


def _target(target: Target | str | None, targets: Path | None) -> Target:
    if isinstance(target, Target):
        return target
    return find_target(DEFAULT_TARGET if target is None else target, targets)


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
