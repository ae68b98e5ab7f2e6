"""Times products in Fp, with the contestants in turn on the same memory."""

import ctypes
import mmap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from libraries import BENCH, c_library
from stopwatch import Entrant, Stopwatch, Times

from limbsmith.errors import CheckError
from limbsmith.maths.field import Field, digits, words_for

_PLACES = 4  # products in a round of chains.c
# A batch takes 25 us or more, against 1 us to start it. A long one is seldom left undisturbed.
_MOST_ROUNDS, _MOST_WORD_PRODUCTS = 500, 200_000


@dataclass(frozen=True)
class Contestant(Entrant):
    """`address` is that of void f(r, a, b), with r = a b / factor mod p, not always below p.

    A limb takes 64 bits of memory, and weighs 2^limb_bits times as much as the one before.
    """

    address: int
    factor: int
    limb_bits: int = 64


class _Elements:
    """Field elements in any contestant's limbs, each starting a cache line."""

    def __init__(self, p: int, count: int, contestants: Sequence[Contestant]) -> None:
        self._p = p
        self.stride = max(words_for(p, c.limb_bits) for c in contestants) + 7 & -8
        size = count * self.stride
        self._limbs = (ctypes.c_uint64 * size).from_buffer(mmap.mmap(-1, 8 * size))

    def address(self, index: int) -> int:
        return ctypes.addressof(self._limbs) + 8 * self.stride * index

    def write(self, values: Sequence[int], bits: int) -> None:
        self._limbs[:] = [limb for x in values for limb in digits(x, bits, self.stride)]

    def read(self, index: int, bits: int) -> int:
        limbs = self._limbs[index * self.stride : (index + 1) * self.stride]
        return int(sum(limb << bits * i for i, limb in enumerate(limbs))) % self._p


def race(
    harness: ctypes.CDLL,
    field: Field,
    contestants: Sequence[Contestant],
    seconds: float,
    *,
    independent: bool,
) -> Times:
    """Time the chain x = x * y, or four independent ones. Each batch is checked in Python."""
    word, pointer = ctypes.c_uint64, ctypes.c_void_p
    run_chains = ctypes.CDLL(str(c_library("chains", ["-O2", BENCH / "chains.c"]))).run_chains
    run_chains.argtypes = [pointer, pointer, word, pointer, word]

    p, random, chains = field.p, Random(0), _PLACES if independent else 1
    rounds = min(_MOST_ROUNDS, _MOST_WORD_PRODUCTS // (_PLACES * field.limbs**2))
    calls = _PLACES * rounds
    *starts, y = (random.randrange(1, p) for _ in range(chains + 1))
    elements = _Elements(p, chains + 1, contestants)
    places = elements.address(0), elements.stride * independent, elements.address(chains)
    wanted = {
        c: [x * pow(y * pow(c.factor, -1, p), calls // chains, p) % p for x in starts]
        for c in contestants
    }

    watch = Stopwatch(harness)
    for _ in watch.rounds(seconds, contestants):
        for c in contestants:
            elements.write([*starts, y], c.limb_bits)
            watch.clock(c, partial(run_chains, c.address, *places, rounds))
            if [elements.read(i, c.limb_bits) for i in range(chains)] != wanted[c]:
                raise CheckError(f"{c} gave a wrong product modulo {p:#x}.")
        watch.clock("no calls", partial(run_chains, contestants[0].address, *places, 0))
    empty = watch.least("no calls")
    nanoseconds: dict[Entrant, float] = {c: (watch.least(c) - empty) / calls for c in contestants}
    return Times(nanoseconds, watch.gigahertz, watch.steady(contestants))
