"""What curve files and target files share: size, encoding, `format`, and a table of entries."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from limbsmith.errors import InputError
from limbsmith.spec.document.nodes import Pair, Value, id_problem
from limbsmith.spec.document.yaml_tree import parse_yaml
from limbsmith.spec.wording import shown

FORMAT = 1
MAX_BYTES = 1 << 20
_SECTION_OPTIONS = {"curves": "--spec", "targets": "--targets"}


@dataclass(frozen=True)
class Entries:
    """The `curves` or `targets` of one file. Only their ids have been checked."""

    section: Value

    def ids(self) -> list[str]:
        return [pair.key for pair in self.section.pairs().values()]

    def find(self, id: str) -> tuple[str, Value] | None:
        """Return the id as the file spells it, and its entry."""
        pair = self.section.pairs().get(id.strip().lower())
        return None if pair is None else self._entry(pair)

    def all(self) -> list[tuple[str, Value]]:
        return [self._entry(pair) for pair in self.section.pairs().values()]

    def _entry(self, pair: Pair) -> tuple[str, Value]:
        return pair.key, Value(self.section.file, pair.line, pair.key, pair.node)


def read_document(path: Path) -> Value:
    """Return a file's top level. Its `format` is checked, but may still be missing."""
    root = Value(str(path), 1, "", parse_yaml(_read_text(path), str(path)))
    # A newer format may have keys that this version does not know, so it is looked at first.
    if version := root.pairs().get("format"):
        _check_format(root.child(version))
    return root


def require_format(root: Value) -> None:
    if "format" not in root.pairs():
        raise root.error(f"missing key: format.\n  Begin the file with `format: {FORMAT}`.")


def read_entries(path: Path, section: str) -> Entries:
    root = read_document(path)
    root.pairs().pop("ok", None)  # so that what `limbsmith curve --json` prints is a spec file
    found = root.fields(["format", *_SECTION_OPTIONS])
    require_format(root)
    if section not in found:
        hints = [f"\n  Its {s} are for {o}." for s, o in _SECTION_OPTIONS.items() if s in found]
        raise root.error(f"missing key: {section}.{''.join(hints)}")
    for pair in found[section].pairs().values():
        if problem := id_problem(pair.key):
            raise replace(found[section], line=pair.line).error(problem)
    return Entries(found[section])


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)  # a pipe has no size to ask for
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {str(error.strerror).lower()}.") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"{path}: the file is too large: the limit is 1 MiB.")
    # YAML tells UTF-8, UTF-16 and UTF-32 apart by the rule that JSON uses. Stray bytes do no harm
    # in a comment; in a value, the parser refuses their replacement character.
    text = data.decode(json.detect_encoding(data), errors="replace")
    # Text from a web page has no-break spaces, which YAML would not take for indentation.
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")


def _check_format(value: Value) -> None:
    text = value.text().strip().removesuffix(".0")
    if text == str(FORMAT):
        return
    if text.isascii() and text.isdigit() and not text.startswith("0"):
        raise value.error(
            f"{shown(text)} is newer than this limbsmith, which reads format {FORMAT}.\n"
            "  Upgrade limbsmith."
        )
    raise value.error(f"expected {FORMAT}, but found '{shown(text)}'.")
