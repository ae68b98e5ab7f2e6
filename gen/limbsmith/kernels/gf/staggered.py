"""A polynomial over GF(2) as a sum of registers, each one limb above the last, and its reduction.

Carry-less products come in this form. Adding to it at any limb takes no shuffle.
"""

from collections import defaultdict
from collections.abc import Sequence

from limbsmith.ir.program import Value
from limbsmith.kernels.gf.digits import Poly
from limbsmith.kernels.gf.vector_steps import HALF, LIMB
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.maths.field import digits
from limbsmith.maths.gf.layout import Terms

_MOST_PASSES = 3


def folds_quickly(terms: Terms) -> bool:
    """Return whether `Staggered.reduced` can reduce a product modulo this polynomial."""
    (m, _), (second, _) = terms[:2]
    return -m % LIMB <= m - second and m - 1 <= _MOST_PASSES * (m - second)


class Staggered:
    def __init__(self, k: VectorWords, registers: Sequence[Value], bits: int = HALF) -> None:
        self._k = k.view(bits, bits)
        self._at = defaultdict(lambda: k.empty, enumerate(registers))

    def words(self, k: VectorWords, count: int) -> Poly:
        """Return the words that hold the first `count` coefficients."""

        def word(start: int) -> Value:
            low, following = self._register(start), start + self._k.span
            if k.bits == self._k.bits or following * LIMB >= count:
                return low
            return k.join(low, self._register(following))

        return [(word(i),) for i in range(0, -(-count // LIMB), k.span)]

    def reduced(self, k: VectorWords, terms: Terms, count: int) -> Poly:
        """Return the words of the remainder, given that there are `count` coefficients.

        A pass folds the limbs above the element's, by the lower terms shifted to match. The last
        also takes the top of the element's own last limb.
        """
        v, (m, _), (second, _) = self._k, *terms[:2]
        limbs, spare = -(-m // LIMB), -m % LIMB
        factor = digits(sum(1 << exponent + spare for exponent, _ in terms[1:]), LIMB, limbs + 1)
        shifts = any(limb.bit_count() == 1 for limb in factor)
        while count > m:
            last = max(count, m + spare) - m + second <= m
            start, stop = limbs - (last and spare > 0), -(-max(count, m + spare) // LIMB)
            high = {i: (self._register(i), range(min(2, stop - i))) for i in range(start, stop, 2)}
            if start < limbs:
                x, used = high[start]
                high[start] = v.without(x, v.vector((1 << LIMB - spare) - 1)), used
            if stop > limbs and stop - 1 in high and self._at[stop - 1] is v.empty and not shifts:
                high[stop - 1] = self._at[stop - 2], range(1, 2)  # multiplied where it lies
            if not last:
                self._at[limbs - 1] = v.both(self._at[limbs - 1], v.vector((1 << LIMB) - 1))
                self._at.update(dict.fromkeys(range(limbs, stop + 1), v.empty))
            for i, (x, used) in high.items():
                for j, limb in enumerate(factor):
                    self._add_product(i + j - limbs, x, used, limb)
            count = m if last else max(m + spare, count - m + second)

        top = (limbs - 1) & ~1
        whole = [self._register(i) for i in range(0, top + 1, 2)]
        whole[-1] = v.both(whole[-1], v.vector((1 << m - top * LIMB) - 1))
        return Staggered(k, [x for register in whole for x in (register, v.empty)]).words(k, m)

    def _register(self, start: int) -> Value:
        """Return all that lies in the limbs from this one up."""
        v, at, total = self._k, self._at, self._at[start]
        for i in range(1, v.span):
            total = v.xor(total, v.window(at[start + i - v.span], at[start + i], v.bits - i * LIMB))
        return total

    def _add_product(self, start: int, x: Value, used: range, factor: int) -> None:
        """Multiply these limbs of x. A single term takes shifts, which have ports of their own."""
        v = self._k
        if factor.bit_count() == 1:
            shift = factor.bit_length() - 1
            parts = [v.lanes_up(x, shift), v.lanes_down(x, LIMB - shift)]
        else:
            parts = [v.carryless(x, v.vector(factor), limb) for limb in used]
        for place, part in enumerate(parts, start):
            self._at[place] = v.xor(self._at[place], part)
