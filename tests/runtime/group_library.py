"""The groups of a generated curve as a shared library, beside plain affine arithmetic.

A point is None or a pair of Fp2 values. Those of G1 have no imaginary parts.
"""

import ctypes
import itertools
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import pytest

from limbsmith.emit.manifest import read_manifest
from limbsmith.maths import affine
from limbsmith.maths.affine import TwistPoint
from limbsmith.maths.fp2 import Pair
from limbsmith.maths.pairing.reference import target_field
from limbsmith.maths.roots import is_square, square_root
from runtime.host_library import Buffer, HostLibrary

# Each build's curve, as a built-in id or an entry, its target and its profile.
BUILDS = {
    "bls12_381": ("bls12_381", "x86-64-base", "fast"),
    "alt_bn128": ("alt_bn128", "x86-64-base", "fast"),
    "r_13": ({"family": "bn", "u": -1}, "c32", "fast"),  # so small that a table would hold infinity
    "r_601": ({"family": "bls12", "u": -5}, "c32", "fast"),  # E has points of order 2
    "order_4": (
        {"family": "bls12", "u": -1739},
        "c64",
        "small",
    ),  # and here of order 4; p fills one limb
    "inexact": (
        {"family": "bn", "u": 2640742},
        "c64",
        "fast",
    ),  # the test by psi would let more than G2 through
}
_FUSED = "alt_bn128"  # fusing takes seconds, so only one build has it

_built: dict[str, "CurveLibrary"] = {}


def library_of(build: str, request: pytest.FixtureRequest) -> "CurveLibrary":
    """Return one library for all the tests that ask for it."""
    if build not in _built:
        request.getfixturevalue("require")("gcc")
        curve, target, profile = BUILDS[build]
        options = {"profile": profile, "prove": False, "fuse": build == _FUSED}
        generated = request.getfixturevalue("folder")(curve, target, **options)
        with request.getfixturevalue("shared").reserved(f"groups-{build}") as work:
            _built[build] = CurveLibrary(generated, work)
    return _built[build]


class CurveLibrary:
    def __init__(self, folder: Path, work: Path, compiler: str = "gcc") -> None:
        self.host = HostLibrary(folder, work, compiler=compiler)
        self.curve = read_manifest(folder).pairing
        self._library = ctypes.CDLL(str(work / "field.so"))
        self.g1, self.g2 = Group(self, 1), Group(self, 2)
        self.fp12 = target_field(self.curve)

    def call(self, function: str, *arguments: Buffer | bytes | int | None) -> bool:
        """Return the function's result, which means something only if it has one."""
        symbol = self._library[f"x_{function}"]
        symbol.restype = ctypes.c_bool
        return symbol(*(ctypes.c_size_t(x) if isinstance(x, int) else x for x in arguments))

    def written(self, function: str, length: int, a: Buffer) -> bytes:
        """Return what an encoder writes, which must be just `length` bytes."""
        out = ctypes.create_string_buffer(b"\xaa" * (length + 1), length + 1)
        self.call(function, out, a)
        assert out.raw[length:] == b"\xaa"
        return out.raw[:length]

    def decoded(self, function: str, elements: int, *arguments: Buffer | bytes) -> Buffer | None:
        """Return what a decoder makes, or None if it refuses, which must zero its output."""
        r = self.host.junk(elements)
        if self.call(function, r, *arguments):
            return r
        assert not any(r.raw)
        return None

    def result(
        self, function: str, read: Callable[[Buffer], object], *arguments: Buffer | bytes | int
    ) -> object:
        """Return what f(r, ...) leaves in r, which must not matter if r is one of its operands."""
        r = ctypes.create_string_buffer(b"\xff" * len(arguments[0]), len(arguments[0]))
        self.call(function, r, *arguments)
        for i, operand in enumerate(arguments):
            if isinstance(operand, ctypes.Array):
                shared = ctypes.create_string_buffer(operand.raw, len(operand))
                self.call(function, shared, *arguments[:i], shared, *arguments[i + 1 :])
                assert shared.raw == r.raw
        return read(r)


class Group:
    def __init__(self, library: CurveLibrary, degree: int) -> None:
        curve = library.curve
        self.library, self.degree, self.name = library, degree, f"g{degree}"
        self.p, self.r, self.fp2 = curve.p, curve.r, curve.fp2
        self.b = curve.b_twist if degree == 2 else (curve.b % curve.p, 0)
        self.cofactor = curve.h2 if degree == 2 else curve.h1
        self.generator = curve.g2 if degree == 2 else tuple((x, 0) for x in curve.g1)
        self.width = library.host.field.bytes
        self.flag_bytes = int(8 * self.width - self.p.bit_length() < 3)
        self._random = random.Random(degree)

    def plus(self, a: TwistPoint, b: TwistPoint) -> TwistPoint:
        return affine.twist_add(self.fp2, a, b)

    def times(self, k: int, a: TwistPoint) -> TwistPoint:
        return affine.twist_multiply(self.fp2, a, k)

    def point_at(self, x: Pair) -> TwistPoint:
        """Return a point with this x, or None if there is none."""
        square = self.fp2.add(self.fp2.pow(x, 3), self.b)
        if self.degree == 2:
            y = self.fp2.sqrt(square)
        else:
            y = (square_root(square[0], self.p), 0) if is_square(square[0], self.p) else None
        return y and (x, y)

    def points(self) -> Iterator[TwistPoint]:
        """Yield one of P and -P, for every finite point of the curve."""
        xs = ((c0, c1) for c1 in range(self.p ** (self.degree - 1)) for c0 in range(self.p))
        return filter(None, map(self.point_at, xs))

    def awkward_points(self) -> list[TwistPoint]:
        """Return infinity, points of the subgroup, of the curve at large, and of small orders."""
        found = [None, self.generator, self.times(-2, self.generator)]
        anywhere = list(itertools.islice(self.points(), 4))
        for prime in (q for q in (2, 3, 13) if self.cofactor % q == 0):
            rest = self.cofactor * self.r
            while rest % prime == 0:
                rest //= prime
            for point in anywhere:
                chain = [self.times(rest, point)]
                while chain[-1]:
                    chain.append(self.times(prime, chain[-1]))
                found += chain[-3:]
        return list(dict.fromkeys([*found, *anywhere[-2:]]))

    def coordinates(self, *values: Pair) -> Buffer:
        return self.library.host.elements(*(c for x in values for c in x[: self.degree]))

    def struct(self, *points: TwistPoint) -> Buffer:
        """Each point gets a random z. Infinity is at times all zero, and at times (0, y, 0)."""
        values = []
        for point in points:
            z = (
                self._random.randrange(1, self.p),
                self._random.randrange(self.p) * (self.degree - 1),
            )
            if point:
                values += [self.fp2.mul(point[0], z), self.fp2.mul(point[1], z), z]
            else:
                values += [(0, 0), self._random.choice([z, (0, 0)]), (0, 0)]
        return self.coordinates(*values)

    def read(self, struct: Buffer) -> TwistPoint:
        values = self.library.host.values(struct)
        x, y, z = ((*values[i * self.degree :][: self.degree], 0)[:2] for i in range(3))
        if z == (0, 0):
            assert x == (0, 0)
            return None
        return self.fp2.mul(x, self.fp2.inv(z)), self.fp2.mul(y, self.fp2.inv(z))

    def apply(self, function: str, *points: TwistPoint, k: bytes | None = None) -> TwistPoint:
        scalar = () if k is None else (k, len(k))
        operands = map(self.struct, points)
        return self.library.result(f"{self.name}_{function}", self.read, *operands, *scalar)

    def holds(self, function: str, *points: TwistPoint) -> bool:
        return self.library.call(f"{self.name}_{function}", *map(self.struct, points))

    def sum_of(
        self, function: str, points: Sequence[TwistPoint], scalars: Sequence[int], length: int
    ) -> TwistPoint:
        """The result overwrites the first point, and a list without bytes is a null pointer."""
        k, terms = b"".join(x.to_bytes(length) for x in scalars), self.struct(*points, None)
        self.library.call(f"{self.name}_{function}", terms, terms, k or None, length, len(points))
        return self.read(terms)

    def decode(self, function: str, *data: Buffer | bytes) -> TwistPoint | str:
        r = self.library.decoded(f"{self.name}_{function}", 3 * self.degree, *data)
        return "refused" if r is None else self.read(r)

    def plain(self, point: TwistPoint) -> bytes:
        values = point or ((0, 0), (0, 0))
        return b"".join(int(c).to_bytes(self.width) for x in values for c in x[: self.degree])

    def compressed(self, point: TwistPoint) -> bytes:
        x, y = point or ((0, 0), (0, 0))
        body = b"".join(int(c).to_bytes(self.width) for c in reversed(x[: self.degree]))
        body = bytes(self.flag_bytes) + body
        flags = 0x80 | 0x40 * (point is None) | 0x20 * (y[::-1] > self.fp2.neg(y)[::-1])
        return bytes([body[0] | flags]) + body[1:]
