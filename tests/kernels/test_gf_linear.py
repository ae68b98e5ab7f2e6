"""The linear kernels of binary and ternary fields, against schoolbook arithmetic."""

from dataclasses import replace

import pytest

from gf_kernels import GfKernels
from limbsmith.build import Options, build_gf_kernels
from limbsmith.emit.kernel_files.source import kernel_files
from limbsmith.kernels.gf.choice import GfChoice, layouts
from limbsmith.spec.spelling.polynomials import read_polynomial
from limbsmith.spec.targets import find_target
from limbsmith.verify.rig import runs_natively

slow = pytest.mark.slow


def case(p, polynomial, target, simd="none", profile="fast", calls=(), marks=()):
    values = p, read_polynomial(polynomial, p), target, simd, profile, set(calls)
    name = f"{p}:{polynomial}-{target}-{simd}-{profile}"
    return pytest.param(*values, id=name, marks=marks)


def built(p, polynomial, id, **choice):
    target, choice = find_target(id), GfChoice(**choice)
    field = layouts(p, read_polynomial(polynomial, p), target, choice)[-1]
    return build_gf_kernels(field, target, Options(), choice)


@pytest.mark.parametrize(
    ("p", "terms", "target", "simd", "profile", "calls"),
    [
        case(2, "x^2+x+1", "cortex-m0plus"),
        case(2, "x^63+x^62+1", "cortex-m4"),
        case(3, "x^5-x^4+1", "armv5"),
        case(2, "x^128+x^7+x^2+x+1", "x86-64", calls=["square"]),
        case(2, "x^233+x^74+1", "x86-64", "horizontal"),
        case(2, "x^127+x^126+1", "x86-64-base", "horizontal", marks=slow),
        case(2, "x^79+x^9+1", "x86-64", "vertical", marks=slow),
        case(3, "x^37-x^6+1", "x86-64-base", "vertical", marks=slow),
        case(3, "x^97-x^85-1", "x86-64", "horizontal", marks=slow),
        case(2, "x^64+x^63+x^61+x^60+1", "c32", marks=slow),
        case(2, "x^409+x^87+1", "armv7-a", profile="small", calls=["spread", "gather"], marks=slow),
        case(
            3,
            "x^509-x^318-x^191+x^127+1",
            "cortex-m0plus",
            profile="small",
            calls=["spread", "gather", "fold", "root_terms_1", "shared_reduce"],
            marks=slow,
        ),
    ],
)
def test_every_kernel_is_right(tmp_path, p, terms, target, simd, profile, calls):
    kernels = GfKernels(p, terms, target, tmp_path, simd, Options(profile))
    if kernels.native and not runs_natively(kernels.target):
        pytest.skip(f"this machine cannot run {target}")
    assert calls <= {x.contract.name for x in kernels.built.helpers}
    for name in kernels.kernels:
        kernels.assert_correct(name, cases=3)


def test_an_exponent_next_to_m_costs_passes_in_the_logarithm_of_the_word():
    def instructions(polynomial):
        kernels = built(2, polynomial, "x86-64-base").kernels
        return next(len(x.lowered.code) for x in kernels if x.contract.name == "fp_reduce")

    assert instructions("x^63+x^62+1") <= instructions("x^63+x+1") + 4 * 6 + 4


def test_the_file_states_the_field_the_degrees_and_whether_time_is_constant():
    kernels = built(3, "x^5-x+1", "armv5")
    (text,) = kernel_files("x", kernels, "", False).values()
    assert "f = x^5 - x + 1" in text and "deg a < 5, deg b < 5; r may be a or b" in text
    assert "No branch or address depends" in text
    (text,) = kernel_files("x", replace(kernels, constant_time=False), "", False).values()
    assert "NOT CONSTANT TIME" in text and "No branch or address depends" not in text
