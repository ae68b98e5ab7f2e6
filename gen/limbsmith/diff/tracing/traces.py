"""What one call did, as the probe logged it."""

import struct
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from limbsmith.diff.subject import Case
from limbsmith.verify.emulation.probe import ACCESS_BYTES


class Access(NamedTuple):
    pc: int
    span: range
    writes: bool


class Stretch(NamedTuple):
    """The code that runs between two jumps. It may pass branches that are not taken."""

    start: int
    end: int
    last_pc: int
    target: int  # of the jump that ends it


class Trace(NamedTuple):
    case: Case
    jumps: bytes
    accesses: bytes

    def stretches(self) -> Iterator[tuple[Stretch, bytes]]:
        """Yield each with its part of the log of accesses."""
        for before, after in pairwise(struct.iter_unpack("4Q", self.jumps)):
            (_, _, start, first), (pc, end, target, last) = before, after
            yield (
                Stretch(start, end, pc, target),
                self.accesses[first * ACCESS_BYTES : last * ACCESS_BYTES],
            )


def read_accesses(log: bytes) -> Iterator[Access]:
    for pc, what in struct.iter_unpack("2Q", log):
        yield Access(pc, range(what >> 8, (what >> 8) + (what >> 1 & 127)), bool(what & 1))
