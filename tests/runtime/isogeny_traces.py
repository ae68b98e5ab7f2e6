"""Compares the branches and addresses of an emulated program's isogenies for different secrets."""

from runtime.curve_traces import compare_runs
from runtime.isogeny_chains import kernels_of_order, point_of_order, starting_curve, valuation


def _arithmetic(library, curve, x, k):
    room, c = library.program.room, library.curve(curve.a2)
    a, triple = library.points(x), library.points(x, *(library.random_element() for _ in "QD"))
    yield "xz_mul", a, a, k, len(k), c
    yield "xz_ladder", a, triple, k, len(k), c
    yield "xz_triple", a, a, c
    yield "xz_is_on_curve", a, c
    yield "xz_to_x", room("fq", 3), triple, 3
    yield "xz_curve_j", room("fq"), c
    for ell in (x for x in (3, 5, 7) if (library.p + 1) % x == 0):
        yield "isogeny_odd", c, triple, 3, library.points(point_of_order(library, curve, ell)), ell


def _chains(library, curve, x, which):
    """Only kernel 0 is not above (0, 0). Each length starts with another kind of step."""
    c, a, longest = library.curve(curve.a2), library.points(x), valuation(library.p + 1, 2)
    for bits in sorted({1, 2, longest - 1, longest}):
        kernel = library.points(kernels_of_order(library, curve, bits)[which])
        yield "isogeny_chain", c, a, 1, kernel, 2, bits
    if threes := valuation(library.p + 1, 3):
        kernel = library.points(point_of_order(library, curve, 3**threes))
        yield "isogeny_chain", c, a, 1, kernel, 3, threes


def _exchange(library, k):
    width, keys = 2 * library.field.bytes, {}
    for side in "ab":
        keys[side] = (yield f"sidh_public_{side}", bytes(3 * width), k, len(k))[0]
    for side, other in ("ab", "ba"):
        yield f"sidh_shared_{side}", bytes(width), k, len(k), keys[other]


def compare_isogeny_traces(library):
    """The CSIDH action is left out, because it is not constant time."""
    curve, length = starting_curve(library), library.field.bytes // 2 + 1
    scalars = library.rng.randbytes(length), bytes(length), b"\xff" * length
    points = library.random_element(), None, library.element(0)

    def run(which):
        yield from _arithmetic(library, curve, points[which], scalars[which])
        if library.degree == 2:
            yield from _chains(library, curve, points[which], which)
        if library.parameters.sides:
            yield from _exchange(library, scalars[which])

    return compare_runs(library.program, map(run, range(3)))
