"""The contracts of the fused kernels are trusted, so each is evaluated here and compared with
mathematics that shares no formula with it: Fp12 without a tower, and points in affine form."""

from functools import cache
from random import Random

import pytest

from limbsmith import api
from limbsmith.ir.contract import evaluate
from limbsmith.ir.fused_contracts import fusable, fused_contract
from limbsmith.maths.field import Field
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.maths.pairing.reference_fp12 import ONE, ZERO, W, fp12_over
from runtime.small_curves import SHAPES

CHECKS = {}


class Case:
    """Elements of Fp, Fp2 and Fp12 are all elements of the reference field here."""

    def __init__(self, shape):
        entry = SHAPES[shape].entry()
        self.curve = curve = pairing_curve(api.derive_curve(**entry | {"xi": tuple(entry["xi"])}))
        self.f, self.field = fp12_over(curve.p, curve.beta, curve.xi), Field(curve.p, 32)
        self.random = Random(shape)

    def run(self, name, *operands):
        """Operands and results are lists of plain numbers. Return the results by their names."""
        contract, p = fused_contract(name, self.curve, self.field), self.curve.p
        inputs = {
            part: self.field.stored(value)
            for x, values in zip(contract.parameters[1:], operands, strict=True)
            for part, value in zip(x.names, values, strict=True)
        }
        assert {(x.scale, x.modulus, x.ensures.below) for x in contract.outputs} == {(1, p, p)}
        plain = pow(self.field.factor, -1, p)
        return {x.name: evaluate(x.value, inputs) * plain % p for x in contract.outputs}

    def result(self, name, *operands):
        return self.f.from_tower(list(self.run(name, *operands).values()))

    def numbers(self, count):
        return [self.random.randrange(1, self.curve.p) for _ in range(count)]

    def flat(self, degree, *elements):
        towers = list(map(self.f.to_tower, elements))
        assert not any(any(x[degree:]) for x in towers)
        return [number for x in towers for number in x[:degree]]

    def members(self, degree, numbers):
        return [self.f.from_tower(numbers[i : i + degree]) for i in range(0, len(numbers), degree)]

    def over(self, x, y):
        return self.f.mul(x, self.f.inv(y))

    def line(self, numbers):
        """As lib_tower.h has it."""
        f, total = self.f, ZERO
        powers = (0, 1, 3) if self.curve.twist == "D" else (3, 2, 0)
        for member, power in zip(self.members(2, numbers), powers, strict=True):
            total = f.add(total, f.mul(member, f.pow(W, power)))
        return total

    def cyclotomic(self):
        f, a = self.f, self.f.from_tower(self.numbers(12))
        a = self.over(f.frobenius(a, 6), a)
        return f.mul(f.frobenius(a, 2), a)

    def slope(self, a, b):
        f = self.f
        if a == b:
            return self.over(f.scale(f.mul(a[0], a[0]), 3), f.scale(a[1], 2))
        return self.over(f.sub(b[1], a[1]), f.sub(b[0], a[0]))

    def add(self, a, b):
        f, slope = self.f, self.slope(a, b)
        x = f.sub(f.sub(f.mul(slope, slope), a[0]), b[0])
        return x, f.sub(f.mul(slope, f.sub(a[0], x)), a[1])

    def points(self, degree):
        """Return 4 G and G."""
        rows = self.curve.g2 if degree == 2 else [[x] for x in self.curve.g1]
        g = tuple(map(self.f.from_tower, rows))
        return self.add(self.add(g, g), self.add(g, g)), g

    def projective(self, point, degree, weights):
        z = self.f.from_tower(self.numbers(degree))
        scaled = (self.f.mul(x, self.f.pow(z, k)) for x, k in zip(point, weights, strict=True))
        return self.flat(degree, *scaled, z)

    def affine(self, numbers, degree, weights):
        *point, z = self.members(degree, numbers)
        return tuple(self.over(x, self.f.pow(z, k)) for x, k in zip(point, weights, strict=True))

    def untwisted(self, point):
        w = W if self.curve.twist == "D" else self.f.inv(W)
        return tuple(self.f.mul(x, self.f.pow(w, k)) for x, k in zip(point, (2, 3), strict=True))


def checks(*names):
    return lambda function: CHECKS.update(dict.fromkeys(names, function))


@checks("fp2_add", "fp2_sub", "fp2_mul", "fp2_mul_fp", "fp12_mul")
def _(case, name):
    size = 12 if name == "fp12_mul" else 2
    a, b = case.numbers(size), case.numbers(1 if name == "fp2_mul_fp" else size)
    operation = getattr(case.f, name.split("_")[1])
    assert case.result(name, a, b) == operation(case.f.from_tower(a), case.f.from_tower(b))


@checks("fp2_neg", "fp2_mul_xi", "fp2_sqr", "fp12_sqr")
def _(case, name):
    f, numbers = case.f, case.numbers(12 if name == "fp12_sqr" else 2)
    a = f.from_tower(numbers)
    factor = {"fp2_neg": f.scale(ONE, -1), "fp2_mul_xi": f.pow(W, 6)}.get(name, a)
    assert case.result(name, numbers) == f.mul(a, factor)


@checks("fp12_mul_line", "fp12_mul_affine_line", "fp12_mul_lines")
def _(case, name):
    a, b = case.numbers(6 if name == "fp12_mul_lines" else 12), case.numbers(6)
    first = case.line(a) if len(a) == 6 else case.f.from_tower(a)
    second = case.line([1, 0, *b[2:]] if "affine" in name else b)
    assert case.result(name, a, b) == case.f.mul(first, second)


@checks("fp12_cyclotomic_sqr")
def _(case, name):
    a = case.cyclotomic()
    assert case.result(name, case.f.to_tower(a)) == case.f.mul(a, a)


@checks("fp12_compressed_sqr")
def _(case, name):
    f, a = case.f, case.cyclotomic()
    given, square = (f.to_tower(f.scale(x, 3)) for x in (a, f.mul(a, a)))
    kept = (2, 3, 4, 5, 6, 7, 10, 11)  # all but the coefficients of 1 and w^3
    given = [x if i in kept else case.numbers(1)[0] for i, x in enumerate(given)]
    assert case.run(name, given) == {f"r{i}": square[i] for i in kept}


@checks(*(f"g{d}_jacobian_{x}" for d in (1, 2) for x in ("double", "add_quick")))
def _(case, name):
    degree, doubles = int(name[1]), name.endswith("double")
    a, b = case.points(degree)
    operands = [case.projective(a, degree, (2, 3)), *[case.flat(degree, *b)] * (not doubles)]
    numbers = list(case.run(name, *operands).values())
    assert case.affine(numbers, degree, (2, 3)) == case.add(a, a if doubles else b)


@checks("tangent_and_double", "chord_and_add")
def _(case, name):
    f, (t, q), (x, y) = case.f, case.points(2), case.points(1)[0]
    other = q if name == "chord_and_add" else t
    at = case.flat(1, case.over(f.scale(x, -1), y), f.inv(y))
    results = case.run(name, [*at, *case.flat(2, *q), *case.projective(t, 2, (1, 1))])
    assert [*results] == [*(f"line{i}" for i in range(6)), *(f"pair{i}" for i in range(6, 12))]
    numbers = list(results.values())
    assert case.affine(numbers[6:], 2, (1, 1)) == case.add(t, other)

    t, other = case.untwisted(t), case.untwisted(other)
    line = f.sub(f.sub(y, t[1]), f.mul(case.slope(t, other), f.sub(x, t[0])))
    # The final exponentiation removes a factor from Fp4.
    factor = case.over(case.line(numbers[:6]), line)
    assert factor != ZERO and f.frobenius(factor, 4) == factor


case_of = cache(Case)


# Both twists, both families, beta of either sign, and xi with no real part.
@pytest.mark.parametrize("shape", ["usual", "exact_sums", "imaginary_xi", "large_xi"])
@pytest.mark.parametrize("name", fusable(case_of("usual").curve))
def test_a_contract_is_the_mathematics_of_its_name(shape, name):
    CHECKS[name](case_of(shape), name)
