"""Spec files as editors save them, and files made to exhaust the reader."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from limbsmith.errors import InputError
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import find_curve, load_curves

HEAD = "format: 1\ncurves:\n"
CLEAN = f"{HEAD}  toy:\n    family: prime\n    p: 2¹³⁰ - 5\n    note: Größe\n"
MIB = 1 << 20


def saved(folder: Path, content: str | bytes) -> Path:
    path = folder / "own.yaml"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        f"\ufeff{CLEAN}".replace("\n", "\r\n").encode("utf-16-be"),
        CLEAN.encode("utf-32"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace("\n", " \t\n"),
        CLEAN.upper().replace("GRÖSSE", "Größe").replace("TOY", "toy"),
        f"---\n{CLEAN}...\n",
        f"{CLEAN}---\n",
        "# Müller\n".encode("cp1252") + CLEAN.encode(),
        CLEAN.replace("p: ", "p: !!str "),
        CLEAN.replace("  toy:\n    family: prime", "  a: &a {family: prime}\n  toy:\n    <<: *a"),
        '{"format": 1, "curves": {"toy": {"family": "prime", "p": "2^130-5", "note": "Größe"}}}',
    ],
    ids=range(16),
)
def test_a_file_reads_the_same_however_it_was_saved(content: str | bytes, tmp_path: Path) -> None:
    assert find_curve("toy", saved(tmp_path, content)) == Curve("toy", "prime", 2**130 - 5, "Größe")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ":1: missing key: format"),
        (CLEAN.replace("format: 1\n", ""), ":1: missing key: format"),
        ("towers: {}\nformat: 2\n", ":2: format: 2 is newer"),
        ("format: one\ncurves:\n", ":1: format: expected 1"),
        ("format: 1\ncurvs:\n", ":2: unknown key 'curvs'.*Did you mean curves"),
        ("format: 1\ntargets:\n", ":1: missing key: curves.*--targets"),
        ("2^255 - 19\n", ":1: expected lines of `key: value`"),
        (f"{HEAD}  - toy\n", ":2: curves: expected lines.*a list"),
        (f"{HEAD}  toy: 7\n", ":3: toy: expected lines"),
        (f"{HEAD}  a b: {{}}\n", ":3: curves: 'a b' cannot be used"),
        (f"{HEAD}  [a]: {{}}\n", ":3: a key must be text"),
        (f"{CLEAN}    p: 7\n", ":7: duplicate key 'p', already given on line 5"),
        (f"{CLEAN}  TOY: {{}}\n", ":7: duplicate key 'TOY', already given on line 3 as 'toy'"),
        (f"{CLEAN}---\n{CLEAN}", ":8: a second YAML document"),
        (f"{HEAD}\ttoy: {{}}\n", ":3: not valid YAML.*tabs"),
        (f"{HEAD}  toy: {{family: prime, p: 2^{{7}}-1}}\n", ":3: not valid YAML.*quotes"),
        (f"```yaml\n{CLEAN}```\n", ":1: not valid YAML.*Markdown"),
        (f"{HEAD}  toy: 'open\n\n", ":3: not valid YAML"),
        (f"{HEAD}  toy: &a [*a]\n", r":3: the alias \*a"),
        (f"{HEAD}  toy: {{<<: 7}}\n", ":3: << merges only mappings"),
        (f"{HEAD}  toy: !!python/name:len ''\n", ":3: the YAML tag"),
        (f"{HEAD}  toy: \x00\n", ":3: control character"),
        (CLEAN.replace("⁰", "").encode("cp1252"), ":5: .*Save the file as UTF-8"),
    ],
    ids=range(23),
)
def test_a_wrong_file_is_refused_at_its_line(
    content: str | bytes, message: str, tmp_path: Path
) -> None:
    with pytest.raises(InputError, match=f"(?s)own.yaml{message}"):
        find_curve("toy", saved(tmp_path, content))


def test_a_path_that_is_no_file_is_refused(tmp_path: Path) -> None:
    with pytest.raises(InputError, match="is a directory"):
        load_curves(tmp_path)
    with pytest.raises(InputError, match=r"absent\.yaml: cannot be read: no such file"):
        load_curves(tmp_path / "absent.yaml")


def test_the_size_limit_is_one_mebibyte(tmp_path: Path) -> None:
    content = CLEAN.encode().ljust(MIB, b"#")
    assert find_curve("toy", saved(tmp_path, content)).p == 2**130 - 5
    with pytest.raises(InputError, match="1 MiB"):
        find_curve("toy", saved(tmp_path, content + b"#"))


def filled(entry: str) -> str:
    """Return a file of almost 1 MiB, with `entry` formatted with 0, 1, 2 and so on."""
    count = (MIB - len(HEAD)) // len(entry.format(99999))
    return HEAD + "".join(map(entry.format, range(count)))


def bomb(first: str, level: str) -> str:
    rows = (f"  a{i}: &a{i} " + level % ",".join([f"*a{i - 1}"] * 9) for i in range(1, 30))
    return f"{HEAD}  a0: &a0 {first}\n" + "\n".join(rows)


CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
from pathlib import Path
from limbsmith.errors import InputError
from limbsmith.spec.curves import find_curve
try:
    print("found", find_curve("a7", Path(sys.argv[1])).p.bit_length())
except InputError as error:
    print(error)
"""
HEAVY = {
    "alias bomb": (bomb("x", "[%s]"), "too large"),
    "merge bomb": (bomb("{k: v}", "{<<: [%s]}"), "too large"),
    "deep lists": (HEAD + "  a7: " + "[" * 500_000, "nested too deeply"),
    "deep blocks": (HEAD + "- " * 500_000, "nested too deeply"),
    "many values": (HEAD + "  a7: [" + "a," * 500_000 + "]", "too large"),
    "long number": (HEAD + "  a7: {family: prime, p: " + "7" * 10**6 + "}", "too large"),
    "many huge primes": (filled(" a{}: {{family: prime, p: 2^4423-1}}\n"), "found 4423"),
    "many long ids": (filled(" a7" + "x" * 50 + "{}: 7\n"), "Did you mean"),
}


@pytest.mark.parametrize("kind", HEAVY)
def test_a_heavy_file_is_settled_quickly_in_one_gibibyte(kind: str, tmp_path: Path) -> None:
    content, outcome = HEAVY[kind]
    command = [sys.executable, "-c", CAPPED, os.fspath(saved(tmp_path, content))]
    # Processor time, because a busy machine stretches the time on the clock. Refusals are promised
    # in 2 s. A legal megabyte takes about 1 s, and minutes if every prime in it is tested.
    before = resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime
    assert outcome in subprocess.check_output(command, text=True, timeout=60)
    assert resource.getrusage(resource.RUSAGE_CHILDREN).ru_utime - before < (
        4 if "found" in outcome else 2
    )


def test_a_listing_stops_testing_primes_but_a_look_up_does_not(tmp_path: Path) -> None:
    entries = "".join(f"  a{i}: {{family: prime, p: 2^4423 - 1}}\n" for i in range(200))
    path = saved(tmp_path, f"{HEAD}{entries}  last: {{family: prime, p: 15}}\n")
    assert load_curves(path)["last"].p == 15
    with pytest.raises(InputError, match="not prime"):
        find_curve("last", path)
