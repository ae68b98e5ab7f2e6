"""The group signatures of Hwang, Lee, Chung, Cho and Nyang, to check the runtime's by.

Signing, the member's check and linking use the scheme's own equations, not the cheaper ones of
the runtime.
"""

from typing import NamedTuple

from limbsmith.maths.pairing.reference_fp12 import Polynomial
from limbsmith.maths.protocol.scheme import (
    G1,
    G2,
    SCALAR,
    SECRET,
    Draw,
    Groups,
    Point,
    require,
    require_one_key,
)


class PublicKey(NamedTuple):
    g: Point
    k1: Point
    k2: Point
    u: Point
    w: Point
    d: Point
    h: Point
    h_theta: Point
    fingerprint: bytes


class IssuingKey(NamedTuple):
    theta: int
    fingerprint: bytes


class OpeningKey(NamedTuple):
    eta: int
    zeta: int
    fingerprint: bytes


class LinkingKey(NamedTuple):
    h: Point
    zeta_h: Point
    fingerprint: bytes


class MemberKey(NamedTuple):
    a: Point
    y_g: Point
    x: int
    y: int
    z: int
    fingerprint: bytes


class Verified(NamedTuple):
    d1: Point
    d2: Point
    d3: Point
    fingerprint: bytes


class GroupSignatures:
    PUBLIC_KEY = (G1,) * 6 + (G2,) * 2
    ISSUING_KEY, OPENING_KEY, LINKING_KEY = (SECRET,), (SECRET, SECRET), (G2,)
    MEMBER_KEY, RECORD = (G1, SECRET, SECRET, SECRET), (G1, G1)
    SIGNATURE = (G1,) * 3 + (SCALAR,) * 5

    def __init__(self, groups: Groups) -> None:
        self._groups = groups

    def setup(self, draw: Draw) -> tuple[bytes, bytes, bytes, bytes]:
        g = self._groups
        *bases, u, h = (g.times(draw(), x) for x in (g.g1, g.g1, g.g1, g.g1, g.g2))
        theta, eta, zeta = draw(), draw(), draw()
        points = *bases, u, g.times(eta, u), g.times(zeta, u), h, g.times(theta, h)
        return (
            g.write(self.PUBLIC_KEY, *points),
            g.write(self.ISSUING_KEY, theta),
            g.write(self.OPENING_KEY, eta, zeta),
            g.write(self.LINKING_KEY, g.times(zeta, h)),
        )

    def public_key_from_bytes(self, string: bytes) -> PublicKey:
        fingerprint = self._groups.digest("GROUP-SIGNATURE-PUBLIC-KEY", string)
        return PublicKey._make([*self._groups.read(self.PUBLIC_KEY, string), fingerprint])

    def issuing_key_from_bytes(self, string: bytes, group: PublicKey) -> IssuingKey:
        require_one_key(group.fingerprint)
        (theta,) = self._groups.read(self.ISSUING_KEY, string)
        require(self._groups.times(theta, group.h) == group.h_theta)
        return IssuingKey(theta, group.fingerprint)

    def opening_key_from_bytes(self, string: bytes, group: PublicKey) -> OpeningKey:
        require_one_key(group.fingerprint)
        g, (eta, zeta) = self._groups, self._groups.read(self.OPENING_KEY, string)
        require((g.times(eta, group.u), g.times(zeta, group.u)) == (group.w, group.d))
        return OpeningKey(eta, zeta, group.fingerprint)

    def linking_key_from_bytes(self, string: bytes, group: PublicKey) -> LinkingKey:
        require_one_key(group.fingerprint)
        g, (zeta_h,) = self._groups, self._groups.read(self.LINKING_KEY, string)
        require(g.pairing(group.u, zeta_h) == g.pairing(group.d, group.h))
        return LinkingKey(group.h, zeta_h, group.fingerprint)

    def _base(self, group: PublicKey, y: int, z: int) -> Point:
        return self._groups.sum((1, group.k1), (-y, group.k2), (-z, group.w))

    def join(self, group: PublicKey, key: IssuingKey, draw: Draw) -> tuple[bytes, bytes]:
        g, x, y, z = self._groups, draw(), draw(), draw()
        require_one_key(group.fingerprint, key.fingerprint)
        require((key.theta + x) % g.r)
        a = g.times(pow(key.theta + x, -1, g.r), self._base(group, y, z))
        return g.write(self.MEMBER_KEY, a, x, y, z), g.write(self.RECORD, a, g.times(y, group.g))

    def member_key_from_bytes(self, string: bytes, group: PublicKey) -> MemberKey:
        require_one_key(group.fingerprint)
        g, (a, x, y, z) = self._groups, self._groups.read(self.MEMBER_KEY, string)
        left = g.pairing(a, g.sum((1, group.h_theta), (x, group.h)))
        require(left == g.pairing(self._base(group, y, z), group.h))
        return MemberKey(a, g.times(y, group.g), x, y, z, group.fingerprint)

    def _challenge(self, group: PublicKey, points: list[Point], r2: Polynomial, msg: bytes) -> int:
        """`points` are D1, D2, D3, R1 and R3."""
        g = self._groups
        parts = *(g.spelt(G1, x) for x in points), g.gt_bytes(r2), msg
        return g.scalar("GROUP-SIGNATURE-CHALLENGE", group.fingerprint, *parts)

    def sign(self, group: PublicKey, key: MemberKey, msg: bytes, draw: Draw) -> bytes:
        g, (alpha, r_alpha, r_x, r_y, r_gamma) = self._groups, [draw() for _ in range(5)]
        require_one_key(group.fingerprint, key.fingerprint)
        d1, d2 = g.times(alpha, group.u), g.sum((1, key.a), (alpha, group.w))
        d3 = g.sum((key.y, group.g), (alpha, group.d))
        r1, r3 = g.times(r_alpha, group.u), g.sum((r_y, group.g), (r_alpha, group.d))
        r2 = g.pairings(
            (g.sum((r_x, d2), (r_y, group.k2)), group.h),
            (group.w, g.sum((-r_gamma, group.h), (-r_alpha, group.h_theta))),
        )
        c, gamma = self._challenge(group, [d1, d2, d3, r1, r3], r2, msg), key.x * alpha - key.z
        responses = r_alpha + c * alpha, r_x + c * key.x, r_y + c * key.y, r_gamma + c * gamma
        return g.write(self.SIGNATURE, d1, d2, d3, c, *responses)

    def verify(self, group: PublicKey, msg: bytes, signature: bytes) -> Verified:
        require_one_key(group.fingerprint)
        g = self._groups
        d1, d2, d3, c, s_alpha, s_x, s_y, s_gamma = g.read(self.SIGNATURE, signature)
        r1 = g.sum((s_alpha, group.u), (-c, d1))
        r2 = g.pairings(
            (g.sum((s_x, d2), (-s_gamma, group.w), (s_y, group.k2), (-c, group.k1)), group.h),
            (g.sum((c, d2), (-s_alpha, group.w)), group.h_theta),
        )
        r3 = g.sum((s_y, group.g), (s_alpha, group.d), (-c, d3))
        require(c == self._challenge(group, [d1, d2, d3, r1, r3], r2, msg))
        return Verified(d1, d2, d3, group.fingerprint)

    def open(self, key: OpeningKey, a: Verified) -> bytes:
        require_one_key(key.fingerprint, a.fingerprint)
        g = self._groups
        points = g.sum((1, a.d2), (-key.eta, a.d1)), g.sum((1, a.d3), (-key.zeta, a.d1))
        return b"".join(g.spelt(G1, x) for x in points)

    def link(self, key: LinkingKey, a: Verified, b: Verified) -> bool:
        require_one_key(key.fingerprint, a.fingerprint, b.fingerprint)
        g = self._groups
        first, second = (g.pairings((x.d3, key.h), (g.times(-1, x.d1), key.zeta_h)) for x in (a, b))
        return first == second
