"""Conditional subtraction and addition of a modulus, in the ways that compete."""

from dataclasses import dataclass, replace
from typing import Literal

from limbsmith.ir.program import Number, Pointer, Value
from limbsmith.isa.base import Isa
from limbsmith.kernels.arithmetic import Carry, Difference
from limbsmith.kernels.family import ROWS, Family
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


def fully_reduced(k: Family[Isa], t: Number, p: int, how: Correction, output: Pointer) -> Number:
    """Return t mod p. Each subtraction halves the bound, so the bound says how many there are."""
    while t.max >= p:
        multiple = 1 << (t.max // p).bit_length() - 1
        # Only the last result is sure to fit the output.
        step = how if multiple == 1 else replace(how, staged=False)
        k.note(f"Subtract {multiple if multiple > 1 else ''}p, unless that would go below zero.")
        t = _subtract_if_above(k, t, multiple * p, step, output)
    return t


def _subtract_if_above(
    k: Family[Isa], t: Number, modulus: int, how: Correction, output: Pointer
) -> Number:
    """Return t mod `modulus`, for t below twice that."""
    length, m, value = k.length(modulus - 1), k.literal(modulus), k.formula(t)
    if how.style not in ("add back", "multiply back"):
        t = how.stage(k, t, output, length)
    if how.style == "compare first":
        reversed_difference = k.difference(k.literal(modulus - 1), t)
        masked = k.masked(m.words, k.mask(reversed_difference.borrow))
        words = k.subtract_chain(t.words[:length], masked)[0]
        return k.claim(
            k.number(words, modulus - 1), value - reversed_difference.below * modulus, "r"
        )
    difference = k.difference(t, m)
    low = k.padded(difference.wrapped, length)
    if how.style == "select":
        words = k.select(difference.borrow, list(zip(low, t.words, strict=False)))
        return k.claim(k.number(words, modulus - 1), difference.modulo(modulus), "r")
    staged = how.stage(k, k.number(low), output, length)
    return added_back(k, difference._replace(wrapped=staged), modulus, how)


def added_back(k: Family[Isa], difference: Difference, modulus: int, how: Correction) -> Number:
    """Return a difference of at least -modulus, and below modulus, as its residue."""
    words = add_if_borrowed(k, difference.wrapped, difference.borrow, modulus, how)
    return k.claim(k.number(words, modulus - 1), difference.modulo(modulus), "r")


def add_if_borrowed(
    k: Family[Isa], x: Number, borrow: Carry, modulus: int, how: Correction
) -> list[Value]:
    """Undo the wrap of a difference that went below zero, by less than `modulus`."""
    m = k.literal(modulus)
    mask, length = k.mask(borrow), len(m)
    if how.style == "multiply back":
        bit = k.number([k.bit_and(mask, k.constant(1))])
        return list(k.padded(k.product(m, bit, ROWS, x, length), length))
    return k.add_chain(k.padded(x, length), k.masked(m.words, mask))[0]
