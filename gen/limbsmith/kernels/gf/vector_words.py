"""Words in vector registers. VectorSteps has the products, shuffles and loads beyond Words."""

from copy import copy

from limbsmith.ir.contract import Contract
from limbsmith.ir.program import Pointer, Routine, Value
from limbsmith.isa.base import Isa
from limbsmith.isa.x86_vector_forms import LANE_LETTERS
from limbsmith.kernels.gf.vector_steps import HALF, LIMB, VectorSteps


class VectorWords(VectorSteps):
    """Vertical with lanes of 8 to 64 bits; horizontal where the lane is the whole register."""

    def __init__(self, contract: Contract, isa: Isa, lane_bits: int, register_bits: int) -> None:
        super().__init__(contract, isa, register_bits)
        self.bits, self._owner = lane_bits, self

    def view(self, lane_bits: int, register_bits: int = 0) -> "VectorWords":
        """Return other Words that write the same routine, and that take and give its values."""
        view = copy(self)
        view.bits, view.register_bits = lane_bits, register_bits or self.register_bits
        view.span = view.register_bits // LIMB
        return view

    def buffer(self, words: int) -> Pointer:
        self._owner._buffer_words += -self._owner._buffer_words % self.span
        return super(VectorWords, self._owner).buffer(words)

    def finish(self, public: bool, p: int = 0) -> Routine:
        return super(VectorWords, self._owner).finish(public, p)

    def pattern(self, bits: int) -> Value:
        return self.vector(bits * (((1 << self.register_bits) - 1) // ((1 << self.bits) - 1)))

    # Logic

    def xor(self, x: Value, y: Value) -> Value:
        if self.empty in (x, y):
            return x if y is self.empty else y
        return self.empty if x is y else self.apply("pxor", x, y)

    def both(self, x: Value, y: Value) -> Value:
        if self.empty in (x, y):
            return self.empty
        if x is y or _covers(x, y) or _covers(y, x):
            return y if _covers(x, y) else x
        return self.apply("pand", x, y, bits=max(HALF, min(x.bits, y.bits)))

    def either(self, x: Value, y: Value) -> Value:
        if x is y or self.empty in (x, y):
            return x if y is self.empty else y
        return self.apply("por", x, y)

    def without(self, x: Value, y: Value) -> Value:
        if x is y or self.empty in (x, y):
            return x if y is self.empty else self.empty
        if y.constant is not None:
            return self.both(x, self.vector(~y.constant % (1 << max(HALF, x.bits))))
        return self.apply("pandn", y, x, bits=max(HALF, x.bits))

    # Shifts

    def up(self, x: Value, count: int) -> Value:
        if self.bits > LIMB and 0 < count < self.bits:
            return self.window(self.empty, x, self.bits - count)
        return self.lanes_up(x, count, self.bits)

    def down(self, x: Value, count: int) -> Value:
        if self.bits > LIMB and 0 < count < self.bits:
            return self.window(x, self.empty, count)
        return self.lanes_down(x, count, self.bits)

    def lanes_up(self, x: Value, count: int, lane: int = LIMB) -> Value:
        if not 0 < count < lane:
            return self.empty if count else x
        if lane == 8:
            return self.both(self.lanes_up(x, count, 16), self._bytes(0xFF << count & 0xFF, x))
        return self._shifted("psll", x, count, lane)

    def lanes_down(self, x: Value, count: int, lane: int = LIMB) -> Value:
        if not 0 < count < lane:
            return self.empty if count else x
        if lane == 8:
            return self.both(self.lanes_down(x, count, 16), self._bytes(0xFF >> count, x))
        return self._shifted("psrl", x, count, lane)

    def _shifted(self, name: str, x: Value, count: int, lane: int) -> Value:
        return x if x is self.empty else self.apply(name + LANE_LETTERS[lane], x, count)

    def _bytes(self, byte: int, like: Value) -> Value:
        return self.vector(int.from_bytes(bytes([byte]) * (like.bits // 8), "little"))

    def window(self, low: Value, high: Value, count: int) -> Value:
        """Across a register, windows on one pair share their shuffles."""
        if self.bits <= LIMB:
            return super().window(low, high, count)
        limbs, rest = divmod(count, LIMB)
        if not rest:
            return self._limb_window(low, high, limbs)
        if rest % 8 == 0 and (self.avx or self.empty in (low, high)):
            first, second = (self._limb_window(low, high, (limbs & ~1) + i) for i in (0, 2))
            return self.byte_window(first, second, count % HALF // 8)
        first, second = (self._limb_window(low, high, limbs + i) for i in (0, 1))
        return self.xor(self.lanes_down(first, rest), self.lanes_up(second, LIMB - rest))

    def _limb_window(self, low: Value, high: Value, limbs: int) -> Value:
        if limbs in (0, self.span):
            return high if limbs else low
        key = low, high, limbs, self.span
        if key not in self._remembered:
            if limbs % 2:
                first, second = (self._limb_window(low, high, limbs + i) for i in (-1, 1))
                self._remembered[key] = self.byte_window(first, second, 8)
            elif high is self.empty:
                self._remembered[key] = self.half(low, 1)
            else:
                self._remembered[key] = self.pick_halves(low, high, 1, 2)
        return self._remembered[key]

    def spread(self, x: Value, bit: int) -> Value:
        """It takes two shifts. Lanes above 32 bits also take shuffles, which 32 bits share."""
        if x is self.empty:
            return x
        if self.bits == 8:
            return self.apply("pcmpgtb", self.empty, self.lanes_up(x, 7 - bit, 16))
        if self.bits > HALF:
            key = x, bit // LIMB
            x = self._remembered[key] = self._remembered.get(key) or self.broadcast(*key)
        if self.bits > 32:
            part = bit // 32 % (4 if self.bits == HALF else 2)
            x = self.shuffle_32(x, [part] * 2 + [part + 2 * (self.bits == LIMB)] * 2, once=True)
        lane = min(self.bits, 32)
        return self._shifted("psra", self.lanes_up(x, ~bit % lane, lane), lane - 1, lane)


def _covers(mask: Value, x: Value) -> bool:
    return mask.constant is not None and not ~mask.constant % (1 << x.bits)
