"""Entries for hash_g1 and hash_g2 on curves that no standard covers."""

import re

from limbsmith.errors import InputError
from limbsmith.maths.pairing.coordinate_polynomials import Polynomial
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.spec.curves import curve_from_data


def checked(entry):
    return pairing_curve(curve_from_data(entry, "toy", "spec"))


def written(x):
    return list(x.pair) if x.field.degree == 2 else x.pair[0]


def _roots(field, *terms):
    return Polynomial.of(field, (field(0) + x for x in terms)).roots()


def _image(a, b, x, degree):
    """Velu's curve, for the kernel of order 2 or 3 whose points have this x."""
    t = (3 * x**2 + a) * (degree - 1)
    return a - 5 * t, b - 7 * (4 * (x**3 + a * x + b) + x * t)


def swu_entry(entry, group, degree):
    """Return the dual of an isogeny of degree 2 or 3 from the group's curve, or None.

    Z is whatever the refusal of a wrong one proposes.
    """
    b = checked(entry).constant_term(group)
    field, key = b.field, f"hash_g{group}"
    for x in _roots(field, b * (degree - 1) ** 2, 0, 0, 1):
        a2, b2 = _image(field(0), b, x, degree)
        division = (b2, a2, 0, 1) if degree == 2 else (-(a2**2), 12 * b2, 6 * a2, 0, 3)
        for back in _roots(field, *division):
            if not b2 or _image(a2, b2, back, degree) != (field(0), b * degree**6):
                continue
            values = {"A": a2, "B": b2, "Z": field(1), "scale": field(degree)}
            swu = {name: written(value) for name, value in values.items()}
            swu["kernel"] = [written(-back), written(field(1))]
            try:
                checked(entry | {key: swu})
            except InputError as error:
                if advice := re.search(r"Z: (.*) works", str(error)):
                    z = [int(n, 0) for n in re.findall(r"-?\w+", advice[1])]
                    return swu | {"Z": z if group == 2 else z[0]}
    return None
