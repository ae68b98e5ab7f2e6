"""Montgomery reduction in radix 2^16, column by column, for primes with sparse halfwords.

Zero digits of p cost nothing, powers of two are shifts, and equal digits share one product. Terms
whose sum provably fits a word are added without a carry. The carries that remain are counted in a
word that belongs two columns on.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from limbsmith.ir.program import Number, Value
from limbsmith.maths.field import Field, digits

if TYPE_CHECKING:
    from limbsmith.kernels.halfword import Halfword


class _Term(NamedTuple):
    """`digit` times the sum of `words`."""

    words: tuple[Value, ...]
    digit: int = 1

    @property
    def max(self) -> int:
        return self.digit * sum(word.max for word in self.words)


def reduce_by_columns(k: Halfword, t: Number, rounds: int, field: Field) -> Number:
    half, bound = k.half_bits, k.montgomery_bound(t.max, rounds, field)
    # Where p = -1 modulo 2^16, the quotient digit is the column's own: t + m*p = t - m + m*(p+1).
    minus_one = (field.p + 1) % (1 << half) == 0
    p = digits(field.p + minus_one, half, 2 * field.limbs)
    inverse = k.constant(-pow(field.p, -1, 1 << half) % (1 << half))
    length = k.length(bound)
    words, quotients, result = k.padded(t, length), list[Value](), []
    incoming: defaultdict[int, list[Value]] = defaultdict(list)
    even = k.zero
    for column in range(2 * length):
        if column % 2 == 0:
            verb = "Clear" if column < 2 * rounds else "Finish"
            k.note(f"{verb} word {column // 2}.")
        given = incoming.pop(column, []) + [words[column // 2]] * (column % 2 == 0)
        terms = [_Term((word,)) for word in given if word is not k.zero]
        low, carries = _sum(k, terms + _products(k, quotients, p, column), column < 2 * length - 2)
        if column < 2 * rounds:
            quotients.append(k.low_half(k.multiply_low(low, inverse)))
            if not minus_one:
                low, carry = k.add_words(low, _value(k, _Term((quotients[-1],), p[0])))
                carries = k.add_words(carries, k.zero, carry)[0]
            incoming[column + 1].append(k.high_half(low))
        elif column % 2 == 0:
            even = low
        else:
            above = k.high_half(low)
            word, carry = k.add_words(even, k.shift_left(low, half))
            result.append(word)
            counted = incoming[column + 1].pop()
            incoming[column + 1].append(k.add_words(above, counted, carry)[0])
        incoming[column + 2].append(carries)
    m = k.claim_sum(((1 << half * i, x) for i, x in enumerate(quotients)), None, "m")
    size = 1 << k.word_bits * rounds
    return k.claim(k.number(result, bound // size), k.formula(t) + m * field.p, "t", size)


def _products(
    k: Halfword, quotients: Sequence[Value], p: Sequence[int], column: int
) -> list[_Term]:
    terms: list[_Term] = []
    open_terms: dict[int, int] = {}
    for i in range(max(0, column - len(p) + 1), len(quotients)):
        digit, m = p[column - i], quotients[i]
        if not digit:
            continue
        if digit in open_terms and terms[open_terms[digit]].max + digit * m.max <= k.word_max:
            terms[open_terms[digit]] = _Term((*terms[open_terms[digit]].words, m), digit)
        else:
            open_terms[digit] = len(terms)
            terms.append(_Term((m,), digit))
    return terms


def _sum(k: Halfword, terms: Sequence[_Term], counts: bool) -> tuple[Value, Value]:
    """Return the low word of the sum, and its high word if that `counts`."""
    groups: list[list[_Term]] = []
    room: list[int] = []
    for term in sorted(terms, key=lambda term: -term.max):  # first fit, largest first
        index = next((i for i, left in enumerate(room) if term.max <= left), len(room))
        if index == len(room):
            groups.append([])
            room.append(k.word_max)
        groups[index].append(term)
        room[index] -= term.max
    # Start with the words that the last column left in registers.
    position = {term: i for i, term in enumerate(terms)}.__getitem__
    low, high = k.zero, k.zero
    for group in sorted(groups, key=lambda group: min(map(position, group))):
        subtotal = k.zero
        for term in sorted(group, key=position):
            subtotal = k.add_words(subtotal, _value(k, term))[0]
        low, carry = k.add_words(low, subtotal)
        high = k.add_words(high, k.zero, carry if counts else None)[0]
    return low, high


def _value(k: Halfword, term: _Term) -> Value:
    total = k.zero
    for word in term.words:
        total = k.add_words(total, word)[0]
    if term.digit.bit_count() == 1:
        return k.shift_left(total, term.digit.bit_length() - 1)
    return k.multiply_low(total, k.constant(term.digit))
