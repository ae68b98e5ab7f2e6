"""The hot operations of a pairing, each once, for any prime, beta, xi and twist."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import gcd

from limbsmith.kernels.fused.expressions import (
    Choose,
    Expression,
    Results,
    Row,
    constant,
    reduced,
    zero,
)
from limbsmith.maths.pairing.curve import PairingCurve

_LARGEST_FACTOR = 1 << 15  # that a product of halfwords can take


@dataclass(frozen=True)
class Tower:
    curve: PairingCurve
    choose: Choose

    def xi(self, a: Expression) -> Expression:
        return a.times(self.curve.xi)

    def v(self, a: Row) -> Row:
        return self.xi(a[2]), a[0], a[1]

    @property
    def d_type(self) -> bool:
        return self.curve.twist == "D"


def _add(a: Row, b: Row) -> Row:
    return [x + y for x, y in zip(a, b, strict=True)]


def _sub(a: Row, b: Row) -> Row:
    return [x - y for x, y in zip(a, b, strict=True)]


def _reduced(a: Row) -> Row:
    return list(map(reduced, a))


def _cross(t: Tower, a: Row, b: Row, products: Row, j: int, k: int) -> Expression:
    """Return aj bk + ak bj, given the products aj bj and ak bk."""
    if t.choose("Karatsuba", "sums of products"):
        return (a[j] + a[k]) * (b[j] + b[k]) - products[j] - products[k]
    return a[j] * b[k] + a[k] * b[j]


def fp6_product(t: Tower, a: Row, b: Row) -> Row:
    same = [x * y for x, y in zip(a, b, strict=True)]
    return (
        same[0] + t.xi(_cross(t, a, b, same, 1, 2)),
        _cross(t, a, b, same, 0, 1) + t.xi(same[2]),
        _cross(t, a, b, same, 0, 2) + same[1],
    )


def _sparse_product(t: Tower, a: Row, b: Row) -> Row:
    """Return a (b0 + b1 v)."""
    same = a[0] * b[0], a[1] * b[1]
    return same[0] + t.xi(a[2] * b[1]), _cross(t, a, b, same, 0, 1), same[1] + a[2] * b[0]


def _joined(t: Tower, low: Row, high: Row, both: Row) -> Results:
    odd = _reduced(_sub(_sub(both, low), high))
    return {"r": [*_reduced(_add(low, t.v(high))), *odd]}


def fp12_mul(t: Tower, a: Row, b: Row) -> Results:
    low, high = fp6_product(t, a[:3], b[:3]), fp6_product(t, a[3:], b[3:])
    return _joined(t, low, high, fp6_product(t, _add(a[:3], a[3:]), _add(b[:3], b[3:])))


def fp12_sqr(t: Tower, a: Row) -> Results:
    cross = fp6_product(t, a[:3], a[3:])
    early = t.choose("a0 a1 reduced first", "a0 a1 kept wide")
    cross = _reduced(cross) if early else cross
    both = fp6_product(t, _add(a[:3], a[3:]), _add(a[:3], t.v(a[3:])))
    even = _sub(_sub(_reduced(both) if early else both, cross), t.v(cross))
    odd = [2 * x for x in (cross if early else _reduced(cross))]
    return {"r": [*(even if early else _reduced(even)), *odd]}


def fp12_mul_line(t: Tower, a: Row, line: Row) -> Results:
    y, x, c = line
    if t.d_type:
        low, high = [part * y for part in a[:3]], _sparse_product(t, a[3:], (x, c))
        return _joined(t, low, high, _sparse_product(t, _add(a[:3], a[3:]), (y + x, c)))
    even, odd = _sparse_product(t, a[:3], (c, x)), [part * y for part in t.v(a[3:])]
    return _joined(t, even, odd, _sparse_product(t, _add(a[:3], a[3:]), (c, x + y)))


def fp12_mul_affine_line(t: Tower, a: Row, line: Row) -> Results:
    even, odd, factor = a[:3], a[3:], line[1:] if t.d_type else line[:0:-1]
    low, high = (_sparse_product(t, half, factor) for half in (even, odd))
    if t.d_type:
        return {"r": [*_add(_reduced(t.v(high)), even), *_add(_reduced(low), odd)]}
    by_v2 = t.xi(odd[1]), t.xi(odd[2]), odd[0]
    return {"r": [*_add(_reduced(low), by_v2), *_add(_reduced(high), t.v(even))]}


def fp12_mul_lines(t: Tower, a: Row, b: Row) -> Results:
    yy, xx, cc = same = [x * y for x, y in zip(a, b, strict=True)]
    yx, yc, xc = (reduced(_cross(t, a, b, same, j, k)) for j, k in ((0, 1), (0, 2), (1, 2)))
    if t.d_type:
        return {"r": [reduced(yy + t.xi(cc)), reduced(xx), xc, yx, yc, zero()]}
    return {"r": [reduced(cc + t.xi(yy)), xc, reduced(xx), zero(), yc, yx]}


def _fp4_square(t: Tower, a: Expression, b: Expression) -> Row:
    """Return a^2 + xi b^2, and 2 a b."""
    if t.choose("three squares", "two products"):
        aa, bb, both = a * a, b * b, a + b
        return aa + t.xi(bb), both * both - aa - bb
    ab = a * b
    return (a + b) * (a + t.xi(b)) - ab - t.xi(ab), 2 * ab


def fp12_compressed_sqr(t: Tower, a: Row, factor: int = 1) -> Results:
    _, g2, g4, g1, _, g5 = a
    (s0, s1), (t0, t1) = _fp4_square(t, g1, g4), _fp4_square(t, g2, g5)
    # In the order in which the next square will need them.
    g1, g4 = factor * reduced(t.xi(t1)) + 2 * g1, factor * reduced(t0) - 2 * g4
    g2, g5 = factor * reduced(s0) - 2 * g2, factor * reduced(s1) + 2 * g5
    return {"r": [None, g2, g4, g1, None, g5]}


def fp12_cyclotomic_sqr(t: Tower, a: Row) -> Results:
    s0, s1 = _fp4_square(t, a[0], a[4])
    g0, g3 = 3 * reduced(s0) - 2 * a[0], 3 * reduced(s1) + 2 * a[4]
    _, g2, g4, g1, _, g5 = fp12_compressed_sqr(t, a, 3)["r"]
    return {"r": [g0, g2, g4, g1, g3, g5]}


def _times_3b(t: Tower, a: Expression) -> Expression:
    """Return 3 b' a, for a wide a."""
    k0, k1 = t.curve.twist_3b
    if max(abs(k0), abs(k1), abs(k1 * t.curve.beta)) >= _LARGEST_FACTOR:
        return reduced(reduced(a) * constant((k0, k1)))
    scale = gcd(k0, k1)
    return scale * reduced(a.times((k0 // scale, k1 // scale)))


def tangent_and_double(t: Tower, pair: Row) -> Results:
    px, py, _, _, x, y, z = pair
    yy, zz, xx = y * y, z * z, x * x
    if t.choose("X Y and Y Z from squares", "X Y and Y Z as products"):
        x_y, y_z = x + y, y + z
        a, h = reduced(x_y * x_y - xx - yy).half(), reduced(y_z * y_z - yy - zz)
    else:
        a, h = reduced(x * y), 2 * reduced(y * z)
    b, e = reduced(yy), _times_3b(t, zz)
    line = h, reduced((3 * reduced(xx)) * px), reduced((b - e) * py)
    g = (b + 3 * e).half()
    point = reduced(a * (b - g)), reduced(g * g - 3 * (e * e)), reduced(b * h)
    return {"line": line, "pair": [*[None] * 4, *point]}


def chord_and_add(t: Tower, pair: Row) -> Results:
    px, py, qx, qy, x, y, z = pair
    rise, run = y - reduced(qy * z), x - reduced(qx * z)
    line = run, reduced(rise * px), reduced(reduced(rise * qx - run * qy) * py)
    square = reduced(run * run)
    g, e = reduced(x * square), reduced(run * square)
    h = reduced(reduced(rise * rise) * z) + e - 2 * g
    point = reduced(run * h), reduced(rise * (g - h) - y * e), reduced(z * e)
    return {"line": line, "pair": [*[None] * 4, *point]}


def jacobian_double(t: Tower, a: Row) -> Results:
    x, y, z = a
    slope, s = (3 * reduced(x * x)).half(), reduced(y * y)
    z3, xs = reduced(y * z), reduced(x * s)
    x3 = reduced(slope * slope) - 2 * xs
    return {"r": [x3, reduced(slope * (xs - x3) - s * s), z3]}


def jacobian_add_quick(t: Tower, a: Row, b: Row) -> Results:
    x, y, z = a
    zz = reduced(z * z)
    run, rise = reduced(b[0] * zz) - x, reduced(reduced(b[1] * z) * zz) - y
    square, z3 = reduced(run * run), reduced(z * run)
    cube, xs = reduced(run * square), reduced(x * square)
    x3 = reduced(rise * rise) - cube - 2 * xs
    return {"r": [x3, reduced(rise * (xs - x3) - y * cube), z3]}


TOWER_FORMULAS: Mapping[str, Callable[..., Results]] = {
    "fp2_mul_xi": lambda t, a: {"r": [t.xi(a[0])]},
    "fp12_mul": fp12_mul,
    "fp12_sqr": fp12_sqr,
    "fp12_mul_line": fp12_mul_line,
    "fp12_compressed_sqr": fp12_compressed_sqr,
    "fp12_cyclotomic_sqr": fp12_cyclotomic_sqr,
    "tangent_and_double": tangent_and_double,
    "chord_and_add": chord_and_add,
    "fp12_mul_affine_line": fp12_mul_affine_line,
    "fp12_mul_lines": fp12_mul_lines,
    "g1_jacobian_double": jacobian_double,
    "g1_jacobian_add_quick": jacobian_add_quick,
    "g2_jacobian_double": jacobian_double,
    "g2_jacobian_add_quick": jacobian_add_quick,
}
