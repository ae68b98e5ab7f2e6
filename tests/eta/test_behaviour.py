"""What no vector shows: bilinearity, tiny curves in full, batches of any count, and refusals."""

import random
from functools import reduce
from itertools import cycle, islice, product

import pytest

from eta_sets import eta_set
from limbsmith.maths.gf.reference import reference_gf
from limbsmith.maths.gf.reference_eta import Eta
from runtime.eta_program import eta_folder, field_folder
from runtime.eta_vectors import known_pairings

_FORMS = [
    pytest.param(("eta2_79", "x86-64", "vertical"), marks=pytest.mark.quick),
    pytest.param(("eta3_53", "x86-64", "vertical"), marks=pytest.mark.quick),
    ("eta2_43", "x86-64-base", "vertical"),
    ("eta3_47", "x86-64-base", "vertical"),
    ("eta2_29", "cortex-m4", "none"),
    ("eta3_31", "c32", "none"),
]


@pytest.fixture(params=_FORMS, ids="-".join)
def library(request, folder, built):
    id, target, simd = request.param
    return built(eta_folder(folder, id, target, simd=simd, multiplication="auto"), "gcc")


@pytest.fixture
def known(library):
    return known_pairings(library, eta_set(f"eta{library.p}_{library.field.m}"))


def _counts(library):
    lanes = library.lanes
    return sorted(
        {0, 1, 2, 3, lanes - 1, lanes, lanes + 1, 2 * lanes - 1, 2 * lanes, 2 * lanes + 1}
    )


def _random_element(library, rng):
    digits = (rng.randrange(library.p) << (library.p - 1) * i for i in range(library.field.m))
    return sum(digits).to_bytes(library.width)


def _power(library, a, exponent):
    def times(x, y):
        return library.compute("gfk", "gfk_mul", x, y)

    return reduce(
        lambda r, bit: times(times(r, r), a if bit == "1" else library.one),
        f"{exponent:b}",
        library.one,
    )


def test_the_pairing_is_bilinear_and_symmetric(library, known):
    (p, q), e = known[0]
    i, j = 0x9D2C5, 0x1F123

    moved = library.pairing(library.multiply(p, i), library.multiply(q, j))

    assert e != library.one
    assert moved == _power(library, e, i * j)
    assert moved == library.pairing(library.multiply(q, i), library.multiply(p, j))


def test_a_batch_of_pairings_takes_any_count_with_identities_anywhere(library, known):
    rng, (p, q) = random.Random(1), known[0][0]
    proper = [x for x in known if all(x[0])]
    identities = [(x, library.one) for x in ((None, q), (p, None), (None, None))]
    for count, extra in product(_counts(library), (0, 3)):
        batch = [*rng.choices(proper, k=count), *identities[:extra]]
        rng.shuffle(batch)

        assert library.pairings([pair for pair, _ in batch]) == [e for _, e in batch]


def test_a_batch_of_elements_takes_any_count(library):
    rng, gf = random.Random(2), reference_gf(library.p, library.field.terms)
    operations = {"add": gf.add, "mul": gf.mul, "inv": gf.inv}
    operations |= {library.frobenius: gf.frobenius, library.root: gf.root}
    for count, (name, reference) in product(_counts(library), operations.items()):
        columns = [
            [
                _random_element(library, rng) if i % 3 else bytes(library.width)
                for i in range(count)
            ],
            *[[_random_element(library, rng) for _ in range(count)]] * (name in ("add", "mul")),
        ]
        rows = ([gf.from_int(int.from_bytes(x)) for x in row] for row in zip(*columns, strict=True))

        results = library.batch(name, *columns)

        assert results == [gf.to_int(reference(*row)).to_bytes(library.width) for row in rows]


def test_comparisons_and_selections_see_every_coefficient(library):
    zero = library.load("gf", bytes(library.width))
    for i in range(library.field.m):
        a, b = (
            library.load("gf", (digit % library.p << (library.p - 1) * i).to_bytes(library.width))
            for digit in (1, 2)
        )
        assert library.call("gf_equal", a, a).returned
        assert not library.call("gf_equal", a, b).returned
        assert not library.call("gf_is_zero", a).returned
        assert [library.apply("gf_select", a, b, rest=[c]) for c in (0, 1)] == [a, b]
    assert library.call("gf_is_zero", zero).returned
    for i in range(library.k):
        other = zero * i + a + zero * (library.k - 1 - i)
        assert library.call("gfk_equal", other, other).returned
        assert not library.call("gfk_equal", other, zero * library.k).returned


def _spoiled(library, element):
    """Yield the element with each stray bit set, and with each digit made 3."""
    number, used = int.from_bytes(element), (library.p - 1) * library.field.m
    masks = [1 << i for i in range(used, 8 * library.width)]
    masks += [3 << i for i in range(0, used, 2)] * (library.p == 3)
    return [(number | mask).to_bytes(library.width) for mask in masks]


def _bad_points(library, point):
    x, y = point[: library.width], point[library.width :]
    step = (1 << library.p - 1).to_bytes(library.width)  # the element x
    off_curve = x + library.compute("gf", "gf_add", y, step)
    # A refused coordinate reads as 0, and (0, 0) or (0, 1) is on the curve.
    zero, low = bytes(library.width), (library.p - 2).to_bytes(library.width)
    hidden = _spoiled(library, zero)[-1] + low
    return [off_curve, hidden, _spoiled(library, x)[0] + y, x + _spoiled(library, y)[-1]]


def test_stray_bits_and_the_digit_3_are_refused(library, known):
    e, width = known[0][1], library.width
    for bad in _spoiled(library, e[:width]):
        assert library.load("gf", bad) is None
    for at in range(0, len(e), width):
        assert library.load("gfk", e[:at] + bad + e[at + width :]) is None


def test_a_bad_point_is_refused_wherever_it_stands(library, known):
    p, q = good = known[0][0]
    bad_points = _bad_points(library, p)
    for bad in bad_points:
        assert library.load("eta_point", bad) is None
        for pair in ((bad, q), (p, bad), (bad, None), (None, bad)):
            assert library.pairing(*pair) is None
            assert library.pairings([good, pair]) is None
    count = 2 * library.lanes + 1
    for at, bad in zip(range(count), cycle(bad_points)):
        batch = [good] * count
        batch[at] = (p, bad) if at % 3 else (bad, q)
        assert library.pairings(batch) is None


@pytest.mark.parametrize(
    ("p", "m"),
    [
        *(pytest.param(*x, marks=pytest.mark.quick) for x in ((2, 3), (3, 5))),
        *((2, m) for m in (5, 7, 9, 15, 63, 65)),
        *((3, m) for m in (7, 11, 13, 25, 35, 65)),
    ],
)
def test_every_sum_and_pairing_of_some_points_of_any_order(folder, built, p, m):
    """The multiples of the cofactor's points are among them, as are P + P and P - P."""
    library = built(field_folder(folder, p, m, "c64"), "gcc", "-O0")
    eta, rng = Eta(library.manifest.eta), random.Random(m)
    xs = [eta.gf.zero, eta.gf.one]
    xs += (eta.gf.from_int(int.from_bytes(_random_element(library, rng))) for _ in range(20))
    points = list(islice(dict.fromkeys(filter(None, map(eta.lift, xs))), 4))
    points += [None, *map(eta.neg, points)]

    def encoded(x):
        return x and eta.to_bytes(x)

    assert library.call("selftest").returned
    for a, b in product(points, repeat=2):
        operands = encoded(a), encoded(b)
        assert library.compute("eta_point", "eta_point_add", *operands) == encoded(eta.add(a, b))
        assert library.pairing(*operands) == encoded(eta.pairing(a, b))
    for a in points:
        assert library.compute("eta_point", "eta_point_neg", encoded(a)) == encoded(eta.neg(a))
        assert library.multiply(encoded(a), eta.curve.order) is None
        assert library.multiply(encoded(a), 0) is None
        assert library.multiply(encoded(a), 0x1234) == encoded(eta.multiply(a, 0x1234))


@pytest.mark.parametrize(
    ("p", "m"), [(2, 2), (2, 8), (2, 64), (2, 128), (2, 129), (3, 2), (3, 4), (3, 32), (3, 64)]
)
def test_a_field_alone_inverts_where_its_bytes_or_limbs_are_full(folder, built, p, m):
    family, rng = "binary" if p == 2 else "ternary", random.Random(m)
    library = built(field_folder(folder, p, m, "x86-64-base", family=family, simd="vertical"))
    elements = [x for _ in range(9) if any(x := _random_element(library, rng))]

    inverses = [library.compute("gf", "gf_inv", x) for x in elements]

    assert library.call("selftest").returned
    assert library.batch("mul", elements, inverses) == [(1).to_bytes(library.width)] * len(elements)
