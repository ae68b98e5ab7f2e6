"""Addition chains for fixed exponents, as programs over a few slots.

The exponent is cut into terms from a dictionary of short odd windows and long runs of ones. A few
dictionaries are tried, and the cheapest chain that fits the slots wins.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

FEWEST_SLOTS = 2  # the base and the result: the binary method
_MOST_SQUARINGS = 255  # a step's fields are bytes
_WIDEST_WINDOW = 6


@dataclass(frozen=True)
class Step:
    """slot[result] = slot[base]^(2^squarings) * slot[factor], computed in slot[result]."""

    result: int
    base: int
    squarings: int
    factor: int | None


@dataclass(frozen=True)
class Chain:
    """Slot 0 starts with the base of the power, and the last step's result is the power."""

    steps: tuple[Step, ...]

    @property
    def slots(self) -> int:
        return 1 + max(step.result for step in self.steps)

    @property
    def squarings(self) -> int:
        return sum(step.squarings for step in self.steps)

    @property
    def products(self) -> int:
        return sum(step.factor is not None for step in self.steps)


# How each exponent is made, in order: as (base << squarings) + factor, where factor may be 0.
_Recipes = dict[int, tuple[int, int, int]]


def addition_chain(exponent: int, slots: int) -> Chain:
    """Return a short chain for `exponent` >= 1 in at most `slots` >= FEWEST_SLOTS slots."""
    if exponent == 1:
        return Chain((Step(0, 0, 0, None),))
    bits = f"{exponent:b}"
    chains = (
        _assign_slots(_recipes(bits, window, runs, usable), exponent)
        for window in range(1, min(_WIDEST_WINDOW, slots.bit_length()) + 1)
        for runs, usable in _run_choices(bits, window)
    )
    # A square costs about 0.8 products. Each step also takes room in the table.
    return min(
        (chain for chain in chains if chain.slots <= slots),
        key=lambda chain: (4 * chain.squarings + 5 * chain.products, len(chain.steps)),
    )


def _run_choices(bits: str, window: int) -> Iterator[tuple[list[int], list[int]]]:
    """Yield the lengths of the runs to build, each from the one before, and those to keep."""
    yield [], []
    lengths = [len(run) for run in bits.split("0")]
    # The leading run's squarings are needed anyway. Any other's are extra, so a part may do better.
    for longest in sorted({lengths[0], 8, 16, 32, 64}):
        if not window < longest <= max(lengths):
            continue
        ladder = [1]
        for bit in f"{longest:b}"[1:]:
            ladder += [2 * ladder[-1]] + [2 * ladder[-1] + 1] * int(bit)
        yield ladder, ladder
        yield ladder, [longest]
        # With few slots, keep one more run: one that fits into the most that is left over.
        left_over = max(length % longest for length in lengths)
        for middle in [length for length in ladder if window < length <= left_over][-3:]:
            yield ladder, [middle, longest]


def _recipes(bits: str, window: int, ladder: list[int], usable: list[int]) -> _Recipes:
    recipes: _Recipes = {2: (1, 1, 0)}
    for odd in range(3, 1 << window, 2):
        recipes[odd] = (odd - 2, 0, 2)
    for short, long in pairwise(ladder):
        added = long - short
        recipes.setdefault((1 << long) - 1, ((1 << short) - 1, added, (1 << added) - 1))

    longest_first = [length for length in reversed(usable) if length > window]
    value = done = 0
    while (start := bits.find("1", done)) >= 0:
        zero = bits.find("0", start)
        ones = (len(bits) if zero < 0 else zero) - start
        width = next((length for length in longest_first if length <= ones), 0)
        end = start + (width or len(bits[start : start + window].rstrip("0")))
        term = int(bits[start:end], 2)
        longer = (value << end - done) + term
        if value:
            recipes.setdefault(longer, (value, end - done, term))
        value, done = longer, end
    if done < len(bits):
        recipes.setdefault(value << len(bits) - done, (value, len(bits) - done, 0))
    return recipes


def _assign_slots(recipes: _Recipes, exponent: int) -> Chain:
    """Drop what the exponent does not need, and reuse each slot once its value is dead."""
    needed = {exponent}
    program: list[tuple[int, int, int, int, bool, bool]] = []
    for value, (base, squarings, factor) in reversed(recipes.items()):
        if value in needed:
            # The squarings overwrite the result before the factor is read.
            base_dies = base not in needed and base != factor
            factor_dies = factor != 0 and factor not in needed
            program.append((value, base, squarings, factor, base_dies, factor_dies))
            needed.update((base, factor))

    slot_of, free, used = {1: 0}, list[int](), 1
    steps: list[Step] = []
    for value, base, squarings, factor, base_dies, factor_dies in reversed(program):
        source = slot_of[base]
        if base_dies:
            result = source
        elif free:
            result = free.pop()
        else:
            result, used = used, used + 1
        slot_of[value] = result
        while squarings > _MOST_SQUARINGS:
            steps.append(Step(result, source, _MOST_SQUARINGS, None))
            source, squarings = result, squarings - _MOST_SQUARINGS
        steps.append(Step(result, source, squarings, slot_of.get(factor)))
        if factor_dies:
            free.append(slot_of[factor])
    return Chain(tuple(steps))
