"""Curves and x-only points as a folder stores them, and a supply of both."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, cached_property
from random import Random

from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.isogeny.reference import Abscissa, Cubic, montgomery, quotient
from limbsmith.maths.isogeny.reference_fp2 import Element
from limbsmith.maths.isogeny.reference_torsion import Torsion
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.judges import first_fault, returns
from limbsmith.verify.operation import Buffer, Judge, Values


def wrong(name: str, got: object, wanted: object) -> str:
    return f"the result is wrong\ngot    {name} = {got}\nwanted {name} = {wanted}"


def not_zeroed(name: str, stored: int) -> str | None:
    return f"it refuses, but does not zero {name}" if stored else None


def shown(x: Abscissa) -> str:
    return "the identity" if x is None else repr(x)


class Coordinates:
    """A point (X : Z) and a curve (U : V) are both ratios of two coordinates."""

    def __init__(self, parameters: IsogenyParameters, storage: Storage, random: Random) -> None:
        self.parameters, self.storage, self.p = parameters, storage, parameters.p
        self.degree, self.members = parameters.degree, 2 * parameters.degree
        self.weight = 3 if self.degree == 2 else 1  # products in Fp for one of coordinates
        self.torsion, self._random = Torsion(self.p, self.degree), random
        self.start = montgomery(self.element(*parameters.A))
        self.kernel = cache(self._kernel)

    def element(self, real: int, imag: int = 0) -> Element:
        return Element(self.p, real, imag)

    def patterned(self, random: Random) -> Element:
        return self.element(*self.storage.row(random, self.degree))

    def any_curve(self, random: Random) -> Cubic:
        """Return one that is not singular, and is seldom supersingular."""
        while not (curve := montgomery(self.torsion.uniform(random))).discriminant:
            continue
        return curve

    @cached_property
    def supersingular(self) -> Cubic:
        """A few steps from the start, whose A may be as special as 0."""
        curve, torsion = self.start, self.torsion
        for ell in self.parameters.ells[:2] or (3, 2, 3):
            e = min(torsion.height(ell), 5)
            kernel = self._new_kernel(curve, ell, e, above_origin=False)
            end = quotient(curve, kernel, ell, e)
            assert end
            curve = end.curve
        return curve

    def _new_kernel(self, curve: Cubic, ell: int, e: int, above_origin: bool) -> Abscissa:
        if e == 0:
            return None
        if ell == 2:
            return self.torsion.even_point(curve, e, self._random, above_origin=above_origin)
        return self.torsion.point(curve, ell, e, self._random)

    def _kernel(self, ell: int, e: int, above_origin: bool) -> Abscissa:
        """Return a point of order ell^e on `supersingular`, or of the most that there is."""
        height = self.torsion.height(ell)
        if e >= height:
            return self._new_kernel(self.supersingular, ell, height, above_origin)
        highest = self.kernel(ell, height, above_origin)
        return self.supersingular.multiply(highest, ell ** (height - e))

    def row(self, values: Sequence[Element]) -> list[int]:
        return [part for x in values for part in x.pair[: self.degree]]

    def pack(self, values: Sequence[Element]) -> int:
        return self.storage.pack(self.row(values))

    def unpack(self, stored: int, count: int) -> list[Element]:
        row, degree = self.storage.unpack(stored, count * self.degree), self.degree
        return [self.element(*row[i : i + degree]) for i in range(0, len(row), degree)]

    def points(self, xs: Sequence[Abscissa], random: Random) -> int:
        """Scale each so that one coordinate is uniform, patterned or 1."""
        values: list[Element] = []
        for x in xs:
            draw = random.choice((self.torsion.uniform, self.patterned, self.patterned))
            scale = draw(random) or self.element(1)
            if x is None:
                values += scale, self.element(0)
            else:
                values += (scale, scale / x) if x and random.getrandbits(1) else (x * scale, scale)
        return self.pack(values)

    def curve(self, curve: Cubic, random: Random) -> int:
        return self.points([(curve.a2 + 2) / 4], random)

    def read_points(self, stored: int, count: int = 1) -> list[Abscissa]:
        values = self.unpack(stored, 2 * count)
        return [x / z if z else None for x, z in zip(values[::2], values[1::2], strict=True)]

    def read_point(self, stored: int) -> Abscissa:
        return self.read_points(stored)[0]

    def read_curve(self, stored: int) -> Cubic:
        """V = 0 is read as A = 2, which is singular too."""
        ratio = self.read_point(stored)
        return montgomery(self.element(2) if ratio is None else 4 * ratio - 2)

    def given(self, name: str, count: int = 1, kind: str = "") -> Buffer:
        """So many points, or a curve."""
        return self.storage.given(name, count * self.members, kind)

    def result(self, name: str, count: int = 1, kind: str = "") -> Buffer:
        return self.storage.result(name, count * self.members, kind)

    def replaced(self, name: str, count: int = 1, kind: str = "") -> Buffer:
        return replace(self.given(name, count, kind), written=True)

    def malformed(self, name: str, stored: int, count: int = 1) -> str | None:
        for i, ratio in enumerate(self.storage.split(stored, self.members, count)):
            if not self.storage.is_reduced(ratio, self.members):
                return f"the result is wrong: a member of {name}[{i}] is not below p"
            if ratio == 0:
                return f"the result is wrong: {name}[{i}] is (0 : 0)"
        return None

    def points_differ(self, name: str, stored: int, wanted: Sequence[Abscissa]) -> str | None:
        pairs = enumerate(zip(self.read_points(stored, len(wanted)), wanted, strict=True))
        faults = (wrong(f"x({name}[{i}])", shown(x), shown(y)) for i, (x, y) in pairs if x != y)
        return self.malformed(name, stored, len(wanted)) or next(faults, None)

    def curve_differs(self, name: str, stored: int, wanted: Cubic) -> str | None:
        got = self.read_curve(stored)
        fault = None if got == wanted else wrong(f"A of {name}", got.a2, wanted.a2)
        return self.malformed(name, stored) or fault

    def gives_points(self, expected: Callable[[Values], Sequence[Abscissa]]) -> Judge:
        return lambda inputs, outputs: self.points_differ("r", outputs["r"], expected(inputs))

    def gives_values(self, expected: Callable[[Values], Sequence[Element]]) -> Judge:
        return self.storage.gives(lambda inputs: self.row(expected(inputs)))

    def gives_curve(self, expected: Callable[[Values], Cubic | None]) -> Judge:
        """None stands for a refusal."""

        def judge(inputs: Values, outputs: Values) -> str | None:
            if wanted := expected(inputs):
                return self.curve_differs("r", outputs["r"], wanted)
            return not_zeroed("r", outputs["r"])

        return first_fault(returns(lambda v: expected(v) is not None), judge)
