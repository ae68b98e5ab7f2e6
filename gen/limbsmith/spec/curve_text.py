"""One curve as a spec file for people to read and keep."""

import json
import re
from collections.abc import Iterator

from limbsmith.spec.curves import Curve, curve_to_data
from limbsmith.spec.files import FORMAT
from limbsmith.spec.parameter import signed_powers
from limbsmith.spec.wording import spelt

_MOST_POWERS = 10  # past this, u is not sparse


def spec_data(curve: Curve) -> dict[str, object]:
    return {"format": FORMAT, "curves": {curve.id: curve_to_data(curve)}}


def spec_text(curve: Curve) -> str:
    """Return a file that --spec reads back as the same curve."""
    lines = [f"format: {FORMAT}", "curves:", f"  {curve.id}:"]
    remarks = _remarks(curve)
    for key in curve_to_data(curve):
        first, *rest = _lines(key, getattr(curve, key))
        remark = f"  # {remarks[key]}" if key in remarks else ""
        lines += [f"    {line}" for line in (first + remark, *rest)]
    return "\n".join(lines) + "\n"


def _lines(key: str, value: object) -> Iterator[str]:
    if key in ("g1", "g2") and isinstance(value, tuple):
        yield f"{key}:"
        yield from (f"  - {spelt(coordinate)}" for coordinate in value)
    elif isinstance(value, str) and not re.fullmatch(r"\w+", value, re.ASCII):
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
    }
    if curve.u and len(powers := signed_powers(curve.u)) <= _MOST_POWERS:
        terms = (f"{'-' if x < 0 else '+'} 2^{x.bit_length() - 1}" for x in powers)
        text = " ".join(terms).replace("2^0", "1").removeprefix("+ ")
        remarks["u"] = re.sub("^- ", "-", text)
    return remarks
