"""Strategies, against Fishbein's thesis (Waterloo 2014, table 2.2) and a full search."""

from functools import cache
from math import inf

import pytest

from limbsmith.maths.isogeny.chain_plan import chain_plan, longest_chains
from limbsmith.maths.isogeny.strategies import optimal_strategy


def walk(strategy, height):
    """Return the descents of a whole chain, in the order in which they are taken."""
    taken, waiting = [], [(strategy, height)]
    while waiting:
        strategy, height = waiting.pop()
        if height > 1:
            taken.append(descent := strategy.descents[height])
            waiting += (strategy, descent), (strategy.below or strategy, height - descent)
    return taken


def walked(descents, steps):
    """Return the images, the multiplications and the most saved points of a whole chain."""
    descents, heights, height = iter(descents), [], steps
    images = multiplications = most = 0
    for _ in range(steps):
        while height > 1:
            heights.append(height)
            descent = next(descents)
            height, multiplications = height - descent, multiplications + descent
        images, most = images + len(heights), max(most, len(heights))
        heights = [x - 1 for x in heights]
        height = heights.pop() if heights else 0
    assert height == 0 and next(descents, None) is None
    return images, multiplications, most


@pytest.mark.parametrize(
    ("steps", "multiplication", "image", "images", "multiplications", "cost"),
    [
        (514, 46, 28, 2741, 1995, 168518),
        (323, 102, 56, 1610, 1151, 207562),
        (257, 92, 68, 1166, 921, 164020),
    ],
)
def test_the_table_of_the_thesis(steps, multiplication, image, images, multiplications, cost):
    strategy = optimal_strategy(steps, multiplication, image)
    assert strategy.costs[steps] == cost
    assert walked(walk(strategy, steps), steps) == (images, multiplications, strategy.most_saved)


def test_ties_go_to_the_least_descent():
    strategy = optimal_strategy(7, 102, 56)
    assert (strategy.costs[7], walk(strategy, 7)) == (1534, [3, 2, 1, 1, 1, 1])


@pytest.mark.parametrize("prices", [(1, 1), (102, 56), (3, 40), (50, 1)])
@pytest.mark.parametrize("room", [1, 2, 3, 5, None])
def test_no_strategy_with_that_room_is_cheaper(prices, room):
    multiplication, image = prices

    @cache
    def least(n, room):
        if n == 1 or room == 0:
            return 0 if n == 1 else inf
        return min(
            least(n - h, room and room - 1) + least(h, room) + h * multiplication + (n - h) * image
            for h in range(1, n)
        )

    strategy = optimal_strategy(40, *prices, room)
    for n in range(1, 41):
        images, multiplications, most = walked(walk(strategy, n), n)
        assert images * image + multiplications * multiplication == least(n, room)
        assert strategy.costs[n] == least(n, room) and most <= (room or strategy.most_saved)


def test_the_plan_follows_the_kernels_and_saves_fewer_points_when_small():
    p = 2**216 * 3**137 - 1
    costs = {"fp_add": 1, "fp_wide_sub": 2, "fp_mul": 20, "fp_mul_wide": 11, "fp_reduce": 9}
    fast, small = (chain_plan(p, costs, small) for small in (False, True))
    dearer = chain_plan(p, costs | {"xz_image4": 5000}, False)

    assert longest_chains(p) == {3: 137, 4: 108}
    assert small.saved < fast.saved
    assert dearer.strategies[4].descents[108] > fast.strategies[4].descents[108]
