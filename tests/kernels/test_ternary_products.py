"""The leaves of products over GF(3): loose sums, packing into slots, and bit-slicing."""

from itertools import product
from random import Random

import pytest

from gf_kernels import GfKernels, Polynomials
from limbsmith.build import Options
from limbsmith.ir.gf_contracts import gf_contracts
from limbsmith.isa.lookup import isa_for
from limbsmith.kernels.gf.digits import Digits
from limbsmith.kernels.gf.loose_digits import LooseDigits
from limbsmith.kernels.gf.slots import Packing
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.spec.spelling.polynomials import read_polynomial
from limbsmith.spec.targets import find_target
from limbsmith.verify.rig import runs_natively

REFERENCE = Polynomials(3, ((0, 1),))


def calculator(bits):
    """Vector steps on constants give constants, so any host can run them."""
    field = GaloisField(3, 64, terms=((2, 1), (0, 1)), lane_bits=64)
    isa = isa_for(find_target("x86-64"))
    return VectorWords(gf_contracts(field)["fp_mul"], isa, bits, max(bits, 128))


def coefficient(digit, bit):
    used, sign = (word.constant >> bit & 1 for word in digit)
    return used and 1 + sign


def test_loose_digits_are_right_whatever_the_sign_of_a_zero():
    k = calculator(128)
    d, cases = LooseDigits(k), list(product((0, 1), repeat=4))
    planes = [k.vector(sum(case[j] << i for i, case in enumerate(cases))) for j in range(4)]
    x, y = tuple(planes[:2]), tuple(planes[2:])
    for i in range(len(cases)):
        a, b = coefficient(x, i), coefficient(y, i)
        got = (d.add(x, y), d.subtract(x, y), d.subtract(d.zero, y), d.times(x, y))
        assert [coefficient(z, i) for z in got] == [n % 3 for n in (a + b, a - b, -b, a * b)]
        assert sum(word.constant >> i & 1 for word in d.strict(x)) == a


@pytest.mark.parametrize(
    ("bits", "count", "ways"),
    [(256, 509, [2, 0, 0, 0]), (128, 353, [3, 0]), (64, 300, [5, 0]), (32, 200, [2, 3, 2, 0])],
)
def test_the_products_in_the_slots_add_up_to_the_whole(bits, count, ways):
    k, random, packing = calculator(bits), Random(count), Packing.of(bits, count)
    for n in ways:
        packing = packing.split(n) if n else packing.folded().split(2)
    d, width = Digits(k, 3), packing.width

    def digits(coefficients):
        planes = REFERENCE.planes(coefficients)
        starts = range(0, len(coefficients), bits)
        return [tuple(k.vector((x >> i) % (1 << bits)) for x in planes) for i in starts]

    def in_each_slot(x, y):
        result = [0] * (2 * len(x) * bits)
        for start in range(0, bits, width):
            a, b = ([coefficient(z, start + i) for z in xs for i in range(width)] for xs in (x, y))
            for i, c in enumerate(REFERENCE.product(a, b)):
                result[i // width * bits + start + i % width] = c
        return digits(result)

    a, b = (random.choices(range(3), k=count) for _ in "ab")
    products = map(in_each_slot, packing.factors(d, digits(a)), packing.factors(d, digits(b)))
    whole = packing.product(d, list(products))
    got = [coefficient(digit, i) for digit in whole for i in range(bits)]
    assert got[: 2 * count] == REFERENCE.product(a, b)


def test_five_halvings_of_512_coefficients_fill_one_row_of_avx2():
    packing = Packing.of(256, 512).split(2)
    for _ in range(4):
        packing = packing.folded().split(2)
    assert sum(x.used.bit_count() for x in packing.packs) == 3**5 * 16
    assert (packing.rows, packing.row_digits) == (1, 16)


def case(polynomial, target, simd="none", marks=pytest.mark.slow, sliced=True, **options):
    name = "-".join((polynomial, target, simd, *options.values()))
    values = read_polynomial(polynomial, 3), target, simd, Options(**options), sliced
    return pytest.param(*values, id=name, marks=marks)


@pytest.mark.parametrize(
    ("terms", "target", "simd", "options", "sliced"),
    [
        case("x^97+x^12-1", "x86-64-base", "horizontal", marks=()),
        case("x^97+x^12-1", "cortex-m0plus", sliced=False),
        case("x^97+x^12-1", "x86-64", "horizontal", unroll="full"),
        case("x^97+x^12-1", "c64"),
        case("x^239+x^24-1", "x86-64", "vertical"),
    ],
)
def test_assembled_products_are_right(tmp_path, terms, target, simd, options, sliced):
    kernels = GfKernels(3, terms, target, tmp_path, simd, options)
    if kernels.native and not runs_natively(kernels.target):
        pytest.skip(f"this machine cannot run {target}")
    assert ("bit-sliced" in kernels.kernels["mul_wide"].score.method) == sliced
    kernels.assert_correct("mul_wide", cases=2)
    kernels.assert_correct("mul", cases=3)
