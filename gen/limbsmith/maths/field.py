"""How the elements of a prime field are stored."""

from dataclasses import dataclass


def words_for(value: int, word_bits: int) -> int:
    """Return how many words hold every number up to `value`."""
    return -(-value.bit_length() // word_bits)


def digits(value: int, bits: int, count: int) -> tuple[int, ...]:
    """Return the low `count` digits of `value` in radix 2^bits, least significant first."""
    return tuple(value >> bits * i & (1 << bits) - 1 for i in range(count))


@dataclass(frozen=True)
class Field:
    """The element x is stored as x * factor mod p, in little-endian limbs."""

    p: int
    word_bits: int
    montgomery: bool = True
    stem: str = "fp"  # of its symbols and files: "fr" for a curve's scalar field

    @property
    def limbs(self) -> int:
        return words_for(self.p, self.word_bits)

    @property
    def bytes(self) -> int:
        return words_for(self.p, 8)

    @property
    def radix(self) -> int:
        """One more than the largest number that the limbs hold."""
        return 1 << self.word_bits * self.limbs

    @property
    def factor(self) -> int:
        return self.radix if self.montgomery else 1

    @property
    def headroom_bits(self) -> int:
        return self.limbs * self.word_bits - self.p.bit_length()

    @property
    def lazy(self) -> bool:
        """Whether two unreduced sums may be multiplied: (2p)^2 must stay below p * radix."""
        return 4 * self.p < self.radix

    def stored(self, value: int) -> int:
        return value * self.factor % self.p

    def own(self, routine: str) -> str:
        """Return this field's name for a routine of Fp, such as fr_mul or fr_clear_4."""
        return routine if self.stem == "fp" else f"{self.stem}_{routine.removeprefix('fp_')}"
