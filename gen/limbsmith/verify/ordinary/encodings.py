"""The points of a Weierstrass curve as coordinates and as bytes, and key agreement on those."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Literal

from limbsmith.maths.affine import Point
from limbsmith.verify.judges import differs, first_fault, returns, writes
from limbsmith.verify.operation import Judge, Length, Operand, Operation, Values, byte_string
from limbsmith.verify.ordinary.points import Points

Decoded = Point | Literal[False]  # False: refused


class Encodings:
    def __init__(self, points: Points) -> None:
        self._points, self._storage, self._curve = points, points.storage, points.curve
        self._size = self._storage.field.bytes
        self.long, self.short = 1 + 2 * self._size, 1 + self._size  # SEC 1's two lengths
        self._test = points.products(0) if self._curve.h > 1 else 10
        self._root = 4 * self._curve.p.bit_length()

    def _decode(self, x: int, y: int, anywhere: bool = False) -> Decoded:
        valid = self._points.is_on_curve(x, y) and (anywhere or self._points.in_subgroup((x, y)))
        return (x, y) if valid else False

    def _decode_sec1(self, string: int, length: int) -> Decoded:
        if length == self.long:
            x, y = self._storage.decode(string, 2)
            return string >> 16 * self._size == 4 and self._decode(x, y)
        if length == self.short:
            tag, x = divmod(string, 1 << 8 * self._size)
            if tag in (2, 3) and (point := self._curve.lift(x)):
                return self._decode(x, point[1] if tag == 2 else self._curve.p - point[1])
        return None if (length, string) == (1, 0) else False

    def _sec1(self, point: Point, length: int) -> int:
        if point is None:
            return 0
        if length == self.short:
            return 2 + point[1] % 2 << 8 * self._size | point[0]
        return 4 << 16 * self._size | self._storage.encode(point)

    def _pairs(self, bound: int) -> list[tuple[int, int]]:
        """Return coordinates below `bound`: first of a point, then of all that is near one."""
        points, p = self._points, self._curve.p
        x, y = points.member()
        low = next(filter(None, map(self._curve.lift, range(p))))  # x + p may fit the bytes
        pairs = [(x, y), (0, 0), (x, p - y), (x, (y + 1) % p), (4 * x % p, 8 * y % p), low]
        pairs += [(low[0] + p, low[1]), (x, y + p), (p, 0), (0, p), (bound - 1, bound - 1)]
        pairs += filter(None, points.outsiders)
        return [pair for pair in pairs if max(pair) < bound]

    def _strings(self, length: int) -> list[int]:
        if length not in (self.long, self.short):
            return [x << 8 * length >> 8 for x in (0, 4, 2)]
        good, *others = (self._sec1(x, length) for x in self._pairs(1 << 8 * self._size))
        body, tag = good % (1 << 8 * length - 8), 1 << 8 * length - 8
        strings = [good, 0, *others, *(body + x * tag for x in (0, 1, 2, 3, 4, 6, 7, 0x82, 0x84))]
        return strings + [good - body + x for x in range(4)]  # half of all x have no y

    def _decoder(
        self,
        verb: str,
        operands: Sequence[Operand],
        decode: Callable[[Values], Decoded],
        corners: Sequence[Values],
        encode: Callable[[tuple[int, int]], Values],
        products: int,
    ) -> Operation:
        def judge(inputs: Values, outputs: Values) -> str | None:
            if (point := decode(inputs)) is False:
                return "it refuses, but does not zero r" if outputs["r"] else None
            return self._points.differs(outputs["r"], point)

        operation = self._storage.operation(
            f"point_{verb}",
            (self._storage.result("r", 3), *operands),
            first_fault(returns(lambda v: decode(v) is not False), judge),
            corners,
            lambda random: encode(self._points.any_point(random) or (0, 0)),
            products,
            "loop",
        )
        return replace(operation, may_refuse=True)

    def decoders(self, suffix: str) -> Iterator[Operation]:
        storage = self._storage

        def decode(pair: Sequence[int]) -> Decoded:
            return self._decode(pair[0], pair[1], bool(suffix)) if any(pair) else None

        def as_elements(pair: tuple[int, int]) -> Values:
            return {"x": storage.pack(pair[:1]), "y": storage.pack(pair[1:])}

        def as_bytes(pair: tuple[int, int]) -> Values:
            return {"in": storage.encode(pair)}

        yield self._decoder(
            f"from_affine{suffix}",
            [storage.given(x, 1) for x in "xy"],
            lambda v: decode([storage.value(v[x]) for x in "xy"]),
            list(map(as_elements, self._pairs(self._curve.p))),
            as_elements,
            self._test,
        )
        yield self._decoder(
            f"from_bytes{suffix}",
            [byte_string("in", 2 * self._size)],
            lambda v: decode(storage.decode(v["in"], 2)),
            list(map(as_bytes, self._pairs(1 << 8 * self._size))),
            as_bytes,
            self._test,
        )

    def sec1_decoder(self, length: int) -> Operation:
        return self._decoder(
            "from_sec1",
            (byte_string("in", length), Length("len", length)),
            lambda v: self._decode_sec1(v["in"], length),
            [{"in": x} for x in self._strings(length)],
            lambda pair: {"in": self._sec1(pair, length) % (1 << 8 * length)},
            self._test + self._root * (length == self.short),
        )

    def encoders(self) -> Iterator[Operation]:
        points, storage, read = self._points, self._storage, self._points.read
        member = points.member()
        chosen = [member, None, points.negate(member), *points.outsiders]
        corners: list[Values] = [*({"a": points.stored(x)} for x in chosen), {"a": 0}]

        def draw(random: Random) -> Values:
            return {"a": points.stored(points.any_point(random))}

        def make(verb: str, results: Sequence[Operand], judge: Judge) -> Operation:
            name, operands = f"point_{verb}", (*results, storage.given("a", 3))
            return storage.operation(name, operands, judge, corners, draw, storage.inversion + 9)

        def coordinates(inputs: Values, outputs: Values) -> str | None:
            wanted = map(storage.field.stored, read(inputs["a"]) or (0, 0))
            return differs("x, y", [outputs["x"], outputs["y"]], list(wanted))

        def in_sec1(verb: str, length: int) -> Operation:
            finite = returns(lambda v: read(v["a"]) is not None)
            judge = first_fault(finite, writes(lambda v: self._sec1(read(v["a"]), length)))
            operation = make(verb, [byte_string("out", length, written=True)], judge)
            return replace(operation, may_refuse=True)

        yield make("to_affine", [storage.result(x, 1) for x in "xy"], coordinates)
        yield make(
            "to_bytes",
            [byte_string("out", 2 * self._size, written=True)],
            writes(lambda v: storage.encode(read(v["a"]) or (0, 0))),
        )
        yield in_sec1("to_sec1", self.long)
        yield in_sec1("to_sec1_compressed", self.short)

    def exchange(self, length: int, peer_length: int | None = None) -> Operation:
        """Without a peer, it is the making of a public key."""
        points, curve, has_peer = self._points, self._curve, peer_length is not None
        peer_length = self.long if peer_length is None else peer_length
        size = self._size if has_peer else self.long
        operands: list[Operand] = [byte_string("out", size, written=True)]
        operands += [byte_string("k", length), Length("k_len", length)]
        operands += [byte_string("peer", peer_length), Length("peer_len", peer_length)] * has_peer

        def product(v: Values) -> Point:
            peer = self._decode_sec1(v["peer"], peer_length) if has_peer else curve.g
            return curve.multiply(peer or None, v["k"])

        def output(v: Values) -> int:
            return (product(v) or (0, 0))[0] if has_peer else self._sec1(product(v), size)

        def draw(random: Random) -> Values:
            peer = self._sec1(points.member(), peer_length) % (1 << 8 * peer_length)
            return {"k": points.any_scalar(length, random), "peer": peer}

        (good, *peers), (first, *scalars) = self._strings(peer_length), points.scalars(length)
        cases = [(k, good) for k in (first, *scalars)]
        # The first two are accepted, so that their traces can be compared.
        cases[1:1] = [
            (first ^ (1 << 8 * length) - 1, good),
            *[(first, x) for x in peers[:4] * has_peer],
        ]
        operation = self._storage.operation(
            "ecdh_shared" if has_peer else "ecdh_public",
            operands,
            first_fault(returns(lambda v: product(v) is not None), writes(output)),
            [{"k": k, "peer": peer} for k, peer in cases],
            draw,
            points.products(length) + self._test + self._root,
            "power",
        )
        usual = (length, peer_length) == (points.scalar_bytes, self.long)
        return replace(operation, may_refuse=True, essential=usual)
