"""GT against polynomials in Python: its law, powers, membership and encodings."""

import random
from functools import cache

import pytest

from limbsmith.maths.pairing.reference_fp12 import ONE, ZERO, Polynomial
from runtime.group_library import BUILDS, CurveLibrary, library_of
from runtime.host_library import Buffer


class Target:
    def __init__(self, library: CurveLibrary) -> None:
        self.library, self.field, self.width = library, library.fp12, library.g1.width
        self.p, self.r = library.curve.p, library.curve.r
        field, rng = self.field, random.Random(2)
        self.anything = tuple(rng.randrange(self.p) for _ in range(12))
        self.unitary = field.mul(field.frobenius(self.anything, 6), field.inv(self.anything))
        self.cyclotomic = field.mul(field.frobenius(self.unitary, 2), self.unitary)
        self.member = field.pow(self.cyclotomic, (self.p**4 - self.p**2 + 1) // self.r)
        assert self.member != ONE

    def struct(self, a: Polynomial) -> Buffer:
        return self.library.host.elements(*self.field.to_tower(a))

    def read(self, struct: Buffer) -> Polynomial:
        return self.field.from_tower(self.library.host.values(struct))

    def apply(self, function: str, *elements: Polynomial, k: bytes | None = None) -> Polynomial:
        scalar = () if k is None else (k, len(k))
        operands = map(self.struct, elements)
        return self.library.result(f"gt_{function}", self.read, *operands, *scalar)

    def holds(self, function: str, *elements: Polynomial) -> bool:
        return self.library.call(f"gt_{function}", *map(self.struct, elements))

    def decode(self, function: str, data: bytes) -> Polynomial | None:
        r = self.library.decoded(f"gt_{function}", 12, data)
        return r and self.read(r)

    def plain(self, a: Polynomial) -> bytes:
        return b"".join(x.to_bytes(self.width) for x in self.field.to_tower(a))

    def compressed(self, a: Polynomial) -> bytes:
        """t solves a = (t + w) / (t - w). The inverse of 0 counts as 0."""
        field, w = self.field, (0, 1, *ZERO[2:])
        t = field.mul(field.mul(w, field.add(a, ONE)), field.inv(field.sub(a, ONE)))
        return self.plain(t)[: 6 * self.width]


@pytest.fixture(params=BUILDS)
def gt(request) -> Target:
    return cached_target(library_of(request.param, request))


cached_target = cache(Target)


def test_the_law(gt: Target) -> None:
    a, b = gt.member, gt.field.pow(gt.member, 5)
    assert gt.apply("mul", a, b) == gt.field.mul(a, b)
    assert gt.apply("sqr", a) == gt.field.mul(a, a)
    assert gt.apply("inv", a) == gt.field.inv(a)
    assert gt.holds("equal", a, a) and not gt.holds("equal", a, gt.field.inv(a))
    assert gt.holds("is_one", ONE) and not gt.holds("is_one", a)


def test_powers(gt: Target) -> None:
    r = gt.r
    for k in (0, 1, r - 1, 4 * r, gt.p % r, r // 3, 3**400):
        data = k.to_bytes(-(-k.bit_length() // 8))
        assert gt.apply("pow", gt.member, k=data) == gt.field.pow(gt.member, k % r)
    assert gt.apply("pow", ONE, k=b"\x07") == ONE


@pytest.mark.parametrize("gt", ["r_13", "r_601"], indirect=True)
def test_every_power_and_member_of_a_tiny_group(gt: Target) -> None:
    expected = ONE
    for k in range(gt.r):
        assert gt.apply("pow", gt.member, k=k.to_bytes(2)) == expected
        assert gt.holds("in_subgroup", expected)
        expected = gt.field.mul(expected, gt.member)


def test_members_round_trip(gt: Target) -> None:
    for a in (ONE, gt.member, gt.field.inv(gt.member)):
        for form, data in (("bytes", gt.plain(a)), ("compressed", gt.compressed(a))):
            assert gt.library.written(f"gt_to_{form}", len(data), gt.struct(a)) == data
            assert gt.decode(f"from_{form}", data) == a


def test_all_else_is_refused(gt: Target) -> None:
    minus = gt.field.sub(ZERO, gt.member)
    unitary = (gt.unitary, gt.cyclotomic, gt.field.pow(gt.cyclotomic, gt.r), minus)
    for a in (ZERO, gt.field.sub(ZERO, ONE), gt.anything, *unitary):
        assert not gt.holds("in_subgroup", a)
        assert gt.decode("from_bytes", gt.plain(a)) is None
    for a in unitary:
        assert gt.decode("from_compressed", gt.compressed(a)) is None


def test_p_is_not_read_as_zero(gt: Target) -> None:
    for form, one in (("bytes", gt.plain(ONE)), ("compressed", gt.compressed(ONE))):
        for start in range(gt.width, len(one), gt.width):
            data = one[:start] + gt.p.to_bytes(gt.width) + one[start + gt.width :]
            assert gt.decode(f"from_{form}", data) is None
