"""Finds each instruction whose way or address differs between traces.

Two runs of a block are compared only if the same choices, of the branches whose ways have not yet
met again, led to both (execution indexing: Xin, Sumner and Zhang 2008). So a leak does not put the
rest of two traces out of step, and the rounds of a loop are compared with their like.
"""

import bisect
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Literal, NamedTuple

from limbsmith.diff.building.places import Places
from limbsmith.diff.subject import Case
from limbsmith.diff.tracing.flow_graph import FlowGraph, Passage
from limbsmith.diff.tracing.traces import Trace, read_accesses
from limbsmith.verify.emulation.probe import ACCESS_BYTES

_SUPPORT = ("__", "memcmp", "memcpy", "memmove", "memset", "bcmp")  # what a compiler calls unasked


class Leak(NamedTuple):
    kind: Literal["branch", "address"]
    pc: int
    cases: tuple[Case, Case]
    caller: int | None  # within a support routine: the subject's instruction that called it
    skipped: bool = False  # the access is made in one case and not in the other


def find_leaks(traces: Sequence[Trace], places: Places) -> list[Leak]:
    """Return one leak for each instruction, in the order of their addresses."""
    if len(traces) < 2:
        return []
    comparison = _Comparison(FlowGraph(traces, places), places)
    for trace, path in zip(traces, comparison.graph.paths, strict=True):
        comparison.add(trace.case, path)
    return [leak for _, leak in sorted(comparison.leaks.items())]


class _Comparison:
    def __init__(self, graph: FlowGraph, places: Places) -> None:
        self.graph, self.leaks = graph, dict[tuple[int, str], Leak]()
        self._split, self._differences = cache(_split), cache(_differences)
        self._in_support = cache(lambda pc: places.function_at(pc)[0].startswith(_SUPPORT))
        # An index numbers a list of open choices. The first case to come sets what is expected.
        self._indices: dict[tuple[int, int, int], int] = {}
        self._ways: dict[tuple[int, int], tuple[int, Case]] = {}
        self._accesses: dict[tuple[int, int], tuple[bytes, Case]] = {}

    def add(self, case: Case, path: Sequence[tuple[Passage, bytes]]) -> None:
        joins, indices = self.graph.joins, self._indices
        index, fork, caller = 0, None, None
        waiting = [(-1, 0)]  # each open choice's join, and the index to go back to there
        for passage, log in path:
            for node, accesses in zip(passage.nodes, self._split(passage.starts, log), strict=True):
                if fork is not None:
                    way, first = self._ways.setdefault((index, fork), (node, case))
                    if way != node:
                        self._note(Leak("branch", self.graph.branch(fork), (first, case), caller))
                    if waiting[-1][0] != joins[fork]:
                        waiting.append((joins[fork], index))
                    index = indices.setdefault((index, fork, node), len(indices) + 1)
                while waiting[-1][0] == node:
                    index = waiting.pop()[1]
                expected, first = self._accesses.setdefault((index, node), (accesses, case))
                if expected != accesses:
                    for pc, skipped in self._differences(expected, accesses):
                        self._note(Leak("address", pc, (first, case), caller, skipped))
                fork = node if node in joins else None
            if not self._in_support(passage.stretch.last_pc):
                caller = passage.stretch.last_pc

    def _note(self, leak: Leak) -> None:
        if (key := (leak.pc, leak.kind)) not in self.leaks:
            self.leaks[key] = leak if self._in_support(leak.pc) else leak._replace(caller=None)


def _split(starts: tuple[int, ...], log: bytes) -> list[bytes]:
    """Share out a stretch's accesses among its blocks. Within a stretch the pc only rises."""
    pcs = memoryview(log).cast("Q")[::2]
    cuts = [0, *(bisect.bisect_left(pcs, x) * ACCESS_BYTES for x in starts[1:]), len(log)]
    return [log[start:end] for start, end in pairwise(cuts)]


def _differences(first: bytes, second: bytes) -> list[tuple[int, bool]]:
    """Return each instruction whose accesses differ, and whether one side has none."""
    ones, others = set(read_accesses(first)), set(read_accesses(second))
    in_both = {x.pc for x in ones} & {x.pc for x in others}
    return [(pc, pc not in in_both) for pc in sorted({x.pc for x in ones ^ others})]
