"""Turns a subject's files into objects that export every symbol its description names."""

import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from limbsmith.diff.building.builder import Builder
from limbsmith.diff.building.object_files import ObjectFile, library_members, read_file
from limbsmith.diff.building.suitability import check_machine, is_hard_float
from limbsmith.diff.subject import Context, Subject
from limbsmith.errors import InputError
from limbsmith.spec.wording import either, nearest, shown
from limbsmith.verify.toolchain import BuildError

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")

_C, _ASSEMBLY, _OBJECTS, _LIBRARIES = (".c", ".h"), (".S", ".s"), (".o", ".obj"), (".a",)
_SUFFIXES = (*_C, *_ASSEMBLY, *_OBJECTS, *_LIBRARIES)
_DEFINITION = re.compile(r"\b([A-Za-z_]\w*)\s*\([^(){};]*\)\s*\{", re.ASCII)
_MOST_LISTED = 8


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

    search = _Search(builder, files, objects, members)
    search.export(symbols)
    linked = _with_members([objects[x] for x in files if x in objects], members, symbols)
    for name in _called_symbols(subject):
        for x in linked:
            if name in x.exported and x.exported[name].is_data:
                raise InputError(f"In {x.origin}, {name} is data and not a function.")
    return Compiled(builder, tuple(linked), tuple(symbols), tuple(search.notes), search.hidden)


class _Search:
    """Finds symbols that are static or local, and replaces the objects that hold them."""

    def __init__(
        self,
        builder: Builder,
        files: Sequence[Path],
        objects: dict[Path, ObjectFile],
        members: list[ObjectFile],
    ) -> None:
        self._builder, self._files = builder, files
        self._objects, self._members = objects, members
        self._defined_in_c: set[str] = set()
        self.notes: list[str] = []
        self.hidden: dict[str, Sequence[Path]] = {}

    def _missing(self, symbols: Sequence[str]) -> list[str]:
        everything = [*self._objects.values(), *self._members]
        return [name for name in symbols if not any(name in x.exported for x in everything)]

    def export(self, symbols: Sequence[str]) -> None:
        """A header comes last: a C file that includes it may also configure it."""
        hidden = self._missing(symbols)
        for path in sorted(self._files, key=lambda x: x.suffix == ".h") if hidden else ():
            wanted = self._missing(hidden)
            if path.suffix in _C and wanted:
                self._recompile(path, wanted)
            elif path in self._objects and path.suffix not in _C:
                self.hidden |= {x: [path] for x in wanted if x in self._objects[path].local}
                self._objects[path] = _exporting(self._objects[path], wanted)
        for i, member in enumerate(self._members if self._missing(hidden) else ()):
            if any(name in member.local for name in hidden):
                owners = [x for x in self._files if member.origin.startswith(f"{x}(")]
                self.hidden |= {x: owners for x in self._missing(hidden) if x in member.local}
                self._members[i] = _exporting(member, self._missing(hidden))
        if missing := self._missing(hidden):
            raise self._not_found(missing[0])
        for name in hidden:
            holders = [x for x in (*self._objects.values(), *self._members) if name in x.local]
            if len(holders) > 1:
                chosen = next(x for x in holders if name in x.exported)
                self.notes.append(f"Several files have a {name}; that of {chosen.origin} was used.")

    def _recompile(self, path: Path, wanted: Sequence[str]) -> None:
        """Taking a function's address makes the compiler keep it, with the usual convention."""
        try:
            try:
                self._keep(path, wanted, [])
            except BuildError:
                earlier = [x for x in self._files[: self._files.index(path)] if x.suffix == ".h"]
                if path.suffix != ".h" or not earlier:
                    raise
                self._keep(path, wanted, earlier)
        except BuildError as error:
            raise self._builder.refusal(path, error) from error

    def _keep(self, path: Path, wanted: Sequence[str], headers: Sequence[Path]) -> None:
        text = self._builder.preprocess(path, headers)
        self._defined_in_c.update(_DEFINITION.findall(text))

        def keeping(names: Sequence[str]) -> ObjectFile:
            lines = "".join(
                f"extern __typeof__({x}) {x};\n"  # which gives an `inline` function a body
                f"__attribute__((used)) static __typeof__({x}) *const limbsmith_keeps_{x} = &{x};\n"
                for x in names
            )
            return self._builder.compile_preprocessed(f"{text}\n{lines}", path)

        def is_declared(name: str) -> bool:
            try:
                keeping([name])
            except BuildError:
                return False
            return True

        if not (names := [x for x in wanted if re.search(rf"\b{x}\b", text)]):
            return
        try:
            built = keeping(names)
        except BuildError:  # a name is that of a member or a variable, or else the file is wrong
            keeping([])
            built = keeping(list(filter(is_declared, names)))
        built = _exporting(built, [x for x in names if x not in built.exported])
        if any(x in built.exported for x in names):
            self._objects[path] = built
            self.hidden |= {x: [*headers, path] for x in names if x in built.exported}

    def _not_found(self, name: str) -> InputError:
        everything = [*self._objects.values(), *self._members]
        known = {x for built in everything for x in (*built.exported, *built.local)}
        known = set(filter(IDENTIFIER.fullmatch, known | self._defined_in_c))
        known -= {name, "if", "for", "while", "switch"}
        where = self._files[0] if len(self._files) == 1 else "any of the files"
        if close := nearest(name, sorted(known)):
            advice = f"\n  Did you mean {either(close)}?"
        elif 0 < len(known) <= _MOST_LISTED:
            advice = f"\n  Defined there: {', '.join(sorted(known))}."
        else:
            advice = "\n  If a macro decides whether it is compiled, define that in --cflags."
        return InputError(f"The symbol {name} is not defined in {where}.{advice}")


def _exporting(built: ObjectFile, names: Sequence[str]) -> ObjectFile:
    for name in names:
        if name in built.local:
            built = built.exporting(name)
    return built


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
