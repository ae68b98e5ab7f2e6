"""The short walk that the self-test of isogenies takes, by the reference."""

from dataclasses import dataclass
from functools import lru_cache
from random import Random

from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.isogeny.reference import csidh_action, montgomery, quotient
from limbsmith.maths.isogeny.reference_fp2 import Element
from limbsmith.maths.isogeny.reference_torsion import Torsion

# Above this, finding the kernels takes the generator seconds.
_LARGEST_BITS = 1536
_LARGEST_DEGREE = 31
# 3^2 saves a point. 2^5 is a 2-isogeny and two 4-isogenies, and 2^3 is one of each.
_LONGEST = ((3, 2), (2, 5))
_LONGEST_THROUGH_ORIGIN = 3


@dataclass(frozen=True)
class Step:
    kernel: Element
    ell: int
    e: int


@dataclass(frozen=True)
class KnownWalk:
    """In the order of runtime/isogeny/lib_known_answers.c."""

    triple: tuple[Element, ...]
    scalar: int  # k, of one byte. The point that is carried along is [3k](P + [k]Q)
    steps: tuple[Step, ...]  # an odd isogeny; over Fp2, then three chains, the last through (0, 0)
    image: Element  # of the point, before any chain through (0, 0)
    j: Element  # of the last curve
    exponents: tuple[int, ...] = ()  # csidh: a secret, and its public key
    public_key: int = 0


@lru_cache(maxsize=16)
def known_walk(parameters: IsogenyParameters) -> KnownWalk | None:
    # Over F9, a supersingular curve and its twist have no point of odd order to begin with.
    if parameters.p == 3 or parameters.p.bit_length() > _LARGEST_BITS:
        return None
    random = Random(parameters.p)
    while (walk := _try_walk(parameters, random)) is None:
        continue
    return walk


def _try_walk(parameters: IsogenyParameters, random: Random) -> KnownWalk | None:
    """Return None if the point ends in a kernel, as it may in a tiny field."""
    p, ells, torsion = parameters.p, parameters.ells, Torsion(parameters.p, parameters.degree)
    curve = montgomery(Element(p, *parameters.A))
    triple, k = torsion.ladder_triple(curve, random), random.randrange(129, 256, 2)
    point = curve.multiply(curve.combine(triple, k), 3 * k)

    degrees = sorted(ells or torsion.odd_orders(_LARGEST_DEGREE))
    degree = next((n for n in degrees if 3 < n <= _LARGEST_DEGREE), degrees[0])
    chains = [] if ells else [(ell, min(e, torsion.height(ell))) for ell, e in _LONGEST]
    steps = []
    for ell, e in [(degree, 1), *chains]:
        if ell == 2:
            kernel = torsion.even_point(curve, e, random, above_origin=False)
        else:
            kernel = torsion.point(curve, ell, e, random)
        steps.append(Step(kernel, ell, e))
        end = quotient(curve, kernel, ell, e, (point,))
        assert end
        curve, (point,) = end.curve, end.images
    if point is None:
        return None
    if ells:
        secret = tuple(-(ell == degree) for ell in ells)
        key = csidh_action(p, ells, 0, secret)
        return KnownWalk(triple, k, tuple(steps), point, curve.j, secret, key)
    e = min(_LONGEST_THROUGH_ORIGIN, torsion.height(2))
    last = Step(torsion.even_point(curve, e, random, above_origin=True), 2, e)
    end = quotient(curve, last.kernel, 2, e)
    assert end
    return KnownWalk(triple, k, (*steps, last), point, end.curve.j)
