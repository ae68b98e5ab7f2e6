"""What the driver and the inversion share: how to talk to the unit, and what their lines cost.

Both keep the unit's address in r6, and poll through r7.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from limbsmith.isa.dropin import CTRL, MODULUS, UNIT_START

Lines = list[str]

FIND_UNIT = [f"movs r6, #{UNIT_START >> 28}", "lsls r6, r6, #28"]
WAIT = ["9:", f"ldr r7, [r6, #{CTRL}]", "lsrs r7, r7, #1", "bcs 9b"]
START = ["stm r6!, {r0, r1, r2, r3}", "subs r6, #16"]
# From r0 to r2: where p and the scratch are, and -1 / p.
CONFIGURE = [
    *FIND_UNIT,
    f"adds r6, #{MODULUS}",
    "stm r6!, {r0, r1, r2}",
    f"subs r6, #{MODULUS + 12}",
]

_MOST_SP_STEP = 508


def sp_moves(size: int) -> list[int]:
    return [min(_MOST_SP_STEP, x) for x in range(size, 0, -_MOST_SP_STEP)]


class Work(NamedTuple):
    cycles: int
    accesses: int  # to RAM

    def plus(self, other: "Work", times: int = 1) -> "Work":
        return Work(self.cycles + times * other.cycles, self.accesses + times * other.accesses)


def _instructions(lines: Iterable[str]) -> Lines:
    return [x for x in lines if not (x.endswith(":") or x.startswith(("/*", ".")))]


def work_of(lines: Iterable[str]) -> Work:
    """Return what one pass takes on a Cortex-M0+, with no conditional branch taken."""
    total = Work(0, 0)
    for line in _instructions(lines):
        name = line.split()[0]
        words = line.partition("{")[2].count(",") + 1 if name[:2] in ("ld", "st", "pu", "po") else 0
        in_ram = not any(x in line for x in ("[r4", "[r6", "r6!", ".Lp"))
        total = total.plus(Work({"b": 2, "bl": 3}.get(name, 1 + words), words * in_ram))
    return total


def code_bytes(lines: Sequence[str]) -> int:
    size = sum(4 if x.startswith("bl ") else 2 for x in _instructions(lines))
    return (size + 3 & -4) + 4 * sum(x.startswith(".word") for x in lines)
