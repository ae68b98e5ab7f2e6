"""Conditional subtraction and addition of a modulus, in the ways that compete."""

from dataclasses import dataclass
from typing import Literal

from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels.arithmetic import Carry
from limbsmith.kernels.family import Family, Tiling
from limbsmith.kernels.multiply_add import Umaal

Style = Literal["select", "add back", "multiply back", "compare first"]


@dataclass(frozen=True)
class Correction:
    style: Style
    staged: bool = False  # intermediate numbers pass through the output instead of the stack

    def __str__(self) -> str:
        return f"{self.style}{', through the output' if self.staged else ''}"

    def stage(self, k: Family[Isa], x: Number, output: Pointer, length: int) -> Number:
        """Return x, with its low `length` words now read from the output if this is staged."""
        if not self.staged:
            return x
        k.store(output, x.words[:length])
        stored = k.load(output, (1 << k.word_bits * min(length, len(x))) - 1)
        return k.number((*stored.words, *x.words[length:]), x.max)


def corrections(family: type[Family[Isa]], isa: Isa, limbs: int) -> list[Correction]:
    """Return those worth trying, the likeliest winner first."""
    styles: list[Style] = ["select"] if isa.basics.select else []
    styles += ["multiply back"] if family is Umaal else ["compare first"]
    styles.append("add back")
    # Past a few dozen words nothing stays in registers, and staging saves the stack.
    stagings = [False] * (limbs <= 32) + [True] * (limbs > 10)
    return [Correction(style, staged) for staged in stagings for style in styles]


def subtract_if_above(
    k: Family[Isa], t: Number, modulus: int, how: Correction, output: Pointer
) -> Number:
    """Return t mod `modulus`, for t below twice that."""
    if t.max < modulus:
        return t
    length, m = k.length(modulus - 1), k.literal(modulus)
    if how.style in ("add back", "multiply back"):
        k.note("Subtract p, and add it back if that went below zero.")
        difference, borrow = k.subtract(t, m)
        low = how.stage(k, k.number(difference.words[:length]), output, length)
        return add_if_borrowed(k, low, borrow, modulus, how)
    k.note("Subtract p, unless that would go below zero.")
    t = how.stage(k, t, output, length)
    if how.style == "select":
        difference, borrow = k.subtract(t, m)
        words = k.select(borrow, list(zip(difference.words[:length], t.words, strict=False)))
    else:
        mask = k.mask(k.subtract(k.literal(modulus - 1), t)[1])
        words = k.subtract_chain(t.words[:length], k.masked(m.words, mask))[0]
    return k.number(words, modulus - 1)


def add_if_borrowed(
    k: Family[Isa], x: Number, borrow: Carry, modulus: int, how: Correction
) -> Number:
    """Undo the wrap of a difference that went below zero, by less than `modulus`."""
    m = k.literal(modulus)
    mask, length = k.mask(borrow), len(m)
    if how.style == "multiply back":
        bit = k.number([k.bit_and(mask, k.constant(1))])
        words = list(k.product(m, bit, Tiling(), addend=x).words[:length])
    else:
        words = k.add_chain(k.padded(x, length), k.masked(m.words, mask))[0]
    return k.number(words, modulus - 1)
