"""Puts results into the performance page and its chart.

The page is the only store. Lines that were not run are read back from it, and the losses and the
chart are made from all its lines.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path

from chart import Bar, chart
from losses import losses, ratios
from page import Cells, Key, Page, Table
from rows import Call, Cycles, Row
from tables import SETUP, place, quoted_cells

DOCS = Path(__file__).resolve().parent.parent / "docs"
PAGE, CHART = "performance.md", "speed.svg"


def _chart(results: Mapping[Row, Cells]) -> str:
    measured, modelled = [], []
    for row, cells in results.items():
        if (row.operation, row.profile) == ("pairing", "fast") and (found := ratios(row, cells)):
            best = max(found, key=found.__getitem__)
            if isinstance(row, Call):
                measured.append(Bar(row.id, found[best], best))
            elif isinstance(row, Cycles):
                modelled.append(Bar(row.target, found[best], best))
    return chart(
        {
            "x86-64: measured in the same run": measured,
            "ARM, bn254: modelled cycles; other code counted separately": modelled,
        }
    )


def publish(
    docs: Path, rows: Sequence[Row], fresh: Mapping[Row, Cells], setup: Mapping[str, str]
) -> None:
    """`rows` are all that the page may hold, in their order. The page names one CPU, so times
    from another replace all of the old ones."""
    page = Page((docs / PAGE).read_text(encoding="utf-8"))
    before = {what: cells["version"] for (what,), cells in page.read(SETUP).items()}
    versions = before | dict(setup)
    same_cpu = versions.get("CPU") == before.get("CPU")

    results: dict[Row, Cells] = {}
    tables: dict[Table, dict[Key, Cells]] = {}
    for row in rows:
        table, key = place(row)
        lines = tables.setdefault(table, {})
        kept = page.read(table).get(key) if same_cpu or not row.measured else None
        if cells := fresh.get(row, kept):
            results[row] = lines[key] = {**cells, **quoted_cells(row)}

    page.write(SETUP, {(what,): {"version": version} for what, version in versions.items()})
    for table, lines in tables.items():
        page.write(table, lines)
    page.replace("losses", list(losses(results)) or ["None."])
    (docs / PAGE).write_text(page.text, encoding="utf-8")
    (docs / CHART).write_text(_chart(results), encoding="utf-8")
