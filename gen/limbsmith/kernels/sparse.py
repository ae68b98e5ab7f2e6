"""Reduction modulo 2^k - c for a short or sparse c of either sign: 2^k is replaced by c.

Mersenne and pseudo-Mersenne primes (Crandall 1992) fold all that lies above bit k at once. For
Solinas primes (1999) with a long c, each word above is moved by its own residue.
"""

from dataclasses import dataclass, replace

from limbsmith.ir.program import Number, Pointer
from limbsmith.isa.base import Isa
from limbsmith.kernels.correction import Correction, added_back
from limbsmith.kernels.family import ROWS, Family, Tiling
from limbsmith.kernels.multiples import Multiplier, add_multiples
from limbsmith.kernels.reduction import Method
from limbsmith.kernels.workshop import Workshop
from limbsmith.maths.field import words_for
from limbsmith.maths.sparse import Fold, fold_schedule, is_sparse, nearest_power, signed_terms

_MOST_TERMS = 12  # of a factor that is worth adding up instead of multiplying
_WORDS_PER_PRODUCT = 2  # added in about the code that one product of limbs takes


@dataclass(frozen=True)
class SparsePlan:
    multiplier: Multiplier
    aligned: bool = False
    by_words: bool = False
    merged: bool = False  # a short last fold and the final subtraction share one chain

    def __str__(self) -> str:
        pieces = "word by word" if self.by_words else "whole limbs first" * self.aligned
        parts = [f"sparse folding by {self.multiplier}", pieces]
        return ", ".join(filter(None, parts))

    def schedule(self, bound: int, shop: Workshop) -> list[Fold]:
        return fold_schedule(shop.field.p, bound, shop.field.word_bits, self.aligned, self.by_words)

    def products(self, shop: Workshop) -> float:
        bits, bound, count = shop.field.word_bits, shop.field.p * shop.field.radix - 1, 0.0
        for fold in self.schedule(bound, shop):
            piece = words_for(bound >> fold.bits, bits) / len(fold.factors)
            for factor in fold.factors:
                if self.multiplier.style == "shifts and sums":
                    count += piece * len(signed_terms(factor, bits)) / _WORDS_PER_PRODUCT
                else:
                    count += piece * words_for(abs(factor), bits)
            bound = fold.bound
        return count

    def reduce(self, k: Family[Isa], t: Number, shop: Workshop, scratch: Pointer) -> Number:
        for fold in self.schedule(t.max, shop):
            if t.max >> fold.bits == 0:  # the words' own maxima were tighter than the schedule's
                continue
            k.note(f"Replace 2^{fold.bits} by its residue.")
            low, rest = k.split_bits(t, fold.bits)
            if self.merged and fold.bound < 2 * shop.field.p and _is_short(k, rest, fold, shop):
                return self._fold_and_subtract(k, low, rest, fold, shop)
            multiples = []
            for factor in fold.factors[:-1]:
                word, rest = k.split(rest, 1)
                multiples.append((word, factor))
            multiples.append((rest, fold.factors[-1]))
            addends = [low, k.literal(fold.bias * shop.field.p)]
            t = k.claim(
                *add_multiples(k, addends, multiples, fold.bound, self.multiplier, shop), "t"
            )
        return t

    def _fold_and_subtract(
        self, k: Family[Isa], low: Number, high: Number, fold: Fold, shop: Workshop
    ) -> Number:
        """low + high*c - p is low - (p - high*c), and that bracket differs from p only below."""
        p, (c,) = k.literal(shop.field.p), fold.factors
        product = add_multiples(k, [], [(high, c)], high.max * c, self.multiplier, shop)
        z = k.claim(*product, "z")
        changed = k.subtract_chain(p.words[: len(z)], z.words)[0]
        bracket = k.number((*changed, *p.words[len(z) :]))
        difference = k.difference(low, k.claim(bracket, k.formula(p) - k.formula(z), "e"))
        k.note("Add p if that went below zero.")
        return added_back(k, difference, p.max, Correction("add back"))


def _is_short(k: Family[Isa], high: Number, fold: Fold, shop: Workshop) -> bool:
    """Return whether high * c can be taken from p's low words without a borrow."""
    most = high.max * fold.factors[0]
    words = k.length(most)
    return (
        len(fold.factors) == 1
        and 0 < most <= shop.field.p % (1 << k.word_bits * words)
        and words < shop.field.limbs
    )


def _straight_plans(shop: Workshop) -> list[SparsePlan]:
    field = shop.field
    k = nearest_power(field.p)
    c = (1 << k) - field.p
    multipliers = [Multiplier("products", ROWS)]
    if words_for(abs(c), field.word_bits) > 2:
        multipliers += [
            Multiplier("products", Tiling(w)) for w in shop.widths(field.limbs)[-1:] if w
        ]
    summed = Multiplier("shifts and sums")
    few = len(signed_terms(c, field.word_bits)) <= _MOST_TERMS
    alignments = [False, True][: 1 + (k % field.word_bits > 0)]
    plans = [SparsePlan(how, x) for how in multipliers + [summed] * few for x in alignments]
    if few and c * c > field.p and field.limbs > 2:
        plans.append(SparsePlan(summed, by_words=True))
    # Adding p back is a second chain after the first. On x86-64 a selection has less latency,
    # which the cost table does not see, for as long as both of its numbers fit the registers.
    registers = len(shop.target.free_registers)
    selects = shop.isa.basics.bit_and.changes_flags and 2 * field.limbs < registers
    if c > 0 and field.limbs > 2 and not selects:
        plans = [replace(plan, merged=True) for plan in plans]
    # Some orders of folding take several times the work of the best: they need no trial.
    work = [plan.products(shop) for plan in plans]
    return [plan for plan, count in zip(plans, work, strict=True) if count <= 4 * min(work)]


def _called_plans(shop: Workshop) -> list[SparsePlan]:
    least = min(_straight_plans(shop), key=lambda plan: plan.products(shop))
    if least.products(shop) <= 4 * shop.field.limbs:  # linear, like a sum: calls would not help
        return [least]
    return [SparsePlan(Multiplier("shared products")), *[least] * shop.small]


def _misfit(p: int) -> str:
    if is_sparse(p):
        return ""
    k = nearest_power(p)
    return (
        f"it needs p = 2^k - c or 2^k + c, where c has at most about three quarters of p's bits or"
        f" only a few signed bits; here k = {k} and c has {abs((1 << k) - p).bit_length()} bits"
    )


SPARSE = Method("sparse", False, _misfit, _straight_plans, _called_plans)
