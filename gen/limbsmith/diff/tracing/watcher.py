"""An emulator with a probe on it, for one function."""

import ctypes
from enum import IntEnum
from typing import Any

from limbsmith.diff.building.built import Program
from limbsmith.diff.c_files import C_FOLDER
from limbsmith.diff.findings import Finding
from limbsmith.diff.running.emulator import Emulator
from limbsmith.diff.running.frame import Caller
from limbsmith.diff.subject import Aliasing, Case, Function
from limbsmith.diff.tracing.traces import Trace
from limbsmith.verify.emulation.memory import BUFFERS
from limbsmith.verify.emulation.probe import Probe, Region
from limbsmith.verify.hooks import hook_library, word_fields


class Novelty(IntEnum):
    NOTHING_NEW = 0
    NEW_COUNT = 1  # of the runs of some stretch of code
    NEW_WAY = 2  # of a branch; or a new address of some instruction


class _Survey(ctypes.Structure):
    """`struct survey` of c/survey.c."""

    _fields_ = (
        *word_fields("call machine block_hook engine probe novelties mark"),
        ("counts", ctypes.c_uint32 * (1 << 16)),
        ("seen", ctypes.c_uint8 * (1 << 20)),
    )


def _address(pointer: Any) -> int | None:
    return ctypes.cast(pointer, ctypes.c_void_p).value


class Watcher:
    """It logs `events` jumps or, if `traced`, jumps and accesses. A longer call is cut short."""

    def __init__(self, program: Program, function: Function, events: int, *, traced: bool) -> None:
        self.emulator, self.function, self._events = Emulator(program), function, events
        # The subject is set up now: the probe moves its constants out of that CPU's reach.
        self.emulator.caller(function)
        self.probe = Probe(self.emulator.cpu, traced=traced)
        self.probe.keep_log(events)
        self.probe.state.tolerant = True
        self.probe.state.red_zone = self.emulator.cpu.architecture.red_zone
        self._surveys: dict[Aliasing, _Survey] = {}
        self._aliasing: Aliasing | None = None

    @property
    def was_cut_short(self) -> bool:
        return bool(self.probe.state.stop)

    def run(
        self, batch: bytes, aliasing: Aliasing = "", *, whole: bool = False
    ) -> tuple[bytes, Finding | None]:
        """Return the Novelty of each case, up to one that has a fault or is cut short."""
        survey = self._survey(aliasing)
        novelties = ctypes.create_string_buffer(len(batch) // self.function.case_bytes)
        survey.novelties, survey.mark = ctypes.addressof(novelties), 0 if whole else self._events
        fault = self.emulator.run(self.function, batch, aliasing).fault
        done = survey.novelties - ctypes.addressof(novelties)
        return novelties.raw[:done], None if self.was_cut_short else fault

    def trace(self, case: Case) -> Trace:
        """Return the log of the last call, which was of this case."""
        return Trace(case, *self.probe.log())

    def _survey(self, aliasing: Aliasing) -> _Survey:
        if aliasing != self._aliasing:
            caller = self.emulator.structure(self.function, aliasing)
            if aliasing not in self._surveys:
                survey = self._surveys[aliasing] = _Survey(
                    call=caller.call,
                    machine=caller.machine,
                    block_hook=_address(self.probe.block_hook),
                    engine=_address(self.emulator.cpu.engine._uch),
                    probe=ctypes.addressof(self.probe.state),
                )
                caller.call = _address(hook_library(C_FOLDER / "survey.c").survey_call)
                caller.machine = ctypes.addressof(survey)
            self.probe.permit(self._regions(caller, aliasing))
            self._aliasing = aliasing
        return self._surveys[aliasing]

    def _regions(self, caller: Caller, aliasing: Aliasing) -> list[Region]:
        buffers = self.emulator.frame(self.function, aliasing).buffers
        operands = [(BUFFERS + x.span.start, BUFFERS + x.span.stop, x.writable) for x in buffers]
        sections = self.emulator.cpu.memory.image.sections
        variables = [(x.address, x.address + len(x.data), True) for x in sections if x.writable]
        return [*operands, *variables, *self.probe.surroundings(caller.word_count)]
