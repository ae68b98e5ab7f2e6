"""The signers of one variant of BLS signatures, and what a forger might send in their place."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from limbsmith.maths.pairing.compressed_points import compressed
from limbsmith.maths.protocol.bls import Bls, Scheme
from limbsmith.verify.curve.groups import subgroup_test_products
from limbsmith.verify.curve.points import Point, Points
from limbsmith.verify.protocol.hashing import hash_products
from limbsmith.verify.protocol.setting import Setting


@dataclass(frozen=True)
class Suite:
    """The public arguments `scheme` and `tag`."""

    scheme: int
    tag: bytes | None = None

    @property
    def is_valid(self) -> bool:
        return self.scheme in list(Scheme) and self.tag != b""


class Wire:
    """The compressed points of one group."""

    def __init__(self, points: Points) -> None:
        self.points, self.infinity = points, compressed(points.curve, points.degree, None)
        self.size = len(self.infinity)
        self._members: dict[bytes, Point] = {}
        work, curve, degree = points.storage.work, points.curve, points.degree
        self.reading_work = work(3 * degree * curve.p.bit_length() + subgroup_test_products(points))
        self.multiplying_work = work(8 * degree**2 * curve.r.bit_length())
        self.hashing_work = work(hash_products(points))

    def encode(self, point: Point) -> bytes:
        return compressed(self.points.curve, self.points.degree, point)

    def member(self) -> bytes:
        point = self.points.member()
        self._members[self.encode(point)] = point
        return self.encode(point)

    def negated(self, member: bytes) -> bytes:
        point = self.points.negate(self._members[member])
        self._members[self.encode(point)] = point
        return self.encode(point)

    def total(self, strings: Sequence[bytes]) -> bytes | None:
        """Return the sum, if each string is from `member` or `negated`, and the sum is finite."""
        point = None
        for string in strings:
            if string not in self._members:
                return None
            point = self.points.add(point, self._members[string])
        return point and self.encode(point)

    @cached_property
    def _torsion(self) -> list[Point]:
        points = self.points
        return [points.multiply(x, points.curve.r) for x in points.outsiders[:1]]

    def unfit(self, valid: bytes) -> list[bytes]:
        """Return strings to refuse. The first may be `valid` plus a point that pairings ignore."""
        points, p, bits = self.points, self.points.curve.p, 8 * self.points.storage.field.bytes
        x = int.from_bytes(valid) % (1 << 8 * self.size - 3)
        found = points.above((x % (1 << bits), x >> bits))
        point = found if self.encode(found) == valid else points.negate(found)
        no_root = next(x for x in range(p) if not points.above((x, 0)))
        return [
            *(self.encode(points.add(point, x)) for x in self._torsion),
            self.infinity,
            *(self.encode(((x, 0), (0, 0))) for x in (no_root, p)),
            bytes([valid[0] & 0x7F]) + valid[1:],
        ]


class Parties:
    def __init__(self, setting: Setting, variant: str) -> None:
        self.bls, self.r = Bls(setting.curve, variant), setting.curve.r
        self.keys = Wire(setting.points[self.bls.key_group - 1])
        self.signatures = Wire(setting.points[self.bls.signature_group - 1])
        self._secrets: dict[bytes, int] = {}

    def key_of(self, secret: int) -> bytes | None:
        if not 0 < secret < self.r:
            return None
        self._secrets[key := self.bls.public_key(secret)] = secret
        return key

    def new_key(self, random: Random) -> bytes:
        key = self.key_of(random.randrange(1, self.r))
        assert key
        return key

    def secret_of(self, key: bytes) -> int:
        """Return 0 for a string that is no signer's key."""
        return self._secrets.get(key, 0)

    def sent(self, keys: Sequence[bytes], msgs: Sequence[bytes], suite: Suite) -> bytes:
        """Return the aggregate that the pairings would accept, be the arguments valid or not."""
        signed = [(self.secret_of(x), msg) for x, msg in zip(keys, msgs, strict=True)]
        scheme = Scheme(suite.scheme) if suite.scheme in list(Scheme) else Scheme.NUL
        return self.bls.aggregate(signed, scheme, suite.tag)

    def accepted(self, keys: Sequence[bytes], msgs: Sequence[bytes], suite: Suite) -> bytes | None:
        """Return the one signature that AggregateVerify accepts, if there is any."""
        repeats = suite.scheme == Scheme.NUL and len(set(msgs)) < len(msgs)
        if repeats or not suite.is_valid or not all(map(self.secret_of, keys)):
            return None
        signature = self.sent(keys, msgs, suite)
        return None if signature == self.signatures.infinity else signature

    def proof_suite(self, tag: bytes | None) -> Suite:
        return Suite(Scheme.POP, self.bls.standard_tag(Scheme.POP, "POP") if tag is None else tag)
