"""The group law and the scalar multiplications of G1 or G2."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from random import Random

from limbsmith.verify.curve.group_law import gives_point, group_law
from limbsmith.verify.curve.points import Point, Points
from limbsmith.verify.curve.scalars import any_scalar, chosen_scalars, scalar_bytes, scalar_lengths
from limbsmith.verify.judges import returns
from limbsmith.verify.operation import Judge, Length, Operand, Operation, Values, byte_string

# Terms in a sum that takes more than one of the runtime's groups, and one that earns buckets.
_MANY_TERMS = {"msm": 17, "msm_vartime": 37}


class Group:
    def __init__(self, points: Points, random: Random) -> None:
        self._points, self._storage, self._random = points, points.storage, random
        self._r = self._storage.result("r", points.members, "point")
        self._a, self._b = (self._storage.given(x, points.members, "point") for x in "ab")
        self._order = points.curve.r
        self._weight = 3 if points.degree == 2 else 1  # products in Fp for one in its field

    def of_fixed_size(self) -> list[Operation]:
        return [*self._law(), *self._membership(), self._cofactor_clearing()]

    def operations(self) -> Iterator[Operation]:
        yield from self.of_fixed_size()
        for length in scalar_lengths(self._points.curve):
            yield self.multiplication("mul", length)
            yield self.multiplication("mul_on_curve", length)
        full = scalar_bytes(self._points.curve)
        for verb, many in _MANY_TERMS.items():
            for n, length in ((0, full), (1, full + 1), (2, full), (3, 0), (many, 3)):
                yield self.sum(verb, n, length)

    def _any_point(self, random: Random) -> Point:
        outsider = random.choice([None, *self._points.outsiders]) if random.random() < 0.3 else None
        return self._points.add(self._points.member(), outsider)

    def _pairs(self) -> list[Values]:
        points, stored, top = self._points, self._points.stored, self._points.stored_at_top
        a, b, one, fp2 = points.member(), points.member(), (1, 0), points.curve.fp2
        pairs = [(stored(a), stored(b)), (0, 0), (stored(a), stored(a))]
        pairs += [(stored(a), stored(points.negate(a))), (stored(a, one), stored(b, one))]
        for infinity in (0, stored(None, one), stored(None)):
            pairs += [(stored(a), infinity), (infinity, stored(a)), (infinity, stored(None))]
        pairs += [(top(a, place), top(b, place)) for place in range(3)]
        # The same y above another x: the two differ by a cube root of 1.
        p = points.curve.p
        root = next(x for x in (pow(g, (p - 1) // 3, p) for g in range(2, p)) if x != 1)
        twin = a and (fp2.mul(a[0], (root, 0)), a[1])
        pairs += [(stored(a), stored(twin)), (stored(a), stored(points.negate(twin)))]
        for x in points.outsiders:
            others = (x, points.negate(x), None, a)
            pairs += [(stored(x), stored(y)) for y in others]
            pairs += [(stored(a), stored(points.add(y, x))) for y in (a, points.negate(a))]
        return [{"a": x, "b": y, "c": i & 1} for i, (x, y) in enumerate(pairs)]

    def _law(self) -> Iterator[Operation]:
        points, corners = self._points, self._pairs()

        def draw(random: Random) -> Values:
            x, y = (points.patterned(self._any_point(random), random) for _ in range(2))
            return {"a": x, "b": y, "c": random.getrandbits(1)}

        def make(verb: str, operands: tuple[Operand, ...], judge: Judge, cost: int) -> Operation:
            name, products = f"{points.name}_{verb}", cost * self._weight
            return self._storage.operation(name, operands, judge, corners, draw, products)

        return group_law(points, (self._r, self._a, self._b), make, addition=20, doubling=12)

    def _membership(self) -> Iterator[Operation]:
        points, storage, fp2 = self._points, self._storage, self._points.curve.fp2
        a, random = points.member(), self._random
        assert a
        # This has order r too, but on y^2 = x^3 + 64 b.
        elsewhere = fp2.mul(a[0], (4, 0)), fp2.mul(a[1], (8, 0))
        arbitrary = storage.pack(storage.uniform(random, points.members))
        corners = [points.stored(a), 0, arbitrary, points.stored(None), points.stored(elsewhere)]
        corners += map(points.stored, [*points.outsiders, points.unrelated])
        corners += [points.stored(points.generator, (1, 0)), points.stored_at_top(a, 2)]
        corners += [storage.pack(points.row(*a, (0, 0)))]

        def draw(random: Random) -> Values:
            return {"a": points.patterned(self._any_point(random), random)}

        def is_on_curve(v: Values) -> bool:
            return points.is_valid(v["a"])

        def in_subgroup(v: Values) -> bool:
            return is_on_curve(v) and points.in_subgroup(points.read(v["a"]))

        make = partial(storage.operation, corners=[{"a": x} for x in corners], draw=draw)
        name, products = points.name, 8 * self._weight
        yield make(f"{name}_is_on_curve", (self._a,), returns(is_on_curve), products=products)
        judge, products = returns(in_subgroup), subgroup_test_products(points)
        yield make(f"{name}_in_subgroup", (self._a,), judge, products=products, tier="power")

    def _cofactor_clearing(self) -> Operation:
        points = self._points
        multiple = points.curve.effective_cofactor(points.degree)
        chosen = [points.member(), None, *points.outsiders]
        return self._storage.operation(
            f"{points.name}_clear_cofactor",
            (self._r, self._a),
            gives_point(points, lambda v: points.multiply(points.read(v["a"]), multiple)),
            [{"a": points.stored(x)} for x in chosen],
            lambda random: {"a": points.patterned(self._any_point(random), random)},
            2 * subgroup_test_products(points),
            "power",
        )

    def multiplication(self, verb: str, length: int) -> Operation:
        points, curve, random = self._points, self._points.curve, self._random
        is_usual, anywhere = length == scalar_bytes(curve), verb == "mul_on_curve"
        scalars = chosen_scalars(curve, length, random)
        bases = [points.stored(points.member()), 0, points.stored(points.generator, (1, 0))]
        pairs = list(zip(bases, (scalars[0], 0, scalars[1]), strict=True))
        if anywhere:  # here r, 4r and the cofactor must not be reduced
            outsiders = points.outsiders[: None if is_usual else 1]
            pairs += [(points.stored(x), k) for x in outsiders for k in scalars[1:3]]
        pairs += [(points.patterned(points.member(), random), k) for k in scalars[2:]]
        pairs += [(points.stored(None), scalars[0])]

        def draw(random: Random) -> Values:
            point = self._any_point(random) if anywhere else points.member()
            return {"a": points.patterned(point, random), "k": any_scalar(curve, length, random)}

        bits = 8 * length if anywhere else curve.r.bit_length() * 2 // 3
        operation = self._storage.operation(
            f"{points.name}_{verb}",
            (self._r, self._a, byte_string("k", length), Length("k_len", length)),
            gives_point(points, lambda v: points.multiply(points.read(v["a"]), v["k"])),
            [{"a": a, "k": k} for a, k in pairs],
            draw,
            (12 * bits + 200) * self._weight,
            "power",
        )
        return replace(operation, essential=is_usual and not anywhere)

    def sum(self, verb: str, n: int, length: int) -> Operation:
        points, storage, random = self._points, self._storage, self._random
        scalar = partial(any_scalar, points.curve, length)

        def case(bases: list[int], scalars: list[int]) -> Values:
            string = b"".join(k.to_bytes(length, "big") for k in scalars)
            return {"a": storage.join(bases, points.members), "k": int.from_bytes(string, "big")}

        def draw(random: Random) -> Values:
            terms = [None if random.random() < 0.2 else points.member() for _ in range(n)]
            return case(
                [points.patterned(x, random) for x in terms], [scalar(random) for _ in terms]
            )

        def expected(v: Values) -> Point:
            string, terms = v["k"].to_bytes(n * length, "big"), points.read_all(v["a"], n)
            scalars = (int.from_bytes(string[i * length :][:length], "big") for i in range(n))
            pairs = zip(terms, scalars, strict=True)
            return points.multiple(sum(points.logarithms[x] * k for x, k in pairs))

        a, uniform = points.member(), [random.getrandbits(8 * length) for _ in range(n)]
        opposite = points.multiple(-points.logarithms[a])
        corners = [
            case([points.stored(points.member()) for _ in range(n)], uniform),
            case([0] * n, [0] * n),
            case([points.stored(a) for _ in range(n)], uniform[:1] * n),  # equal partial sums
            case([points.stored((a, opposite)[i % 2]) for i in range(n)], uniform[:1] * n),
            draw(random),
        ]
        kind = "point" if n == 1 else ""
        terms = storage.given("a", n * points.members, kind)
        strings = replace(byte_string("k", n * length), shrinks=n < 3)
        bits = 8 * length if verb == "msm_vartime" else points.curve.r.bit_length()
        operation = storage.operation(
            f"{points.name}_{verb}",
            (self._r, terms, strings, Length("k_len", length), Length("n", n)),
            gives_point(points, expected),
            corners,
            draw,
            (bits * (8 * min(n, 1 + n // 4) + 4 * n) + 100 * n) * self._weight,
            "power",
        )
        return replace(operation, constant_time=verb == "msm")


def subgroup_test_products(points: Points) -> int:
    return 24 * points.degree * abs(points.curve.u).bit_length() if points.outsiders else 10
