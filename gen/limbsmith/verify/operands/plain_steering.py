"""Solved operands for the reductions of plain form: Barrett's, and the folds of a sparse prime.

A folder's field does not say which of them it has, so a sparse prime gets the operands of both.
"""

from collections.abc import Mapping
from itertools import pairwise
from math import isqrt

import gmpy2

from limbsmith.ir.contract import Output, evaluate
from limbsmith.maths.field import Field, digits
from limbsmith.maths.sparse import Fold, fold_schedule, is_sparse, nearest_power, signed_bits
from limbsmith.verify.operands.edges import Edges
from limbsmith.verify.operands.partial_products import rippling_multiplier
from limbsmith.verify.operands.steering import Steering, Strategy, nearest_multiple


def _pieces(t: int, fold: Fold, field: Field) -> list[tuple[int, int]]:
    """Return what the fold takes from the top of t, each piece with its factor."""
    above, last = t >> fold.bits, len(fold.factors) - 1
    pieces = (*digits(above, field.word_bits, last), above >> last * field.word_bits)
    return list(zip(pieces, fold.factors, strict=True))


def _folded(t: int, fold: Fold, field: Field) -> int:
    moved = sum(piece * factor for piece, factor in _pieces(t, fold, field))
    return t % (1 << fold.bits) + fold.bias * field.p + moved


class PlainSteering(Steering):
    """For a kernel that reduces t, a product or a double-length number, modulo p."""

    def __init__(
        self, output: Output, bounds: Mapping[str, int], field: Field, edges: Edges
    ) -> None:
        super().__init__(output, bounds, field, edges)
        self._power = nearest_power(field.p)
        self._inverse = int(gmpy2.invert(field.p, field.radix))
        orders = ((False, False), (True, False), (False, True)) if is_sparse(field.p) else ()
        schedules = (fold_schedule(field.p, self._most, field.word_bits, *x) for x in orders)
        self._schedules = [folds for folds in schedules if folds]

    def strategies(self) -> list[Strategy]:
        found = [*super().strategies(), self.near_multiple, self.remainder, self.whole_quotient]
        folding = [self.after_fold, self.folded_part] * 2 + [
            self.overflowing_fold,
            self.within_fold,
        ]
        return found + (folding if self._schedules else [self.partial_product] * 2)

    def near_multiple(self, name: str, values: dict[str, int]) -> int | None:
        """Put t just beside a multiple of p, where a quotient falls short and a last fold carries.

        The distance has the size of c or of c^2, for p = 2^k - c, or any size.
        """
        pick, random, p = self._edges.pick, self._random, self._field.p
        c_bits = abs((1 << self._power) - p).bit_length()
        bits = pick((c_bits, 2 * c_bits, random.randrange(self._bits))) + random.randrange(-2, 4)
        distance = random.getrandbits(max(0, min(bits, p.bit_length() - 1)))
        return self._with_residue(name, values, pick((distance, distance, -1 - distance)))

    def remainder(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of the value before the final subtractions, if it is p or 2p too large."""
        p = self._field.p
        start = self._edges.pick((p, p, p, 2 * p))
        # The less the result, the likelier it is that the estimated quotient falls short.
        span = p >> self._edges.pick((0, 2, self._random.randrange(p.bit_length())))
        goal = start - start % (1 << span.bit_length()) + self._edges.pattern(span.bit_length())
        return self._with_residue(name, values, goal)

    def whole_quotient(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of t / p, or of the low words of the multiple of p that is subtracted."""
        edges, p = self._edges, self._field.p
        bound = self._reach(name, values) // p + 1
        if self._random.getrandbits(1):
            q = edges.below(bound)
        else:
            q = edges.fit(edges.pattern(self._bits) * self._inverse % self._field.radix, bound)
        return self._near(name, values, q * p + edges.below(p))

    def partial_product(self, name: str, values: dict[str, int]) -> int | None:
        """Make a carry ripple within q p, or within the product with 1 / p that estimates q."""
        random, p, n, word = self._random, self._field.p, self._field.limbs, self._field.word_bits
        values |= {x: max(values[x], b - 1 - values[x]) for x, b in self._bounds.items()}
        t = random.randint(0, self._reach(name, values))
        if random.randrange(3):
            q = rippling_multiplier(t // p, p, range(n), self._edges)
            # With a large remainder, the estimate is seldom short.
            return self._near(name, values, q * p + p // 2)
        skipped, reciprocal = word * (n - 1), (self._field.radix**2 << word) // p
        top = rippling_multiplier(t >> skipped, reciprocal, range(n, 2 * n + 2), self._edges)
        return self._near(name, values, top << skipped | random.getrandbits(skipped))

    def after_fold(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of the low words of what one fold leaves for the next.

        In a product, the top of that value is a guess, so the lowest words may miss the pattern.
        """
        folds = self._edges.pick(self._schedules)
        if self._random.getrandbits(1):
            values |= {x: self._random.randrange(bound) for x, bound in self._bounds.items()}
        value = t = evaluate(self._output.value, values)
        for fold in folds[: self._edges.pick((1, self._random.randint(1, len(folds))))]:
            value = _folded(value, fold, self._field)
        goal = value >> fold.bits << fold.bits | self._edges.pattern(fold.bits)
        if self._random.getrandbits(1):
            # A run of ones or zeros, along which the next fold's carry or borrow travels.
            run = self._field.word_bits * self._random.randint(1, self._field.limbs)
            goal = (value >> run << run) - self._random.getrandbits(1)
        if self._product:
            return self._solve_mod_p(name, values, goal, largest=False)
        return t >> folds[0].bits << folds[0].bits | (t + goal - value) % (1 << folds[0].bits)

    def overflowing_fold(self, name: str, values: dict[str, int]) -> int | None:
        """Let a late fold just overflow, and leave an edge along which the next one carries."""
        edges, random, word = self._edges, self._random, self._field.word_bits
        fold = edges.pick(edges.pick(self._schedules)[-3:])
        excess = fold.bound % (1 << fold.bits) >> edges.pick((0, 1, 4))
        if random.getrandbits(1):
            goal = edges.below(excess + 1)
        else:
            words = excess.bit_length() // word
            run = word * edges.pick((words, random.randint(0, words)))
            goal = (random.randint(0, excess) >> run << run) - random.getrandbits(1)
        values |= {x: random.randrange(bound) for x, bound in self._bounds.items()}
        return self._with_residue(name, values, goal + (1 << fold.bits))

    def within_fold(self, name: str, values: dict[str, int]) -> int | None:
        """Make a carry ripple through a fold's sum while some of its terms are still to come."""
        edges, random, word = self._edges, self._random, self._field.word_bits
        folds = edges.pick(self._schedules)
        *earlier, fold = folds[: random.randint(min(len(folds), 1 + self._product), len(folds))]
        kept = word * edges.pick((1, 1, 2)) + 2
        for x, bound in self._bounds.items():
            # Only a product near its limit leaves a full top for a later fold.
            values[x] = bound - 1 - random.randint(0, bound - 1 >> edges.pick((0, kept, kept)))
        value = t = evaluate(self._output.value, values)
        for done in earlier:
            value = _folded(value, done, self._field)
        total, pieces = _folded(value, fold, self._field), _pieces(value, fold, self._field)
        terms = [sign * x << shift for x, c in pieces for sign, shift in signed_bits(c)]
        doubt = edges.pick((0, 0, 0.5))  # as a rule, the subtractions come last
        waiting = sum(x for x in terms if random.random() < (1 - doubt if x < 0 else doubt))
        end = edges.pick((fold.bits, word * random.randint(1, self._field.limbs)))
        noise = random.getrandbits(word * random.randint(0, end // word // 2))
        goal = ((total - waiting >> end) + random.getrandbits(1) << end) + noise + waiting
        if not self._product:
            return t >> folds[0].bits << folds[0].bits | (t + goal - total) % (1 << folds[0].bits)
        if self._square or not (window := self._bounds[name] >> kept):
            return self._solve_mod_p(name, values, goal, largest=True)
        # The top of the operand stays, and with it the terms' upper words.
        start, slope = max(0, values[name] - window), self._line(name, values)[0]
        return start + nearest_multiple(slope, goal - slope * start, self._field.p, window)

    def folded_part(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of c times the top that the first fold takes, or the second."""
        edges, random, word = self._edges, self._random, self._field.word_bits
        folds = edges.pick(self._schedules)[: random.randint(1, 2)]
        if random.getrandbits(1):
            # Only a product near its limit leaves a full top for the second fold.
            values |= {x: b - 1 - random.randrange(min(b, 256)) for x, b in self._bounds.items()}
        most = self._reach(name, values) >> folds[0].bits
        for fold, following in pairwise(folds):
            most = (most * abs(fold.factors[0]) + (1 << fold.bits)) >> following.bits
        c = abs(folds[-1].factors[0])
        if random.getrandbits(1):
            top = edges.below(most * c + 1) // c + random.getrandbits(1)
        else:
            zeros = (c & -c).bit_length() - 1
            modulus = 1 << word * random.randint(1, max(1, most.bit_length() // word))
            low = (edges.pattern(self._bits) >> zeros) * int(gmpy2.invert(c >> zeros, modulus))
            top = edges.fit(random.randint(0, most) // modulus * modulus + low % modulus, most + 1)
        if len(folds) == 2:
            top = (top << folds[1].bits) // abs(folds[0].factors[0]) + 1
        return self._near(name, values, top << folds[0].bits | edges.pattern(folds[0].bits))

    def _reach(self, name: str, values: dict[str, int]) -> int:
        """Return the most that t can be made by this operand alone."""
        return self._at(name, self._bounds[name] - 1, values)

    def _near(self, name: str, values: dict[str, int], goal: int) -> int | None:
        """Make t equal `goal`: a product, in its upper words."""
        if self._square:
            return isqrt(goal) + self._random.getrandbits(1)
        slope = self._line(name, values)[0]
        return goal // slope + self._product * self._random.getrandbits(1) if slope else None

    def _with_residue(self, name: str, values: dict[str, int], goal: int) -> int | None:
        if self._random.getrandbits(1):
            # A large t leaves the most to fold, and the largest error in a quotient.
            values |= {x: max(values[x], b - 1 - values[x]) for x, b in self._bounds.items()}
        return self._solve_mod_p(name, values, goal, largest=not self._random.getrandbits(2))
