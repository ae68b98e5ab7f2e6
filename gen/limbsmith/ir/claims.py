"""Lets an algorithm say what its numbers equal. The prover checks each claim, and believes none.

The rule for algorithms: a carry may be dropped either because the words' own maxima rule it out,
or because its weight is above the bound of the next claim that covers it.
"""

from collections.abc import Iterable

from limbsmith.ir.builder import Builder
from limbsmith.ir.form import HINT
from limbsmith.ir.formula import Formula
from limbsmith.ir.lemmas import lemma_lines
from limbsmith.ir.program import Claim, Number, Step, Value


class Claims(Builder):
    def state_lemma(self, p: int) -> None:
        """Begin a private block, whose name does not give its contract, with that contract."""
        self.steps += (Step(HINT, (), label=x) for x in lemma_lines(self.contract, p))

    def formula(self, x: Number, name: str = "x") -> Formula:
        """Return what x is called, naming it now if it has no name."""
        if all(word.constant is not None for word in x.words):
            return Formula.of(sum(weight * word.max for weight, word in self.weighted(x.words)))
        if self.identity(x.words) not in self.formulas:
            self.claim(x, None, name)
        return self.formulas[self.identity(x.words)]

    def claim(self, x: Number, value: Formula | None, name: str, scale: int = 1) -> Number:
        """Say that scale * x = value, and return x."""
        named = self.claim_sum(self.weighted(x.words), value, name, scale)
        self.formulas[self.identity(x.words)] = named
        return x

    def claim_wrapped(self, words: Iterable[Value], value: Formula, name: str) -> Number:
        """Say that the words hold `value`, of any sign, modulo their span, and return them."""
        kept = tuple(words)
        bits, sources = self.word_bits * len(kept), tuple(self.weighted(kept))
        held = tuple((weight, self.source(word)) for weight, word in sources)
        claim = Claim(self.fresh_name(name), held, 0, 1, value, bits)
        self.steps.append(Step(HINT, (), claim=claim))
        self.formulas[self.identity(kept)] = Formula.of(claim.name)
        return Number(kept, (1 << bits) - 1)

    def claim_sum(
        self,
        words: Iterable[tuple[int, Value]],
        value: Formula | None,
        name: str,
        scale: int = 1,
        constant: int = 0,
    ) -> Formula:
        """The same for any sum of weighted words. Return its name."""
        sources = tuple((weight, self.source(word)) for weight, word in words)
        claim = Claim(self.fresh_name(name), sources, constant, scale, value)
        self.steps.append(Step(HINT, (), claim=claim))
        return Formula.of(claim.name)

    def weighted(self, words: Iterable[Value]) -> list[tuple[int, Value]]:
        return [(1 << self.word_bits * i, word) for i, word in enumerate(words)]

    def split(self, x: Number, length: int, defines_low: bool = False) -> tuple[Number, Number]:
        """Return the low `length` words, and the rest.

        The prover bounds a formula by putting definitions in, so the part that is to cancel
        against x must be the defined one: the high part, unless `defines_low`.
        """
        if not 0 < length < len(x):
            return (x, self.literal(0)) if length else (self.literal(0), x)
        whole, weight = self.formula(x), 1 << self.word_bits * length
        low = self.number(x.words[:length])
        high = self.number(x.words[length:], x.max // weight)
        if defines_low:
            self.claim(low, whole - self.formula(self.claim(high, None, "hi")) * weight, "lo")
        else:
            self.claim(high, whole - self.formula(self.claim(low, None, "lo")), "hi", weight)
        return low, high

    def joined(self, low: Number, high: Number, length: int) -> Number:
        """Return the number whose words from `length` on are those of `high`."""
        weight = 1 << self.word_bits * length
        value = self.formula(low) + self.formula(high) * weight
        x = Number(self.padded(low, length) + high.words, low.max + high.max * weight)
        self.formulas[self.identity(x.words)] = value
        return x
