"""Keeps the best time of each contestant, as they take turns.

On a shared machine a whole run can be a third slower than the next, so only minima of alternating
batches are compared.
"""

import ctypes
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

_SPINS = 2000


@dataclass(frozen=True)
class Entrant:
    """A library may enter several variants under one name."""

    name: str
    version: str
    variant: str

    def __str__(self) -> str:
        return f"{self.name} ({self.variant})" if self.variant else self.name


@dataclass(frozen=True)
class Times:
    nanoseconds: Mapping[Entrant, float]  # for one call
    gigahertz: float

    def fastest(self) -> dict[str, Entrant]:
        """Return the fastest variant under each name."""
        return {
            name: min(
                (c for c in self.nanoseconds if c.name == name), key=self.nanoseconds.__getitem__
            )
            for name in dict.fromkeys(c.name for c in self.nanoseconds)
        }


class Stopwatch:
    """`harness` is a folder's library. It has a chain of known length, which shows the clock."""

    def __init__(self, harness: ctypes.CDLL) -> None:
        self._spin = harness.harness_spin
        self._spin.argtypes, self._spin.restype = [ctypes.c_uint64], ctypes.c_uint64
        self.least: dict[Hashable, int] = {}

    def clock(self, key: Hashable, run: Callable[[], object]) -> None:
        start = time.perf_counter_ns()
        run()
        elapsed = time.perf_counter_ns() - start
        self.least[key] = min(elapsed, self.least.get(key, elapsed))

    def rounds(self, seconds: float) -> Iterator[None]:
        """Yield once, and then until the time is up."""
        end = time.monotonic() + seconds
        while not self.least or time.monotonic() < end:
            yield
            self.clock("no spins", partial(self._spin, 0))
            self.clock("spins", partial(self._spin, _SPINS))

    @property
    def gigahertz(self) -> float:
        return int(self._spin(_SPINS)) / (self.least["spins"] - self.least["no spins"])
