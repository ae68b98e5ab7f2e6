"""The comb, against schoolbook arithmetic."""

import pytest

from gf_kernels import GfKernels
from limbsmith.verify.rig import runs_natively

# A table's entries need a word more than the elements of these fields.
FIELDS = [
    (2, ((127, 1), (1, 1), (0, 1))),
    pytest.param(3, ((64, 1), (3, 1), (0, -1)), marks=pytest.mark.slow),
]
FORMS = [
    ("x86-64", "vertical"),
    ("x86-64-base", "horizontal"),
    ("cortex-m0plus", "none"),
    ("c64", "none"),
]


@pytest.mark.parametrize(("target", "simd"), FORMS)
@pytest.mark.parametrize(("p", "terms"), FIELDS)
def test_products_are_right(p, terms, target, simd, tmp_path):
    kernels = GfKernels(p, terms, target, tmp_path, simd, multiplication="comb")
    if kernels.native and not runs_natively(kernels.target):
        pytest.skip(f"this CPU cannot run {target}")

    kernels.assert_correct("mul_wide")
    kernels.assert_correct("mul")
