"""The contracts of fused isogeny steps are trusted, so each is held to chords and Vélu's sums."""

from itertools import count
from random import Random

import pytest

from limbsmith.ir.contract import evaluate
from limbsmith.ir.fused_contracts import fused_contract
from limbsmith.maths.field import Field
from limbsmith.maths.isogeny.parameters import IsogenyParameters
from runtime.velu import Cubic, Element

P = 2**13 * 3**7 - 1
FIELD, A = Field(P, 32), Element(P, 6)
CURVE = Cubic.montgomery(A)


class Case:
    def __init__(self, seed):
        self.random = Random(seed)
        self.curve = self.scaled((A + 2) / 4)

    def element(self):
        return Element(P, self.random.randrange(1, P), self.random.randrange(P))

    def scaled(self, x):
        z = self.element()
        return [x * z, z]

    def point(self):
        return next(x for x in (self.element() for _ in count()) if CURVE.at(x).is_square(2))

    def run(self, name, *operands):
        """Return each member that the kernel writes."""
        contract = fused_contract(name, IsogenyParameters("isogeny", P), FIELD)
        inputs = {
            name: FIELD.stored(number)
            for x, members in zip(contract.parameters[1:], operands, strict=True)
            for name, number in zip(x.names, (y for m in members for y in m.pair), strict=False)
        }
        plain = [evaluate(x.value, inputs) * pow(FIELD.factor, -1, P) for x in contract.outputs]
        return [Element(P, *pair) for pair in zip(plain[::2], plain[1::2], strict=True)]

    def x(self, name, *operands):
        x, z = self.run(name, *operands)
        return x / z


@pytest.mark.parametrize("seed", range(3))
def test_multiples_and_sums_are_those_of_the_chord_and_the_tangent(seed):
    case = Case(seed)
    first, second = case.point(), case.point()
    a, b = case.scaled(first), case.scaled(second)
    difference, total = (CURVE.combination(second, k, first) for k in (-1, 1))
    x, z, sum_x, sum_z = case.run("xz_ladder_step", a + b, case.scaled(difference), [(A + 2) / 4])

    assert case.x("xz_double", a, case.curve) == x / z == CURVE.times(2, first)
    assert case.x("xz_triple", a, case.curve) == CURVE.times(3, first)
    assert case.x("xz_add", a, b, case.scaled(difference)) == sum_x / sum_z == total


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("degree", [3, 4])
def test_a_step_is_velus_isogeny_up_to_a_change_of_x(degree, seed):
    case = Case(seed)
    kernels = (CURVE.times((P + 1) // degree, case.point()) for _ in count())
    kernel = next(x for x in kernels if x and CURVE.times(2, x) not in (None, Element(P, 0)))
    points = [case.point() for _ in range(3)]
    codomain, expected = CURVE.quotient(kernel, degree, points)

    u, v, *map = case.run(f"xz_codomain{degree}", [], case.scaled(kernel))
    images = [case.x(f"xz_image{degree}", case.scaled(x), map) for x in points]

    ours = Cubic.montgomery(4 * u / v - 2)
    scale = (images[1] - images[0]) / (expected[1] - expected[0])
    assert images[2] - images[0] == scale * (expected[2] - expected[0])
    for image, x in zip(images, expected, strict=True):
        assert ours.at(image) == scale * scale * scale * codomain.at(x)
    assert ours.j == codomain.j
