"""The group law and the scalar multiplications of a Weierstrass curve."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from limbsmith.maths.affine import Point
from limbsmith.maths.field import words_for
from limbsmith.verify.curve.group_law import gives_point, group_law
from limbsmith.verify.judges import returns
from limbsmith.verify.operation import Judge, Length, Operand, Operation, Values, byte_string
from limbsmith.verify.ordinary.points import Points


class Group:
    def __init__(self, points: Points) -> None:
        self._points, self._storage, self._curve = points, points.storage, points.curve
        self._r = self._storage.result("r", 3, "point")
        self._a, self._b = (self._storage.given(x, 3, "point") for x in "ab")

    def _pairs(self) -> list[Values]:
        points, stored = self._points, self._points.stored
        a, b = points.member(), points.member()
        pairs = [(stored(a), stored(b)), (0, 0), (stored(a), stored(a))]
        pairs += [(stored(a), stored(points.negate(a))), (stored(a, 1), stored(b, 1))]
        for infinity in (0, stored(None)):
            pairs += [(stored(a), infinity), (infinity, stored(a)), (infinity, stored(None))]
        for x in points.outsiders:
            pairs += [(stored(x), stored(y)) for y in (x, points.negate(x), None, a)]
            pairs += [(stored(a), stored(self._curve.add(y, x))) for y in (a, points.negate(a))]
        return [{"a": x, "b": y, "c": i & 1} for i, (x, y) in enumerate(pairs)]

    def law(self) -> Iterator[Operation]:
        points, corners = self._points, self._pairs()

        def draw(random: Random) -> Values:
            x, y = (points.stored(points.any_point(random)) for _ in range(2))
            return {"a": x, "b": y, "c": random.getrandbits(1)}

        def make(verb: str, operands: tuple[Operand, ...], judge: Judge, cost: int) -> Operation:
            return self._storage.operation(f"point_{verb}", operands, judge, corners, draw, cost)

        return group_law(points, (self._r, self._a, self._b), make, addition=40, doubling=15)

    def membership(self) -> Iterator[Operation]:
        points, storage, h = self._points, self._storage, self._curve.h
        x, y = points.member()
        valid = [points.stored((x, y)), 0, points.stored(None)]
        valid += map(points.stored, points.outsiders)
        # The last has order r too, but on an isomorphic curve.
        invalid = [storage.pack((x or 1, y, 0)), *map(points.stored, [(x, y + 1), (4 * x, 8 * y)])]

        def is_on_curve(v: Values) -> bool:
            point = points.read(v["a"])
            return points.is_on_curve(*point) if point else not storage.unpack(v["a"], 3)[0]

        def in_subgroup(v: Values) -> bool:
            return is_on_curve(v) and points.in_subgroup(points.read(v["a"]))

        def draw(random: Random) -> Values:
            return {"a": points.stored(points.any_point(random))}

        cleared = gives_point(points, lambda v: self._curve.multiply(points.read(v["a"]), h))
        cost = points.products(words_for(h, 8)) if h > 1 else 10
        for verb, operands, judge, corners, products in (
            ("is_on_curve", (self._a,), returns(is_on_curve), valid + invalid, 10),
            ("in_subgroup", (self._a,), returns(in_subgroup), valid + invalid, cost),
            ("clear_cofactor", (self._r, self._a), cleared, valid, cost),
        ):
            cases: list[Values] = [{"a": a} for a in corners]
            yield storage.operation(f"point_{verb}", operands, judge, cases, draw, products, "loop")

    def multiplication(self, verb: str, length: int) -> Operation:
        points, anywhere = self._points, verb == "mul_on_curve"
        first, *scalars = points.scalars(length)
        cases: list[tuple[Point, int]] = [(points.member(), k) for k in (first, *scalars)]
        others = [None, *points.outsiders] if anywhere else [None]
        cases[2:2] = [(point, first | bool(length)) for point in others]

        def draw(random: Random) -> Values:
            point = points.any_point(random) if anywhere else points.member()
            return {"a": points.stored(point), "k": points.any_scalar(length, random)}

        operation = self._storage.operation(
            f"point_{verb}",
            (self._r, self._a, byte_string("k", length), Length("k_len", length)),
            gives_point(points, lambda v: self._curve.multiply(points.read(v["a"]), v["k"])),
            [{"a": points.stored(a), "k": k} for a, k in cases],
            draw,
            points.products(length) * (1 + anywhere),
            "power",
        )
        return replace(operation, essential=not anywhere and length == points.scalar_bytes)
