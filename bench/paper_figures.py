"""The cells of Unterluggauer and Wenger's tables, from reports of `limbsmith bench`."""

from collections.abc import Callable, Sequence

from folders import Folder, Report
from rows import HARDENED_CYCLES, HARDENED_FUNCTIONS, RAM, ROM, Paper, Protocol

from limbsmith.maths.field import words_for
from limbsmith.spec.curves import find_curve

PROFILES = "small", "fast"
# Of each function's result and operands: so many elements of Fp, and so many scalars.
_OPERANDS = dict(zip(HARDENED_FUNCTIONS, ((6, 1), (12, 1), (24, 1), (21, 0)), strict=True))

Reports = Callable[[Folder, Sequence[str]], Report]


def _hardened(row: Paper, profile: str) -> tuple[Folder, Sequence[str]]:
    """A pairing's report also has fp_add, fp_mul and fp_inv, which the four link in any case."""
    of_pairing = isinstance(row, Protocol) or row.operation in (*HARDENED_CYCLES, RAM, ROM)
    folder = Folder(row.target, row.id, profile, options=("--hardened",))
    return folder, HARDENED_CYCLES if of_pairing else [row.operation]


def _own(row: Paper, profile: str) -> tuple[Folder, Sequence[str]]:
    if isinstance(row, Protocol):
        return Folder(row.target, row.id, profile, options=("--protocols=all",)), [row.operation]
    return _hardened(row, profile)


def paper_needs(row: Paper) -> dict[Folder, Sequence[str]]:
    return dict([*(_own(row, x) for x in PROFILES), _hardened(row, "small")])


def _cycles(report: Report, name: str) -> int:
    return int(next(x["cost"] for x in report["operations"] if x["name"] == name))


def _ram(row: Paper, report: Report) -> int:
    curve = find_curve(row.id)
    assert curve.r
    element, scalar = 4 * words_for(curve.p, 32), words_for(curve.r, 8)
    stacks: dict[str, int] = {x["name"]: x["stack_bytes"] for x in report["operations"]}
    return max(stacks[name] + n * element + k * scalar for name, (n, k) in _OPERANDS.items())


def paper_figure(row: Paper, profile: str, reports: Reports) -> int:
    report = reports(*_own(row, profile))
    if row.operation == RAM:
        return _ram(row, report)
    if row.operation == ROM:
        return int(report["costs"]["flash_bytes"])
    return _cycles(report, row.operation)


def papers_sum(row: Protocol, reports: Reports) -> int:
    """Price the paper's counts as it does, but by our hardened functions under `small`."""
    report = reports(*_hardened(row, "small"))
    counts = zip(row.counts, HARDENED_FUNCTIONS, strict=True)
    return round(sum(n * _cycles(report, name) for n, name in counts))
