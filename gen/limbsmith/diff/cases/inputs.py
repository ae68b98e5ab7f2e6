"""The cases that a function is run on. Every one is admissible, and a seed fixes them all."""

import itertools
from collections.abc import Iterator
from functools import cached_property
from random import Random

from limbsmith.diff.cases.breeder import Breeder
from limbsmith.diff.cases.bulk import Bulk
from limbsmith.diff.cases.c_numbers import admitted_span
from limbsmith.diff.cases.sources import sources_for
from limbsmith.diff.encoding import Encoding
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.galois.inputs import GfInputs
from limbsmith.diff.subject import Function
from limbsmith.verify.operands.sources import Source

# The share of a batch that Python solves for. Such a case costs as much as a hundred bred ones.
FAST, RICH = 1 / 96, 1 / 4
_POOL_CASES, _POOL_BYTES = 4096, 1 << 20
_LEAST_POOL = 64
_CHEAP_ROOT_BITS = 512  # above this, the root that solves a square costs far more than the square


class Inputs:
    def __init__(self, function: Function, seed: int, word_bits: int) -> None:
        self._function, self._word_bits = function, word_bits
        self._random = Random(str(seed))  # a number would lose its sign
        self._breeder = Breeder(function, self._random.getrandbits(64), word_bits)
        size = function.case_bytes
        self._pool_bytes = size * max(_LEAST_POOL, min(_POOL_CASES, _POOL_BYTES // size))
        self._patterned = self._solved = self._adopted = b""

    def corners(self) -> bytes:
        """Return every pairing of the ends of each range, and of numbers such as 1, p and R."""
        function = self._function
        numbers = (_corner_numbers(x, function.p) for x in function.inputs)
        rows = list(itertools.zip_longest(*numbers, fillvalue=0))
        stored = map(function.operands, function.cases(self._breeder.store(rows, vary=False)))
        columns = [
            dict.fromkeys((*column, *_corner_limbs(x)))
            for x, column in zip(function.inputs, zip(*stored, strict=True), strict=True)
        ]
        return b"".join(map(b"".join, itertools.product(*columns)))

    def patterned(self, count: int) -> bytes:
        cases = self._draw(self._turns[0], count)
        self._patterned = (self._patterned + cases)[-self._pool_bytes :]
        return cases

    def solved(self, count: int) -> bytes:
        """Return cases from Python alone: a sixth patterned, and the rest solved for."""
        cases = self._draw(self._turns[1], count - count // 6)
        self._solved = (self._solved + cases)[-self._pool_bytes :]
        return cases + self.patterned(count // 6)

    def batch(self, count: int, richness: float = FAST) -> bytes:
        """`richness` is the share that is solved for: RICH suits a subject that is slow to run."""
        function, breed = self._function, self._breeder.breed
        if function.op == "sqr":
            richness /= max(1, function.p.bit_length() / _CHEAP_ROOT_BITS)
        if len(self._patterned) < _LEAST_POOL * function.case_bytes:
            self.patterned(_LEAST_POOL)
        solved = min(count, int(count * richness) + 1)
        share = (count - solved) // 16
        parts = [
            self.solved(solved),
            self._breeder.store(self._bulk.numbers(3 * share)),
            breed(self._solved, 3 * share),
            breed(self._adopted or self._solved, 3 * share),
            breed(self._patterned, 2 * share),
            self.uniform(share),
        ]
        rest = count - sum(map(len, parts)) // function.case_bytes
        return b"".join((*parts, breed(self._patterned, rest, crossed=True)))

    def mutants(self, cases: bytes, count: int) -> bytes:
        """Return neighbours of these admissible cases."""
        return self._breeder.breed(cases, count)

    def adopt(self, cases: bytes) -> None:
        """Breed from these admissible cases too. The latest few thousand are kept."""
        self._adopted = (self._adopted + cases)[-self._pool_bytes :]

    def uniform(self, count: int) -> bytes:
        return self._breeder.uniform(count)

    def admissible(self, batch: bytes) -> bytes:
        """The guide keeps to the ranges of the limbs and the number, which is all that is asked."""
        return batch

    def equalised(self, batch: bytes) -> bytes:
        """Give b the bytes of a, or a those of b. A case that allows neither is left out."""
        sizes = [x.size for x in self._function.inputs]
        if len(sizes) == 1:
            return batch
        return self._breeder.equalise(batch) if sizes[0] == sizes[1] else b""

    @cached_property
    def _turns(self) -> list[Iterator[Source]]:
        """The sources of patterned cases, and those of solved ones, each in an endless round."""
        kinds = sources_for(self._function, self._random, self._word_bits)
        return [itertools.cycle(self._random.sample(x, len(x))) for x in kinds]

    @cached_property
    def _bulk(self) -> Bulk:
        return Bulk(self._function, self._random, self._word_bits)

    def _draw(self, turns: Iterator[Source], count: int) -> bytes:
        rows = [tuple(source().values()) for source in itertools.islice(turns, count)]
        return self._breeder.store(rows)


AnyInputs = Inputs | GfInputs


def inputs_for(function: Function, seed: int, word_bits: int) -> AnyInputs:
    if isinstance(function, GfFunction):
        return GfInputs(function, seed)
    return Inputs(function, seed, word_bits)


def _corner_numbers(encoding: Encoding, p: int) -> list[int]:
    (least, most), one = admitted_span(encoding), encoding.factor % p
    near_p = (p - 1, p - 2, p // 2, p // 2 + 1, p, p + 1, 2 * p - 1, 2 * p, -p)
    top = 1 << p.bit_length() - 1
    numbers = (0, most, 1, least, *near_p, 2, -1, one, p - one, top - 1, top, 2 * top - 1, most - 1)
    return [x for x in dict.fromkeys(numbers) if least <= x <= most]


def _corner_limbs(encoding: Encoding) -> Iterator[bytes]:
    """Yield limbs at the ends of their ranges, below a top limb that the number allows."""
    (*lower, top), highest = (
        encoding.limb_ranges,
        admitted_span(encoding)[1] >> encoding.positions[-1],
    )
    for ends in ((-1,), (0,), (0, -1), (-1, 0)):
        limbs = [x[end] for x, end in zip(lower, itertools.cycle(ends))]
        tops = (top[ends[len(lower) % len(ends)]], highest, highest - 1, 0)
        forms = (encoding.from_limbs([*limbs, x]) for x in tops)
        yield from itertools.islice(filter(encoding.admits, forms), 1)
