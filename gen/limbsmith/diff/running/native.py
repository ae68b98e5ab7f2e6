"""Runs batches on this machine's own processor, in the process of c/native_caller.c."""

import ctypes
import mmap
import os
import signal

from limbsmith.diff.building.built import Program
from limbsmith.diff.findings import Place
from limbsmith.diff.running.batches import (
    SETUP_WORK,
    BatchRunner,
    CallError,
    reached_absent,
    work_of,
)
from limbsmith.diff.running.child import Child, Ending
from limbsmith.diff.running.frame import Caller, Frame
from limbsmith.diff.subject import Aliasing, Function
from limbsmith.errors import InternalError
from limbsmith.spec.wording import shown
from limbsmith.verify.emulation.memory import BUFFERS_BYTES
from limbsmith.verify.hooks import word_fields
from limbsmith.verify.native import SAVED

_WORD_BYTES = 8
_SLICE_BYTES = 1 << 20  # of cases, and of results, in one request
_CASES_AT = mmap.PAGESIZE
_RESULTS_AT = _CASES_AT + _SLICE_BYTES
_PRISTINE_AT = _RESULTS_AT + _SLICE_BYTES
_SHARED_BYTES = _PRISTINE_AT + BUFFERS_BYTES
_NO_ADDRESS = 2**64 - 1
_CALL_BYTES = 5
_SECONDS_PER_WORK = 1e-5  # a thousand times what plain C needs
# A call that sleeps uses no processor time, so it is given this many times as long by the clock.
_CLOCK_FACTOR = 5


class _Request(ctypes.Structure):
    _fields_ = (
        ("caller", Caller),
        *word_fields("pristine_at cases_at results_at count frame_address finished status"),
        *word_fields("signal address pc return_address"),
    )


class NativeRunner(BatchRunner):
    """The child starts with the first batch, and again after any fault."""

    native = True
    _saved = SAVED

    def __init__(self, program: Program, patience: float = 0.8) -> None:
        """`patience` is the processor time, in seconds, that the smallest call may take."""
        if not program.native:
            raise InternalError("This program has no native harness.")
        super().__init__(program, program.native)
        self._patience = patience
        self._descriptor = os.memfd_create("limbsmith")
        os.ftruncate(self._descriptor, _SHARED_BYTES)
        self._shared = mmap.mmap(self._descriptor, _SHARED_BYTES)
        self._request = _Request.from_buffer(self._shared)
        self._child: Child | None = None
        self._callers: dict[tuple[Function, Aliasing], Caller] = {}

    def close(self) -> None:
        self._stop()
        os.close(self._descriptor)

    def _stop(self) -> None:
        if child := self._child:
            self._child = None
            child.close()

    def _start(self) -> None:
        self._stop()
        self._callers.clear()
        self._contexts.clear()
        self._shared[:_CASES_AT] = bytes(_CASES_AT)
        self._child = Child(self._linked.path, self._descriptor)
        if ending := self._child.wait(lambda: 0, _CLOCK_FACTOR * self._seconds(SETUP_WORK)):
            error = self._explain(ending)
            if isinstance(error, CallError):
                error = CallError(error.kind, f"before any call, {error.message}", error.place)
            raise error
        if setup := self.program.subject.setup:
            self._prepare(setup, _WORD_BYTES)

    def _seconds(self, work: int) -> float:
        return self._patience + _SECONDS_PER_WORK * work

    def _run(
        self, function: Function, aliasing: Aliasing, batch: bytes, results: list[bytes]
    ) -> None:
        frame = self.frame(function, aliasing)
        try:
            if not self._child or self._child.has_ended():
                self._start()
            if (caller := self._callers.get((function, aliasing))) is None:
                caller = self._caller_for(frame, _WORD_BYTES, self._request.frame_address)
                caller.limit = int(1000 * self._seconds(work_of(function)))
                self._callers[function, aliasing] = caller
            self._shared[_PRISTINE_AT : _PRISTINE_AT + len(frame.pristine)] = frame.pristine
            step = _SLICE_BYTES // max(caller.case_bytes, caller.result_bytes) * caller.case_bytes
            for at in range(0, len(batch), step):
                cases = memoryview(batch)[at : at + step]
                self._shared[_CASES_AT : _CASES_AT + len(cases)] = cases
                self._ask(caller, len(cases) // caller.case_bytes, frame, results)
        except BaseException:
            self._stop()  # its memory may be damaged, or it may still be running
            raise

    def _call_alone(self, caller: Caller) -> bytes:
        results: list[bytes] = []
        caller.limit = int(1000 * self._seconds(SETUP_WORK))
        self._ask(caller, 1, None, results)
        return results[0]

    def _ask(self, caller: Caller, count: int, frame: Frame | None, results: list[bytes]) -> None:
        assert self._child
        request = self._request
        request.caller, request.count, request.finished = caller, count, 0
        request.cases_at, request.results_at = _CASES_AT, _RESULTS_AT
        request.pristine_at = _PRISTINE_AT
        self._child.wake()
        ending = self._child.wait(lambda: request.finished, _CLOCK_FACTOR * caller.limit / 1000)
        finished = min(request.finished, count - bool(ending))
        results.append(self._shared[_RESULTS_AT : _RESULTS_AT + finished * caller.result_bytes])
        if ending:
            raise self._explain(ending)
        if request.status:
            raise self._misconduct(request.status, request.caller.detail, frame)

    def _explain(self, ending: Ending) -> Exception:
        request, place = self._request, self._place()
        if ending.status is None or request.signal == signal.SIGPROF:
            return CallError("hang", "it does not return", place)
        number = request.signal or max(0, -ending.status)
        if number == signal.SIGSEGV and (symbol := self._linked.absent_at(request.address)):
            return reached_absent(symbol, place)
        if not number:
            message = f"it ends the process, with exit status {ending.status}"
        else:
            name = next((x.name for x in signal.Signals if x == number), f"signal {number}")
            message = f"it crashes with {name} ({signal.strsignal(number)})"
        if request.signal in (signal.SIGSEGV, signal.SIGBUS) and request.address != _NO_ADDRESS:
            message += f" at address {request.address:#x}"
        elif ending.last_words and number in (0, signal.SIGABRT):
            words = ending.last_words.removeprefix(f"{self._linked.path.name}: ")
            message += f", after printing: {' '.join(map(shown, words.split()))}"
        return CallError("crash", message, place)

    def _place(self) -> Place | None:
        request = self._request
        if request.pc:
            place = self._linked.place(request.pc)
        elif request.return_address:
            place = self._linked.place(request.return_address - _CALL_BYTES)
            if not place.instruction.startswith("call"):
                return None
        else:
            return None
        return None if place.function.startswith("harness_") else place
