"""How results reach the performance page and its chart. Nothing here is timed."""

import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from xml.etree import ElementTree

import pytest
from page import Cells
from publish import CHART, DOCS, PAGE, publish
from rows import ROWS, Call, Cycles, Quoted, Row
from tables import place

from limbsmith.errors import InputError

FIRST = Call("x86-64", "first", "pairing", peers=("mcl",))
SECOND = Call("x86-64", "second", "pairing", peers=("blst", "mcl"))
ARM = Cycles("armv5", "bn254", "pairing", peer=Quoted("A & B", 2000, flash=900, stack=500))
RESULTS: Mapping[Row, Cells] = {
    FIRST: {"cycles": "1,000", "÷ mcl": "1.00"},
    SECOND: {"cycles": "2,000", "÷ blst": "0.90", "÷ mcl": "1.25"},
    ARM: {"cycles": "1,000", "flash": "1,100", "stack": "500"},
}


@pytest.fixture
def docs(tmp_path: Path) -> Path:
    names = "setup", "curves", "arm-pairings", "losses"
    blocks = (f"About {x}.\n\n<!-- bench: {x} -->\n<!-- end -->\n\n" for x in names)
    (tmp_path / PAGE).write_text("".join(blocks))
    return tmp_path


def published(docs: Path, fresh: Mapping[Row, Cells], cpu: str = "one") -> str:
    publish(docs, list(RESULTS), fresh, {"CPU": cpu})
    return (docs / PAGE).read_text(encoding="utf-8")


def test_a_run_changes_only_its_own_lines(docs: Path) -> None:
    before = published(docs, RESULTS)
    after = published(docs, {FIRST: {"cycles": "800", "÷ mcl": "0.80"}})
    assert after == before.replace("| 1,000 | 1.00 |", "| 800 | 0.80 |") != before
    assert after.count("About ") == 4


def test_lines_keep_the_order_of_the_rows(docs: Path) -> None:
    published(docs, {SECOND: RESULTS[SECOND]})
    assert re.findall(r"\| `(first|second)`", published(docs, {FIRST: RESULTS[FIRST]})) == [
        "first",
        "second",
    ]


def test_another_cpu_drops_the_old_times_but_not_the_counts(docs: Path) -> None:
    published(docs, RESULTS)
    text = published(docs, {FIRST: RESULTS[FIRST]}, cpu="two")
    assert "`first`" in text and "`second`" not in text and "| `armv5` |" in text


def test_losses_are_to_any_peer_and_of_any_kind_and_outlast_their_run(docs: Path) -> None:
    published(docs, RESULTS)
    assert re.findall("^- .*", published(docs, {}), re.MULTILINE) == [
        "- `x86-64`: `pairing` for `second` is slower than mcl.",
        "- `armv5`: `pairing` for `bn254` takes more flash than A & B.",
    ]


def test_bars_are_to_scale_against_the_best_peer(docs: Path) -> None:
    published(docs, RESULTS)
    svg = ElementTree.parse(docs / CHART)
    widths = [float(x.attrib["width"]) for x in svg.findall("{*}rect")]
    bars, outlines = widths[::2], widths[1::2]
    assert [a / b for a, b in zip(bars, outlines, strict=True)] == pytest.approx([1, 1.25, 0.5])
    assert "of A & B" in [x.text for x in svg.findall("{*}text")]


def test_a_lost_marker_is_refused_and_costs_no_text(docs: Path) -> None:
    broken = (docs / PAGE).read_text().replace("<!-- end -->", "", 1)
    (docs / PAGE).write_text(broken)
    with pytest.raises(InputError, match="bench: setup"):
        published(docs, RESULTS)
    assert (docs / PAGE).read_text() == broken


def test_each_row_has_a_line_of_its_own() -> None:
    assert len({place(row) for row in ROWS}) == len(ROWS)


def test_the_stored_losses_and_chart_follow_from_the_stored_tables(tmp_path: Path) -> None:
    shutil.copy(DOCS / PAGE, tmp_path)
    publish(tmp_path, ROWS, {}, {})
    for name in (PAGE, CHART):
        assert (tmp_path / name).read_bytes() == (DOCS / name).read_bytes()
