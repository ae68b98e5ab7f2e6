"""The points of an eta-T curve as a folder stores them, and its functions of those."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property, partial
from random import Random

from limbsmith.maths.gf.layout import Planes
from limbsmith.maths.gf.reference_eta import Eta, Point
from limbsmith.verify.gf.patterns import Patterns
from limbsmith.verify.gf.runtime import decoded, encoded, flaws
from limbsmith.verify.gf.storage import Draw, GfStorage
from limbsmith.verify.judges import first_fault, returns, writes
from limbsmith.verify.operation import Judge, Length, Operation, Values, byte_string

Affine = tuple[Planes, Planes]
_SUM = 16  # products in a sum of points
_UNIFORM_BITS = 160  # Python's chords are slow, so a longer scalar is this near a multiple of N


class Points:
    def __init__(self, eta: Eta, storage: GfStorage, random: Random) -> None:
        self.eta, self.storage, self._random = eta, storage, random
        self._gf, self._form, self.bytes = eta.gf, storage.form, 2 * eta.gf.bytes
        self._multiple = cache(eta.multiply)

    @cached_property
    def pool(self) -> list[Affine]:
        """Two uniform points; one over GF(p), of small order; and one with a dense x."""
        gf, patterns = self._gf, Patterns(self._gf, self._random)
        starts = (
            patterns.uniform(gf.m),
            patterns.uniform(gf.m),
            gf.zero,
            patterns.corners(gf.m)[gf.p - 1],
        )
        return list(map(self.eta.point_from, starts))

    def refused(self) -> list[int]:
        """Return bytes that are no point: off the curve, or right but for a flaw in x or in y."""
        gf, (x, y) = self._gf, self.pool[0]
        others = (x, gf.add(y, gf.x)), (gf.add(x, gf.x), y), (y, x), (gf.zero, gf.x)
        off = [encoded(gf, x) for x in others if not self.eta.is_on_curve(x)]
        good = encoded(gf, (x, y))
        return off + [good | flaw << 8 * gf.bytes * i for flaw in flaws(gf) for i in (0, 1)]

    def read(self, string: int) -> Point:
        """Return None for bytes that are to be refused."""
        row = decoded(self._gf, string, 2)
        point = (row[0], row[1]) if row else None
        return point if self.eta.is_on_curve(point) else None

    def _stored(self, point: Point, patterns: Patterns) -> int:
        """Any scaling will do, and for the identity any x and y."""
        gf, choice = self._gf, patterns.random.choice
        z = choice((gf.one, patterns.invertible()[0], patterns.invertible()[1]))
        if point is None:
            return self._form.pack([choice((gf.zero, z)), choice((gf.zero, z)), gf.zero])
        return self._form.pack([gf.mul(point[0], z), gf.mul(point[1], z), z])

    def _point(self, stored: int) -> Point:
        gf, (x, y, z) = self._gf, self._form.unpack(stored, 3)
        inverse = gf.inv(z)
        return None if z == gf.zero else (gf.mul(x, inverse), gf.mul(y, inverse))

    def _gives(self, expected: Callable[[Values], Point]) -> Judge:
        def judge(inputs: Values, outputs: Values) -> str | None:
            gf, wanted = self._gf, expected(inputs)
            *given, z = self._form.unpack(outputs["r"], 3)
            if not self._form.given("r", 3).admits(outputs["r"]):
                return "the result has a coordinate with bits that no element has"
            if wanted is None or z == gf.zero:
                right = wanted is None and z == gf.zero
                return None if right else f"the result is {'not ' * (wanted is None)}the identity"
            scaled = [gf.mul(x, z) for x in wanted]
            return self._form.differs("r", self._form.pack(given), scaled)

        return judge

    def _case(self, k: int = 0, **points: Point) -> Draw:
        return lambda x: {name: self._stored(point, x) for name, point in points.items()} | {"k": k}

    def _any(self, patterns: Patterns) -> Values:
        points = [None, *self.pool, *map(self.eta.neg, self.pool)]
        return self._case(a=patterns.random.choice(points), b=patterns.random.choice(points))(
            patterns
        )

    def of_fixed_size(self) -> Iterator[Operation]:
        eta, make, (p, q, small, _) = self.eta, self.storage.operation, self.pool
        r = self._form.result("r", 3, "point")
        a, b = (self._form.given(x, 3, "point", shrinks=False) for x in "ab")
        pairs = (p, q), (None, None), (p, p), (p, eta.neg(p)), (None, q), (small, None)
        corners = [self._case(a=x, b=y) for x, y in (*pairs, (small, small), (small, p))]
        total = self._gives(lambda v: eta.add(self._point(v["a"]), self._point(v["b"])))
        yield make("eta_point_add", (r, a, b), total, corners, self._any, _SUM)
        negative = self._gives(lambda v: eta.neg(self._point(v["a"])))
        yield make("eta_point_neg", (r, a), negative, corners, self._any, 0)

        written = first_fault(
            returns(lambda v: self._point(v["a"]) is not None),
            writes(lambda v: encoded(self._gf, self._point(v["a"]) or ())),
        )
        operands = byte_string("out", self.bytes, written=True), a
        products = self.storage.inversion + 6
        writer = make("eta_point_to_bytes", operands, written, corners, self._any, products, "loop")
        yield replace(writer, may_refuse=True)
        yield self._reader([encoded(self._gf, x) for x in self.pool])

    def _reader(self, strings: list[int]) -> Operation:
        def zeroed(inputs: Values, outputs: Values) -> str | None:
            dirty = outputs["r"] and not self.read(inputs["in"])
            return "it refuses, but leaves a result that is not zero" if dirty else None

        judge = first_fault(
            returns(lambda v: self.read(v["in"]) is not None),
            self._gives(lambda v: self.read(v["in"])),
            zeroed,
        )
        operands = self._form.result("r", 3), replace(byte_string("in", self.bytes), shrinks=False)
        cases = [{"in": x} for x in strings]
        reader = self.storage.operation(
            "eta_point_from_bytes", operands, judge, cases, lambda x: x.random.choice(cases), 8
        )
        return replace(reader, may_refuse=True)

    def unusual_readers(self) -> Iterator[Operation]:
        yield self._reader(self.refused())
        judge = first_fault(returns(lambda _: True), self._gives(lambda _: None))
        operands = self._form.result("r", 3), Length("in", 0)
        yield self.storage.operation("eta_point_from_bytes", operands, judge, (), lambda _: {}, 1)

    def multiplication(self, length: int) -> Operation:
        order, (p, _, small, _), end = self.eta.curve.order, self.pool, 1 << 8 * length

        def product(v: Values) -> Point:
            return self._multiple(self._point(v["a"]), (v["k"] + order // 2) % order - order // 2)

        def scalar(point: Point, bits: int, patterns: Patterns) -> Values:
            k = patterns.random.randrange(end)
            if min(end, order) >> _UNIFORM_BITS:
                k = abs((k // order or end // order) * order - patterns.random.getrandbits(bits))
            return self._case(k, a=point)(patterns)

        whole = (end - 1) // order * order
        scalars = (0, 1, whole, max(whole - 1, 2)) + (end - 1,) * (not end >> _UNIFORM_BITS)
        corners: list[Draw] = [partial(scalar, p, _UNIFORM_BITS)]
        corners += (self._case(k % end, a=p) for k in scalars)
        corners += (partial(scalar, x, _UNIFORM_BITS) for x in (None, small))
        operands = (
            self._form.result("r", 3, "point"),
            self._form.given("a", 3, "point", shrinks=False),
            replace(byte_string("k", length), shrinks=not end >> _UNIFORM_BITS),
            Length("k_len", length),
        )
        products, draw = 8 * length * _SUM * self._gf.p, partial(scalar, p, 16)
        return self.storage.operation(
            "eta_point_mul", operands, self._gives(product), corners, draw, products, "power"
        )
