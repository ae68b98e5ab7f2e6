"""Each method on the shapes that it is for. `generate` proves, and the interpreter runs."""

import gmpy2
import pytest

from interpreter import assert_meets_contract, interpreter_for
from limbsmith.api import generate
from limbsmith.build import Options, build_kernels
from limbsmith.errors import InputError
from limbsmith.maths.sparse import fold_schedule, is_sparse, signed_terms
from limbsmith.spec.curves import find_curve
from limbsmith.spec.targets import find_target


@pytest.mark.slow
@pytest.mark.parametrize(
    ("p", "target", "reduction", "profile"),
    [
        (3, "x86-64", "sparse", "fast"),
        (2**61 - 1, "cortex-m0plus", "sparse", "fast"),
        (2**128 - 2**97 - 1, "cortex-m4", "sparse", "fast"),
        (2**128 - 2**97 - 1, "cortex-m0plus", "montgomery", "fast"),
        # A borrow runs through `sbcs r, r`, which reads like a mask.
        (2**66 * 4611686018427387897 + 1, "cortex-m0plus", "sparse", "fast"),
        (2**224 - 2**96 + 1, "armv5", "montgomery", "fast"),
        (2**256 - 2**224 + 2**192 + 2**96 - 1, "x86-64", "sparse", "fast"),
        (2**511 + 111, "x86-64-base", "sparse", "fast"),
        (2**521 - 1, "x86-64", "sparse", "small"),
        (0x7FE01001, "armv7-a", "barrett", "fast"),
        (2**130 - 5, "cortex-m0plus", "barrett", "fast"),
        (2**192 - 2**64 - 1, "cortex-m4f", "barrett", "small"),
        (5 * 2**248 - 1, "x86-64", "montgomery", "fast"),
    ],
)
def test_a_forced_method_is_proved_and_right(tmp_path, p, target, reduction, profile):
    options = {"target": target, "reduction": reduction, "profile": profile}
    made = generate(prime=p, name="x", output=tmp_path, **options)
    assert made.manifest.method == reduction
    assert made.manifest.field.montgomery == (reduction == "montgomery")
    for kernel in made.kernels.kernels[:5]:
        assert_meets_contract(interpreter_for(made.kernels), kernel.contract, 30)


def test_barrett_takes_the_square_that_needs_its_last_subtraction():
    kernels = build_kernels(0x7FE01001, find_target("cortex-m4"), Options(reduction="barrett"))
    square = kernels.kernels[1].contract
    assert interpreter_for(kernels).call(square, {"a": 0x6E63593A})[0] == {"r": 364272609}


@pytest.mark.parametrize("p", [2**127 - 1, 2**128 - 2**97 - 1, 2**64 - 2**32 + 1, 3329])
@pytest.mark.parametrize("target", ["x86-64", "cortex-m4"])
def test_auto_gives_the_cheapest_product(p, target):
    def cost(reduction):
        return (
            build_kernels(p, find_target(target), Options(reduction=reduction))
            .kernels[0]
            .score.cost
        )

    assert cost("auto") == min(map(cost, ("montgomery", "sparse", "barrett")))


def test_the_shape_is_found_from_the_number():
    assert is_sparse(int(gmpy2.next_prime(2**333))) and is_sparse(int(gmpy2.prev_prime(2**333)))
    solinas = ("p192", "p224", "p256", "p384", "p521", "p448", "sm2", "gost512b", "ed448_l")
    assert all(is_sparse(find_curve(name).p) for name in solinas)
    assert not any(is_sparse(find_curve(name).p) for name in ("bn254_p", "sqisign_1", "modp2048"))


def test_a_method_that_does_not_fit_names_those_that_do(tmp_path):
    with pytest.raises(InputError, match="--reduction montgomery or barrett"):
        generate("bn254_p", reduction="sparse", output=tmp_path / "f")
    assert not (tmp_path / "f").exists()


@pytest.mark.parametrize(
    ("p", "folds"), [(2**255 - 19, 2), (2**127 - 1, 1), (2**128 - 2**97 - 1, 5)]
)
def test_the_number_of_folds_comes_from_the_bound(p, folds):
    schedule = fold_schedule(p, (p - 1) ** 2, 32, aligned=False, by_words=False)
    assert len(schedule) == folds
    assert schedule[-1].bound < 2 * p


@pytest.mark.parametrize("value", [0, 1, -1, 977, 2**224 - 2**192 - 2**96 + 1, 3 << 64, -(5 << 33)])
def test_signed_terms_add_up(value):
    assert sum(sign << shift for sign, shift in signed_terms(value, 32)) == value
