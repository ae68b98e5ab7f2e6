"""Prints limbsmith's figures beside their limits and their peers. Without arguments, it also
writes them to docs/performance.md and docs/speed.svg."""

import argparse
import platform
import re
import shlex
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from folders import Folders
from measure import Figure, Workbench
from page import Cells, table_line
from publish import CHART, DOCS, PAGE, publish
from rows import ROWS, Form, Paper, Row

from limbsmith.errors import LimbsmithError, MissingToolError

_COLUMNS = ("target", "id", "operation", "quantity", "result", "must", "goal", "meets", "detail")


def _cpu() -> str:
    info = Path("/proc/cpuinfo")
    text = info.read_text() if info.exists() else ""
    facts = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)$", text, re.MULTILINE))
    if len(facts) < 3:
        return platform.processor() or platform.machine()
    return f"{facts['model name']} (family {facts['cpu family']}, model {facts['model']})"


def selected(row: Row, filters: list[str]) -> bool:
    label = f"{row.target} {row.id} {row.operation} {row.profile} {type(row).__name__.lower()}"
    label += f" {row.simd} {row.multiplication}" if isinstance(row, Form) else ""
    label += " paper hardened" if isinstance(row, Paper) else ""
    return all(any(word in label for word in choices.split(",")) for choices in filters)


def _line(cells: Iterable[str]) -> None:
    print(table_line(cells), flush=True)


def _meets(row: Row, figure: Figure) -> str:
    if row.goal is not None and figure.value <= row.goal:
        return "goal"
    if row.must is None:
        return ""
    return "must" if figure.value <= row.must else "**neither**"


def _number(value: float | None, places: int) -> str:
    if value is None:
        return ""
    return f"{value:,}" if isinstance(value, int) else f"{value:.{places}f}"


def _table(rows: list[Row], bench: Workbench, *, write: bool) -> int:
    results: dict[Row, Cells] = {}
    missing: dict[str, None] = {}
    bench.prepare(rows)
    _line(_COLUMNS)
    _line("---" for _ in _COLUMNS)
    for row in rows:
        name, limits = (
            (row.target, row.id, row.operation + ", small" * (row.profile == "small")),
            (_number(row.must, 2), _number(row.goal, 2)),
        )
        try:
            figure = bench.measure(row)
        except MissingToolError as error:
            missing[str(error)] = None
            _line((*name, "", "not run", *limits, "", str(error).splitlines()[0]))
        else:
            results[row] = figure.cells
            _line(
                (
                    *name,
                    figure.quantity,
                    _number(figure.value, 3),
                    *limits,
                    _meets(row, figure),
                    figure.detail,
                )
            )
    versions = ", ".join(f"{name} {version}" for name, version in bench.versions.items())
    print(f"\nTimes were measured on: {_cpu()}. ARM figures are an emulator's counts.")
    print(f"Versions: {versions}.")
    if write:
        cpu = {"CPU": _cpu()} if any(row.measured for row in results) else {}
        publish(DOCS, ROWS, results, cpu | bench.versions)
        print(f"Wrote docs/{PAGE} and docs/{CHART}.")
    for reason in missing:
        print(f"Some rows were not run: {reason}", file=sys.stderr)
    return MissingToolError.exit_status if missing else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filters",
        nargs="*",
        help="run the rows whose target, id, operation, profile and kind (call, latency, "
        "throughput, exchange, reductions, strategies, action, polynomial, form, cycles, "
        "paper, protocol, instructions) hold every filter; a comma means 'or'",
    )
    parser.add_argument("--seconds", type=float, default=3, help="time for each x86-64 row (3)")
    parser.add_argument("--no-prove", action="store_true", help="prove only in the row `gen`")
    parser.add_argument(
        "--gen",
        type=shlex.split,
        default=[],
        metavar="OPTIONS",
        help="more options of `limbsmith gen`, as in --gen='--unroll full'",
    )
    parser.add_argument("--write", action="store_true", help="write these rows to docs/ as well")
    options = parser.parse_args()
    if not (rows := [row for row in ROWS if selected(row, options.filters)]):
        parser.error(f"no row matches {' '.join(options.filters)}; try x86, m4f, bn254 or sidh")
    try:
        with tempfile.TemporaryDirectory(prefix="limbsmith-") as scratch:
            folders = Folders(Path(scratch), options.gen, prove=not options.no_prove)
            write = options.write or not sys.argv[1:]
            return _table(rows, Workbench(folders, options.seconds), write=write)
    except LimbsmithError as error:
        print(error, file=sys.stderr)
        return error.exit_status


if __name__ == "__main__":
    sys.exit(main())
