"""The isogenies of a native or emulated program, with Elements going in and out."""

import random

from runtime.curve_program import Inside
from runtime.velu import Cubic, Element


class Isogenies:
    def __init__(self, program):
        self.program, self.call, self.field = program, program.call, program.field
        self.parameters = program.manifest.isogeny
        self.p, self.degree = self.field.p, self.parameters.degree
        self.rng = random.Random(self.p)

    def element(self, *parts):
        return Element(self.p, *parts)

    def random_element(self):
        """It is never 0."""
        x = self.element(*(self.rng.randrange(self.p) for _ in range(self.degree)))
        return x if x != 0 else self.random_element()

    def limbs(self, *elements):
        size = len(self.program.room("fp"))
        numbers = (self.field.stored(c) for x in elements for c in x.pair[: self.degree])
        return b"".join(int(x).to_bytes(size, "little") for x in numbers)

    def elements(self, limbs):
        size, unscale = len(self.program.room("fp")), pow(self.field.factor, -1, self.p)
        stored = [int.from_bytes(limbs[i : i + size], "little") for i in range(0, len(limbs), size)]
        assert all(x < self.p for x in stored), "a result is not reduced"
        parts = [x * unscale for x in stored]
        return [self.element(*parts[i:][: self.degree]) for i in range(0, len(parts), self.degree)]

    def encode(self, *elements):
        return self.program.encode(c for x in elements for c in x.pair[: self.degree])

    def curve(self, a):
        """Like each point, it gets a random denominator."""
        scale = self.random_element()
        return self.limbs((a + 2) * scale, 4 * scale)

    def points(self, *xs):
        scaled = ((x, self.random_element()) for x in xs)
        return b"".join(self.limbs(x * z, z) if x else self.limbs(z, 0 * z) for x, z in scaled)

    def read_curve(self, limbs):
        u, v = self.elements(limbs)
        return Cubic.montgomery(4 * u / v - 2)

    def read_points(self, limbs):
        values = self.elements(limbs)
        pairs = list(zip(values[::2], values[1::2], strict=True))
        assert all(x != 0 or z != 0 for x, z in pairs), "(0 : 0) is no point"
        return [None if z == 0 else x / z for x, z in pairs]

    def result(self, kind, function, *arguments, count=1):
        """Return what the function writes first, or None if it refuses, which must zero that."""
        return _unless_refused(self.call(function, self.program.room(kind, count), *arguments))

    def walk(self, function, curve, points, kernel, *numbers):
        """Return the codomain and the images, or None. A kernel among the points is not copied."""
        generator = self.points(kernel)
        if kernel in points:
            generator = Inside(1, points.index(kernel) * len(generator))
        operands = self.curve(curve.a2), self.points(*points), len(points), generator
        reply = self.call(function, *operands, *numbers)
        codomain, images, *apart = reply.buffers
        assert apart in ([], [generator]), "the kernel was changed"
        if not reply.returned:
            assert not any(codomain + images), "a refusal leaves an output that is not zero"
            return None
        return self.read_curve(codomain), self.read_points(images)

    def sidh_public(self, side, k):
        return self.call(f"sidh_public_{side}", self._bytes(3), k, len(k)).buffers[0]

    def sidh_shared(self, side, k, key):
        return _unless_refused(self.call(f"sidh_shared_{side}", self._bytes(1), k, len(k), key))

    def csidh_public(self, exponents):
        return self.call("csidh_public_vartime", self._bytes(1), _signed(exponents)).buffers[0]

    def csidh_action(self, exponents, key):
        reply = self.call("csidh_action_vartime", self._bytes(1), _signed(exponents), key)
        return _unless_refused(reply)

    def _bytes(self, elements):
        return b"\xff" * self.field.bytes * self.degree * elements


def _unless_refused(reply):
    assert reply.returned or not any(reply.buffers[0]), (
        "a refusal leaves an output that is not zero"
    )
    return reply.buffers[0] if reply.returned else None


def _signed(exponents):
    return b"".join(x.to_bytes(signed=True) for x in exponents)


def scalar(k):
    """In as few bytes as hold it: none for 0."""
    return k.to_bytes((k.bit_length() + 7) // 8)
