"""The hot operations of isogeny chains. runtime/isogeny states each formula, with these names."""

from collections.abc import Callable, Mapping

from limbsmith.kernels.fused.expressions import Choose, Expression, Row, reduced


def _square(x: Expression) -> Expression:
    return reduced(x * x)


def _butterfly(a: Expression, b: Expression) -> Row:
    return a + b, a - b


def _cross(choose: Choose, sums: Row, plus: Expression, minus: Expression) -> Row:
    u, v = sums[1] * plus, sums[0] * minus
    if choose("sums after reductions", "sums before reductions"):
        return _butterfly(reduced(u), reduced(v))
    return list(map(reduced, _butterfly(u, v)))


def _doubled(sums: Row, u: Expression, v: Expression | None) -> Row:
    s, d = map(_square, sums)
    t, vd = s - d, reduced(d * v) if v else d
    return reduced(vd * s), reduced(t * (reduced(t * u) + vd))


def _sum(choose: Choose, sums: Row, b: Row, difference: Row) -> Row:
    f, g = map(_square, _cross(choose, sums, *_butterfly(*b)))
    return reduced(f * difference[1]), reduced(g * difference[0])


def triple(choose: Choose, a: Row, curve: Row) -> Row:
    (x, z), (u, v), sums = a, curve, _butterfly(*a)
    s, d = map(_square, sums)
    e = 4 * _square(x) - s - d
    us, wd = reduced(s * u), reduced(d * (u - v))
    f, g = _butterfly(d * wd - s * us, e * (us - wd))
    return reduced(x * _square(reduced(f))), reduced(z * _square(reduced(g)))


def image3(choose: Choose, a: Row, map: Row) -> Row:
    cross = _cross(choose, _butterfly(*a), *map[:2])
    return [reduced(x * _square(y)) for x, y in zip(a, cross, strict=True)]


def image4(choose: Choose, a: Row, map: Row) -> Row:
    sums = _butterfly(*a)
    f, g = (_square(x) for x in _cross(choose, sums, *map[:2]))
    h = reduced(reduced(sums[0] * sums[1]) * map[2])
    return reduced(f * (f + h)), reduced(g * (g - h))


def ladder_step(choose: Choose, a: Row, difference: Row, a24: Row) -> Row:
    sums = _butterfly(*a[:2])
    total = _sum(choose, sums, a[2:], difference)
    return [*_doubled(sums, a24[0], None), *total]


ISOGENY_FORMULAS: Mapping[str, Callable[..., Row]] = {
    "xz_double": lambda choose, a, curve: _doubled(_butterfly(*a), *curve),
    "xz_triple": triple,
    "xz_image3": image3,
    "xz_image4": image4,
    "xz_ladder_step": ladder_step,
    "xz_add": lambda choose, a, b, difference: _sum(choose, _butterfly(*a), b, difference),
}
