"""Gives each value of a schedule its place, and each step on the core its wait."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, count

from limbsmith.isa import dropin
from limbsmith.isa.dropin import CONSTANTS, END, FRAME, SPAN, Place, Program, Step
from limbsmith.kernels.dropin.lowering import Graph, Operation, Run
from limbsmith.kernels.dropin.schedule import Timed

# For each argument, the first that may be the same object.
Twins = Mapping[int, int]

_FOREVER = 1 << 30


@dataclass
class _Life:
    """Of one element, in steps. The unit uses an operand until its next operation starts."""

    start: int = -1
    end: int = -1
    part: int = 0  # of what its writer writes
    # The last reader's step, and the part that it reads: that step may write over it.
    yields: tuple[int, int] | None = None

    def precedes(self, other: "_Life") -> bool:
        return self.end < other.start or self.yields == (other.start, other.part)


def _lives(order: Sequence[Timed], after: Sequence[Timed]) -> dict[int, _Life]:
    starts = [i for i, x in enumerate(order) if not x.on_core]
    done = {i: j - 1 for i, j in zip(starts, [*starts[1:], len(order)], strict=True)}
    lives: defaultdict[int, _Life] = defaultdict(_Life)
    for i, (operation, _) in enumerate((*order, *after)):
        for run in operation.operands:
            for part, x in enumerate(run):
                life, mark = lives[x], (i, part)
                life.yields = mark if life.end < i or life.yields == mark else None
                life.end = max(life.end, done.get(i, i))
        for part, x in enumerate(operation.result):
            lives[x] = _Life(i, done.get(i, i), part)
    return lives


class _Memory:
    def __init__(self, graph: Graph, lives: Mapping[int, _Life], twins: Twins) -> None:
        self.places, self._twins, self._lives = dict(graph.given), twins, lives
        self._tenants: defaultdict[Place, list[_Life]] = defaultdict(list)
        for x, place in graph.given.items():
            self._tenants[_shared(place, twins)].append(self._lives[x])

    def take(self, value: Run, place: Place, for_good: bool = False) -> bool:
        """Put the value there, if it fits."""
        first = _shared(place, self._twins)
        lives = [self._lives[x] for x in value]
        if for_good:
            lives = [replace(x, end=_FOREVER, yields=None) for x in lives]
        for i, life in enumerate(lives):
            if not all(x.precedes(life) or life.precedes(x) for x in self._tenants[first.plus(i)]):
                return False
        for i, (x, life) in enumerate(zip(value, lives, strict=True)):
            self._tenants[first.plus(i)].append(life)
            self.places[x] = place.plus(i)
        return True

    def start(self, value: Run) -> int:
        return min(self._lives[x].start for x in value)


def _shared(place: Place, twins: Twins) -> Place:
    return Place(twins.get(place.base, place.base), place.element)


def _with_outputs(
    graph: Graph, order: Sequence[Timed], twins: Twins
) -> tuple[_Memory, list[Timed]]:
    """A result is made in its place, unless an operand that may be there is still needed."""
    memory, outputs = _Memory(graph, _lives(order, ()), twins), dict(graph.outputs)
    copies, fresh = list[Timed](), count(graph.elements, 2)
    for place, value in graph.outputs.items():
        if value[0] in memory.places or not memory.take(value, place, for_good=True):
            outputs[place] = copy = range(first := next(fresh), first + len(value))
            parts = (Operation("copy", copy[i:][:1], (value[i:][:1],)) for i in range(len(value)))
            copies += (Timed(x, on_core=True) for x in parts)
    if copies:
        memory = _Memory(graph, _lives(order, copies), twins)
        for place, value in outputs.items():
            if not memory.take(value, place, for_good=True):
                raise AssertionError("a formula only moves its operands")
    return memory, [*order, *copies]


def placed(graph: Graph, order: Sequence[Timed], twins: Twins) -> Program:
    """Other values share the frame, and the places of results that are still to come."""
    memory, order = _with_outputs(graph, order, twins)
    degree = max(len(x.operation.result) for x in order if not x.on_core)
    reserved = dropin.reserved_frame(degree)

    def candidates(size: int) -> Iterator[Place]:
        outputs = (
            place.plus(i) for place, x in graph.outputs.items() for i in range(len(x) - size + 1)
        )
        # Pairs start at even elements, so that single ones leave them whole.
        free = (i for i in count(0, size) if reserved.isdisjoint(range(i, i + size)))
        return chain(outputs, (Place(FRAME, i) for i in free))

    for value in sorted(graph.values, key=lambda x: (-len(x), memory.start(x))):
        if value[0] not in memory.places:
            next(x for x in candidates(len(value)) if memory.take(value, x))

    def place_of(run: Run) -> Place:
        place = memory.places[run[0]]
        return place.plus(SPAN - len(graph.constants)) if place.base == CONSTANTS else place

    steps = [
        Step(kind, len(result), place_of(result), place_of(x[0]), place_of(x[-1]), on_core)
        for (kind, result, x), on_core in order
    ]
    frame = 1 + max([*reserved, *(x.element for x in memory.places.values() if x.base == FRAME)])
    return Program((*_with_waits(steps, twins), END), frame, tuple(graph.constants))


def _with_waits(steps: Sequence[Step], twins: Twins) -> Iterator[Step]:
    """The core waits before it touches the unit's result, or writes over one of its operands."""
    reading, writing = set[Place](), set[Place]()
    for step in steps:
        reads, writes = (
            {_shared(x.plus(i), twins) for x in places for i in range(step.degree)}
            for places in ((step.a, step.b), (step.result,))
        )
        waits = step.on_core and bool(writing & (reads | writes) or reading & writes)
        if waits or not step.on_core:
            reading, writing = (set(), set()) if waits else (reads, writes)
        yield step._replace(waits=waits)
