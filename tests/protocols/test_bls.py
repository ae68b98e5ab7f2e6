"""BLS signatures on curves that no peer has: what is signed verifies, and nothing else does."""

import ctypes

import pytest

from fused.found_curves import FOUND
from limbsmith.maths import affine
from limbsmith.maths.pairing.compressed_points import compressed
from limbsmith.maths.protocol.bls import VARIANTS, Bls, Scheme, keygen
from limbsmith.maths.protocol.hashing import map_to_curve
from protocols.bls_program import AUG, BASIC, POP, Ours
from runtime.curve_program import NativeProgram

# Of the two that a search found, the first has cofactors in both groups. Its p fills the top byte,
# so the flags of a point take another.
_BLS12, _BN = "found_bls12_80_D", "found_bn_61_M"
_SANITIZED = "-O1", "-fsanitize=undefined", "-fsanitize-trap=undefined"
BUILDS = [
    pytest.param((_BLS12, "cortex-m0plus", "small"), marks=pytest.mark.quick),
    (_BN, "cortex-m0plus", "fast", "gcc", "-Os"),
    (_BLS12, "x86-64", "fast", "clang", *_SANITIZED),
    (_BN, "x86-64", "small", "gcc", "-O3"),
    ("bn254", "x86-64", "fast"),
]
MSG = b"an update"


@pytest.fixture(params=BUILDS, ids=lambda build: "-".join(build[:4]))
def program(request, folder, built):
    id, target, profile, *compiler = request.param
    curve = FOUND[id].entry() if id in FOUND else id
    return built(folder(curve, target, protocols="bls", profile=profile, prove=False), *compiler)


@pytest.fixture(params=VARIANTS)
def bls(request, program):
    return Ours(program, request.param)


@pytest.fixture
def reference(bls):
    return Bls(bls.curve, bls.variant)


def signer(bls, number):
    secret = bls.keygen(bytes([number]) * 32)
    return secret, bls.public_key(secret)


def negated(point):
    return bytes([point[0] ^ 0x20]) + point[1:]


def infinity(size):
    return b"\xc0".ljust(size, b"\0")


@pytest.mark.parametrize("scheme", Scheme)
def test_a_signature_verifies_until_something_is_changed(bls, reference, scheme):
    (secret, key), (_, other_key) = signer(bls, 1), signer(bls, 2)
    number = keygen(bls.curve.r, b"\1" * 32)

    signature = bls.sign(secret, MSG, scheme)

    assert (int.from_bytes(secret), key) == (number, reference.public_key(number))
    assert signature == reference.sign(number, MSG, scheme)
    assert bls.verify(signature, key, MSG, scheme)
    assert not bls.verify(signature, key, b"an updatd", scheme)
    assert not bls.verify(signature, other_key, MSG, scheme)
    assert not bls.verify(negated(signature), key, MSG, scheme)
    assert not bls.verify(signature, key, MSG, scheme % len(Scheme) + 1)
    assert not bls.verify(signature, key, MSG, scheme, b"another tag")


@pytest.mark.parametrize("scheme", [BASIC, AUG])
def test_a_message_may_come_in_pieces(bls, scheme):
    (secret, key), (other_secret, _) = signer(bls, 1), signer(bls, 2)
    pieces = [b"", b"a", b"b" * 63, b"c" * 200]
    signature, stream = bls.sign(secret, b"".join(pieces), scheme), bls.stream(key, scheme, pieces)

    accepted, spent = bls.verify_finish(stream, signature)

    assert accepted and bls.sign_finish(stream, secret) == signature
    assert not bls.verify_finish(bls.stream(key, scheme, pieces[::-1]), signature)[0]
    assert not bls.verify_finish(spent, signature)[0] and not bls.sign_finish(spent, secret)
    assert not bls.sign_finish(stream, other_secret)


@pytest.mark.parametrize("scheme", Scheme)
def test_only_the_basic_scheme_refuses_a_repeated_message(bls, scheme):
    secrets, keys = zip(*(signer(bls, i) for i in range(3)), strict=True)
    for msgs, differ in (((b"ab", b"", b"a"), True), ((b"", b"a", b""), False)):
        signatures = [bls.sign(*x, scheme) for x in zip(secrets, msgs, strict=True)]
        total = bls.aggregate_signatures([bls.aggregate_signatures(signatures[:2]), signatures[2]])

        assert bls.aggregate_verify(total, keys, msgs, scheme) == (differ or scheme != BASIC)
    assert not bls.aggregate_verify(total, keys[1:], msgs[1:], scheme)


def test_a_key_made_to_cancel_another_has_no_proof(bls):
    (secret, key), (_, victim) = signer(bls, 1), signer(bls, 2)
    rogue = bls.aggregate_keys([key, negated(victim)])
    keys, msgs = [victim, rogue], [MSG, MSG]

    assert bls.fast_aggregate_verify(bls.sign(secret, MSG, POP), keys, MSG)  # without the proofs
    assert bls.pop_verify(bls.pop_prove(secret), key)
    assert not bls.pop_verify(bls.pop_prove(secret), rogue)
    assert not bls.pop_verify(bls.sign(secret, key, POP), key)
    for scheme in (BASIC, AUG):
        assert not bls.aggregate_verify(bls.sign(secret, MSG, scheme), keys, msgs, scheme)


def test_infinity_and_empty_lists_are_refused(bls):
    """With each of these, the product of the pairings is 1."""
    secret, key = signer(bls, 1)
    signature = bls.sign(secret, MSG, POP)
    no_key, no_signature = infinity(bls.key_bytes), infinity(bls.signature_bytes)

    assert bls.key_is_valid(key) and not bls.key_is_valid(no_key)
    assert not bls.verify(no_signature, no_key, MSG, POP)
    assert not bls.pop_verify(no_signature, no_key)
    assert not bls.aggregate_verify(signature, [key, no_key], [MSG, b"other"], POP)
    assert not bls.fast_aggregate_verify(signature, [key, no_key], MSG)
    assert not bls.fast_aggregate_verify(no_signature, [key, negated(key)], MSG)
    assert not bls.fast_aggregate_verify(no_signature, [], MSG)
    assert not bls.aggregate_verify(no_signature, [], [], POP)
    assert not bls.aggregate_keys([]) and not bls.aggregate_keys([key, negated(key)])
    assert not bls.aggregate_signatures([])
    assert not bls.aggregate_signatures([signature, no_signature])


def test_a_point_with_a_part_outside_the_subgroup_is_refused(bls, reference):
    curve, (secret, key) = bls.curve, signer(bls, 1)
    signature, tried = bls.sign(secret, MSG, BASIC), 0
    for group, string in ((reference.key_group, key), (reference.signature_group, signature)):
        stray = affine.twist_multiply(curve.fp2, map_to_curve(curve, group, (5, 0)), curve.r)
        if stray is None:  # G1 of a BN curve is the whole curve
            continue
        decoded = bls.program.make(f"g{group}", f"g{group}_from_compressed", string)
        wide, size = bls.program.to_bytes(f"g{group}", decoded), bls.program.field.bytes
        row = [int.from_bytes(wide[i : i + size]) for i in range(0, len(wide), size)]
        point = tuple((*row[i : i + group], 0)[:2] for i in (0, group))
        assert compressed(curve, group, point) == string
        moved, tried = (
            compressed(curve, group, affine.twist_add(curve.fp2, point, stray)),
            tried + 1,
        )

        if string is key:
            assert not bls.key_is_valid(moved) and not bls.aggregate_keys([moved])
            assert not bls.verify(signature, moved, MSG, BASIC)
        else:
            assert not bls.aggregate_signatures([moved])
            assert not bls.verify(moved, key, MSG, BASIC)
    assert tried == (1 if curve.family == "bn" else 2)


def test_a_signature_has_one_encoding(bls):
    secret, key = signer(bls, 1)
    p, size = bls.curve.p, bls.program.field.bytes
    room = min(1 << 8 * size, 1 << 8 * bls.signature_bytes - 3) - p
    signatures = ((x, bls.sign(secret, x, BASIC)) for x in (b"%d" % i for i in range(200)))
    msg, signature = next(x for x in signatures if int.from_bytes(x[1]) % (room + p) < room)
    number, flag = int.from_bytes(signature), 1 << 8 * bls.signature_bytes - 1

    assert bls.verify(signature, key, msg, BASIC)
    for other in (number + p, number ^ flag, number ^ flag >> 1):
        assert not bls.verify(other.to_bytes(len(signature)), key, msg, BASIC)


def test_bad_secrets_and_arguments_give_no_output(bls):
    r, (secret, key) = bls.curve.r, signer(bls, 1)

    for number in (0, r, (1 << 8 * len(secret)) - 1):
        bad = number.to_bytes(len(secret))
        assert not bls.public_key(bad) and not bls.sign(bad, MSG, BASIC) and not bls.pop_prove(bad)
    assert not bls.keygen(bytes(31)) and not bls.sign(secret, MSG, BASIC, b"")
    for scheme in (0, len(Scheme) + 1):
        assert not bls.sign(secret, MSG, scheme)
        assert not bls.verify(bls.sign(secret, MSG, BASIC, b"T"), key, MSG, scheme, b"T")


def test_a_failing_callback_gives_no_secret(program):
    bls = Ours(program, "bls_minpk")

    def secret_from(works):
        @ctypes.CFUNCTYPE(ctypes.c_bool, ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
        def callback(_context, out, n):
            ctypes.memmove(out, (program.curve.r + 7).to_bytes(n), n)
            return works

        return bls.keygen_random(ctypes.cast(callback, ctypes.c_void_p).value)

    assert bls.keygen_random(0) is None
    if isinstance(program, NativeProgram):  # `check` gives an emulated one its callbacks
        assert secret_from(False) is None and int.from_bytes(secret_from(True)) == 7
