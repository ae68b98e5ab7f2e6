"""Finds the figure of each kind of row."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar

from contestants import CURVE_PEERS, FIELD_PEERS
from curve_race import CASES, CurveContestant, check_agreement, check_bilinearity, curve_race
from folders import Folder, Folders
from libraries import address_of
from race import Contestant, race
from rows import Call, Cycles, Generation, Instructions, Methods, Row, Throughput, Timed, Twin
from stopwatch import Entrant, Times

from limbsmith.errors import MissingToolError
from limbsmith.version import VERSION

_WAYS_TO_PAIR = (
    *("miller_loop_projective", "miller_loop_affine", "final_exp"),
    *("pairing_batch_with", "pairing_product_with", "pairing_prepared"),
)

E = TypeVar("E", bound=Entrant)


@dataclass(frozen=True)
class Figure:
    quantity: str
    value: float
    detail: str
    cells: Mapping[str, str]  # for the row's line in the performance page, by column


def _folder(row: Row, target: str = "") -> Folder:
    return Folder(target or row.target, row.id, row.profile)


def _twin(row: Row) -> Folder:
    return Folder(row.target, row.id, row.profile, twin=True)


def _needs(row: Row) -> dict[Folder, Sequence[str]]:
    """Return the row's folders, each with the functions to count. One with none is loaded."""
    match row:
        case Timed():
            return {_folder(row): ()}
        case Twin():
            return {_folder(row): (), _twin(row): ()}
        case Cycles():
            return {_folder(row): [row.operation]}
        case Instructions():
            return {_folder(row, x): [row.operation] for x in (row.target, row.over)}
        case Methods() if not row.measured:
            return {_folder(row): _WAYS_TO_PAIR}
    return {}


def _cycles(times: Times) -> dict[str, float]:
    return {name: times.nanoseconds[c] * times.gigahertz for name, c in times.fastest().items()}


def _shown(cycles: float) -> str:
    return f"{cycles:.1f}" if cycles < 1000 else f"{cycles:,.0f}"


def _listed(times: Times) -> str:
    each = (f"{times.fastest()[name]} {_shown(x)}" for name, x in _cycles(times).items())
    warning = "**unsteady**; " * (not times.steady)
    return f"{warning}cycles at {times.gigahertz:.2f} GHz: {', '.join(each)}"


class Workbench:
    """`versions` gathers what took part."""

    def __init__(self, folders: Folders, seconds: float) -> None:
        self._folders, self._seconds = folders, seconds
        self.versions = {"limbsmith": VERSION}

    def prepare(self, rows: Iterable[Row]) -> None:
        """Do all that is not timed on every core, so that it is over before any timing."""
        work: dict[Folder, set[str]] = {}
        for row in rows:
            for folder, functions in _needs(row).items():
                work.setdefault(folder, set()).update(functions)

        def do(folder: Folder) -> None:
            print(f"Preparing {folder}\n", end="", file=sys.stderr)
            with suppress(MissingToolError):  # the row meets it again, and says so
                if work[folder]:
                    self._folders.report(folder, work[folder])
                else:
                    self._folders.loaded(folder)

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(do, work))

    def measure(self, row: Row) -> Figure:
        match row:
            case Call():
                return self._call(row)
            case Timed():
                return self._product(row)
            case Twin():
                return self._twin(row)
            case Methods():
                return self._methods(row)
            case Generation():
                seconds, manifest = self._folders.seconds_to_prove(_folder(row))
                proved = sum(kernel.proved for kernel in manifest.kernels)
                cells = {"kernels proved": str(proved), "seconds": f"{seconds:.1f}"}
                return Figure("seconds", seconds, f"{proved} kernels proved", cells)
            case Cycles():
                return self._modelled(row)
            case Instructions():
                ours, theirs = (self._count(row, x)["instructions"] for x in (row.target, row.over))
                cells = {row.target: f"{ours:,}", row.over: f"{theirs:,}"}
                quantity = f"instructions ÷ {row.over}'s"
                return Figure(quantity, ours / theirs, f"{ours:,} against {theirs:,}", cells)
        raise TypeError(row)

    def _peers(self, row: Timed, enter: Callable[[str], list[E]]) -> list[E]:
        """A peer that the limits do not concern may be missing."""
        found: list[E] = []
        for peer in row.peers:
            try:
                found += enter(peer)
            except MissingToolError as error:
                if peer == row.peers[0] or row.fastest_peer:
                    raise
                print(f"{peer} is left out: {error}", file=sys.stderr)
        self.versions |= {c.name: c.version for c in found}
        return found

    def _against_peers(self, row: Timed, what: str, times: Times, checked: str = "") -> Figure:
        cycles = _cycles(times)
        ours = cycles.pop("limbsmith")
        ratios = {name: ours / x for name, x in cycles.items()}
        peer = max(ratios, key=ratios.__getitem__) if row.fastest_peer else row.peers[0]
        cells = {"cycles": _shown(ours), **{f"÷ {name}": f"{x:.2f}" for name, x in ratios.items()}}
        absent = "".join(f"; {x} is not available" for x in row.peers if x not in ratios)
        return Figure(f"{what} ÷ {peer}'s", ratios[peer], _listed(times) + checked + absent, cells)

    def _product(self, row: Timed) -> Figure:
        loaded = self._folders.loaded(_folder(row))
        field, independent = loaded.manifest.field, isinstance(row, Throughput)
        address = address_of(loaded.library, f"x_{row.operation}")
        form = "plain form" * (not field.montgomery)
        ours = Contestant("limbsmith", VERSION, form, address, field.factor)
        peers = self._peers(row, lambda x: FIELD_PEERS[x](field, self._folders.scratch))
        times = race(loaded.library, field, [ours, *peers], self._seconds, independent=independent)
        what = "time for independent products" if independent else "latency"
        return self._against_peers(row, what, times)

    def _curve(self, folder: Folder, name: str) -> CurveContestant:
        loaded = self._folders.loaded(folder)
        assert loaded.manifest.pairing
        self.versions["compiler for x86-64"] = loaded.compiler
        return CurveContestant(name, VERSION, "", loaded.library, loaded.manifest.pairing)

    def _call(self, row: Call) -> Figure:
        ours = self._curve(_folder(row), "limbsmith")
        scratch = self._folders.scratch
        contestants = [
            ours,
            *self._peers(row, lambda x: CURVE_PEERS[x](row.id, ours.curve, scratch)),
        ]
        check_agreement(row.operation, contestants)
        times = curve_race(row.operation, contestants, self._seconds)
        when = ", once exponentiated" * (row.operation == "miller_loop")
        checked = f"; equal values on {CASES} random inputs{when}"
        return self._against_peers(row, "time", times, checked)

    def _twin(self, row: Twin) -> Figure:
        twin, famous = self._curve(_twin(row), "twin"), self._curve(_folder(row), row.id)
        check_bilinearity(twin)
        times = curve_race("pairing", [twin, famous], self._seconds)
        ratio = times.nanoseconds[twin] / times.nanoseconds[famous]
        u, bits = f"{twin.curve.u:#x}", twin.curve.p.bit_length()
        cells = {
            "the twin's u": u,
            "bits of its p": str(bits),
            "time ÷ the curve's": f"{ratio:.2f}",
        }
        detail = f"u = {u}, {bits} bits, bilinear; {_listed(times)}"
        return Figure(f"time of a pairing ÷ {row.id}'s", ratio, detail, cells)

    def _methods(self, row: Methods) -> Figure:
        report = self._folders.report(_folder(row), _WAYS_TO_PAIR)
        costs = {x["method"]: x["cost"] for x in report["pairings"]}
        cells = {method: f"{cost / 1000:,.0f}" for method, cost in costs.items()}
        kind = "measured" if report["measured"] else "modelled"
        detail = f"thousands of {kind} cycles: " + ", ".join(map(" ".join, cells.items()))
        return Figure("affine ÷ projective", costs["affine"] / costs["projective"], detail, cells)

    def _count(self, row: Row, target: str) -> dict[str, Any]:
        report = self._folders.report(_folder(row, target), [row.operation])
        self.versions["compiler for ARM"] = report["compiler"]
        return dict(next(x for x in report["operations"] if x["name"] == row.operation))

    def _modelled(self, row: Cycles) -> Figure:
        found = self._count(row, row.target)
        columns = {"cycles": "cost", "flash": "code_bytes", "stack": "stack_bytes"}
        cells = {column: f"{found[key]:,}" for column, key in columns.items()}
        facts = [f"{found['instructions']:,} instructions"]
        facts += (f"flash {cells['flash']}", f"stack {cells['stack']}", "result checked")
        if row.peer:
            facts.append(f"{row.peer.name} {row.peer.cycles:,} (counted separately)")
        return Figure("modelled cycles", found["cost"], "; ".join(facts), cells)
