"""One entry of a target file, or a manifest's copy of one, to a checked `Target`."""

import re
from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, replace
from typing import TypeVar, cast

from limbsmith.spec.document.nodes import Value
from limbsmith.spec.spelling.numbers import number_in
from limbsmith.spec.target import Target, Timing
from limbsmith.spec.target_rules import EMULATORS, ISAS, MULTIPLIERS, problems
from limbsmith.spec.wording import shown

TARGET_KEYS = tuple(field.name for field in fields(Target) if field.name not in ("id", "limits"))
_UNITS = ("cycles", "instructions", "operations")
_MAX_COST = 10_000
_MAX_WHOLE = 1 << 30
_MAX_NAMES = 32  # in one list; no instruction set here has as many registers

_Record = TypeVar("_Record", Target, Timing)


def read_target(id: str, entry: Value, given: Mapping[str, Value], base: Target | None) -> Target:
    """Build the target from the `given` keys of `entry`, and take the others from `base`."""
    values: dict[str, object] = {"id": id, "aliases": ()}
    if base is None:
        values |= {"description": id, "cpu": "", "emulator": "", "registers": (), "parking": ()}
    if "timing" in given:
        timing = given["timing"]
        costs = timing.fields([field.name for field in fields(Timing)])
        values["timing"] = _record(Timing, timing, costs, {}, base.timing if base else None)
    target = _record(Target, entry, given, values, base)
    synonyms = ISAS[target.isa].synonyms
    target = replace(
        target,
        registers=tuple(synonyms.get(name, name) for name in target.registers),
        parking=tuple(synonyms.get(name, name) for name in target.parking),
    )
    for key, message in problems(target):
        if key not in given and base:
            message += f"\n  {id} takes its {key} from {base.id}; give it its own."
        raise given.get(key, entry).error(message)
    return target


def _record(
    kind: type[_Record],
    entry: Value,
    given: Mapping[str, Value],
    preset: Mapping[str, object],
    base: _Record | None,
) -> _Record:
    values = {**(vars(base) if base else {}), **preset}
    for field in fields(kind):
        if field.name in given and field.type is not Timing:
            values[field.name] = _reader(field)(given[field.name])
    entry.require(values, [field.name for field in fields(kind) if field.default is MISSING])
    return cast(Callable[..., _Record], kind)(**values)


def _reader(field: "Field[object]") -> Callable[[Value], object]:
    return _BY_KEY.get(field.name) or _BY_TYPE[field.type]


def _cost(value: Value) -> float:
    text = value.text().strip()
    # An exponent is allowed because JSON writes small numbers with one.
    number = re.fullmatch(r"(?a)(\d{1,20}(\.\d{0,20})?|\.\d{1,20})([eE][-+]?\d{1,3})?", text)
    if not number or float(text) > _MAX_COST:
        raise value.error(
            f"expected a cost from 0 to {_MAX_COST}, such as 2 or 0.25, but found '{shown(text)}'."
        )
    return float(text)


def _whole(value: Value) -> int:
    number = number_in(value)
    if not 0 <= number <= _MAX_WHOLE:
        raise value.error(f"expected a whole number from 0 to 2^30, not {shown(value.text())}.")
    return number


def _names(value: Value) -> tuple[str, ...]:
    items = value.items()
    if len(items) > _MAX_NAMES:
        raise value.error(f"the list is too long: the limit is {_MAX_NAMES} names.")
    return tuple(item.identifier().lower() for item in items)


def _optional(read: Callable[[Value], str]) -> Callable[[Value], str]:
    return lambda value: read(value) if value.text().strip() else ""


_BY_KEY: dict[str, Callable[[Value], object]] = {
    "isa": lambda value: value.choice("isa", ISAS),
    "multiplier": lambda value: value.choice("multiplier", MULTIPLIERS),
    "emulator": _optional(lambda value: value.choice("emulator", EMULATORS)),
    "cpu": _optional(lambda value: value.identifier().lower()),
    "unit": lambda value: value.choice("unit", _UNITS),
}
_BY_TYPE: dict[object, Callable[[Value], object]] = {
    str: Value.prose,
    float: _cost,
    int: _whole,
    tuple[str, ...]: _names,
}
