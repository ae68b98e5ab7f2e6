"""The examples in docs/specs.md work as that page says."""

import re
from pathlib import Path

import pytest

from limbsmith.errors import InputError
from limbsmith.spec.curves import load_curves
from limbsmith.spec.spelling.numbers import read_number, read_prime
from limbsmith.spec.targets import find_target

PAGE = (Path(__file__).parents[2] / "docs" / "specs.md").read_text(encoding="utf-8")


def examples(header: str, column: int) -> list[str]:
    rows = PAGE[PAGE.index(header) :].partition("\n\n")[0].splitlines()
    return [text for row in rows for text in re.findall("`(.+?)`", row.split("|")[column])]


@pytest.mark.parametrize("text", examples("| kind |", 2))
def test_each_accepted_spelling_is_a_prime(text: str) -> None:
    assert pow(2, (p := read_prime(text)) - 1, p) == 1


@pytest.mark.parametrize("text", examples("| text |", 1))
def test_each_doubtful_spelling_is_refused(text: str) -> None:
    with pytest.raises(InputError, match=r"ambiguous|floating point"):
        read_number(text)


def test_the_sample_files_load(tmp_path: Path) -> None:
    curves, targets = tmp_path / "curves.yaml", tmp_path / "targets.yaml"
    for path, text in zip(
        (curves, targets), re.findall("(?s)```yaml\n(.*?)```", PAGE), strict=True
    ):
        path.write_text(text, encoding="utf-8")
    assert load_curves(curves)["pasted"].p == 2**256 - 2**32 - 977
    assert find_target("small-m0", targets).timing.jump == 3
