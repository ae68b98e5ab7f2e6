"""One curve as a spec file for people to read and keep."""

import json
import re
import textwrap
from collections.abc import Iterator
from math import prod

from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import curve_to_data
from limbsmith.spec.document.files import FORMAT
from limbsmith.spec.families import ORDINARY_FAMILIES
from limbsmith.spec.parameter import signed_powers
from limbsmith.spec.spelling.polynomials import field_text
from limbsmith.spec.wording import spelt

_MOST_POWERS = 10  # past this, u is not sparse
_LIST_WIDTH = 92
_COLUMN_KEYS = (  # an item to a line
    *("g", "g1", "g2", "basis_a", "basis_b"),
    *("kernel", "x_num", "x_den", "y_num", "y_den"),
)


def spec_data(curve: Curve) -> dict[str, object]:
    return {"format": FORMAT, "curves": {curve.id: curve_to_data(curve)}}


def spec_text(curve: Curve) -> str:
    """Return a file that --spec reads back as the same curve."""
    lines = [f"format: {FORMAT}", "curves:", f"  {curve.id}:"]
    remarks = _remarks(curve)
    for key in curve_to_data(curve):
        first, *rest = _lines(key, curve.value(key))
        remark = f"  # {remarks[key]}" if key in remarks else ""
        lines += [f"    {line}" for line in (first + remark, *rest)]
    return "\n".join(lines) + "\n"


def _lines(key: str, value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield f"{key}:"
        yield from (f"  {line}" for item in value.items() for line in _lines(*item))
    elif key in _COLUMN_KEYS and isinstance(value, tuple):
        yield f"{key}:"
        yield from (f"  - {spelt(coordinate)}" for coordinate in value)
    elif key == "ells" and len(spelt(value)) > _LIST_WIDTH:
        yield f"{key}:"
        yield from textwrap.wrap(
            spelt(value), _LIST_WIDTH, initial_indent="  ", subsequent_indent="   "
        )
    elif isinstance(value, str) and key != "poly" and not re.fullmatch(r"\w+", value, re.ASCII):
        yield f"{key}: {json.dumps(value, ensure_ascii=False)}"
    else:
        yield f"{key}: {spelt(value)}"


def _remarks(curve: Curve) -> dict[str, str]:
    remarks = {
        "p": f"{curve.p.bit_length()} bits",
        "r": f"{(curve.r or 0).bit_length()} bits",
        "b": "y^2 = x^3 + b",
        "beta": "Fp2 = Fp[i] / (i^2 - beta)",
        "xi": "Fp6 = Fp2[v] / (v^3 - xi), Fp12 = Fp6[w] / (w^2 - v)",
        "twist": f"y^2 = x^3 + b {'/ xi' if curve.twist == 'D' else 'xi'}",
        "A": "y^2 = x^3 + A x^2 + x, over Fp2 = Fp[i] / (i^2 + 1)",
        "hash_g1": "simplified SWU on y^2 = x^3 + A x + B, then an isogeny (RFC 9380)",
        "basis_a": "x(P), x(Q) and x(P - Q), of order 2^ea",
        "basis_b": "the same, of order 3^eb",
    }
    if curve.family in ORDINARY_FAMILIES:
        remarks["b"] = "y^2 = x^3 + a x + b"
        remarks["A"] = f"{'B ' * bool(curve.b)}y^2 = x^3 + A x^2 + x"
        remarks["h"] = "the curve has h r points"
    if curve.m:
        remarks["m"] = field_text(curve.p, curve.m)
        remarks["h"] = "the curve has h r points"
    if curve.ea and curve.eb:
        f = (curve.p + 1 >> curve.ea) // 3**curve.eb
        remarks["p"] += f": {f'{spelt(f)} * ' * (f > 1)}2^{curve.ea} * 3^{curve.eb} - 1"
    if curve.ells:
        remarks["p"] += f": {spelt((curve.p + 1) // prod(curve.ells))} * (the product of ells) - 1"
    if curve.u and len(powers := signed_powers(curve.u)) <= _MOST_POWERS:
        terms = (f"{'-' if x < 0 else '+'} 2^{x.bit_length() - 1}" for x in powers)
        text = " ".join(terms).replace("2^0", "1").removeprefix("+ ")
        remarks["u"] = re.sub("^- ", "-", text)
    return remarks
