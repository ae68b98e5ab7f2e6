"""GT: its members and near misses, its arithmetic and its encodings."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, cached_property
from random import Random

from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.reference import exact_pairing, target_field
from limbsmith.maths.pairing.reference_fp12 import ONE, ZERO, Polynomial, W
from limbsmith.verify.curve.scalars import any_scalar, chosen_scalars, scalar_bytes, scalar_lengths
from limbsmith.verify.curve.storage import Row, Storage
from limbsmith.verify.curve.tower import easy_power
from limbsmith.verify.judges import first_fault, returns, writes
from limbsmith.verify.operation import (
    Judge,
    Length,
    Operand,
    Operation,
    Scalar,
    Values,
    byte_string,
)


class TargetGroup:
    def __init__(self, curve: PairingCurve, storage: Storage, random: Random) -> None:
        self._curve, self._storage, self._random = curve, storage, random
        self.field = field = target_field(curve)
        self.generator = field.from_tower(exact_pairing(curve, curve.g1, curve.g2))
        self.power = cache(field.pow)
        self._walk = [self.power(self.generator, random.randrange(1, curve.r))]
        self._r = storage.result("r", 12, "element")
        self._a, self._b = (storage.given(x, 12, "element") for x in "ab")
        self._test_products = 60 * abs(curve.u).bit_length()

    def stored(self, a: Polynomial) -> int:
        return self._storage.pack(self.field.to_tower(a))

    def read(self, stored: int) -> Polynomial:
        return self.field.from_tower(self._storage.unpack(stored, 12))

    def gives(self, expected: Callable[[Values], Polynomial]) -> Judge:
        return self._storage.gives(lambda v: self.field.to_tower(expected(v)))

    def final_power(self, a: Polynomial) -> Polynomial:
        """Return a^((p^12 - 1) / r)."""
        p = self._curve.p
        return self.power(easy_power(self.field, a), (p**4 - p**2 + 1) // self._curve.r)

    def member(self) -> Polynomial:
        factor = self._random.choice([self.generator, *self._walk])
        self._walk.append(self.field.mul(self._walk[-1], factor))
        return self._walk[-1]

    def _is_member(self, a: Polynomial) -> bool:
        return a in self._walk or self.power(a, self._curve.r) == ONE

    @cached_property
    def outsiders(self) -> list[Polynomial]:
        """Each passes some test that is necessary for GT, but not enough."""
        field, curve, p = self.field, self._curve, self._curve.p
        anything = field.from_tower(self._storage.uniform(self._random, 12))
        unitary = field.mul(field.frobenius(anything, 6), field.inv(anything))
        cyclotomic, member = easy_power(self.field, anything), self.member()
        # In Fp, a^p = a^(trace - 1) holds for these roots of 1, as it does in GT.
        exponent = (p - 1) // math.gcd(p - 1, curve.trace - 2)
        factors = (-1, *(pow(x, exponent, p) for x in (2, 3)), pow(5, (p - 1) // 3, p))
        scaled = (field.scale(member, x) for x in factors)
        torsion = self.power(cyclotomic, curve.r)
        return [cyclotomic, ZERO, anything, unitary, torsion, field.scale(ONE, -1), *scaled]

    def operations(self) -> Iterator[Operation]:
        yield from self._arithmetic()
        yield from map(self.exponentiation, scalar_lengths(self._curve))
        candidates = [self.member(), ONE, *self.outsiders]
        yield self._storage.operation(
            "gt_in_subgroup",
            (self._a,),
            returns(lambda v: self._is_member(self.read(v["a"]))),
            [{"a": self.stored(x)} for x in candidates],
            lambda _: {"a": self.stored(self.member())},
            self._test_products,
            "power",
        )
        yield self._decoder("bytes", self.field.to_tower, self.field.from_tower, candidates)
        yield self._decoder("compressed", self._compress, self._decompress, candidates)

    def _compress(self, a: Polynomial) -> Row:
        """Return the t in Fp6 with a = (t + w) / (t - w), and 0 for a = 1."""
        field = self.field
        t = field.mul(field.mul(W, field.add(a, ONE)), field.inv(field.sub(a, ONE)))
        return field.to_tower(t)[:6]

    def _decompress(self, row: Row) -> Polynomial:
        field, t = self.field, self.field.from_tower(row)
        return field.mul(field.add(t, W), field.inv(field.sub(t, W))) if any(row) else ONE

    def _arithmetic(self) -> Iterator[Operation]:
        storage, field, read, stored = self._storage, self.field, self.read, self.stored
        r, a, b, x = self._r, self._a, self._b, self.member()
        pairs = [(x, self.member()), (ONE, ONE), (x, x), (x, field.inv(x)), (ONE, x), (x, ONE)]
        corners = [{"a": stored(x), "b": stored(y), "c": i & 1} for i, (x, y) in enumerate(pairs)]

        def draw(random: Random) -> Values:
            x, y = self.member(), self.member()
            return {"a": stored(x), "b": stored(y), "c": random.getrandbits(1)}

        def make(verb: str, operands: tuple[Operand, ...], judge: Judge, cost: int) -> Operation:
            return storage.operation(f"gt_{verb}", operands, judge, corners, draw, cost, "loop")

        def product(v: Values) -> Polynomial:
            return field.mul(read(v["a"]), read(v["b"]))

        choice = self.gives(lambda v: read(v["b" if v["c"] else "a"]))
        yield make("one", (r,), self.gives(lambda _: ONE), 6)
        yield make("copy", (r, a), self.gives(lambda v: read(v["a"])), 6)
        yield make("select", (r, a, b, Scalar("c", 2)), choice, 6)
        yield make("is_one", (a,), returns(lambda v: read(v["a"]) == ONE), 6)
        yield make("equal", (a, b), returns(lambda v: v["a"] == v["b"]), 6)
        yield make("mul", (r, a, b), self.gives(product), 54)
        yield make("sqr", (r, a), self.gives(lambda v: product({**v, "b": v["a"]})), 18)
        yield make("inv", (r, a), self.gives(lambda v: field.inv(read(v["a"]))), 6)
        size = storage.field.bytes
        plain = writes(lambda v: storage.encode(storage.unpack(v["a"], 12)))
        yield make("to_bytes", (byte_string("out", 12 * size, written=True), a), plain, 12)
        short = writes(lambda v: storage.encode(self._compress(read(v["a"]))))
        operands = byte_string("out", 6 * size, written=True), a
        yield make("to_compressed", operands, short, 70 + storage.inversion)

    def exponentiation(self, length: int) -> Operation:
        curve, scalars = self._curve, chosen_scalars(self._curve, length, self._random)
        pairs = [(self.member(), k) for k in scalars]
        pairs[1:1] = [(ONE, 0)]
        operation = self._storage.operation(
            "gt_pow",
            (self._r, self._a, byte_string("k", length), Length("k_len", length)),
            self.gives(lambda v: self.power(self.read(v["a"]), v["k"])),
            [{"a": self.stored(a), "k": k} for a, k in pairs],
            lambda random: {
                "a": self.stored(self.member()),
                "k": any_scalar(curve, length, random),
            },
            30 * curve.r.bit_length(),
            "power",
        )
        return replace(operation, essential=length == scalar_bytes(curve))

    def _decoder(
        self,
        form: str,
        encode: Callable[[Polynomial], Row],
        decode: Callable[[Row], Polynomial],
        candidates: list[Polynomial],
    ) -> Operation:
        storage, p = self._storage, self._curve.p
        rows = [encode(x) for x in candidates]
        members, largest = len(rows[0]), (1 << 8 * storage.field.bytes) - 1
        # A decoder that reduced, or that read what it refuses as 0, would accept these.
        rows += [(*rows[1][:i], p, *rows[1][i + 1 :]) for i in range(1, members, 2)]
        # This one comes early, so that two reasons to refuse are among the traced cases.
        rows.insert(3, (min(rows[0][0] + p, largest), *rows[0][1:]))

        def is_valid(v: Values) -> bool:
            row = storage.decode(v["in"], members)
            return max(row) < p and self._is_member(decode(row))

        def decoded(v: Values) -> Polynomial:
            return decode(storage.decode(v["in"], members)) if is_valid(v) else ZERO

        operation = storage.operation(
            f"gt_from_{form}",
            (self._r, byte_string("in", members * storage.field.bytes)),
            first_fault(returns(is_valid), self.gives(decoded)),
            [{"in": storage.encode(x)} for x in rows],
            lambda _: {"in": storage.encode(encode(self.member()))},
            self._test_products + 200,
            "power",
        )
        return replace(operation, may_refuse=True)
