"""Keeps the best time of each contestant, as they take turns.

On a shared machine a whole run can be a third slower than the next, so only minima of alternating
batches are compared.
"""

import ctypes
import time
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

_SPINS = 2000
# A least time is trusted once this many batches have come within 2% of it. Until then a race goes
# on, for up to _PATIENCE times its length: a long call is seldom left alone on a busy machine.
_WITNESSES, _SPREAD, _PATIENCE = 5, 1.02, 4

Part = TypeVar("Part", bound=Hashable)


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
    steady: bool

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
        self._best: dict[Hashable, list[int]] = {}

    def clock(self, key: Hashable, run: Callable[[], object]) -> None:
        start = time.perf_counter_ns()
        run()
        elapsed = time.perf_counter_ns() - start
        self._best[key] = sorted([*self._best.get(key, ()), elapsed])[:_WITNESSES]

    def least(self, key: Hashable) -> int:
        return self._best[key][0]

    def steady(self, keys: Iterable[Hashable]) -> bool:
        best = (self._best.get(key, []) for key in keys)
        return all(len(x) == _WITNESSES and x[-1] <= _SPREAD * x[0] for x in best)

    def rounds(self, seconds: float, keys: Sequence[Hashable]) -> Iterator[None]:
        """Yield at least once, and until the time is up and the times of `keys` are steady."""
        start = time.monotonic()
        while True:
            yield
            self.clock("no spins", partial(self._spin, 0))
            self.clock("spins", partial(self._spin, _SPINS))
            if time.monotonic() - start >= seconds * (1 if self.steady(keys) else _PATIENCE):
                return

    @property
    def gigahertz(self) -> float:
        return int(self._spin(_SPINS)) / (self.least("spins") - self.least("no spins"))


def summed_race(
    harness: ctypes.CDLL,
    calls: Mapping[Part, Mapping[Entrant, Callable[[], object]]],
    seconds: float,
) -> tuple[dict[Part, Times], Times]:
    """Time a job in parts, each so long that starting it costs nothing. Return the times of each
    part, and their sums: a whole job would seldom be left undisturbed."""
    watch = Stopwatch(harness)
    turns = {(part, c): call for part in calls for c, call in calls[part].items()}
    for _ in watch.rounds(seconds, list(turns)):
        for key, call in turns.items():
            watch.clock(key, call)

    def times(parts: Sequence[Part]) -> Times:
        entrants = calls[parts[0]]
        return Times(
            {c: sum(watch.least((x, c)) for x in parts) for c in entrants},
            watch.gigahertz,
            watch.steady((x, c) for x in parts for c in entrants),
        )

    return {part: times([part]) for part in calls}, times(list(calls))
