"""The generators of G1 and G2: the default ones, and the check of those that a spec gives."""

from limbsmith.maths import affine
from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.maths.pairing.twists import Twists, elements
from limbsmith.maths.roots import is_square, square_root
from limbsmith.spec.curve import Curve
from limbsmith.spec.wording import spelt

_AT_INFINITY = "the point at infinity generates nothing."
_WRONG_ORDER = "the point is on the {}, but its order is not r: it is outside the subgroup."


def first_generator(curve: Curve, twists: Twists, b: int) -> Pair:
    """Return the curve's g1, checked, or else the default."""
    p, given = twists.p, curve.g1
    if given is None:
        return _default_g1(twists, b)
    better: affine.Point = None
    if given == (0, 0):
        cause = _AT_INFINITY
    elif affine.b_through(p, given) != b % p:
        cause = f"the point is not on the curve y^2 = x^3 + b with b = {spelt(b)}."
        if curve.b is None and twists.is_curve(affine.b_through(p, given)):
            cause += "\n  If the point is right and its b is large, give b too."
    elif twists.h1 > 1 and affine.multiply(p, given, twists.r):
        cause, better = _WRONG_ORDER.format("curve"), affine.multiply(p, given, twists.h1)
    else:
        return given
    raise _refusal(curve, "g1", cause, better, _default_g1(twists, b))


def second_generator(curve: Curve, twists: Twists, fp2: Fp2, b_twist: Pair) -> tuple[Pair, Pair]:
    """Return the curve's g2, checked, or else the default."""
    given = curve.g2
    if given is None:
        return _default_g2(twists, fp2, b_twist)
    better: affine.TwistPoint = None
    if given == ((0, 0), (0, 0)):
        cause = _AT_INFINITY
    elif affine.twist_b_through(fp2, given) != b_twist:
        cause = "the point is not on the twist that b, beta and xi give."
        swapped = (given[0][1], given[0][0]), (given[1][1], given[1][0])
        if has_order_r(twists, fp2, swapped):
            raise curve.error(
                "g2",
                f"{cause}\n  Its imaginary parts come first, as in Ethereum's and Zcash's "
                f"encodings. Write g2: {spelt(swapped)}",
            )
    elif not has_order_r(twists, fp2, given):
        cause, better = _WRONG_ORDER.format("twist"), affine.twist_multiply(fp2, given, twists.h2)
    else:
        return given
    raise _refusal(curve, "g2", cause, better, _default_g2(twists, fp2, b_twist))


def has_order_r(twists: Twists, fp2: Fp2, point: tuple[Pair, Pair]) -> bool:
    return affine.twist_multiply(fp2, point, twists.r) is None


def _refusal(curve: Curve, key: str, cause: str, cleared: object, default: object) -> Exception:
    advice = "Its multiple by the cofactor works" if cleared else "Leave it out, or write"
    return curve.error(key, f"{cause}\n  {advice}:\n  {key}: {spelt(cleared or default)}")


# In both families r never divides a cofactor, so most points have a multiple that generates.
def _default_g1(twists: Twists, b: int) -> Pair:
    p = twists.p
    roots = ((x, square_root((x**3 + b) % p, p)) for x in range(1, p) if is_square(x**3 + b, p))
    return next(filter(None, (affine.multiply(p, (x, min(y, p - y)), twists.h1) for x, y in roots)))


def _default_g2(twists: Twists, fp2: Fp2, b_twist: Pair) -> tuple[Pair, Pair]:
    roots = ((x, fp2.sqrt(fp2.add(fp2.pow(x, 3), b_twist))) for x in elements(fp2.p, 1))
    return next(
        filter(None, (affine.twist_multiply(fp2, (x, y), twists.h2) for x, y in roots if y))
    )
