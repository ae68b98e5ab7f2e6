"""Boneh and Boyen's short signatures and identity-based KEM, to check the runtime's by."""

from typing import NamedTuple

from limbsmith.maths.pairing.reference_fp12 import Polynomial
from limbsmith.maths.protocol.scheme import (
    FINGERPRINT,
    G1,
    G2,
    GT,
    SCALAR,
    SECRET,
    Draw,
    Groups,
    Point,
    require,
    require_one_key,
)


class PublicKey(NamedTuple):
    x: Point
    y: Point
    fingerprint: bytes


class SecretKey(NamedTuple):
    x: int
    y: int
    fingerprint: bytes


class ShortSignatures:
    PUBLIC_KEY, SECRET_KEY, SIGNATURE = (G2, G2), (SECRET, SECRET, FINGERPRINT), (G1, SCALAR)

    def __init__(self, groups: Groups) -> None:
        self._groups = groups

    def _fingerprint(self, public_key: bytes) -> bytes:
        return self._groups.digest("BB-SIGNATURE-PUBLIC-KEY", public_key)

    def hashed(self, fingerprint: bytes, msg: bytes) -> int:
        require_one_key(fingerprint)
        return self._groups.scalar("BB-SIGNATURE-MESSAGE", fingerprint, msg)

    def keygen(self, draw: Draw) -> tuple[bytes, bytes]:
        g, x, y = self._groups, draw(), draw()
        public_key = g.write(self.PUBLIC_KEY, g.times(x, g.g2), g.times(y, g.g2))
        return public_key, g.write(self.SECRET_KEY, x, y, self._fingerprint(public_key))

    def public_key_from_bytes(self, string: bytes) -> PublicKey:
        x, y = self._groups.read(self.PUBLIC_KEY, string)
        return PublicKey(x, y, self._fingerprint(string))

    def secret_key_from_bytes(self, string: bytes) -> SecretKey:
        return SecretKey(*self._groups.read(self.SECRET_KEY, string))

    def sign(self, key: SecretKey, msg: bytes, draw: Draw) -> bytes:
        g, s = self._groups, draw()
        require(denominator := (key.x + self.hashed(key.fingerprint, msg) + key.y * s) % g.r)
        return g.write(self.SIGNATURE, g.times(pow(denominator, -1, g.r), g.g1), s)

    def verify(self, key: PublicKey, msg: bytes, signature: bytes) -> None:
        g, m = self._groups, self.hashed(key.fingerprint, msg)
        sigma, s = g.read(self.SIGNATURE, signature)
        require(g.pairing(sigma, g.sum((1, key.x), (m, g.g2), (s, key.y))) == g.generator_power(1))


class KemPublicKey(NamedTuple):
    a: Point
    c: Point
    v: Polynomial
    fingerprint: bytes


class MasterKey(NamedTuple):
    a: int
    b: int
    c: int
    fingerprint: bytes


class UserKey(NamedTuple):
    d0: Point
    d1: Point
    recipient: bytes


class IdentityKem:
    PUBLIC_KEY, MASTER_KEY = (G1, G1, GT), (SECRET, SECRET, SECRET, FINGERPRINT)
    USER_KEY, CIPHERTEXT = (G2, G2), (G1, G1)

    def __init__(self, groups: Groups) -> None:
        self._groups = groups

    def _fingerprint(self, public_key: bytes) -> bytes:
        return self._groups.digest("BB-KEM-PUBLIC-KEY", public_key)

    def hashed(self, fingerprint: bytes, identity: bytes) -> tuple[bytes, int]:
        """Return the recipient, and h."""
        require_one_key(fingerprint)
        recipient = self._groups.digest("BB-KEM-RECIPIENT", fingerprint, identity)
        return recipient, self._groups.scalar("BB-KEM-IDENTITY", recipient)

    def _derived(self, recipient: bytes, ciphertext: bytes, shared: Polynomial) -> bytes:
        g = self._groups
        return g.digest("BB-KEM-KDF", recipient, ciphertext, g.gt_bytes(shared))

    def setup(self, draw: Draw) -> tuple[bytes, bytes]:
        g, a, b, c = self._groups, draw(), draw(), draw()
        points = g.times(a, g.g1), g.times(c, g.g1)
        public_key = g.write(self.PUBLIC_KEY, *points, g.generator_power(a * b))
        return public_key, g.write(self.MASTER_KEY, a, b, c, self._fingerprint(public_key))

    def public_key_from_bytes(self, string: bytes) -> KemPublicKey:
        a, c, v = self._groups.read(self.PUBLIC_KEY, string)
        return KemPublicKey(a, c, v, self._fingerprint(string))

    def master_key_from_bytes(self, string: bytes) -> MasterKey:
        return MasterKey(*self._groups.read(self.MASTER_KEY, string))

    def extract(self, master: MasterKey, identity: bytes, draw: Draw) -> bytes:
        g, t, (a, b, c, fingerprint) = self._groups, draw(), master
        require(blind := t * (a * self.hashed(fingerprint, identity)[1] + c) % g.r)
        return g.write(self.USER_KEY, g.times((a * b + blind) % g.r, g.g2), g.times(t, g.g2))

    def user_key_from_bytes(self, string: bytes, key: KemPublicKey, identity: bytes) -> UserKey:
        g, (recipient, h) = self._groups, self.hashed(key.fingerprint, identity)
        d0, d1 = g.read(self.USER_KEY, string)
        blind = g.pairing(g.sum((1, key.c), (h, key.a)), d1)
        require(g.pairing(g.g1, d0) == g.field.mul(key.v, blind))
        return UserKey(d0, d1, recipient)

    def encapsulate(self, key: KemPublicKey, identity: bytes, draw: Draw) -> tuple[bytes, bytes]:
        g, s = self._groups, draw()
        recipient, h = self.hashed(key.fingerprint, identity)
        points = g.times(s, g.g1), g.times(s, g.sum((1, key.c), (h, key.a)))
        ciphertext = g.write(self.CIPHERTEXT, *points)
        return self._derived(recipient, ciphertext, g.power(key.v, s)), ciphertext

    def decapsulate(self, user: UserKey, ciphertext: bytes) -> bytes:
        require_one_key(user.recipient)
        g, (c0, c1) = self._groups, self._groups.read(self.CIPHERTEXT, ciphertext)
        shared = g.pairings((c0, user.d0), (g.times(-1, c1), user.d1))
        return self._derived(user.recipient, ciphertext, shared)
