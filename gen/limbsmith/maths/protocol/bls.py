"""BLS signatures as draft-irtf-cfrg-bls-signature defines them, to check others by.

A key and a message have just one signature. So whoever knows the secrets can tell what Verify must
answer by signing again, and needs no pairing.
"""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import cache, partial, reduce

from limbsmith.maths import affine
from limbsmith.maths.pairing.compressed_points import compressed
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.protocol.hashing import hash_suite, hash_to_curve

# The group of keys and that of signatures, by the stem of the functions' names.
VARIANTS = {"bls_minpk": (1, 2), "bls_minsig": (2, 1)}
LEAST_MATERIAL = 32  # bytes


class Scheme(IntEnum):
    """The runtime's numbers, and the names in the standard tags."""

    NUL = 1
    AUG = 2
    POP = 3


def key_candidates(r: int, material: bytes, info: bytes = b"") -> Iterator[int]:
    """Yield what each round of KeyGen gives."""
    length, salt = -(-3 * r.bit_length() // 16), b"BLS-SIG-KEYGEN-SALT-"
    while True:
        salt = hashlib.sha256(salt).digest()
        extracted, blocks = hmac.digest(salt, material + b"\0", "sha256"), [b""]
        while len(wide := b"".join(blocks)) < length:
            text = blocks[-1] + info + length.to_bytes(2) + bytes([len(blocks)])
            blocks.append(hmac.digest(extracted, text, "sha256"))
        yield int.from_bytes(wide[:length]) % r


def keygen(r: int, material: bytes, info: bytes = b"") -> int:
    return next(filter(None, key_candidates(r, material, info)))


class Bls:
    """One variant. A point of G1 has pairs for coordinates too, whose imaginary parts are 0."""

    def __init__(self, curve: PairingCurve, variant: str) -> None:
        self.curve, (self.key_group, self.signature_group) = curve, VARIANTS[variant]
        self._generator = curve.generator(self.key_group)
        self._suite = hash_suite(curve, self.signature_group)
        self._hash, self._times = cache(self._hashed), cache(self._multiple)

    def _hashed(self, msg: bytes, tag: bytes) -> affine.TwistPoint:
        return hash_to_curve(self.curve, self.signature_group, msg, tag)

    def _multiple(self, point: affine.TwistPoint, k: int) -> affine.TwistPoint:
        return affine.twist_multiply(self.curve.fp2, point, k)

    def standard_tag(self, scheme: Scheme, use: str = "SIG") -> bytes:
        return f"BLS_{use}_{self._suite}{scheme.name}_".encode()

    def public_key(self, secret: int) -> bytes:
        return compressed(self.curve, self.key_group, self._times(self._generator, secret))

    def _signature(
        self, secret: int, msg: bytes, scheme: Scheme, tag: bytes | None
    ) -> affine.TwistPoint:
        prefix = self.public_key(secret) if scheme == Scheme.AUG else b""
        return self._times(self._hash(prefix + msg, tag or self.standard_tag(scheme)), secret)

    def sign(self, secret: int, msg: bytes, scheme: Scheme, tag: bytes | None = None) -> bytes:
        return self.aggregate([(secret, msg)], scheme, tag)

    def aggregate(
        self, signed: Sequence[tuple[int, bytes]], scheme: Scheme, tag: bytes | None = None
    ) -> bytes:
        """Return the sum of the signatures of each secret on its message."""
        points = (self._signature(*x, scheme, tag) for x in signed)
        total = reduce(partial(affine.twist_add, self.curve.fp2), points, None)
        return compressed(self.curve, self.signature_group, total)

    def pop_prove(self, secret: int, tag: bytes | None = None) -> bytes:
        tag = tag or self.standard_tag(Scheme.POP, "POP")
        return self.sign(secret, self.public_key(secret), Scheme.POP, tag)
