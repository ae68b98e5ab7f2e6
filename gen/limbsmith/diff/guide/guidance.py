"""Guidance by execution: which carries and conditions have gone both ways, and cases for the rest.

Each sum that the function computes has goals: a carry out and none, a carry that passes through
the whole word, and a result of 0 or all ones. c/guide.c keeps the case that came nearest to each,
and solves for its limbs. A sum that decides a site not yet seen both ways gets the most effort.
"""

import ctypes
import math
import time
from collections.abc import Iterator

from limbsmith.diff.building.built import Program
from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.cases.c_numbers import CEncoding, admitted_span, c_encoding, words_needed
from limbsmith.diff.cases.inputs import AnyInputs
from limbsmith.diff.encoding import Encoding
from limbsmith.diff.findings import Coverage, Unseen
from limbsmith.diff.guide.watch import Watch
from limbsmith.diff.running.emulator import Emulator
from limbsmith.diff.subject import Case, Function
from limbsmith.verify.hooks import hook_library, word_fields

_MOST_RUNS, _STRETCH_SECONDS = 2048, 0.03  # between two looks at the clock
_BRED_SHARE = 8  # one run in this many is of a neighbour of the nearest cases
_MOST_FAULTS = 4  # a call that never returns is slow, and the campaign needs only one


class _Knob(ctypes.Structure):
    _fields_ = word_fields("offset bytes big_endian least span")


class _State(ctypes.Structure):
    _fields_ = (
        *((name, ctypes.c_void_p) for name in ("watch", "caller")),
        ("encodings", ctypes.POINTER(CEncoding)),
        ("knobs", ctypes.POINTER(_Knob)),
        *((x, ctypes.POINTER(ctypes.c_char)) for x in ("kept", "best", "trial", "result")),
        ("number", ctypes.POINTER(ctypes.c_uint64)),
        *word_fields("operands knob_count case_bytes random runs_left faults"),
    )


class Guide:
    """Where the emulator cannot run the function, it sees nothing and proposes nothing."""

    def __init__(self, program: Program, function: Function, inputs: AnyInputs) -> None:
        self._program, self._function, self._inputs = program, function, inputs
        self.watch: Watch | None = None
        self._kept = ctypes.create_string_buffer(0)
        self._returned, self._stretch = 0, 16
        if not (program.image and program.emulates(function)):
            return
        self._library = hook_library(C_FOLDER / "guide.c")
        self._library.guide_steer.restype = ctypes.c_bool
        self._emulator = Emulator(program)
        entry = program.image.address(function.symbol)
        self.watch = Watch(self._emulator.cpu, entry, self._library.watch_instruction)
        words = max(map(words_needed, function.inputs))
        encodings = [c_encoding(x, words) for x in function.inputs]
        knobs = list(_knobs(function, self._emulator.cpu.architecture.word_bytes))
        self._state = _State(
            watch=ctypes.addressof(self.watch.state),
            caller=self._emulator.caller(function),
            encodings=(CEncoding * len(encodings))(*encodings),
            knobs=(_Knob * len(knobs))(*knobs),
            best=ctypes.create_string_buffer(function.case_bytes),
            trial=ctypes.create_string_buffer(function.case_bytes),
            result=ctypes.create_string_buffer(function.result.size),
            number=(ctypes.c_uint64 * words)(),
            operands=len(encodings),
            knob_count=len(knobs),
            case_bytes=function.case_bytes,
            random=sum(x << i % 57 for i, x in enumerate(inputs.uniform(16))),
        )

    def observe(self, batch: bytes) -> None:
        width, at = self._function.case_bytes, 0
        while at < len(batch) and (watch := self._working()):
            cases = batch[at : at + _MOST_RUNS * width]
            count = len(cases) // width
            self._make_room(watch, count)
            done = self._library.guide_observe(
                ctypes.byref(self._state), cases, ctypes.c_uint64(count)
            )
            at += done * width
            watch.decode_the_rest()

    def steer(self, seconds: float, runs: int | None = None) -> bytes:
        """Return the cases that showed something new or came nearer, since this was last asked.

        It ends at the first limit. With infinite `seconds`, the clock changes nothing.
        """
        end, left = time.monotonic() + seconds, math.inf if runs is None else runs
        if self.watch and not self.watch.state.kept:
            self.observe(self._inputs.uniform(4))
        while left > 0 and time.monotonic() < end and (watch := self._working()):
            count = int(min(left, self._stretch if seconds < math.inf else _MOST_RUNS))
            start, left = time.monotonic(), left - count
            if not self._steer(watch, count):
                break
            pace = count / max(time.monotonic() - start, 1e-6)
            self._stretch = max(16, min(_MOST_RUNS, int(pace * min(_STRETCH_SECONDS, seconds))))
        first, self._returned = self._returned, self.watch.state.kept if self.watch else 0
        return self._cases(first, self._returned)

    def witnesses(self) -> list[Case]:
        """Return, for each site, a case for each way that it has gone."""
        sites = self.watch.sites() if self.watch else ()
        numbers = sorted({x for _, ways in sites for x in ways if x})
        return [self._cases(x - 1, x) for x in numbers]

    def coverage(self) -> Coverage:
        sites = list(self.watch.sites()) if self.watch else []
        unseen = (
            Unseen(self._program.place(x.address), test.what, bool(true) if true or false else None)
            for x, (false, true) in sites
            if (test := x.effect.test) and not (false and true)
        )
        return Coverage(len(sites), tuple(unseen))

    def _working(self) -> Watch | None:
        return self.watch if self.watch and self._state.faults < _MOST_FAULTS else None

    def _steer(self, watch: Watch, runs: int) -> bool:
        """Return whether any goal is left."""
        bred = runs // _BRED_SHARE
        if nearest := b"".join(self._cases(x - 1, x) for x in watch.nearest_cases()):
            self.observe(self._inputs.mutants(nearest, bred))
        self._make_room(watch, runs + 1)
        self._state.runs_left = runs - bred
        unfinished = self._state.knob_count and self._library.guide_steer(ctypes.byref(self._state))
        watch.decode_the_rest()
        return bool(unfinished)

    def _cases(self, start: int, stop: int) -> bytes:
        width = self._function.case_bytes
        return self._inputs.admissible(bytes(memoryview(self._kept)[start * width : stop * width]))

    def _make_room(self, watch: Watch, cases: int) -> None:
        needed = (watch.state.kept + cases) * self._function.case_bytes
        if needed > len(self._kept):
            self._state.kept = self._kept = ctypes.create_string_buffer(self._kept.raw, 2 * needed)


def _knobs(function: Function, word_bytes: int) -> Iterator[_Knob]:
    offset = 0
    for encoding in function.inputs:
        for knob in _knobs_of(encoding, word_bytes):
            knob.offset += offset
            if knob.span:
                yield knob
        offset += encoding.size


def _knobs_of(encoding: Encoding, word_bytes: int) -> Iterator[_Knob]:
    """Yield the limbs or, where those are whole bytes of one number, its words."""
    size, width, most = encoding.size, encoding.word_bytes, admitted_span(encoding)[1]
    reverse, ranges = encoding.highest_first, encoding.limb_ranges
    whole = encoding.positions == tuple(range(0, 8 * size, 8 * width))
    unsigned = all(x.start == 0 for x in ranges)
    if whole and unsigned and (width == 1 or not reverse):
        for at in range(0, size, word_bytes):
            count = min(word_bytes, size - at)
            span = min(256**count - 1, most >> 8 * at)
            yield _Knob(size - at - count if reverse else at, count, reverse, 0, span)
        return
    for i, (allowed, position) in enumerate(zip(ranges, encoding.positions, strict=True)):
        span = min(allowed[-1], most >> position) if unsigned else allowed[-1] - allowed[0]
        yield _Knob(
            size - width * (i + 1) if reverse else width * i, width, False, allowed[0], span
        )
