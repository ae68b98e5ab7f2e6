"""Sizes a step that is taken again and again, whether a case takes nanoseconds or seconds."""

import time

_GROWTH = 32


class Turn:
    """`with turn as count:` gives the number of cases for the step, and learns from its time.

    The count moves toward what takes `seconds`. If that is None, it just doubles.
    """

    def __init__(self, seconds: float | None, most: int) -> None:
        self._seconds, self._most, self._start = seconds, most, 0.0
        self.count = min(most, 16 if seconds is None else 1)
        self.used = 0  # a step that has fewer cases than it was given lowers this

    def __enter__(self) -> int:
        self._start, self.used = time.perf_counter(), self.count
        return self.count

    def __exit__(self, *_: object) -> None:
        if self._seconds is None:
            wanted = 2.0 * self.count
        else:
            spent = max(time.perf_counter() - self._start, 1e-9)
            wanted = min(_GROWTH * self.count, self.used * self._seconds / spent)
            if self.used < self.count and spent < self._seconds:
                wanted = max(wanted, self.count)
        self.count = max(1, min(self._most, round(wanted)))
