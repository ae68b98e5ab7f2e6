"""Optimal strategies for chains of isogenies (De Feo, Jao and Plût 2014, section 4.2).

From a point of height n, a strategy saves it and goes down by h multiplications, walks the n - h
steps that this multiple gives while mapping the saved point, and then walks the other h.
"""

from dataclasses import dataclass
from functools import cached_property
from math import inf


@dataclass(frozen=True)
class Strategy:
    """For every height up to some length, from 1. Index 0 is unused."""

    costs: tuple[float, ...]
    descents: tuple[int, ...]  # each is the one before, or one more
    below: "Strategy | None" = None  # what it goes on with after saving a point; None: itself

    @property
    def rows(self) -> list["Strategy"]:
        """What is followed with 0, 1, 2 and more points saved. The last serves the rest."""
        return [self, *self.below.rows] if self.below else [self]

    @cached_property
    def most_saved(self) -> int:
        if self.below:
            return len(self.rows)
        saved = [0, 0]
        for height, descent in list(enumerate(self.descents))[2:]:
            saved.append(max(1 + saved[height - descent], saved[descent]))
        return max(saved)


def optimal_strategy(
    steps: int, multiplication: int, image: int, most_saved: int | None = None
) -> Strategy:
    """Return the cheapest at these prices, with the least descent on ties."""
    if most_saved is None:
        return _solved(steps, multiplication, image, None)
    # With no room to save a point, only one step can be taken.
    strategy = _solved(steps, multiplication, image, Strategy((0, 0, *[inf] * steps), ()))
    strategy = Strategy(strategy.costs, strategy.descents)
    for _ in range(most_saved - 1):
        strategy = _solved(steps, multiplication, image, strategy)
    return strategy


def _solved(steps: int, multiplication: int, image: int, below: Strategy | None) -> Strategy:
    """Costs are convex in the height, so the best descent grows by at most one with it."""
    costs: list[float] = [0, 0]
    descents, first = [0, 1], below.costs if below else costs

    def cost(height: int, h: int) -> float:
        return first[height - h] + costs[h] + h * multiplication + (height - h) * image

    for height in range(2, steps + 1):
        best = descents[-1]
        best += best + 1 < height and cost(height, best + 1) < cost(height, best)
        costs.append(cost(height, best))
        descents.append(best)
    return Strategy(tuple(costs), tuple(descents), below)
