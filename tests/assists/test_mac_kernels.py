"""Folders for cortex-m0plus-mac are proved, and pass `check` under the model of the extension."""

from random import Random

import gmpy2
import pytest

from awkward import SHAPES, awkward_prime
from fused.found_curves import FOUND
from limbsmith import api
from limbsmith.build import Options, build_kernels
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError
from limbsmith.spec.curves import find_curve
from limbsmith.spec.targets import find_target
from limbsmith.verify.arm.machine import Machine
from limbsmith.verify.rig import build_rig

MAC = "cortex-m0plus-mac"
PROFILES = "fast", "small"
quick = pytest.mark.quick


def assert_proved_and_checked(path, cases=20):
    assert read_manifest(path).proved
    assert not api.check(path, cases=cases).failures


def generic_prime(bits):
    return int(gmpy2.next_prime(Random(bits).getrandbits(bits - 2) | 3 << bits - 2))


@pytest.mark.parametrize("seed", range(len(SHAPES)))
def test_a_prime_of_each_awkward_shape(folder, seed):
    assert_proved_and_checked(folder(awkward_prime(seed, 320), MAC, profile=PROFILES[seed % 2]))


@pytest.mark.parametrize(
    ("prime", "options"),
    [
        pytest.param("bn158_p", {"profile": "small"}, marks=quick),
        (3, {}),
        ("p256", {"reduction": "montgomery"}),
        ("p256", {"reduction": "sparse", "profile": "small"}),
        ("poly1305", {"reduction": "barrett"}),
        ("secp160r1_n", {"reduction": "barrett", "profile": "small"}),
        ("bn158_p", {"profile": "small", "unroll": "full"}),
        ("bn158_p", {"execute_only": True}),
        ("bn158_p", {"reserve": ["r7"]}),
        pytest.param(generic_prime(416), {"profile": "small"}, id="called strips"),
        pytest.param(generic_prime(1100), {}, id="past the budget"),
    ],
    ids=str,
)
def test_each_reduction_and_option(folder, prime, options):
    assert_proved_and_checked(folder(prime, MAC, **options), cases=8)


@pytest.mark.parametrize(
    ("curve", "options"),
    [
        pytest.param(FOUND["found_bn_64_D"].entry(), {}, id="fused"),
        pytest.param("bn158", {"profile": "small", "hardened": True}, id="hardened"),
        pytest.param("secp160r1", {"only": ["ecdh_shared"]}, id="only"),
    ],
)
def test_a_curve(folder, curve, options):
    assert_proved_and_checked(folder(curve, MAC, **options), cases=4)


@quick
def test_the_self_test_is_false_on_a_core_without_the_extension(folder):
    path = folder("mersenne61", MAC)
    with build_rig(path, read_manifest(path)) as rig:
        for core, expected in (("m0plus-mac", 1), ("m0plus", 0), ("m3", 0), ("m4", 0)):
            for function in ("x_cpu_supported", "x_selftest"):
                result = Machine(rig.image, core).call(function)
                assert (result.returned, result.clobbered) == (expected, ()), (core, function)


@quick
@pytest.mark.parametrize(("curve", "papers"), [("bn158", 361), ("bn254", 934)])
@pytest.mark.parametrize("profile", PROFILES)
def test_a_product_takes_fewer_modelled_cycles_than_the_papers(curve, papers, profile):
    kernels = build_kernels(find_curve(curve).p, find_target(MAC), Options(profile, "montgomery"))
    product, square = (x.lowered for x in kernels.kernels[:2])
    assert product.cost < papers
    assert (product.routine.callees == square.routine.callees != ()) == (profile == "small")


@quick
def test_the_accumulator_cannot_be_reserved(tmp_path):
    with pytest.raises(InputError, match="accumulator"):
        api.generate("mersenne61", target=MAC, reserve=["r9"], output=tmp_path / "x")
