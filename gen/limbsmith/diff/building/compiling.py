"""Turns a subject's files into objects that export every symbol its description names."""

import os
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from limbsmith.diff.building.builder import Builder
from limbsmith.diff.building.local_symbols import C_SUFFIXES, IDENTIFIER, SymbolSearch
from limbsmith.diff.building.object_files import ObjectFile, library_members, read_file
from limbsmith.diff.building.suitability import check_machine, is_hard_float
from limbsmith.diff.subject import Context, Subject
from limbsmith.errors import InputError
from limbsmith.spec.wording import either, shown
from limbsmith.verify.building.toolchain import BuildError

_ASSEMBLY, _OBJECTS, _LIBRARIES = (".S", ".s"), (".o", ".obj"), (".a",)
_SUFFIXES = (*C_SUFFIXES, *_ASSEMBLY, *_OBJECTS, *_LIBRARIES)


@dataclass(frozen=True)
class Compiled:
    builder: Builder
    objects: tuple[ObjectFile, ...]  # with those members of libraries that are needed
    symbols: tuple[str, ...]  # those that the description names
    notes: tuple[str, ...]
    hidden: Mapping[str, Sequence[Path]]  # a local symbol's file, after the headers that it needs


def _called_symbols(subject: Subject) -> list[str]:
    contexts = [x for f in subject.functions for x in f.arguments if isinstance(x, Context)]
    setup = [] if subject.setup is None else [subject.setup]
    return [
        *(f.symbol for f in subject.functions),
        *setup,
        *(x.symbol for x in contexts if x.called),
    ]


def _named_symbols(subject: Subject) -> list[str]:
    contexts = [x.symbol for f in subject.functions for x in f.arguments if isinstance(x, Context)]
    symbols = list(dict.fromkeys([*_called_symbols(subject), *contexts]))
    for symbol in symbols:
        if not IDENTIFIER.fullmatch(symbol):
            raise InputError(f"The symbol '{shown(symbol)}' is not a C identifier.")
    return symbols


def _checked_files(subject: Subject) -> list[Path]:
    if not subject.files:
        raise InputError("No file was given to test.")
    for path in subject.files:
        if not path.is_file():
            raise InputError(f"{path} {'is not a file' if path.exists() else 'does not exist'}.")
        if path.suffix not in _SUFFIXES:
            raise InputError(f"{path} is of no known kind: expected {either(_SUFFIXES)}.")
    return list({path.resolve(): path for path in subject.files}.values())


def compile_subject(subject: Subject, scratch: Path) -> Compiled:
    symbols, files = _named_symbols(subject), _checked_files(subject)
    objects = {x: ObjectFile(str(x), read_file(x)) for x in files if x.suffix in _OBJECTS}
    members = [member for x in files if x.suffix in _LIBRARIES for member in library_members(x)]
    given = [*objects.values(), *members]
    for x in given:
        check_machine(x, subject.target)
    builder = Builder.of(subject, scratch, hard_float=any(map(is_hard_float, given)))

    def build(path: Path) -> ObjectFile:
        try:
            built = builder.compile(path)
        except BuildError as error:
            raise builder.refusal(path, error) from error
        check_machine(built, subject.target, compiled_here=True)
        return built

    sources = [x for x in files if x.suffix in (".c", *_ASSEMBLY)]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects |= zip(sources, pool.map(build, sources), strict=True)

    search = SymbolSearch(builder, files, objects, members)
    search.export(symbols)
    linked = _with_members([objects[x] for x in files if x in objects], members, symbols)
    for name in _called_symbols(subject):
        for x in linked:
            if name in x.exported and x.exported[name].is_data:
                raise InputError(f"In {x.origin}, {name} is data and not a function.")
    return Compiled(builder, tuple(linked), tuple(symbols), tuple(search.notes), search.hidden)


def _with_members(
    objects: Sequence[ObjectFile], members: Sequence[ObjectFile], symbols: Sequence[str]
) -> list[ObjectFile]:
    """Take from the libraries as a linker would, but in any order and with or without an index."""
    providers = {name: x for x in reversed(members) for name in x.exported}
    linked, defined = list(objects), {name for x in objects for name in x.exported}
    needs = [*symbols, *(name for x in objects for name in x.needed)]
    for name in needs:  # which grows
        if name not in defined and (member := providers.get(name)):
            linked.append(member)
            defined.update(member.exported)
            needs += member.needed
    return linked
