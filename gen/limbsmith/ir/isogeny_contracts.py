"""What the fused kernels of x-only arithmetic compute, as polynomials in a point's X and Z."""

from limbsmith.ir.fp2_contracts import Meaning, Meanings, Results, Row, Symbol, same


def _squared(x: Symbol) -> Symbol:
    return x * x


def _double(a: Row, u: Symbol, by_v: Symbol | int) -> Row:
    x, z = a
    return _squared(x * x - z * z) * by_v, x * z * (_squared(x - z) * by_v + x * z * u * 4) * 4


def _triple(a: Row, curve: Row) -> Row:
    """From the 3-division polynomial, times V."""

    def division(x: Symbol, z: Symbol) -> Symbol:
        u, v = curve
        xx, zz = x * x, z * z
        return (xx * xx * 3 + xx * zz * 6 - zz * zz) * v + xx * x * z * (u * 16 - v * 8)

    x, z = a
    return x * _squared(division(z, x)), z * _squared(division(x, z))


def _cross(a: Row, plus: Symbol, minus: Symbol) -> Row:
    x, z = a
    return x * (plus + minus) - z * (plus - minus), x * (plus - minus) - z * (plus + minus)


def _add(a: Row, b: Row, difference: Row) -> Row:
    f, g = a[0] * b[0] - a[1] * b[1], a[0] * b[1] - a[1] * b[0]
    return f * f * difference[1] * 4, g * g * difference[0] * 4


def _image3(a: Row, map: Row) -> Row:
    return [x * _squared(y) for x, y in zip(a, _cross(a, *map[:2]), strict=True)]


def _image4(a: Row, map: Row) -> Row:
    f, g = (_squared(x) for x in _cross(a, *map[:2]))
    h = (a[0] * a[0] - a[1] * a[1]) * map[2]
    return f * (f + h), g * (g - h)


def _codomain3(map: Row, kernel: Row) -> Results:
    x, z = kernel
    u, w = (y * t * t * t for y, t in ((x - z, x * 3 + z), (x + z, x * 3 - z)))
    return {"r": [u, u - w], "map": [x + z, x - z, None]}


def _codomain4(map: Row, kernel: Row) -> Results:
    x, z = kernel
    return {"r": [_squared(x * x), _squared(z * z)], "map": [x + z, x - z, z * z * 4]}


def isogeny_meanings() -> Meanings:
    one = same("xz", "ra")
    on_curve, mapped = one | {"curve": "xz_curve"}, one | {"map": "xz_map"}
    yield "xz_double", Meaning("r = 2a", on_curve, lambda a, c: {"r": _double(a, *c)})
    yield "xz_triple", Meaning("r = 3a", on_curve, lambda a, c: {"r": _triple(a, c)})
    for n, image in ((3, _image3), (4, _image4)):
        summary = f"r = the image of a under an isogeny of degree {n}"
        yield f"xz_image{n}", Meaning(summary, mapped, lambda a, m, f=image: {"r": f(a, m)})
    yield (
        "xz_ladder_step",
        Meaning(
            "r = twice the first point of a, and the sum of both",
            same("xz_pair", "ra") | {"difference": "xz", "k": "fp2"},
            lambda a, d, k: {"r": [*_double(a[:2], k[0], 1), *_add(a[:2], a[2:], d)]},
        ),
    )
    yield (
        "xz_add",
        Meaning("r = a + b", same("xz", "rab") | {"difference": "xz"}, lambda *x: {"r": _add(*x)}),
    )
    step = {"r": "xz_curve", "map": "xz_map", "kernel": "xz"}
    for n, codomain in ((3, _codomain3), (4, _codomain4)):
        summary = f"r and map = the codomain and the map of the isogeny of degree {n}"
        yield f"xz_codomain{n}", Meaning(summary, step, codomain)
