"""The functions of one variant of BLS signatures that write keys and signatures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from limbsmith.maths.protocol.bls import Scheme
from limbsmith.maths.protocol.sha2 import SHA256
from limbsmith.verify.operation import Length, Operand, Operation, Values
from limbsmith.verify.protocol.bls_calls import (
    HASH_WORK,
    Case,
    Streams,
    Strings,
    given,
    on_strings,
    pieces,
    result,
    tag_operand,
)
from limbsmith.verify.protocol.bls_parties import Parties, Suite, Wire
from limbsmith.verify.protocol.sha import USUAL_MESSAGE


class Signing:
    def __init__(self, variant: str, parties: Parties) -> None:
        self._name, self._parties = variant, parties
        self._keys, self._signatures = parties.keys, parties.signatures
        self._streams = Streams(self._keys.size)
        self._secret = given("secret", -(-parties.r.bit_length() // 8), "out")

    def _secret_cases(self, rest: Callable[[Random, bytes | None], Strings]) -> list[Case]:
        """`rest` gives the other operands, and is told the secret's key."""
        r, size = self._parties.r, self._secret.size

        def case(chosen: int | None, random: Random) -> Strings:
            secret = random.randrange(1, r) if chosen is None else chosen
            return {"secret": secret.to_bytes(size), **rest(random, self._parties.key_of(secret))}

        return [partial(case, x) for x in (None, 1, r, 0, r - 1, r + 1, (1 << 8 * size) - 1)]

    def _key_in(self, strings: Strings) -> bytes | None:
        return self._parties.key_of(int.from_bytes(strings["secret"]))

    def public_key(self) -> Operation:
        operands, cases = (
            [result(self._keys.size), self._secret],
            self._secret_cases(lambda *_: {}),
        )
        work = self._keys.multiplying_work
        return on_strings(f"{self._name}_public_key", operands, self._key_in, cases, work)

    def _signing(
        self,
        verb: str,
        operands: Sequence[Operand],
        suite: Suite,
        message: Callable[[Strings, bytes], bytes | None],
        cases: Sequence[Case],
    ) -> Operation:
        """`message` gives what the holder of a key signs, or None if that must be refused."""

        def expected(strings: Strings) -> bytes | None:
            key = self._key_in(strings)
            msg = key and message(strings, key)
            return None if not key or msg is None else self._parties.accepted([key], [msg], suite)

        work = self._signatures.hashing_work + self._signatures.multiplying_work
        work += self._keys.multiplying_work * (verb != "sign" or suite.scheme == Scheme.AUG)
        operands = [result(self._signatures.size), *operands]
        return on_strings(f"{self._name}_{verb}", operands, expected, cases, work, suite.tag)

    def sign(self, suite: Suite, length: int = USUAL_MESSAGE) -> Operation:
        operands: list[Operand] = [self._secret, given("msg", length), Length("msg_len", length)]
        operands += [Length("scheme", suite.scheme), tag_operand(suite.tag)]
        cases = self._secret_cases(lambda random, _: {"msg": random.randbytes(length)})
        return self._signing("sign", operands, suite, lambda v, _: v["msg"], cases)

    def pop_prove(self, tag: bytes | None = None) -> Operation:
        suite, cases = self._parties.proof_suite(tag), self._secret_cases(lambda *_: {})
        return self._signing(
            "pop_prove", [self._secret, tag_operand(tag)], suite, lambda _, x: x, cases
        )

    def sign_finish(self, suite: Suite) -> Operation:
        streams, parties = self._streams, self._parties

        def stream(random: Random, key: bytes | None) -> Strings:
            msg = random.randbytes(USUAL_MESSAGE)
            return {"stream": streams.after(key or parties.new_key(random), suite.scheme, msg)}

        def message(strings: Strings, key: bytes) -> bytes | None:
            its_key, _, msg = streams.contents(strings["stream"])
            return msg if its_key == key else None

        usual, *others = self._secret_cases(stream)
        cases = [usual, lambda x: {**usual(x), **stream(x, None)}, *others]
        operands: list[Operand] = [streams.begun, self._secret, tag_operand(suite.tag)]
        return streams.spending(self._signing("sign_finish", operands, suite, message, cases))

    def streaming(self, scheme: Scheme) -> Iterator[Operation]:
        streams, size, length = self._streams, self._keys.size, SHA256.block_bytes

        def case(random: Random) -> Strings:
            key, piece = random.randbytes(size), random.randbytes(length)
            return {"key": key, "stream": streams.after(key, scheme, piece[:5]), "piece": piece}

        def extended(v: Values) -> tuple[bytes, int, bytes]:
            key, _, msg = streams.contents(v["stream"].to_bytes(streams.begun.size))
            return key, scheme, msg + v["piece"].to_bytes(length)

        def started(v: Values) -> tuple[bytes, int, bytes]:
            return v["key"].to_bytes(size), scheme, b""

        for verb, operands, contents in (
            ("start", (streams.fresh, given("key", size), Length("scheme", scheme)), started),
            ("update", (streams.begun, given("piece", length), Length("len", length)), extended),
        ):
            plain = on_strings(f"{self._name}_{verb}", operands, bool, [case], 3 * HASH_WORK)
            yield replace(plain, judge=streams.holds(contents), tier="loop")

    def aggregation(self, what: str, wire: Wire, n: int) -> Operation:
        def members(_random: Random) -> Strings:
            return {"in": b"".join(wire.member() for _ in range(n))}

        def spoiled(i: int, random: Random) -> Strings:
            strings = [wire.member() for _ in range(n)]
            strings[random.randrange(n)] = wire.unfit(strings[0])[i]
            return {"in": b"".join(strings)}

        def related(change: Callable[[bytes], bytes], _random: Random) -> Strings:
            first, *others = (wire.member() for _ in range(n - 1))
            return {"in": b"".join([first, change(first), *others])}

        cases: list[Case] = [members]
        cases += (partial(spoiled, i) for i in range(len(wire.unfit(wire.member()))) if n)
        cases += (partial(related, x) for x in (wire.negated, bytes) if n > 1)
        return on_strings(
            f"{self._name}_aggregate_{what}",
            [result(wire.size), given("in", n * wire.size, "out"), Length("n", n)],
            lambda v: wire.total(pieces(v["in"], [wire.size] * n)),
            cases,
            (n + 1) * wire.reading_work,
        )
