"""The functions of the four schemes, each in the order in which a program would call them."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from limbsmith.maths.protocol import boneh_boyen as bb
from limbsmith.maths.protocol import group_signature
from limbsmith.maths.protocol import kp_kem as kp
from limbsmith.maths.protocol.scheme import G1, G2, GT, SCALAR, Groups, groups_of
from limbsmith.verify.protocol.scheme_parameters import (
    FLAG,
    KEY,
    Fields,
    Message,
    Parameter,
    Struct,
    bound,
    updated,
    written,
)
from limbsmith.verify.protocol.scheme_story import Cost, Step, Story
from limbsmith.verify.protocol.setting import Setting

_MESSAGE, _IDENTITY = (
    Parameter("msg", Message(), alias_class="msg"),
    Parameter("identity", Message()),
)
_KEY = written("key", KEY, "ciphertext")


class _Key:
    """A key as bytes, and as the struct that its _from_bytes function makes of them."""

    def __init__(self, name: str, fields: Fields, struct: Struct) -> None:
        self.made, self.loaded = written(f"{name}_bytes", fields), Parameter(name, struct)
        self._struct, self._fields = struct, fields

    def loading(self, prefix: str, scheme: object, cost: Cost, *others: Parameter) -> Step:
        name = f"{self.loaded.name}_from_bytes"
        own = written(self.loaded.name, self._struct), Parameter(self.made.name, self._fields)
        return Step(f"{prefix}_{name}", getattr(scheme, name), [*own, *others], cost)


def _short_signatures(groups: Groups) -> list[Step]:
    s = bb.ShortSignatures(groups)
    public = _Key("public_key", s.PUBLIC_KEY, bound(bb.PublicKey, G2, G2))
    secret = _Key("secret_key", s.SECRET_KEY, bound(bb.SecretKey, SCALAR, SCALAR))
    signing = written("signature", s.SIGNATURE, "msg"), secret.loaded, _MESSAGE
    verifying = public.loaded, _MESSAGE, Parameter("signature", s.SIGNATURE)
    return [
        Step("bb_keygen", s.keygen, [public.made, secret.made], Cost(g2=2), draws=2),
        public.loading("bb", s, Cost(g2=2)),
        secret.loading("bb", s, Cost()),
        Step("bb_sign", s.sign, signing, Cost(g1=1), draws=1, essential=True),
        Step("bb_verify", s.verify, verifying, Cost(g1=1, g2=2, pairings=1)),
    ]


def _identity_kem(groups: Groups) -> list[Step]:
    s = bb.IdentityKem(groups)
    public = _Key("public_key", s.PUBLIC_KEY, bound(bb.KemPublicKey, G1, G1, GT))
    master = _Key("master_key", s.MASTER_KEY, bound(bb.MasterKey, SCALAR, SCALAR, SCALAR))
    user = _Key("user_key", s.USER_KEY, bound(bb.UserKey, G2, G2))
    sending = _KEY, written("ciphertext", s.CIPHERTEXT), public.loaded, _IDENTITY
    receiving = _KEY, user.loaded, Parameter("ciphertext", s.CIPHERTEXT, alias_class="ciphertext")
    return [
        Step("bb_kem_setup", s.setup, [public.made, master.made], Cost(3, pairings=1), draws=3),
        public.loading("bb_kem", s, Cost(g1=2, gt=1)),
        master.loading("bb_kem", s, Cost()),
        Step("bb_kem_extract", s.extract, [user.made, master.loaded, _IDENTITY], Cost(g2=2), 1),
        user.loading("bb_kem", s, Cost(1, 2, pairings=2), public.loaded, _IDENTITY),
        Step("bb_kem_encapsulate", s.encapsulate, sending, Cost(3, gt=1), 1, essential=True),
        Step("bb_kem_decapsulate", s.decapsulate, receiving, Cost(2, pairings=2), essential=True),
    ]


def _resilient_kem(groups: Groups) -> list[Step]:
    s = kp.ResilientKem(groups)
    share, handover = bound(kp.Share, G1), bound(kp.Handover, G1, G2, GT)
    whole = Struct(kp.SecretKey, (share, share, handover))
    public = _Key("public_key", s.PUBLIC_KEY, bound(kp.PublicKey, GT))
    secret = _Key("secret_key", s.SECRET_KEY, whole)
    ciphertext = Parameter("ciphertext", s.CIPHERTEXT, alias_class="ciphertext")
    sending = _KEY, written("ciphertext", s.CIPHERTEXT), public.loaded
    both = _KEY, updated("secret_key", whole), ciphertext
    first = updated("secret_key.first", share), updated("secret_key.handover", handover), ciphertext
    second = _KEY, updated("secret_key.second", share), first[1]
    phase = partial(Step, refuses_early=True)
    return [
        Step("kp_kem_keygen", s.keygen, [public.made, secret.made], Cost(3, pairings=1), draws=2),
        public.loading("kp_kem", s, Cost(gt=1)),
        secret.loading("kp_kem", s, Cost(g1=2)),
        Step("kp_kem_encapsulate", s.encapsulate, sending, Cost(g2=1, gt=1), 1, essential=True),
        phase("kp_kem_decapsulate", s.decapsulate, both, Cost(1, 1, pairings=3), 1, essential=True),
        phase("kp_kem_first_phase", s.first_phase, first, Cost(1, 1, pairings=1), draws=1),
        Step("kp_kem_secret_key_to_bytes", s.secret_key_to_bytes, [secret.made, secret.loaded]),
        phase("kp_kem_second_phase", s.second_phase, second, Cost(pairings=1), essential=True),
    ]


def _group_signatures(groups: Groups) -> list[Step]:
    m, s = group_signature, group_signature.GroupSignatures(groups)
    public = _Key("public_key", s.PUBLIC_KEY, bound(m.PublicKey, *s.PUBLIC_KEY))
    issuing = _Key("issuing_key", s.ISSUING_KEY, bound(m.IssuingKey, SCALAR))
    opening = _Key("opening_key", s.OPENING_KEY, bound(m.OpeningKey, SCALAR, SCALAR))
    linking = _Key("linking_key", s.LINKING_KEY, bound(m.LinkingKey, G2, G2))
    member = _Key("member_key", s.MEMBER_KEY, bound(m.MemberKey, G1, G1, SCALAR, SCALAR, SCALAR))
    group, verified = public.loaded, bound(m.Verified, G1, G1, G1)
    record, a, b = written("record", s.RECORD), Parameter("a", verified), Parameter("b", verified)
    made = public.made, issuing.made, opening.made, linking.made
    joining = [
        Step("group_join", s.join, [member.made, record, group, issuing.loaded], Cost(4), draws=3),
        member.loading("group", s, Cost(5, pairings=2), group),
    ]

    def signed(name: str) -> list[Step]:
        signing = written("signature", s.SIGNATURE, "msg"), group, member.loaded, _MESSAGE
        verifying = written(name, verified), group, _MESSAGE, Parameter("signature", s.SIGNATURE)
        return [
            Step("group_sign", s.sign, signing, Cost(10, pairings=2), draws=5, essential=True),
            Step("group_verify", s.verify, verifying, Cost(12, pairings=2)),
        ]

    linked = written("same", (FLAG,)), linking.loaded, a, b
    return [
        Step("group_setup", s.setup, made, Cost(g1=6, g2=3), draws=8),
        public.loading("group", s, Cost(g1=6, g2=2)),
        issuing.loading("group", s, Cost(g2=1), group),
        opening.loading("group", s, Cost(g1=2), group),
        linking.loading("group", s, Cost(g2=1, pairings=2), group),
        *joining,
        *signed("a"),
        *signed("b"),
        Step("group_open", s.open, [record, opening.loaded, a], Cost(g1=2), essential=True),
        Step("group_link", s.link, linked, Cost(pairings=2)),
        *joining,  # a second member, whose signature stands in for b in one case
        *signed("b"),
    ]


def _story(steps: Callable[[Groups], Sequence[Step]], setting: Setting) -> Story:
    return Story(setting, steps(groups_of(setting.curve)))


SCHEMES: Mapping[str, Callable[[Setting], Story]] = {
    "bb-signature": partial(_story, _short_signatures),
    "bb-kem": partial(_story, _identity_kem),
    "kp-kem": partial(_story, _resilient_kem),
    "group-signature": partial(_story, _group_signatures),
}
