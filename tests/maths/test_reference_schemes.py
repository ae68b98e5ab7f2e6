"""The schemes' references: two parties agree, by equations that neither shares with the other."""

from random import Random

import pytest

from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.maths.protocol.boneh_boyen import IdentityKem, ShortSignatures
from limbsmith.maths.protocol.group_signature import GroupSignatures
from limbsmith.maths.protocol.kp_kem import ResilientKem
from limbsmith.maths.protocol.scheme import RefusedError, groups_of
from limbsmith.spec.curves import find_curve


@pytest.fixture
def groups():
    return groups_of(pairing_curve(find_curve("bn158")))


@pytest.fixture
def draw(groups):
    random = Random(1)
    return lambda: random.randrange(1, groups.r)


def test_a_short_signature_holds_for_its_message_alone(groups, draw):
    scheme = ShortSignatures(groups)
    public, secret = scheme.keygen(draw)
    key = scheme.public_key_from_bytes(public)

    signature = scheme.sign(scheme.secret_key_from_bytes(secret), b"yes", draw)

    scheme.verify(key, b"yes", signature)
    with pytest.raises(RefusedError):
        scheme.verify(key, b"no", signature)


def test_an_identity_gets_the_keys_that_are_sent_to_it(groups, draw):
    scheme = IdentityKem(groups)
    public, master = scheme.setup(draw)
    key = scheme.public_key_from_bytes(public)
    extracted = scheme.extract(scheme.master_key_from_bytes(master), b"alice", draw)
    alice = scheme.user_key_from_bytes(extracted, key, b"alice")

    sent = [scheme.encapsulate(key, x, draw) for x in (b"alice", b"bob")]

    assert [scheme.decapsulate(alice, c) == shared for shared, c in sent] == [True, False]


def test_shares_change_and_keep_their_sum(groups, draw):
    scheme = ResilientKem(groups)
    public, secret = scheme.keygen(draw)
    sent, ciphertext = scheme.encapsulate(scheme.public_key_from_bytes(public), draw)
    before = scheme.secret_key_from_bytes(secret)

    received, after = scheme.decapsulate(before, ciphertext, draw)

    assert received == sent == scheme.decapsulate(after, ciphertext, draw)[0]
    assert before.first != after.first and before.second != after.second


def test_group_signatures_open_and_link_to_their_signers(groups, draw):
    scheme = GroupSignatures(groups)
    public, issuing, opening, linking = scheme.setup(draw)
    group = scheme.public_key_from_bytes(public)
    issuer = scheme.issuing_key_from_bytes(issuing, group)
    (first, record), (second, _) = (scheme.join(group, issuer, draw) for _ in range(2))
    keys = [scheme.member_key_from_bytes(x, group) for x in (first, first, second)]

    signatures = [scheme.sign(group, x, b"yes", draw) for x in keys]

    a, *others = (scheme.verify(group, b"yes", x) for x in signatures)
    linker = scheme.linking_key_from_bytes(linking, group)
    assert scheme.open(scheme.opening_key_from_bytes(opening, group), a) == record
    assert [scheme.link(linker, a, x) for x in others] == [True, False]
    with pytest.raises(RefusedError):
        scheme.verify(group, b"no", signatures[0])
