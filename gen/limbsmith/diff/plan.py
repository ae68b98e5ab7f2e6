"""How long a campaign runs, and on which inputs."""

import hashlib
import math
import re
from dataclasses import dataclass
from pathlib import Path

from limbsmith.errors import InputError
from limbsmith.spec.wording import shown

DEFAULT_SECONDS = 5.0  # for each function; with the build and a report, one run stays under 10 s
DEFAULT_KEEP = ".limbsmith-diff"
_MOST_JOBS = 1024
_UNIT_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600}


@dataclass(frozen=True)
class Plan:
    seconds: float | None = None  # for all the functions together
    cases: int | None = None  # for each function; without `seconds`, no clock is then consulted
    jobs: int = 1
    seed: int = 1
    shard: tuple[int, int] = (1, 1)  # I of N, counted from 1
    constant_time: bool = False
    keep: Path | None = None  # the folder for failing inputs and reproducers

    def __post_init__(self) -> None:
        if self.seconds is not None and not 0 < self.seconds < math.inf:
            raise InputError(f"--time must be more than 0 seconds, not {self.seconds:g}.")
        if self.cases is not None and self.cases < 1:
            raise InputError(f"--cases must be at least 1, not {self.cases}.")
        if not 1 <= self.jobs <= _MOST_JOBS:
            raise InputError(f"--jobs must be from 1 to {_MOST_JOBS}, not {self.jobs}.")
        index, count = self.shard
        if not 1 <= index <= count:
            raise InputError(
                f"--shard {index}/{count} names no shard: in I/N, I counts from 1 to N."
            )

    def seconds_for(self, functions: int) -> float:
        """Return the time for this many functions, which is infinite if only cases count."""
        if self.seconds is not None:
            return self.seconds
        return DEFAULT_SECONDS * functions if self.cases is None else math.inf

    def stream(self, job: int = 0) -> int:
        """Return the seed of one job's inputs. No two jobs or shards have the same."""
        label = f"{self.seed:x} {self.shard[0]}/{self.shard[1]} {job}"
        return int.from_bytes(hashlib.sha256(label.encode()).digest()[:8], "little")


def parse_time(time: str | float | None) -> float | None:
    """Read 90, 90s, 5m, 2h or 1h30m as seconds."""
    if not isinstance(time, str):
        return time
    part = r"(\d+\.?\d*|\.\d+) *([smh]|$) *"
    text = time.strip().lower()
    if not re.fullmatch(f"(?:{part}){{1,3}}", text):
        raise InputError(f"--time '{shown(time)}' is not a length of time, such as 90s, 5m or 2h.")
    return sum(float(count) * _UNIT_SECONDS[unit] for count, unit in re.findall(part, text))


def parse_shard(shard: str | tuple[int, int] | None) -> tuple[int, int]:
    if not isinstance(shard, str):
        return shard or (1, 1)
    if not (match := re.fullmatch(r" *(\d{1,9}) */ *(\d{1,9}) *", shard)):
        raise InputError(f"--shard '{shown(shard)}' is not of the form I/N, such as 2/8.")
    return int(match[1]), int(match[2])
