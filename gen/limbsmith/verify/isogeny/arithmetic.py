"""Montgomery curves and their x-only points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from limbsmith.maths.isogeny.reference import Abscissa, Cubic, curve_through, montgomery
from limbsmith.maths.isogeny.reference_fp2 import Element
from limbsmith.verify.curve.storage import Draw
from limbsmith.verify.isogeny.coordinates import Coordinates
from limbsmith.verify.judges import returns
from limbsmith.verify.operands.edges import Edges
from limbsmith.verify.operation import Judge, Length, Operand, Operation, Tier, Values, byte_string

LADDER_PRODUCTS = 8 * 11  # of coordinates, for each byte of a scalar


def any_scalar(length: int, random: Random) -> int:
    return Edges(random, 32, []).below(1 << 8 * length)


class Arithmetic:
    def __init__(self, coordinates: Coordinates) -> None:
        self._xz, self._storage = coordinates, coordinates.storage
        self._r, self._curve = coordinates.result("r", kind="point"), coordinates.given("curve")
        self._a, self._b = (coordinates.given(x, kind="point") for x in "ab")
        self._value = self._storage.result("r", coordinates.degree)

    def of_fixed_size(self) -> list[Operation]:
        return [*self._curves(), *self._points(), self._addition()]

    def operations(self) -> Iterator[Operation]:
        yield from self.of_fixed_size()
        yield from map(self.normalisation, (0, 1, 4))
        for length in dict.fromkeys([self._storage.field.bytes, 0, 1, 5]):
            yield self.multiplication(length)
            yield self.ladder(length)

    def _make(
        self,
        verb: str,
        operands: Sequence[Operand],
        judge: Judge,
        cases: Sequence[Draw],
        products: int,
        inversions: int = 0,
    ) -> Operation:
        products = products * self._xz.weight + inversions * self._storage.inversion
        tier: Tier = "conversion" if products < 40 else "loop" if products < 2000 else "power"
        return self._storage.redrawn(f"xz_{verb}", operands, judge, cases, products, tier)

    def _fixed(self, *values: int) -> list[Callable[[Random], Element]]:
        """A uniform value, the given ones, and a patterned one."""
        fixed = (partial(self._constant, x) for x in values)
        return [self._xz.torsion.uniform, *fixed, self._xz.patterned]

    def _constant(self, value: int, _: Random) -> Element:
        return self._xz.element(value)

    def _curves(self) -> Iterator[Operation]:
        xz, given = self._xz, partial(self._storage.given, shrinks=True)

        def from_a(v: Values) -> Cubic | None:
            curve = montgomery(*xz.unpack(v["a"], 1))
            return curve if curve.discriminant else None

        def values(name: str, draws: Sequence[Callable[[Random], Element]]) -> Draw:
            return lambda random: {name: xz.pack([draw(random) for draw in draws])}

        cases = [values("a", [x]) for x in self._fixed(0, 2, -2, 6)]
        operands = xz.result("r"), given("a", xz.degree)
        made = self._make("curve_from_a", operands, xz.gives_curve(from_a), cases, 1)
        yield replace(made, may_refuse=True)

        uniform, zero, one, minus_one, patterned = self._fixed(0, 1, -1)
        triples = [[x] * 3 for x in (uniform, patterned, one, minus_one, zero)]  # 1: A = -2
        triples += [[zero if i == j else uniform for j in range(3)] for i in range(3)]
        judge = xz.gives_curve(lambda v: curve_through(xz.unpack(v["x"], 3)))
        operands = xz.result("r"), given("x", 3 * xz.degree)
        made = self._make(
            "curve_from_triple", operands, judge, [values("x", x) for x in triples], 6
        )
        yield replace(made, may_refuse=True)

        def curve(draw: Callable[[Random], Element], random: Random) -> Values:
            chosen = montgomery(draw(random))
            return {"curve": xz.curve(chosen if chosen.discriminant else xz.start, random)}

        cases, operands = [partial(curve, x) for x in self._fixed(0, 6)], (self._value, self._curve)
        a = xz.gives_values(lambda v: [xz.read_curve(v["curve"]).a2])
        yield self._make("curve_to_a", operands, a, cases, 3, inversions=1)
        j = xz.gives_values(lambda v: [xz.read_curve(v["curve"]).j])
        yield self._make("curve_j", operands, j, cases, 10, inversions=1)

    def _point_cases(self) -> list[Draw]:
        """b is the same point as a, another, or the identity. x = 1 and x = -1 have order 4."""
        xz = self._xz

        def case(curve: Cubic, x: Abscissa, random: Random) -> Values:
            other = random.choice((x, x, None, xz.element(0), xz.patterned(random)))
            a, b = (xz.points([y], random) for y in (x, other))
            return {"a": a, "b": b, "curve": xz.curve(curve, random)}

        def anywhere(draw: Callable[[Random], Abscissa], random: Random) -> Values:
            return case(xz.any_curve(random), draw(random), random)

        def of_order_two(random: Random) -> Values:
            x = xz.torsion.uniform(random) or xz.element(2)
            curve = montgomery(-(x * x + 1) / x)
            return case(curve if curve.discriminant else xz.start, x, random)

        def of_odd_order(random: Random) -> Values:
            ell = min(xz.parameters.ells, default=3)
            return case(xz.supersingular, xz.kernel(ell, 1, False), random)

        uniform, *rest = self._fixed(0, 1, -1)
        draws = [uniform, lambda _: None, *rest, uniform, xz.patterned]
        return [*(partial(anywhere, x) for x in draws), of_order_two, of_odd_order]

    def _multiple(self, factor: Callable[[Values], int]) -> Judge:
        xz = self._xz
        return xz.gives_points(
            lambda v: [xz.read_curve(v["curve"]).multiply(xz.read_point(v["a"]), factor(v))]
        )

    def _points(self) -> Iterator[Operation]:
        xz, read, cases = self._xz, self._xz.read_point, self._point_cases()
        r, a, b, curve = self._r, self._a, self._b, self._curve

        def is_on_curve(v: Values) -> bool:
            x = read(v["a"])
            return x is None or xz.read_curve(v["curve"]).value(x).is_square(xz.degree)

        def abscissa(draw: Callable[[Random], Element], random: Random) -> Values:
            return {"x": xz.pack([draw(random)])}

        yield self._make("identity", (r,), xz.gives_points(lambda _: [None]), [lambda _: {}], 1)
        yield self._make(
            "from_x",
            (r, self._storage.given("x", xz.degree, shrinks=True)),
            xz.gives_points(lambda v: xz.unpack(v["x"], 1)),
            [partial(abscissa, x) for x in self._fixed(0, 1)],
            1,
        )
        yield self._make("is_identity", (a,), returns(lambda v: read(v["a"]) is None), cases, 1)
        yield self._make("equal", (a, b), returns(lambda v: read(v["a"]) == read(v["b"])), cases, 2)
        power = 2 * xz.p.bit_length() // xz.weight
        yield self._make("is_on_curve", (a, curve), returns(is_on_curve), cases, 10 + power)
        yield self._make("double", (r, a, curve), self._multiple(lambda _: 2), cases, 6)
        yield self._make("triple", (r, a, curve), self._multiple(lambda _: 3), cases, 12)

    def _addition(self) -> Operation:
        xz, names = self._xz, ("a", "b", "difference")
        sums: dict[tuple[int, ...], Abscissa] = {}

        def case(m: int, n: int, random: Random) -> Values:
            """a and b are [m] and [n] of one point."""
            while True:
                curve, x = xz.any_curve(random), xz.torsion.uniform(random)
                *triple, total = (curve.multiply(x, k) for k in (m, n, m - n, m + n))
                if triple[2]:
                    stored = tuple(xz.points([y], random) for y in triple)
                    sums[stored] = total
                    return dict(zip(names, stored, strict=True))

        def judge(inputs: Values, outputs: Values) -> str | None:
            """Where inputs are one object, the third is no longer the difference."""
            key = tuple(inputs[x] for x in names)
            return xz.points_differ("r", outputs["r"], [sums[key]]) if key in sums else None

        factors = (5, 2), (1, -1), (1, 0), (0, 1), (2, 1), (1, 3), (-3, 4)
        operands = self._r, self._a, self._b, xz.given("difference", kind="point")
        return self._make("add", operands, judge, [partial(case, *x) for x in factors], 6)

    def normalisation(self, n: int) -> Operation:
        xz = self._xz

        def case(identities: float, random: Random) -> Values:
            xs = [None if random.random() < identities else xz.patterned(random) for _ in range(n)]
            return {"a": xz.points(xs, random)}

        return self._make(
            "to_x",
            (self._storage.result("r", n * xz.degree), xz.given("a", n), Length("n", n)),
            xz.gives_values(lambda v: [x or xz.element(0) for x in xz.read_points(v["a"], n)]),
            [partial(case, x) for x in (0, 1, 0.5, 0.25, 0.5)],
            4 * n + 2,
            inversions=1,
        )

    def _scalars(self, length: int) -> list[Callable[[Random], int]]:
        bound = 1 << 8 * length
        return [
            lambda random: random.randrange(bound),
            lambda _: 0,
            lambda _: bound - 1,
            partial(any_scalar, length),
            lambda random: random.randrange(4) % bound,
        ]

    def multiplication(self, length: int) -> Operation:
        def case(point: Draw, scalar: Callable[[Random], int], random: Random) -> Values:
            return {**point(random), "k": scalar(random)}

        points, scalars = self._point_cases(), self._scalars(length)
        pairs = [(x, scalars[i % len(scalars)]) for i, x in enumerate(points)]
        pairs += [(x, y) for x in points[:3] for y in scalars[1:3]]  # an even and an odd one
        return self._make(
            "mul",
            (self._r, self._a, byte_string("k", length), Length("k_len", length), self._curve),
            self._multiple(lambda v: v["k"]),
            [partial(case, *x) for x in pairs],
            LADDER_PRODUCTS * length + 4,
            inversions=1,
        )

    def ladder(self, length: int) -> Operation:
        xz = self._xz

        def case(scalar: Callable[[Random], int], random: Random) -> Values:
            triple = xz.points(xz.torsion.ladder_triple(xz.supersingular, random), random)
            return {
                "triple": triple,
                "k": scalar(random),
                "curve": xz.curve(xz.supersingular, random),
            }

        def total(v: Values) -> list[Abscissa]:
            return [xz.read_curve(v["curve"]).combine(xz.read_points(v["triple"], 3), v["k"])]

        triple, k = xz.given("triple", 3, "point"), byte_string("k", length)
        return self._make(
            "ladder",
            (self._r, triple, k, Length("k_len", length), self._curve),
            xz.gives_points(total),
            [partial(case, x) for x in self._scalars(length)],
            LADDER_PRODUCTS * length + 4,
            inversions=1,
        )
