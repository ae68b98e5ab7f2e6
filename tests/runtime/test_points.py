"""G1 and G2 against affine arithmetic in Python: the law, multiples, sums and membership."""

import itertools
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from known_answers import read_vectors
from runtime.group_library import BUILDS, Group, library_of

SMALL_BUILDS = ("r_13", "r_601", "order_4", "inexact")


def groups(*builds: str) -> pytest.MarkDecorator:
    names = [f"{build}.{group}" for build in builds for group in ("g1", "g2")]
    return pytest.mark.parametrize("group", names, indirect=True)


@pytest.fixture(scope="module")
def group(request) -> Group:
    build, name = request.param.split(".")
    return getattr(library_of(build, request), name)


def scalar(k: int) -> bytes:
    return k.to_bytes(-(-k.bit_length() // 8))


@pytest.mark.parametrize("id", ["bls12_381", "alt_bn128"])
@pytest.mark.parametrize("name", ["g1", "g2"])
def test_the_vectors_are_matched(request, id: str, name: str) -> None:
    group = getattr(library_of(id, request), name)
    vectors = read_vectors(id)

    def point(text):
        pairs = (x if name == "g2" else (x, "0") for x in text or ())
        return tuple((int(c0, 16), int(c1, 16)) for c0, c1 in pairs) or None

    generator = group.struct(None)
    group.library.call(f"{name}_generator", generator)
    assert group.read(generator) == point(vectors[name])
    for case, function in itertools.product(vectors[f"{name}_mul"], ("mul", "mul_on_curve")):
        k = scalar(int(case["k"], 16))
        assert group.apply(function, group.generator, k=k) == point(case["point"])
    if outside := point(vectors[f"{name}_outside"]):
        assert group.holds("is_on_curve", outside) and not group.holds("in_subgroup", outside)


@groups(*BUILDS)
def test_addition_is_right_for_every_pair_of_awkward_points(group: Group) -> None:
    points = group.awkward_points()
    for a in points:
        minus = group.times(-1, a)
        assert group.apply("neg", a) == minus
        assert group.apply("double", a) == group.plus(a, a)
        assert group.apply("add", a, minus) is None
        assert group.holds("is_infinity", a) == (a is None)
        for difference in points:
            b = group.plus(a, difference)
            assert group.apply("add", a, b) == group.plus(a, b)
            assert group.apply("sub", b, a) == difference
            assert group.holds("equal", a, b) == (difference is None)


@pytest.mark.parametrize(
    ("group", "order"), [("r_601.g1", 2), ("order_4.g1", 4)], indirect=["group"]
)
def test_the_awkward_points_include_those_that_break_one_addition_law(group, order) -> None:
    points = group.awkward_points()
    assert any(group.times(order // 2, a) and not group.times(order, a) for a in points)


@groups(*SMALL_BUILDS)
@settings(max_examples=15)
@given(data=st.data())
def test_the_group_laws_hold(group: Group, data: st.DataObject) -> None:
    j, k, n = (data.draw(st.integers(0, 3 * group.r)) for _ in range(3))
    a, b, c = (group.apply("mul", group.generator, k=scalar(x)) for x in (j, k, n))
    total = group.apply("add", a, b)

    assert total == group.apply("add", b, a) == group.times(j + k, group.generator)
    assert group.apply("add", total, c) == group.apply("add", a, group.apply("add", b, c))
    assert group.apply("mul", a, k=scalar(k)) == group.apply("mul", b, k=scalar(j))


@groups("r_13", "r_601")
def test_every_scalar_of_a_tiny_curve(group: Group) -> None:
    expected = None
    for k in range(group.r + 2):
        assert group.apply("mul", group.generator, k=scalar(k)) == expected
        expected = group.plus(expected, group.generator)


@groups("bls12_381", "order_4", "inexact")
def test_scalars_of_any_length_and_those_that_meet_a_table_entry(group: Group) -> None:
    r, p, a = group.r, group.p, group.times(5, group.generator)
    # The last addition is a doubling when k is twice an entry, and gives infinity when k = 0.
    step = 2 if group.degree == 1 else p
    twice = (2 * (1 + step + sign * p * p * (1 - step)) % r for sign in (1, -1))
    for k in (0, 4 * r, r - 1, p % r, p * p % r, *twice, (1 << 1000) - 1):
        assert group.apply("mul", a, k=scalar(k)) == group.times(k % r, a)
    assert group.apply("mul", a, k=bytes(100) + b"\x01") == a
    assert group.apply("mul", None, k=scalar(r // 3)) is None


@groups(*SMALL_BUILDS)
def test_a_scalar_is_not_reduced_outside_the_subgroup(group: Group) -> None:
    for a, k in itertools.product(group.awkward_points(), (0, group.r, 5 * group.r + 0xFE)):
        assert group.apply("mul_on_curve", a, k=scalar(k)) == group.times(k, a)


@groups(*BUILDS)
def test_membership_is_exact_and_clearing_the_cofactor_gives_it(group: Group) -> None:
    points = group.awkward_points()
    for a in (*points, *(group.plus(x, group.generator) for x in points)):
        assert group.holds("is_on_curve", a)
        assert group.holds("in_subgroup", a) == (group.times(group.r, a) is None)
        assert group.holds("in_subgroup", group.apply("clear_cofactor", a))
    assert group.apply("clear_cofactor", group.generator) is not None


@pytest.mark.parametrize("group", ["r_13.g1", "r_13.g2", "r_601.g1"], indirect=True)
def test_a_tiny_curve_has_just_r_members(group: Group) -> None:
    members = [a for a in group.points() if group.holds("in_subgroup", a)]
    assert 2 * len(members) + 1 == group.r
    assert not any(group.times(group.r, a) for a in members)


@pytest.mark.parametrize("group", ["inexact.g2"], indirect=True)
def test_points_that_would_pass_the_short_test_are_refused(group: Group) -> None:
    """21961 divides both the cofactor and the norm of the polynomial in psi."""
    stray = group.times(group.cofactor * group.r // 21961, next(group.points()))
    assert stray and not group.times(21961, stray)
    assert not group.holds("in_subgroup", stray)


@groups("bls12_381")
def test_the_cofactor_is_cleared_as_rfc_9380_does(group: Group) -> None:
    u, a = group.library.curve.u, next(group.points())
    multiple = 1 - u if group.degree == 1 else 3 * (u * u - 1) * group.cofactor
    a = group.plus(a, group.generator)
    assert group.apply("clear_cofactor", a) == group.times(multiple, a)


@groups("bls12_381", "r_601")
def test_points_off_the_curve_are_no_members(group: Group) -> None:
    x, y = group.generator
    # This one has order r, but on y^2 = x^3 + 64 b.
    isomorphic = group.fp2.mul(x, (4, 0)), group.fp2.mul(y, (8, 0))
    for struct in (group.struct(isomorphic), group.coordinates(x, y, (0, 0))):
        assert not group.library.call(f"{group.name}_is_on_curve", struct)
        assert not group.library.call(f"{group.name}_in_subgroup", struct)


@groups(*SMALL_BUILDS)
@pytest.mark.parametrize("function", ["msm", "msm_vartime"])
def test_sums_of_multiples_of_related_points(group: Group, function: str) -> None:
    rng, width = random.Random(1), len(scalar(group.r))
    multiples = {j: group.times(j, group.generator) for j in (-2, -1, 0, 1, 2, 7)}
    sizes = [(0, width), (3, 0), (1, width), (2, 5 * width), (3, 1), (17, width), (300, 2)]
    for n, length in sizes:
        logs, top = rng.choices(list(multiples), k=n), 256**length - 1
        scalars = [rng.choice([0, top, top // 3, rng.randint(0, top)]) for _ in logs]
        total = sum(j * k for j, k in zip(logs, scalars, strict=True)) % group.r
        found = group.sum_of(function, [multiples[j] for j in logs], scalars, length)
        assert found == group.times(total, group.generator)


@groups("r_601")
def test_sums_of_two_terms_that_double_or_cancel(group: Group) -> None:
    """b = [+-p^2] a has the opposite y, or the same, and another x: the slope's special case."""
    a, turn = group.generator, group.p**2
    for j, k in itertools.product((1, -1, turn, -turn, turn**2, -(turn**2)), (0, 1, 77, 600)):
        found = group.sum_of("msm", [a, group.times(j % group.r, a)], [k, k], 2)
        assert found == group.times((1 + j) * k % group.r, a)
