"""The four schemes as a program meets them: what goes through, and what is refused."""

from functools import cache
from itertools import count, islice
from types import SimpleNamespace

import pytest

from limbsmith.emit.manifest import read_manifest
from limbsmith.maths import affine
from limbsmith.maths.pairing.compressed_points import compressed
from limbsmith.maths.protocol.boneh_boyen import IdentityKem, ShortSignatures
from limbsmith.maths.protocol.group_signature import GroupSignatures
from limbsmith.maths.protocol.kp_kem import ResilientKem
from limbsmith.maths.protocol.scheme import GT, groups_of
from limbsmith.verify.random_callback import drawn_scalars
from limbsmith.verify.rig import build_rig
from protocols.scheme_folders import scheme_folder
from protocols.scheme_library import Encoded, Entropy, Library, Text

MESSAGE, ALICE, BOB = Text(b"open the valve"), Text(b"alice@example.org"), Text(b"bob@example.org")
DRAWS = {
    **{"bb_keygen": 2, "bb_sign": 1, "bb_kem_setup": 3, "bb_kem_extract": 1},
    **{"bb_kem_encapsulate": 1, "kp_kem_keygen": 2, "kp_kem_encapsulate": 1},
    **{"kp_kem_decapsulate": 1, "kp_kem_first_phase": 1},
    **{"group_setup": 8, "group_join": 3, "group_sign": 5},
}
_BUILDS = [
    pytest.param(("new_bls12", "x86-64-base", "fast"), marks=pytest.mark.quick),
    ("bls12_381", "x86-64", "fast"),
    ("new_bn", "cortex-m0plus", "fast"),
]


@pytest.fixture(scope="module", params=_BUILDS, ids="-".join)
def x(request, folder):
    generated = scheme_folder(folder, *request.param)
    manifest = read_manifest(generated)
    with build_rig(generated, manifest, ["-O1"]) as rig:
        yield Library(rig, manifest)


@cache
def signer(x, seed=0):
    public, secret = x.bb_keygen(Entropy.of(seed))
    key, secret_key = x.bb_public_key_from_bytes(public), x.bb_secret_key_from_bytes(secret)
    signature = x.bb_sign(secret_key, MESSAGE, Entropy.of(seed + 10))
    x.bb_verify(key, MESSAGE, signature)
    return SimpleNamespace(**locals())


@cache
def authority(x, seed=0):
    public, master = x.bb_kem_setup(Entropy.of(seed))
    key, master_key = x.bb_kem_public_key_from_bytes(public), x.bb_kem_master_key_from_bytes(master)
    user = x.bb_kem_extract(master_key, ALICE, Entropy.of(seed + 10))
    user_key = x.bb_kem_user_key_from_bytes(user, key, ALICE)
    sent, ciphertext = x.bb_kem_encapsulate(key, ALICE, Entropy.of(seed + 20))
    received = x.bb_kem_decapsulate(user_key, ciphertext)
    return SimpleNamespace(**locals())


@cache
def device(x, seed=0):
    public, secret = x.kp_kem_keygen(Entropy.of(seed))
    key, shares = x.kp_kem_public_key_from_bytes(public), x.kp_kem_secret_key_from_bytes(secret)
    sent, ciphertext = x.kp_kem_encapsulate(key, Entropy.of(seed + 10))
    received = x.kp_kem_decapsulate(shares, ciphertext, Entropy.of(seed + 20))
    refreshed = x.kp_kem_secret_key_to_bytes(shares)
    first, second, handover = x.members(shares)
    x.kp_kem_first_phase(first, handover, ciphertext, Entropy.of(seed + 30))
    in_phases = x.kp_kem_second_phase(second, handover)
    return SimpleNamespace(**locals())


@cache
def club(x, seed=0):
    public, issuing, opening, linking = x.group_setup(Entropy.of(seed))
    group = x.group_public_key_from_bytes(public)
    issuer = x.group_issuing_key_from_bytes(issuing, group)
    opener = x.group_opening_key_from_bytes(opening, group)
    linker = x.group_linking_key_from_bytes(linking, group)
    member, record = x.group_join(group, issuer, Entropy.of(seed + 10))
    member_key = x.group_member_key_from_bytes(member, group)
    signature = x.group_sign(group, member_key, MESSAGE, Entropy.of(seed + 20))
    verified = x.group_verify(group, MESSAGE, signature)
    opened, linked = x.group_open(opener, verified), x.group_link(linker, verified, verified)
    return SimpleNamespace(**locals())


@pytest.fixture(scope="module")
def calls(x):
    """The inputs of one good call of each function."""
    for story in (signer, authority, device, club):
        story(x)
    found = dict(reversed(x.log))
    assert len(found) == 31
    return found


def changed(string, at=0):
    return bytes([*string[:at], string[at] ^ 1, *string[at + 1 :]])


def with_field(string, span, field):
    return string[: span.start] + field + string[span.stop :]


def mixed(x, own, other):
    """Yield `own` with each field in turn from `other`, so that every field is still valid."""
    return (with_field(own, span, other[span]) for _, span in x.spans(own))


def draws(x, entropy):
    return drawn_scalars(entropy.context, x.curve.r).__next__


def test_a_short_signature_holds_for_its_own_message_and_key_alone(x):
    own, other = signer(x), signer(x, 1)

    assert x.accepts("bb_verify", own.key, MESSAGE, own.signature)
    assert not x.accepts("bb_verify", other.key, MESSAGE, own.signature)
    for message in (changed(MESSAGE), MESSAGE + b"\0", b""):
        assert not x.accepts("bb_verify", own.key, Text(message), own.signature)
    for signature in mixed(x, own.signature, other.signature):
        assert not x.accepts("bb_verify", own.key, MESSAGE, signature)


@pytest.mark.parametrize("message", [Text(b""), Text(bytes(range(200)))], ids=len)
def test_a_message_has_any_length(x, message):
    own, c = signer(x), club(x)

    x.bb_verify(own.key, message, x.bb_sign(own.secret_key, message, Entropy.of(2)))
    x.group_verify(c.group, message, x.group_sign(c.group, c.member_key, message, Entropy.of(2)))


def test_only_the_identity_named_gets_the_key(x):
    own, other = authority(x), authority(x, 1)
    bob = x.bb_kem_extract(own.master_key, BOB, Entropy.of(2))
    bob_key = x.bb_kem_user_key_from_bytes(bob, own.key, BOB)

    assert own.received == own.sent
    assert x.bb_kem_decapsulate(bob_key, own.ciphertext) != own.sent
    assert x.bb_kem_decapsulate(other.user_key, own.ciphertext) != own.sent
    for ciphertext in mixed(x, own.ciphertext, other.ciphertext):
        assert x.bb_kem_decapsulate(own.user_key, ciphertext) not in (own.sent, other.sent)
    for user in (bob, other.user, *mixed(x, own.user, bob)):
        assert not x.accepts("bb_kem_user_key_from_bytes", user, own.key, ALICE)


def test_both_shares_change_at_each_use_and_still_give_the_key(x):
    own, other = device(x), device(x, 1)
    reloaded = x.kp_kem_secret_key_from_bytes(own.refreshed)

    assert own.received == own.in_phases == own.sent
    alike = [own.secret[span] == own.refreshed[span] for _, span in x.spans(own.secret)]
    assert alike == [False, False, True]
    assert x.kp_kem_decapsulate(reloaded, other.ciphertext, Entropy.of(2)) not in (
        own.sent,
        other.sent,
    )
    assert x.kp_kem_decapsulate(reloaded, own.ciphertext, Entropy.of(3)) == own.sent


def test_shares_of_two_moments_or_two_keys_do_not_give_the_key(x):
    own, other = device(x), device(x, 1)
    torn = x.kp_kem_secret_key_from_bytes(next(mixed(x, own.secret, own.refreshed)))

    assert x.kp_kem_decapsulate(torn, own.ciphertext, Entropy.of(2)) != own.sent
    for i in range(3):
        members = list(x.members(own.shares))
        members[i] = x.members(other.shares)[i]
        whole = bytearray().join(members)
        assert not x.accepts("kp_kem_decapsulate", whole, own.ciphertext, Entropy.of(2))
        assert not x.accepts("kp_kem_secret_key_to_bytes", whole)


def test_no_order_of_the_phases_loses_the_secret(x):
    own = device(x)
    first, second, handover = x.members(own.shares)
    assert not x.accepts("kp_kem_second_phase", second, handover)

    x.kp_kem_first_phase(first, handover, device(x, 1).ciphertext, Entropy.of(2))
    saved = x.kp_kem_secret_key_to_bytes(first + second + handover)
    x.kp_kem_first_phase(first, handover, own.ciphertext, Entropy.of(3))

    assert x.kp_kem_second_phase(second, handover) == own.sent
    assert not x.accepts("kp_kem_second_phase", second, handover)
    restored = x.kp_kem_secret_key_from_bytes(saved)
    assert x.kp_kem_decapsulate(restored, own.ciphertext, Entropy.of(4)) == own.sent


def test_a_group_signature_holds_for_its_own_message_and_group_alone(x):
    own, other = club(x), club(x, 1)

    assert not x.accepts("group_verify", other.group, MESSAGE, own.signature)
    assert not x.accepts("group_verify", own.group, Text(changed(MESSAGE)), own.signature)
    for signature in mixed(x, own.signature, other.signature):
        assert not x.accepts("group_verify", own.group, MESSAGE, signature)


def test_opening_names_the_signer_and_linking_tells_signers_apart(x):
    c = club(x)
    newcomer, record = x.group_join(c.group, c.issuer, Entropy.of(2))
    keys = c.member_key, x.group_member_key_from_bytes(newcomer, c.group)
    signatures = [x.group_sign(c.group, key, MESSAGE, Entropy.of(3)) for key in keys]
    again, other = (x.group_verify(c.group, MESSAGE, each) for each in signatures)

    assert c.opened == x.group_open(c.opener, again) == c.record
    assert x.group_open(c.opener, other) == record != c.record
    assert x.group_link(c.linker, c.verified, again) == c.linked == b"\1"
    assert x.group_link(c.linker, c.verified, other) == b"\0"
    assert all(c.signature[span] != signatures[0][span] for _, span in x.spans(c.signature))


def test_nothing_of_one_group_serves_in_another(x):
    own, other = club(x), club(x, 1)

    for kind in ("issuing", "opening", "linking", "member"):
        for key in mixed(x, getattr(own, kind), getattr(other, kind)):
            assert not x.accepts(f"group_{kind}_key_from_bytes", key, own.group)
    assert not x.accepts("group_join", own.group, other.issuer, Entropy.of(2))
    assert not x.accepts("group_sign", own.group, other.member_key, MESSAGE, Entropy.of(2))
    assert not x.accepts("group_open", own.opener, other.verified)
    assert not x.accepts("group_link", own.linker, own.verified, other.verified)
    assert not x.accepts("group_link", own.linker, other.verified, own.verified)


def _unfit_points(curve, degree):
    """Return an x of no point, an x of p, and a point outside the subgroup if there is one."""
    fp2, b = curve.fp2, curve.b_twist if degree == 2 else (curve.b, 0)

    def above(n):
        y = fp2.sqrt(fp2.add(fp2.pow((n, 0), 3), b))
        return ((n, 0), y) if y and (degree == 2 or not y[1]) else None

    points = [((next(n for n in count() if not above(n)), 0), (0, 0)), ((curve.p, 0), (0, 0))]
    some = islice(filter(None, map(above, count())), 5)
    outside = [a for a in some if affine.twist_multiply(fp2, a, curve.r)]
    assert bool(outside) == (degree == 2 or curve.h1 > 1)
    return [compressed(curve, degree, a) for a in (*points, *outside[:1])]


def _unfit_fields(x):
    curve, groups, size = x.curve, groups_of(x.curve), x.sizes
    first, second = (_unfit_points(curve, n) for n in (1, 2))
    too_large = curve.r.to_bytes(size["s"])
    return {
        "S": first,
        "1": [*first, compressed(curve, 1, None)],
        "2": [*second, compressed(curve, 2, None)],
        "T": [groups.spelt(GT, groups.generator_power(0)), b"\1".rjust(size["T"], b"\0")],
        "s": [too_large],
        "k": [too_large, bytes(size["k"])],
        "f": [bytes(32)],
    }


def test_every_field_that_is_received_is_checked(x, calls):
    unfit, seen = _unfit_fields(x), set()

    for name, inputs in calls.items():
        for i, string in ((i, y) for i, y in enumerate(inputs) if isinstance(y, Encoded)):
            for kind, span in x.spans(string):
                seen.add(kind)
                for field in unfit[kind]:
                    spoilt = *inputs[:i], with_field(string, span, field), *inputs[i + 1 :]
                    assert not x.accepts(name, *spoilt), (name, span, field)
    assert seen == set(unfit)


def test_a_scalar_plus_r_is_refused(x):
    s, c, tried = signer(x), club(x), 0

    for name, key, own in (
        ("bb_verify", s.key, s.signature),
        ("group_verify", c.group, c.signature),
    ):
        for span in (span for kind, span in x.spans(own) if kind == "s"):
            twin = (int.from_bytes(own[span]) + x.curve.r).to_bytes(x.sizes["s"])
            assert not x.accepts(name, key, MESSAGE, with_field(own, span, twin))
            tried += 1
    assert tried == 6


def test_a_point_plus_one_that_pairings_ignore_is_refused(x):
    curve, own = x.curve, signer(x)
    if curve.h1 == 1:
        pytest.skip("every point of a BN curve is in G1")
    groups = groups_of(curve)
    sigma, s = groups.read(ShortSignatures.SIGNATURE, own.signature)
    points = (((n, 0), curve.fp2.sqrt((n**3 + curve.b, 0))) for n in count(1))
    torsion = next(filter(None, (groups.times(curve.r, a) for a in points if not a[1][1])))
    twin = groups.write(ShortSignatures.SIGNATURE, groups.sum((1, sigma), (1, torsion)), s)

    assert not x.accepts("bb_verify", own.key, MESSAGE, twin)


def test_a_struct_that_was_refused_is_refused_again(x, calls):
    for name, inputs in calls.items():
        structs = [i for i, y in enumerate(inputs) if isinstance(y, bytearray)]
        for zeroed in filter(None, [structs, *([i] for i in structs if len(structs) > 1)]):
            spoilt = (bytearray(len(y)) if i in zeroed else y for i, y in enumerate(inputs))
            assert not x.accepts(name, *spoilt), name


@pytest.mark.parametrize("name", DRAWS)
def test_a_callback_that_fails_at_any_call_gives_nothing_and_changes_nothing(x, calls, name):
    """`accepts` asserts that outputs are zero, and that shares are as they were."""
    *inputs, _ = calls[name]

    assert not x.accepts(name, *inputs, Entropy(None))
    worked = [x.accepts(name, *inputs, Entropy.of(5, n)) for n in range(DRAWS[name] + 1)]
    assert worked == [False] * DRAWS[name] + [True]


def test_those_are_all_the_functions_that_draw(calls):
    assert {name for name, inputs in calls.items() if type(inputs[-1]) is Entropy} == set(DRAWS)


@pytest.mark.parametrize("byte", [0, 0xFF])
def test_a_callback_that_is_stuck_does_not_hang(x, calls, byte):
    stuck = Entropy.stuck(byte)

    for name in DRAWS:
        assert x.accepts(name, *calls[name][:-1], stuck), name
    public, secret = x.kp_kem_keygen(stuck)  # whose second share is infinity
    sent, ciphertext = x.kp_kem_encapsulate(x.kp_kem_public_key_from_bytes(public), stuck)
    assert x.kp_kem_decapsulate(x.kp_kem_secret_key_from_bytes(secret), ciphertext, stuck) == sent


def test_a_draw_that_would_divide_by_zero_or_give_the_master_key_away_is_refused(x):
    groups, entropy, r = groups_of(x.curve), Entropy.of(7), x.curve.r
    short, kem, scheme = ShortSignatures(groups), IdentityKem(groups), GroupSignatures(groups)
    drawn, name = draws(x, entropy)(), b"\1" * 32

    key = groups.write(short.SECRET_KEY, -short.hashed(name, MESSAGE) - 5 * drawn, 5, name)
    assert not x.accepts("bb_sign", x.bb_secret_key_from_bytes(key), MESSAGE, entropy)

    master = groups.write(kem.MASTER_KEY, 3, 5, -3 * kem.hashed(name, ALICE)[1], name)
    assert not x.accepts("bb_kem_extract", x.bb_kem_master_key_from_bytes(master), ALICE, entropy)

    public, issuing, *_ = scheme.setup(iter([2, 3, 4, 5, 6, r - drawn, 7, 8]).__next__)
    group = x.group_public_key_from_bytes(public)
    assert not x.accepts(
        "group_join", group, x.group_issuing_key_from_bytes(issuing, group), entropy
    )


def test_the_references_make_the_same_bytes_from_the_same_draws(x):
    groups, s, a, d, c = groups_of(x.curve), signer(x), authority(x), device(x), club(x)
    short, kem = ShortSignatures(groups), IdentityKem(groups)
    resilient, scheme = ResilientKem(groups), GroupSignatures(groups)

    def seeded(n):
        return draws(x, Entropy.of(n))

    assert short.keygen(seeded(0)) == (s.public, s.secret)
    assert short.sign(short.secret_key_from_bytes(s.secret), MESSAGE, seeded(10)) == s.signature
    assert kem.setup(seeded(0)) == (a.public, a.master)
    assert kem.extract(kem.master_key_from_bytes(a.master), ALICE, seeded(10)) == a.user
    key = kem.public_key_from_bytes(a.public)
    assert kem.encapsulate(key, ALICE, seeded(20)) == (a.sent, a.ciphertext)
    assert resilient.keygen(seeded(0)) == (d.public, d.secret)
    key = resilient.public_key_from_bytes(d.public)
    assert resilient.encapsulate(key, seeded(10)) == (d.sent, d.ciphertext)
    assert scheme.setup(seeded(0)) == (c.public, c.issuing, c.opening, c.linking)
    group = scheme.public_key_from_bytes(c.public)
    member = scheme.member_key_from_bytes(c.member, group)
    assert scheme.sign(group, member, MESSAGE, seeded(20)) == c.signature
