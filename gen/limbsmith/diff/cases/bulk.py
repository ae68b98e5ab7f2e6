"""The cheapest solved forms of a product, by the thousand.

Drawing a pattern takes Python far longer than solving for it. So here C breeds the patterns, and
many cases share their other factor and its inverse. That leaves one division, product or integer
root for each. Some ripples need several words of a product to fall just so, which takes numbers.
"""

from collections.abc import Iterable, Sequence
from random import Random

import gmpy2

from limbsmith.diff.cases.breeder import Breeder
from limbsmith.diff.cases.polynomials import stored_polynomial
from limbsmith.diff.cases.sources import grids, operand_bounds
from limbsmith.diff.encoding import saturated
from limbsmith.diff.subject import Function
from limbsmith.maths.field import words_for
from limbsmith.verify.operands.edges import Edges

_SHARING = 128  # cases with one form and one other factor
_POOL = 1024  # the latest patterns that Python drew, from which C breeds


class _Goals:
    """Patterned numbers of whole words."""

    def __init__(self, p: int, most: int, random: Random, word_bits: int) -> None:
        limbs = words_for(most, word_bits)
        self.bits, self.edges = word_bits * limbs, Edges(random, word_bits, [p])
        self._encoding = encoding = saturated(1 << self.bits, word_bits, limbs)
        function = Function("", "convert", p, (encoding,), encoding, ())
        self._breeder, self._pool = Breeder(function, random.getrandbits(64), word_bits), b""

    def draw(self, count: int) -> list[int]:
        size = self._encoding.size
        fresh = (
            self.edges.pattern(self.bits).to_bytes(size, "little") for _ in range(1 + count // 32)
        )
        self._pool = (self._pool + b"".join(fresh))[-_POOL * size :]
        bred = self._breeder.breed(self._pool, count)
        return [int.from_bytes(bred[at : at + size], "little") for at in range(0, len(bred), size)]

    def tops(self, count: int, bound: int) -> list[int]:
        """Return numbers below `bound` whose upper words are patterned."""
        word = self.edges.word_bits
        shift = max(0, word * words_for(bound - 1, word) - self.bits)
        return _fitted((x << shift for x in self.draw(count)), bound)


class Bulk:
    def __init__(self, function: Function, random: Random, word_bits: int) -> None:
        self._p, self._random = function.p, random
        self._bounds = list(operand_bounds(function).values())
        products = [c for c, names in stored_polynomial(function) or () if len(names) == 2]
        self._coefficient = sum(products)
        widths = [x[0] for x in grids(function, word_bits) if products and x in ((32,), (64,))]
        self._goals = [_Goals(self._p, max(self._bounds) - 1, random, x) for x in widths]

    def numbers(self, count: int) -> list[Sequence[int]]:
        """Return the operands of that many cases, or of none if the function is no product."""
        rows: list[Sequence[int]] = []
        while self._goals and len(rows) < count:
            goals = self._random.choice(self._goals)
            solve = self._products if len(self._bounds) == 2 else self._squares
            rows += solve(goals, min(_SHARING, count - len(rows)))
        return rows

    def _squares(self, goals: _Goals, count: int) -> list[tuple[int]]:
        """Only the upper half of a square is cheap to solve for."""
        return [(int(gmpy2.isqrt(x)) + 1,) for x in goals.tops(count, self._bounds[0] ** 2)]

    def _products(self, goals: _Goals, count: int) -> list[tuple[int, int]]:
        random, p, radix, (a, b) = self._random, self._p, 1 << goals.bits, self._bounds
        solves_b = random.getrandbits(1) if a == b else a < b
        bound, other_bound = (b, a) if solves_b else (a, b)
        # A large odd factor leaves every goal within reach.
        other = (random.randrange if random.getrandbits(1) else goals.edges.below)(other_bound)
        other = max(other, other_bound - 1 - other, 2) - 1 | 1
        if random.random() < 0.4 or other % p == 0:
            solved = [x // other + 1 for x in goals.tops(count, other * bound)]
        else:
            lower_half, quotient = (other, radix), (-other * gmpy2.invert(p, radix), radix)
            slope, modulus = random.choice((lower_half, quotient, (other * self._coefficient, p)))
            inverse = int(gmpy2.invert(slope, modulus))
            solved = _fitted((x * inverse % modulus for x in goals.draw(count)), bound)
        return [(other, x) for x in solved] if solves_b else [(x, other) for x in solved]


def _fitted(numbers: Iterable[int], bound: int) -> list[int]:
    mask = (1 << bound.bit_length() - 1) - 1
    return [x if x < bound else x & mask for x in numbers]
