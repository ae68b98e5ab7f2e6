"""Isogenies by chords, tangents and Velu's sums, on affine Weierstrass curves.

No x-only or Montgomery formula takes a step here, so none is shared with the runtime. A Montgomery
model is made once, at the end of a chain, by a change of variable.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from math import prod

from limbsmith.maths.isogeny.reference_fp2 import Element

Abscissa = Element | None  # of a point and its negative. None is the identity
_Point = tuple[Element, Element] | None

# Up to here points are counted. Above 457, orders of points settle a curve's own (Mestre).
_LARGEST_COUNTED = 2000
_WITNESS_BITS = 512  # of all the points whose orders are tested, together


@dataclass(frozen=True)
class Cubic:
    """The curves B y^2 = x^3 + a2 x^2 + a4 x + a6. An x has y = 1 where B is the cubic's value."""

    a2: Element
    a4: Element
    a6: Element

    def value(self, x: Element) -> Element:
        return ((x + self.a2) * x + self.a4) * x + self.a6

    def derivative(self, x: Element) -> Element:
        return (3 * x + 2 * self.a2) * x + self.a4

    @property
    def discriminant(self) -> Element:
        a, b, c = self.a2, self.a4, self.a6
        return (a * b) ** 2 - 4 * b**3 - 4 * a**3 * c + 18 * a * b * c - 27 * c**2

    @property
    def j(self) -> Element:
        return 256 * (self.a2**2 - 3 * self.a4) ** 3 / self.discriminant

    def multiply(self, x: Abscissa, k: int) -> Abscissa:
        point, twist = self._lift(x)
        return _x(self._multiple(point, k, twist))

    def combine(self, triple: Sequence[Abscissa], k: int) -> Abscissa:
        """Return x(P + [k]Q), given x(P), x(Q) and x(P - Q). k may be negative."""
        first, second, difference = triple
        if first is None or second is None:
            return first if second is None else self.multiply(second, k)
        if difference is None:
            return self.multiply(first, k + 1)
        q, twist = self._lift(second)
        if not self.value(second):
            return difference if k % 2 else first
        # The chord through P and -Q gives B (yP + yQ)^2, and here yQ = 1.
        square = (difference + self.a2 + first + second) * (first - second) ** 2
        p = first, (square - self.value(first) - twist) / (2 * twist)
        return _x(self._add(p, self._multiple(q, k, twist), twist))

    def half_of_group(self, x: Abscissa, order: int) -> list[Element] | None:
        """Return x([i]K) for 0 < i <= order / 2, or None unless K has just that order."""
        point, twist = self._lift(x)
        multiple, found = point, []
        for _ in range(order // 2):
            if multiple is None or (not multiple[1] and order != 2):
                return None
            found.append(multiple[0])
            multiple = self._add(multiple, point, twist)
        closes = _x(multiple) == (None if order == 2 else found[-1])
        return found if closes and len(set(found)) == len(found) else None

    def _lift(self, x: Abscissa) -> tuple[_Point, Element]:
        one = Element(self.a2.p, 1)
        if x is None:
            return None, one
        return ((x, one), twist) if (twist := self.value(x)) else ((x, one - 1), one)

    def _add(self, first: _Point, second: _Point, twist: Element) -> _Point:
        if first is None or second is None:
            return first or second
        (x1, y1), (x2, y2) = first, second
        if x1 != x2:
            slope = (y2 - y1) / (x2 - x1)
        elif both := y1 + y2:
            slope = self.derivative(x1) / (twist * both)
        else:
            return None
        x3 = twist * slope * slope - self.a2 - x1 - x2
        return x3, slope * (x1 - x3) - y1

    def _multiple(self, point: _Point, k: int, twist: Element) -> _Point:
        base, total = point if k >= 0 else point and (point[0], -point[1]), None
        for bit in f"{abs(k):b}":
            total = self._add(total, total, twist)
            total = self._add(total, base, twist) if bit == "1" else total
        return total


def _x(point: _Point) -> Abscissa:
    return None if point is None else point[0]


def montgomery(a: Element) -> Cubic:
    return Cubic(a, Element(a.p, 1), Element(a.p, 0))


def curve_through(triple: Sequence[Element]) -> Cubic | None:
    """x(P - Q) is a root of a quadratic that is linear in A. None: an x is 0, or it is singular."""
    s, t, x = triple
    if not (s and t and x):
        return None
    rest = (x * (s - t)) ** 2 - 2 * x * (s * t + 1) * (s + t) + (s * t - 1) ** 2
    curve = montgomery(rest / (4 * s * t * x))
    return curve if curve.discriminant else None


@dataclass(frozen=True)
class Quotient:
    curve: Cubic
    images: tuple[Abscissa, ...]
    is_montgomery: bool = False  # then it is the very model that the runtime must give

    def is_isomorphic(self, other: "Quotient") -> bool:
        """Whether one change x -> u x + r maps this curve and its points to the other's."""
        pairs = list(zip(self.images, other.images, strict=True))
        if not other.curve.discriminant or any((x is None) != (y is None) for x, y in pairs):
            return False
        finite = [(x, y) for x, y in pairs if x is not None and y is not None]
        if self.curve.j != other.curve.j or not finite:
            return self.curve.j == other.curve.j
        # With the first point at x = 0, what is left of the change multiplies a value of weight w
        # by u^w. The second derivative and the other points have weight 1.
        (s, t), ours, theirs = finite[0], self.curve, other.curve
        weighted = [
            *((1, x - s, y - t) for x, y in finite),
            (1, 3 * s + ours.a2, 3 * t + theirs.a2),
            (2, ours.derivative(s), theirs.derivative(t)),
            (3, ours.value(s), theirs.value(t)),
        ]
        if any(bool(x) != bool(y) for _, x, y in weighted):
            return False
        ratios = [(weight, y / x) for weight, x, y in weighted if x]
        return all(ratios[0][1] ** weight == ratio ** ratios[0][0] for weight, ratio in ratios)


def _velu(curve: Cubic, kernel: Abscissa, order: int, xs: Sequence[Abscissa]) -> Quotient | None:
    """Velu (1971). His v and u are multiples of the cubic's derivative and value."""
    if (half := curve.half_of_group(kernel, order)) is None:
        return None
    terms = [(x, curve.derivative(x) * (1 + order % 2), 4 * curve.value(x)) for x in half]
    a4, a6 = curve.a4, curve.a6
    for x, v, u in terms:
        a4, a6 = a4 - 5 * v, a6 - 4 * curve.a2 * v - 7 * (u + x * v)

    def image(x: Abscissa) -> Abscissa:
        if x is None or x in half:
            return None
        return sum(((v * (d := x - pole) + u) / (d * d) for pole, v, u in terms), x)

    return Quotient(Cubic(curve.a2, a4, a6), tuple(map(image, xs)))


def _walk(
    curve: Cubic, kernel: Abscissa, ell: int, e: int, xs: Sequence[Abscissa]
) -> Quotient | None:
    if e == 1:
        return _velu(curve, kernel, ell, xs)
    first = _walk(curve, curve.multiply(kernel, ell ** (e // 2)), ell, e - e // 2, [kernel, *xs])
    return first and _walk(first.curve, first.images[0], ell, e // 2, first.images[1:])


@lru_cache(maxsize=256)
def quotient(
    curve: Cubic, kernel: Abscissa, ell: int, e: int, xs: tuple[Abscissa, ...] = ()
) -> Quotient | None:
    """Divide a Montgomery curve by a point of order ell^e, where ell is 2 or odd, or return None.

    Unless the kernel contains (0, 0), the model is the Montgomery one that keeps x = 0 and x = 1.
    A lone 2-isogeny sends 1 to -1 instead.
    """
    p = curve.a2.p
    if not curve.discriminant or e > 2 * p.bit_length():  # no group is so large
        return None
    if e == 0:
        return Quotient(curve, xs, is_montgomery=True) if kernel is None else None
    end = _walk(curve, kernel, ell, e, [Element(p, 0), Element(p, 1), *xs])
    if end is None:
        return None
    origin, unit, *images = end.images
    if origin is None or unit is None:
        return Quotient(end.curve, tuple(images))
    scale = origin - unit if (ell, e) == (2, 1) else unit - origin
    moved = tuple(None if x is None else (x - origin) / scale for x in images)
    return Quotient(montgomery((end.curve.a2 + 3 * origin) / scale), moved, is_montgomery=True)


def sidh_round(
    triple: Sequence[Element], k: int, ell: int, e: int, carried: Sequence[Element] = ()
) -> Quotient | None:
    """Return the quotient by P + [k]Q, or None if the triple is refused."""
    if (curve := curve_through(triple)) is None:
        return None
    return quotient(curve, curve.combine(triple, k), ell, e, tuple(carried))


@lru_cache(maxsize=256)
def is_csidh_curve(p: int, a: int) -> bool:
    """Whether a is below p, and its curve has p + 1 points over Fp, of which one has order 2."""
    curve = montgomery(Element(p, a))
    if a >= p or curve.discriminant.is_square(1):
        return False
    if p <= _LARGEST_COUNTED:
        return sum(curve.value(Element(p, x)).is_square(1) for x in range(1, p)) == p // 2
    witnesses = range(2, 4 + _WITNESS_BITS // p.bit_length())
    return all(curve.multiply(Element(p, x), p + 1) is None for x in witnesses)


@lru_cache(maxsize=256)
def csidh_action(p: int, ells: tuple[int, ...], a: int, exponents: tuple[int, ...]) -> int:
    """A positive exponent steps by points of the curve, and a negative one by the twist's."""
    curve, left = montgomery(Element(p, a)), dict(zip(ells, exponents, strict=True))
    xs = (Element(p, x) for x in count(2))
    while any(left.values()):
        x = next(xs)
        sign = 1 if curve.value(x).is_square(1) else -1
        if due := sorted(ell for ell, exponent in left.items() if sign * exponent > 0):
            point = curve.multiply(x, (p + 1) // prod(due))
            while due:
                ell = due.pop()
                if step := quotient(curve, curve.multiply(point, prod(due)), ell, 1, (point,)):
                    curve, point, left[ell] = step.curve, step.images[0], left[ell] - sign
    return int(curve.a2.real)
