"""Folders for cortex-m0plus-dropin are proved as far as they say, and pass `check`."""

import json
from random import Random

import gmpy2
import pytest

from awkward import SHAPES, awkward_prime
from fused.found_curves import FOUND
from limbsmith import api
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError
from limbsmith.verify.arm.machine import Machine
from limbsmith.verify.rig import build_rig

DROPIN = "cortex-m0plus-dropin"
SMALL = {"profile": "small"}
quick = pytest.mark.quick


def assert_checked(path, cases=4):
    assert read_manifest(path).met_the_prover
    assert not api.check(path, cases=cases).failures


@pytest.mark.parametrize("seed", range(0, len(SHAPES), 4))
def test_a_prime_of_an_awkward_shape(folder, seed):
    assert_checked(folder(awkward_prime(seed, 320), DROPIN, **SMALL), cases=12)


@pytest.mark.parametrize("bits", [2, 32, 33, pytest.param(96, marks=quick), 512])
def test_a_prime_that_fills_its_words_or_just_needs_them(folder, bits):
    assert_checked(folder(int(gmpy2.prev_prime(1 << bits)), DROPIN, **SMALL))


@pytest.mark.parametrize("p", [2**32 + 15, 2**64 - 59, 2**127 - 1, 2**160 - 2**31 - 1, 2**255 - 19])
def test_inverses_of_numbers_with_long_runs(folder, p):
    """While g is even, f stays p, which its residue does not tell from -p."""
    path = folder(p, DROPIN, only=("fp_inv",), **SMALL)
    with build_rig(path, manifest := read_manifest(path)) as rig:
        machine = Machine(rig.image, "m0plus-dropin")
    radix, size, random = manifest.field.radix, 4 * manifest.field.limbs, Random(p)
    # The routine starts from g = a c^2 / R^2, where c is the last of its constants.
    steps = -(-(9437 * p.bit_length() + 1) // 4096)
    c = pow(radix * pow(2, -30, p), steps // -30, p)
    starts = [1 << i for i in range(p.bit_length())]
    starts += [0, *(p - x for x in starts), *(random.randrange(p) for _ in range(200))]
    for a in (g * pow(radix * pow(c, -1, p), 2, p) % p for g in starts):
        found = machine.run("x_fp_inv", bytes(size), a.to_bytes(size, "little")).buffers[0]
        assert int.from_bytes(found, "little") == (a and radix**2 * pow(a, -1, p) % p)


@pytest.mark.parametrize(
    ("curve", "options"),
    [
        pytest.param(FOUND["found_bn_64_D"].entry(), {"hardened": True}, id="bn"),
        pytest.param(FOUND["found_bls12_30_M"].entry(), {"hardened": True} | SMALL, id="beta"),
        pytest.param("secp160r1", {"hardened": True, "only": ("ecdh_shared_hardened",)}, id="only"),
        pytest.param("curve25519", {"hardened": True, "reserve": ("r9",)} | SMALL, id="reserve"),
        pytest.param("curve448", {"only": ("x448",)}, id="an even number of steps"),
        pytest.param("secp160r1", {"fuse": False, "only": ("ecdh_shared",)}, id="no fuse"),
        pytest.param("sidh_toy", {"section": ".fast"}, id="sidh"),
        pytest.param({"family": "csidh", "p": 419}, {}, id="csidh"),
    ],
)
def test_a_curve(folder, curve, options):
    assert_checked(folder(curve, DROPIN, **options))


@pytest.mark.parametrize("name", [x for x in FOUND if FOUND[x].bits < 128][1::8])
def test_the_programs_of_a_found_curve_are_proved(folder, name):
    assert "fp12_mul_line" in read_manifest(folder(FOUND[name].entry(), DROPIN, **SMALL)).fused


@quick
def test_what_is_only_tested_is_labelled_so(folder, tmp_path):
    path = folder("curve25519", DROPIN)
    data = json.loads((path / "manifest.json").read_text())
    labels = {x["name"]: (x["proved"], x["assurance"]) for x in data["kernels"]}
    assert not data["proved"] and labels["fp_add"] == (True, "proved")
    assert labels["fp_mul"] == labels["ladder_step"] == (False, "program proved, driver tested")
    programs = [x.name for x in api.prove(path).routines if x.is_program]
    assert programs == ["fp_mul", "fp_sqr", "fp_reduce", "ladder_step", "ladder_two_steps"]
    assert api.status(path).ok
    unproved = folder(7, DROPIN, prove=False) / "manifest.json"
    assert {x["assurance"] for x in json.loads(unproved.read_text())["kernels"]} == {"tested"}


@quick
@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"id": "p521"}, "at most 16 words, or 512 bits, but p has 521"),
        ({"field": "2^163", "name": "x"}, "only prime fields"),
        ({"id": "p256", "reduction": "sparse"}, "only Montgomery's"),
        ({"id": "p256", "execute_only": True}, "keeps p among its instructions"),
        ({"id": "p256", "reserve": ["r7"]}, "driver needs it"),
    ],
)
def test_what_the_unit_cannot_do_is_refused(tmp_path, options, words):
    with pytest.raises(InputError, match=words):
        api.generate(target=DROPIN, output=tmp_path / "x", **options)
    assert not (tmp_path / "x").exists()


def test_x25519_takes_fewer_modelled_cycles_than_the_papers(folder):
    path = folder("curve25519", DROPIN, hardened=True, only=("x25519_hardened",), **SMALL)
    (row,) = api.bench(path, only=["x25519_hardened"]).operations
    assert row.cost < 1_110_000


def test_bn158_takes_fewer_modelled_cycles_than_the_papers(folder):
    papers = {"fp_inv": 29, "g1_mul_hardened": 493, "g2_mul_hardened": 1577}
    papers |= {"gt_pow_hardened": 4322, "pairing_hardened": 3182}
    report = api.bench(folder("bn158", DROPIN, hardened=True, **SMALL), only=list(papers))
    rows = {x.name: x for x in report.operations}
    assert [x for x in papers if rows[x].cost >= 1000 * papers[x]] == []
    assert 0.5 < rows["pairing_hardened"].unit_cycles / rows["pairing_hardened"].cost < 1
