"""The simplified SWU map of a spec: a curve E', its Z, and an isogeny to the group's curve."""

from collections.abc import Callable
from dataclasses import dataclass

import gmpy2

from limbsmith.errors import InputError
from limbsmith.maths.pairing.coordinate_polynomials import Polynomial
from limbsmith.maths.pairing.coordinates import Coordinate, CoordinateField
from limbsmith.spec.curve import Curve, SwuEntry, nearest_residue
from limbsmith.spec.wording import spelt

_Error = Callable[[str, str], InputError]  # for a key within the entry, and a message
_Fractions = tuple[Polynomial, Polynomial, Polynomial, Polynomial]
_MOST_TRIES = 500  # about one candidate in twelve is a Z, if E' has any


@dataclass(frozen=True)
class SwuMap:
    """E' is y^2 = x^3 + a x + b. The isogeny gives (x_num / x_den, y y_num / y_den)."""

    a: Coordinate
    b: Coordinate
    z: Coordinate
    x_num: Polynomial
    x_den: Polynomial
    y_num: Polynomial
    y_den: Polynomial


def checked_swu(curve: Curve, key: str, entry: SwuEntry, target_b: Coordinate) -> SwuMap:
    """Raises InputError unless `entry` maps onto y^2 = x^3 + target_b as RFC 9380 requires."""

    def error(part: str, message: str) -> InputError:
        return curve.error(f"{key}.{part}" if part else key, message)

    field = target_b.field
    a, b, z = field(entry.A), field(entry.B), field(entry.Z)
    for name, value in (("A", a), ("B", b)):
        if not value:
            raise error(name, "the simplified SWU map needs a curve with neither A nor B zero.")
    if not 4 * a**3 + 27 * b**2:
        raise error("B", "y^2 = x^3 + A x + B is singular.")
    cubic = Polynomial(field, (b, a, field(0), field(1)))
    if problem := _z_problem(cubic, z):
        raise error("Z", f"{problem}.{_advice_on_z(cubic)}")
    fractions = _from_kernel(cubic, entry, error) if entry.kernel else _given(field, entry)
    _check_isogeny(cubic, target_b, fractions, bool(entry.kernel), error)
    assert curve.r
    if fractions[0].degree % curve.r == 0:
        raise error("", "the isogeny's degree is a multiple of r, so it could miss the subgroup.")
    return SwuMap(a, b, z, *fractions)


def _z_problem(cubic: Polynomial, z: Coordinate) -> str:
    """The four conditions of the RFC's section 6.6.2."""
    b, a = cubic.terms[:2]
    if z.is_square:
        return "it must not be a square"
    if not z + 1:
        return "it must not be -1"
    if not _is_irreducible(a, b - z):
        return "x^3 + A x + B - Z must be irreducible, and is not"
    if not cubic(b / (z * a)).is_square:
        return "B / (Z A) must be the x of a point of y^2 = x^3 + A x + B, and is not"
    return ""


def _is_irreducible(a: Coordinate, c: Coordinate) -> bool:
    """For x^3 + a x + c. As p = 1 mod 3, Cardano's formula must fail at its cube root."""
    p, radicand = a.field.fp2.p, c**2 / 4 + a**3 / 27
    if not radicand or not radicand.is_square:
        return False
    return bool(gmpy2.powmod((radicand.root() - c / 2).norm, (p - 1) // 3, p) != 1)


def _advice_on_z(cubic: Polynomial) -> str:
    """By the search of the RFC's appendix H.2."""
    field = cubic.field
    for n in range(_MOST_TRIES):
        step = field((n, field.degree - 1))
        if z := next((x for x in (step, -step) if not _z_problem(cubic, x)), None):
            pair = tuple(nearest_residue(x, field.fp2.p) for x in z.pair)
            return f"\n  Z: {spelt(pair if field.degree == 2 else pair[0])} works."
    return ""


def _given(field: CoordinateField, entry: SwuEntry) -> _Fractions:
    lists = entry.x_num, entry.x_den, entry.y_num, entry.y_den
    x_num, x_den, y_num, y_den = (Polynomial.of(field, map(field, x)) for x in lists)
    return x_num, x_den, y_num, y_den


def _from_kernel(cubic: Polynomial, entry: SwuEntry, error: _Error) -> _Fractions:
    """Velu's isogeny, followed by (x, y) -> (x / scale^2, y / scale^3).

    Let d have a root for each of the n - 1 finite points of the kernel, s be their sum, and f be
    the cubic. Then x goes to n x - s - f' d' / d - 2 f (d' / d)', and y to y times its derivative.
    """
    field = cubic.field
    kernel, scale = Polynomial.of(field, map(field, entry.kernel)).monic(), field(entry.scale or 1)
    if kernel.degree < 1 or kernel.gcd(kernel.derivative()).degree:
        raise error("kernel", "it must have each x of the kernel's points as a root, once.")
    d = kernel * kernel // kernel.gcd(cubic)  # a point of order 2 is alone with its x
    slope = d.derivative()
    line = Polynomial.of(field, (d.terms[-2], field(d.degree + 1)))
    bend = (slope.derivative() * d - slope * slope) * cubic // d
    x_num = line * d - cubic.derivative() * slope - bend * 2
    y_num = x_num.derivative() * kernel - x_num * (slope * kernel // d)
    over = field(1) / scale
    return x_num * over**2, d, y_num * over**3, d * kernel


def _check_isogeny(
    cubic: Polynomial, target_b: Coordinate, fractions: _Fractions, compact: bool, error: _Error
) -> None:
    """A rational map between elliptic curves that keeps infinity is a homomorphism."""
    x_num, x_den, y_num, y_den = fractions
    if x_num.degree != x_den.degree + 1:
        raise error(
            "kernel" if compact else "x_num",
            f"x_num has degree {x_num.degree} and x_den {x_den.degree}, but an isogeny's x_num has "
            "one more.\n  List the coefficients from degree 0 up, with the leading 1.",
        )
    denominator = x_den * x_den * x_den
    left = cubic * y_num * y_num * denominator
    if left != (x_num * x_num * x_num + denominator * target_b) * y_den * y_den:
        suspects = "A, B, kernel and scale" if compact else "A, B and the four polynomials"
        raise error(
            "",
            "the isogeny does not take y^2 = x^3 + A x + B to the group's curve.\n"
            f"  Check {suspects}, and that the entry's b, beta, xi and twist are theirs.",
        )
    for name, top, bottom in (("x", x_num, x_den), ("y", y_num, y_den)):
        if top.gcd(bottom).degree:
            key = "kernel" if compact else f"{name}_num"
            raise error(key, f"{name}_num and {name}_den have a common factor. Divide it out.")
