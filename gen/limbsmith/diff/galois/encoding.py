"""How a subject stores a polynomial over GF(2) or GF(3), or one in each of several lanes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Literal, NamedTuple

from limbsmith.diff.encoding import Encoding
from limbsmith.maths.gf.layout import Planes

Arrangement = Literal["separate", "alternate", "packed"]
BOTH_PLANES = 2
# The codes of the digits 0, 1 and 2. Bit 0 of a code is in the first plane.
BINARY_DIGITS, NONZERO_AND_SIGN = (0, 1, 2), (0, 1, 3)


class Slot(NamedTuple):
    """One limb. Of its `width` digits, the first `used` are the coefficients from `first` up."""

    offset: int  # in bytes
    plane: int
    first: int
    used: int
    width: int


@dataclass(frozen=True)
class Shape:
    p: int
    coefficients: int  # any beyond these are 0
    word_bytes: int
    limbs: int  # of one lane: in each plane or, if `packed`, in all
    limb_digits: int = 0  # 0: as many as fit
    highest_first: bool = False
    reflected: bool = False  # a limb's lowest coefficient is in its highest bit
    planes: Arrangement = "separate"
    digits: tuple[int, ...] = BINARY_DIGITS
    lanes: int = 1
    lane_limbs: int = 1  # so many limbs of one lane lie together
    shift: int = 0  # an element is stored times x^shift

    @property
    def packed(self) -> bool:
        return self.p == 3 and self.planes == "packed"

    @property
    def width(self) -> int:
        return self.limb_digits or 8 * self.word_bytes >> self.packed

    @cached_property
    def slots(self) -> tuple[tuple[Slot, ...], ...]:
        """For each lane, from the lowest coefficients up. Those of two planes are neighbours."""
        planes, group = 1 if self.packed else self.p - 1, self.lane_limbs

        def slot(lane: int, limb: int, plane: int) -> Slot:
            at = self.limbs - 1 - limb if self.highest_first else limb
            at = (at // group * self.lanes + lane) * group + at % group
            apart = plane * self.limbs * self.lanes + at
            index = at * planes + plane if self.planes == "alternate" else apart
            first, plane = limb * self.width, BOTH_PLANES if self.packed else plane
            used = min(self.width, max(0, self.coefficients - first))
            return Slot(index * self.word_bytes, plane, first, used, self.width)

        return tuple(
            tuple(slot(lane, limb, plane) for limb in range(self.limbs) for plane in range(planes))
            for lane in range(self.lanes)
        )

    def reflect(self, limb: int) -> int:
        return int(f"{limb:0{8 * self.word_bytes}b}"[::-1], 2) if self.reflected else limb


@dataclass(frozen=True, kw_only=True)
class GfEncoding(Encoding):
    """The inherited members describe the limbs as plain words.

    The number that stands for a value has a bit for each coefficient over GF(2) and two over
    GF(3), that of x^0 lowest, and lane after lane. A code that is no digit reads as 3.
    """

    shape: Shape

    @property
    def _capacity(self) -> int:
        return self.shape.limbs * self.shape.width

    def _digits(self, stored: bytes) -> list[tuple[int, int]]:
        """Return the low and the high bits of each lane's digits."""
        shape, whole, found = self.shape, (1 << self._capacity) - 1, []
        for slots in shape.slots:
            planes = [0, 0, 0]
            for offset, plane, first, _, width in slots:
                limb = int.from_bytes(stored[offset : offset + shape.word_bytes], "little")
                bits = shape.reflect(limb) & (1 << (width << shape.packed)) - 1
                planes[plane] |= bits << (first << shape.packed)
            low, high = _parted(planes[BOTH_PLANES]) if shape.packed else planes[:2]
            zero, one, two = (
                (low if code & 1 else ~low) & (high if code & 2 else ~high) for code in shape.digits
            )
            found.append((~(zero | two) & whole, ~(zero | one) & whole))
        return found

    def polynomials(self, stored: bytes) -> list[Planes]:
        return [(low | high, high)[: self.shape.p - 1] for low, high in self._digits(stored)]

    def stored(self, lanes: Sequence[Planes]) -> bytes:
        shape, out = self.shape, bytearray(self.size)
        for slots, a in zip(shape.slots, lanes, strict=True):
            twos = a[1] if shape.p == 3 else 0
            digits = ~a[0] & (1 << self._capacity) - 1, a[0] ^ twos, twos
            pairs = list(zip(digits, shape.digits, strict=True))
            planes = [sum(x for x, code in pairs if code >> plane & 1) for plane in (0, 1)]
            planes.append(_joined(*planes) if shape.packed else 0)
            for offset, plane, first, _, width in slots:
                bits = planes[plane] >> (first << shape.packed) & (1 << (width << shape.packed)) - 1
                limb = shape.reflect(bits).to_bytes(shape.word_bytes, "little")
                out[offset : offset + shape.word_bytes] = limb
        return bytes(out)

    def number(self, stored: bytes) -> int:
        ternary = self.shape.p == 3
        lanes = (_joined(*x) if ternary else x[0] for x in self._digits(stored))
        return sum(x << i * (self._capacity << ternary) for i, x in enumerate(lanes))

    def store(self, number: int) -> bytes:
        bits = self._capacity * (self.shape.p - 1)
        lanes = (number >> i * bits & (1 << bits) - 1 for i in range(self.shape.lanes))
        if self.shape.p == 2:
            return self.stored([(x,) for x in lanes])
        return self.stored([(low | high, high) for low, high in map(_parted, lanes)])

    def admits(self, stored: bytes) -> bool:
        lanes = self.polynomials(stored)
        fit = not any(x[0] >> self.shape.coefficients for x in lanes)
        return fit and self.stored(lanes) == stored

    def uniform(self, random: Random) -> bytes:
        def polynomial() -> Planes:
            digits = random.choices("012"[: self.shape.p], k=self.shape.coefficients)
            low, high = _parted(int("".join(digits), 4))
            return (low | high, high)[: self.shape.p - 1]

        return self.stored([polynomial() for _ in range(self.shape.lanes)])


def gf_encoding(shape: Shape) -> GfEncoding:
    slots, bits = sorted(x for lane in shape.slots for x in lane), 8 * shape.word_bytes
    padded = shape.digits[0] != 0  # then even the unused digits have bits set
    counts = ((x.width if padded else x.used) << shape.packed for x in slots)
    ranges = tuple(range(shape.reflect((1 << count) - 1) + 1) for count in counts)
    return GfEncoding(
        shape.word_bytes,
        tuple(range(0, bits * len(slots), bits)),
        ranges[::-1] if shape.highest_first else ranges,
        range(1 << bits * len(slots)),
        highest_first=shape.highest_first,
        shape=shape,
    )


def _joined(low: int, high: int) -> int:
    return int(f"{low:b}", 4) | int(f"{high:b}", 4) << 1


def _parted(digits: int) -> tuple[int, int]:
    rising = f"{digits:02b}"[::-1]
    return int(rising[::2][::-1], 2), int(rising[1::2][::-1], 2)
