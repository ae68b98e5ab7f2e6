"""Members of Fp as a folder stores them, and operations whose operands are rows of those."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from limbsmith.emit.manifest import Manifest
from limbsmith.verify.judges import differs
from limbsmith.verify.operands.sources import field_edges
from limbsmith.verify.operation import (
    Buffer,
    Judge,
    Operand,
    Operation,
    Tier,
    Values,
    drawn_operation,
)

Row = tuple[int, ...]  # plain values, in the order of a type's members
Draw = Callable[[Random], Values]


class Storage:
    def __init__(self, manifest: Manifest) -> None:
        self.field = field = manifest.field
        self.p, self.size = field.p, field.limbs * field.word_bits // 8
        self._over_factor = pow(field.factor, -1, field.p)
        self._edges = (Random(), field_edges(field, Random()))
        # What an inversion costs, in products.
        self.inversion = 2 * self.p.bit_length() if manifest.profile == "small" else 40

    def value(self, stored: int) -> int:
        return stored * self._over_factor % self.p

    def pack(self, row: Sequence[int]) -> int:
        return self.join([self.field.stored(int(x)) for x in row], 1)

    def join(self, parts: Sequence[int], members: int) -> int:
        """Return the array of stored objects, each of so many members."""
        return sum(x << 8 * self.size * members * i for i, x in enumerate(parts))

    def split(self, array: int, members: int, count: int) -> list[int]:
        bits = 8 * self.size * members
        return [array >> bits * i & (1 << bits) - 1 for i in range(count)]

    def unpack(self, stored: int, members: int) -> Row:
        return tuple(map(self.value, self.split(stored, 1, members)))

    def is_reduced(self, stored: int, members: int) -> bool:
        return max(self.split(stored, 1, members)) < self.p

    def encode(self, row: Sequence[int]) -> int:
        """Return the bytes of the values, one after another, as a big-endian number."""
        return sum(x << 8 * self.field.bytes * i for i, x in enumerate(reversed(row)))

    def decode(self, string: int, members: int) -> Row:
        """The inverse of `encode`. The values may be p or more."""
        bits = 8 * self.field.bytes
        return tuple(string >> bits * i & (1 << bits) - 1 for i in reversed(range(members)))

    def edge(self, random: Random) -> int:
        """Return a value whose stored limbs, or less often whose own, make carries travel."""
        if self._edges[0] is not random:
            self._edges = random, field_edges(self.field, random)
        x = self._edges[1].below(self.p)
        return self.value(x) if random.random() < 0.8 else x

    def uniform(self, random: Random, members: int) -> Row:
        return tuple(random.randrange(self.p) for _ in range(members))

    def row(self, random: Random, members: int) -> Row:
        """Lazy sums are widest where each stored member is 0 or p - 1, so half the rows are so."""
        if random.getrandbits(1):
            top = self.value(self.p - 1)
            return tuple(top * random.getrandbits(1) for _ in range(members))
        return tuple(self.edge(random) for _ in range(members))

    def given(self, name: str, members: int, kind: str = "", *, shrinks: bool = False) -> Buffer:
        """An input. Operands of one `kind` may be the same object."""
        word = self.field.word_bits // 8
        return Buffer(name, self.size, self.p, False, word, "little", members, kind, shrinks)

    def result(self, name: str, members: int, kind: str = "") -> Buffer:
        word = self.field.word_bits // 8
        return Buffer(name, self.size, None, True, word, "little", members, kind)

    def gives(self, expected: Callable[[Values], Sequence[int]]) -> Judge:
        """For a result `r` that is stored in only one way."""

        def judge(inputs: Values, outputs: Values) -> str | None:
            wanted = [self.field.stored(int(x)) for x in expected(inputs)]
            return differs("r", self.split(outputs["r"], 1, len(wanted)), wanted)

        return judge

    def work(self, products: int) -> int:
        """Return about how many products of words so many products in Fp take."""
        return (products + 1) * (2 * self.field.limbs**2 + 50)

    def operation(
        self,
        name: str,
        operands: Sequence[Operand],
        judge: Judge,
        corners: Sequence[Values | Draw],
        draw: Draw,
        products: int,
        tier: Tier = "conversion",
    ) -> Operation:
        """The first corner is an ordinary input, and the second as unlike it as can be.

        A corner that is dear to find may be a function, which is called only if it is reached.
        """
        work = self.work(products)
        return drawn_operation(name, operands, judge, corners, draw, work, tier, lambda x: x)

    def redrawn(
        self,
        name: str,
        operands: Sequence[Operand],
        judge: Judge,
        cases: Sequence[Draw],
        products: int,
        tier: Tier,
    ) -> Operation:
        """Each of the cases is a corner, and then they are drawn again at random."""
        operation = self.operation(
            name, operands, judge, cases, lambda x: x.choice(cases)(x), products, tier
        )
        return replace(operation, constant_time=not name.endswith("_vartime"))
