"""Holds the x-only arithmetic and the chains of a program to affine points and Vélu's formulas."""

from runtime.curve_program import Inside
from runtime.isogeny_program import scalar
from runtime.velu import Cubic

_ODD_DEGREES = (3, 5, 7, 9, 11, 13, 15)


def starting_curve(library):
    return Cubic.montgomery(library.element(*library.parameters.A))


def valuation(n, ell):
    return 0 if n % ell else 1 + valuation(n // ell, ell)


def point_of_order(library, curve, n, wanted=lambda _: True):
    """The curve must be supersingular, and n a factor of p + 1 with no prime above 13."""
    for _ in range(1000):
        x = curve.times((library.p + 1) // n, library.random_element())
        multiples = (curve.times(n // q, x) for q in (2, 3, 5, 7, 11, 13) if n % q == 0)
        if curve.times(n, x) is None and all(multiples) and wanted(x):
            return x
    raise LookupError(f"no point of order {n} on {curve}")


def kernels_of_order(library, curve, e):
    """Return three points of order 2^e. The first is not above (0, 0), and the others are.

    From e = 2 on, one is above x = 1 and one above x = -1.
    """

    def below(x):
        low = curve.times(2 ** max(e - 2, 0), x)
        return low if low in (0, 1, -1) else None

    def above(low):
        return point_of_order(library, curve, 2**e, lambda x: below(x) == low)

    return [above(None), *map(above, (1, -1) if e > 1 else (0, 0))]


def _awkward_points(library, curve):
    special = [None, *map(library.element, (0, 1, -1))]
    if library.degree == 2 and (square := curve.a2 * curve.a2 - 4).is_square(2):
        special.append((square.sqrt() - curve.a2) / 2)
    return [*special, *(library.random_element() for _ in range(4))]


def check_arithmetic(library, curve):
    call, make, rng = library.call, library.program.make, library.rng
    c, xs = library.curve(curve.a2), _awkward_points(library, curve)

    def point(function, *arguments):
        """The result may also overwrite the first operand."""
        r = make("xz", function, *arguments)
        if arguments and len(arguments[0]) == len(r):
            assert call(function, arguments[0], Inside(0), *arguments[1:]).buffers[0] == r, function
        return library.read_points(r)[0]

    assert library.elements(make("fq", "xz_curve_to_a", c)) == [curve.a2]
    assert library.elements(make("fq", "xz_curve_j", c)) == [curve.j]
    from_a = library.result("xz_curve", "xz_curve_from_a", library.limbs(curve.a2))
    assert library.read_curve(from_a) == curve
    for singular in (2, -2):
        a = library.limbs(library.element(singular))
        assert library.result("xz_curve", "xz_curve_from_a", a) is None

    room = library.program.room("fq", len(xs))
    affine = call("xz_to_x", room, library.points(*xs), len(xs)).buffers[0]
    assert library.elements(affine) == [x or 0 for x in xs]
    assert point("xz_identity") is None and point("xz_from_x", library.limbs(xs[-1])) == xs[-1]
    for x in xs:
        a, on_curve = library.points(x), x is None or curve.at(x).is_square(library.degree)
        assert call("xz_is_identity", a).returned == (x is None), x
        assert call("xz_is_on_curve", a, c).returned == on_curve, x
        assert all(call("xz_equal", a, library.points(y)).returned == (x == y) for y in xs), x
        assert point("xz_double", a, c) == curve.times(2, x), x
        assert point("xz_triple", a, c) == curve.times(3, x), x
        for k in (*map(scalar, (0, 1, 2, 3, 4, library.p + 1)), b"\0" + rng.randbytes(3)):
            assert point("xz_mul", a, k, len(k), c) == curve.times(int.from_bytes(k), x), (x, k)

    for p, q in zip(xs[-4:], xs[-3:], strict=False):
        if not (curve.at(p) * curve.at(q)).is_square(library.degree):
            continue
        if not all(x and x != 0 for x in (curve.combination(q, k, p) for k in range(-1, 41))):
            continue  # on a tiny prime, the ladder's condition often fails
        triple = p, q, curve.combination(q, -1, p)
        operands = [library.points(x) for x in triple]
        assert point("xz_add", *operands) == curve.combination(q, 1, p), triple
        found = library.result("xz_curve", "xz_curve_from_triple", library.limbs(*triple))
        assert library.read_curve(found) == curve, triple


def _check_walk(library, function, curve, kernel, ell, e, count):
    """Some of the points lie in the kernel, and some on the twist. Return the codomain."""
    inside = [kernel, curve.times(ell ** max(e - 1, 0), kernel)]
    points = [*inside, *_awkward_points(library, curve)][::-1][:count]
    numbers = (ell, e) if function == "isogeny_chain" else (ell,)
    where = f"{function}{numbers} on A = {curve.a2}, with the kernel {kernel}"
    walked = library.walk(function, curve, points, kernel, *numbers)
    assert walked, f"{where} is refused"
    expected, images = curve.chain(kernel, ell, e, points)
    assert walked[0].invariants(walked[1]) == expected.invariants(images), where
    return walked[0]


def _check_refusals(library, function, curve, kernel, ell, e):
    def refused(on, x, *numbers):
        numbers = numbers if function == "isogeny_chain" else numbers[:1]
        return library.walk(function, on, [library.random_element()], x, *numbers) is None

    where, prime = f"{function}({ell}, {e})", next(q for q in range(2, 16) if ell % q == 0)
    elsewhere = (library.random_element() for _ in range(50))
    wrong = next(x for x in elsewhere if curve.times(ell**e, x))
    for x in (None, curve.times(prime, kernel), wrong):
        assert refused(curve, x, ell, e), f"{where} takes the kernel {x}"
    for a in (2, -2):
        assert refused(Cubic.montgomery(library.element(a)), kernel, ell, e), f"{where}, A = {a}"
    assert all(refused(curve, kernel, x, e) for x in (0, 1, 6, 8, 2**32 - 2)), where
    if function == "isogeny_chain":
        assert all(refused(curve, kernel, ell, x) for x in (e - 1, e + 1, 2**32 - 1)), where


def _lengths(longest):
    return sorted({x for x in (1, 2, 3, longest - 1, longest) if 0 < x <= longest})


def check_chains(library):
    """Walk on from codomain to codomain, in each degree that p + 1 has. Return how many walks."""
    curve, order, walks = starting_curve(library), library.p + 1, 0
    check_arithmetic(library, curve)
    for ell in (x for x in _ODD_DEGREES if order % x == 0):
        kernel = point_of_order(library, curve, ell)
        _check_refusals(library, "isogeny_odd", curve, kernel, ell, 1)
        _check_walk(library, "isogeny_odd", curve, kernel, ell, 1, 0)
        curve, walks = _check_walk(library, "isogeny_odd", curve, kernel, ell, 1, 11), walks + 2
        for e in _lengths(valuation(order, ell)) if library.degree == 2 else ():
            kernel = point_of_order(library, curve, ell**e)
            _check_refusals(library, "isogeny_chain", curve, kernel, ell, e)
            curve = _check_walk(library, "isogeny_chain", curve, kernel, ell, e, 11)
            walks += 1

    for bits in _lengths(valuation(order, 2)) if library.degree == 2 else ():
        steps = [(2, bits), (4, bits // 2)][: 2 - bits % 2]
        kernels = kernels_of_order(library, curve, bits)
        for ell, e in steps:
            _check_refusals(library, "isogeny_chain", curve, kernels[1], ell, e)
            for kernel, count in zip(kernels, (11, 11, 3), strict=True):
                _check_walk(library, "isogeny_chain", curve, kernel, ell, e, count)
        curve = _check_walk(library, "isogeny_chain", curve, kernels[0], 2, bits, 0)
        walks += 3 * len(steps) + 1
    if library.degree == 2:
        assert _check_walk(library, "isogeny_chain", curve, None, 2, 0, 11) == curve
    check_arithmetic(library, curve)
    return walks
