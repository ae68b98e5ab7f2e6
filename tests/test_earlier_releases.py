"""What users stored with a release opens in every later one.

Each archive of data/releases holds folders exactly as that commit wrote them. Never renew one.
"""

import re
import tarfile
from pathlib import Path, PurePath

import pytest

from emit.earlier_release import adopt
from folder_files import edit
from limbsmith import api
from limbsmith.cli.main import main
from limbsmith.emit.manifest import read_manifest

pytestmark = pytest.mark.slow

ARCHIVES = sorted((Path(__file__).parent / "data" / "releases").glob("*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name.partition(".")[0])
def stored(request, tmp_path):
    def unpacked(name):
        with tarfile.open(request.param) as archive:
            for member in archive:
                if member.isfile() and member.name.startswith(f"{name}/"):
                    content = archive.extractfile(member).read()
                    (tmp_path / PurePath(member.name).name).write_bytes(content)
        return tmp_path

    return unpacked


@pytest.mark.parametrize("name", ["arm", "x86", "curve"])
def test_it_is_proved_found_outdated_and_updated(stored, name):
    folder = stored(name)
    proof = api.prove(folder)
    assert proof.ok and proof.routines and "x_compiler.h" in proof.not_compared
    assert api.status(folder, quick=True).ok
    command = read_manifest(folder).command

    assert "x_compiler.h" in api.update(folder).changed
    assert read_manifest(folder).command == command
    if name != "curve":  # for time
        assert api.status(folder).ok and not api.prove(folder).not_compared


def test_it_is_checked_and_prove_says_what_it_left(stored, capsys):
    folder = str(stored("arm"))
    assert main(["check", folder, "--cases", "2"]) == 0
    assert main(["status", folder]) == 1
    assert re.search(r"x_compiler.h +outdated\n", capsys.readouterr().out)
    assert main(["prove", folder]) == 0
    assert re.search(r"(?s)NOT COMPARED: .*x_compiler.h.*limbsmith update", capsys.readouterr().out)


@pytest.mark.parametrize(
    ("file", "pattern", "replacement", "symbol"),
    [
        ("x_fp_constants.c", r"(modulus = \{\{\s*0x)f", r"\g<1>e", "x_fp_modulus"),
        ("x_fp_constants.h", r"(NEGATED_INVERSE .*)\)", r"\1 + 2)", "X_FP_NEGATED_INVERSE"),
        ("x.h", r"limb\[2 \* ", "limb[", "x_fp_wide"),
        ("x.h", r"LAZY_BOUND 2", "LAZY_BOUND 4", "X_FP_LAZY_BOUND"),
        ("x_compiler.h", r"\Z", "#define x_fp_modulus other\n", "x_fp_modulus"),
        ("x_fp_kernels.S", r"umaal", "umull", "x_fp_mul"),
    ],
)
def test_no_hash_makes_a_wrong_value_pass(stored, file, pattern, replacement, symbol):
    folder = stored("arm")
    edit(folder / file, pattern, replacement)
    adopt(folder, file)
    assert [(x.file, x.symbol) for x in api.prove(folder).failures] == [(file, symbol)]


def test_only_what_an_intact_manifest_vouches_for_is_excused(stored):
    folder = stored("arm")
    edit(folder / "x_compiler.h", r"\Z", "#define const\n")
    assert [x.file for x in api.prove(folder).failures] == ["x_compiler.h"]
    adopt(folder, "x_compiler.h")
    assert "x_compiler.h" in api.prove(folder).not_compared
    edit(folder / "manifest.json", '"cost": ', '"cost": 1')
    assert "x_compiler.h" in {x.file for x in api.prove(folder).failures}
