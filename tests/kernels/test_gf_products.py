"""Karatsuba's method in both characteristics, and the leaves of binary products."""

from functools import reduce
from operator import xor
from random import Random

import pytest

from gf_kernels import GfKernels, Polynomials
from limbsmith.build import Options
from limbsmith.ir.gf_contracts import gf_contracts
from limbsmith.isa.lookup import isa_for
from limbsmith.kernels.gf import karatsuba, vector_holes
from limbsmith.kernels.gf.carryless import Carryless
from limbsmith.kernels.gf.digits import Digits
from limbsmith.kernels.gf.staggered import folds_quickly
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.spelling.polynomials import read_polynomial
from limbsmith.spec.targets import find_target
from limbsmith.verify.rig import runs_natively

slow = pytest.mark.slow


def calculator(lane_bits, register_bits):
    """Vector steps on constants give constants, so any host can run them, VPCLMULQDQ too."""
    field = GaloisField(2, 64, terms=((2, 1), (1, 1), (0, 1)), lane_bits=64)
    isa = isa_for(find_target("x86-64"))
    return VectorWords(gf_contracts(field)["fp_mul"], isa, lane_bits, register_bits)


def words(k, lanes, count):
    def word(i):
        return sum((x >> i) % (1 << k.bits) << j * k.bits for j, x in enumerate(lanes))

    return [(k.vector(word(i)),) for i in range(0, count, k.bits)]


def lane(k, digits, index=0, plane=0):
    groups = (x[plane].constant >> index * k.bits & (1 << k.bits) - 1 for x in digits)
    return sum(x << i * k.bits for i, x in enumerate(groups))


def times(a, b):
    return reduce(xor, (a << i for i in range(b.bit_length()) if b >> i & 1), 0)


@pytest.mark.parametrize("p", [2, 3])
def test_every_cut_of_every_short_length_gives_the_product(p):
    k, random, reference = calculator(8, 128), Random(p), Polynomials(p, ((0, 1),))

    def digits(coefficients):
        planes = (words(k, [x], len(coefficients)) for x in reference.planes(coefficients))
        return [sum(digit, ()) for digit in zip(*planes, strict=True)]

    def leaf(x, y, count):
        a, b = (
            reference.coefficients([lane(k, z, 0, i) for i in range(p - 1)], count) for z in (x, y)
        )
        assert len(x) == len(y) and len(a) == len(b) == count
        return digits(reference.product(a, b)[:-1])

    for length in range(2, 11):
        for ways in karatsuba.splits(length):
            count = 8 * length - random.randrange(8)
            a, b = (random.choices(range(p), k=count) for _ in "ab")
            got = karatsuba.karatsuba(Digits(k, p), digits(a), digits(b), count, ways, leaf)
            planes = tuple(lane(k, got, 0, i) for i in range(p - 1))
            assert planes == reference.planes(reference.product(a, b)), (length, ways)


@pytest.mark.parametrize(
    ("leaf", "lane_bits", "register_bits", "counts"),
    [
        (Carryless(1).horizontal, 128, 128, [2, 64, 65, 163, 384]),
        (Carryless(2).horizontal, 256, 256, [129, 283]),
        (Carryless(1, paired=True).horizontal, 256, 256, [163, 320]),
        (Carryless(1, whole=True).horizontal, 256, 256, [129, 256, 283, 449]),
        (Carryless(1).vertical, 64, 256, [33, 163]),
        (Carryless(2, whole=True).vertical, 64, 256, [32, 192]),
        (vector_holes.horizontal, 128, 128, [21, 22, 33, 65, 128]),
        (vector_holes.vertical, 64, 128, [6, 7, 32, 64]),
    ],
)
def test_vector_leaves_multiply_in_every_lane(leaf, lane_bits, register_bits, counts):
    k, random = calculator(lane_bits, register_bits), Random(1)
    for count in counts:
        # With every bit set, the columns of an integer product are as tall as they can be.
        for draw in (random.getrandbits, lambda bits: (1 << bits) - 1):
            a, b = ([draw(count) for _ in range(register_bits // lane_bits)] for _ in "ab")
            got = leaf(k, words(k, a, count), words(k, b, count), count)
            assert [lane(k, got, i) for i in range(len(a))] == list(map(times, a, b)), count


def test_products_are_folded_in_place_modulo_any_polynomial_that_allows_it():
    random, tried = Random(1), 0
    for m in [*range(60, 330, 23), 64, 128, 129, 191, 192, 256]:
        for top in (12, 2 * m // 3):
            lower = sorted(random.sample(range(1, top), random.choice([1, 3])), reverse=True)
            terms = tuple((exponent, 1) for exponent in (m, *lower, 0))
            if folds_quickly(terms):
                k, f = calculator(*[128 if m <= 128 else 256] * 2), sum(1 << e for e, _ in terms)
                a, b = (random.getrandbits(m) | 1 << m - 1 for _ in "ab")
                wide = Carryless(3).staggered(k, words(k, [a], m), words(k, [b], m), m)
                remainder, tried = times(a, b), tried + 1
                while remainder >> m:
                    remainder ^= f << remainder.bit_length() - 1 - m
                assert lane(k, wide.reduced(k, terms, 2 * m - 1)) == remainder, terms
    assert tried > 25


def case(polynomial, target, simd="none", marks=slow, **options):
    name = "-".join((polynomial, target, simd, *options.values()))
    values = read_polynomial(polynomial, 2), target, simd, Options(**options)
    return pytest.param(*values, id=name, marks=marks)


@pytest.mark.parametrize(
    ("terms", "target", "simd", "options"),
    [
        case("x^127+x+1", "x86-64-base", marks=()),
        case("x^163+x^7+x^6+x^3+1", "cortex-m0plus", profile="small", marks=()),
        case("x^79+x^9+1", "cortex-m0plus-mul32"),
        case("x^233+x^74+1", "armv5"),
        case("x^233+x^74+1", "cortex-m4", unroll="full"),
        case("x^233+x^74+1", "x86-64", unroll="full"),
        case("x^409+x^87+1", "x86-64-base", "horizontal"),
        case("x^409+x^87+1", "x86-64", "vertical"),
        case("x^1279+x^216+1", "c64"),
        case("x^2281+x^715+1", "x86-64", "horizontal"),
    ],
)
def test_assembled_products_are_right(tmp_path, terms, target, simd, options):
    kernels = GfKernels(2, terms, target, tmp_path, simd, options)
    if kernels.native and not runs_natively(kernels.target):
        pytest.skip(f"this machine cannot run {target}")
    kernels.assert_correct("mul_wide", cases=2)
    kernels.assert_correct("mul", cases=3)
    assert options.unroll != "full" or not kernels.kernels["mul"].lowered.routine.callees
