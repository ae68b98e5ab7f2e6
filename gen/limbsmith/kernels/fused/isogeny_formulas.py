"""The hot operations of isogeny chains. runtime/isogeny states each formula, with these names."""

from collections.abc import Callable, Mapping

from limbsmith.kernels.fused.expressions import Choose, Expression, Results, Row, reduced


def _square(x: Expression) -> Expression:
    return reduced(x * x)


def _butterfly(a: Expression, b: Expression) -> Row:
    return a + b, a - b


def _cross(choose: Choose, sums: Row, plus: Expression, minus: Expression) -> Row:
    u, v = plus * sums[1], minus * sums[0]
    if choose("sums after reductions", "sums before reductions"):
        return _butterfly(reduced(u), reduced(v))
    return list(map(reduced, _butterfly(u, v)))


def _doubled(sums: Row, u: Expression, v: Expression | None) -> Row:
    s, d = map(_square, sums)
    t, vd = s - d, reduced(d * v) if v else d
    return reduced(s * vd), reduced((reduced(u * t) + vd) * t)


def _sum(choose: Choose, sums: Row, b: Row, difference: Row) -> Row:
    f, g = map(_square, _cross(choose, sums, *_butterfly(*b)))
    return reduced(f * difference[1]), reduced(g * difference[0])


def _squares(a: Row, sums: Row) -> Row:
    """Return s, d and 2 (X^2 - Z^2)."""
    s, d = map(_square, sums)
    return s, d, 4 * _square(a[0]) - s - d


def triple(choose: Choose, a: Row, curve: Row) -> Results:
    (u, v), (s, d, e) = curve, _squares(a, _butterfly(*a))
    us, wd = reduced(u * s), reduced((u - v) * d)
    if choose("sums after reductions", "sums before reductions"):
        both = _butterfly(reduced(wd * d) - reduced(us * s), reduced(e * (us - wd)))
    else:
        both = list(map(reduced, _butterfly(wd * d - us * s, e * (us - wd))))
    return {"r": [reduced(x * _square(y)) for x, y in zip(a, both, strict=True)]}


def codomain3(choose: Choose, map: Row, kernel: Row) -> Results:
    sums = _butterfly(*kernel)
    s, d, e = _squares(kernel, sums)
    u, w = (reduced((x + e) * (x + 2 * e + 4 * y)) for x, y in ((d, s), (s, d)))
    return {"r": [u, u - w], "map": [*_butterfly(*kernel), None]}


def codomain4(choose: Choose, map: Row, kernel: Row) -> Results:
    xx, zz = (_square(x) for x in kernel)
    return {"r": [_square(xx), _square(zz)], "map": [*_butterfly(*kernel), 4 * zz]}


def image3(choose: Choose, a: Row, map: Row) -> Results:
    cross = _cross(choose, _butterfly(*a), *map[:2])
    return {"r": [reduced(x * _square(y)) for x, y in zip(a, cross, strict=True)]}


def image4(choose: Choose, a: Row, map: Row) -> Results:
    sums = _butterfly(*a)
    f, g = (_square(x) for x in _cross(choose, sums, *map[:2]))
    h = reduced(reduced(sums[0] * sums[1]) * map[2])
    return {"r": [reduced(f * (f + h)), reduced(g * (g - h))]}


def ladder_step(choose: Choose, a: Row, difference: Row, a24: Row) -> Results:
    sums = _butterfly(*a[:2])
    doubled = _doubled(sums, a24[0], None)
    return {"r": [*doubled, *_sum(choose, sums, a[2:], difference)]}


ISOGENY_FORMULAS: Mapping[str, Callable[..., Results]] = {
    "xz_double": lambda choose, a, curve: {"r": _doubled(_butterfly(*a), *curve)},
    "xz_triple": triple,
    "xz_image3": image3,
    "xz_image4": image4,
    "xz_ladder_step": ladder_step,
    "xz_add": lambda choose, a, b, difference: {"r": _sum(choose, _butterfly(*a), b, difference)},
    "xz_codomain3": codomain3,
    "xz_codomain4": codomain4,
}
