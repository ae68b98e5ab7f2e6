"""Every file of eta vectors, in every form."""

from itertools import cycle, product

import pytest

from eta_sets import CLASSES, PAPER, SMALL, eta_set
from general_targets import general_targets
from runtime.eta_program import eta_folder
from runtime.eta_vectors import match_pairings, match_vectors

_X86 = list(product(("x86-64", "x86-64-base"), ("none", "horizontal", "vertical")))
_NATIVE = [*_X86, ("c32", "none"), ("c64", "none")]
_ARM = [(x.id, "none") for x in general_targets() if x.cpu]
_QUICK = {
    "eta2_79-x86-64-vertical-auto",
    "eta3_53-x86-64-vertical-auto",
    "eta2_43-x86-64-base-horizontal-comb",
    "eta3_37-c32-none-comb",
    "eta3_47-cortex-m0plus-none-auto",
    "eta2_17-armv5-none-auto",
}


def _builds():
    """The two compilers take turns."""
    jobs = [*product(PAPER, _NATIVE), *product((*SMALL, *CLASSES), (*_NATIVE, *_ARM))]
    for (id, (target, simd)), compilers in zip(jobs, cycle([("gcc", "clang"), ("clang", "gcc")])):
        for method, compiler in zip(("auto", "comb"), compilers, strict=True):
            if method == "comb" and id in CLASSES and (target, simd) in _ARM:
                continue
            name = "-".join((id, target, simd, method))
            marks = [pytest.mark.quick] * (name in _QUICK)
            yield pytest.param(id, target, simd, method, compiler, id=name, marks=marks)


@pytest.mark.parametrize(("id", "target", "simd", "method", "compiler"), list(_builds()))
def test_the_vectors_are_matched(folder, built, id, target, simd, method, compiler):
    generated = eta_folder(folder, id, target, simd=simd, multiplication=method)

    match_vectors(built(generated, compiler), eta_set(id))


@pytest.mark.parametrize("roots", [0, 1])
@pytest.mark.parametrize("id", [*SMALL, *CLASSES])
def test_the_loop_gives_the_same_with_roots_and_without(folder, built, id, roots):
    generated = eta_folder(folder, id, "x86-64-base", simd="vertical", multiplication="auto")
    flags = f"-DX_GFK_TAKES_ROOTS={roots}", f"-DX_GFVK_TAKES_ROOTS={1 - roots}"

    match_pairings(built(generated, "gcc", *flags), eta_set(id))
