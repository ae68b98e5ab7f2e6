"""The contract of every fused kernel, from the curve alone.

Each is written in the plainest way, and shares nothing with the formulas that the kernels follow.
A parameter is a row of elements of Fp, in the order of the members of its C type.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from limbsmith.ir.contract import Contract, Output, Parameter, Range
from limbsmith.ir.formula import Formula
from limbsmith.maths.field import Field
from limbsmith.maths.fp2 import Pair
from limbsmith.maths.pairing_curve import PairingCurve

# The degree over Fp of each member of a C type.
MEMBERS: Mapping[str, tuple[int, ...]] = {
    "fp": (1,),
    "fp2": (2,),
    "fp12": (2,) * 6,
    "fp12_line": (2,) * 3,  # y, x, c
    "pairing_scratch": (1, 1, 2, 2, 2, 2, 2),  # px, py, qx, qy, and T's x, y, z
    **{f"g{d}_jacobian": (d,) * 3 for d in (1, 2)},
    **{f"g{d}_affine": (d,) * 2 for d in (1, 2)},
}
# The power of w that each member of an fp12 is the coefficient of.
POWERS = (0, 2, 4, 1, 3, 5)


@dataclass(frozen=True)
class _Value:
    """real + imaginary i, as polynomials modulo p."""

    curve: PairingCurve
    real: Formula
    imaginary: Formula

    def _new(self, real: Formula, imaginary: Formula) -> _Value:
        parts = (((x, c % self.curve.p) for x, c in y.terms.items()) for y in (real, imaginary))
        return _Value(self.curve, *map(Formula, parts))

    def __add__(self, other: _Value) -> _Value:
        return self._new(self.real + other.real, self.imaginary + other.imaginary)

    def __sub__(self, other: _Value) -> _Value:
        return self + other * -1

    def __mul__(self, other: _Value | Pair | int) -> _Value:
        pair = (other, 0) if isinstance(other, int) else other
        c, d = pair if isinstance(pair, tuple) else (pair.real, pair.imaginary)
        a, b = self.real, self.imaginary
        return self._new(a * c + b * d * self.curve.beta, a * d + b * c)

    def half(self) -> _Value:
        return self * ((self.curve.p + 1) // 2)


Row = Sequence[_Value]
# For each parameter that is written, the new value of each member, or None where it keeps its own.
Results = Mapping[str, Sequence[_Value | None]]


def _product(a: Mapping[int, _Value], b: Mapping[int, _Value]) -> Results:
    """Multiply polynomials in w, given by their coefficients, modulo w^6 - xi."""
    total = [a[0] * 0] * 6
    for i, x in a.items():
        for j, y in b.items():
            total[(i + j) % 6] += x * y * (x.curve.xi if i + j >= 6 else 1)
    return {"r": [total[power] for power in POWERS]}


def _dense(a: Row) -> dict[int, _Value]:
    return dict(zip(POWERS, a, strict=True))


def _line(line: Row, affine: bool = False) -> dict[int, _Value]:
    curve = line[0].curve
    y = _Value(curve, Formula.of(1), Formula()) if affine else line[0]
    return dict(zip((0, 1, 3) if curve.twist == "D" else (3, 2, 0), (y, *line[1:]), strict=True))


def _cyclotomic_square(a: Row, compressed: bool) -> Results:
    """A compressed element is three times as large, which takes the 3 out of the formula."""
    g, xi, k = _dense(a), a[0].curve.xi, 1 if compressed else 3
    new = {2 * j: (g[j] * g[j] + g[j + 3] * g[j + 3] * xi) * k - g[2 * j] * 2 for j in range(3)}
    for j, power in enumerate((3, 5, 1)):
        new[power] = g[j] * g[j + 3] * (xi if power == 1 else 1) * (2 * k) + g[power] * 2
    return {"r": [None if compressed and power in (0, 3) else new[power] for power in POWERS]}


def _tangent(pair: Row) -> Results:
    px, py, _, _, x, y, z = pair
    b, e = y * y, z * z * x.curve.b_twist * 3
    g = (b + e * 3).half()
    point = (x * y * (b - e * 3)).half(), g * g - e * e * 3, b * y * z * 2
    return {"line": [y * z * 2, x * x * px * 3, (b - e) * py], "pair": [*[None] * 4, *point]}


def _chord(pair: Row) -> Results:
    px, py, qx, qy, x, y, z = pair
    rise, run = y - qy * z, x - qx * z
    g, e = x * run * run, run * run * run
    h = z * rise * rise + e - g * 2
    point = run * h, rise * (g - h) - y * e, z * e
    return {"line": [run, rise * px, (rise * qx - run * qy) * py], "pair": [*[None] * 4, *point]}


def _jacobian_double(a: Row) -> Results:
    x, y, z = a
    slope, t = (x * x * 3).half(), x * y * y
    x3 = slope * slope - t * 2
    return {"r": [x3, slope * (t - x3) - y * y * y * y, y * z]}


def _jacobian_add(a: Row, b: Row) -> Results:
    x, y, z = a
    run, rise = b[0] * z * z - x, b[1] * z * z * z - y
    t, cube = x * run * run, run * run * run
    x3 = rise * rise - cube - t * 2
    return {"r": [x3, rise * (t - x3) - y * cube, z * run]}


@dataclass(frozen=True)
class _Kernel:
    summary: str
    types: Mapping[str, str]  # of the parameters, in order. All but the first are read
    results: Callable[..., Results]


def _kernels() -> Iterator[tuple[str, _Kernel]]:
    def same(type: str, names: str) -> dict[str, str]:
        return dict.fromkeys(names, type)

    two, one = same("fp2", "rab"), same("fp2", "ra")
    yield "fp2_add", _Kernel("r = a + b", two, lambda a, b: {"r": [a[0] + b[0]]})
    yield "fp2_sub", _Kernel("r = a - b", two, lambda a, b: {"r": [a[0] - b[0]]})
    yield "fp2_neg", _Kernel("r = -a", one, lambda a: {"r": [a[0] * -1]})
    yield "fp2_mul_xi", _Kernel("r = xi * a", one, lambda a: {"r": [a[0] * a[0].curve.xi]})
    for name, types in (("fp2_mul", two), ("fp2_mul_fp", one | {"b": "fp"})):
        yield name, _Kernel("r = a * b", types, lambda a, b: {"r": [a[0] * b[0]]})
    yield "fp2_sqr", _Kernel("r = a^2", one, lambda a: {"r": [a[0] * a[0]]})

    two, one = same("fp12", "rab"), same("fp12", "ra")
    line, lines = one | {"line": "fp12_line"}, {"r": "fp12"} | same("fp12_line", "ab")
    yield "fp12_mul", _Kernel("r = a * b", two, lambda a, b: _product(_dense(a), _dense(b)))
    yield "fp12_sqr", _Kernel("r = a^2", one, lambda a: _product(_dense(a), _dense(a)))
    yield (
        "fp12_mul_line",
        _Kernel("r = a * line", line, lambda a, b: _product(_dense(a), _line(b))),
    )
    yield (
        "fp12_mul_affine_line",
        _Kernel("r = a * line, with y = 1", line, lambda a, b: _product(_dense(a), _line(b, True))),
    )
    yield "fp12_mul_lines", _Kernel("r = a * b", lines, lambda a, b: _product(_line(a), _line(b)))
    yield (
        "fp12_cyclotomic_sqr",
        _Kernel("r = the Granger-Scott square of a", one, lambda a: _cyclotomic_square(a, False)),
    )
    yield (
        "fp12_compressed_sqr",
        _Kernel("r = the square of a, both compressed", one, lambda a: _cyclotomic_square(a, True)),
    )

    step = {"line": "fp12_line", "pair": "pairing_scratch"}
    yield "tangent_and_double", _Kernel("line = the tangent at T, and T = 2T", step, _tangent)
    yield "chord_and_add", _Kernel("line = the chord of T and Q, and T = T + Q", step, _chord)
    for group in ("g1", "g2"):
        one = same(f"{group}_jacobian", "ra")
        yield f"{group}_jacobian_double", _Kernel("r = 2a", one, _jacobian_double)
        two = one | {"b": f"{group}_affine"}
        yield f"{group}_jacobian_add_quick", _Kernel("r = a + b, by the chord", two, _jacobian_add)


_KERNELS = dict(_kernels())
FUSABLE = tuple(_KERNELS)


def member_names(x: Parameter) -> list[tuple[str, ...]]:
    """Return the names of the numbers in each member of a fused kernel's parameter."""
    names = iter(x.names)
    return [tuple(next(names) for _ in range(degree)) for degree in MEMBERS[x.type]]


@cache
def tower_contract(name: str, curve: PairingCurve, field: Field) -> Contract:
    kernel, p = _KERNELS[name], field.p
    reduced = Range(p, "p")
    parameters = {
        x: Parameter(x, type, field.limbs, reduced if i else None, parts=sum(MEMBERS[type]))
        for i, (x, type) in enumerate(kernel.types.items())
    }

    def value(names: tuple[str, ...]) -> _Value:
        return _Value(curve, *(*map(Formula.of, names), Formula())[:2])

    def output(part: str, formula: Formula) -> Output:
        """Stored values carry the factor once, so a product of d of them has it d - 1 too often."""
        factors = [
            pow(field.factor, 1 - d, p) for d in range(max(map(len, [(), *formula.terms])) + 1)
        ]
        terms = tuple((c * factors[len(x)] % p, x) for x, c in formula.terms.items())
        return Output(part, reduced, terms, modulus=p)

    rows = [list(map(value, member_names(x))) for x in parameters.values() if x.requires]
    outputs = tuple(
        output(part, formula)
        for x, members in kernel.results(*rows).items()
        for names, new in zip(member_names(parameters[x]), members, strict=True)
        if new
        for part, formula in zip(names, (new.real, new.imaginary), strict=False)
    )
    return Contract(name, kernel.summary, tuple(parameters.values()), outputs)
