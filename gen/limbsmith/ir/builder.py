"""Writes a routine step by step: values, memory and calls, but no arithmetic."""

from collections.abc import Iterable

from limbsmith.ir.contract import Contract, Parameter
from limbsmith.ir.form import CALL, FETCH, NOTE, RESULT, STORE, Form
from limbsmith.ir.formula import Formula
from limbsmith.ir.hints import with_hint_text
from limbsmith.ir.passes import drop_unused, hoist_stores
from limbsmith.ir.program import Limb, Number, Pointer, Routine, Step, Value
from limbsmith.maths.field import digits, words_for


class Builder:
    def __init__(self, contract: Contract, word_bits: int, reach: int, frame_reach: int) -> None:
        """A load reaches `reach` words past a pointer, and `frame_reach` into the buffers."""
        self.contract, self.word_bits, self.word_max = contract, word_bits, (1 << word_bits) - 1
        self._reach, self._frame_reach = reach, frame_reach
        self.steps: list[Step] = []
        self._constants: dict[int, Value] = {}
        self._pages: dict[Pointer, Value] = {}
        self._parameters = {x.name: Value(self.word_max) for x in contract.parameters}
        self._buffer_words = 0
        self.zero = self.constant(0)
        # For hints: what each place and each loaded word holds, and what numbers are called.
        self._contents: dict[Pointer, Value | Limb] = {}
        self._sources: dict[Value, Value | Limb] = {}
        self._names = 0
        self.formulas: dict[tuple[Value | Limb, ...], Formula] = {}
        for x in contract.parameters:
            for i, name in enumerate(x.names):
                self._fill(self.pointer(x.name).plus(i * x.limbs), name, x.limbs)

    def finish(self, public: bool, p: int = 0) -> Routine:
        """Hints write multiples of `p` as such."""
        parameters = self.contract.parameters
        first_alias: dict[Value | None, Value] = {
            self._parameters[x.name]: self._parameters[y.name]
            for x in parameters
            for y in reversed(parameters)
            if y is x or self.contract.may_alias(x, y)
        }

        def shared(place: Pointer) -> Pointer:
            base, offset = place.root()
            return Pointer(first_alias.get(base), offset)

        steps = hoist_stores(drop_unused(self.steps), shared)
        values = tuple(self._parameters.values())
        hinted = tuple(with_hint_text(steps, self.word_bits, p))
        return Routine(self.contract, public, values, hinted, self._buffer_words)

    # Steps

    def emit(self, form: Form, inputs: tuple[Value, ...], outputs: tuple[Value, ...]) -> None:
        """An output may be a constant, where the algorithm knows what the result must be."""
        self.steps.append(Step(form, inputs, outputs))

    def note(self, text: str) -> None:
        self.steps.append(Step(NOTE, (), label=text))

    def fetch(self, words: Iterable[Value]) -> None:
        """Ask for those of the words that live in memory to be loaded together."""
        if len(stored := tuple(word for word in words if word.home)) > 1:
            self.steps.append(Step(FETCH, stored))

    def call(self, callee: Contract, bound: int, *arguments: Pointer) -> Number:
        """Return what the callee leaves at its first argument, which is at most `bound`."""
        name = self.fresh_name("c")
        self.invoke(callee, arguments, name)
        self._fill(arguments[0], name, callee.parameters[0].limbs)
        return self._called(self.load(arguments[0], bound), name)

    def invoke(self, callee: Contract, arguments: Iterable[Pointer], name: str = "") -> None:
        """Without a `name` for hints, only other calls may read the result."""
        addresses = tuple(Value(self.word_max, points_to=x) for x in arguments)
        self.steps.append(Step(CALL, addresses, label=callee.name, tags=name))

    def result(self, word: Value) -> None:
        self.steps.append(Step(RESULT, (word,)))

    # Values

    def word(self, bound: int) -> Value:
        """Return a new word, for a result of at most `bound` before it is cut to a word."""
        return Value(min(bound, self.word_max)) if bound else self.zero

    def constant(self, value: int) -> Value:
        if value not in self._constants:
            self._constants[value] = Value(value, constant=value)
        return self._constants[value]

    def length(self, bound: int) -> int:
        return words_for(bound, self.word_bits)

    def literal(self, value: int) -> Number:
        words = digits(value, self.word_bits, self.length(value))
        return Number(tuple(map(self.constant, words)), value)

    def number(self, words: Iterable[Value], bound: int | None = None) -> Number:
        """Join words, keeping only those that the bound leaves room for."""
        kept = tuple(words)
        most = sum(word.max << self.word_bits * i for i, word in enumerate(kept))
        most = most if bound is None else min(most, bound)
        kept = kept[: self.length(most)]
        if kept and kept[-1].constant is None:
            kept[-1].max = min(kept[-1].max, most >> self.word_bits * (len(kept) - 1))
        return Number(kept, most)

    def padded(self, x: Number, length: int) -> tuple[Value, ...]:
        return (*x.words[:length], *(self.zero,) * (length - len(x)))

    def shifted(self, x: Number, words: int) -> Number:
        return Number((self.zero,) * words + x.words, x.max << self.word_bits * words)

    # Names

    def fresh_name(self, stem: str) -> str:
        self._names += 1
        return f"{stem}{self._names}"

    def source(self, word: Value) -> Value | Limb:
        """Return the word as it was made, before any trip through memory."""
        return self._sources.get(word, word)

    def identity(self, words: Iterable[Value]) -> tuple[Value | Limb, ...]:
        return tuple(map(self.source, words))

    def _called(self, x: Number, name: str) -> Number:
        self.formulas[self.identity(x.words)] = Formula.of(name)
        return x

    def _fill(self, start: Pointer, array: str, limbs: int) -> None:
        self._contents |= {start.plus(i).root(): Limb(array, i) for i in range(limbs)}

    # Memory

    def argument(self, name: str) -> Value:
        return self._parameters[name]

    def pointer(self, name: str) -> Pointer:
        return Pointer(self._parameters[name], 0)

    def buffer(self, words: int) -> Pointer:
        self._buffer_words += words
        return Pointer(None, self._buffer_words - words)

    def place(self, name: str) -> tuple[Pointer, Parameter]:
        """Return where a number of the contract lies, and the parameter that it is part of."""
        (x,) = (x for x in self.contract.parameters if name in x.names)
        return self.pointer(x.name).plus(x.names.index(name) * x.limbs), x

    def operand(self, name: str, read_once: bool = False) -> Number:
        """Return an input, bounded as the contract requires."""
        start, x = self.place(name)
        assert x.requires is not None
        bound = (
            x.requires.below - 1 if x.requires.least >= 0 else (1 << self.word_bits * x.limbs) - 1
        )
        return self._called(self.load(start, bound, read_once), name)

    def load(self, source: Pointer, bound: int, read_once: bool = False) -> Number:
        places = [source.plus(i) for i in range(self.length(bound))]
        words = [Value(self.word_max, home=self._near(x), read_once=read_once) for x in places]
        self._sources |= {x: self._contents[y.root()] for x, y in zip(words, places, strict=True)}
        return self.number(words, bound)

    def word_at(self, place: Pointer) -> Value:
        return Value(self.word_max, home=self._near(place))

    def store(self, destination: Pointer, words: Iterable[Value]) -> None:
        for i, word in enumerate(words):
            place = self._near(destination.plus(i))
            self._contents[place.root()] = self.source(word)
            if word.home != place:
                self.steps.append(Step(STORE, (word,), destination=place))

    def output(self, name: str, x: Number) -> None:
        start, parameter = self.place(name)
        self.store(start, self.padded(x, parameter.limbs))

    def outputs(self, numbers: Iterable[tuple[str, Number]]) -> None:
        """One that only copies an input, as in a product by i, is not read until it is stored.

        So it goes first, before another may overwrite that input.
        """
        for name, x in sorted(numbers, key=lambda pair: not any(y.home for y in pair[1].words)):
            self.output(name, x)

    def in_memory(self, x: Number, length: int) -> Pointer:
        """Return where `length` words of x lie in a row, copying them to the frame if need be."""
        words = self.padded(x, length)
        start = words[0].home.root() if words[0].home else None
        if start and all(w.home and w.home.root() == start.plus(i) for i, w in enumerate(words)):
            return start
        start = self.buffer(length)
        self.store(start, words)
        return start

    def _near(self, place: Pointer) -> Pointer:
        """Return `place` from a base close enough for one load."""
        if place.offset < (self._reach if place.base else self._frame_reach):
            return place
        page = Pointer(place.base, place.offset - place.offset % self._reach)
        if page not in self._pages:
            self._pages[page] = Value(self.word_max, points_to=page)
        return Pointer(self._pages[page], place.offset - page.offset)
