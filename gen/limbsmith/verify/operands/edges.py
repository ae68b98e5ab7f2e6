"""Numbers whose limbs make carries travel. Uniform ones almost never carry across a whole word."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Edges:
    """Draws edge-heavy numbers. `anchors` are values, such as p, near which behaviour changes."""

    def __init__(self, random: Random, word_bits: int, anchors: Sequence[int]) -> None:
        self.random, self.word_bits, self._anchors = random, word_bits, anchors
        ones, half = (1 << word_bits) - 1, 1 << word_bits // 2
        top = 1 << word_bits - 1
        plain = [0, ones]
        near = [*plain * 3, 1, 1, ones - 1, 2]
        signs = [*plain * 2, 1, ones - 1, top, top - 1, top + 1]
        halves = [0, 1, half // 2, half - 2, half - 1, half - 1]  # Thumb-1 multiplies halfwords
        halved = [*plain * 6, *(high * half + low for high in halves for low in halves)]
        sparse, dense = [0, 0, 0, 1, ones], [ones] * 4 + [0, ones - 1]
        self._palettes = [self._table(x) for x in (plain, near, near, signs, halved, sparse, dense)]
        self._masks = [self._table([0] * share + [ones] * 3) for share in (1, 3, 8)]
        self._shapes = (self._words, self._words, self._mixed, self._mixed, self._runs, self._echo)

    def pick(self, options: Sequence[T]) -> T:
        """As Random.choice, in a third of the time."""
        return options[int(self.random.random() * len(options))]

    def below(self, bound: int) -> int:
        """Return a number from 0 up to, but not including, `bound`."""
        random, bits = self.random, (bound - 1).bit_length()
        roll = random.random()
        if roll < 0.05 or bits < 3:
            return random.randrange(bound)
        value = self.pattern(bits)
        if roll < 0.25:
            # Share the top of an anchor, and differ from it by a patterned amount.
            anchor = self.pick([bound, *(x for x in self._anchors if x <= bound)])
            step = (
                value & (1 << self._cut(bits)) - 1 if random.getrandbits(1) else random.randrange(3)
            )
            value = anchor + step if anchor < bound and random.getrandbits(1) else anchor - 1 - step
        return self.fit(value, bound)

    def fit(self, value: int, bound: int) -> int:
        """Bring `value` into range by changing its top, which keeps the pattern beneath."""
        if 0 <= value < bound:
            return value
        cut = (bound - 1).bit_length() - 1
        if cut < 0:
            return 0
        if self.random.getrandbits(1):
            cut = self._boundary_below(cut)
        value = bound - 1 >> cut << cut | value & (1 << cut) - 1
        return value if value < bound else value - (1 << cut)

    def pattern(self, bits: int) -> int:
        """Return a patterned number of at most `bits` bits."""
        count = -(-bits // self.word_bits)
        return self.pick(self._shapes)(count) & (1 << bits) - 1 if bits else 0

    def relative(self, other: int, bound: int) -> int:
        """Return a number that shares limbs with `other`, or with its complement."""
        random, bits = self.random, (bound - 1).bit_length()
        if random.getrandbits(1):
            other = self.pick((1 << bits, bound, *self._anchors)) - other - random.getrandbits(1)
        change = self.pick((0, 1, 1, self.pattern(self.word_bits))) << self._cut(bits)
        return self.fit(self.pick((other ^ change, other + change, other - change)), bound)

    def _cut(self, bits: int) -> int:
        """Return a bit position, more often than not on a word's boundary."""
        cut = self.pick(range(bits + 1))
        return self._boundary_below(cut) if self.random.random() < 0.7 else cut

    def _boundary_below(self, bit: int) -> int:
        return bit - bit % self.word_bits

    def _table(self, words: Sequence[int]) -> list[str]:
        """Return a word for each value of a random byte: in binary, so that any width joins."""
        encoded = [f"{word % (1 << self.word_bits):0{self.word_bits}b}" for word in words]
        return (encoded * (256 // len(words) + 1))[:256]

    def _draw(self, tables: Sequence[list[str]], count: int) -> int:
        words = map(self.pick(tables).__getitem__, self.random.randbytes(count)[::-1])
        return int("".join(words), 2)

    def _words(self, count: int) -> int:
        return self._draw(self._palettes, count)

    def _mixed(self, count: int) -> int:
        """Random words start the carries, and patterned ones pass them on."""
        keep = self._draw(self._masks, count)
        return self.random.getrandbits(count * self.word_bits) & keep | self._words(count) & ~keep

    def _runs(self, count: int) -> int:
        """A few long runs of zeros and ones, which reach across many limbs at any size."""
        bits = count * self.word_bits
        value = -self.random.getrandbits(1)
        for _ in range(1 + self.random.getrandbits(2)):
            value ^= -1 << self._cut(bits)
        if self.random.getrandbits(1):
            value ^= self.random.getrandbits(self.word_bits) << self._cut(bits)
        return value & (1 << bits) - 1

    def _echo(self, count: int) -> int:
        """Halves whose difference or sum is a pattern, since Karatsuba multiplies those."""
        if count < 2:
            return self._words(count)
        low_count = (count + self.random.getrandbits(1)) // 2
        bits = low_count * self.word_bits
        low, step = (
            self.pattern(bits),
            self.pick((0, 1, self.pattern(bits), self.pattern(bits))),
        )
        high = self.pick((low + step, low - step, step - low))
        return (low | high << bits) & (1 << count * self.word_bits) - 1


class UnevenEdges(Edges):
    """For limbs of several widths. `boundaries` rise from 0, and repeat after the last."""

    def __init__(self, random: Random, boundaries: Sequence[int], anchors: Sequence[int]) -> None:
        self._boundaries = boundaries
        self._widths = [end - start for start, end in pairwise(boundaries)]
        super().__init__(random, max(self._widths), anchors)
        self._even = Edges(random, self.word_bits, ())

    def pattern(self, bits: int) -> int:
        """Draw limbs of the greatest width, and take what is too much out of their middles."""
        rounds, rest = divmod(bits, self._boundaries[-1])
        widths = self._widths * rounds + self._widths[: bisect_left(self._boundaries, rest)]
        even, value, at = self._even.pattern(len(widths) * self.word_bits), 0, 0
        for width in widths:
            low, limb = (1 << width // 2) - 1, even & (1 << self.word_bits) - 1
            value |= (limb & low | limb >> self.word_bits - width & ~low) << at
            even, at = even >> self.word_bits, at + width
        return value & (1 << bits) - 1

    def _boundary_below(self, bit: int) -> int:
        rest = bit % self._boundaries[-1]
        return bit - rest + self._boundaries[bisect_right(self._boundaries, rest) - 1]
