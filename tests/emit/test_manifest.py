"""The manifest says what the folder is, and a bad one is refused with a reason."""

import hashlib
import json
from pathlib import Path

import pytest

from limbsmith.emit.manifest import manifest_text, read_manifest
from limbsmith.errors import InputError


@pytest.fixture
def generated(folder) -> Path:
    return folder("babybear", "cortex-m4", reduction="montgomery")


def test_it_gives_the_layout_and_a_hash_of_every_other_file(generated: Path) -> None:
    data = json.loads((generated / "manifest.json").read_text())
    others = [path for path in generated.iterdir() if path.name != "manifest.json"]

    assert data["files"] == {x.name: hashlib.sha256(x.read_bytes()).hexdigest() for x in others}
    assert data["sources"] == sorted(x.name for x in others if x.suffix in (".c", ".S"))
    assert [data[key] for key in ("format", "name", "target")] == [1, "x", "cortex-m4"]
    assert data["field"].items() >= {"limbs": 1, "montgomery_factor": "0x100000000"}.items()
    assert all(kernel["algorithm"] and kernel["code_bytes"] > 0 for kernel in data["kernels"])


def test_reading_loses_nothing(generated: Path) -> None:
    assert manifest_text(read_manifest(generated)) == (generated / "manifest.json").read_text()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"format": 2}, "Upgrade limbsmith"),
        ({"sources": ["../x.c"]}, "not the name of a file in the folder"),
        ({"sources": ["-ofile.c"]}, "not the name of a file in the folder"),
        ({"files": {"/x.c": "0" * 64}}, "not the name of a file in the folder"),
        ({"name": "x y"}, "not a C identifier"),
        ({"spec": {"family": "prime", "p": "15"}}, "damaged"),
        ({"spec": {"family": "prime", "p": "13"}}, "do not agree"),
    ],
)
def test_a_bad_value_is_named(generated: Path, tmp_path: Path, change, reason: str) -> None:
    data = json.loads((generated / "manifest.json").read_text())
    (tmp_path / "manifest.json").write_text(json.dumps(data | change))
    with pytest.raises(InputError, match=reason):
        read_manifest(tmp_path)


def test_no_key_may_be_missing_or_of_another_type(generated: Path, tmp_path: Path) -> None:
    data = json.loads((generated / "manifest.json").read_text())
    for key in data.keys() - {"cost_unit", "manifest_sha256", "tailoring"}:
        without = {other: value for other, value in data.items() if other != key}
        for damaged in (without, *(data | {key: value} for value in (None, 1.5, [[]], {"": 0}))):
            (tmp_path / "manifest.json").write_text(json.dumps(damaged))
            with pytest.raises(InputError):
                read_manifest(tmp_path)


@pytest.mark.parametrize(
    "content", [None, b"", b"\xff\xfe\0", b"[]", b"[" * 10**5, b"1" * 10**4], ids=range(6)
)
def test_what_is_no_manifest_is_refused(tmp_path: Path, content: bytes | None) -> None:
    if content is not None:
        (tmp_path / "manifest.json").write_bytes(content)
    with pytest.raises(InputError, match=r"manifest\.json"):
        read_manifest(tmp_path)
