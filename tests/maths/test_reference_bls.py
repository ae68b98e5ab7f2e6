"""The reference for BLS signatures, against answers that blst 0.3.17 gave."""

import pytest

from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.maths.protocol.bls import Bls, Scheme, keygen
from limbsmith.spec.curves import find_curve

SECRET = 0x4F73CA10A24BD1989A6CA6A99E5F1B795F4118C0F61EBF2A84B10F33C950E602
# Of "abc" under the augmented scheme, so they depend on the public keys too.
SIGNATURES = {
    "bls_minpk": (
        "a83849fdb563277c4cae7de8bd1f99bc0c91f1e4ac24b9c22f326baa1872bd1b"
        "01663a1bb665c47d0ca840287e2509530858395c4f972d1d6a080126d3c30721"
        "69dd820f3481c53f1c6fbb9932d00903916be312013d4359b455f591651ecc05"
    ),
    "bls_minsig": (
        "839d025b67986e74f56fd2133cc7e44daefb2df8c8cf8dc8"
        "c692d2ee6bad0b0e07e2e60fe9b17ca78692d56d38db6a68"
    ),
}


@pytest.mark.parametrize("variant", SIGNATURES)
def test_a_key_and_its_signature_are_those_of_blst(variant):
    curve = pairing_curve(find_curve("bls12_381"))

    assert keygen(curve.r, bytes(range(32)), b"info") == SECRET
    assert Bls(curve, variant).sign(SECRET, b"abc", Scheme.AUG).hex() == SIGNATURES[variant]
