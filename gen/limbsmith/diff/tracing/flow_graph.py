"""The basic blocks that some traces ran, and where the ways of each branch meet again.

A function has its own nodes for each chain of calls that reaches it, so a return is no branch.
"""

import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from limbsmith.diff.building.places import Places
from limbsmith.diff.tracing.jumps import AWAY, block_at, is_call, jumps_in
from limbsmith.diff.tracing.traces import Stretch, Trace
from limbsmith.verify.emulation.memory import RETURN

END = 0  # the node to which the outermost call returns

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
        spans = {range(x.start, x.end) for x in stretches}
        self._stated = {end: ways for span in spans for end, ways in jumps_in(places, span)}
        self._resumed = {x.target for x in stretches if x.target not in self._stated.get(x.end, ())}
        targets = (way for ways in self._stated.values() for way in ways)
        self._cuts = sorted({*self._jumps, *targets, *(x.start for x in spans), RETURN})
        self._blocks: list[tuple[_Returns, int]] = [((), RETURN)]  # by node
        self._nodes = {self._blocks[END]: END}
        self._passages: dict[tuple[_Returns, Stretch], tuple[Passage, _Returns]] = {}
        self._ways: defaultdict[int, set[int]] = defaultdict(set)
        self.paths = [list(self._follow(run)) for run in runs]
        self._add_ways_not_taken()
        joins = _post_dominators(self._ways)
        if endless := {x[-1][0].nodes[-1] for x in self.paths if x}.difference(joins):
            for node in endless:  # cut short in a loop that has no exit
                self._ways[node].add(END)
            joins = _post_dominators(self._ways)
        self.joins = {node: join for node, join in joins.items() if len(self._ways[node]) > 1}

    def branch(self, node: int) -> int:
        """Return the address of the instruction that ends a node from which a trace jumped."""
        return self._jumps[self._end(self._blocks[node][1])]

    def _end(self, start: int) -> int:
        return self._cuts[bisect.bisect_right(self._cuts, start)]

    def _node(self, returns: _Returns, start: int) -> int:
        if (block := (returns, start)) not in self._nodes:
            self._nodes[block] = len(self._blocks)
            self._blocks.append(block)
        return self._nodes[block]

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
        if last is not None and run[-1][0].target == RETURN:
            self._ways[last].add(END)

    def _passage(self, returns: _Returns, stretch: Stretch) -> Passage:
        first, last = (bisect.bisect_left(self._cuts, x) for x in (stretch.start, stretch.end))
        starts = tuple(self._cuts[first:last])
        nodes = tuple(self._node(returns, x) for x in starts)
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
            return is_call(last[2])
        # Thumb-1 has no other long jump. Within a function, only a return shows it to be a call.
        here, there = map(self._places.function_at, (stretch.last_pc, stretch.target))
        return here[0] != there[0] or stretch.end in self._resumed

    def _add_ways_not_taken(self) -> None:
        """Without them, one trace's round of a loop could seem to meet another's next round."""
        ways_from = cache(lambda start: block_at(self._places, start, self._end(start)))
        for node, (returns, start) in enumerate(self._blocks):  # which grows
            if node == END:
                continue
            if self._ways[node]:
                ways = self._stated.get(self._end(start), ())
                ways = ways if len(ways) > len(self._ways[node]) else ()
            else:
                ways = ways_from(start)
            for way in ways:
                if way == AWAY or not self._places.is_code(way):
                    self._ways[node].add(self._node(returns[1:], returns[0]) if returns else END)
                else:
                    self._ways[node].add(self._node(returns, way))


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
    joins, before = {END: END}, dict[int, int]()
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
