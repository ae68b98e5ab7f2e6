"""How a subject stores a number."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from random import Random


@dataclass(frozen=True)
class Encoding:
    """A number is the sum of limb i times 2^positions[i]. Limbs are listed lowest first.

    A byte string has limbs of one byte. The bytes within a limb are always little-endian.
    """

    word_bytes: int
    positions: tuple[int, ...]
    limb_ranges: tuple[range, ...]  # a limb whose range starts below 0 is in two's complement
    numbers: range
    factor: int = 1  # number = element * factor mod p; R in Montgomery form
    highest_first: bool = False  # the order of the limbs in memory

    @property
    def size(self) -> int:
        return self.word_bytes * len(self.positions)

    def limbs(self, stored: bytes) -> list[int]:
        words = [stored[at : at + self.word_bytes] for at in range(0, self.size, self.word_bytes)]
        pairs = zip(words[::-1] if self.highest_first else words, self.limb_ranges, strict=True)
        return [int.from_bytes(word, "little", signed=x.start < 0) for word, x in pairs]

    def from_limbs(self, limbs: Sequence[int]) -> bytes:
        words = [(x % 256**self.word_bytes).to_bytes(self.word_bytes, "little") for x in limbs]
        return b"".join(words[::-1] if self.highest_first else words)

    def number(self, stored: bytes) -> int:
        return sum(x << at for x, at in zip(self.limbs(stored), self.positions, strict=True))

    def store(self, number: int) -> bytes:
        """Return the tight form: each limb but the top one is a digit of its radix."""
        digits = [number >> at & (1 << end - at) - 1 for at, end in pairwise(self.positions)]
        return self.from_limbs([*digits, number >> self.positions[-1]])

    def uniform(self, random: Random) -> bytes:
        """The limbs' own ranges may not admit it."""
        return self.store(random.randrange(self.numbers.start, self.numbers.stop))

    def admits(self, stored: bytes) -> bool:
        pairs = zip(self.limbs(stored), self.limb_ranges, strict=True)
        return all(x in allowed for x, allowed in pairs) and self.number(stored) in self.numbers


def saturated(below: int, word_bits: int, limbs: int, factor: int = 1) -> Encoding:
    """Return the usual form: whole words, lowest first."""
    positions = tuple(range(0, word_bits * limbs, word_bits))
    return Encoding(
        word_bits // 8, positions, (range(1 << word_bits),) * limbs, range(below), factor
    )
