"""Hashing to G1 and G2, against the RFC's own steps on Python integers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from random import Random

from limbsmith.maths.fp2 import Pair
from limbsmith.maths.pairing.coordinates import Coordinate
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.swu import SwuMap
from limbsmith.maths.protocol.hashing import (
    generic_z,
    hash_to_curve,
    hashed_elements,
    map_to_curve,
    most_elements,
)
from limbsmith.maths.protocol.sha2 import SHA256, SHA512
from limbsmith.maths.roots import two_adicity
from limbsmith.verify.curve.groups import subgroup_test_products
from limbsmith.verify.curve.points import Points
from limbsmith.verify.judges import differs, first_fault, returns
from limbsmith.verify.operation import Judge, Length, Operand, Operation, Values
from limbsmith.verify.protocol.setting import Setting
from limbsmith.verify.protocol.sha import USUAL_MESSAGE, USUAL_TAG, Contexts, Sha, sized

_EXPANSION_WORK = 30_000


def map_products(points: Points) -> int:
    """Return about how many products in Fp the map of one element takes."""
    p, swu = points.curve.p, points.curve.swu[points.degree - 1]
    power = 5 * p.bit_length() // 4 + 3 * two_adicity(p) * two_adicity(p).bit_length()
    rest = 40 + (10 * swu.x_num.degree if swu else 0)
    return (1 if swu else 2) * points.degree * power + rest * points.degree**2


def hash_products(points: Points) -> int:
    return 2 * map_products(points) + 2 * subgroup_test_products(points)


def _kernel_squares(swu: SwuMap) -> Iterator[Coordinate]:
    """The map's first x is -(b / a)(1 + 1 / (t^2 + t)), for t = Z u^2. Yield values of u^2."""
    a, b = swu.a, swu.b
    for x in (swu.y_den // swu.x_den).roots():
        if not (a * x + b and (x**3 + a * x + b).is_square):
            continue
        if (radicand := -4 * b / (a * x + b) + 1).is_square:
            squares = ((radicand.root(sign) - 1) / (2 * swu.z) for sign in (0, 1))
            yield from (square for square in squares if square.is_square)


def exceptional_elements(curve: PairingCurve, group: int) -> list[Pair]:
    """Return u = 0, each u at which the map would divide by 0, and some that it takes into the
    isogeny's kernel, if any does."""
    b, swu = curve.constant_term(group), curve.swu[group - 1]
    one = b.field(1)
    if swu:
        squares = [-one / swu.z, *islice(_kernel_squares(swu), 1)]
    else:
        g_z = generic_z(b) ** 3 + b
        squares = [one / g_z, -one / g_z]
    roots: list[Coordinate] = [x.root(sign) for x in squares if x.is_square for sign in (0, 1)]
    return [x.pair for x in (b.field(0), *roots)]


class _Group:
    def __init__(self, points: Points) -> None:
        self._points, self._storage, self._curve = points, points.storage, points.curve
        self._group, self._contexts = points.degree, Contexts(SHA256)
        self._r = self._storage.result("r", points.members)

    def map(self) -> Operation:
        points, storage, group = self._points, self._storage, self._group

        def judge(inputs: Values, outputs: Values) -> str | None:
            u = points.pair(storage.unpack(inputs["u"], group))
            return points.differs(outputs["r"], map_to_curve(self._curve, group, u))

        def uniform(random: Random) -> Values:
            return {"u": storage.pack(storage.uniform(random, group))}

        chosen = [*exceptional_elements(self._curve, group), (1, 0), (-1, 0)]
        chosen += [(0, 1), (0, -1)] * (group - 1)  # whose sign is that of the imaginary part
        fixed = [{"u": storage.pack([c % storage.p for c in points.row(u)])} for u in chosen]
        # The generic map takes its second and its third x one time in four each.
        return storage.operation(
            f"{points.name}_map",
            (self._r, storage.given("u", group)),
            judge,
            [uniform, *fixed, *[uniform] * 12],
            lambda random: {"u": storage.pack(storage.row(random, group))},
            map_products(points),
            "power",
        )

    def _of_message(
        self, verb: str, operands: Sequence[Operand], judge: Judge, lengths: Pair, products: int
    ) -> Operation:
        """`lengths` are those of the message and of the tag."""

        def case(msg: bytes, dst: bytes) -> Values:
            begun = self._contexts.after(self._contexts.padding + msg)
            return {"msg": int.from_bytes(msg), "dst": int.from_bytes(dst), "h": begun}

        def draw(random: Random) -> Values:
            return case(*map(random.randbytes, lengths))

        name, corners = f"{self._points.name}_{verb}", [draw, lambda _: case(*map(bytes, lengths))]
        operation = self._storage.operation(name, operands, judge, corners, draw, products, "power")
        return replace(operation, work=operation.work + _EXPANSION_WORK)

    def _hash(self, verb: str, msg_len: int, dst_len: int) -> Operation:
        points, contexts, count = self._points, self._contexts, 1 if verb == "encode_hash" else 2
        source: Sequence[Operand] = sized("msg", msg_len)
        judges = [returns(lambda _: dst_len > 0)]
        if verb == "hash_finish":
            source, judges = [contexts.begun], [*judges, contexts.is_zeroed]

        def point(inputs: Values, outputs: Values) -> str | None:
            if not dst_len:
                return differs("r", [outputs["r"]], [0])
            msg, dst = _message(contexts, inputs, msg_len), inputs["dst"].to_bytes(dst_len)
            wanted = hash_to_curve(self._curve, self._group, msg, dst, count)
            return points.differs(outputs["r"], wanted)

        operands, products = [self._r, *source, *sized("dst", dst_len)], hash_products(points)
        judge = first_fault(*judges, point)
        return self._of_message(verb, operands, judge, (msg_len, dst_len), products * bool(dst_len))

    def _to_field(self, n: int, msg_len: int, dst_len: int) -> Operation:
        accepted = n <= most_elements(self._curve, self._group) and dst_len > 0

        def row(v: Values) -> Sequence[int]:
            if not accepted:
                return [0] * n * self._group
            msg, dst = v["msg"].to_bytes(msg_len), v["dst"].to_bytes(dst_len)
            return self._points.row(*hashed_elements(self._curve, self._group, msg, dst, n))

        out = self._storage.result("r", n * self._group), Length("n", n)
        operands: list[Operand] = [*out, *sized("msg", msg_len), *sized("dst", dst_len)]
        judge = first_fault(returns(lambda _: accepted), self._storage.gives(row))
        return self._of_message("hash_to_field", operands, judge, (msg_len, dst_len), 40)

    def usual_calls(self) -> Iterator[Operation]:
        yield self._to_field(2, USUAL_MESSAGE, USUAL_TAG)
        yield self.map()
        for verb in ("hash", "hash_finish", "encode_hash"):
            operation = self._hash(verb, USUAL_MESSAGE, USUAL_TAG)
            yield replace(operation, essential=verb == "hash")

    def operations(self) -> Iterator[Operation]:
        yield from self.usual_calls()
        too_many = most_elements(self._curve, self._group) + 1
        for sizes in ((1, 0, 256), (0, 1, 1), (3, 1, 1), (too_many, 1, 1), (2, 1, 0)):
            yield self._to_field(*sizes)
        yield from (self._hash(verb, 1, 0) for verb in ("hash", "hash_finish", "encode_hash"))


def _message(contexts: Contexts, inputs: Values, length: int) -> bytes:
    if "h" in inputs:
        return contexts.message(inputs).removeprefix(contexts.padding)
    return inputs["msg"].to_bytes(length)


class Hashing:
    def __init__(self, setting: Setting) -> None:
        self._parts: list[Sha | _Group] = [Sha(SHA512), *map(_Group, setting.points)]

    def usual_calls(self) -> list[Operation]:
        return [x for part in self._parts for x in part.usual_calls()]

    def operations(self) -> list[Operation]:
        return [x for part in self._parts for x in part.operations()]
