"""--protocols as a user meets it: its values, its folders' upkeep, and two in one program."""

import re
import subprocess
from pathlib import Path

import pytest

from folder_files import contents, declared
from limbsmith import api
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError
from runtime.curve_program import STRICT
from runtime.host_library import unity_sources

_PROGRAM = Path(__file__).with_name("signatures.c")
# Both have p = 1 mod 16, so beta is not -1, and an r of 65 bits.
_BN = {"family": "bn", "u": -29464, "twist": "M"}
_BLS12 = {"family": "bls12", "u": -75551, "twist": "M"}


def _generate(output, subject="bn158", **options):
    api.generate(subject, name="x", target="c64", output=output, prove=False, **options)
    return read_manifest(output).tailoring.protocols


@pytest.mark.quick
@pytest.mark.parametrize(
    ("subject", "options", "message"),
    [
        ("bn158", {"protocols": "bsl"}, "'bsl' is not a protocol.\n  Try bls."),
        ("bn158", {"protocols": "all,none"}, "'none' is not a protocol"),
        ("bn158", {"protocols": "bls", "field_only": True}, "--field-only leaves out"),
        ("secp256k1", {"protocols": "bls"}, "needs a curve of the family bn or bls12"),
        (
            "bn158",
            {"protocols": "bls,bb-kem,kp-kem", "only": "bb_sign"},
            "--protocols did not add bb-signature or group-signature",
        ),
    ],
)
def test_a_bad_request_says_why_and_writes_nothing(tmp_path, subject, options, message):
    with pytest.raises(InputError, match=message):
        _generate(tmp_path / "x", subject, **options)

    assert not (tmp_path / "x").exists()


def test_update_keeps_the_protocols_and_gen_without_them_leaves_none(tmp_path):
    made, plain = tmp_path / "made", tmp_path / "plain"
    assert _generate(made, protocols="KP_KEM,bls") == ("hash-to-curve", "bls", "kp-kem")
    whole = contents(made)

    (made / "x_kp_kem.c").unlink()
    assert not api.status(made).ok
    api.update(made)
    assert contents(made) == whole

    assert _generate(made) == _generate(plain) == ()
    assert contents(made) == contents(plain)
    assert not [x for x in declared(plain) if re.search("sha|hash|expand|bls|kem", x)]


@pytest.mark.parametrize(
    "command",
    [
        ("gcc", "-std=c99", "-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"),
        ("clang++", "-xc++", "-std=c++11", "-O0"),
    ],
    ids=lambda x: x[0],
)
def test_two_folders_with_every_protocol_share_a_program(folder, require, tmp_path, command):
    options = {"protocols": "all", "hardened": True, "prove": False}
    folders = {
        "x": folder(_BN, "c64", **options),
        "y": folder(_BLS12, "c32", name="y", profile="small", **options),
    }
    text = _PROGRAM.read_text()
    renamed = re.sub(r"\b[xX](?=_|\.h)", lambda x: chr(ord(x[0]) + 1), text)
    main = "int main(void) { return !x_all_is_well() + 2 * !y_all_is_well(); }\n"
    (tmp_path / "main.c").write_text(text + renamed + main)
    arguments = ["main.c"]
    for name, made in folders.items():
        (tmp_path / name).mkdir()
        arguments += [f"-I{made}", *unity_sources(made, tmp_path / name, apart=("_kernels.c",))]

    compiler = [require(command[0]), *command[1:], *STRICT]
    subprocess.run([*compiler, *arguments], cwd=tmp_path, check=True)
    subprocess.run([tmp_path / "a.out"], check=True, env={"ASAN_OPTIONS": "detect_leaks=0"})
