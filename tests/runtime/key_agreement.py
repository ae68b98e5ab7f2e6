"""Key agreement in a built folder, against the package `cryptography` and RFC 7748's vectors."""

import os
import re
from pathlib import Path
from random import Random

from cryptography.hazmat.primitives.asymmetric import ec, x448, x25519
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

PEERS = {
    "secp256r1": ec.SECP256R1(),
    "secp256k1": ec.SECP256K1(),
    "secp384r1": ec.SECP384R1(),
    "curve25519": (x25519.X25519PrivateKey, x25519.X25519PublicKey),
    "curve448": (x448.X448PrivateKey, x448.X448PublicKey),
}
_FORMS = PublicFormat.UncompressedPoint, PublicFormat.CompressedPoint


def result(program, function, size, *arguments):
    """Return the output, or None if the function refuses, which must leave it zeroed."""
    reply = program.call(function, b"\xff" * size, *arguments)
    assert reply.returned or not any(reply.buffers[0]), f"{function} refuses, but leaves output"
    return reply.buffers[0] if reply.returned else None


def _match_ecdh(program, curve, random):
    size, r = program.field.bytes, program.manifest.curve.r
    k, other = (random.randrange(1, r) for _ in range(2))
    own, peer = (ec.derive_private_key(x, curve) for x in (k, other))
    public = own.public_key().public_bytes(Encoding.X962, _FORMS[0])
    assert result(program, "ecdh_public", len(public), k.to_bytes(size), size) == public
    for form in _FORMS:
        key = peer.public_key().public_bytes(Encoding.X962, form)
        shared = result(program, "ecdh_shared", size, k.to_bytes(size), size, key, len(key))
        assert shared == peer.exchange(ec.ECDH(), own.public_key())


def _match_xdh(program, keys, random):
    size, function = program.field.bytes, program.manifest.curve.function
    k, u = random.randbytes(size), random.randbytes(size)  # half of all u are on the twist
    own, peer = keys[0].from_private_bytes(k), keys[1].from_public_bytes(u)
    assert result(program, f"{function}_public", size, k) == own.public_key().public_bytes_raw()
    assert result(program, function, size, k, u) == own.exchange(peer)


def match_peer(program, cases):
    peer, random = PEERS[program.manifest.curve.id], Random(1)
    for _ in range(cases):
        (_match_ecdh if isinstance(peer, ec.EllipticCurve) else _match_xdh)(program, peer, random)
    return cases


def rfc7748_vectors():
    """Return (scalar, u, result) for each vector, or nothing without LIMBSMITH_PUBLIC_DATA."""
    root = os.environ.get("LIMBSMITH_PUBLIC_DATA")
    if not root or not (path := Path(root) / "rfc7748" / "x25519.txt").is_file():
        return []
    text = path.read_text()
    keys = "INPUT_SCALAR", "INPUT_U", "OUTPUT_U"
    columns = (map(bytes.fromhex, re.findall(rf"{key} = (\w+)", text)) for key in keys)
    return list(zip(*columns, strict=True))
