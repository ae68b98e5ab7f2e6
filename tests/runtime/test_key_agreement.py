"""Key agreement gives what other code gives, and what adding a point up gives."""

import pytest
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from runtime.curve_program import program_of
from runtime.key_agreement import match_peer, result, rfc7748_vectors
from runtime.ordinary_curves import CURVES

P = 2**255 - 19


@pytest.fixture(scope="module")
def x25519(folder, tmp_path_factory):
    program = program_of(
        folder("curve25519", "x86-64"), tmp_path_factory.mktemp("x"), None, ["-O0"]
    )
    assert program.manifest.fused == ("ladder_step",)
    return program


def test_x25519_gives_the_vectors_of_rfc_7748(x25519):
    if not (vectors := rfc7748_vectors()):
        pytest.skip("LIMBSMITH_PUBLIC_DATA does not name a folder with rfc7748/x25519.txt")
    for k, u, wanted in vectors:
        assert result(x25519, "x25519", 32, k, u) == wanted


def test_x25519_matches_cryptography_through_the_iterations_of_rfc_7748(x25519):
    match_peer(x25519, 10)
    k = u = (9).to_bytes(32, "little")
    for _ in range(1000):
        wanted = X25519PrivateKey.from_private_bytes(k).exchange(
            X25519PublicKey.from_public_bytes(u)
        )
        k, u = result(x25519, "x25519", 32, k, u), k
        assert k == wanted
    assert k.hex() == "684cf59ba83309552800ef566f2f4d3c1c3887c49360e3875f2eb94d99532c51"


def test_x25519_reduces_u_and_refuses_small_orders(x25519):
    def agree(u):
        return result(x25519, "x25519", 32, bytes(range(32)), u.to_bytes(32, "little"))

    assert agree(9) == agree(P + 9) == agree(2**255 + 9) is not None
    assert [agree(u) for u in (0, 1, P - 1, P, P + 1)] == [None] * 5
    assert x25519.call("selftest").returned


def test_p256_matches_cryptography(folder, tmp_path):
    program = program_of(folder("secp256r1", "x86-64", prove=False), tmp_path, None, ["-O0"])
    match_peer(program, 10)
    assert program.call("selftest").returned


def test_every_multiple_on_a_tiny_curve_is_that_of_repeated_addition(folder, tmp_path):
    p, a, _, (gx, gy), r = list(CURVES["anomalous"].values())[1:]
    multiples = [None, (gx, gy)]
    for _ in range(r - 2):
        x, y = multiples[-1]
        rise, run = (3 * x * x + a, 2 * y) if x == gx else (y - gy, x - gx)
        slope = rise * pow(run, -1, p)
        new_x = (slope * slope - x - gx) % p
        multiples.append((new_x, (slope * (x - new_x) - y) % p))
    program = program_of(folder(CURVES["anomalous"], "c64"), tmp_path, None, ["-O0"])
    for k in range(256):
        point = multiples[k % r]
        assert result(program, "ecdh_public", 3, bytes([k]), 1) == (point and bytes([4, *point]))
