"""Runs calls on this machine's own CPU, in a child process."""

import json
import mmap
import signal
import struct
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from limbsmith.verify import native_child
from limbsmith.verify.building.toolchain import BuildError
from limbsmith.verify.calls import Call, Fault, FaultError, Layout, Outcome
from limbsmith.verify.native_child import RECORDS_AT
from limbsmith.verify.operation import Callback

_SHARED_BYTES = 1 << 24
_MOST_ARGUMENTS, _MOST_TIMED_ARGUMENTS = 8, 5
_HEADER = struct.Struct("=10Q")  # struct record of harness.c
SAVED = ("rbx", "rbp", "r12", "r13", "r14", "r15", "rsp", "the direction flag")
# Limits on CPU time: 1 us for each product of two words is a hundred times what slow code needs.
_LEAST_SECONDS, _SECONDS_PER_WORK = 1.0, 1e-6


def _record(call: Call) -> bytes:
    return _HEADER.pack(*call.words, *[0] * (_MOST_ARGUMENTS + 2 - len(call.words))) + call.memory


def pointer_mask(layout: Layout) -> int:
    """A bit for each buffer, and above those, one for each callback."""
    flags = [x is not None for x in layout.offsets] + [False] * _MOST_ARGUMENTS
    flags[_MOST_ARGUMENTS:] = (isinstance(x, Callback) for x in layout.operation.operands)
    return sum(flag << i for i, flag in enumerate(flags))


class NativeRunner:
    """`library` holds the folder's code and the harness. The child starts again after a crash."""

    def __init__(self, library: Path, prefix: str) -> None:
        self._library, self._prefix = library, prefix
        self._records = library.with_suffix(".records")
        with self._records.open("w+b") as file:
            file.truncate(_SHARED_BYTES)
            self._shared = mmap.mmap(file.fileno(), 0)
        self._child: subprocess.Popen[str] | None = None

    def close(self) -> None:
        if child := self._child:
            self._child = None
            with suppress(BrokenPipeError), child:
                child.kill()

    def has(self, name: str) -> bool:
        return bool(self._ask("has", _LEAST_SECONDS, f"{self._prefix}_{name}"))

    def run(self, layout: Layout, calls: Sequence[Call]) -> list[Outcome]:
        """Return an outcome for each call, up to and including the first that does not return."""
        stride = _HEADER.size + layout.size
        most = (_SHARED_BYTES - RECORDS_AT) // stride
        symbol = layout.operation.symbol(self._prefix)
        outcomes: list[Outcome] = []
        for start in range(0, len(calls), most):
            batch = calls[start : start + most]
            self._write(batch)
            limit = self._limit(layout, len(batch))
            try:
                self._ask("run", limit, symbol, pointer_mask(layout), len(batch), stride)
            except FaultError as error:
                finished = min(int.from_bytes(self._shared[:8], sys.byteorder), len(batch) - 1)
                return [*outcomes, *self._read(finished, stride), Outcome(fault=error.fault)]
            outcomes += self._read(len(batch), stride)
        return outcomes

    def nanoseconds(self, layout: Layout, call: Call, seconds: float) -> float:
        """Repeat a call for about `seconds`, and return the least time that it took."""
        afresh = layout.operation.replaces_inputs or len(call.words) > _MOST_TIMED_ARGUMENTS
        restored = [layout.size] if afresh else []
        record = _record(call) + call.memory * len(restored)
        self._shared[RECORDS_AT : RECORDS_AT + len(record)] = record
        limit = _LEAST_SECONDS + seconds + 4 * _SECONDS_PER_WORK * layout.operation.work
        symbol = layout.operation.symbol(self._prefix)
        return self._ask("time", limit, symbol, pointer_mask(layout), seconds, *restored)

    def gigahertz(self, seconds: float) -> float:
        """Return the core's present clock rate, or 0 on a host where that cannot be found."""
        return self._ask("clock", _LEAST_SECONDS + seconds, seconds)

    def _limit(self, layout: Layout, calls: int) -> float:
        return _LEAST_SECONDS + _SECONDS_PER_WORK * layout.operation.work * calls

    def _write(self, calls: Sequence[Call]) -> int:
        """Return the size of their records."""
        records = b"".join(map(_record, calls))
        self._shared[:8] = bytes(8)
        self._shared[RECORDS_AT : RECORDS_AT + len(records)] = records
        return len(records)

    def _read(self, count: int, stride: int) -> list[Outcome]:
        outcomes = []
        for at in range(RECORDS_AT, RECORDS_AT + count * stride, stride):
            returned, bits = _HEADER.unpack_from(self._shared, at)[_MOST_ARGUMENTS:]
            clobbered = tuple(n for i, n in enumerate(SAVED) if bits >> i & 1) if bits else ()
            outcomes.append(
                Outcome(returned, self._shared[at + _HEADER.size : at + stride], clobbered)
            )
        return outcomes

    def _start(self) -> subprocess.Popen[str]:
        paths = native_child.__file__, str(self._library), str(self._records)
        command = [sys.executable, "-I", "-S", *paths]
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
        assert self._child.stdout and self._child.stderr
        if not self._child.stdout.readline():
            reason = self._child.stderr.read().strip().rpartition("\n")[2]
            self.close()
            raise BuildError(f"the built library does not load: {reason}")
        return self._child

    def _ask(self, *request: object) -> float:
        child = self._child or self._start()
        assert child.stdin and child.stdout
        with suppress(BrokenPipeError):
            print(json.dumps(request), file=child.stdin, flush=True)
        if line := child.stdout.readline():
            return float(json.loads(line) or 0)
        status = child.wait()
        self.close()
        if status == -signal.SIGVTALRM:
            raise FaultError(Fault("hang", "it did not return"))
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        raise FaultError(Fault("crash", f"it crashed: {cause}"))
