"""What c/answers.c must write, from Python's integers, the vectors and `cryptography`."""

from cryptography.hazmat.primitives.asymmetric import ec, x25519

from firmware.images import PROGRAMS
from known_answers import read_vectors
from limbsmith.emit.manifest import read_manifest


def encoded(value, size):
    """The bytes of a number of the vectors, or of nested lists of them."""
    if isinstance(value, str):
        return int(value, 16).to_bytes(size)
    return b"".join(encoded(x, size) for x in value)


def define(name, data):
    return f"-D{name}={','.join(map(str, data))}"


def _field(p):
    a, b = 3, 5
    for _ in range(50):
        a = pow(a * a - b, p - 2, p)
        b = (b * a + a) % p
    return b


def _p256():
    a, b = (ec.derive_private_key(int.from_bytes(x), ec.SECP256R1()) for x in _SECRETS)
    return a.exchange(ec.ECDH(), b.public_key())


def _x25519():
    a, b = map(x25519.X25519PrivateKey.from_private_bytes, _SECRETS)
    return a.exchange(b.public_key())


_SECRETS = b"the first secret, of 32 letters.", b"the other secret, just as long.."
_AGREEMENTS = {"secp256r1": _p256, "curve25519": _x25519}


def answers_image(build, folder, curve_id, work):
    """Return the image, and what it must write."""
    manifest, header = read_manifest(folder), (folder / "x.h").read_text()
    field = manifest.field
    wanted = {"selftest": "passed", "field": _field(field.p).to_bytes(field.bytes).hex()}
    scalars = {}
    if "X_GT_BYTES" in header:
        case = read_vectors(curve_id)["pairings"][-1]
        scalars = {"SCALAR_A": case["a"], "SCALAR_B": case["b"]}
        wanted["pairing"] = encoded(case["e"], field.bytes).hex()
    if "X_HAS_SIDH" in header:
        case = read_vectors(curve_id)["exchanges"][-1]
        scalars = {"SCALAR_A": case["k_a"], "SCALAR_B": case["k_b"]}
        wanted["shared"] = encoded(case["j_shared"], field.bytes).hex()
    if agreement := _AGREEMENTS.get(curve_id):
        scalars = {"SCALAR_A": _SECRETS[0].hex(), "SCALAR_B": _SECRETS[1].hex()}
        wanted["shared"] = agreement().hex()
    if manifest.tailoring.hardened:
        wanted["hardened"] = "agrees"
    defines = (define(name, encoded(x, field.bytes)) for name, x in scalars.items())
    return build.image(folder, PROGRAMS / "answers.c", work, *defines), wanted
