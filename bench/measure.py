"""Finds the figure of each kind of row."""

import os
import sys
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from contestants import CURVE_PEERS, FIELD_PEERS, SIDH_PEERS
from csidh_race import SECRETS, csidh_race
from curve_race import CASES, CurveContestant, check_agreement, check_bilinearity, curve_race
from folders import Folder, Folders, Loaded, Report
from gf_race import GF_PEERS, PAIRING, PRODUCTS, GfContestant, form_race, product_race
from libraries import address_of
from paper_figures import PROFILES, paper_figure, paper_needs, papers_sum
from race import Contestant, race
from rows import (
    BLS_FUNCTIONS,
    EXCHANGE,
    RAM,
    ROM,
    Action,
    Call,
    Cycles,
    Exchange,
    Form,
    Generation,
    Instructions,
    Methods,
    Paper,
    Polynomial,
    Protocol,
    Reductions,
    Row,
    Strategies,
    Throughput,
    Timed,
    Twin,
)
from sidh_race import SidhContestant, sidh_race
from stopwatch import Entrant, Times

from limbsmith.errors import MissingToolError
from limbsmith.maths.gf.layout import GaloisField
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
    field_only = row.operation.startswith(("fp_", "gf_"))
    folder = Folder(target or row.target, row.id, row.profile, field_only)
    if row.operation in BLS_FUNCTIONS:
        return replace(folder, options=("--protocols=bls",))
    if isinstance(row, Form):
        options = f"--simd={row.simd}", f"--multiplication={row.multiplication}"
        return replace(folder, options=options)
    return folder


def _twin(row: Row) -> Folder:
    return Folder(row.target, row.id, row.profile, twin=True)


def _builds(row: Reductions | Strategies) -> dict[str, Folder]:
    """Return the builds that the row compares. Barrett's kernels are never fused."""
    usual = replace(_folder(row), options=("--reduction=montgomery",))
    if isinstance(row, Reductions):
        return {
            "Montgomery": usual,
            "unfused": replace(usual, options=(*usual.options, "--no-fuse")),
            "Barrett": replace(usual, options=("--reduction=barrett",)),
        }
    return {
        "optimal": usual,
        "bounded": replace(usual, small_strategies=True),
        "naive": replace(usual, macros=("X_CHAIN_SAVED=1",)),
    }


def _needs(row: Row) -> dict[Folder, Sequence[str]]:
    """Return the row's folders, each with the functions to count. One with none is loaded."""
    match row:
        case Timed() | Action() | Form():
            return {_folder(row): ()}
        case Reductions() | Strategies():
            return dict.fromkeys(_builds(row).values(), ())
        case Twin():
            return {_folder(row): (), _twin(row): ()}
        case Cycles():
            return {_folder(row): [row.operation]}
        case Paper():
            return paper_needs(row)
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
        self._exchanges: dict[str, dict[str, Times]] = {}  # one race serves a prime's five rows
        self._form_rows: list[Form] = []
        self._forms: dict[str, dict[str, Times]] = {}  # and one serves all of a curve's forms

    def prepare(self, rows: Sequence[Row]) -> None:
        """Do all that is not timed on every core, so that it is over before any timing."""
        self._form_rows = [row for row in rows if isinstance(row, Form)]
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
            case Exchange():
                return self._exchange(row)
            case Reductions():
                return self._reductions(row)
            case Strategies():
                return self._strategies(row)
            case Action():
                return self._action(row)
            case Polynomial():
                return self._polynomial(row)
            case Form():
                return self._form(row)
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
            case Paper():
                return self._beside_the_paper(row)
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

    def _compiled(self, folder: Folder) -> Loaded:
        loaded = self._folders.loaded(folder)
        self.versions["compiler for x86-64"] = loaded.compiler
        return loaded

    def _curve(self, folder: Folder, name: str) -> CurveContestant:
        loaded = self._compiled(folder)
        assert loaded.manifest.pairing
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

    def _sidh(self, folder: Folder, name: str) -> SidhContestant:
        loaded = self._compiled(folder)
        assert loaded.manifest.isogeny
        return SidhContestant(name, VERSION, "", loaded.library, loaded.manifest.isogeny)

    def _exchange(self, row: Exchange) -> Figure:
        if row.id not in self._exchanges:
            ours = self._sidh(_folder(row), "limbsmith")
            peers = self._peers(row, lambda x: SIDH_PEERS[x](ours.parameters))
            self._exchanges[row.id] = sidh_race([ours, *peers], CASES, self._seconds)
        checked = f"; equal keys and shared values in {CASES} random exchanges"
        return self._against_peers(row, "time", self._exchanges[row.id][row.operation], checked)

    def _compared(self, row: Reductions | Strategies) -> tuple[dict[str, float], str]:
        """Return the cycles of an exchange in each of the row's builds, and their description."""
        builds = [self._sidh(folder, name) for name, folder in _builds(row).items()]
        times = sidh_race(builds, 1, self._seconds)[EXCHANGE]
        return _cycles(times), f"{_listed(times)}; equal keys and shared values"

    def _reductions(self, row: Reductions) -> Figure:
        cycles, detail = self._compared(row)
        quantity, ratio = "Barrett ÷ unfused", cycles["Barrett"] / cycles["unfused"]
        cells = {name: _shown(x) for name, x in cycles.items()} | {quantity: f"{ratio:.2f}"}
        return Figure(quantity, ratio, detail, cells)

    def _strategies(self, row: Strategies) -> Figure:
        (cycles, detail), builds = self._compared(row), _builds(row)
        cells = {f"{x} ÷ optimal": f"{cycles[x] / cycles['optimal']:.2f}" for x in cycles}
        for x in ("optimal", "bounded"):
            cells[f"points, {x}"] = str(self._folders.saved_points(builds[x]))
        return Figure("naive ÷ optimal", cycles["naive"] / cycles["optimal"], detail, cells)

    def _action(self, row: Action) -> Figure:
        loaded, ours = self._compiled(_folder(row)), Entrant("limbsmith", VERSION, "")
        parameters = loaded.manifest.isogeny
        assert parameters
        times = csidh_race(row.operation, ours, loaded.library, parameters, self._seconds)
        cycles = round(_cycles(times)[ours.name])
        detail = f"{_listed(times)}; {SECRETS} random secrets, which agree in pairs"
        return Figure("mean cycles", cycles, detail, {"cycles": _shown(cycles)})

    def _gf(self, row: Row, name: str = "limbsmith") -> tuple[GaloisField, GfContestant]:
        loaded = self._compiled(_folder(row))
        field = loaded.manifest.fields[-1]
        assert isinstance(field, GaloisField)
        return field, GfContestant(name, VERSION, "", loaded.library, field.lanes)

    def _polynomial(self, row: Polynomial) -> Figure:
        field, ours = self._gf(row)
        peers = self._peers(row, lambda x: GF_PEERS[x](field))
        times = product_race(field, [ours, *peers], self._seconds)
        return self._against_peers(row, "time", times, f"; {PRODUCTS} equal products")

    def _form(self, row: Form) -> Figure:
        field, ours = self._gf(row, str(_folder(row)))
        if row.id not in self._forms:
            forms = [self._gf(x, str(_folder(x)))[1] for x in self._form_rows if x.id == row.id]
            self._forms[row.id] = form_race(row.id, field, forms, self._seconds * len(forms))
        times = self._forms[row.id]
        cycles = {name: _cycles(x)[ours.name] for name, x in times.items()}
        cells = {name: _shown(x) for name, x in cycles.items()}
        warning = "**unsteady**; " * (not times[PAIRING].steady)
        each = ", ".join(map(" ".join, cells.items()))
        detail = f"{warning}{row.simd}, {row.multiplication}, {field.lanes} at once: {each}"
        return Figure("cycles", round(cycles[PAIRING]), detail, cells)

    def _methods(self, row: Methods) -> Figure:
        report = self._folders.report(_folder(row), _WAYS_TO_PAIR)
        costs = {x["method"]: x["cost"] for x in report["pairings"]}
        cells = {method: f"{cost / 1000:,.0f}" for method, cost in costs.items()}
        kind = "measured" if report["measured"] else "modelled"
        detail = f"thousands of {kind} cycles: " + ", ".join(map(" ".join, cells.items()))
        return Figure("affine ÷ projective", costs["affine"] / costs["projective"], detail, cells)

    def _counted(self, folder: Folder, functions: Sequence[str]) -> Report:
        report = self._folders.report(folder, functions)
        self.versions["compiler for ARM"] = report["compiler"]
        return report

    def _count(self, row: Row, target: str) -> dict[str, Any]:
        report = self._counted(_folder(row, target), [row.operation])
        found = next(x for x in report["operations"] if x["name"] == row.operation)
        return {**found, "unit": report["unit"]}

    def _beside_the_paper(self, row: Paper) -> Figure:
        ours = {f"`{x}`": paper_figure(row, x, self._counted) for x in PROFILES}
        if isinstance(row, Protocol):
            ours["the paper's sum, of ours"] = papers_sum(row, self._counted)
        value = ours[f"`{row.profile}`"]
        cells = {name: f"{x:,}" for name, x in ({"the paper": row.theirs} | ours).items()}
        cells["÷ the paper"] = f"{value / row.theirs:.2f}"
        quantity = "bytes" if row.operation in (RAM, ROM) else "modelled cycles"
        return Figure(quantity, value, ", ".join(map(" ".join, cells.items())), cells)

    def _modelled(self, row: Cycles) -> Figure:
        found = self._count(row, row.target)
        columns = {found["unit"]: "cost", "flash": "code_bytes", "stack": "stack_bytes"}
        columns["instructions"] = "instructions"
        cells = {column: f"{found[key]:,}" for column, key in columns.items()}
        facts = [f"{found['instructions']:,} instructions"]
        facts += (f"flash {cells['flash']}", f"stack {cells['stack']}", "result checked")
        if row.peer:
            facts.append(f"{row.peer.name} {row.peer.cycles:,} (counted separately)")
        quantity = "modelled cycles" if "cycles" in cells else "instructions"
        return Figure(quantity, found["cost"], "; ".join(facts), cells)
