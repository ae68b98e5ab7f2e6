"""What the fused kernels of a pairing compute: in Fp12, in the Miller loop, and in G1 and G2."""

from collections.abc import Mapping
from functools import partial

from limbsmith.ir.formula import Formula
from limbsmith.ir.fp2_contracts import Meaning, Meanings, Results, Row, Symbol, same
from limbsmith.maths.pairing.curve import PairingCurve

# The power of w that each member of an fp12 is the coefficient of.
POWERS = (0, 2, 4, 1, 3, 5)


def _product(curve: PairingCurve, a: Mapping[int, Symbol], b: Mapping[int, Symbol]) -> Results:
    """Multiply polynomials in w, given by their coefficients, modulo w^6 - xi."""
    total = [a[0] * 0] * 6
    for i, x in a.items():
        for j, y in b.items():
            total[(i + j) % 6] += x * y * (curve.xi if i + j >= 6 else 1)
    return {"r": [total[power] for power in POWERS]}


def _dense(a: Row) -> dict[int, Symbol]:
    return dict(zip(POWERS, a, strict=True))


def _line(curve: PairingCurve, line: Row, affine: bool = False) -> dict[int, Symbol]:
    y = Symbol(curve.fp2, Formula.of(1), Formula()) if affine else line[0]
    return dict(zip((0, 1, 3) if curve.twist == "D" else (3, 2, 0), (y, *line[1:]), strict=True))


def _cyclotomic_square(curve: PairingCurve, a: Row, compressed: bool) -> Results:
    """A compressed element is three times as large, which takes the 3 out of the formula."""
    g, xi, k = _dense(a), curve.xi, 1 if compressed else 3
    new = {2 * j: (g[j] * g[j] + g[j + 3] * g[j + 3] * xi) * k - g[2 * j] * 2 for j in range(3)}
    for j, power in enumerate((3, 5, 1)):
        new[power] = g[j] * g[j + 3] * (xi if power == 1 else 1) * (2 * k) + g[power] * 2
    return {"r": [None if compressed and power in (0, 3) else new[power] for power in POWERS]}


def _tangent(curve: PairingCurve, pair: Row) -> Results:
    px, py, _, _, x, y, z = pair
    b, e = y * y, z * z * curve.b_twist * 3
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


def tower_meanings(curve: PairingCurve) -> Meanings:
    product, sparse = partial(_product, curve), partial(_line, curve)
    square = partial(_cyclotomic_square, curve)
    yield "fp2_mul_xi", Meaning("r = xi * a", same("fp2", "ra"), lambda a: {"r": [a[0] * curve.xi]})

    two, one = same("fp12", "rab"), same("fp12", "ra")
    line, lines = one | {"line": "fp12_line"}, {"r": "fp12"} | same("fp12_line", "ab")
    yield "fp12_mul", Meaning("r = a * b", two, lambda a, b: product(_dense(a), _dense(b)))
    yield "fp12_sqr", Meaning("r = a^2", one, lambda a: product(_dense(a), _dense(a)))
    yield (
        "fp12_mul_line",
        Meaning("r = a * line", line, lambda a, b: product(_dense(a), sparse(b))),
    )
    yield (
        "fp12_mul_affine_line",
        Meaning("r = a * line, with y = 1", line, lambda a, b: product(_dense(a), sparse(b, True))),
    )
    yield "fp12_mul_lines", Meaning("r = a * b", lines, lambda a, b: product(sparse(a), sparse(b)))
    yield (
        "fp12_cyclotomic_sqr",
        Meaning("r = the Granger-Scott square of a", one, lambda a: square(a, False)),
    )
    yield (
        "fp12_compressed_sqr",
        Meaning("r = the square of a, both compressed", one, lambda a: square(a, True)),
    )

    step = {"line": "fp12_line", "pair": "pairing_scratch"}
    yield (
        "tangent_and_double",
        Meaning("line = the tangent at T, and T = 2T", step, partial(_tangent, curve)),
    )
    yield "chord_and_add", Meaning("line = the chord of T and Q, and T = T + Q", step, _chord)
    for group in ("g1", "g2"):
        one = same(f"{group}_jacobian", "ra")
        yield f"{group}_jacobian_double", Meaning("r = 2a", one, _jacobian_double)
        two = one | {"b": f"{group}_affine"}
        yield f"{group}_jacobian_add_quick", Meaning("r = a + b, by the chord", two, _jacobian_add)
