"""What the fused step of the Montgomery ladder computes, as polynomials in X and Z."""

from limbsmith.ir.fp2_contracts import Meaning, Meanings, Results, Row, Symbol, same
from limbsmith.maths.ordinary.curve import LadderCurve


def _xz(rung: Row) -> tuple[Symbol, Symbol]:
    plus, minus = rung
    return (plus + minus).half(), (plus - minus).half()


def _step(curve: LadderCurve, a: Row, u: Row, c: Row) -> Results:
    """Montgomery 1987, section 10.3.1."""
    (x1, z1), (x2, z2) = _xz(a[:2]), _xz(a[2:])
    x, z = x1 + c[0] * (x2 - x1), z1 + c[0] * (z2 - z1)
    e, f, g = x * x - z * z, x1 * x2 - z1 * z2, x1 * z2 - z1 * x2
    twice = e * e, x * z * (x * x + x * z * curve.a + z * z) * 4
    total = f * f * 4, g * g * u[0] * 4
    return {"r": [value for x, z in (twice, total) for value in (x + z, x - z)]}


def ladder_meanings(curve: LadderCurve) -> Meanings:
    yield (
        "ladder_step",
        Meaning(
            "r = twice point c of a, and the sum of both, each as X + Z and X - Z",
            same("ladder", "ra") | {"u": "fp", "c": "bool"},
            lambda *rows: _step(curve, *rows),
            reduced=False,
        ),
    )
