"""Finds the program of each kernel that the unit runs."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random
from typing import NamedTuple

from limbsmith.ir.contract import Contract
from limbsmith.ir.fused_contracts import Structure
from limbsmith.isa.dropin import MOST_FRAME, Place, Program
from limbsmith.kernels.dropin.driver import Driver
from limbsmith.kernels.dropin.formulas import run_unit_formula
from limbsmith.kernels.dropin.lowering import Graph, lowered
from limbsmith.kernels.dropin.placement import Twins, placed
from limbsmith.kernels.dropin.schedule import Clock, Prices, Scheduler
from limbsmith.kernels.fused.catalogue import ways_of
from limbsmith.kernels.fused.expressions import Expression, reduced
from limbsmith.maths.ordinary.curve import OrdinaryCurve

# Only the largest frames set a function's stack, so one of n elements counts as n^2 times this
# share of the kernel's time, under fast and under small.
_FRAME_PRICE = {False: 0.00001, True: 0.0002}
_AHEAD, _BACKLOG = (1, 2, 3), (0, 4, 1000)
_SEARCH_STEPS = 12_000  # that the search for a better order of products places, for each way
_MOST_MOVES_PER_PRODUCT = 40
_HOPELESS = 1.03  # a way that starts so far behind the best is not searched


class Candidate(NamedTuple):
    method: str
    program: Program
    cycles: int
    merit: float


def field_program(contract: Contract, driver: Driver) -> Candidate:
    """Return that of a kernel of the field itself."""
    places = {"r": Place(0, 0), "a": Place(1, 0), "high": Place(1, 1), "b": Place(2, 0)}
    a, b, high = (Expression("member", 1, names=(x,)) for x in ("a", "b", "high"))
    stored_as_1 = Expression("constant", 1, value=(pow(driver.field.factor, -1, driver.field.p), 0))
    formulas = {"fp_mul": a * b, "fp_sqr": a * a, "fp_reduce": reduced(a * stored_as_1) + high}
    formulas |= {"fp_add": a + b, "fp_sub": a - b, "fp_neg": -1 * a}
    graph = lowered({("r",): formulas[contract.name]}, places, driver.field, -1, False)
    prices = Prices(driver.field.limbs, driver.fetch_work, {})
    return _Search([], graph, _twins(contract), driver, prices, small=False).best


def fused_programs(
    contract: Contract, structure: Structure, driver: Driver, prices: Prices, small: bool
) -> list[Candidate]:
    """Return the best for each way of the formula, the winner first."""
    beta = -1 if isinstance(structure, OrdinaryCurve) else structure.beta
    places = {
        name: Place(base, i)
        for base, x in enumerate(contract.parameters)
        for i, name in enumerate(x.names)
    }
    searches = [
        _Search(answers, graph, _twins(contract), driver, prices, small)
        for answers, results in ways_of(contract, structure, run_unit_formula)
        for graph in [lowered(results, places, driver.field, beta, True)]
    ]
    least = min(x.best.merit for x in searches)
    for search in searches:
        if search.best.merit <= _HOPELESS * least:
            search.improve()
    return sorted((x.best for x in searches), key=lambda x: x.merit)


def _twins(contract: Contract) -> Twins:
    parameters = contract.parameters
    return {
        i: next(j for j, y in enumerate(parameters) if y is x or contract.may_alias(x, y))
        for i, x in enumerate(parameters)
    }


class _Search:
    """Starts from the formula's own order of products, and moves one at a time."""

    def __init__(
        self,
        answers: Sequence[str],
        graph: Graph,
        twins: Mapping[int, int],
        driver: Driver,
        prices: Prices,
        small: bool,
    ) -> None:
        self._answers, self._graph, self._twins, self._small = answers, graph, twins, small
        self._driver, self._prices, self._scheduler = driver, prices, Scheduler(graph, prices)
        self._products = self._scheduler.products
        self.best, self._policy = min(self._policies(), key=lambda x: x[0].merit)

    def _policies(self) -> Iterator[tuple[Candidate, tuple[int, int]]]:
        for policy in product(_AHEAD, _BACKLOG):
            yield self._candidate(self._products, *policy), policy

    def improve(self) -> None:
        random, count = Random(0), len(self._products)
        moves = min(_SEARCH_STEPS // len(self._graph.operations), _MOST_MOVES_PER_PRODUCT * count)
        for _ in range(moves if count > 2 else 0):
            # Of Random's methods, only this one gives the same numbers in every Python.
            source, target, length = (int(random.random() * x) for x in (count, count, 3))
            products = list(self._products)
            moved = products[source : source + length + 1]
            del products[source : source + length + 1]
            products[target:target] = moved
            if (candidate := self._candidate(products, *self._policy)).merit <= self.best.merit:
                self.best, self._products = candidate, products
        self.best, self._policy = min(self._policies(), key=lambda x: x[0].merit)

    def _candidate(self, products: Sequence[int], ahead: int, backlog: int) -> Candidate:
        order = self._scheduler.schedule(products, ahead, backlog)
        program, clock = placed(self._graph, order, self._twins), Clock(self._prices)
        for step in program.steps:
            if step.waits:
                clock.wait()
            if step.kind != "end":
                clock.run(step.kind, step.degree, step.on_core)
        cycles = clock.core + self._driver.call_cycles(program)
        merit = cycles * (1 + _FRAME_PRICE[self._small] * program.frame**2)
        on_core = sum(x.on_core for x in program.steps) - 1
        steps = f"{len(program.steps) - 1 - on_core} on the unit, {on_core} on the core"
        method = "; ".join(filter(None, [", ".join(self._answers), f"steps: {steps}"]))
        return Candidate(method, program, cycles, merit * (1 + (program.frame > MOST_FRAME)))
