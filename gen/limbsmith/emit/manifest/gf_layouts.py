"""How a manifest records the layouts of GF(2^m) and GF(3^m)."""

from collections.abc import Mapping

from limbsmith.kernels.gf.choice import GfChoice
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.curve import Curve
from limbsmith.spec.spelling.polynomials import polynomial_text
from limbsmith.spec.target import Target

_CODES = {2: ["coefficient is 1"], 3: ["coefficient is not 0", "coefficient is 2"]}
_LANE_BITS, _LANES, _LEAST_WORDS = (32, 64, 128, 256), (1, 2, 4, 8), (1, 2, 4)


def gf_layout(field: GaloisField) -> dict[str, object]:
    return {
        "characteristic": field.p,
        "m": field.m,
        "poly": polynomial_text(field.terms),
        "modulus": [list(term) for term in field.terms],
        "bytes": field.bytes,
        "limb_bits": field.word_bits,
        "limbs": field.limbs,
        "simd": field.simd,
        "planes": _CODES[field.p],
        "words": field.words,
        "least_words": field.least_words,
        "lanes": field.lanes,
        "lane_bits": field.lane_bits,
    }


def gf_layout_from(
    data: Mapping[str, object], key: str, curve: Curve, target: Target, choice: GfChoice
) -> GaloisField:
    """Return the layout as it is recorded, which a later release might not choose."""
    record, is_lanes = data.get(key), key == "lanes_field"
    if not isinstance(record, dict):
        raise ValueError(f"`{key}` is missing")
    if not curve.terms:
        raise ValueError("`spec` has no `poly`")

    def number(name: str, allowed: tuple[int, ...]) -> int:
        value = record.get(name)
        if type(value) is not int or value not in allowed:
            raise ValueError(f"`{name}` of `{key}` is not one of {list(allowed)}")
        return value

    field = GaloisField(
        curve.p,
        target.word_bits,
        stem="gfv" if is_lanes else "gf",
        terms=curve.terms,
        simd="horizontal" if choice.simd == "vertical" and not is_lanes else choice.simd,
        lane_bits=number("lane_bits", (target.word_bits,) if choice.simd == "none" else _LANE_BITS),
        lanes=number("lanes", _LANES[1:] if is_lanes else _LANES[:1]),
        least_words=number("least_words", _LEAST_WORDS),
    )
    if record != gf_layout(field) or not field.span:
        raise ValueError(f"`{key}` does not agree with `spec`, `simd` and `resolved_target`")
    return field
