"""The basic blocks that some traces ran, and where the ways of each branch meet again.

A function has its own nodes for each chain of calls that reaches it, so a return is no branch.
"""

import bisect
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from limbsmith.diff.places import Places
from limbsmith.diff.traces import Stretch, Trace

END = 0  # the node that follows each trace

_CONDITION = "(?:eq|ne|hs|lo|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)"
_CALL = re.compile(rf"call|blx?{_CONDITION}?")
_FORK = re.compile(
    rf"(?:j(?!mp)\w+|loop\w*|cbn?z|bx?{_CONDITION}(?:\.w)?) .*"
    rf"|[a-z]+{_CONDITION}(?:\.w)? (?:pc,.*|.*pc\}})"
)
_TARGET = re.compile(r"(?:^|#)(0x[0-9a-f]+)$")

_Returns = tuple[int, ...]  # the return addresses of the calls in progress


class Passage(NamedTuple):
    """A stretch, as the nodes that it passes."""

    nodes: tuple[int, ...]
    starts: tuple[int, ...]  # their addresses
    stretch: Stretch


class FlowGraph:
    def __init__(self, traces: Sequence[Trace], places: Places) -> None:
        self._places = places
        runs = [list(x.stretches()) for x in traces]
        stretches = {stretch for run in runs for stretch, _ in run}
        self._jumps = {x.end: x.last_pc for x in stretches}
        self._forks = {end: to for x in stretches for end, to in self._forks_in(x)}
        self._resumed = {x.target for x in stretches if x.target != self._forks.get(x.end)}
        ends = {*self._jumps, *self._forks, *self._forks.values(), *(x.start for x in stretches)}
        self._cuts = sorted(ends)
        self._nodes: dict[tuple[_Returns, int], int] = {((), 0): END}
        self._passages: dict[tuple[_Returns, Stretch], tuple[Passage, _Returns]] = {}
        self._ways: defaultdict[int, set[int]] = defaultdict(set)
        self.paths = [list(self._follow(run)) for run in runs]
        self._blocks = list(self._nodes)
        joins = _post_dominators(self._with_ways_not_taken())
        self.joins = {node: joins[node] for node, ways in self._ways.items() if len(ways) > 1}

    def branch(self, node: int) -> int:
        """Return the address of the instruction that ends a node from which a trace jumped."""
        return self._jumps[self._end(self._blocks[node][1])]

    def _end(self, start: int) -> int:
        return self._cuts[bisect.bisect_right(self._cuts, start)]

    def _forks_in(self, stretch: Stretch) -> Iterator[tuple[int, int]]:
        """Yield the end and the target of each conditional jump. 0 is a computed target."""
        for at, size, mnemonic, text in self._places.listing(range(stretch.start, stretch.end)):
            if _FORK.fullmatch(f"{mnemonic} {text}"):
                yield at + size, int(found[1], 16) if (found := _TARGET.search(text)) else 0

    def _follow(self, run: Sequence[tuple[Stretch, bytes]]) -> Iterator[tuple[Passage, bytes]]:
        returns: _Returns = ()
        last = None
        for stretch, accesses in run:
            if (key := (returns, stretch)) not in self._passages:
                self._passages[key] = self._passage(*key), self._after(*key)
            passage, returns = self._passages[key]
            if last is not None:
                self._ways[last].add(passage.nodes[0])
            last = passage.nodes[-1]
            yield passage, accesses
        if last is not None:
            self._ways[last].add(END)

    def _passage(self, returns: _Returns, stretch: Stretch) -> Passage:
        first, last = (bisect.bisect_left(self._cuts, x) for x in (stretch.start, stretch.end))
        starts = tuple(self._cuts[first:last])
        nodes = tuple(self._nodes.setdefault((returns, x), len(self._nodes)) for x in starts)
        for node, after in pairwise(nodes):
            self._ways[node].add(after)
        return Passage(nodes, starts, stretch)

    def _after(self, returns: _Returns, stretch: Stretch) -> _Returns:
        if self._is_call(stretch):
            return (stretch.end, *returns)
        # A call may never come back to its own place, as with Thumb-1's helper for `switch`.
        found = stretch.target in returns
        return returns[returns.index(stretch.target) + 1 :] if found else returns

    def _is_call(self, stretch: Stretch) -> bool:
        *before, last = self._places.listing(range(stretch.start, stretch.end)) or [(0, 0, "", "")]
        if before and before[-1][2:] == ("mov", "lr, pc"):
            return True
        if last[2] != "bl":
            return bool(_CALL.fullmatch(last[2]))
        # Thumb-1 has no other long jump. Within a function, only a return shows it to be a call.
        here, there = map(self._places.function_at, (stretch.last_pc, stretch.target))
        return here[0] != there[0] or stretch.end in self._resumed

    def _with_ways_not_taken(self) -> dict[int, set[int]]:
        """Without them, one trace's round of a loop could seem to meet another's next round.

        A way into code that never ran is taken to last until its function returns.
        """
        graph = {node: set(ways) for node, ways in self._ways.items()}
        for node, ways in graph.items():
            returns, start = self._blocks[node]
            if len(ways) == 1 and (end := self._end(start)) in self._forks:
                leave = self._nodes.get((returns[1:], returns[0]), END) if returns else END
                for way in (end, self._forks[end]):
                    ways.add(self._nodes.get((returns, way)) or leave)
        return graph


def _post_dominators(graph: Mapping[int, set[int]]) -> dict[int, int]:
    """Return the first node on all ways from each to END (Cooper, Harvey and Kennedy 2001)."""
    sources = defaultdict(list)
    for node, ways in graph.items():
        for way in ways:
            sources[way].append(node)
    rank: dict[int, int] = {}  # in the post-order of a search backwards from END
    seen, stack = {END}, [END]
    while stack:
        if not sources[stack[-1]]:
            rank[stack.pop()] = len(rank)
        elif (node := sources[stack[-1]].pop()) not in seen:
            seen.add(node)
            stack.append(node)
    joins, before = {END: END}, {}
    while joins != before:
        before = dict(joins)
        for node in list(rank)[-2::-1]:
            join, *others = (x for x in graph[node] if x in joins)
            for other in others:
                while join != other:
                    if rank[join] < rank[other]:
                        join = joins[join]
                    else:
                        other = joins[other]
            joins[node] = join
    return joins
