"""Operands that are solved for, so that the edge lies in a result or in a value on the way to it.

Patterned operands alone leave a product's words, the Montgomery quotient and the result looking
random, and the carries among those words untested.
"""

import operator
from collections.abc import Callable, Mapping
from math import isqrt

import gmpy2

from limbsmith.ir.contract import Output, evaluate
from limbsmith.maths.field import Field, digits
from limbsmith.verify.operands.edges import Edges
from limbsmith.verify.operands.roots import root_mod_power_of_two, root_mod_prime

# Is given an operand's name and all operands; returns a new value for that one, or None.
Strategy = Callable[[str, dict[str, int]], int | None]


def nearest_multiple(slope: int, goal: int, p: int, bound: int) -> int:
    """Return x below `bound` for which slope x mod p is within about p / bound of `goal`.

    Euclid's algorithm gives ever longer steps in x that move the product ever less.
    """
    x = bound // 2
    error = (goal - slope * x) % p
    (last_move, last_step), (move, step) = (p, 0), (slope % p, 1)
    while move and 0 <= (moved := x + error // move * step) < bound and abs(step) < bound:
        x, error, quotient = moved, error % move, last_move // move
        last_move, last_step, move, step = move, step, last_move % move, last_step - quotient * step
    return x


class Steering:
    """The output's polynomial must be linear in each operand, or the square of one."""

    def __init__(
        self, output: Output, bounds: Mapping[str, int], field: Field, edges: Edges
    ) -> None:
        self._output, self._bounds, self._field = output, bounds, field
        self._edges, self._random = edges, edges.random
        self._square = any(len(set(names)) < len(names) for _, names in output.value)
        # A conversion into Montgomery form is a product with a constant.
        self._product = any(len(x) > 1 or (x and abs(c) > 2) for c, x in output.value)
        self._montgomery = field.montgomery and output.scale == field.radix
        self._most = max(
            evaluate(output.value, {x: b - 1 for x, b in bounds.items()}), *bounds.values()
        )
        self._bits = field.limbs * field.word_bits

    def strategies(self) -> list[Strategy]:
        found: list[Strategy] = [self.whole_value]
        if self._product:
            found += [self.low_half] + [self.window] * (not self._montgomery)
        if self._output.modulus == self._field.p and self._most > self._field.radix:
            found.append(self.result)
        if self._montgomery:
            found += [self.result, self.quotient, self.column, self.round, self.low_round]
            # Halfwords, which only 32-bit cores multiply, make twice as many columns.
            found += [self.column] * (self._field.word_bits == 32)
            found += [self.mid_round] * (len(self._bounds) == 2)
        elif not self._product:
            found.append(self.ripple)
        return found

    def whole_value(self, name: str, values: dict[str, int]) -> int | None:
        """Make the unreduced value an edge, or its correction; of a product, the upper words."""
        random, output = self._random, self._output
        if self._product or self._montgomery:
            most = self._most if self._square else self._at(name, self._bounds[name], values)
            goal = self._edges.below(most + 1)
        else:
            correction = random.choice((output.ensures.below, output.ensures.below, self._field.p))
            goal = (
                output.scale * self._edges.below(output.ensures.below)
                + random.choice((-1, 0, 1)) * correction
            )
        if self._square:
            return isqrt(goal) + random.getrandbits(1)
        slope, rest = self._line(name, values)
        return (goal - rest) // slope + self._product * random.getrandbits(1) if slope else None

    def ripple(self, name: str, values: dict[str, int]) -> int | None:
        """Make the sum, or its correction, end in a run of zeros or ones that a carry crossed."""
        random, pick, word = self._random, self._edges.pick, self._field.word_bits
        below, p = self._output.ensures.below, self._field.p
        top = (below.bit_length() - 1) // word
        end = word * pick((top, random.randint(0, top)))
        start = pick((0, word * random.randint(0, end // word)))
        goal = (random.randrange(below) >> end << end) + random.getrandbits(start) * pick((1, -1))
        slope, rest = self._line(name, values)
        return (goal - random.getrandbits(1) + pick((0, below, -below, -p)) - rest) // slope

    def low_half(self, name: str, values: dict[str, int]) -> int | None:
        return self._solve_low(name, values, self._edges.pattern(self._bits))

    def window(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of a product's words across its middle, or at both of its ends."""
        edges, bound, word = self._edges, self._bounds[name], self._field.word_bits
        cut = word * self._random.randint(1, self._field.limbs)
        if self._square or self._random.getrandbits(1):
            low, high = self.low_half(name, values), self.whole_value(name, values)
            if low is None or high is None:
                return None
            return edges.fit(high >> cut << cut | low % (1 << cut), bound)
        values |= {x: self._random.randrange(b) for x, b in self._bounds.items()}
        top = bound.bit_length() // word * word + cut
        return nearest_multiple(self._line(name, values)[0], edges.pattern(top), 1 << top, bound)

    def quotient(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of m, the multiple of p that a Montgomery reduction adds."""
        return self._solve_low(name, values, -self._edges.pattern(self._bits) * self._field.p)

    def column(self, name: str, values: dict[str, int]) -> int | None:
        """Make one column of m p, summed in words or halfwords, just overflow two digits.

        The column's last term then carries, however small that digit of p is.
        """
        p, pick = self._field.p, self._edges.pick
        digit = self._field.word_bits // pick((1, 2, 2))
        column = pick(range(self._bits // digit))
        # Some columns overflow only if every digit of m is large, so set the top bits of each.
        tops = (1 << digit) - (1 << digit - pick((0, 1, 3, 6)))
        m = self._random.getrandbits(self._bits) | self._field.radix // ((1 << digit) - 1) * tops
        m = m & ~7 | -p % 8  # as it is for a square, which is 1 mod 8
        # Each digit of m adds its multiple of the digits of p that reach no further than `column`.
        rows = [
            p << at & (1 << digit * (column + 1)) - 1 for at in range(0, digit * column + 1, digit)
        ]
        factors = digits(m, digit, column + 1)
        total = sum(map(operator.mul, rows, factors))
        if digit * column % self._field.word_bits == 0 and digit < self._field.word_bits:
            # A whole word of the product joins this column, and its upper half is free.
            at = digit * (column + 1)
            upper = (-total >> at) % (1 << digit)
            goal = -m * p & ~((1 << digit) - 1 << at) | upper << at
            if self._random.getrandbits(2):
                return self._solve_low(name, values, goal)
        for i in self._random.sample(range(len(rows)), len(rows)):
            shortfall = (factors[i] * rows[i] - total) % (1 << digit * (column + 2))
            if (factor := -(-shortfall // rows[i])) >> digit == 0:
                return self._solve_low(name, values, -(m + (factor - factors[i] << digit * i)) * p)
        return None

    def low_round(self, name: str, values: dict[str, int]) -> int | None:
        """As `round`, for a reduction that works on the lower half and adds the upper one last."""
        bits = self._random.randrange(self._field.limbs) * self._field.word_bits
        added = self._edges.pattern(bits) * self._field.p
        return self._solve_low(name, values, (self._edges.pattern(self._bits) << bits) - added)

    def result(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of the result, or of the value before the final subtraction of p."""
        p, radix = self._field.p, self._field.radix
        reach = min(2 * p, p + self._most // radix + 1)
        start, end = (
            self._edges.pick(((0, p), (0, reach), (p, reach))) if self._montgomery else (0, p)
        )
        goal = start + self._edges.below(end - start)
        if self._montgomery and not self._product:
            # (a + m p) / radix = goal, exactly.
            least, most = (
                max(0, (goal * radix - self._most) // p + 1),
                min(radix - 1, goal * radix // p),
            )
            if least > most:
                return None
            m = self._edges.fit(self._edges.pattern(self._bits), most + 1)
            return goal * radix - p * (m if m >= least else self._random.randint(least, most))
        if goal >= p:
            # Only a large product leaves a value of p or more.
            for other, bound in self._bounds.items():
                values[other] = max(values[other], bound - 1 - values[other])
        return self._solve_mod_p(name, values, goal * self._output.scale, largest=goal >= p)

    def round(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of the running sum after some of the rounds of a Montgomery reduction."""
        p, edges = self._field.p, self._edges
        bits = self._random.randint(1, self._field.limbs) * self._field.word_bits
        mask = (1 << bits) - 1
        if not self._product:
            # Reduction alone: a + m p = goal, where m has only the words found so far.
            return (edges.below(self._most >> bits or 1) << bits) - edges.pattern(bits) * p
        if self._square:
            # The low words of a fix m. Its upper words then set those of a^2 + m p.
            low = values[name] & mask
            added = (-low * low * int(gmpy2.invert(p, mask + 1)) & mask) * p
            return isqrt(max(0, edges.below(self._most + 1) - added)) & ~mask | low
        # Interleaved: only the low words of the other factor have been used.
        partial = {x: value & mask for x, value in values.items()}
        if len(values) == 1:
            if not (used := self._line(name, values)[0] & mask) % p:
                return None
            return int((edges.below(2 * p) << bits) * gmpy2.invert(used, p) % p)
        return self._solve_mod_p(name, partial, edges.below(2 * p) << bits, largest=False)

    def mid_round(self, name: str, values: dict[str, int]) -> int | None:
        """Make an edge of an interleaved product's running sum, between a row and its reduction."""
        p, word, edges = self._field.p, self._field.word_bits, self._edges
        (other,) = values.keys() - {name}
        bits = word * self._random.randrange(self._field.limbs)
        mask, goal = (1 << bits) - 1, edges.pattern(self._bits)
        a, b = (self._random.randrange(self._bounds[x]) for x in (other, name))
        if self._random.getrandbits(1):
            # The upper words of a leave m alone, and set the lower words of the sum.
            b |= 1
            used, low = b & (mask + 1 << word) - 1, a & mask
            m = -low * used * int(gmpy2.invert(p, 2 * mask + 2)) & mask
            high = (goal - (low * used + m * p >> bits)) * int(
                gmpy2.invert(used, self._field.radix)
            )
            a = edges.fit((high << bits | low) % self._field.radix, self._bounds[other])
        else:
            # The words of b that were already used set the upper words of the sum.
            earlier = (goal - a * (b >> bits & (1 << word) - 1)) % (
                1 << p.bit_length() // word * word
            )
            b = b & ~mask | nearest_multiple(
                a * int(gmpy2.invert(mask + 1, p)), earlier, p, mask + 1
            )
        values[other] = a
        return b

    def _at(self, name: str, value: int, values: Mapping[str, int]) -> int:
        return evaluate(self._output.value, {**values, name: value})

    def _line(self, name: str, values: Mapping[str, int]) -> tuple[int, int]:
        rest = self._at(name, 0, values)
        return self._at(name, 1, values) - rest, rest

    def _solve_low(self, name: str, values: dict[str, int], goal: int) -> int | None:
        """Make the value equal `goal` in its low words: all that its range leaves free."""
        bits = self._bits
        if self._square:
            # A square is a power of 4 times 1 mod 8. Adding a few p changes m by as little.
            goal %= 1 << bits
            shift = max(0, (goal & -goal).bit_length() - 1) // 2
            odd = goal >> 2 * shift
            odd += (1 - odd) * self._field.p % 8 * self._field.p
            low = root_mod_power_of_two(odd, bits) * self._edges.pick((1, -1)) << shift
        else:
            if self._product:
                for other in values:
                    values[other] |= values[other] + 1 < self._bounds[other]
            slope, rest = self._line(name, values)
            if slope == 0:
                return None
            zeros = (slope & -slope).bit_length() - 1
            low = (goal - rest >> zeros) * int(gmpy2.invert(slope >> zeros, 1 << bits))
        return self._edges.fit(values[name] >> bits << bits | low % (1 << bits), self._bounds[name])

    def _solve_mod_p(
        self, name: str, values: Mapping[str, int], goal: int, *, largest: bool
    ) -> int | None:
        p = self._field.p
        if self._square:
            if (root := root_mod_prime(goal, p)) is None:
                return None
            x = max(root, -root % p) if largest else self._random.choice((root, -root % p))
        else:
            slope, rest = self._line(name, values)
            if slope % p == 0:
                return None
            x = int((goal - rest) * gmpy2.invert(slope, p) % p)
        if (multiples := (self._bounds[name] - 1 - x) // p) < 0:
            return None
        return x + p * (multiples if largest else self._edges.below(multiples + 1))
