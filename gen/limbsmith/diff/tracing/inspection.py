"""Looks beyond values: registers, stray accesses, and branches or addresses that follow the data.

Following jumps alone is many times as fast as a trace. So all cases are surveyed in that way first,
and those that go a new way are traced before the rest.
"""

import math
import time
from collections.abc import Container, Iterable, Sequence
from typing import NamedTuple

from limbsmith.diff.building.built import Program
from limbsmith.diff.findings import Finding
from limbsmith.diff.running.batches import AbsentSymbolError, CallError
from limbsmith.diff.subject import Aliasing, Case, Function
from limbsmith.diff.tracing.leaks import Leak, find_leaks
from limbsmith.diff.tracing.locating import place_fault, stray_accesses
from limbsmith.diff.tracing.slow_instructions import timing_notes
from limbsmith.diff.tracing.traces import Trace
from limbsmith.diff.tracing.watcher import Novelty, Watcher

# Shares of the time. What is left is for comparing the traces.
_SURVEY_SHARE, _TRACE_SHARE, _ALIASED_SHARE = 0.25, 0.35, 0.15
_LEAST_SURVEYED, _LEAST_TRACED = 4, 4  # however little time there is
_EVENTS_A_SECOND, _EVENTS = 1 << 19, range(1 << 18, 1 << 22)  # in the log of one call
_KEPT_A_SECOND, _KEPT = 1 << 20, range(1 << 19, 1 << 24)  # bytes of logs of jumps to compare
_SAMPLED_CASES = 4
_UNTIMED_CUTS = 2  # where no clock does, so many calls that are cut short end a stage


class Inspection(NamedTuple):
    findings: tuple[Finding, ...]
    traced: int
    notes: tuple[str, ...]


def inspect(
    program: Program, function: Function, cases: Sequence[Case], seconds: float
) -> Inspection:
    """Take the cases in order, for about `seconds`. Judging results and hangs is left to others."""
    if not cases or not program.emulates(function):  # the program's notes say why
        return Inspection((), 0, ())
    inspector = _Inspector(program, function, seconds)
    try:
        inspector.run(cases)
    except CallError:  # it cannot be set up, which any runner reports
        pass
    except AbsentSymbolError as error:
        if not program.native:
            raise
        inspector.notes.append(f"Its inspection ended early: the emulator has no {error.symbol}.")
    notes = tuple(dict.fromkeys(inspector.notes))
    return Inspection(tuple(inspector.findings.values()), inspector.traced, notes)


def _within(amount: float, bounds: range) -> int:
    return int(min(max(amount, bounds.start), bounds.stop))


class _Inspector:
    def __init__(self, program: Program, function: Function, seconds: float) -> None:
        self._program, self._function, self._seconds = program, function, seconds
        untimed = seconds == math.inf
        self._events = _within((1 if untimed else seconds) * _EVENTS_A_SECOND, _EVENTS)
        self._most_cuts = _UNTIMED_CUTS if untimed else math.inf
        self.findings: dict[object, Finding] = {}
        self._leaks: dict[tuple[str, int], tuple[Leak, Aliasing]] = {}
        self.notes: list[str] = []
        self.traced = 0

    def run(self, cases: Sequence[Case]) -> None:
        program, function = self._program, self._function
        cases = self._novel_first(cases)
        deadline = time.monotonic() + (1 - _SURVEY_SHARE) * self._seconds
        watcher = Watcher(program, function, self._events, traced=True)
        # What a first call sets up stays. After that, every call finds the same variables.
        self._trace(watcher, cases[0], "")
        variables = watcher.emulator.cpu.memory.save_variables()
        traces, self.traced = self._compare(watcher, cases, "", _TRACE_SHARE, variables)
        for aliasing in function.aliasings:
            if time.monotonic() > deadline:
                break
            share = _ALIASED_SHARE / len(function.aliasings)
            self._compare(watcher, _suited(function, cases, aliasing), aliasing, share, variables)
        self.findings |= {key: self._finding(*x) for key, x in self._leaks.items()}
        sampled = [*(x.case for x in traces[:_SAMPLED_CASES]), *cases[-_SAMPLED_CASES:]]
        self.notes += timing_notes(program, function, traces, sampled)

    def _is_spent(self, deadline: float, cuts: int) -> bool:
        return time.monotonic() > deadline or cuts >= self._most_cuts

    def _novel_first(self, cases: Sequence[Case]) -> list[Case]:
        watcher = Watcher(self._program, self._function, self._events, traced=False)
        novelties, step, faults, cuts = bytearray(), _LEAST_SURVEYED, set(), 0
        watcher.run(b"")  # so that the clock does not count the compiler
        deadline = time.monotonic() + _SURVEY_SHARE * self._seconds
        while (done := len(novelties)) < len(cases):
            if done >= _LEAST_SURVEYED and self._is_spent(deadline, cuts):
                break
            batch, fault = watcher.run(b"".join(cases[done : done + step]))
            novelties += batch
            cuts += watcher.was_cut_short
            if fault and fault.kind not in faults:
                faults.add(fault.kind)
                novelties[-1] = Novelty.NEW_WAY
            step = max(len(batch), len(novelties) // 4) + 1
        order = sorted(range(len(novelties)), key=lambda i: -novelties[i])
        return [*(cases[i] for i in order), *cases[len(novelties) :]]

    def _compare(
        self,
        watcher: Watcher,
        cases: Iterable[Case],
        aliasing: Aliasing,
        share: float,
        variables: Sequence[bytes],
    ) -> tuple[list[Trace], int]:
        """Return the distinct traces that were compared, and how many cases were traced."""
        deadline, count = time.monotonic() + share * self._seconds, 0
        room = _within(self._seconds * _KEPT_A_SECOND, _KEPT) * share / _TRACE_SHARE
        traces, kept, cuts = dict[int, Trace](), 0, 0
        least = 2 if aliasing else _LEAST_TRACED
        for case in cases:
            if count >= least and self._is_spent(deadline, cuts):
                break
            watcher.emulator.cpu.memory.restore_variables(variables)
            count += 1
            done = self._trace(watcher, case, aliasing, traces)
            cuts += watcher.was_cut_short
            if not done:
                continue
            digest, novelty, trace = done
            # The more a trace shows that is new, the longer there is room for it.
            if len(traces) < least or kept < room * 2**novelty / 2:
                traces[digest] = trace
                kept += len(trace.jumps) + len(trace.accesses) // 8
        for leak in find_leaks(list(traces.values()), self._program.places):
            self._leaks.setdefault((leak.kind, leak.pc), (leak, aliasing))
        return list(traces.values()), count

    def _trace(
        self, watcher: Watcher, case: Case, aliasing: Aliasing, known: Container[int] = ()
    ) -> tuple[int, int, Trace] | None:
        """Note a case's faults. Return its hash, its Novelty and its trace, unless `known`."""
        novelties, fault = watcher.run(case, aliasing)
        digest = watcher.probe.state.hash
        if digest in known and not fault:
            return None
        trace = watcher.trace(case)
        for why, stray in stray_accesses(watcher, case, aliasing).items():
            self.findings.setdefault(why, stray)
        if watcher.was_cut_short:
            self.notes.append(f"Only the first {self._events} jumps and accesses were traced.")
        if fault and fault.kind == "crash" and self._program.native:
            self.notes.append(f"A case could not be traced, since in the emulator {fault.message}.")
        elif fault and fault.kind in ("crash", "register") and fault.kind not in self.findings:
            self.findings[fault.kind] = place_fault(watcher, fault)
        return None if digest in known else (digest, novelties[0], trace)

    def _finding(self, leak: Leak, aliasing: Aliasing) -> Finding:
        if leak.skipped:
            message = "the data decides whether memory is accessed"
        else:
            message = f"{'a branch' if leak.kind == 'branch' else 'an address'} follows the data"
        place, places = self._program.place(leak.pc), self._program.places
        if leak.caller:
            message += f" in {place.function}, which is called by {places.at(leak.caller)}"
        if calls := places.inlined_at(leak.caller or leak.pc):
            message += f", in code inlined from {', '.join(map(str, calls))}"
        return Finding(leak.kind, message, leak.cases[0], aliasing, place, None, leak.cases[1])


def _suited(function: Function, cases: Sequence[Case], aliasing: Aliasing) -> Iterable[Case]:
    if "ab" not in aliasing:
        return cases
    return filter(function.admits, (function.operands(x)[0] * 2 for x in cases))
