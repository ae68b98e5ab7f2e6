"""BLS signatures: secret keys, and the calls that each variant is given."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from limbsmith.maths.protocol.bls import LEAST_MATERIAL, VARIANTS, Scheme, keygen
from limbsmith.verify.curve.effort import LONGEST_ESSENTIAL_RUN
from limbsmith.verify.curve.timed import MANY
from limbsmith.verify.judges import differs, first_fault, returns
from limbsmith.verify.operation import Length, Operand, Operation, Values
from limbsmith.verify.protocol.bls_calls import HASH_WORK, Strings, given, on_strings, result
from limbsmith.verify.protocol.bls_parties import Parties, Suite
from limbsmith.verify.protocol.bls_signing import Signing
from limbsmith.verify.protocol.bls_verifying import Verifying
from limbsmith.verify.protocol.setting import Setting
from limbsmith.verify.protocol.sha import USUAL_MESSAGE
from limbsmith.verify.random_callback import RANDOM_OPERANDS, contexts, drawn_scalar

_OWN_TAG = b"a tag of the caller's own"


def _essential(operation: Operation) -> Operation:
    return replace(operation, essential=operation.work <= LONGEST_ESSENTIAL_RUN)


class _Variant:
    def __init__(self, setting: Setting, variant: str) -> None:
        self._parties = Parties(setting, variant)
        self._signing = Signing(variant, self._parties)
        self._verifying = Verifying(setting, variant, self._parties)

    def _each_once(self, n: int) -> Iterator[Operation]:
        """But for aggregate_verify. Lists have n members."""
        signing, verifying, basic = self._signing, self._verifying, Suite(Scheme.NUL)
        yield from (_essential(signing.public_key()), verifying.key_validation())
        yield from (_essential(signing.sign(basic)), verifying.verify(basic))
        yield from signing.streaming(Scheme.NUL)
        yield from (signing.sign_finish(basic), verifying.verify_finish(basic))
        yield signing.aggregation("signatures", self._parties.signatures, n)
        yield signing.aggregation("keys", self._parties.keys, n)
        yield from (signing.pop_prove(), verifying.pop_verify())
        yield verifying.fast_aggregate_verify(n)

    def usual_calls(self) -> Iterator[Operation]:
        yield from self._each_once(MANY)
        yield self._verifying.aggregate_verify(Suite(Scheme.NUL), [USUAL_MESSAGE] * MANY)

    def operations(self) -> Iterator[Operation]:
        signing, verifying = self._signing, self._verifying
        yield from self._each_once(2)
        yield from signing.streaming(Scheme.AUG)
        yield signing.sign(Suite(Scheme.AUG), 0)
        yield signing.sign(Suite(Scheme.POP, _OWN_TAG), 70)
        yield signing.sign(Suite(len(Scheme) + 1), 1)
        yield signing.sign(Suite(Scheme.NUL, b""), 2)
        yield signing.aggregation("keys", self._parties.keys, 0)
        yield verifying.fast_aggregate_verify(0)
        yield verifying.aggregate_verify(Suite(Scheme.POP), [])
        yield verifying.aggregate_verify(Suite(Scheme.NUL), [3, 3])
        # With the signature's, one pair more than `small` and 32-bit limbs take at a time.
        yield verifying.aggregate_verify(Suite(Scheme.AUG, _OWN_TAG), [5, 0, 1, 5])


class BlsFunctions:
    def __init__(self, setting: Setting) -> None:
        self._variants = [_Variant(setting, x) for x in VARIANTS]
        self._r = setting.curve.r
        self._result = result(-(-self._r.bit_length() // 8))

    def _keygen(self, material_len: int, info_len: int) -> Operation:
        def expected(v: Strings) -> bytes | None:
            secret = keygen(self._r, v["material"], v["info"])
            return secret.to_bytes(self._result.size) if material_len >= LEAST_MATERIAL else None

        def case(random: Random) -> Strings:
            return {"material": random.randbytes(material_len), "info": random.randbytes(info_len)}

        operands: list[Operand] = [self._result, given("material", material_len, "out")]
        operands += [Length("material_len", material_len), given("info", info_len)]
        operands.append(Length("info_len", info_len))
        cases = [case, lambda x: {**case(x), "material": bytes(material_len)}]
        work = 20 * HASH_WORK * -(-128 // self._r.bit_length())
        return replace(on_strings("bls_keygen", operands, expected, cases, work), tier="loop")

    def _keygen_random(self, callback: Operand = RANDOM_OPERANDS[0]) -> Operation:
        def cases(random: Random) -> Iterator[Values]:
            for both in zip(contexts(random, True), contexts(random, False), strict=True):
                yield from ({"context": x} for x in both)

        def secret(inputs: Values) -> int:
            return 0 if type(callback) is Length else drawn_scalar(inputs["context"], self._r)

        judge = first_fault(
            returns(lambda v: bool(secret(v))),
            lambda inputs, outputs: differs("out", [outputs["out"]], [secret(inputs)]),
        )
        operands = self._result, callback, RANDOM_OPERANDS[1]
        return Operation(
            "bls_keygen_random", operands, cases, judge, 1000, "loop", may_refuse=True, corners=8
        )

    def usual_calls(self) -> Iterator[Operation]:
        yield from (self._keygen(LEAST_MATERIAL, 0), self._keygen_random())
        for variant in self._variants:
            yield from variant.usual_calls()

    def operations(self) -> Iterator[Operation]:
        yield from (
            self._keygen(*x) for x in ((LEAST_MATERIAL, 0), (LEAST_MATERIAL - 1, 1), (63, 70))
        )
        yield from (self._keygen_random(), self._keygen_random(Length("random", 0)))
        for variant in self._variants:
            yield from variant.operations()
