"""What the references of the schemes stand on: three groups, rows of fields, and tagged hashes.

Every pairing is the reference pairing, and a decoder is defined by its encoder.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial, reduce
from typing import Any

from limbsmith.maths import affine
from limbsmith.maths.pairing.compressed_points import compressed, compressed_bytes
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.reference import exact_pairing, target_field
from limbsmith.maths.pairing.reference_fp12 import ONE, Polynomial, W
from limbsmith.maths.protocol.expand import expand_message, hash_to_field
from limbsmith.maths.protocol.suite_id import suite_id

# In G1 too a coordinate is a pair, whose imaginary part is 0.
Point = affine.TwistPoint
Draw = Callable[[], int]  # gives a scalar other than 0, or raises RefusedError

DIGEST_BYTES = 32  # of a fingerprint, and of a derived key

# The kinds of field. A point or an element is not the identity, but a SHARE of G1 may be.
G1, G2, GT, SHARE = "g1", "g2", "gt", "share"
SCALAR, SECRET, FINGERPRINT = "scalar", "secret", "fingerprint"  # the last two are not 0


class RefusedError(Exception):
    """The runtime's function returns false."""


def require(condition: object) -> None:
    if not condition:
        raise RefusedError


def require_one_key(fingerprint: bytes, *others: bytes) -> None:
    require(any(fingerprint) and all(x == fingerprint for x in others))


class Groups:
    def __init__(self, curve: PairingCurve) -> None:
        self.curve, self.r, self.field = curve, curve.r, target_field(curve)
        self.g1, self.g2 = curve.generator(1), curve.generator(2)
        self._width = -(-curve.p.bit_length() // 8)
        self._tag_prefix = f"LIMBSMITH-V1-{suite_id(curve)}-"
        self.times, self.pairing = cache(self._times), cache(self._pairing)
        self.power, self._decoded = cache(self.field.pow), cache(self._decode)
        self.sizes = {x: compressed_bytes(curve, 1) for x in (G1, SHARE)}
        self.sizes |= {G2: compressed_bytes(curve, 2), GT: 6 * self._width}
        self.sizes |= {x: -(-curve.r.bit_length() // 8) for x in (SCALAR, SECRET)}
        self.sizes[FINGERPRINT] = DIGEST_BYTES

    def _times(self, k: int, a: Point) -> Point:
        return affine.twist_multiply(self.curve.fp2, a, k)

    def sum(self, *terms: tuple[int, Point]) -> Point:
        """Return the sum of [k] a over the terms (k, a)."""
        multiples = (self.times(k, a) for k, a in terms)
        total: Point = reduce(partial(affine.twist_add, self.curve.fp2), multiples, None)
        return total

    def _pairing(self, p: Point, q: Point) -> Polynomial:
        exact = exact_pairing(self.curve, p and (p[0][0], p[1][0]), q)
        return self.field.pow(self.field.from_tower(exact), self.curve.pairing_power)

    def pairings(self, *pairs: tuple[Point, Point]) -> Polynomial:
        return reduce(self.field.mul, (self.pairing(p, q) for p, q in pairs))

    def generator_power(self, k: int) -> Polynomial:
        return self.power(self.pairing(self.g1, self.g2), k % self.r)

    def _values(self, values: Sequence[int]) -> bytes:
        return b"".join(x.to_bytes(self._width) for x in values)

    def gt_bytes(self, a: Polynomial) -> bytes:
        return self._values(self.field.to_tower(a))

    def spelt(self, kind: str, value: Any) -> bytes:
        """Return the bytes of any value, even one that is no valid field."""
        field = self.field
        if kind == GT:  # a = (t + w) / (t - w)
            t = field.mul(field.mul(W, field.add(value, ONE)), field.inv(field.sub(value, ONE)))
            return self._values(field.to_tower(t)[:6])
        if kind in (SCALAR, SECRET):
            return int(value % self.r).to_bytes(self.sizes[kind])
        return (
            bytes(value) if kind == FINGERPRINT else compressed(self.curve, 1 + (kind == G2), value)
        )

    def _candidates(self, kind: str, string: bytes) -> list[Any]:
        """Return all values that might be spelt so, and would be valid."""
        curve, field, fp2, width = self.curve, self.field, self.curve.fp2, self._width
        if kind == FINGERPRINT:
            return [string] * any(string)
        if kind in (SCALAR, SECRET):
            return [int.from_bytes(string)] * (kind == SCALAR or any(string))
        if kind == GT:
            t = field.from_tower([int.from_bytes(string[i * width :][:width]) for i in range(6)])
            a = field.mul(field.add(t, W), field.inv(field.sub(t, W)))
            return [a] * (a != ONE and field.pow(a, self.r) == ONE)
        x1, x0 = divmod(int.from_bytes(string) % (1 << 8 * len(string) - 3), 1 << 8 * width)
        x = x0 % curve.p, x1 % curve.p * (kind == G2)
        y = fp2.sqrt(fp2.add(fp2.pow(x, 3), curve.b_twist if kind == G2 else (curve.b, 0)))
        finite = y and (kind == G2 or not y[1]) and self.times(self.r, (x, y)) is None
        return [*([(x, y), (x, fp2.neg(y))] if y and finite else []), *[None] * (kind == SHARE)]

    def _decode(self, kind: str, string: bytes) -> list[Any]:
        return [x for x in self._candidates(kind, string) if self.spelt(kind, x) == string]

    def size(self, kinds: Sequence[str]) -> int:
        return sum(self.sizes[x] for x in kinds)

    def fields(self, kinds: Sequence[str], string: bytes) -> list[bytes]:
        return [string[self.size(kinds[:i]) :][: self.sizes[x]] for i, x in enumerate(kinds)]

    def read(self, kinds: Sequence[str], string: bytes) -> list[Any]:
        found = list(map(self._decoded, kinds, self.fields(kinds, string)))
        require(all(found))
        return [x[0] for x in found]

    def write(self, kinds: Sequence[str], *values: object) -> bytes:
        """Refuses to write infinity, unless as a share."""
        require(all(x for kind, x in zip(kinds, values, strict=True) if kind in (G1, G2)))
        return b"".join(map(self.spelt, kinds, values))

    def digest(self, purpose: str, *parts: bytes) -> bytes:
        return expand_message(b"".join(parts), (self._tag_prefix + purpose).encode(), DIGEST_BYTES)

    def scalar(self, purpose: str, *parts: bytes) -> int:
        return hash_to_field(b"".join(parts), (self._tag_prefix + purpose).encode(), 1, self.r)[0]


@cache
def groups_of(curve: PairingCurve) -> Groups:
    """Return one object for each curve, so that the schemes share what it has worked out."""
    return Groups(curve)
