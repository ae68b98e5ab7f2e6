"""The operands of the functions for BLS signatures, which are all strings of bytes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import accumulate
from random import Random

from limbsmith.maths.protocol.bls import Scheme
from limbsmith.maths.protocol.sha2 import SHA256
from limbsmith.verify.judges import differs, first_fault, returns
from limbsmith.verify.operation import (
    Buffer,
    Judge,
    Length,
    Operand,
    Operation,
    Values,
    byte_string,
    drawn_operation,
)
from limbsmith.verify.protocol.sha import Contexts

Strings = Mapping[str, bytes]  # the buffers of a call, as they lie in memory
Case = Callable[[Random], Strings]

HASH_WORK = 800  # of one block


def given(name: str, size: int, alias_class: str = "") -> Buffer:
    """Nothing shrinks, since only the keys of known signers can be judged."""
    return replace(byte_string(name, size), alias_class=alias_class, shrinks=False)


def result(size: int) -> Buffer:
    """It may be the same object as any input of the class "out"."""
    return replace(byte_string("out", size, written=True), alias_class="out")


def tag_operand(tag: bytes | None) -> Operand:
    return Length("tag", 0) if tag is None else given("tag", len(tag) + 1)


def pieces(string: bytes, lengths: Sequence[int]) -> list[bytes]:
    return [string[end - n : end] for n, end in zip(lengths, accumulate(lengths), strict=True)]


def on_strings(
    name: str,
    operands: Sequence[Operand],
    expected: Callable[[Strings], bytes | bool | None],
    cases: Sequence[Case],
    work: int,
    tag: bytes | None = None,
) -> Operation:
    """`expected` gives the bytes of `out` or None for a refusal; with no `out`, the verdict.

    These functions do the same work when they refuse, so all their traces are compared.
    """
    sizes = {x.name: x.size for x in operands if isinstance(x, Buffer) and x.below}

    def answer(inputs: Values) -> bytes | bool | None:
        return expected({x: inputs[x].to_bytes(size) for x, size in sizes.items()})

    def output(inputs: Values, outputs: Values) -> str | None:
        wanted = answer(inputs)
        number = int.from_bytes(wanted) if isinstance(wanted, bytes) else 0
        return differs("out", [outputs.get("out", 0)], [number])

    def values(case: Case, random: Random) -> Values:
        strings = {**case(random), "tag": (tag or b"") + b"\0"}
        return {x: int.from_bytes(string) for x, string in strings.items()}

    judge = first_fault(returns(lambda v: bool(answer(v))), output)
    corners = [partial(values, x) for x in cases]
    return drawn_operation(
        name, operands, judge, corners, lambda x: x.choice(corners)(x), work, "power", lambda x: x
    )


class Streams:
    """The runtime's struct for a message in pieces: a hash in progress, the key and the scheme."""

    def __init__(self, key_bytes: int) -> None:
        self._contexts, self._key_bytes = Contexts(SHA256), key_bytes
        self._key_at = self._contexts.fresh.size
        self._size = (self._key_at + key_bytes + 1 + 7) & -8
        self.begun = replace(given("stream", self._size), written=True, alignment=8)
        self.fresh = replace(self.begun, below=None)
        self._contents: dict[bytes, tuple[bytes, int, bytes]] = {}

    def _hashed(self, key: bytes, scheme: int, msg: bytes) -> bytes:
        return self._contexts.padding + key * (scheme == Scheme.AUG) + msg

    def after(self, key: bytes, scheme: int, msg: bytes) -> bytes:
        state = self._contexts.after(self._hashed(key, scheme, msg)).to_bytes(
            self._key_at, "little"
        )
        stream = (state + key + bytes([scheme])).ljust(self._size, b"\xa5")
        self._contents[stream] = key, scheme, msg
        return stream

    def contents(self, stream: bytes) -> tuple[bytes, int, bytes]:
        """The inverse of `after`."""
        return self._contents[stream]

    def holds(self, contents: Callable[[Values], tuple[bytes, int, bytes]]) -> Judge:
        def judge(inputs: Values, outputs: Values) -> str | None:
            key, scheme, msg = contents(inputs)
            stream = outputs["stream"].to_bytes(self._size)
            if not stream[self._key_at :].startswith(key + bytes([scheme])):
                return "the stream does not hold the key and the scheme"
            hashed = self._contexts.holds(lambda _: self._hashed(key, scheme, msg))
            return hashed(inputs, {"h": int.from_bytes(stream, "little")})

        return judge

    def spending(self, finish: Operation) -> Operation:
        def judge(_inputs: Values, outputs: Values) -> str | None:
            scheme = outputs["stream"].to_bytes(self._size)[self._key_at + self._key_bytes]
            return "it leaves the stream open for a second finish" if scheme else None

        return replace(finish, judge=first_fault(finish.judge, judge))
