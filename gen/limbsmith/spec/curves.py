"""The built-in primes and curves and the user's own: loading, and look-up by id."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path

from limbsmith.errors import InputError
from limbsmith.resources import SPECS
from limbsmith.spec.curve import Curve
from limbsmith.spec.document.files import Entries, read_entries
from limbsmith.spec.document.nodes import Node, Value, from_data, id_problem
from limbsmith.spec.entries.gf import CHARACTERISTICS, FIELD_FAMILIES
from limbsmith.spec.families import FAMILIES, GF_FAMILIES, ISOGENY_FAMILIES, Entry
from limbsmith.spec.spelling.numbers import prime_in, read_prime
from limbsmith.spec.spelling.polynomials import LEAST_M, MOST_M, field_text, read_field
from limbsmith.spec.wording import either, nearest, unknown

_TEXT_KEYS = ("note", "security", "caution")
_DECIMAL_KEYS = ("ea", "eb", "ells", "m")
# Below these lengths, the number field sieve or Pollard's rho takes less than about 2^100 steps.
_LEAST_P_BITS, _LEAST_R_BITS = 250, 200
_TOO_SMALL = "This curve is too small to be secure; use it only for tests and benchmarks."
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
        curve = _with_standing(_read(id, entry, test_primes=budget > 0))
        budget -= max((2 * curve.m if curve.m else curve.p.bit_length()) ** 3, _SMALLEST_CHARGE)
        curves[id.lower()] = curve
    return {curve.id: curve for curve in curves.values()}


def find_curve(id: str, path: Path | None = None) -> Curve:
    """Return the curve with this id, in any letter case. No other entry is evaluated."""
    own = read_entries(path, "curves") if path else None
    if own and (found := own.find(id)):
        return _with_standing(_read(*found, test_primes=True))
    if found := _built_in().find(id):
        return _read(*found, test_primes=False)  # the project's tests have done that
    known = [*(own.ids() if own else ()), *_built_in().ids()]
    advice = "`limbsmith list curves` shows the built-in ids; --prime takes any other prime."
    raise InputError(unknown("id", id, known, advice))


def built_in_with_suites(curve: Curve) -> str | None:
    """Return the id of a built-in entry of the same family and u that has an isogeny to hash by."""
    entries = (found for found in _built_in().all() if "hash_g1" in found[1].pairs())
    others = (_read(*found, test_primes=False) for found in entries)
    return next((x.id for x in others if (x.family, x.u) == (curve.family, curve.u)), None)


def prime_or_id_in(value: Value) -> int:
    """Return the prime that a value spells, or that of the built-in entry that it names."""
    text = value.text().strip()
    if found := _built_in().find(text):
        if (curve := _read(*found, test_primes=False)).m:
            raise value.error(f"{curve.id} is {field_text(curve.p, curve.m)}, and no prime field.")
        return curve.p
    try:
        return prime_in(value)
    except InputError:
        if text[:1].isalpha() and not id_problem(text) and nearest(text, _built_in().ids()):
            raise value.error(unknown("id", text, _built_in().ids())) from None
        raise


def prime_curve(expression: str, id: str, family: str = "prime") -> Curve:
    """Return the entry of a prime that was given on the command line."""
    if family.strip().lower() in GF_FAMILIES:
        raise InputError(f"--family {family.strip()} needs --field, such as 2^163, not --prime.")
    family = from_data(family, "--family").choice("family", ["prime", *ISOGENY_FAMILIES])
    if family != "prime":
        return curve_from_options(id, family, {"prime": expression})
    try:
        p = read_prime(expression)
    except InputError as error:
        raise InputError(f"{error}{_other_option(expression)}") from None
    return Curve(_checked_id(id), family, p)


def _other_option(expression: str) -> str:
    if found := _built_in().find(expression.strip()):
        return f"\n  {found[0]} is a built-in id: give it without --prime."
    try:
        p, m = read_field(expression)
    except InputError:
        return ""
    return f"\n  For {field_text(p, m)}, give --field {p}^{m}." * (LEAST_M <= m <= MOST_M)


def gf_curve(field: str | None, poly: str | None, id: str, family: str | None) -> Curve:
    """Return the entry of --field, --poly and --family. The last two can do without the first."""
    name = family and from_data(family, "--family").choice("family", GF_FAMILIES)
    given = {} if poly is None else {"poly": from_data(poly, "--poly")}
    if field is not None:
        try:
            p, m = read_field(field)
        except InputError as error:
            raise InputError(f"--field: {error}") from None
        if name and CHARACTERISTICS[name] != p:
            raise InputError(
                f"--family {name} has characteristic {CHARACTERISTICS[name]}, but --field has {p}."
            )
        name, given["m"] = name or FIELD_FAMILIES[p], from_data(m, "--field")
    if not name:
        raise InputError("--poly needs --field, which gives the characteristic: --field 2^163")
    curve = FAMILIES[name].read(Entry(_checked_id(id), name, given, True))
    return replace(curve, caution=FAMILIES[name].caution)


def curve_from_options(id: str, family: str, options: Mapping[str, object]) -> Curve:
    """Return the curve whose keys were given on the command line. --prime gives the key p."""
    given = {"p" if key == "prime" else key: from_data(x, f"--{key}") for key, x in options.items()}
    curve = FAMILIES[family].read(Entry(_checked_id(id), family, given, True))
    return _with_standing(replace(curve, caution=FAMILIES[family].caution))


def curve_to_data(curve: Curve) -> dict[str, object]:
    """Return the keys that are known, ready for JSON and valid in a spec file. It has no id."""
    family = FAMILIES[curve.family]
    values = {key: curve.value(key) for key in (*family.required, *family.derived)}
    numbers = {
        key: _as_data(value, in_hex=key not in _DECIMAL_KEYS)
        for key, value in values.items()
        if value is not None
    }
    texts = {key: text for key in _TEXT_KEYS if (text := getattr(curve, key))}
    return {"family": curve.family, **numbers, **texts}


def curve_from_data(data: object, id: str, where: str) -> Curve:
    """Undo `curve_to_data`, with the checks that a file gets. Errors begin with `where`."""
    if problem := id_problem(id):
        raise InputError(f"{where}: {problem}")
    return _read(id, from_data(data, where, id), test_primes=True)


def _as_data(value: object, in_hex: bool) -> object:
    if isinstance(value, tuple):
        return [_as_data(part, in_hex) for part in value]
    if isinstance(value, dict):
        return {key: _as_data(part, in_hex) for key, part in value.items()}
    return hex(value) if in_hex and isinstance(value, int) else value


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
    given = entry.fields(
        ["family", *family.required, *family.derived, *_TEXT_KEYS], family.synonyms
    )
    entry.require(given, family.required)
    defining = family.defining or family.derived
    if not family.required and given.keys().isdisjoint(defining):
        raise entry.error(f"missing key: {either(defining)}.")
    note, security = (given[key].prose() if key in given else "" for key in ("note", "security"))
    caution = _caution(family.caution, given.get("caution"))
    curve = family.read(Entry(id, name, given, test_primes))
    return replace(curve, note=note, security=security, caution=caution)


def _caution(standing: str, own: Value | None) -> str:
    """A resolved spec has the family's sentence already, which is not to count as the entry's."""
    if own is None:
        return standing
    text = " ".join(own.text().split()).removeprefix(standing)
    return f"{standing} {replace(own, node=Node(own.line, text)).prose()}".strip()


def _family_of(entry: Value) -> str:
    if pair := entry.pairs().get("family"):
        return entry.child(pair).choice("family", FAMILIES)
    # A misspelt `family` is better reported as an unknown key, with a suggestion.
    keys = [key for family in FAMILIES.values() for key in (*family.required, *family.derived)]
    entry.fields(list(dict.fromkeys(["family", *keys, *_TEXT_KEYS])))
    raise entry.error("missing key: family.\n  For a prime field, write `family: prime`.")


def _with_standing(curve: Curve) -> Curve:
    """Fill in the texts that a user's entry leaves out.

    A built-in curve's note and caution come with its name, and its security with its u.
    """
    found = _built_in().find(curve.id)
    twin = found and _read(*found, test_primes=False)
    if twin and curve.m:
        same = (twin.family, twin.terms) == (curve.family, curve.terms)
        return replace(curve, note=curve.note or twin.note * same)
    if twin and twin.p == curve.p and not twin.m:
        curve = replace(curve, note=curve.note or twin.note, caution=curve.caution or twin.caution)
    if curve.r is None or curve.m:
        return curve
    is_small = curve.r.bit_length() < _LEAST_R_BITS
    if curve.u is None:
        return replace(curve, caution=curve.caution or _TOO_SMALL * is_small)
    is_small |= curve.p.bit_length() < _LEAST_P_BITS
    return replace(
        curve,
        caution=curve.caution or _TOO_SMALL * is_small,
        security=curve.security or _built_in_security().get((curve.family, curve.u), ""),
    )


@cache
def _built_in_security() -> dict[tuple[str, int | None], str]:
    entries = (found for found in _built_in().all() if "security" in found[1].pairs())
    curves = (_read(*found, test_primes=False) for found in entries)
    return {(curve.family, curve.u): curve.security for curve in curves if curve.u}
