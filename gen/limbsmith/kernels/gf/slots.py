"""Karatsuba's method inside words: it cuts one product into many, packed side by side.

A word is divided into slots of equal width. A *pack* is a list of digits that holds a short
polynomial in each slot: its lowest coefficients in that slot of the first digit, and so on. The
pack of their products has the same slots, and twice the digits.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from typing import ClassVar

from limbsmith.ir.program import Value
from limbsmith.kernels.gf.digits import Digit, Digits, Poly
from limbsmith.kernels.gf.formulas import formula
from limbsmith.kernels.gf.karatsuba import part_length
from limbsmith.kernels.gf.vector_steps import HALF, LIMB
from limbsmith.kernels.gf.vector_words import VectorWords
from limbsmith.kernels.gf.words import Words


def _even_slots(bits: int, width: int) -> int:
    return ((1 << bits) - 1) // ((1 << width) + 1)


def exchange(k: Words, x: Value, y: Value, width: int) -> tuple[Value, Value]:
    """Swap each odd slot of x with the even slot of y before it."""
    if isinstance(k, VectorWords) and k.bits > LIMB:
        if width == HALF:
            return k.pick_halves(x, y, 0, 2), k.pick_halves(x, y, 1, 3)
        if width == LIMB:
            return k.interleave(x, y, LIMB), k.interleave(x, y, LIMB, high=True)
        k = k.view(LIMB)
    even = k.pattern(_even_slots(k.bits, width))
    if y is k.empty:
        return k.both(x, even), k.both(k.down(x, width), even)
    change = k.both(k.xor(k.down(x, width), y), even)
    y = k.xor(y, change)
    return k.xor(x, k.up(change, width)), y


def _exchanged(k: Words, x: Digit, y: Digit, width: int) -> list[Digit]:
    return list(zip(*(exchange(k, *pair, width) for pair in zip(x, y, strict=True)), strict=True))


@dataclass(frozen=True, eq=False)
class Pack:
    used: int  # the bits of the slots that hold a polynomial. The others are 0 in a factor
    made_by: "Move | None" = None


@dataclass(frozen=True, eq=False)
class Move:
    """Makes packs of factors from others, and takes the packs of their products back."""

    sources: tuple[Pack, ...]
    length: int  # the digits in each

    def forward(self, d: Digits, factors: Sequence[Poly]) -> list[Poly]:
        raise NotImplementedError

    def back(self, d: Digits, products: Sequence[Poly]) -> list[Poly]:
        raise NotImplementedError

    def operations(self) -> int:
        """Roughly, for both factors and the product."""
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class _Split(Move):
    """One level of Karatsuba's method, across the digits."""

    ways: int
    _ADDITION: ClassVar[int] = 8  # with its share of the loads and stores

    def forward(self, d: Digits, factors: Sequence[Poly]) -> list[Poly]:
        rule, size = formula(self.ways, 3), part_length(self.length, self.ways)
        padded = [*factors[0], *[d.zero] * self.ways]
        sums = (rule.before.over(d, padded[i::size][: self.ways]) for i in range(size))
        return list(zip(*([*map(x, range(len(rule.parts)))] for x in sums), strict=True))

    def back(self, d: Digits, products: Sequence[Poly]) -> list[Poly]:
        rule, size = formula(self.ways, 3), part_length(self.length, self.ways)
        result = [d.zero] * (2 * self.ways * size)
        for i in range(size):
            total = rule.after.over(d, [z[j] for j in (i, i + size) for z in products])
            result[i::size] = map(total, range(2 * self.ways))
        return [result[: 2 * self.length]]

    def operations(self) -> int:
        rule, size = formula(self.ways, 3), part_length(self.length, self.ways)
        return self._ADDITION * size * (2 * rule.before.additions + rule.after.additions)


@dataclass(frozen=True, eq=False)
class _Fold(Move):
    """Two packs, or one, become a pack of twice the digits, with slots of half the width."""

    width: int  # afterwards

    def forward(self, d: Digits, factors: Sequence[Poly]) -> list[Poly]:
        pairs = zip_longest(factors[0], *factors[1:] or [()], fillvalue=d.zero)
        return [[z for x, y in pairs for z in _exchanged(d.k, x, y, self.width)]]

    def back(self, d: Digits, products: Sequence[Poly]) -> list[Poly]:
        pairs = zip(products[0][::2], products[0][1::2], strict=True)
        both = zip(*(_exchanged(d.k, x, y, self.width) for x, y in pairs), strict=True)
        return list(islice(both, len(self.sources)))

    def operations(self) -> int:
        return 4 * self.length * (4 if self.width >= LIMB else 12)


@dataclass(frozen=True, eq=False)
class _Merge(Move):
    """The second pack moves up into slots that the first leaves free."""

    shift: int

    def forward(self, d: Digits, factors: Sequence[Poly]) -> list[Poly]:
        k = self._lanes(d.k)
        moved = _each(lambda word: k.up(word, self.shift), factors[1])
        return [[tuple(map(k.xor, x, y)) for x, y in zip(factors[0], moved, strict=True)]]

    def back(self, d: Digits, products: Sequence[Poly]) -> list[Poly]:
        k = self._lanes(d.k)
        return [products[0], _each(lambda word: k.down(word, self.shift), products[0])]

    def operations(self) -> int:
        return 12 * self.length

    def _lanes(self, k: Words) -> Words:
        """A vector shifts each limb alone, in one instruction."""
        if isinstance(k, VectorWords) and k.bits > LIMB:
            limbs = (self.sources[1].used >> i & k.word_max for i in range(0, k.bits, LIMB))
            if max(limbs) << self.shift <= k.word_max:
                return k.view(LIMB)
        return k


def _each(change: Callable[[Value], Value], x: Poly) -> Poly:
    return [tuple(map(change, digit)) for digit in x]


@dataclass(frozen=True)
class Packing:
    """The packs that some moves make from one factor."""

    bits: int  # in a word
    width: int  # of a slot
    length: int  # the digits in each pack
    packs: tuple[Pack, ...]
    moves: tuple[tuple[Move, tuple[Pack, ...]], ...] = ()  # each with the packs that it makes

    @classmethod
    def of(cls, bits: int, count: int) -> "Packing":
        """Return a factor of `count` coefficients as it is given."""
        width = min(bits, 1 << (count - 1).bit_length())
        return cls(bits, width, -(-count // bits), (Pack((1 << width) - 1),))

    @property
    def rows(self) -> int:
        """The groups of packs that are sliced together: each has one for each bit of a slot."""
        return -(-len(self.packs) // self.width)

    @property
    def row_digits(self) -> int:
        return self.width * self.length

    @property
    def operations(self) -> int:
        return sum(move.operations() for move, _ in self.moves)

    def split(self, ways: int) -> "Packing":
        moves = [_Split((x,), self.length, ways) for x in self.packs]
        count = len(formula(ways, 3).parts)
        made = [(x, tuple(Pack(x.sources[0].used, x) for _ in range(count))) for x in moves]
        return self._after(made, self.width, part_length(self.length, ways))._merged()

    def folded(self) -> "Packing":
        width, made = self.width // 2, []
        for i in range(0, len(self.packs), 2):
            move = _Fold(self.packs[i : i + 2], self.length, width)
            used = (x.used & _even_slots(self.bits, width) for x in move.sources)
            made.append((move, (Pack(sum(x << width * j for j, x in enumerate(used)), move),)))
        return self._after(made, width, 2 * self.length)

    def _after(
        self, made: Sequence[tuple[Move, tuple[Pack, ...]]], width: int, length: int
    ) -> "Packing":
        packs = tuple(x for _, results in made for x in results)
        return Packing(self.bits, width, length, packs, (*self.moves, *made))

    def _merged(self) -> "Packing":
        """Fill free slots greedily, or each odd count of packs would waste half of one."""
        whole, moves = (1 << self.bits) - 1, list(self.moves)
        partial: list[Pack] = []
        for y in (x for x in self.packs if x.used != whole):
            shifts = range(0, self.bits - y.used.bit_length() + 1, self.width)
            fits = ((x, n) for x in partial for n in shifts if not x.used & y.used << n)
            if found := next(fits, None):
                x, shift = found
                move = _Merge((x, y), self.length, shift)
                partial[partial.index(x)] = merged = Pack(x.used | y.used << shift, move)
                moves.append((move, (merged,)))
            else:
                partial.append(y)
        packs = (*(x for x in self.packs if x.used == whole), *partial)
        return replace(self, packs=packs, moves=tuple(moves))

    def _depth_first(self) -> Iterator[tuple[Move, tuple[Pack, ...]]]:
        """In this order, few digits are live at once."""
        waiting = dict(self.moves)

        def making(pack: Pack) -> Iterator[tuple[Move, tuple[Pack, ...]]]:
            if (move := pack.made_by) and move in waiting:
                for source in move.sources:
                    yield from making(source)
                yield move, waiting.pop(move)

        return (x for pack in self.packs for x in making(pack))

    @property
    def _first(self) -> Pack:
        return self.moves[0][0].sources[0] if self.moves else self.packs[0]

    def factors(self, d: Digits, a: Poly) -> list[Poly]:
        known = {self._first: a}
        for move, made in self._depth_first():
            known.update(zip(made, move.forward(d, [known[x] for x in move.sources]), strict=True))
        return [known[x] for x in self.packs]

    def product(self, d: Digits, products: Sequence[Poly]) -> Poly:
        known = dict(zip(self.packs, products, strict=True))
        for move, made in reversed([*self._depth_first()]):
            known.update(zip(move.sources, move.back(d, [known[x] for x in made]), strict=True))
        return known[self._first]
