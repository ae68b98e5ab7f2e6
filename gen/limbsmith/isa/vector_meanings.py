"""What vector instructions compute. See BitAlu for the domain.

Each is written for one lane, or for one 128-bit half, and then repeated across the register.
"""

from collections.abc import Iterable
from typing import Any, Protocol, cast

from limbsmith.ir.form import Alu, BitAlu, Meaning, V

HALF = 128


class Rule(Protocol):
    def __call__(self, alu: BitAlu[V], /, *inputs: V) -> V: ...


def meaning(rule: Rule) -> Meaning:
    return lambda alu, /, *inputs: (rule(cast(BitAlu[Any], alu), *inputs),)


def _part(alu: BitAlu[V], x: V, index: int, bits: int) -> V:
    return alu.gather((x, index * bits, bits))


def _picked(alu: BitAlu[V], parts: Iterable[tuple[V, int]], bits: int) -> V:
    """Join parts, each given by a word and an index into it."""
    return alu.gather(*((x, index * bits, bits) for x, index in parts))


def _mask(alu: Alu[V], bit: V, bits: int) -> V:
    return alu.choose(bit, alu.constant(0), alu.constant((1 << bits) - 1))


def across(rule: Rule, lane: int, bits: int, vectors: int = 2) -> Rule:
    """Apply a rule to each lane of the first inputs, and cut each result to the lane."""

    def whole(alu: BitAlu[V], /, *inputs: V) -> V:
        results = (
            rule(alu, *(_part(alu, x, i, lane) for x in inputs[:vectors]), *inputs[vectors:])
            for i in range(bits // lane)
        )
        return alu.gather(*((x, 0, lane) for x in results))

    return whole if lane < bits else rule


# Logic


def zero(alu: BitAlu[V], /, *_: V) -> V:
    return alu.constant(0)


def bit_or(alu: BitAlu[V], /, *x: V) -> V:
    return alu.bit_xor(alu.bit_xor(x[0], x[1]), alu.bit_and(x[0], x[1]))


def second_without_first(alu: BitAlu[V], /, *x: V) -> V:
    return alu.bit_xor(x[1], alu.bit_and(x[0], x[1]))


# Integers, in one lane


def add(alu: BitAlu[V], /, *x: V) -> V:
    return x[0] + x[1]


def subtract(alu: BitAlu[V], /, *x: V) -> V:
    return alu.split(x[0] - x[1], 64)[0]


def multiply(alu: BitAlu[V], /, *x: V) -> V:
    return x[0] * x[1]


def multiply_high_16(alu: BitAlu[V], /, *x: V) -> V:
    return _part(alu, x[0] * x[1], 1, 16)


def multiply_32(alu: BitAlu[V], /, *x: V) -> V:
    return _part(alu, x[0], 0, 32) * _part(alu, x[1], 0, 32)


def equal(lane: int) -> Rule:
    def rule(alu: BitAlu[V], /, *x: V) -> V:
        differ = alu.gather((alu.bit_xor(x[0], x[1]) + ((1 << lane) - 1), lane, 1))
        return alu.choose(differ, alu.constant((1 << lane) - 1), alu.constant(0))

    return rule


def greater_8(alu: BitAlu[V], /, *x: V) -> V:
    """Signed. Flipping the signs orders the bytes as unsigned ones."""
    first, not_second = alu.bit_xor(x[0], alu.constant(0x80)), alu.bit_xor(x[1], alu.constant(0x7F))
    return _mask(alu, alu.gather((first + not_second, 8, 1)), 8)


# Shifts, in one lane. The count is in `unit`s of bits.


def shift_left(lane: int, unit: int = 1) -> Rule:
    def rule(alu: BitAlu[V], /, *x: V) -> V:
        count = min(lane, unit * alu.known(x[1]))
        return alu.gather((alu.constant(0), 0, count), (x[0], 0, lane - count))

    return rule


def shift_right(lane: int, unit: int = 1) -> Rule:
    def rule(alu: BitAlu[V], /, *x: V) -> V:
        count = min(lane, unit * alu.known(x[1]))
        return alu.gather((x[0], count, lane - count))

    return rule


def shift_signed(lane: int) -> Rule:
    def rule(alu: BitAlu[V], /, *x: V) -> V:
        count, sign = min(lane, alu.known(x[1])), alu.gather((x[0], lane - 1, 1))
        return alu.gather((x[0], count, lane - count), (_mask(alu, sign, lane), 0, count))

    return rule


# Shuffles, in one half


def interleave(lane: int, high: bool) -> Rule:
    def rule(alu: BitAlu[V], /, *x: V) -> V:
        count = HALF // 2 // lane
        return _picked(alu, ((y, high * count + i) for i in range(count) for y in x), lane)

    return rule


def pack_bytes(alu: BitAlu[V], /, *x: V) -> V:
    """Each signed 16-bit lane becomes the nearest unsigned byte."""

    def saturated(word: V) -> V:
        byte = _part(alu, word, 0, 8)
        for bit in range(8, 16):
            byte = alu.choose(_part(alu, word, bit, 1), byte, alu.constant(0xFF * (bit < 15)))
        return byte

    return _picked(alu, ((saturated(_part(alu, y, i, 16)), 0) for y in x for i in range(8)), 8)


def shuffle_bytes(alu: BitAlu[V], /, *x: V) -> V:
    def byte(start: int) -> V:
        found = alu.look_up(x[0], alu.gather((x[1], start, 4)))
        return alu.choose(alu.gather((x[1], start + 7, 1)), found, alu.constant(0))

    return _picked(alu, ((byte(start), 0) for start in range(0, HALF, 8)), 8)


def shuffle_four(lane: int) -> Rule:
    """The two low parts come from the first word, and the two high ones from the last."""

    def rule(alu: BitAlu[V], /, *x: V) -> V:
        order, sources = alu.known(x[-1]), (x[0], x[0], x[-2], x[-2])
        return _picked(alu, ((y, order >> 2 * i & 3) for i, y in enumerate(sources)), lane)

    return rule


def align_bytes(alu: BitAlu[V], /, *x: V) -> V:
    """The first word is the higher of the pair."""
    pair = _picked(alu, ((x[1], 0), (x[0], 0)), HALF)
    return alu.gather((pair, 8 * alu.known(x[2]), HALF))


def carryless(alu: BitAlu[V], /, *x: V) -> V:
    which = alu.known(x[2])
    return alu.carryless(_part(alu, x[0], which & 1, 64), _part(alu, x[1], which >> 4 & 1, 64))


# Shuffles of a whole register


def shuffle_limbs(bits: int) -> Rule:
    def rule(alu: BitAlu[V], /, *x: V) -> V:
        order = alu.known(x[2])
        return _picked(alu, ((x[i & 1], i & 2 | order >> i & 1) for i in range(bits // 64)), 64)

    return rule


def blend(bits: int) -> Rule:
    def rule(alu: BitAlu[V], /, *x: V) -> V:
        return _picked(alu, ((x[alu.known(x[2]) >> i & 1], i) for i in range(bits // 32)), 32)

    return rule


def broadcast(lane: int, bits: int) -> Rule:
    return lambda alu, /, *x: _picked(alu, [(x[0], 0)] * (bits // lane), lane)


def permute_halves(alu: BitAlu[V], /, *x: V) -> V:
    codes = (alu.known(x[2]) >> shift for shift in (0, 4))
    return _picked(alu, ((alu.constant(0) if i & 8 else x[i >> 1 & 1], i & 1) for i in codes), HALF)


def insert_half(alu: BitAlu[V], /, *x: V) -> V:
    halves = [(x[0], 0), (x[0], 1)]
    halves[alu.known(x[2]) & 1] = x[1], 0
    return _picked(alu, halves, HALF)


def extract_half(alu: BitAlu[V], /, *x: V) -> V:
    return _part(alu, x[0], alu.known(x[1]) & 1, HALF)
