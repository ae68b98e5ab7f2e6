"""Holds SIDH and CSIDH to Vélu's formulas and to counts of points, with good keys and bad."""

from limbsmith.maths.roots import is_square
from runtime.isogeny_chains import check_chains, point_of_order, starting_curve
from runtime.isogeny_program import scalar
from runtime.velu import Cubic


def _kernel(curve, triple, k):
    """Return x(P + [k]Q). The third x tells Q from -Q."""
    p, q, difference = triple
    return curve.combination(q, k if curve.combination(q, -1, p) == difference else -k, p)


def _decoded(library, data):
    width = library.field.bytes
    numbers = [int.from_bytes(data[i : i + width]) for i in range(0, len(data), width)]
    return [library.element(*x) for x in zip(numbers[::2], numbers[1::2], strict=True)]


def sidh_bases(library):
    return [[library.element(*x) for x in side.basis] for side in library.parameters.sides]


def check_sidh(library, exchanges=4):
    """The first secrets are the least and the largest, and the last are far above the orders."""
    start, sides, rng = starting_curve(library), library.parameters.sides, library.rng
    bases, orders = sidh_bases(library), [x.ell**x.e for x in sides]
    drawn = [[rng.randrange(x) for x in orders] for _ in range(exchanges - 3)]
    for secrets in ([0, 0], [x - 1 for x in orders], *drawn, [rng.getrandbits(99) << 1] * 2):
        kernels = [_kernel(start, *x) for x in zip(bases, secrets, strict=True)]
        keys = [library.sidh_public(x, scalar(k)) for x, k in zip("ab", secrets, strict=True)]
        for i, (side, other) in enumerate(zip(sides, sides[::-1], strict=True)):
            carried = [kernels[1 - i], *bases[1 - i]]
            curve, (second_kernel, *images) = start.chain(kernels[i], side.ell, side.e, carried)
            triple = _decoded(library, keys[i])
            found = library.result("xz_curve", "xz_curve_from_triple", library.limbs(*triple))
            assert library.read_curve(found).invariants(triple) == curve.invariants(images), secrets

            j = curve.chain(second_kernel, other.ell, other.e)[0].j
            shared = library.sidh_shared("ba"[i], b"\0" + scalar(secrets[1 - i]), keys[i])
            assert shared == library.encode(j), secrets

    # The ladder by itself.
    for basis in bases:
        k, curve = rng.randbytes(5), library.curve(start.a2)
        point = library.program.make("xz", "xz_ladder", library.points(*basis), k, len(k), curve)
        assert library.read_points(point) == [_kernel(start, basis, int.from_bytes(k))]
    return exchanges


def bad_sidh_keys(library, side):
    """Return keys that `side` must refuse, by name. Random bytes need a prime that is not tiny."""
    other, width, rng = "ba"["ab".index(side)], library.field.bytes, library.rng
    good = library.sidh_public(other, b"\1")
    keys = {
        "zeros": bytes(len(good)),
        "all ones": b"\xff" * len(good),
        "its own side's": library.sidh_public(side, b"\1"),
    }
    for i in range(0, len(good), width):
        before, after = good[:i], good[i + width :]
        keys[f"p at {i}"] = before + library.p.to_bytes(width) + after
        # The same element as in the good key, so nothing but its range is wrong.
        if (same := int.from_bytes(good[i : i + width]) + library.p) < 256**width:
            keys[f"plus p at {i}"] = before + same.to_bytes(width) + after
    for i in range(0, len(good), 2 * width):
        keys[f"x = 0 at {i}"] = good[:i] + bytes(2 * width) + good[i + 2 * width :]
    for sign in (1, -1):
        # On y^2 = x (x - 1)^2, x = ((t + 1) / (t - 1))^2 takes products of t to sums of points.
        s, t = library.element(2, 1), library.element(3)
        roots = [(x + 1) / (x - 1) for x in (s, t, s / t)]
        keys[f"A = {-2 * sign}"] = library.encode(*(sign * x * x for x in roots))
    if library.p >> 20:
        for i in range(5):
            keys[f"random bytes {i}"] = rng.randbytes(len(good))
            keys[f"random x {i}"] = library.encode(*(library.random_element() for _ in range(3)))
    return keys


def check_sidh_refusals(library):
    keys = [(side, *x) for side in "ab" for x in bad_sidh_keys(library, side).items()]
    taken = [(side, name) for side, name, key in keys if library.sidh_shared(side, b"\5", key)]
    assert not taken, f"these keys are not refused: {taken}"
    return len(keys)


def _csidh_step(library, a, ell, sign):
    """Return the next A. The twist of the curve A is the curve -A."""
    curve = Cubic.montgomery(sign * a)
    kernel = point_of_order(library, curve, ell, lambda x: curve.at(x).is_square(1))
    codomain, (root,) = curve.quotient(kernel, ell, [library.element(0)])
    # Move the point of order 2 back to x = 0, and scale x by a square, which keeps the twist.
    scale = pow(codomain.slope_at(root).c0, (library.p + 1) // 4, library.p)
    return sign * (codomain.a2 + 3 * root) / scale


def check_csidh(library, actions=4):
    """Each action starts where the last one ended. The first has the extreme exponents."""
    ells, a = library.parameters.ells, library.element(0)
    drawn = [[library.rng.randint(-3, 3) for _ in ells] for _ in range(actions - 1)]
    for exponents in ([(-128, 127, 0)[min(i, 2)] for i in range(len(ells))], *drawn):
        key = library.encode(a)
        for ell, e in zip(ells, exponents, strict=True):
            for _ in range(abs(e)):
                a = _csidh_step(library, a, ell, 1 if e > 0 else -1)
        assert library.csidh_action(exponents, key) == library.encode(a), exponents
        assert any(key) or library.csidh_public(exponents) == library.encode(a), exponents
    return actions


def check_csidh_validation(library):
    """Count the points of every curve of a tiny prime. Return how many keys are valid."""
    p, valid = library.p, 0
    character = [0, *(1 if is_square(x, p) else -1 for x in range(1, p))]
    nothing = [0] * len(library.parameters.ells)
    for a in range(min(2 * p + 1, 256**library.field.bytes)):
        key = a.to_bytes(library.field.bytes)
        wanted = a < p and character[(a * a - 4) % p] == -1
        wanted = wanted and sum(character[((x + a) * x + 1) * x % p] for x in range(p)) == 0
        assert library.call("csidh_validate_vartime", key).returned == wanted, f"A = {a}"
        assert library.csidh_action(nothing, key) == (key if wanted else None), f"A = {a}"
        valid += wanted
    return valid


def check_csidh_refusals(library):
    """For a long prime, on which next to no curve is supersingular."""
    p, width, rng = library.p, library.field.bytes, library.rng
    exponents = [1] * len(library.parameters.ells)
    numbers = (2, p - 2, p, p + 1, 256**width - 1, 1, *(rng.randrange(p) for _ in range(5)))
    for key in (x.to_bytes(width) for x in numbers):
        assert not library.call("csidh_validate_vartime", key).returned, key.hex()
        assert library.csidh_action(exponents, key) is None, key.hex()
    return len(numbers)


def check_against_velu(library):
    """Check all that the folder has. Return the number of walks, exchanges and keys."""
    cases = check_chains(library)
    if library.parameters.sides:
        cases += check_sidh(library) + check_sidh_refusals(library)
    if library.parameters.ells:
        keys = check_csidh_validation if library.p < 1000 else check_csidh_refusals
        cases += check_csidh(library) + keys(library)
    return cases
