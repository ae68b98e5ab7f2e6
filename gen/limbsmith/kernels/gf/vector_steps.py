"""Writes vector instructions and their loads and stores, whatever the lanes mean.

A vector's `bits` is 64, 128 or 256, and it is zero above them. So widths mix freely: an
instruction is as wide as its widest operand, and widening is free. Under AVX2, most shuffles act on
each 128-bit half alone, as they do in the processor's manual.
"""

from collections.abc import Iterable, Sequence

from limbsmith.ir.contract import Contract
from limbsmith.ir.form import FETCH, STORE
from limbsmith.ir.integers import IntegerAlu
from limbsmith.ir.program import Pointer, Step, Value
from limbsmith.isa.base import Isa, MachineIsa
from limbsmith.isa.x86_vector_forms import LANE_LETTERS
from limbsmith.kernels.gf.words import Words

LIMB, HALF, WHOLE = 64, 128, 256


class VectorSteps(Words):
    def __init__(self, contract: Contract, isa: Isa, register_bits: int) -> None:
        super().__init__(contract, isa)
        assert isinstance(isa, MachineIsa) and isa.vectors and register_bits <= isa.vectors.bits
        self.isa, self._forms, self.avx = isa, isa.vectors.named, isa.vectors.bits > HALF
        self.register_bits, self.span = register_bits, register_bits // LIMB
        self._vectors: dict[int, Value] = {}
        self._wholes: dict[Value, Value] = {}  # by their low halves
        self._remembered: dict[tuple[object, ...], Value] = {}
        self.empty = self.vector(0)

    def vector(self, value: int) -> Value:
        """Return the constant that has these bits across the register."""
        if value not in self._vectors:
            bits = WHOLE if value >> HALF else HALF
            self._vectors[value] = Value(value, constant=value, bits=bits)
        return self._vectors[value]

    def apply(self, name: str, *operands: Value | int, bits: int = 0, once: bool = False) -> Value:
        """Run a form of isa/x86_vector_forms.py, on operands in Intel's order.

        An integer is an immediate. With `once`, asking again gives the earlier result.
        """
        bits = bits or max(HALF, *(x.bits for x in operands if isinstance(x, Value)))
        form = self._forms[name, bits]
        inputs = tuple(
            self.constant(x) if isinstance(x, int) else self._read_as(x, operand.bits)
            for x, operand in zip(operands, form.inputs, strict=True)
        )
        width = form.outputs[0].bits
        if all(x.constant is not None for x in inputs):
            pairs = zip(inputs, form.inputs, strict=True)
            known = ((x.constant or 0) % (1 << (y.bits or LIMB)) for x, y in pairs)
            (value,) = form.meaning(IntegerAlu(LIMB), *known)
            return self.vector(value) if width else self.constant(value)
        if once and (form, inputs) in self._remembered:
            return self._remembered[form, inputs]
        result = Value(self.word_max, bits=width and max(width, HALF))
        self.emit(form, inputs, (result,))
        if once:
            self._remembered[form, inputs] = result
        return result

    def _read_as(self, x: Value, bits: int) -> Value:
        return self._wholes.get(x, x) if bits <= HALF else x

    # Memory. Parameters and buffers start on 16 bytes, but any limb may be read or written.

    def read_at(self, place: Pointer, bits: int = 0) -> Value:
        """Return the 64, 128 or 256 bits there; by default, a word."""
        return Value(self.word_max, home=place, bits=bits or self.register_bits)

    def write_at(self, place: Pointer, x: Value, bits: int = 0) -> None:
        bits = bits or self.register_bits
        if x.home != place or x.bits < bits:
            self.steps.append(Step(STORE, (self._read_as(x, bits),), destination=place, bits=bits))

    def read(self, start: Pointer, count: int) -> list[Value]:
        return [self.read_at(start.plus(i * self.span)) for i in range(count)]

    def write(self, start: Pointer, words: Iterable[Value]) -> None:
        for i, word in enumerate(words):
            self.write_at(start.plus(i * self.span), word)

    def fetch(self, words: Iterable[Value]) -> None:
        """Load these words or constants now, so that their next uses read registers."""
        if stored := tuple(dict.fromkeys(x for x in words if x.home or x.constant)):
            self.steps.append(Step(FETCH, stored))

    # Products

    def carryless(self, x: Value, y: Value, x_limb: int = 0, y_limb: int = 0) -> Value:
        """Multiply a limb (0 or 1) of x by one of y, in each half. Two halves need VPCLMULQDQ."""
        if self.empty in (x, y):
            return self.empty
        bits = max(HALF, min(x.bits, y.bits))
        return self.apply("pclmulqdq", x, y, x_limb | y_limb << 4, bits=bits)

    def multiply_32(self, x: Value, y: Value) -> Value:
        """In each 64-bit lane, the integer product of the low 32 bits."""
        return self.empty if self.empty in (x, y) else self.apply("pmuludq", x, y)

    # Shuffles within each half

    def bytes_up(self, x: Value, count: int) -> Value:
        return self.empty if count >= 16 else self.apply("pslldq", x, count) if count else x

    def bytes_down(self, x: Value, count: int) -> Value:
        return self.empty if count >= 16 else self.apply("psrldq", x, count) if count else x

    def byte_window(self, low: Value, high: Value, count: int) -> Value:
        """Return the 16 bytes that start `count` bytes into the pair."""
        if count in (0, 16):
            return high if count else low
        if self.empty not in (low, high) and count == 8:
            return self.apply("shufpd", low, high, 5)
        if self.empty not in (low, high) and self.avx:
            return self.apply("palignr", high, low, count)
        return self.xor(self.bytes_down(low, count), self.bytes_up(high, 16 - count))

    def shuffle_bytes(self, table: Value, indices: Value) -> Value:
        """Needs AVX2. An index with its top bit set gives 0."""
        return self.apply("pshufb", table, indices)

    def shuffle_32(self, x: Value, order: Sequence[int], once: bool = False) -> Value:
        """`order` names the source of each of the four parts, the lowest first."""
        return self.apply("pshufd", x, _packed(order), once=once)

    def interleave(self, x: Value, y: Value, lane: int, high: bool = False) -> Value:
        """Alternate the lanes of the low or high 64 bits of x and y, starting with x's."""
        name = f"punpck{'lh'[high]}{LANE_LETTERS[lane]}{LANE_LETTERS.get(2 * lane, 'dq')}"
        return self.apply(name, x, y)

    # Across halves, which needs AVX2

    def half(self, x: Value, index: int) -> Value:
        """The low half is free, unless it is then used at 256 bits."""
        if x.bits <= HALF:
            return self.empty if index else x
        if x.home:
            return self.read_at(x.home.plus(2 * index), HALF)
        if index:
            return self.apply("extracti128", x, 1, once=True)
        low = self.apply("low_half", x, bits=HALF, once=True)
        if low.constant is None:
            self._wholes[low] = x
        return low

    def join(self, low: Value, high: Value) -> Value:
        """Return the 256 bits that are the low halves of these."""
        if high is self.empty:
            return self.half(low, 0)
        if low is high and low.home and low.bits >= HALF:
            return self.apply("broadcasti128", low, bits=WHOLE)
        return self.apply("inserti128", self._read_as(low, HALF), high, 1, bits=WHOLE)

    def pick_halves(self, x: Value, y: Value, low: int, high: int) -> Value:
        """Each index counts through the halves of x and then those of y."""
        codes = [8 if (x, y)[i >> 1] is self.empty else i for i in (low, high)]
        x, y = (y if x is self.empty else x), (x if y is self.empty else y)
        return self.apply("perm2i128", x, y, codes[0] | codes[1] << 4, bits=WHOLE)

    def permute_limbs(self, x: Value, order: Sequence[int]) -> Value:
        return self.apply("permq", x, _packed(order), bits=WHOLE)

    # Single limbs

    def broadcast(self, x: Value, limb: int = 0) -> Value:
        """Return a word with this limb of x in every limb. From memory, AVX2 needs only a load."""
        if limb * LIMB >= x.bits:
            return self.empty
        if self.avx and (x.home or not limb):
            source = self.read_at(x.home.plus(limb), LIMB) if x.home else x
            return self.apply("pbroadcastq", source, bits=self.register_bits)
        if self.register_bits > HALF or limb > 1:
            whole = self.permute_limbs(x, [limb] * 4)
            return whole if self.register_bits > HALF else self.half(whole, 0)
        return self.shuffle_32(self.half(x, 0), [2 * limb, 2 * limb + 1] * 2)

    def from_general(self, word: Value) -> Value:
        if word.home and not word.read_once:
            return self.read_at(word.home, LIMB)
        return self.apply("from_general", word, bits=HALF)

    def to_general(self, x: Value) -> Value:
        """Return the lowest limb."""
        if x.home:
            return Value(self.word_max, home=x.home)
        return self.apply("to_general", x, bits=HALF)


def _packed(order: Sequence[int]) -> int:
    return sum(index << 2 * i for i, index in enumerate(order))
