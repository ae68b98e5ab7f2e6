"""On BLS12-381, keys and signatures are those of blst, and each side verifies the other's."""

from itertools import permutations
from random import Random

import pytest

from limbsmith.maths.protocol.bls import VARIANTS, Bls, Scheme, keygen
from protocols.bls_program import AUG, BASIC, POP, Ours
from protocols.blst_signatures import Blst, blst_library

# One more than 64-bit limbs take in one Miller loop, so that there are two.
MANY = 21


@pytest.fixture(scope="session")
def library(require, tmp_path_factory):
    require("cargo")
    return blst_library(tmp_path_factory.mktemp("blst"))


@pytest.fixture(params=VARIANTS)
def variant(request):
    return request.param


@pytest.fixture
def blst(library, variant):
    return Blst(library, variant)


@pytest.fixture
def ours(folder, built, variant):
    return Ours(built(folder("bls12_381", "x86-64", protocols="bls", prove=False)), variant)


def signers(side, n):
    secrets = [side.keygen(bytes([i]) * 32) for i in range(n)]
    return secrets, [side.public_key(x) for x in secrets]


@pytest.mark.quick
def test_keys_and_proofs_are_the_same(ours, blst):
    random = Random(1)
    for lengths in ((32, 0), (33, 1), (63, 19), (64, 20), (200, 200)):
        material, info = map(random.randbytes, lengths)
        secret = blst.keygen(material, info)
        key, proof = blst.public_key(secret), blst.pop_prove(secret)

        assert ours.keygen(material, info) == secret
        assert (ours.public_key(secret), ours.pop_prove(secret)) == (key, proof)
        assert ours.pop_verify(proof, key) and blst.pop_verify(ours.pop_prove(secret), key)


@pytest.mark.quick
@pytest.mark.parametrize("tag", [None, b"T", b"long" * 70], ids=["standard", "short", "long"])
@pytest.mark.parametrize("scheme", Scheme)
def test_signatures_verify_in_both_directions(ours, blst, scheme, tag):
    random = Random(2)
    for length in (0, 1, 32, 55, 64, 1000):
        secret, msg = blst.keygen(random.randbytes(32)), random.randbytes(length)

        assert ours.sign(secret, msg, scheme, tag) == blst.sign(secret, msg, scheme, tag)
        for signer, verifier in permutations((ours, blst)):
            key, signature = signer.public_key(secret), signer.sign(secret, msg, scheme, tag)
            assert verifier.verify(signature, key, msg, scheme, tag)
            assert not verifier.verify(signature, key, msg + b"\0", scheme, tag)


@pytest.mark.quick
@pytest.mark.parametrize("n", [1, 2, MANY - 2, MANY - 1, MANY])
@pytest.mark.parametrize("scheme", Scheme)
def test_aggregates_verify_in_both_directions(ours, blst, scheme, n):
    (secrets, keys), msgs = signers(blst, n), [b"m" * i for i in range(n)]
    totals = set()
    for signer, verifier in permutations((ours, blst)):
        signatures = [signer.sign(*x, scheme) for x in zip(secrets, msgs, strict=True)]
        totals.add(total := signer.aggregate_signatures(signatures))

        assert verifier.aggregate_verify(total, keys, msgs, scheme)
        assert not verifier.aggregate_verify(total, keys, [*msgs[:-1], b"other"], scheme)
    assert len(totals) == 1


@pytest.mark.quick
def test_signers_of_one_message_verify_in_both_directions(ours, blst):
    secrets, keys = signers(blst, MANY)

    assert ours.aggregate_keys(keys) == blst.aggregate_keys(keys)
    for signer, verifier in permutations((ours, blst)):
        total = signer.aggregate_signatures([signer.sign(x, b"block", POP) for x in secrets])
        assert verifier.fast_aggregate_verify(total, keys, b"block")
        assert not verifier.fast_aggregate_verify(total, keys[1:], b"block")


@pytest.mark.quick
def test_the_same_keys_are_valid(ours, blst):
    size, p, random = ours.key_bytes, ours.curve.p, Random(3)
    flags = 1 << 8 * size - 3
    _, (key,) = signers(blst, 1)
    # x = 1 is off G1's curve, and 0 and 4 are on it but outside the subgroup.
    numbers = [0, 1, 4, p, p << 8 * size - 384, int.from_bytes(key) % flags]
    numbers += [random.randrange(flags) for _ in range(20)]
    strings = [(x + i * flags).to_bytes(size) for x in numbers for i in range(8)]

    valid = [x for x in strings if ours.key_is_valid(x)]

    assert valid == [x for x in strings if blst.key_is_valid(x)]
    assert len(valid) == 2 and key in valid


@pytest.mark.quick
def test_the_reference_gives_the_same_bytes(ours, blst):
    reference, secret = Bls(ours.curve, ours.variant), blst.keygen(bytes(32), b"info")
    number = keygen(ours.curve.r, bytes(32), b"info")

    assert number.to_bytes(32) == secret
    assert reference.public_key(number) == blst.public_key(secret)
    assert reference.pop_prove(number) == blst.pop_prove(secret)
    for scheme in Scheme:
        assert reference.sign(number, b"abc", scheme) == blst.sign(secret, b"abc", scheme)


def test_a_cortex_m0plus_agrees_too(folder, built, blst, variant):
    made = folder("bls12_381", "cortex-m0plus", protocols="bls", profile="small", prove=False)
    ours, (secrets, keys) = Ours(built(made, None, "-Os"), variant), signers(blst, 2)
    msgs = b"first", b"second"
    total = blst.aggregate_signatures(
        [blst.sign(*x, BASIC) for x in zip(secrets, msgs, strict=True)]
    )

    assert ours.keygen(bytes(32)) == secrets[0]
    assert ours.sign(secrets[0], b"abc", AUG) == blst.sign(secrets[0], b"abc", AUG)
    assert ours.verify(blst.sign(secrets[1], b"abc", POP), keys[1], b"abc", POP)
    assert ours.aggregate_verify(total, keys, msgs, BASIC)
    assert not ours.aggregate_verify(total, keys, msgs[::-1], BASIC)
