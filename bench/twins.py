"""A new curve of the same shape as a famous one, to show that nothing is tuned by name."""

from limbsmith.maths.completion import completed
from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.maths.pairing.search import parameters_of_weight
from limbsmith.maths.pairing.twists import Twists
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import find_curve
from limbsmith.spec.parameter import p_and_r, signed_powers


def twin_of(id: str) -> Curve:
    """Return the first other curve with the same weight of u, beta and xi, and the same size of p.

    Sparse curves are rare. If that size has none, the next smaller is tried.
    """
    famous = pairing_curve(completed(find_curve(id)))
    family, weight = famous.family, len(signed_powers(famous.u))
    for bits in range(famous.p.bit_length(), 0, -1):
        for u in parameters_of_weight(family, bits, weight):
            twists = Twists(family, u, *p_and_r(family, u))
            if u == famous.u or twists.default_beta() != famous.beta:
                continue
            if twists.default_xi(twists.default_b(), famous.beta) == famous.xi:
                return completed(Curve("twin", family, twists.p, u=u, r=twists.r))
    raise LookupError(f"{id} has no twin")
