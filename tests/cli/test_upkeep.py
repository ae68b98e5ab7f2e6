"""`limbsmith status` and `limbsmith update` on a vendored copy."""

import errno
import json
import os
import shutil
from pathlib import Path

import pytest

import limbsmith as package
from emit.earlier_release import adopt, as_version
from folder_files import contents
from limbsmith import api
from limbsmith.emit.manifest import read_manifest
from limbsmith.emit.upkeep.stored_request import stored_request
from limbsmith.errors import CheckError

STATES = ("edited", "missing", "foreign", "outdated", "line_endings", "others")


@pytest.fixture
def fresh(folder):
    return contents(folder(3329, "c32"))


@pytest.fixture
def copy(folder, tmp_path):
    return Path(shutil.copytree(folder(3329, "c32"), tmp_path / "v"))


@pytest.fixture
def outdated(copy):
    """Since this copy was written, one file has changed, one has come and one has gone."""
    (copy / "x_fp_pow.c").write_text("earlier")
    (copy / "x_fp_sqrt.c").rename(copy / "x_root.c")
    sources = sorted(x.name for x in copy.glob("*.c"))
    adopt(copy, "x_fp_pow.c", "x_fp_sqrt.c", "x_root.c", sources=sources)
    return copy


def states(result):
    assert result.status == (not result.document["ok"])
    return {state: result.document[state] for state in STATES if result.document[state]}


def test_a_fresh_folder_is_clean_and_is_not_touched(limbsmith, copy):
    times = {x: x.stat().st_mtime_ns for x in (copy, *copy.iterdir())}
    result = limbsmith("status", "v")
    assert result.status == 0 and "Clean" in result.out and package.status(copy).ok
    assert "v was up to date" in limbsmith("update", "v").out
    assert times == {x: x.stat().st_mtime_ns for x in (copy, *copy.iterdir())}


@pytest.mark.parametrize(
    ("change", "state", "name", "status"),
    [
        (lambda x: x.write_text("mine"), "edited", "x.h", 1),
        (
            lambda x: x.write_text(x.read_text().replace('"cost": ', '"cost": 1')),
            "edited",
            "manifest.json",
            1,
        ),
        (lambda x: x.unlink() or x.mkdir(), "edited", "x.mk", 1),
        (lambda x: x.unlink() or x.symlink_to("nowhere"), "edited", "x.mk", 1),
        (Path.unlink, "missing", "LICENSE", 1),
        (Path.touch, "foreign", "stdint.h", 1),
        (Path.touch, "others", "x_fp_pow.o", 0),
    ],
)
@pytest.mark.parametrize("options", [(), ("--quick",)])
def test_each_fault_is_named_alone(limbsmith, copy, change, state, name, status, options):
    change(copy / name)
    result = limbsmith("status", "v", "--json", *options)
    assert (states(result), result.status) == ({state: [name]}, status)


def test_outdated_files_are_told_from_edited_ones(limbsmith, outdated):
    (outdated / "x_fp_pow.c").write_text("mine")
    assert states(limbsmith("status", "v", "--json")) == {
        "edited": ["x_fp_pow.c"],
        "outdated": ["manifest.json", "x_fp_pow.c", "x_fp_sqrt.c", "x_root.c"],
    }
    assert "x_fp_pow.c     edited, outdated\n" in limbsmith("status", "v").out


def test_another_version_is_named_and_a_newer_one_is_not_undone(limbsmith, copy, fresh):
    as_version(copy, "99.0.0")
    result = limbsmith("status", "v")
    assert result.status == 1 and f"limbsmith 99.0.0; this is {package.__version__}" in result.out
    assert limbsmith("status", "v", "--quick").status == 0
    assert "Upgrade limbsmith" in limbsmith("update", "v").err
    assert limbsmith("update", "v", "--force").status == 0 and contents(copy) == fresh


def test_converted_line_endings_are_named_and_are_no_edit(limbsmith, copy, fresh):
    for name, content in fresh.items():
        (copy / name).write_bytes(content.replace(b"\n", b"\r\n"))
    assert states(limbsmith("status", "v", "--json")) == {"line_endings": sorted(fresh)}
    result = limbsmith("status", "v")
    assert result.status == 0 and "autocrlf" in result.out
    assert limbsmith("update", "v").status == 0 and contents(copy) == fresh


@pytest.mark.parametrize("command", ["status", "update"])
def test_what_is_no_folder_of_limbsmith_is_bad_input(limbsmith, copy, command):
    (copy / "manifest.json").write_text("<<<<<<< HEAD")
    for path, reason in (("v", "not JSON"), (".", "no manifest.json"), ("w", "does not exist")):
        result = limbsmith(command, path)
        assert result.status == 2 and reason in result.err
    assert not Path("w").exists()


def test_update_says_what_it_would_do_and_then_does_that(limbsmith, outdated, fresh):
    (outdated / "LICENSE").unlink()
    (outdated / "notes.txt").write_text("mine")
    before = contents(outdated)

    plan = limbsmith("update", "v", "--dry-run", "--json").document
    assert contents(outdated) == before
    assert (
        plan.items()
        >= {
            "changed": ["manifest.json", "x_fp_pow.c"],
            "added": ["x_fp_sqrt.c"],
            "restored": ["LICENSE"],
            "removed": ["x_root.c"],
            "sources_changed": True,
        }.items()
    )
    assert limbsmith("update", "v", "--json").document == plan | {"dry_run": False}
    assert contents(outdated) == fresh | {"notes.txt": b"mine"}


@pytest.mark.parametrize("name", ["x_fp_pow.c", "x_fp_sqrt.c", "x_root.c"])
def test_an_edit_in_the_way_is_refused_or_backed_up(limbsmith, outdated, fresh, name):
    (outdated / name).write_text("mine")
    (outdated / f"{name}.orig").write_text("older")
    before = contents(outdated)
    for options in ((), ("--keep-edits",), ("--dry-run",)):
        result = limbsmith("update", "v", *options)
        assert result.status == 2 and name in result.err and "--backup" in result.err
        assert contents(outdated) == before

    assert f"{name}.orig1" in limbsmith("update", "v", "--backup").out
    assert contents(outdated) == fresh | {f"{name}.orig": b"older", f"{name}.orig1": b"mine"}


def test_an_edit_is_kept_across_versions_until_it_is_discarded(limbsmith, copy, fresh):
    as_version(copy, "0.0.1")
    (copy / "x.mk").write_text("mine")
    assert package.update(copy, keep_edits=True).kept == ("x.mk",)
    assert contents(copy) == fresh | {"x.mk": b"mine"}
    assert states(limbsmith("status", "v", "--json")) == {"edited": ["x.mk"]}
    assert "edit discarded" in limbsmith("update", "v", "--force").out and contents(copy) == fresh


def test_a_hash_that_was_put_in_by_hand_loses_no_edit(limbsmith, copy):
    seal = json.loads((copy / "manifest.json").read_text())["manifest_sha256"]
    (copy / "x.mk").write_text("mine")
    adopt(copy, "x.mk")
    data = json.loads((copy / "manifest.json").read_text())
    (copy / "manifest.json").write_text(json.dumps(data | {"manifest_sha256": seal}))
    assert limbsmith("update", "v", "--keep-edits").status == 2
    assert limbsmith("update", "v", "--backup").status == 0
    assert (copy / "x.mk.orig").read_text() == "mine"


def test_a_failure_undoes_the_backups_too(limbsmith, outdated, monkeypatch):
    (outdated / "x_fp_pow.c").write_text("mine")
    before, rename = contents(outdated), Path.rename

    def failing(source, destination):
        if source.name == "x_root.c":
            raise OSError(errno.EIO, os.strerror(errno.EIO))
        return rename(source, destination)

    monkeypatch.setattr(Path, "rename", failing)
    assert limbsmith("update", "v", "--backup").status == 2 and contents(outdated) == before


def test_kernels_are_proved_before_they_are_written(folder, tmp_path, monkeypatch):
    copy = Path(shutil.copytree(folder(3329, "cortex-m4f"), tmp_path / "v"))
    (copy / "x_fp_kernels.S").unlink()
    monkeypatch.setattr(api.generation, "prove_kernels", lambda *_: ([], ["a gap"]))
    with pytest.raises(CheckError, match="a gap"):
        api.update(copy)
    assert not (copy / "x_fp_kernels.S").exists()


def test_the_stored_command_is_not_run(limbsmith, copy, fresh):
    adopt(copy, command="limbsmith gen --prime 7 --name y -o elsewhere; touch ran")
    assert limbsmith("update", "v").status == 0
    assert contents(copy) == fresh and [x.name for x in Path().iterdir()] == ["v"]


@pytest.mark.parametrize(
    "options",
    [
        "--field-only --reduction barrett --unroll full --no-prove --profile small",
        "--no-fuse --no-prove",
        "--max-stack 2k --choices kernels=smallest,methods=plain --only g1_add --no-prove",
        "--field-only --reserve r9 --execute-only --section .fast --only fp_mul",
    ],
)
def test_the_manifest_alone_makes_the_folder_again(limbsmith, options):
    spec, cores = Path("spec.yaml"), Path("cores.yaml")
    spec.write_text("format: 1\ncurves: {toy: {family: bn, u: -1}}")
    cores.write_text("format: 1\ntargets: {mine: {extends: cortex-m4, timing: {load: 3}}}")
    given = ("toy", "--spec", spec, "--target", "mine", "--targets", cores, *options.split())
    assert limbsmith("gen", *given, "-o", "v").status == 0
    made = contents(Path("v"))
    for path in (spec, cores, *Path("v").iterdir()):
        if path.name != "manifest.json":
            path.unlink()

    result = limbsmith("update", "v")
    assert result.status == 0 and contents(Path("v")) == made
    assert ("not measured again" in result.out) == ("--max-stack" in options)


def test_a_built_in_core_is_todays_but_an_id_cannot_change_the_prime(copy):
    target = json.loads((copy / "manifest.json").read_text())["resolved_target"]
    command = "limbsmith gen p256 --name x --target c32 -o ."
    adopt(copy, id="p256", command=command, resolved_target=target | {"description": "earlier"})
    request = stored_request(read_manifest(copy))
    assert (request.curve.p, request.target.description) == (3329, target["description"])
