"""From a prime to its isogeny parameters: derive each absent key, and check each given one.

docs/specs.md states the default rule.
"""

from dataclasses import replace
from functools import lru_cache

from limbsmith.maths.fp2 import Pair
from limbsmith.maths.isogeny.montgomery_curve import ZERO, MontgomeryCurve
from limbsmith.maths.isogeny.parameters import IsogenyParameters, Side
from limbsmith.maths.isogeny.torsion import (
    Order,
    are_independent,
    curve_through,
    default_basis,
    is_supersingular,
    order_at,
    plain,
)
from limbsmith.spec.curve import Curve, Triple
from limbsmith.spec.entries.csidh import small_odd_primes, validation_problem
from limbsmith.spec.entries.isogeny import LEAST_EXPONENT, power_in
from limbsmith.spec.wording import spelt

_DEFAULT_A = (6, 0)
_BASIS_KEY = {2: "basis_a", 3: "basis_b"}


def with_isogeny_keys(curve: Curve) -> Curve:
    found = isogeny_parameters(curve)
    if not found.sides:
        return replace(curve, ells=found.ells or None)
    a, b = found.sides
    return replace(curve, ea=a.e, eb=b.e, A=found.A, basis_a=a.basis, basis_b=b.basis)


@lru_cache(maxsize=256)
def isogeny_parameters(curve: Curve) -> IsogenyParameters:
    """Resolve an isogeny, sidh or csidh entry. A wrong key is an InputError with its place."""
    if curve.family == "isogeny":
        return IsogenyParameters(curve.family, curve.p)
    if curve.family == "csidh":
        return IsogenyParameters(curve.family, curve.p, ells=curve.ells or _default_ells(curve))
    assert curve.family == "sidh", f"{curve.id} has no isogenies"
    start = MontgomeryCurve(curve.p, _starting_curve(curve))
    wanted = (2, curve.ea, curve.basis_a), (3, curve.eb, curve.basis_b)
    # The given bases come first, so that a mistake in one does not wait for the other's search.
    given = {ell: _given_side(curve, start, ell, e, basis) for ell, e, basis in wanted if basis}
    sides = tuple(given.get(ell) or _default_side(start, ell, e) for ell, e, _ in wanted)
    return IsogenyParameters(curve.family, curve.p, start.A, sides)


def _default_ells(curve: Curve) -> tuple[int, ...]:
    ells = tuple(ell for ell in small_odd_primes() if (curve.p + 1) % ell == 0)
    if problem := validation_problem(curve.p, ells) if ells else "there are none.":
        raise curve.error(
            "p",
            f"the wrong form for csidh: p + 1 has too few odd prime factors below 2^16: {problem}\n"
            "  `limbsmith curve --family csidh --bits N` finds a prime of the right form.",
        )
    return ells


def _starting_curve(curve: Curve) -> Pair:
    if curve.A and is_supersingular(curve.p, curve.A):
        return curve.A
    implied = (_implied_curve(curve.p, basis) for basis in (curve.basis_a, curve.basis_b) if basis)
    working = next(filter(None, implied), _DEFAULT_A)
    if curve.A is None:
        return working
    if MontgomeryCurve(curve.p, curve.A).discriminant == ZERO:
        cause = "is singular, because A^2 = 4"
    else:
        cause = "is not supersingular: it has a point over Fp2 whose order does not divide p + 1"
    raise curve.error("A", f"y^2 = x^3 + A x^2 + x {cause}.\n  A: {spelt(working)} works.")


def _implied_curve(p: int, basis: Triple) -> Pair | None:
    A = curve_through(p, basis)
    return A if A and is_supersingular(p, A) else None


def _default_side(start: MontgomeryCurve, ell: int, e: int | None) -> Side:
    e = e or power_in(start.p + 1, ell)
    return Side(ell, e, default_basis(start, ell, e))


def _given_side(
    curve: Curve, start: MontgomeryCurve, ell: int, e: int | None, basis: Triple
) -> Side:
    key, (x_p, x_q, _) = _BASIS_KEY[ell], basis
    is_consistent = curve_through(curve.p, basis) == start.A
    # Among the few curves of a tiny field, a mistyped triple often fits another by chance.
    if not is_consistent and curve.p > 1 << 16 and (other := _implied_curve(curve.p, basis)):
        raise curve.error(
            key,
            f"the triple is inconsistent with the curve A = {spelt(start.A)}.\n"
            f"  It lies on A = {spelt(other)}.",
        )
    orders = {name: _order(curve, start, ell, name, x) for name, x in (("P", x_p), ("Q", x_q))}
    e = e or max(LEAST_EXPONENT[ell], *(order.e for order in orders.values()))
    for name, order in orders.items():
        if order.e != e:
            raise curve.error(key, f"{name} has the wrong order: {ell}^{order.e}, not {ell}^{e}.")
    if not are_independent(start, orders["P"], orders["Q"], ell):
        raise curve.error(
            key,
            f"P and Q are dependent: their Weil pairing has an order below {ell}^{e}, so they are "
            f"not a basis.\n  Leave {key} out to have one derived.",
        )
    if not is_consistent:
        difference = start.add(start.lift(x_p), start.negate(start.lift(x_q)))
        assert difference is not None
        raise curve.error(
            key,
            "the triple is inconsistent: on this curve, xPmQ is not the x of P - Q.\n"
            f"  xPmQ = {spelt(plain(difference[0]))} works.",
        )
    return Side(ell, e, basis)


def _order(curve: Curve, start: MontgomeryCurve, ell: int, name: str, x: Pair) -> Order:
    if not start.is_square(start.y_squared(x)):
        raise curve.error(
            _BASIS_KEY[ell],
            f"{name} is not on the curve A = {spelt(start.A)}: x{name} lies on its twist.",
        )
    order = order_at(start.p, start.A, x, ell)
    if order is None:
        raise curve.error(
            _BASIS_KEY[ell],
            f"{name} has the wrong order: on the curve A = {spelt(start.A)}, it is not a power of "
            f"{ell}.\n  basis_a is for the powers of 2, and basis_b for those of 3.",
        )
    return order
