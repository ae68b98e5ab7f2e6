"""The functions of one variant of BLS signatures that give a verdict."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import Literal

from limbsmith.maths.protocol.bls import Scheme
from limbsmith.verify.operation import Buffer, Length, Operand, Operation
from limbsmith.verify.protocol.bls_calls import (
    Case,
    Streams,
    Strings,
    given,
    on_strings,
    pieces,
    tag_operand,
)
from limbsmith.verify.protocol.bls_parties import Parties, Suite, Wire
from limbsmith.verify.protocol.setting import Setting
from limbsmith.verify.protocol.sha import USUAL_MESSAGE

# The messages are "apart", all "one", of which `msgs` holds one copy, or each signer's "key".
Shape = Literal["apart", "one", "key"]


def _flipped(string: bytes, random: Random) -> bytes:
    bit = 1 << random.randrange(8 * len(string)) if string else 0
    return (int.from_bytes(string) ^ bit).to_bytes(len(string))


class Verifying:
    def __init__(self, setting: Setting, variant: str, parties: Parties) -> None:
        self._name, self._parties = variant, parties
        self._keys, self._signatures = parties.keys, parties.signatures
        self._streams = Streams(self._keys.size)
        self._signature = given("signature", self._signatures.size)
        self._pairing_work = setting.pairings.operation("pairing").work
        self._size_t_bytes = setting.rig.word_bits // 8

    def key_validation(self) -> Operation:
        parties, keys = self._parties, self._keys

        def case(i: int, random: Random) -> Strings:
            key = parties.new_key(random)
            return {"key": [key, *keys.unfit(key)][i]}

        cases = [partial(case, i) for i in range(1 + len(keys.unfit(keys.member())))]
        return on_strings(
            f"{self._name}_key_is_valid",
            [given("key", keys.size)],
            lambda v: bool(parties.secret_of(v["key"])),
            cases,
            keys.reading_work,
        )

    def _claims(self, suite: Suite, lengths: Sequence[int], shape: Shape) -> list[Case]:
        """Return honest claims and forgeries, as signature, keys and msgs."""
        parties, n = self._parties, len(lengths)

        def claim(random: Random, chosen: Sequence[bytes] = (), same: bool = False) -> Strings:
            keys = [*chosen, *(parties.new_key(random) for _ in range(n))][:n]
            msgs = keys if shape == "key" else [random.randbytes(x) for x in lengths]
            if shape == "one" or same:
                msgs = [*msgs[:-1], msgs[0]] if same else msgs[:1] * n
            packed = b"".join(msgs[:1] if shape == "one" else msgs)
            signature = parties.sent(keys, msgs, suite)
            return {"signature": signature, "keys": b"".join(keys), "msgs": packed}

        def changed(name: str, change: Callable[[bytes, Random], bytes]) -> Case:
            def case(random: Random) -> Strings:
                honest = claim(random)
                return {**honest, name: change(honest[name], random)}

            return case

        def cancelling(random: Random) -> Strings:
            secret = parties.secret_of(key := parties.new_key(random))
            return claim(random, [key, parties.key_of(parties.r - secret) or key])

        def unfit(name: str, wire: Wire) -> Iterator[Case]:
            def change(i: int, string: bytes, _random: Random) -> bytes:
                return string[: -wire.size] + wire.unfit(string[-wire.size :])[i]

            count = len(wire.unfit(wire.member()))
            return (changed(name, partial(change, i)) for i in range(count))

        if n == 0:
            empty = {"keys": b"", "msgs": bytes(USUAL_MESSAGE * (shape == "one"))}
            return [lambda _: {**empty, "signature": self._signatures.infinity}]
        size = self._keys.size
        cases: list[Case] = [claim]
        if n > 1 and shape == "apart" and lengths[0] == lengths[-1]:
            cases.append(partial(claim, same=True))
        cases += [changed("msgs", _flipped)] * (shape != "key")
        cases += [partial(claim, chosen=[self._keys.infinity]), *[cancelling] * (n > 1)]
        cases.append(changed("keys", lambda x, random: parties.new_key(random) + x[size:]))
        cases.append(changed("signature", lambda *_: self._signatures.member()))
        return [*cases, *unfit("signature", self._signatures), *unfit("keys", self._keys)]

    def _verification(
        self,
        verb: str,
        operands: Sequence[Operand],
        suite: Suite,
        lengths: Sequence[int],
        shape: Shape = "apart",
        laid_out: Callable[[Strings], Strings] = dict,
    ) -> Operation:
        """`laid_out` gives the operands of a claim, where they are other than its own."""
        parties, n, claims = self._parties, len(lengths), dict[tuple[bytes, ...], Strings]()
        names = [x.name for x in operands if isinstance(x, Buffer) and x.name != "tag"]

        def recorded(case: Case, random: Random) -> Strings:
            claim = case(random)
            strings = {**claim, **laid_out(claim)}
            claims[tuple(strings[x] for x in names)] = claim
            return strings

        def expected(strings: Strings) -> bool:
            claim = claims[tuple(strings[x] for x in names)]
            keys = pieces(claim["keys"], [self._keys.size] * n)
            apart = keys if shape == "key" else pieces(claim["msgs"], lengths)
            msgs = [claim["msgs"]] * n if shape == "one" else apart
            return claim["signature"] == parties.accepted(keys, msgs, suite)

        hashes = 1 if shape == "one" else n
        work = self._pairing_work * (2 + hashes) // 2 + hashes * self._signatures.hashing_work
        work += n * self._keys.reading_work + self._signatures.reading_work
        cases = [partial(recorded, x) for x in self._claims(suite, lengths, shape)]
        return on_strings(f"{self._name}_{verb}", operands, expected, cases, work, suite.tag)

    def _key_list(self, n: int = 1) -> Buffer:
        return given("keys", n * self._keys.size)

    def verify(self, suite: Suite, length: int = USUAL_MESSAGE) -> Operation:
        operands = [self._signature, self._key_list(), given("msgs", length)]
        public = [Length("msg_len", length), Length("scheme", suite.scheme), tag_operand(suite.tag)]
        return self._verification("verify", [*operands, *public], suite, [length])

    def verify_finish(self, suite: Suite) -> Operation:
        streams = self._streams

        def laid_out(claim: Strings) -> Strings:
            return {"stream": streams.after(claim["keys"], suite.scheme, claim["msgs"])}

        operands = [streams.begun, self._signature, tag_operand(suite.tag)]
        return streams.spending(
            self._verification("verify_finish", operands, suite, [USUAL_MESSAGE], "apart", laid_out)
        )

    def pop_verify(self, tag: bytes | None = None) -> Operation:
        operands, suite = (
            [self._signature, self._key_list(), tag_operand(tag)],
            self._parties.proof_suite(tag),
        )
        return self._verification("pop_verify", operands, suite, [self._keys.size], "key")

    def fast_aggregate_verify(self, n: int, tag: bytes | None = None) -> Operation:
        operands: list[Operand] = [self._signature, self._key_list(n), Length("n", n)]
        operands += [
            given("msgs", USUAL_MESSAGE),
            Length("msg_len", USUAL_MESSAGE),
            tag_operand(tag),
        ]
        suite, lengths = Suite(Scheme.POP, tag), [USUAL_MESSAGE] * n
        return self._verification("fast_aggregate_verify", operands, suite, lengths, "one")

    def aggregate_verify(self, suite: Suite, lengths: Sequence[int]) -> Operation:
        word = self._size_t_bytes
        n, array = len(lengths), b"".join(x.to_bytes(word, "little") for x in lengths)
        operands: list[Operand] = [self._signature, self._key_list(n), given("msgs", sum(lengths))]
        operands += [replace(given("msg_lens", n * word), alignment=word), Length("n", n)]
        operands += [Length("scheme", suite.scheme), tag_operand(suite.tag)]
        return self._verification(
            "aggregate_verify", operands, suite, lengths, "apart", lambda _: {"msg_lens": array}
        )
