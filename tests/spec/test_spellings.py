"""Every row of tests/data/spellings.tsv, typed directly and written in a spec file."""

import json
import re
import textwrap
from collections.abc import Callable
from pathlib import Path

import pytest

from limbsmith.errors import InputError
from limbsmith.spec.curves import find_curve
from limbsmith.spec.spelling.numbers import read_prime

_ESCAPES = {"n": "\n", "r": "\r", "t": "\t", "\\": "\\"}
_TABLE = (Path(__file__).parents[1] / "data" / "spellings.tsv").read_text(encoding="utf-8")
ROWS = [
    (re.sub(r"\\(.)", lambda match: _ESCAPES[match[1]], text), outcome)
    for text, outcome, _ in (line.split("\t") for line in _TABLE.rstrip("\n").split("\n")[1:])
]

# What the message must say where the table's cause is not itself a part of it.
CAUSES = {
    "10:01": ["0x1001 = 4097", "17 * 241", "composite"],
    "0177": ["leading zero", "ambiguous", "177, 0o177 or 0x177"],
    "1e9+7": ["an exponent or a hex digit", "10^9+7"],
    "5.789604461865810e+76": ["floating point", "lost digits"],
    "1<<127 - 1": ["binds last", "(1<<127)-1"],
    "2255 - 19": ["2236", "even", "superscript", "2^255 - 19"],
    "(2^255-19)/2": ["division", "is not exact"],
    "9^9^9^9": ["too large"],
}


def in_a_file(style: Callable[[str], str]) -> Callable[[str, Path], int]:
    def read(text: str, folder: Path) -> int:
        path = folder / "own.yaml"
        entry = f"format: 1\ncurves:\n  toy:\n    family: prime\n    p: {style(text)}\n"
        path.write_text(entry, encoding="utf-8")
        return find_curve("toy", path).p

    return read


def indented(text: str) -> str:
    return textwrap.indent(text, " " * 6)


WAYS = {
    "direct": lambda text, _: read_prime(text),
    "quoted": in_a_file(lambda text: json.dumps(text, ensure_ascii=False)),
    "block": in_a_file(lambda text: f"|\n{indented(text)}"),
    "folded": in_a_file(lambda text: f">-\n{indented(text)}"),
    # Unquoted, YAML takes a colon at the end of a line for a key.
    "plain": in_a_file(lambda text: json.dumps(text) if ":\n" in text else indented(text).strip()),
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("text", "outcome"), ROWS, ids=[ascii(text[:24]) for text, _ in ROWS])
def test_row_gives_its_value_or_its_refusal(
    text: str, outcome: str, way: str, tmp_path: Path
) -> None:
    if not outcome.startswith("REFUSE: "):
        assert WAYS[way](text, tmp_path) == int(outcome, 16)
        return
    with pytest.raises(InputError) as refusal:
        WAYS[way](text, tmp_path)
    for part in CAUSES.get(text, [outcome.removeprefix("REFUSE: ")]):
        assert part in str(refusal.value)
    assert ("own.yaml:5: toy.p" in str(refusal.value)) == (way != "direct")
