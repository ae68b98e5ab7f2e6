"""What vector shuffles can do for squares and square roots, in lanes of 64 bits or more."""

from typing import TypeGuard

from limbsmith.ir.program import Value
from limbsmith.kernels.gf.vector_steps import HALF, LIMB
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.kernels.gf.words import Words

_SQUARES = bytes(int(f"{nibble:b}", 4) for nibble in range(16))


def serve(k: Words) -> TypeGuard[VectorWords]:
    return isinstance(k, VectorWords) and k.bits >= LIMB


def zipped(k: VectorWords, x: Value, y: Value) -> tuple[Value, Value]:
    """Alternate the bytes of x and y, and return the low and the high word."""
    return _regrouped(k, k.interleave(x, y, 8), k.interleave(x, y, 8, high=True))


def unzipped(k: VectorWords, low: Value, high: Value) -> tuple[Value, Value]:
    """Return the even and the odd bytes."""
    pair, mask = _regrouped(k, low, high), _repeated(k, b"\xff\0")
    even = k.apply("packuswb", *(k.both(x, mask) for x in pair))
    return even, k.apply("packuswb", *(k.lanes_down(x, 8, 16) for x in pair))


def squared(k: VectorWords, x: Value) -> tuple[Value, Value]:
    """Needs AVX2. Looking up a nibble in a register takes the same time whatever it is."""
    if k.bits == k.register_bits == HALF:
        return k.carryless(x, x), k.carryless(x, x, 1, 1)
    table, mask = _repeated(k, _SQUARES), _repeated(k, b"\x0f")
    k.fetch([x, mask])
    low, high = (k.shuffle_bytes(table, k.both(y, mask)) for y in (x, k.lanes_down(x, 4)))
    return zipped(k, low, high)


def _regrouped(k: VectorWords, x: Value, y: Value) -> tuple[Value, Value]:
    """Shuffles treat each 128 bits as a word. This converts to and from the real words."""
    if k.bits == LIMB:
        return k.interleave(x, y, LIMB), k.interleave(x, y, LIMB, high=True)
    return (x, y) if k.bits == HALF else (k.pick_halves(x, y, 0, 2), k.pick_halves(x, y, 1, 3))


def _repeated(k: VectorWords, unit: bytes) -> Value:
    return k.vector(int.from_bytes(unit * (k.register_bits // 8 // len(unit)), "little"))
