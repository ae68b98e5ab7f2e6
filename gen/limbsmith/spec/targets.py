"""The built-in targets and the user's own: loading, `extends`, and look-up by id or alias."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path

from limbsmith.errors import InputError
from limbsmith.resources import SPECS
from limbsmith.spec.document.files import read_entries
from limbsmith.spec.document.nodes import Value, from_data
from limbsmith.spec.entries.target import TARGET_KEYS, read_target
from limbsmith.spec.target import Target
from limbsmith.spec.wording import either, unknown

MAX_TARGETS = 1000  # in one file; all are checked whenever it is read
_MAX_ANCESTORS = 32


def load_targets(path: Path | None = None) -> dict[str, Target]:
    """Return the built-in targets and those of `path` by id. The file's replace their namesakes."""
    return _with_file(_built_in(), path) if path else dict(_built_in())


def find_target(name: str, path: Path | None = None) -> Target:
    """Return the target with this id or alias, in any letter case."""
    targets = load_targets(path)
    names = _by_name(targets.values())
    if target := names.get(name.strip().lower()):
        return target
    advice = [f"Expected {either(targets)}."] * (len(targets) <= 16)
    advice.append("`limbsmith list targets` says which cores each serves; c32 serves any other.")
    # A core's name is no misspelling: m33 is nearest to m3, but cortex-m4 serves it.
    core = re.compile(rf"(?<!\w){re.escape(name.strip())}(?![\w+-])", re.IGNORECASE)
    serving = [x for x in targets.values() if name.strip() and core.search(x.description)]
    if serving:
        advice.insert(0, f"Try {serving[0].id}: {serving[0].description}.")
    raise InputError(unknown("target", name, () if serving else names, "\n  ".join(advice)))


def target_to_data(target: Target) -> dict[str, object]:
    """Return the whole description, ready for JSON."""
    data = {k: v for k, v in asdict(target).items() if k in ("id", *TARGET_KEYS)}
    return {k: list(v) if isinstance(v, tuple) else v for k, v in data.items()}


def target_from_data(data: object, where: str) -> Target:
    """Undo `target_to_data`, with the checks that a file gets. Errors begin with `where`."""
    entry = from_data(data, where, "target")
    given = entry.fields(["id", *TARGET_KEYS])
    entry.require(given, ["id"])
    return read_target(given.pop("id").identifier(), entry, given, None)


@cache
def _built_in() -> Mapping[str, Target]:
    return _with_file({}, SPECS / "targets.yaml")


def _by_name(targets: Iterable[Target]) -> dict[str, Target]:
    return {name: target for target in targets for name in (target.id.lower(), *target.aliases)}


def _with_file(built_in: Mapping[str, Target], path: Path) -> dict[str, Target]:
    entries = read_entries(path, "targets")
    if len(entries.ids()) > MAX_TARGETS:
        raise entries.section.error(f"too many targets: the limit is {MAX_TARGETS} in one file.")
    resolver = _Resolver(built_in, entries.all())
    targets = {id.lower(): target for id, target in built_in.items()}
    targets |= {id.lower(): resolver.resolve(id) for id in entries.ids()}
    return {target.id: target for target in targets.values()}


class _Resolver:
    """Follows `extends` through one file, in whatever order its entries stand."""

    def __init__(self, built_in: Mapping[str, Target], entries: list[tuple[str, Value]]) -> None:
        self.built_in = _by_name(built_in.values())
        self.entries = dict(entries)
        self.given = {id: entry.fields(["extends", *TARGET_KEYS]) for id, entry in entries}
        self.resolved: dict[str, Target] = {}
        self.owners: dict[str, str] = {}  # the file's entry for each id and alias, in lower case
        for id, entry in entries:
            self._claim(id.lower(), id, entry)
        for id, given in self.given.items():
            for alias in given["aliases"].items() if "aliases" in given else ():
                self._claim(alias.identifier().lower(), id, alias)

    def _claim(self, name: str, id: str, place: Value) -> None:
        owner = self.owners.get(name)
        if name in self.built_in and self.built_in[name].id.lower() != id.lower():
            owner = self.built_in[name].id
        if owner:
            raise place.error(f"'{name}' already names the target {owner}.")
        self.owners[name] = id

    def resolve(self, id: str, descendants: tuple[str, ...] = ()) -> Target:
        if id not in self.resolved:
            given = self.given[id]
            base = self._base(given["extends"], (*descendants, id)) if "extends" in given else None
            target = read_target(id, self.entries[id], given, base)
            if "aliases" not in given and id.lower() in self.built_in:
                target = replace(target, aliases=self.built_in[id.lower()].aliases)
            self.resolved[id] = target
        return self.resolved[id]

    def _base(self, extends: Value, chain: tuple[str, ...]) -> Target:
        name = extends.text().strip().lower()
        built_in = self.built_in.get(name)
        parent = self.owners.get(built_in.id.lower() if built_in else name)
        # An entry that replaces a built-in target may start from the original.
        if built_in and parent in (None, chain[-1]):
            return built_in
        if parent is None:
            raise extends.error(unknown("target", extends.text(), [*self.built_in, *self.owners]))
        if parent in chain:
            cycle = " -> ".join([*chain[chain.index(parent) :], parent])
            raise extends.error(f"targets extend one another in a cycle: {cycle}.")
        if len(chain) > _MAX_ANCESTORS:
            raise extends.error(
                f"more than {_MAX_ANCESTORS} targets in a row extend a later one.\n"
                "  Put each target after the one that it extends."
            )
        return self.resolve(parent, chain)
