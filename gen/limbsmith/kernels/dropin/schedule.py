"""Orders a graph's operations, and gives the core the sums that fit under the unit's products."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from limbsmith.isa.dropin import UNIT_CODES, Kind, unit_cycles
from limbsmith.kernels.dropin.lowering import Graph, Operation
from limbsmith.kernels.dropin.thumb import Work

# From the end of an operation: until a look at the unit shows it, on average, and then the start.
_SEEN, _START = 4, 5


class Timed(NamedTuple):
    operation: Operation
    on_core: bool


@dataclass(frozen=True)
class Prices:
    words: int
    fetch: Work
    core: Mapping[tuple[Kind, int], Work]  # empty if the driver has no steps on the core


class Clock:
    """Where the core and the unit have got to. The emulator has the exact figures."""

    def __init__(self, prices: Prices) -> None:
        self._prices = prices
        self.core = self.unit = 0

    def _work(self, work: Work) -> None:
        self.unit += work.accesses * (self.core < self.unit)
        self.core += work.cycles

    def wait(self) -> None:
        self.core = max(self.core, self.unit) + _SEEN

    def run(self, kind: Kind, degree: int, on_core: bool) -> None:
        if on_core:
            self._work(self._prices.core[kind, degree])
            return
        self._work(self._prices.fetch)
        self.wait()
        self.core += _START
        self.unit = self.core + unit_cycles(kind, degree, self._prices.words)

    def hides(self, kind: Kind, degree: int, is_due: bool) -> bool:
        """Whether the unit's next start comes sooner if the core does this now. Unless it `is_due`,
        what only the core can do may yet fit under a later product."""
        if self.core >= self.unit or not (work := self._prices.core.get((kind, degree))):
            return False
        delay = max(work.accesses, self.core + work.cycles + self._prices.fetch.cycles - self.unit)
        if (kind, degree) not in UNIT_CODES:
            return is_due or delay == work.accesses
        return delay < unit_cycles(kind, degree, self._prices.words) + _START


def _members(mask: int) -> Iterable[int]:
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


class Scheduler:
    """A set of operations is a mask of their numbers."""

    def __init__(self, graph: Graph, prices: Prices) -> None:
        self._operations, self._prices = graph.operations, prices
        writers = {x: i for i, operation in enumerate(graph.operations) for x in operation.result}
        self.ancestors: list[int] = []
        for operation in graph.operations:
            mask = 0
            for i in (writers[x] for run in operation.operands for x in run if x in writers):
                mask |= 1 << i | self.ancestors[i]
            self.ancestors.append(mask)
        self.products = [i for i, x in enumerate(graph.operations) if x.kind in ("mul", "sqr")]
        self._all_products = sum(1 << i for i in self.products)
        # These use up what products gave, and so tend to free memory. Others prepare a product.
        self._gathering = ~self._all_products & sum(
            1 << i for i, x in enumerate(self.ancestors) if x & self._all_products
        )

    def schedule(self, products: Sequence[int], ahead: int, backlog: int) -> list[Timed]:
        """The core prepares at most `ahead` products. The unit helps it to keep to the `backlog`
        of sums that could be gathered."""
        operations, ancestors, clock = self._operations, self.ancestors, Clock(self._prices)
        order: list[Timed] = []
        left, running = (1 << len(operations)) - 1, 0

        def run(i: int, hidden: bool) -> None:
            nonlocal left, running
            kind, degree = operations[i].kind, len(operations[i].result)
            on_core = hidden or (kind, degree) not in UNIT_CODES
            if on_core and ancestors[i] & running:
                clock.wait()
                running = 0
            clock.run(kind, degree, on_core)
            order.append(Timed(operations[i], on_core))
            left, running = left ^ 1 << i, running if on_core else 1 << i

        def hide(wanted: int, is_due: bool = False) -> None:
            for i in _members(wanted & left & ~self._all_products):
                x, is_ready = operations[i], not ancestors[i] & (left | running)
                if is_ready and clock.hides(x.kind, len(x.result), is_due):
                    run(i, hidden=True)

        for turn, product in enumerate(products):
            hide(ancestors[product], is_due=True)
            hide(self._gathering)
            for later in products[turn + 1 : turn + ahead]:
                hide(ancestors[later])
            unsure = left & self._all_products | running
            due = [i for i in _members(self._gathering & left) if not ancestors[i] & unsure]
            for i in due[: max(0, len(due) - backlog)]:
                for j in _members((ancestors[i] | 1 << i) & left):
                    run(j, hidden=False)
            for i in _members((ancestors[product] | 1 << product) & left):
                run(i, hidden=False)
        while left:
            hide(left, is_due=True)
            if left:
                run(next(iter(_members(left))), hidden=False)
        return order
