"""Isogenies of odd degree, and chains."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from math import gcd
from random import Random

import gmpy2

from limbsmith.maths.isogeny.reference import Abscissa, Cubic, Quotient, montgomery, quotient
from limbsmith.verify.curve.storage import Draw
from limbsmith.verify.isogeny.coordinates import Coordinates, not_zeroed, wrong
from limbsmith.verify.judges import first_fault, returns
from limbsmith.verify.operation import Length, Operation, Values

_LARGEST_DEGREE = 1000  # the time of a step is linear in it
_SHORT = 8  # steps, up to which a chain gets every kind of case
_MIDDLING = 21  # steps that save several points, and can be emulated at any size
_MANY_POINTS = 7  # more than the runtime maps at a time, and one of each kind
_LARGEST_UINT32 = (1 << 32) - 1


def chain_products(ell: int, e: int, n: int) -> int:
    """Of coordinates. A strategy takes about e log e multiplications and images."""
    return e * (e.bit_length() + n + 2) * {2: 4, 3: 7, 4: 8}.get(ell, 3 * ell) + 60


def _in_twos(ell: int, e: int) -> tuple[int, int]:
    return (2, 2 * e) if ell == 4 else (ell, e)


def _is_step(ell: int) -> bool:
    return ell in (2, 4) or (ell > 1 and ell % 2 == 1)


class Walks:
    def __init__(self, coordinates: Coordinates) -> None:
        self._xz, self._height = coordinates, coordinates.torsion.height
        orders = list(coordinates.torsion.odd_orders(_LARGEST_DEGREE))
        primes = [x for x in orders if gmpy2.is_prime(x)]
        primes = primes or [min(coordinates.parameters.ells, default=3)]  # p = 3 has none at all
        composites = [x for x in orders if x not in primes]
        self.largest_prime = primes[-1]
        self._degrees = sorted({*primes[:2], primes[-1], *composites[:1]})

    def odd_isogenies(self) -> Iterator[Operation]:
        yield from (self.odd_isogeny(degree, _MANY_POINTS) for degree in self._degrees)
        yield from (self.odd_isogeny(self._degrees[0], n) for n in (0, 1, 9))
        yield from (self.odd_isogeny(degree, 1) for degree in (0, 1, 2, 4))

    def chains(self) -> Iterator[Operation]:
        """Short ones of each length, and the longest, with that of the other parity for 2."""
        for ell, most in {2: 7, 4: 2, **dict.fromkeys(self._degrees, 2), 3: 4}.items():
            height = self._height(2) // 2 if ell == 4 else self._height(ell)
            lengths = {*range(ell not in (2, 3), min(most, height + 1) + 1)}
            lengths |= {2: {height - 1, height}, 4: set()}.get(ell, {height})
            lengths |= {min(height, _MIDDLING)} if ell in (2, 3) else set()
            for e in sorted(lengths):
                yield self.chain(ell, e, _MANY_POINTS if e <= _SHORT else 3)
        yield from (self.chain(ell, min(3, self._height(ell)), 0) for ell in (2, 3))
        yield from (self.chain(ell, 1, 1) for ell in (0, 1, 6, 8))
        yield from (self.chain(ell, _LARGEST_UINT32, 1) for ell in (2, 4))

    def odd_isogeny(self, degree: int, n: int) -> Operation:
        step = (degree, 1) if degree % 2 and degree > 1 else None
        return self._operation("isogeny_odd", [Length("degree", degree)], step, n)

    def chain(self, ell: int, e: int, n: int) -> Operation:
        is_possible = _is_step(ell) and e < _LARGEST_UINT32
        lengths = [Length("ell", ell), Length("e", e)]
        return self._operation(
            "isogeny_chain", lengths, _in_twos(ell, e) if is_possible else None, n
        )

    def _operation(
        self, name: str, lengths: Sequence[Length], order: tuple[int, int] | None, n: int
    ) -> Operation:
        """The kernel must have order ell^e. With no order, the lengths alone must be refused."""
        xz, kind = self._xz, "point" * bool(n)

        def expected(v: Values) -> Quotient | None:
            curve, kernel = xz.read_curve(v["curve"]), xz.read_point(v["kernel"])
            lacks_root = order == (2, 1) and not kernel and not (curve.a2 + 2).is_square(2)
            if order is None or lacks_root:
                return None
            return quotient(curve, kernel, *order, tuple(xz.read_points(v["points"], n)))

        cases = self._cases(*order, n) if order else self._forbidden(lengths[0].value, n)
        products = xz.weight * chain_products(*order or (2, 0), n)
        products += 6 * xz.p.bit_length() * (order == (2, 1))  # a square root
        operation = xz.storage.operation(
            name,
            (
                xz.replaced("curve"),
                xz.replaced("points", n, kind),
                Length("n", n),
                xz.given("kernel", kind=kind),
                *lengths,
            ),
            first_fault(
                returns(lambda v: expected(v) is not None),
                lambda inputs, outputs: self._differs(outputs, expected(inputs)),
            ),
            cases,
            lambda random: random.choice(cases)(random),
            products,
            "loop" if order and products < 3000 else "power",
        )
        return replace(operation, may_refuse=True)

    def _differs(self, outputs: Values, wanted: Quotient | None) -> str | None:
        xz, curve, points = self._xz, outputs["curve"], outputs["points"]
        if wanted is None:
            return not_zeroed("curve", curve) or not_zeroed("points", points)
        if wanted.is_montgomery:
            fault = xz.curve_differs("curve", curve, wanted.curve)
            return fault or xz.points_differ("points", points, wanted.images)
        n = len(wanted.images)
        if fault := xz.malformed("curve", curve) or xz.malformed("points", points, n):
            return fault
        got = Quotient(xz.read_curve(curve), tuple(xz.read_points(points, n)))
        if not got.curve.discriminant:
            return "the result is wrong: the codomain is singular"
        if got.curve.j != wanted.curve.j:
            return wrong("j of curve", got.curve.j, wanted.curve.j)
        if not wanted.is_isomorphic(got):
            return "the result is wrong: the codomain is right, but the images on it are not"
        return None

    def _case(self, curve: Cubic, kernel: Abscissa, n: int, random: Random) -> Values:
        """The kernel is the first of the points, so that they can be one object."""
        xz = self._xz
        special = [None, *map(xz.element, (0, 1, -1))]
        if curve.discriminant:
            special[random.randrange(2, 4)] = curve.multiply(kernel, random.randrange(2, 7))
        others = random.sample(special, 4)
        others += (xz.patterned(random) for _ in range(n))
        carried = [kernel, xz.torsion.uniform(random), *others][:n]
        return {
            "curve": xz.curve(curve, random),
            "points": xz.points(carried, random),
            "kernel": xz.points([kernel], random),
        }

    def _forbidden(self, degree: int, n: int) -> list[Draw]:
        """The kernel has just that order, where the curve has such a point."""
        xz = self._xz

        def case(random: Random) -> Values:
            if degree < 2:
                return self._case(xz.supersingular, None, n, random)
            if degree in (2, 4):
                return self._case(xz.supersingular, xz.element(degree // 4), n, random)
            return self._case(xz.supersingular, xz.kernel(2, 3, False), n, random)

        return [case, case]

    def _cases(self, ell: int, e: int, n: int) -> list[Draw]:
        """Those that are taken come first, since a slow call may get only two."""
        xz = self._xz

        def of_order(power: int, above_origin: bool, sign: int, random: Random) -> Values:
            """The sign is that of x at the kernel's point of order 4 above (0, 0)."""
            curve, kernel = xz.supersingular, xz.kernel(ell, power, above_origin)
            unit = next(k for k in range(random.randrange(256), 1 << 16) if gcd(k, ell) == 1)
            kernel = curve.multiply(kernel, unit)
            fourth = curve.multiply(kernel, 1 << max(min(power, self._height(2)) - 2, 0))
            if above_origin and kernel and fourth == xz.element(-sign):
                curve, kernel = montgomery(-curve.a2), -kernel
            return self._case(curve, kernel, n, random)

        def on_any_curve(x: int | None, random: Random) -> Values:
            kernel = xz.torsion.uniform(random) if x is None else xz.element(x)
            return self._case(xz.any_curve(random), kernel, n, random)

        def singular(u: int, v: int, random: Random) -> Values:
            """x = -1/3 has order 3 where A = -2, and x = 1/3 where A = 2."""
            has_third = ell == 3 and xz.p != 3
            kernel = xz.element(1 if u else -1) / 3 if has_third else xz.element(e > 1)
            case = self._case(xz.start, kernel if e else None, n, random)
            return {**case, "curve": xz.pack([xz.element(u), xz.element(v)])}

        cases: list[Draw] = [partial(of_order, e, False, 0)]
        cases += [partial(of_order, e, ell == 2, sign) for sign in (1, -1)[: 1 + (ell == 2)]]
        cases += [partial(of_order, e - 1, False, 0)] * (e > 0)
        if e > _SHORT:
            return cases
        for above_origin in (False, True)[: 1 + (ell == 2)]:
            cases += (partial(of_order, x, above_origin, 1) for x in (0, e + 1, max(e - 2, 1)))
        cases += (partial(on_any_curve, x) for x in (None, 0, 0, 0, 1, -1)[: 6 if ell == 2 else 2])
        return cases + [partial(singular, *x) for x in ((0, 1), (1, 1), (1, 0))]
