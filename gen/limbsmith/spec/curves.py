"""The built-in primes and curves and the user's own: loading, and look-up by id."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from limbsmith.errors import InputError
from limbsmith.resources import SPECS
from limbsmith.spec.curve import Curve
from limbsmith.spec.families import FAMILIES, Entry
from limbsmith.spec.files import Entries, read_entries
from limbsmith.spec.nodes import Value, from_data, id_problem
from limbsmith.spec.numbers import read_prime
from limbsmith.spec.wording import unknown

__all__ = ["Curve", "curve_from_data", "curve_to_data", "find_curve", "load_curves", "prime_curve"]

_TEXT_KEYS = ("note", "caution")
# A primality test's time grows about as the cube of the length. This allows one test at 8192
# bits, eight at 4096 or 4,096 at up to 512: under a second in each case.
_LISTING_TEST_BUDGET = 8192**3
_SMALLEST_CHARGE = 512**3


def load_curves(path: Path | None = None) -> dict[str, Curve]:
    """Return the built-in curves and those of `path` by id. The file's replace their namesakes.

    This is for listings. Testing every prime of a long file could take hours, so after a fixed
    amount of work the remaining entries get every check but that. `find_curve` always tests.
    """
    curves = {id.lower(): _read(id, entry, test_primes=False) for id, entry in _built_in().all()}
    budget = _LISTING_TEST_BUDGET
    for id, entry in read_entries(path, "curves").all() if path else ():
        curve = _with_built_in_text(_read(id, entry, test_primes=budget > 0))
        budget -= max(curve.p.bit_length() ** 3, _SMALLEST_CHARGE)
        curves[id.lower()] = curve
    return {curve.id: curve for curve in curves.values()}


def find_curve(id: str, path: Path | None = None) -> Curve:
    """Return the curve with this id, in any letter case. No other entry is evaluated."""
    own = read_entries(path, "curves") if path else None
    if own and (found := own.find(id)):
        return _with_built_in_text(_read(*found, test_primes=True))
    if found := _built_in().find(id):
        return _read(*found, test_primes=False)  # the project's tests have done that
    known = [*(own.ids() if own else ()), *_built_in().ids()]
    advice = "`limbsmith list curves` shows the built-in ids; --prime takes any other prime."
    raise InputError(unknown("id", id, known, advice))


def prime_curve(expression: str, id: str) -> Curve:
    """Return the field of a prime that was given on the command line."""
    return Curve(_checked_id(id), "prime", read_prime(expression))


def curve_to_data(curve: Curve) -> dict[str, object]:
    """Return the keys that are known, ready for JSON and valid in a spec file. It has no id."""
    family = FAMILIES[curve.family]
    values = {key: getattr(curve, key) for key in (*family.required, *family.derived)}
    numbers = {key: _in_hex(value) for key, value in values.items() if value is not None}
    texts = {key: text for key in _TEXT_KEYS if (text := getattr(curve, key))}
    return {"family": curve.family, **numbers, **texts}


def curve_from_data(data: object, id: str, where: str) -> Curve:
    """Undo `curve_to_data`, with the checks that a file gets. Errors begin with `where`."""
    if problem := id_problem(id):
        raise InputError(f"{where}: {problem}")
    return _read(id, from_data(data, where, id), test_primes=True)


def _in_hex(value: object) -> object:
    if isinstance(value, tuple):
        return [_in_hex(part) for part in value]
    return hex(value) if isinstance(value, int) else value


@cache
def _built_in() -> Entries:
    return read_entries(SPECS / "curves.yaml", "curves")


def _checked_id(id: str) -> str:
    if problem := id_problem(id):
        raise InputError(problem)
    return id


def _read(id: str, entry: Value, *, test_primes: bool) -> Curve:
    name = _family_of(entry)
    family = FAMILIES[name]
    given = entry.fields(["family", *family.required, *family.derived, *_TEXT_KEYS])
    entry.require(given, family.required)
    note, caution = (given[key].prose() if key in given else "" for key in _TEXT_KEYS)
    return replace(family.read(Entry(id, name, given, test_primes)), note=note, caution=caution)


def _family_of(entry: Value) -> str:
    if pair := entry.pairs().get("family"):
        return entry.child(pair).choice("family", FAMILIES)
    # A misspelt `family` is better reported as an unknown key, with a suggestion.
    keys = [key for family in FAMILIES.values() for key in (*family.required, *family.derived)]
    entry.fields(list(dict.fromkeys(["family", *keys, *_TEXT_KEYS])))
    raise entry.error("missing key: family.\n  For a prime field, write `family: prime`.")


def _with_built_in_text(curve: Curve) -> Curve:
    """A user's copy of a built-in curve keeps the note and the caution that come with the name."""
    found = _built_in().find(curve.id)
    if found and (twin := _read(*found, test_primes=False)).p == curve.p:
        return replace(curve, note=curve.note or twin.note, caution=curve.caution or twin.caution)
    return curve
