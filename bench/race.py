"""Times contestants in turn on the same memory, and keeps each one's best batch.

On a shared machine a whole run can be a third slower than the next, so only minima of alternating
batches are compared.
"""

import ctypes
import mmap
import struct
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from contestants import Contestant

from limbsmith.errors import CheckError
from limbsmith.maths.field import Field

_LINKS = 2000  # calls in a batch: 50 us or more, against 1 us to start it
_HEADER_BYTES = 64  # of the harness's record


@dataclass(frozen=True)
class Times:
    nanoseconds: dict[str, float]  # for one call, by the contestant's name
    gigahertz: float


def race(
    harness: ctypes.CDLL, field: Field, contestants: Sequence[Contestant], seconds: float
) -> Times:
    """Time the chain x = x * y. The result of every batch is compared with Python's."""
    word, pointer = ctypes.c_uint64, ctypes.c_void_p
    harness.harness_repeat.argtypes = [pointer, pointer, word, word]
    harness.harness_spin.argtypes, harness.harness_spin.restype = [word], word

    p, size, random = field.p, 8 * field.limbs, Random(0)
    x, y = random.randrange(1, p), random.randrange(1, p)
    y_at = size + 63 & -64
    record = mmap.mmap(-1, _HEADER_BYTES + 2 * y_at)
    record[:24] = struct.pack("=3Q", 0, 0, y_at)
    record[_HEADER_BYTES + y_at : _HEADER_BYTES + y_at + size] = y.to_bytes(size, "little")
    x_span = slice(_HEADER_BYTES, _HEADER_BYTES + size)
    record_address = ctypes.addressof(ctypes.c_char.from_buffer(record))
    wanted = {c: x * pow(y * pow(c.factor, -1, p), _LINKS, p) % p for c in contestants}

    least: dict[str, int] = {}

    def clock(name: str, run: partial[object]) -> None:
        start = time.perf_counter_ns()
        run()
        elapsed = time.perf_counter_ns() - start
        least[name] = min(elapsed, least.get(name, elapsed))

    def chain(contestant: Contestant, links: int) -> partial[object]:
        return partial(harness.harness_repeat, contestant.address, record_address, links, 0b111)

    end = time.monotonic() + seconds
    while not least or time.monotonic() < end:
        for contestant in contestants:
            record[x_span] = x.to_bytes(size, "little")
            clock(contestant.name, chain(contestant, _LINKS))
            if int.from_bytes(record[x_span], "little") % p != wanted[contestant]:
                raise CheckError(f"{contestant.name} gave a wrong product modulo {p:#x}.")
        clock("no calls", chain(contestants[0], 0))
        clock("no spins", partial(harness.harness_spin, 0))
        clock("spins", partial(harness.harness_spin, _LINKS))
    nanoseconds = {c.name: (least[c.name] - least["no calls"]) / _LINKS for c in contestants}
    return Times(nanoseconds, harness.harness_spin(_LINKS) / (least["spins"] - least["no spins"]))
