"""Points as affine coordinates, as bytes and as compressed bytes: the encoders and decoders."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from limbsmith.maths.pairing.compressed_points import (
    COMPRESSED,
    INFINITY,
    LARGER,
    compressed,
    compressed_bytes,
)
from limbsmith.verify.curve.groups import subgroup_test_products
from limbsmith.verify.curve.points import Point, Points
from limbsmith.verify.curve.storage import Row
from limbsmith.verify.judges import differs, first_fault, returns
from limbsmith.verify.operation import Buffer, Operation, Values, byte_string


@dataclass(frozen=True)
class _Form:
    """A form is defined by its encoder. A decoder must accept just what that may write."""

    name: str
    operands: tuple[Buffer, ...]
    encode: Callable[[Point], Values]
    candidates: Callable[[Values], Sequence[Point]]  # all points that might have this encoding
    malformed: list[Values]  # first one off the curve, and last one out of range
    products: int  # that decoding takes, but for the subgroup test


class Encodings:
    def __init__(self, points: Points) -> None:
        self._points, self._storage, self._p = points, points.storage, points.curve.p
        field = self._storage.field
        self._string_bytes = points.degree * field.bytes
        self._compressed_bytes = compressed_bytes(points.curve, points.degree)
        self._largest = (1 << 8 * field.bytes) - 1
        self._usual = usual = points.member()
        self._chosen = [usual, None, *points.outsiders, points.negate(usual), points.generator]
        self._chosen += [points.unrelated, *self._special_points()]

    def _special_points(self) -> Iterator[Point]:
        """Points whose x is small or near p, and on the twist some whose y lies in Fp or i Fp."""
        points, p = self._points, self._p
        for numbers in (range(p), range(p - 1, 0, -1)):
            yield next(filter(None, (points.above((x, 0)) for x in numbers)))
        if points.degree == 2:
            # The imaginary part of x^3 + b is 3 x0^2 x1 + beta x1^3 + b1. Make it 0.
            curve, found = points.curve, {}
            for x1 in range(1, min(p, 100)):
                square = -(curve.beta * x1**3 + curve.b_twist[1]) * pow(3 * x1, -1, p) % p
                x0 = curve.fp2.sqrt((square, 0))
                if x0 and not x0[1] and (point := points.above((x0[0], x1))):
                    found[point[1][0] == 0] = point
                if len(found) == 2:
                    break
            for point in found.values():
                yield from (point, points.negate(point))

    def operations(self) -> Iterator[Operation]:
        for form in (self._affine(), self._plain(), self._compressed()):
            yield self._encoder(form)
            yield self._decoder(form, whole_curve=False)
            yield self._decoder(form, whole_curve=True)

    def _coordinates(self, a: Point) -> Row:
        return self._points.row(*(a or ((0, 0), (0, 0))))

    def _with_coordinates(self, row: Row) -> list[Point]:
        point = self._points.pair(row), self._points.pair(row[self._points.degree :])
        return [None, point] if max(row) < self._p and self._points.is_on_curve(point) else [None]

    def _off_curve(self) -> list[Row]:
        row, degree, p = self._coordinates(self._usual), self._points.degree, self._p
        x, y, zero = row[:degree], row[degree:], (0,) * degree
        # The last has order r on y^2 = x^3 + 64 b, so only the curve's equation refuses it.
        rows = [(*x, *zero), (*zero, *y), (*y, *x), (*(4 * c for c in x), *(8 * c for c in y))]
        rows += [tuple(int(i == j) for j in range(len(row))) for i in range(len(row))]
        return [tuple(c % p for c in row) for row in rows]

    def _out_of_range(self, row: Row) -> list[Row]:
        """Add p to one value, where it fits: a decoder that reduced would accept the point."""
        rows = [(*row[:i], x + self._p, *row[i + 1 :]) for i, x in enumerate(row)]
        return [x for x in rows if max(x) <= self._largest]

    def _affine(self) -> _Form:
        storage, degree = self._storage, self._points.degree

        def values(row: Row) -> Values:
            return {"x": storage.pack(row[:degree]), "y": storage.pack(row[degree:])}

        return _Form(
            "affine",
            (storage.given("x", degree), storage.given("y", degree)),
            lambda a: values(self._coordinates(a)),
            lambda v: self._with_coordinates(
                storage.unpack(v["x"], degree) + storage.unpack(v["y"], degree)
            ),
            [values(x) for x in self._off_curve()],
            10 * degree,
        )

    def _plain(self) -> _Form:
        storage, members = self._storage, 2 * self._points.degree
        rows = self._off_curve()
        for point in (self._usual, None, self._points.generator):
            rows += self._out_of_range(self._coordinates(point))
        rows.append((self._largest,) * members)
        return _Form(
            "bytes",
            (byte_string("in", 2 * self._string_bytes),),
            lambda a: {"in": storage.encode(self._coordinates(a))},
            lambda v: self._with_coordinates(storage.decode(v["in"], members)),
            [{"in": storage.encode(x)} for x in rows],
            8 * members,
        )

    def _compressed(self) -> _Form:
        points, storage, degree = self._points, self._storage, self._points.degree
        shift = 8 * self._compressed_bytes - 3

        def string(flags: int, x: Row) -> Values:
            return {"in": flags << shift | storage.encode(x[::-1])}

        def encode(a: Point) -> Values:
            return {"in": int.from_bytes(compressed(points.curve, degree, a))}

        def candidates(v: Values) -> list[Point]:
            x = storage.decode(v["in"] % (1 << shift), degree)[::-1]
            point = points.above(points.pair(x)) if max(x) < self._p else None
            return [None, point, points.negate(point)]

        x, zero = self._coordinates(self._usual)[:degree], (0,) * degree
        no_root = next(c for c in range(self._p) if not points.above((c, 0)))
        malformed = [string(COMPRESSED, (no_root,))]
        malformed += [string(flags, row) for flags in range(8) for row in (x, zero)]
        for row in (x, zero, self._coordinates(points.above((1, 0)))[:degree]):
            malformed += [string(COMPRESSED, x) for x in self._out_of_range(row)]
        infinity = COMPRESSED | INFINITY
        malformed += [string(infinity, x) for x in self._out_of_range(zero)]
        for bit in (0, 8 * storage.field.bytes - 8, shift - 5, shift - 1):
            malformed += [{"in": encode(a)["in"] ^ 1 << bit} for a in (None, self._usual)]
        # Where y = 0, the other sign is a second spelling.
        malformed += [{"in": encode(a)["in"] ^ LARGER << shift} for a in points.outsiders]
        malformed.append(string(COMPRESSED, (self._p,)))
        operands = (byte_string("in", self._compressed_bytes),)
        products = 3 * degree * self._p.bit_length()
        return _Form("compressed", operands, encode, candidates, malformed, products)

    def _encoder(self, form: _Form) -> Operation:
        points, storage = self._points, self._storage

        # The results are the decoder's operands, but that `in` is `out`.
        outputs = {
            x.name: replace(x, name=x.name.replace("in", "out"), below=None, written=True)
            for x in form.operands
        }

        def judge(inputs: Values, got: Values) -> str | None:
            wanted = form.encode(points.read(inputs["a"]))
            faults = (differs(x.name, [got[x.name]], [wanted[key]]) for key, x in outputs.items())
            return next(filter(None, faults), None)

        first, *others = map(points.stored, self._chosen)
        return storage.operation(
            f"{points.name}_to_{form.name}",
            (*outputs.values(), storage.given("a", points.members)),
            judge,
            [{"a": x} for x in (first, 0, points.stored(self._usual, (1, 0)), *others)],
            lambda random: {"a": points.patterned(points.member(), random)},
            storage.inversion + 20,
            "loop",
        )

    def _decoder(self, form: _Form, *, whole_curve: bool) -> Operation:
        points = self._points

        def accepted(v: Values) -> list[Point]:
            spelt = [x for x in form.candidates(v) if form.encode(x) == v]
            return [x for x in spelt[:1] if whole_curve or points.in_subgroup(x)]

        def result(inputs: Values, outputs: Values) -> str | None:
            if found := accepted(inputs):
                return points.differs(outputs["r"], found[0])
            return "it refuses, but does not zero r" if outputs["r"] else None

        # Each reason to refuse comes early, to be among the traced cases.
        off_curve, *malformed, too_large = form.malformed
        valid = [form.encode(x) for x in self._chosen]
        operation = self._storage.operation(
            f"{points.name}_from_{form.name}{'_on_curve' * whole_curve}",
            (self._storage.result("r", points.members), *form.operands),
            first_fault(returns(lambda v: bool(accepted(v))), result),
            [*valid[:2], off_curve, too_large, *valid[2:], *malformed],
            lambda random: self._damaged(form, random),
            form.products + (0 if whole_curve else subgroup_test_products(points)),
            "power",
        )
        return replace(operation, may_refuse=True)

    def _damaged(self, form: _Form, random: Random) -> Values:
        """Return a member's encoding, half the time with one bit changed."""
        values, operand = form.encode(self._points.member()), random.choice(form.operands)
        changed = values[operand.name] ^ 1 << random.randrange(8 * operand.size * operand.count)
        keep = random.getrandbits(1) or not operand.admits(changed)
        return values if keep else {**values, operand.name: changed}
