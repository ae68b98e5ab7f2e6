"""SHA-256 and SHA-512 (FIPS 180-4): their constants, and the state part way through a message."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import gmpy2

Shifts = tuple[int, int, int]


@dataclass(frozen=True)
class Sha2:
    word_bits: int
    rounds: int
    mixed: tuple[Shifts, Shifts]  # the standard's capital sigmas: three rotations each
    spread: tuple[Shifts, Shifts]  # its small ones: two rotations and a shift

    @property
    def name(self) -> str:
        """As hashlib has it."""
        return f"sha{8 * self.word_bits}"

    @property
    def digest_bytes(self) -> int:
        return self.word_bits

    @property
    def block_bytes(self) -> int:
        return 2 * self.word_bits

    @cached_property
    def first_state(self) -> list[int]:
        return self._fractions_of_roots(2, 8)

    @cached_property
    def round_constants(self) -> list[int]:
        return self._fractions_of_roots(3, self.rounds)

    def _fractions_of_roots(self, degree: int, count: int) -> list[int]:
        """Return the first word after the point, of that root of each of the first primes."""
        bits, prime, words = self.word_bits, 1, []
        for _ in range(count):
            prime = int(gmpy2.next_prime(prime))
            words.append(int(gmpy2.iroot(prime << degree * bits, degree)[0]) % (1 << bits))
        return words

    def state_after(self, message: bytes) -> list[int]:
        """Return the eight words after the message's whole blocks, which hashlib does not show."""
        state, size = self.first_state, self.block_bytes
        for end in range(size, len(message) + 1, size):
            state = self._compressed(state, message[end - size : end])
        return state

    def _compressed(self, state: Sequence[int], block: bytes) -> list[int]:
        size, mask = self.word_bits // 8, (1 << self.word_bits) - 1

        def sigma(x: int, shifts: Shifts, *, rotates_last: bool) -> int:
            twice = x << self.word_bits | x
            last = twice if rotates_last else x
            return twice >> shifts[0] ^ twice >> shifts[1] ^ last >> shifts[2]

        w = [int.from_bytes(block[i : i + size]) for i in range(0, len(block), size)]
        while len(w) < self.rounds:
            word = w[-16] + sigma(w[-15], self.spread[0], rotates_last=False) + w[-7]
            w.append(word + sigma(w[-2], self.spread[1], rotates_last=False) & mask)
        a, b, c, d, e, f, g, h = state
        for constant, word in zip(self.round_constants, w, strict=True):
            first = h + sigma(e, self.mixed[1], rotates_last=True) + (e & f ^ ~e & g)
            first += constant + word
            second = sigma(a, self.mixed[0], rotates_last=True) + (a & b ^ a & c ^ b & c)
            a, b, c, d, e, f, g, h = first + second & mask, a, b, c, d + first & mask, e, f, g
        return [x + y & mask for x, y in zip(state, (a, b, c, d, e, f, g, h), strict=True)]


SHA256 = Sha2(32, 64, ((2, 13, 22), (6, 11, 25)), ((7, 18, 3), (17, 19, 10)))
SHA512 = Sha2(64, 80, ((28, 34, 39), (14, 18, 41)), ((1, 8, 7), (19, 61, 6)))
