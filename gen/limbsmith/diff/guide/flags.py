"""An instruction, reduced to what it does with the flags and to where control goes next."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

Shift = Literal["lsl", "lsr", "asr", "ror"]
Arithmetic = Literal["add", "sub", "and", "or", "equal"]


class Source(NamedTuple):
    """A value: base + scaled * scale + number, or what memory holds there. 0 is no register."""

    base: int = 0
    scaled: int = 0
    scale: int = 0
    number: int = 0
    in_memory: bool = False
    shift: Shift = "lsl"
    places: int = 0


class Sum(NamedTuple):
    """x + y or x - y, with or without a carry. A test for equality counts as a subtraction."""

    kind: Arithmetic
    bits: int
    x: Source
    y: Source
    carry: str = ""  # the flag that it takes


class Test(NamedTuple):
    flags: str  # those that it reads, among "nzcv"
    truth: int  # bit 8n + 4z + 2c + v says whether it holds
    what: Literal["carry", "condition"] = "condition"


class Effect(NamedTuple):
    test: Test | None = None
    sum: Sum | None = None
    sets: str = ""  # flags that it computes
    fixes: str = ""  # flags that get the same value whatever the data
    target: int | None = None  # of a jump or a call
    calls: bool = False
    goes_on: bool = True
    tests_sum: bool = False  # the test is of its own result, as in cbz


def condition(flags: str, holds: Callable[..., object]) -> Test:
    """`holds` takes the named flags, in order."""
    rows = ([row >> 3 - "nzcv".index(x) & 1 for x in flags] for row in range(16))
    return Test(flags, sum(bool(holds(*values)) << row for row, values in enumerate(rows)))


def opposite(test: Test) -> Test:
    return test._replace(truth=test.truth ^ 0xFFFF)


def by_name(pairs: Mapping[tuple[str, str], Test]) -> dict[str, Test]:
    """Each pair names a test and its opposite."""
    tests = {yes: x for (yes, _), x in pairs.items()}
    return tests | {no: opposite(x) for (_, no), x in pairs.items()}


NEGATIVE, ZERO, CARRY, OVERFLOW = (condition(flag, bool) for flag in "nzcv")
LESS = condition("nv", lambda n, v: n != v)
GREATER = condition("nzv", lambda n, z, v: n == v and not z)
TAKES = {"c": CARRY._replace(what="carry"), "v": OVERFLOW._replace(what="carry")}
