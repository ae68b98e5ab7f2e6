"""Weierstrass and Montgomery curves that are not built in, each with some unusual property.

The orders below 2^17 were found by counting points.
"""


def _weierstrass(p, a, b, g, r):
    return {"family": "weierstrass", "p": p, "a": a, "b": b, "g": g, "r": r}


def _montgomery(p, a, x, r):
    return {"family": "montgomery", "p": p, "A": a, "x": x, "r": r}


CURVES = {
    "long_order": _weierstrass(65521, 29457, 30950, [0, 36314], 65699),
    "cofactor_8": _weierstrass(65521, -3, 51690, [58135, 35345], 8221),
    "cofactor_3": _weierstrass(65521, 13759, 6152, [8936, 22948], 21841),
    "zero_b": _weierstrass(1019, 499, 0, [424, 323], 17),
    "order_3": _weierstrass(7, 0, 4, [0, 2], 3),
    "anomalous": _weierstrass(67, 29, 14, [0, 58], 67),
    "ladder_cofactor_12": _montgomery(65521, 60439, 32936, 5441),
    "ladder_order_3": _montgomery(11, 5, 3, 3),
    # Supersingular, so it has p + 1 points.
    "ladder_94": _montgomery(
        "2^94 - 105", 6, "15339223836907150353050378164", "34547967328134522427939"
    ),
}
