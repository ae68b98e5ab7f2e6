"""The keys of an adapter that name a binary or ternary field, and say how it is stored."""

import re
from functools import cache

from limbsmith.diff.adapters.encodings import (
    BUILT_IN,
    ENCODING_KEYS,
    MAX_BYTES,
    Settings,
    count_in,
    encoding_keys,
    overridden,
)
from limbsmith.diff.galois.encoding import (
    BINARY_DIGITS,
    Arrangement,
    GfEncoding,
    Shape,
    gf_encoding,
)
from limbsmith.errors import InputError
from limbsmith.maths.gf.derive import with_gf_keys
from limbsmith.maths.gf.reference import Gf, reference_gf
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import find_curve
from limbsmith.spec.document.nodes import Value, from_data, id_problem
from limbsmith.spec.entries.gf import FIELD_FAMILIES, read_gf_entry
from limbsmith.spec.gf_ring import from_terms
from limbsmith.spec.spelling.polynomials import MOST_M, field_text, read_field
from limbsmith.spec.wording import shown

_BUILT_IN = BUILT_IN | {
    "wide": {"limbs": "2 * n", "form": "plain", "coefficients": "2 * m - 1"},
    "ghash": {"bytes": "auto", "order": "little", "bit_order": "reflected"},
}
_PLANES: dict[str, Arrangement] = {
    "separate": "separate",
    "alternate": "alternate",
    "packed": "packed",
}
_FACTOR = re.compile(r"x\s*(?:\^|\*\*)\s*\(?\s*(-?\d{1,5})\s*\)?|(x)|1")


@cache
def _built_in(id: str) -> Curve | None:
    try:
        return None if id_problem(id) else find_curve(id)
    except InputError:
        return None


def field_in(given: Settings) -> Gf | None:
    """Return None for a prime field. `prime` may be the id of another kind, too."""
    value, poly = given.get("field", given.get("prime")), given.get("poly")
    curve = _built_in(value.text().strip()) if value else None
    if value is None or ("field" not in given and not (curve and curve.m)):
        if poly:
            raise poly.error("a polynomial needs its field, such as 2^163, and no prime.")
        return None
    if "field" in given and "prime" in given:
        raise value.error("give a prime or a field, not both.")
    if curve and not curve.m:
        raise value.error(f"{curve.id} is over a prime field, so give it as the prime.")
    if not curve or poly:
        try:
            p, m = (curve.p, curve.m) if curve else read_field(value.text())
        except InputError as error:
            raise value.error(str(error)) from None
        keys = {"m": from_data(m, value.place), **({"poly": poly} if poly else {})}
        curve = read_gf_entry("field", FIELD_FAMILIES[p], keys, test=True)
    terms = curve.terms or with_gf_keys(curve).terms
    assert terms
    return reference_gf(curve.p, terms)


class GfEncodings:
    """A function's usual encoding, and those that are stated as changes to it."""

    def __init__(
        self, gf: Gf, word_bits: int, settings: Settings, named: Settings, place: Value
    ) -> None:
        self.gf, self._word_bits, self._named = gf, word_bits, named
        self._usual = {x: settings[x] for x in ENCODING_KEYS if x in settings}
        # An argument `p` or `f` is the modulus, as a table.
        modulus = gf.to_int(from_terms(gf.p, gf.terms))
        self.variables = {"p": modulus, "f": modulus, "m": gf.m}
        self.usual = self._read(self._usual, place)
        self.variables |= {"w": 8 * self.usual.word_bytes, "n": self.usual.shape.limbs}

    def find(self, value: Value) -> GfEncoding:
        """Read the name of an encoding, or its keys."""
        own, value = encoding_keys(value, self._named, _BUILT_IN)
        if "bytes" not in own:
            return self._read(overridden(self._usual, own), value)
        packed = {"planes": from_data("packed", value.place)} if self.gf.p == 3 else {}
        return self._read(packed | own, value)

    def _read(self, given: Settings, place: Value) -> GfEncoding:
        p, m, name = self.gf.p, self.gf.m, field_text(self.gf.p, self.gf.m)
        foreign = ("limb_min", "limb_max", "at_least", "below", *("planes", "digits") * (p == 2))
        if strange := [given[x] for x in foreign if x in given]:
            raise strange[0].error(f"this does not apply to {name}.")

        def choice(key: str, kind: str, *known: str) -> str:
            return given[key].choice(kind, known) if key in given else known[0]

        sizes = dict.fromkeys((str(self._word_bits), "8", "16", "32", "64"))
        bits = int(choice("word_bits", "word size", *sizes))
        planes = _PLANES[choice("planes", "arrangement", *_PLANES)]
        each = 2 if p == 3 and planes == "packed" else 1  # bits of a limb for a coefficient
        radix = count_in(given["limb_bits"], {"w": bits}, bits) if "limb_bits" in given else bits
        if radix % each:
            raise given["limb_bits"].error(
                "a packed coefficient takes 2 bits, so this must be even."
            )
        width, stated = radix // each, given.get("coefficients")
        whole = bool(stated and stated.text().strip().lower() == "any")
        count = count_in(stated, self.variables, 2 * MOST_M) if stated and not whole else m
        limbs = -(-count // width)
        if "limbs" in given and given["limbs"].text().strip() != "auto":
            limbs = count_in(given["limbs"], self.variables, MAX_BYTES * 8 // bits)
        if limbs * width < count:
            raise given["limbs"].error(f"these hold {limbs * width} coefficients, not {count}.")
        if count < m:
            raise given["coefficients"].error(f"an element of {name} has {m} coefficients.")
        shape = Shape(
            p,
            min(limbs * width, 2 * MOST_M) if whole else count,
            bits // 8,
            limbs,
            limb_digits=width * (radix < bits),
            highest_first=choice("order", "order", "little", "big") == "big",
            reflected=choice("bit_order", "bit order", "normal", "reflected") == "reflected",
            planes=planes,
            digits=_digits(given.get("digits")),
            shift=_shift(given, limbs * width),
        )
        return gf_encoding(shape)


def _digits(value: Value | None) -> tuple[int, ...]:
    if value is None:
        return BINARY_DIGITS
    codes = tuple(int(x.choice("code", ("0", "1", "2", "3"))) for x in value.items())
    if len(codes) != 3 or len(set(codes)) != 3:
        raise value.error("expected the three different codes of 0, 1 and 2, such as [0, 1, 3].")
    return codes


def _shift(given: Settings, capacity: int) -> int:
    form = given["form"].choice("form", ["plain", "montgomery"]) if "form" in given else "plain"
    if "factor" not in given:
        return capacity if form == "montgomery" else 0
    text = given["factor"].text().strip().lower()
    if not (match := _FACTOR.fullmatch(text)):
        raise given["factor"].error(f"expected a power of x, but found '{shown(text)}'.")
    return int(match[1] or bool(match[2]))
