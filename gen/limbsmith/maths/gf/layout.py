"""How the elements of GF(2^m) and GF(3^m) are stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from limbsmith.maths.field import Field, words_for
from limbsmith.spec.gf_ring import Planes as Planes
from limbsmith.spec.gf_ring import Terms as Terms

Simd = Literal["none", "horizontal", "vertical"]


@dataclass(frozen=True, kw_only=True)
class GaloisField(Field):
    """GF(p)[x] / f, for p = 2 or 3.

    In memory, one plane follows the other. A plane is `words` words, the lowest first, and a word
    is `lanes` groups of `lane_bits` coefficients: one group from each of as many elements. Unused
    coefficients are 0. A double-length value has twice the words in each plane.
    """

    montgomery: bool = False
    stem: str = "gf"  # "gfv" for the vertical form
    terms: Terms  # of f
    simd: Simd = "none"
    lane_bits: int  # a limb or, in the horizontal form, a whole register
    lanes: int = 1
    least_words: int = 1  # the count of words is a multiple of this

    @property
    def m(self) -> int:
        return self.terms[0][0]

    @property
    def planes(self) -> int:
        return self.p - 1

    @property
    def words(self) -> int:
        return -(-self.m // (self.lane_bits * self.least_words)) * self.least_words

    @property
    def span(self) -> int:
        """The limbs that one word takes."""
        return self.lanes * self.lane_bits // self.word_bits

    @property
    def limbs(self) -> int:
        return self.planes * self.words * self.span

    @property
    def bytes(self) -> int:
        """Of one element's public encoding."""
        return words_for((1 << self.planes * self.m) - 1, 8)

    def pack(self, lanes: Sequence[Planes], words: int = 0) -> int:
        """Return the limbs, as one number, that hold a polynomial in each lane."""
        words, bits = words or self.words, self.lane_bits
        groups = (
            lane[plane] >> bits * i & (1 << bits) - 1
            for plane in range(self.planes)
            for i in range(words)
            for lane in lanes
        )
        return int.from_bytes(b"".join(x.to_bytes(bits // 8, "little") for x in groups), "little")

    def unpack(self, stored: int, words: int = 0) -> list[Planes]:
        words, size = words or self.words, self.lane_bits // 8
        data = stored.to_bytes(self.planes * words * self.lanes * size, "little")
        groups = [data[at : at + size] for at in range(0, len(data), size)]

        def joined(lane: int, plane: int) -> int:
            own = groups[lane :: self.lanes][plane * words : (plane + 1) * words]
            return int.from_bytes(b"".join(own), "little")

        return [tuple(joined(i, j) for j in range(self.planes)) for i in range(self.lanes)]
