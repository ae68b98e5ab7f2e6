"""Makes the static and local symbols that a description names callable."""

import re
from collections.abc import Sequence
from pathlib import Path

from limbsmith.diff.building.builder import Builder
from limbsmith.diff.building.object_files import ObjectFile
from limbsmith.errors import InputError
from limbsmith.spec.wording import either, nearest
from limbsmith.verify.building.toolchain import BuildError

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")
C_SUFFIXES = (".c", ".h")
_DEFINITION = re.compile(r"\b([A-Za-z_]\w*)\s*\([^(){};]*\)\s*\{", re.ASCII)
_MOST_LISTED = 8


class SymbolSearch:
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
            if path.suffix in C_SUFFIXES and wanted:
                self._recompile(path, wanted)
            elif path in self._objects and path.suffix not in C_SUFFIXES:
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
