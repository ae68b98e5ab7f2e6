"""Kiltz and Pietrzak's leakage-resilient KEM, to check the runtime's by.

Where the runtime changes a share or a handover, a function here returns the new one.
"""

from typing import NamedTuple

from limbsmith.maths.pairing.reference_fp12 import ZERO, Polynomial
from limbsmith.maths.protocol.scheme import (
    FINGERPRINT,
    G2,
    GT,
    SHARE,
    Draw,
    Groups,
    Point,
    require,
    require_one_key,
)


class PublicKey(NamedTuple):
    x: Polynomial
    fingerprint: bytes


class Share(NamedTuple):
    point: Point
    fingerprint: bytes


class Handover(NamedTuple):
    owed: Point  # what the first share has gained, and the second has not yet lost
    ciphertext: Point
    factor: Polynomial
    fingerprint: bytes


class SecretKey(NamedTuple):
    first: Share
    second: Share
    handover: Handover


class ResilientKem:
    PUBLIC_KEY, SECRET_KEY, CIPHERTEXT = (GT,), (SHARE, SHARE, FINGERPRINT), (G2,)

    def __init__(self, groups: Groups) -> None:
        self._groups = groups

    def _fingerprint(self, public_key: bytes) -> bytes:
        return self._groups.digest("KP-KEM-PUBLIC-KEY", public_key)

    def _derived(self, fingerprint: bytes, c: Point, shared: Polynomial) -> bytes:
        g = self._groups
        return g.digest("KP-KEM-KDF", fingerprint, g.write(self.CIPHERTEXT, c), g.gt_bytes(shared))

    def keygen(self, draw: Draw) -> tuple[bytes, bytes]:
        g, x, t = self._groups, draw(), draw()
        public_key = g.write(self.PUBLIC_KEY, g.generator_power(x))
        shares = g.times(t, g.g1), g.times(x - t, g.g1)
        return public_key, g.write(self.SECRET_KEY, *shares, self._fingerprint(public_key))

    def public_key_from_bytes(self, string: bytes) -> PublicKey:
        return PublicKey(self._groups.read(self.PUBLIC_KEY, string)[0], self._fingerprint(string))

    def secret_key_from_bytes(self, string: bytes) -> SecretKey:
        first, second, fingerprint = self._groups.read(self.SECRET_KEY, string)
        require(first or second)
        idle = Handover(None, None, ZERO, fingerprint)
        return SecretKey(Share(first, fingerprint), Share(second, fingerprint), idle)

    def secret_key_to_bytes(self, secret: SecretKey) -> bytes:
        g, (first, second, handover) = self._groups, secret
        require_one_key(*(x.fingerprint for x in secret))
        settled = g.sum((1, second.point), (-1, handover.owed))
        return g.write(self.SECRET_KEY, first.point, settled, first.fingerprint)

    def encapsulate(self, key: PublicKey, draw: Draw) -> tuple[bytes, bytes]:
        g, s = self._groups, draw()
        require_one_key(key.fingerprint)
        c = g.times(s, g.g2)
        return self._derived(key.fingerprint, c, g.power(key.x, s)), g.write(self.CIPHERTEXT, c)

    def first_phase(
        self, share: Share, handover: Handover, ciphertext: bytes, draw: Draw
    ) -> tuple[Share, Handover]:
        require_one_key(share.fingerprint, handover.fingerprint)
        g, (c,), t = self._groups, self._groups.read(self.CIPHERTEXT, ciphertext), draw()
        point, owed = (g.sum((1, x), (t, g.g1)) for x in (share.point, handover.owed))
        fingerprint = share.fingerprint
        return Share(point, fingerprint), Handover(owed, c, g.pairing(point, c), fingerprint)

    def second_phase(self, share: Share, handover: Handover) -> tuple[bytes, Share, Handover]:
        g, (owed, c, factor, fingerprint) = self._groups, handover
        require_one_key(share.fingerprint, fingerprint)
        require(c)
        point = g.sum((1, share.point), (-1, owed))
        key = self._derived(fingerprint, c, g.field.mul(factor, g.pairing(point, c)))
        return key, Share(point, fingerprint), Handover(None, None, ZERO, fingerprint)

    def decapsulate(
        self, secret: SecretKey, ciphertext: bytes, draw: Draw
    ) -> tuple[bytes, SecretKey]:
        require_one_key(*(x.fingerprint for x in secret))
        first, handover = self.first_phase(secret.first, secret.handover, ciphertext, draw)
        key, second, handover = self.second_phase(secret.second, handover)
        return key, SecretKey(first, second, handover)
