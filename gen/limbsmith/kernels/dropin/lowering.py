"""Turns a formula into operations that the unit or the core can do, on numbered elements of Fp.

The unit reduces every product, so a formula's wide values are ordinary ones here.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from limbsmith.isa.dropin import CONSTANTS, SELECTS, Kind, Place, unit_cycles
from limbsmith.kernels.fused.expressions import Expression
from limbsmith.maths.field import Field
from limbsmith.maths.fp2 import Pair
from limbsmith.maths.signed_digits import cheapest_digits

Run = range  # the one or two elements of a value, which lie side by side
Terms = Sequence[tuple[int, Run]]  # a sum of multiples


class Operation(NamedTuple):
    kind: Kind
    result: Run
    operands: tuple[Run, ...]


@dataclass
class Graph:
    operations: list[Operation] = field(default_factory=list)  # each after those that it needs
    values: list[Run] = field(default_factory=list)  # all that operations write
    given: dict[int, Place] = field(default_factory=dict)  # constants count from 0 here
    constants: list[int] = field(default_factory=list)
    outputs: dict[Place, Run] = field(default_factory=dict)
    elements: int = 0

    def fresh(self, degree: int) -> Run:
        self.elements += degree
        return range(self.elements - degree, self.elements)

    def new_value(self, degree: int) -> Run:
        self.values.append(self.fresh(degree))
        return self.values[-1]


def lowered(
    results: Mapping[tuple[str, ...], Expression],
    places: Mapping[str, Place],
    layout: Field,
    beta: int,
    copies_constants: bool,
) -> Graph:
    """Without `copies_constants` the driver stages them, during which the unit is idle."""
    lowering = _Lowering(results.values(), places, layout, beta, copies_constants)
    for x in sorted(lowering.uses, key=lambda x: x.age):
        if x.kind == "product":
            lowering.value(x)
    graph = lowering.graph
    graph.outputs = {places[names[0]]: lowering.value(x) for names, x in results.items()}
    return graph


def _halves(x: Run) -> tuple[Run, Run]:
    return x[:1], x[1:]


def _digits(k: int) -> Sequence[int]:
    return [d if k > 0 else -d for d in cheapest_digits(abs(k), 1, 1)]


def _additions(factors: Iterable[int]) -> int:
    rows = [_digits(k) for k in factors if k]
    return max(map(len, rows)) + sum(d != 0 for row in rows for d in row) - 2


class _Lowering:
    def __init__(
        self,
        results: Iterable[Expression],
        places: Mapping[str, Place],
        layout: Field,
        beta: int,
        copies_constants: bool,
    ) -> None:
        self.graph, self.uses = Graph(), Counter[Expression]()
        self._places, self._field, self._beta = places, layout, beta
        self._copies_constants = copies_constants
        self._values: dict[Expression, Run] = {}
        self._known: dict[tuple[Kind, tuple[Run, ...]], Run] = {}
        waiting = list(results)
        while waiting:
            self.uses[x := waiting.pop()] += 1
            waiting += x.operands if self.uses[x] == 1 else ()

    def value(self, x: Expression) -> Run:
        if x not in self._values:
            self._values[x] = self._lower(x)
        return self._values[x]

    def _lower(self, x: Expression) -> Run:
        if x.kind == "member":
            run = self.graph.fresh(x.degree)
            self.graph.given |= zip(run, (self._places[name] for name in x.names), strict=True)
            return run
        if x.kind == "constant" or not x.operands:
            return self._constant(x.value[: x.degree])
        if x.kind == "sum":
            return self._sum(list(map(self._term, x.factors, x.operands)))
        operands = list(map(self.value, x.operands))
        if x.kind == "reduction":
            return operands[0]
        if x.kind == "product":
            return self._product(*operands)
        if x.kind == "half":
            return self._product(operands[0], self._constant([(self._field.p + 1) // 2]))
        a, b, condition = operands
        kind = next(x for x, base in SELECTS.items() if base == self.graph.given[condition[0]].base)
        result = self.graph.new_value(x.degree)
        for i in range(x.degree):
            self._emit(kind, a[i : i + 1], b[i : i + 1], into=result[i : i + 1])
        return result

    def _emit(self, kind: Kind, *operands: Run, into: Run | None = None) -> Run:
        if not into and (kind, operands) in self._known:
            return self._known[kind, operands]
        self._known[kind, operands] = result = into or self.graph.new_value(len(operands[0]))
        self.graph.operations.append(Operation(kind, result, operands))
        return result

    def _constant(self, parts: Sequence[int]) -> Run:
        graph, stored = self.graph, list(map(self._field.stored, parts))
        at = next(
            (i for i in range(len(graph.constants)) if graph.constants[i:][: len(parts)] == stored),
            len(graph.constants),
        )
        graph.constants[at : at + len(parts)] = stored
        run = graph.fresh(len(parts))
        graph.given |= {x: Place(CONSTANTS, at + i) for i, x in enumerate(run)}
        if not self._copies_constants:
            return run
        copy = graph.new_value(len(parts))
        for i in range(len(parts)):
            self._emit("copy", run[i : i + 1], into=copy[i : i + 1])
        return copy

    def _product(self, a: Run, b: Run) -> Run:
        if len(a) == 1 or (len(b) == 2 and self._beta == -1):
            return self._emit("sqr", a) if a == b and len(a) == 2 else self._emit("mul", a, b)
        result = self.graph.new_value(2)
        (a0, a1), (b0, b1), (r0, r1) = map(_halves, (a, b, result))
        if not b1:
            self._emit("mul", a0, b, into=r0)
            self._emit("mul", a1, b, into=r1)
        elif a == b:  # (a0 + a1)(a0 + beta a1) - (1 + beta) t + 2 t i, for t = a0 a1
            t = self._emit("mul", a0, a1)
            twisted = self._sum([(1, a0), self._multiple(self._beta, a1)])
            both = self._emit("mul", self._emit("add", a0, a1), twisted)
            self._sum([(1, both), self._multiple(-1 - self._beta, t)], r0)
            self._emit("add", t, t, into=r1)
        else:
            low, high = self._emit("mul", a0, b0), self._emit("mul", a1, b1)
            both = self._emit("mul", self._emit("add", a0, a1), self._emit("add", b0, b1))
            self._sum([(1, low), self._multiple(self._beta, high)], r0)
            self._sum([(1, both), (-1, self._emit("add", low, high))], r1)
        return result

    def _pays(self, additions: int, products: int) -> bool:
        """Whether so many additions in Fp are quicker than so many products."""
        words = self._field.limbs
        return additions * unit_cycles("add", 1, words) <= products * unit_cycles("mul", 1, words)

    def _multiple(self, k: int, x: Run) -> tuple[int, Run]:
        """Return a term whose factor additions can apply."""
        if self._pays(_additions([k]), 2):  # the core may hide them, but not a product
            return k, x
        return 1, self._product(x, self._constant([k]))

    def _term(self, factor: Pair, x: Expression) -> tuple[int, Run]:
        k0, k1 = factor
        if not k1:
            # A multiple that nothing else uses shares its doublings with the other terms.
            if x.kind == "sum" and len(x.operands) == 1 and self.uses[x] == 1:
                return self._term((k0 * x.factors[0][0], k0 * x.factors[0][1]), x.operands[0])
            return self._multiple(k0, self.value(x))
        a0, a1 = _halves(a := self.value(x))
        rows = (k0, k1 * self._beta), (k1, k0)
        if not self._pays(sum(map(_additions, rows)), 6):
            return 1, self._product(a, self._constant(factor))
        result = self.graph.new_value(2)
        for row, part in zip(rows, _halves(result), strict=True):
            self._sum(list(zip(row, (a0, a1), strict=True)), part)
        return 1, result

    def _sum(self, terms: Terms, into: Run | None = None) -> Run:
        """Horner's rule on the signed digits of all factors at once."""
        rows = [(_digits(k), x) for k, x in terms if k]
        moves: list[tuple[int, Run | None]] = []  # None stands for the sum so far
        for bit in reversed(range(max(len(row) for row, _ in rows))):
            column = [(row[bit], x) for row, x in rows if bit < len(row) and row[bit]]
            moves += [(1, None)] * bool(moves) + sorted(column, key=lambda move: -move[0])
        sign, total = moves[0]
        assert total
        if sign < 0 and (added := [(k, x) for k, x in terms if k > 0]):
            taken = self._sum([(-k, x) for k, x in terms if k < 0])
            return self._emit("sub", self._sum(added), taken, into=into)
        if sign < 0:
            total = self._emit("sub", total, total)
        else:
            del moves[0]
        for i, (sign, x) in enumerate(moves, 1):
            kind: Kind = "add" if sign > 0 else "sub"
            total = self._emit(kind, total, x or total, into=into if i == len(moves) else None)
        return self._emit("copy", total, into=into) if into and not moves else total
