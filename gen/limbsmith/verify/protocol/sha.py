"""SHA-2 and expand_message, against hashlib."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from random import Random

from limbsmith.emit.layers.sha import expander_name
from limbsmith.maths.protocol.expand import expand_message
from limbsmith.maths.protocol.sha2 import SHA256, Sha2
from limbsmith.verify.judges import differs, first_fault, returns, writes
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
from limbsmith.verify.protocol.setting import Setting

USUAL_MESSAGE, USUAL_TAG = 32, 43  # bytes: a digest, and the tag of a standard BLS signature
_ROUND_WORK = 12


def sized(name: str, size: int, *, written: bool = False) -> tuple[Buffer, Length]:
    """A pointer to bytes, and then their number."""
    return byte_string(name, size, written=written), Length(f"{name}_len", size)


class Contexts:
    """The runtime's struct for a hash in progress, as an operand named h."""

    def __init__(self, sha: Sha2) -> None:
        self._sha, self._messages = sha, dict[int, bytes]()
        self._block_at = sha.digest_bytes + 8
        self._size = self._block_at + sha.block_bytes
        self.fresh = Buffer("h", self._size, None, written=True, alignment=8)
        self.begun = replace(self.fresh, below=1 << 8 * self._size, shrinks=False)
        self.padding = bytes(sha.block_bytes)  # that expand_message puts before a message

    def _defined(self, message: bytes) -> bytes:
        """Return all but the part of the block that is not yet in use."""
        sha = self._sha
        state = b"".join(x.to_bytes(sha.word_bits // 8, "little") for x in sha.state_after(message))
        waiting = message[len(message) - len(message) % sha.block_bytes :]
        return state + len(message).to_bytes(8, "little") + waiting

    def after(self, message: bytes) -> int:
        stored = int.from_bytes(self._defined(message).ljust(self._size, b"\xa5"), "little")
        self._messages[stored] = message
        return stored

    def message(self, values: Values) -> bytes:
        """The inverse of `after`."""
        return self._messages[values["h"]]

    def holds(self, message: Callable[[Values], bytes]) -> Judge:
        def judge(inputs: Values, outputs: Values) -> str | None:
            wanted = self._defined(message(inputs))
            got = outputs["h"] % (1 << 8 * len(wanted))
            return differs("h", [got], [int.from_bytes(wanted, "little")])

        return judge

    @staticmethod
    def is_zeroed(_inputs: Values, outputs: Values) -> str | None:
        return differs("h", [outputs["h"]], [0])


class Sha:
    def __init__(self, sha: Sha2) -> None:
        self._sha, self._contexts, self._expander = sha, Contexts(sha), expander_name(sha)

    def _operation(
        self, name: str, operands: Sequence[Operand], judge: Judge, blocks: int, before: bytes = b""
    ) -> Operation:
        """A context has taken in as many bytes as `before` has, and the same first block."""
        strings = [x for x in operands if isinstance(x, Buffer) and x.below and x.name != "h"]
        block = self._sha.block_bytes

        def case(fill: Callable[[int], bytes]) -> Values:
            values = {x.name: int.from_bytes(fill(x.size)) for x in strings}
            return values | {"h": self._contexts.after(before[:block] + fill(len(before[block:])))}

        def draw(random: Random) -> Values:
            return case(random.randbytes)

        corners = [draw, lambda _: case(bytes), lambda _: case(lambda n: b"\xff" * n)]
        work = (blocks + 1) * self._sha.rounds * _ROUND_WORK * self._sha.word_bits // 32
        return drawn_operation(name, operands, judge, corners, draw, work, "loop", lambda x: x)

    def _beginnings(self) -> Iterator[Operation]:
        contexts = self._contexts
        empty, padded = contexts.holds(lambda _: b""), contexts.holds(lambda _: contexts.padding)
        yield self._operation(f"{self._sha.name}_init", [contexts.fresh], empty, 0)
        yield self._operation(f"{self._expander}_start", [contexts.fresh], padded, 1)

    def _update(self, waiting: int, length: int) -> Operation:
        contexts, block = self._contexts, self._sha.block_bytes
        judge = contexts.holds(lambda v: contexts.message(v) + v["in"].to_bytes(length))
        operands: list[Operand] = [contexts.begun, *sized("in", length)]
        name, blocks = f"{self._sha.name}_update", (waiting + length) // block
        return self._operation(name, operands, judge, blocks, bytes(block + waiting))

    def _final(self, waiting: int) -> Operation:
        sha, contexts = self._sha, self._contexts
        digest = writes(
            lambda v: int.from_bytes(hashlib.new(sha.name, contexts.message(v)).digest())
        )
        operands = [byte_string("out", sha.digest_bytes, written=True), contexts.begun]
        judge, before = first_fault(digest, contexts.is_zeroed), bytes(sha.block_bytes + waiting)
        return self._operation(f"{sha.name}_final", operands, judge, 2, before)

    def _expansions(self, out_len: int, msg_len: int, dst_len: int) -> Iterator[Operation]:
        sha, contexts = self._sha, self._contexts
        accepted = dst_len > 0 and out_len <= 255 * sha.digest_bytes

        def judge(message: Callable[[Values], bytes]) -> Judge:
            def expanded(v: Values) -> int:
                dst = v["dst"].to_bytes(dst_len)
                return int.from_bytes(expand_message(message(v), dst, out_len, sha.name))

            return first_fault(
                returns(lambda _: accepted), writes(lambda v: accepted and expanded(v))
            )

        out, dst = sized("out", out_len, written=True), sized("dst", dst_len)
        digests = 2 + out_len // sha.digest_bytes
        blocks = digests * (2 + dst_len // sha.block_bytes) + msg_len // sha.block_bytes
        whole = judge(lambda v: v["msg"].to_bytes(msg_len))
        operands: list[Operand] = [*out, *sized("msg", msg_len), *dst]
        yield self._operation(f"{self._expander}_message", operands, whole, blocks)
        rest = judge(lambda v: contexts.message(v).removeprefix(contexts.padding))
        yield self._operation(
            f"{self._expander}_finish",
            [*out, contexts.begun, *dst],
            first_fault(rest, contexts.is_zeroed),
            blocks,
            contexts.padding + bytes(msg_len),
        )

    def _finish_without_start(self) -> Operation:
        operands: list[Operand] = [*sized("out", 1, written=True), self._contexts.begun]
        judge = first_fault(returns(lambda _: False), writes(lambda _: 0), Contexts.is_zeroed)
        return self._operation(f"{self._expander}_finish", [*operands, *sized("dst", 1)], judge, 0)

    def usual_calls(self) -> Iterator[Operation]:
        yield from self._beginnings()
        yield self._update(0, self._sha.block_bytes)
        yield self._final(USUAL_MESSAGE)
        yield from self._expansions(128, USUAL_MESSAGE, USUAL_TAG)

    def operations(self) -> Iterator[Operation]:
        block, digest = self._sha.block_bytes, self._sha.digest_bytes
        yield from self.usual_calls()
        yield from (self._update(*x) for x in ((3, 0), (1, block - 1), (5, 2 * block + 1)))
        last_fit = block - block // 8 - 1  # with more, the padding takes another block
        yield from map(self._final, (0, last_fit, last_fit + 1, block - 1))
        for lengths in ((digest + 1, 0, 255), (1, block, 256), (0, 1, 1), (digest, 1, 0)):
            yield from self._expansions(*lengths)
        yield from self._expansions(255 * digest + 1, 2, 1)
        yield self._finish_without_start()


def common_functions(_setting: Setting) -> Sha:
    return Sha(SHA256)
