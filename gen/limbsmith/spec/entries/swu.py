"""The keys hash_tag, hash_g1 and hash_g2. maths.pairing.swu checks what the last two mean."""

import re
from collections.abc import Mapping

from limbsmith.spec.curve import Scalar, SwuEntry, nearest_residue
from limbsmith.spec.document.nodes import Value
from limbsmith.spec.entries.pairs import two_items
from limbsmith.spec.spelling.numbers import number_in
from limbsmith.spec.wording import shown

_CURVE_KEYS, _COMPACT_KEYS = ("A", "B", "Z"), ("kernel", "scale")
_FRACTION_KEYS = ("x_num", "x_den", "y_num", "y_den")
_MOST_TERMS = {"kernel": 32, "x_num": 64, "x_den": 64, "y_num": 96, "y_den": 96}  # to degree 63
_TAG = re.compile(r"[A-Za-z0-9.-]{1,32}")


def read_hash_tag(value: Value, _p: int) -> str:
    if not _TAG.fullmatch(tag := value.text().strip()):
        raise value.error(
            f"'{shown(tag)}' cannot begin the id of a suite.\n"
            "  Use 1 to 32 ASCII letters, digits, dots and hyphens, such as BLS12381."
        )
    return tag


def swu_places(given: Mapping[str, Value]) -> dict[str, str]:
    """Return where each key within hash_g1 and hash_g2 was written, by its dotted name."""
    groups = {x: _fields(given[x]) for x in ("hash_g1", "hash_g2") if x in given}
    return {f"{x}.{key}": value.place for x, keys in groups.items() for key, value in keys.items()}


def _fields(value: Value) -> dict[str, Value]:
    return value.fields([*_CURVE_KEYS, *_COMPACT_KEYS, *_FRACTION_KEYS])


def read_swu(value: Value, p: int, degree: int) -> SwuEntry:
    given = _fields(value)
    compact = given.keys().isdisjoint(_FRACTION_KEYS)
    if not compact and not given.keys().isdisjoint(_COMPACT_KEYS):
        raise value.error("give either kernel and scale, or x_num, x_den, y_num and y_den.")
    value.require(given, (*_CURVE_KEYS, *(_COMPACT_KEYS if compact else _FRACTION_KEYS)))

    def residue(item: Value) -> int:
        if abs(number := number_in(item)) >= p:
            raise item.error(f"a number is not below p. Reduced mod p, it is {number % p:#x}.")
        small = nearest_residue(number, p)
        return small if small.bit_length() < p.bit_length() // 2 else number % p

    def scalar(item: Value) -> Scalar:
        if degree == 1:
            return residue(item)
        c0, c1 = two_items(item, "[c0, c1] for c0 + c1 i")
        return residue(c0), residue(c1)

    def nonzero(item: Value, what: str) -> Scalar:
        if (number := scalar(item)) in (0, (0, 0)):
            raise item.error(f"{what} cannot be 0.")
        return number

    def polynomial(key: str) -> tuple[Scalar, ...]:
        if key not in given:
            return ()
        if not 0 < len(items := given[key].items()) <= _MOST_TERMS[key]:
            raise given[key].error(
                f"expected 1 to {_MOST_TERMS[key]} coefficients, but found {len(items)}."
            )
        return *map(scalar, items[:-1]), nonzero(items[-1], "the last coefficient, which leads,")

    a, b, z = (scalar(given[x]) for x in _CURVE_KEYS)
    scale = nonzero(given["scale"], "it") if compact else None
    return SwuEntry(a, b, z, polynomial("kernel"), scale, *map(polynomial, _FRACTION_KEYS))
