"""The sources of patterned and solved operands, on which both `check` and `diff` draw."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from limbsmith.maths.field import Field
from limbsmith.verify.operands.edges import Edges
from limbsmith.verify.operands.steering import Strategy

Source = Callable[[], dict[str, int]]

_ATTEMPTS = 8  # at a solution within range, before the operands are used as they were drawn


def field_anchors(field: Field) -> tuple[int, ...]:
    p, radix, half = field.p, field.radix, (field.p + 1) // 2
    return p, 2 * p, half, radix - p, radix // 2, radix, p * radix, half * radix


def field_edges(field: Field, random: Random) -> Edges:
    return Edges(random, field.word_bits, field_anchors(field))


@dataclass(frozen=True)
class Operands:
    bounds: Mapping[str, int]
    numbers: Sequence[str]  # the operands that are not flags
    edges: Edges

    def independent(self) -> dict[str, int]:
        return {name: self.edges.below(bound) for name, bound in self.bounds.items()}

    def related(self) -> dict[str, int]:
        values, (first, *others) = self.independent(), self.numbers
        return values | {x: self.edges.relative(values[first], self.bounds[x]) for x in others}

    def shifted(self) -> dict[str, int]:
        """Give one operand so few terms that a product is a sum of copies of the other."""
        edges, values = self.edges, self.independent()
        bound, word = self.bounds[name := edges.pick(self.numbers)], edges.word_bits
        places = range(0, bound.bit_length(), edges.pick((word, word, max(1, word // 2))))
        terms = (edges.pick((1, -1)) << edges.pick(places) for _ in range(edges.pick((1, 1, 2, 3))))
        return values | {name: edges.fit(abs(sum(terms)), bound)}

    def solved_by(self, strategies: Iterable[Strategy]) -> list[Source]:
        return [partial(self._solved, strategy) for strategy in strategies]

    def _solved(self, strategy: Strategy) -> dict[str, int]:
        for _ in range(_ATTEMPTS):
            values, name = self.independent(), self.edges.random.choice(self.numbers)
            solution = strategy(name, values)
            if solution is not None and 0 <= solution < self.bounds[name]:
                return values | {name: solution}
        return values
