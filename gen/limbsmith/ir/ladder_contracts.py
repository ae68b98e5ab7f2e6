"""What the fused step of the Montgomery ladder computes, as polynomials in X and Z."""

from limbsmith.ir.fp2_contracts import Meaning, Meanings, Results, Row, Symbol, same
from limbsmith.maths.ordinary.curve import LadderCurve


def _xz(rung: Row) -> tuple[Symbol, Symbol]:
    plus, minus = rung
    return (plus + minus).half(), (plus - minus).half()


def _step(curve: LadderCurve, a: Row, u: Symbol, c: Symbol | int) -> Row:
    """Montgomery 1987, section 10.3.1."""
    (x1, z1), (x2, z2) = _xz(a[:2]), _xz(a[2:])
    x, z = x1 + (x2 - x1) * c, z1 + (z2 - z1) * c
    e, f, g = x * x - z * z, x1 * x2 - z1 * z2, x1 * z2 - z1 * x2
    twice = e * e, x * z * (x * x + x * z * curve.a + z * z) * 4
    total = f * f * 4, g * g * u * 4
    return [value for x, z in (twice, total) for value in (x + z, x - z)]


def _chosen(a: Row, b: Row, c: Row) -> Row:
    return [x + (y - x) * c[0] for x, y in zip(a, b, strict=True)]


def _two_steps(curve: LadderCurve, a: Row, c: Row, d: Row) -> Results:
    """The conditions choose among four results: within the steps they would swell the terms."""
    *points, u = a
    firsts = (_step(curve, points, u, bit) for bit in (0, 1))
    low, high = (_chosen(_step(curve, x, u, 0), _step(curve, x, u, 1), d) for x in firsts)
    return {"r": [*_chosen(low, high, c), None]}


def ladder_meanings(curve: LadderCurve) -> Meanings:
    yield (
        "ladder_step",
        Meaning(
            "r = twice point c of a, and the sum of both, each as X + Z and X - Z",
            same("ladder", "ra") | {"u": "fp", "c": "bool"},
            lambda a, u, c: {"r": _step(curve, a, u[0], c[0])},
            reduced=False,
        ),
    )


def unit_ladder_meanings(curve: LadderCurve) -> Meanings:
    yield (
        "ladder_two_steps",
        Meaning(
            "r = two steps of the ladder from a, of which c chooses the first and d the second",
            same("ladder_with_u", "ra") | same("bool", "cd"),
            lambda *rows: _two_steps(curve, *rows),
        ),
    )
