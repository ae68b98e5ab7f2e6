"""Fp2, Fp6 and Fp12 in the checking build, beside polynomials that know of no tower."""

import ctypes
import itertools
import random
import re
import signal
import subprocess
import sys
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbsmith.maths.pairing.reference_fp12 import ONE
from runtime.host_library import HostLibrary
from runtime.small_curves import SHAPES, folder_of, library_of


@pytest.fixture(params=SHAPES, scope="module")
def library(request):
    return library_of(request.param, request)


def test_the_small_curves_take_each_branch_of_the_tower(request):
    headers = (x for name in SHAPES for x in folder_of(name, request).glob("*.h"))
    text = "".join(x.read_text() for x in headers)
    seen = {(name, x != "0") for name, x in re.findall(r"#define X_(\w+) \(?(-?\d+)", text)}
    for macro in (
        *("IS_BN", "TWIST_IS_D", "U_NEGATIVE", "SMALL", "FP_MONTGOMERY", "FP_HEADROOM_BITS"),
        *("FP2_SMALL_BETA", "FP2_EXACT_SUMS", "FP2_3B_SCALE", "FP6_XI_IS_SMALL", "U_SPLIT"),
    ):
        assert {(macro, False), (macro, True)} <= seen, macro


def elements(library, degree):
    """The extremes are those of the stored limbs, which are what the lazy sums add."""
    p, over_factor = library.curve.p, pow(library.host.field.factor, -1, library.curve.p)
    stored = st.sampled_from([p - 1, 0, 1, p // 2]) | st.integers(0, p - 1)
    return st.tuples(*[stored.map(lambda x: x * over_factor % p)] * degree)


def apply(library, function, *operands, rest=()):
    """Return the result as a polynomial. It must be the same if r is any one operand."""
    buffers = (library.host.elements(*x) for x in operands)
    return library.fp12.from_tower(library.result(function, library.host.values, *buffers, *rest))


def assert_field_operations(library, a, b):
    field, run, name = library.fp12, partial(apply, library), f"fp{len(a)}"
    x, y = map(field.from_tower, (a, b))
    assert run(f"{name}_add", a, b) == field.add(x, y)
    assert run(f"{name}_sub", a, b) == field.sub(x, y)
    assert run(f"{name}_neg", a) == field.scale(x, -1)
    assert run(f"{name}_mul", a, b) == field.mul(x, y)
    assert run(f"{name}_sqr", a) == field.mul(x, x)
    inverse = run(f"{name}_inv", a)
    assert field.mul(inverse, x) == ONE if any(a) else not any(inverse)
    library.call(f"{name}_mul", *[all_three := library.host.elements(*a)] * 3)
    assert field.from_tower(library.host.values(all_three)) == field.mul(x, x)


@pytest.mark.parametrize("degree", [2, 6, 12])
@settings(max_examples=10)
@given(data=st.data())
def test_arithmetic_is_that_of_the_polynomials(library, degree, data):
    assert_field_operations(library, *(data.draw(elements(library, degree)) for _ in "ab"))


@pytest.mark.parametrize("degree", [2, 6, 12])
def test_no_bound_breaks_with_coordinates_at_p_minus_1(library, degree):
    p = library.curve.p
    top = -pow(library.host.field.factor, -1, p) % p
    # A real or an imaginary part alone takes a sum furthest from 0.
    patterns = [x * (degree // 2) for x in ((top, top), (top, 0), (0, top))]
    for a, b in itertools.product(patterns, repeat=2):
        assert_field_operations(library, a, b)


@settings(max_examples=5)
@given(data=st.data())
def test_products_associate_and_distribute(library, data):
    a, b, c = (data.draw(elements(library, 12)) for _ in "abc")

    def run(verb, x, y):
        return library.fp12.to_tower(apply(library, f"fp12_{verb}", x, y))

    assert run("mul", run("mul", a, b), c) == run("mul", a, run("mul", c, b))
    assert run("mul", a, run("add", b, c)) == run("add", run("mul", a, b), run("mul", a, c))


def any_element(library, rng, degree=12):
    return tuple(rng.randrange(library.curve.p) for _ in range(degree))


def cyclotomic(library, rng):
    field, p = library.fp12, library.curve.p
    return field.pow(field.from_tower(any_element(library, rng)), (p**6 - 1) * (p**2 + 1))


def test_frobenius_maps_are_powers_by_p(library):
    field, a = library.fp12, any_element(library, random.Random(1))
    powers = [field.from_tower(a)]
    while len(powers) < 12:
        powers.append(field.pow(powers[-1], library.curve.p))

    for n in (*range(18), 255, 2**64 - 1):
        assert apply(library, "fp12_frobenius", a, rest=[n]) == powers[n % 12], n
    assert apply(library, "fp12_conj", a) == powers[6]
    assert apply(library, "fp2_conj", a[:2]) == field.pow(field.from_tower(a[:2]), library.curve.p)


def test_products_by_lines_are_full_products(library):
    field, host, rng = library.fp12, library.host, random.Random(2)
    top = (-pow(host.field.factor, -1, host.p) % host.p,) * 12

    def spread(line):
        y, x, c, zero = line[:2], line[2:4], line[4:], (0, 0)
        parts = (y, zero, zero, x, c) if library.curve.twist == "D" else (c, x, zero, zero, y)
        return field.from_tower(sum(parts, ()))

    def run(function, *operands, in_place=False):
        buffers = [host.elements(*x) for x in operands]
        library.call(function, r := buffers[0] if in_place else host.junk(12), *buffers)
        return field.from_tower(host.values(r))

    for a, b in ((top, top), (any_element(library, rng), any_element(library, rng))):
        f, line, other = field.from_tower(a), b[:6], b[6:]
        assert run("fp12_from_line", line) == spread(line)
        assert run("fp12_mul_lines", line, other) == field.mul(spread(line), spread(other))
        for in_place in (False, True):
            assert run("fp12_mul_line", a, line, in_place=in_place) == field.mul(f, spread(line))
            wanted = field.mul(f, spread((1, 0, *line[2:])))
            assert run("fp12_mul_affine_line", a, line, in_place=in_place) == wanted


def test_cyclotomic_squares_and_powers_by_u(library):
    field, p = library.fp12, library.curve.p
    for x in (ONE, cyclotomic(library, random.Random(3))):
        a = field.to_tower(x)
        assert apply(library, "fp12_cyclotomic_sqr", a) == field.mul(x, x)
        assert apply(library, "fp12_pow_u", a) == field.pow(x, library.curve.u % (p**4 - p**2 + 1))


@pytest.mark.parametrize("name", ["p_19", "p_37"])
def test_decompression_is_right_where_g1_is_0(name, request):
    library = library_of(name, request)
    field, step = library.fp12, cyclotomic(library, random.Random(4))
    powers = map(field.to_tower, itertools.accumulate(itertools.repeat(step), field.mul))
    batch = [next(a for a in powers if any(a[6:8]) == has_g1) for has_g1 in (True, False, True)]
    assert any(batch[1][2:]), "the search ended at 1"

    for wanted in (*([a] for a in batch), batch, [field.to_tower(ONE)] * 2):
        compressed = library.host.elements(
            *(3 * x % library.curve.p for a in wanted for x in (3, 4, *a[2:8], 5, 6, *a[10:]))
        )
        library.call("fp12_decompress", compressed, len(wanted))
        assert tuple(library.host.values(compressed)) == sum(wanted, ())


@pytest.mark.parametrize("name", ["p_19", "p_37"])
def test_every_square_root_in_a_tiny_fp2(name, request):
    library = library_of(name, request)
    host, everything = library.host, list(itertools.product(range(library.curve.p), repeat=2))
    even = {library.curve.fp2.mul(x, x): x for x in everything if (x[0] or x[1]) % 2 == 0}

    for a in everything:
        r = host.elements(*a)
        assert library.call("fp2_is_square", r) == (a in even)
        assert library.call("fp2_is_odd", r) == (a[0] or a[1]) % 2
        assert library.call("fp2_sqrt", r, r) == (a in even)
        assert tuple(host.values(r)) == even.get(a, (0, 0))


@pytest.mark.parametrize("degree", [2, 12])
def test_each_coordinate_counts_in_comparisons_and_in_bytes(library, degree):
    host, name, width = library.host, f"fp{degree}", library.host.field.bytes
    zero = host.elements(*[0] * degree)
    assert library.call(f"{name}_is_zero", zero)
    for i in range(degree):
        unit = [int(i == j) for j in range(degree)]
        a, data = host.elements(*unit), b"".join(x.to_bytes(width) for x in unit)
        assert not library.call(f"{name}_is_zero", a) and not library.call(f"{name}_equal", a, zero)
        assert library.written(f"{name}_to_bytes", len(data), a) == data
        assert library.call(f"{name}_equal", a, library.decoded(f"{name}_from_bytes", degree, data))
        too_large = b"".join((host.p if x else 1).to_bytes(width) for x in unit)
        assert library.decoded(f"{name}_from_bytes", degree, too_large) is None
        if degree == 12:
            assert library.call("fp12_is_one", host.elements(1, *unit[1:])) == (i == 0)


def test_the_checking_build_sees_an_operand_that_is_not_reduced(request):
    library = library_of("usual", request)
    unchecked, size = ctypes.CDLL(str(library.path)), library.host.size
    broken = ctypes.c_int.in_dll(unchecked, "broken_bounds")
    a = library.curve.p.to_bytes(size, "little") + bytes(11 * size)

    for function in ("fp2_add", "fp2_mul", "fp6_sqr", "fp12_inv"):
        unchecked[f"x_{function}"](library.host.junk(12), a, a)
        seen, broken.value = broken.value, 0
        assert seen, function


def test_the_checking_build_traps_where_a_formula_could_break_a_bound(request, require, tmp_path):
    """The operands are 0, so only the worst case that the sums carry can show it."""
    join = "    x_fp6_sum_sub(both, both, high);\n"
    guard = "#define X_FP2_BOUNDS_H\n"
    edits = {join: join * 3, guard: f"{guard}#define X_CHECK_BOUNDS\n"}
    HostLibrary(folder_of("p_19", request), tmp_path, edits, require("clang"))
    script = (
        "import ctypes; x, a = ctypes.CDLL('./field.so'), ctypes.create_string_buffer(48)\n"
        "x.x_fp6_mul(a, a, a); print('passed', flush=True); x.x_fp12_mul(a, a, a)"
    )
    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True)
    assert (done.stdout, done.returncode) == (b"passed\n", -signal.SIGILL)
