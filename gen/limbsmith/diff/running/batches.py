"""What running natively and running in the emulator have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import IntEnum

from limbsmith.diff.building.built import Linked, Program
from limbsmith.diff.findings import Finding, Kind, Outcome, Place
from limbsmith.diff.running.frame import Caller, Frame, lay_out
from limbsmith.diff.subject import Aliasing, Context, Function
from limbsmith.errors import InputError

# Setting up may build tables, so it is given as long as a call with this much work.
SETUP_WORK = 1 << 18
_FATAL_CALLS = {
    "an assertion failed": "__assert_func __assert_fail __assert __aeabi_assert",
    "it overran a buffer on its stack": "__stack_chk_fail __stack_chk_fail_local",
    "it called abort": "abort raise",
    "it called exit": "exit _exit _Exit",
}


class Status(IntEnum):
    """`enum call_status` of c/caller.h."""

    CLEAN = 0
    CRASHED = 1
    HUNG = 2
    CLOBBERED = 3
    OVERWROTE = 4
    SMASHED = 5


class CallError(Exception):
    """A call did not return cleanly. The runner knows the case."""

    def __init__(self, kind: Kind, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.kind, self.message, self.place = kind, message, place


class AbsentSymbolError(InputError):
    """Code that runs needs a symbol that was not linked."""

    def __init__(self, symbol: str, place: Place | None) -> None:
        user = f" It is used by {place}." if place else ""
        advice = "Add the file that defines it."
        if symbol.startswith(("__aeabi_", "__gnu_")):
            advice = "It is part of libgcc: `apt install gcc-arm-none-eabi`."
        super().__init__(f"The subject needs {symbol}, which no file defines.{user}\n  {advice}")
        self.symbol, self.place = symbol, place

    def __reduce__(self) -> tuple[type, tuple[str, Place | None]]:
        return type(self), (self.symbol, self.place)


def reached_absent(symbol: str, place: Place | None) -> Exception:
    for message, symbols in _FATAL_CALLS.items():
        if symbol in symbols.split():
            return CallError("crash", message, place)
    return AbsentSymbolError(symbol, place)


def work_of(function: Function) -> int:
    """Return about how many products of 32-bit words a call takes."""
    words = -(-max(x.size for x in (*function.inputs, function.result)) // 4)
    return words * words * (32 * words if function.op == "inv" else 1)


class BatchRunner(ABC):
    native: bool
    _saved: Sequence[str]  # a name for each bit that says a register was not restored

    def __init__(self, program: Program, linked: Linked) -> None:
        self.program, self._linked = program, linked
        self._frames: dict[tuple[Function, Aliasing], Frame] = {}
        self._contexts: dict[str, int] = {}

    def frame(self, function: Function, aliasing: Aliasing = "") -> Frame:
        if (frame := self._frames.get((function, aliasing))) is None:
            frame = self._frames[function, aliasing] = lay_out(function, aliasing)
        return frame

    def run(self, function: Function, batch: bytes, aliasing: Aliasing = "") -> Outcome:
        """Where a and b are one object, each case must hold the same bytes for both."""
        results: list[bytes] = []
        try:
            if batch:
                self._run(function, aliasing, bytes(batch), results)
        except CallError as error:
            clean = b"".join(results)
            at = len(clean) // function.result.size * function.case_bytes
            case = bytes(batch[at : at + function.case_bytes])
            return Outcome(clean, Finding(error.kind, error.message, case, aliasing, error.place))
        return Outcome(b"".join(results))

    @abstractmethod
    def _run(
        self, function: Function, aliasing: Aliasing, batch: bytes, results: list[bytes]
    ) -> None:
        """Add the results of the clean calls, and raise CallError for the first that is not."""

    @abstractmethod
    def _call_alone(self, caller: Caller) -> bytes:
        """Make one call that has no operands."""

    def _prepare(self, symbol: str, word_bytes: int) -> int:
        """Call a function that takes no arguments, and return what it returns."""
        caller = Caller(
            entry=self._linked.addresses[symbol],
            result_bytes=word_bytes,
            result_is_returned=True,
            word_bytes=word_bytes,
        )
        try:
            return int.from_bytes(self._call_alone(caller), "little")
        except CallError as error:
            message = f"in {symbol}, which is called first, {error.message}"
            raise CallError(error.kind, message, error.place) from None

    def _caller_for(self, frame: Frame, word_bytes: int, base: int) -> Caller:
        def resolve(context: Context) -> int:
            if not context.called:
                return self._linked.addresses[context.symbol]
            if context.symbol not in self._contexts:
                self._contexts[context.symbol] = self._prepare(context.symbol, word_bytes)
            return self._contexts[context.symbol]

        caller = frame.caller(word_bytes, base, resolve)
        caller.entry = self._linked.addresses[frame.function.symbol]
        return caller

    def _misconduct(self, status: int, detail: int, frame: Frame | None) -> CallError:
        """Say what a call that did return has done wrong."""
        if status == Status.CLOBBERED:
            names = [name for i, name in enumerate(self._saved) if detail >> i & 1]
            return CallError("register", f"it does not restore {', '.join(names)}")
        if status == Status.SMASHED:
            where = f"its caller's stack, {detail} bytes above sp on entry"
        elif frame and frame.buffers:
            where = frame.describe(detail)
        else:
            where = "memory that it was not given"
        return CallError("memory", f"it writes to {where}")
