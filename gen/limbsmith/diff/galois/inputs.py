"""The cases of a function of GF(2^m) or GF(3^m). Every one is admissible; a seed fixes them all."""

import ctypes
import itertools
from collections.abc import Sequence
from random import Random

from limbsmith.diff.galois.encoding import GfEncoding
from limbsmith.diff.galois.function import GfFunction
from limbsmith.diff.galois.library import Count, c_function, galois_library
from limbsmith.maths.gf.layout import Planes
from limbsmith.verify.gf.patterns import Patterns

_UNIFORM, _PATTERNED, _BRED, _REPAIRED, _SOLVED = range(5)  # `enum source` of c/galois.c
_POOL_CASES = 1024
_FACTORS = 4  # in a batch, for which C solves


class GfInputs:
    def __init__(self, function: GfFunction, seed: int) -> None:
        random = Random(str(seed))
        self._function, self._patterns = function, Patterns(function.gf, random)
        self._state = c_function(function, random.getrandbits(64))
        self._counts = [x.shape.coefficients for x in function.inputs]
        self._lanes, self._pool_bytes = (
            function.result.shape.lanes,
            _POOL_CASES * function.case_bytes,
        )
        self._solved = self._adopted = b""

    def corners(self) -> bytes:
        """Return every pairing of the corners. Each lane takes them from another start."""
        rows = list(itertools.product(*map(self._patterns.corners, self._counts)))
        stride = len(rows) // self._lanes + 1
        return b"".join(
            self._case([rows[(i + stride * lane) % len(rows)] for lane in range(self._lanes)])
            for i in range(len(rows))
        )

    def solved(self, count: int) -> bytes:
        """Return cases from Python alone, most of which put a pattern in the result."""
        cases = b"".join(
            self._case([self._solved_row() for _ in range(self._lanes)]) for _ in range(count)
        )
        self._solved = (self._solved + cases)[-self._pool_bytes :]
        return cases

    def batch(self, count: int, richness: float = 0.0) -> bytes:
        """`richness` is the share that Python solves for."""
        first = self.solved(min(count, int(count * richness / self._lanes) + 1))
        share = (count - len(first) // self._function.case_bytes) // 16
        parts = [
            first,
            self._solved_in_c(3 * share),
            self.mutants(self._solved, 2 * share),
            self.mutants(self._adopted or self._solved, 2 * share),
            self.uniform(share),
        ]
        rest = count - sum(map(len, parts)) // self._function.case_bytes
        return b"".join((*parts, self._made(_PATTERNED, rest)))

    def mutants(self, cases: bytes, count: int) -> bytes:
        return self._made(_BRED, count, cases) if cases else b""

    def adopt(self, cases: bytes) -> None:
        self._adopted = (self._adopted + cases)[-self._pool_bytes :]

    def uniform(self, count: int) -> bytes:
        return self._made(_UNIFORM, count)

    def admissible(self, batch: bytes) -> bytes:
        return self._made(_REPAIRED, len(batch) // self._function.case_bytes, batch)

    def equalised(self, batch: bytes) -> bytes:
        """Give both inputs the bytes of the one that may have fewer coefficients."""
        function = self._function
        if len(function.inputs) == 1:
            return batch
        size = function.inputs[0].size
        first = size * (self._counts[1] < self._counts[0])
        starts = range(first, len(batch), function.case_bytes)
        return b"".join([batch[at : at + size] * 2 for at in starts])

    def _case(self, lanes: Sequence[Sequence[Planes]]) -> bytes:
        return b"".join(map(GfEncoding.stored, self._function.inputs, zip(*lanes, strict=True)))

    def _solved_row(self) -> Sequence[Planes]:
        patterns, op, counts = self._patterns, self._function.op, self._counts
        if op.startswith("mul"):
            return patterns.factors()
        if len(counts) == 2:
            a = patterns.pattern(min(counts))
            return a, patterns.relative(a, min(counts))
        if counts[0] >= 2 * self._function.gf.m - 1:
            return (patterns.wide(),)
        return (patterns.preimage(op),)

    def _solved_in_c(self, count: int) -> bytes:
        """A product needs a factor with its inverse, and a root nothing."""
        if self._function.op in ("sqrt", "cbrt"):
            return self._made(_SOLVED, count)
        if self._function.op != "mul" or not count:
            return b""
        pairs = ([self._patterns.invertible()] * self._lanes for _ in range(_FACTORS))
        return self._made(_SOLVED, count, b"".join(map(self._case, pairs)))

    def _made(self, source: int, count: int, parents: bytes = b"") -> bytes:
        width, state = self._function.case_bytes, ctypes.byref(self._state)
        out, known = ctypes.create_string_buffer(count * width), Count(len(parents) // width)
        galois_library().make_cases(state, Count(source), out, Count(count), parents, known)
        return out.raw
