"""`gen`, `curve`, `list`, `status` and `update` on binary and ternary fields."""

import ctypes
import json
import shlex
import subprocess
from pathlib import Path

import pytest

from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError
from runtime.host_library import unity_sources

BROKEN = "broken in 2013-14"


@pytest.mark.slow
@pytest.mark.parametrize(
    "words",
    [
        "--field GF(2^13) --name x --target c32",
        "eta2_17 --name x --simd vertical --no-prove",
        "--field 3^7 --family eta3 --name x --target c64",
    ],
)
def test_the_recorded_command_and_update_give_the_same_bytes(limbsmith, monkeypatch, words):
    made = limbsmith("gen", *words.split(), "-o", "x", "--json").document
    assert made["assurance"]["kernels"] == "tested" and not made["proved"]
    assert {x["assurance"] for x in made["kernels"]} == {"tested"}
    manifest = read_manifest(Path("x"))
    assert (manifest.eta is not None) == ("eta" in words) == (BROKEN in Path("x/x.h").read_text())
    assert [x.stem for x in manifest.kernel_files] == ["gf", "gfv"][: 1 + ("vertical" in words)]
    assert limbsmith("status", "x").status == 0
    monkeypatch.chdir("x")
    assert "up to date" in limbsmith(*shlex.split(manifest.command)[1:]).out


@pytest.mark.slow
def test_a_field_alone_has_no_caution_and_the_comb_has_its_own(limbsmith):
    words = ("gen", "eta2_17", "--field-only", "--name", "x", "--target", "c32", "-o", "x")
    assert not limbsmith(*words).err and BROKEN not in Path("x/x.h").read_text()
    assert "not constant time" in limbsmith(*words, "--multiplication", "comb").err
    assert all("not constant time" in Path("x", x).read_text() for x in ("x.h", "README.md"))
    data = json.loads(Path("x/manifest.json").read_text())
    assert data["constant_time"] is False
    assert data["kernels"][0]["algorithm"].startswith("comb, which is not constant time")

    data["field"]["lane_bits"] = 0
    Path("x/manifest.json").write_text(json.dumps(data))
    with pytest.raises(InputError, match="damaged: `lane_bits`"):
        read_manifest(Path("x"))


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ghash --reduction montgomery", "does not apply"),
        ("ghash --no-fuse", "does not apply"),
        ("eta2_17 --hardened", "nothing to harden"),
        ("ghash --simd vertical --target armv5", "needs vector registers"),
        ("eta3_31 --feature vpclmulqdq", "characteristic 3"),
        ("ghash --feature vpclmulqdq --target x86-64-base", "has no use here"),
        ("ghash --feature vpclmulqdq", "only half a register"),
        ("--prime 7 --name x --simd none", "this is a prime field"),
        ("--prime 2^163 --name x", "give --field 2^163"),
        ("ghash --poly 7,1,0", "not both"),
        ("--field 2^7", "needs --name"),
    ],
)
def test_options_that_do_not_apply_are_refused(limbsmith, words, message):
    result = limbsmith("gen", *words.split(), "-o", "x")
    assert result.status == 2 and message in result.err and not Path("x").exists()


def test_curve_prints_a_spec_that_reads_back_and_list_cautions(limbsmith):
    printed = limbsmith("curve", "--family", "eta3", "--m", 53, "--name", "own")
    assert BROKEN in printed.err and "r: 0x24a5db17c7103eecda57f" in printed.out  # of eta3_53
    Path("own.yaml").write_text(printed.out)
    assert limbsmith("curve", "own", "--spec", "own.yaml").out == printed.out
    for row in limbsmith("list", "curves").out.splitlines():
        assert (BROKEN in row) == row.startswith("eta")


@pytest.mark.parametrize(
    ("by_field", "by_m"),
    [
        ("--field 3^7 --family eta3", "--family eta3 --m 7"),
        ("--field GF(2^17) --poly x^17+x^5+1", "--family binary --poly x^17+x^5+1"),
        ("--field 2^163 --name gf2_163", "--family binary --m 163 --name gf2_163"),
    ],
)
def test_curve_takes_the_field_as_gen_does(limbsmith, by_field, by_m):
    printed = limbsmith("curve", *by_field.split())
    assert printed.status == 0 and printed.out == limbsmith("curve", *by_m.split()).out


@pytest.mark.parametrize("more", ["--m 7", "--family eta3", "--family bn", "--bits 7", "ghash"])
def test_curve_refuses_what_contradicts_its_field(limbsmith, more):
    result = limbsmith("curve", "--field", "2^7", *more.split())
    assert (result.status, result.out) == (2, "") and "--f" in result.err


@pytest.mark.slow
def test_ghash_is_the_field_of_gcm_with_every_bit_reversed(limbsmith):
    """Test case 2 of McGrew and Viega's specification of GCM."""
    assert limbsmith("gen", "ghash", "--target", "c64", "-o", "x").status == 0
    sources = unity_sources(Path("x"), Path())
    subprocess.run(["gcc", "-shared", "-fPIC", "-Ix", "-o", "x.so", *sources], check=True)
    library = ctypes.CDLL(str(Path("x.so").absolute()))

    def reversed_bits(block: bytes) -> bytes:
        return int(f"{int.from_bytes(block, 'big'):0128b}"[::-1], 2).to_bytes(16, "big")

    def element(block: str):
        r = (ctypes.c_uint64 * 2)()
        assert library.ghash_gf_from_bytes(r, reversed_bits(bytes.fromhex(block))) & 1
        return r

    h, total = element("66e94bd4ef8a2c3b884cfa59ca342b2e"), element("00" * 16)
    for block in ("0388dace60b6a392f328c2b971b2fe78", f"{128:032x}"):
        library.ghash_gf_add(total, total, element(block))
        library.ghash_gf_mul(total, total, h)
    library.ghash_gf_to_bytes(out := ctypes.create_string_buffer(16), total)
    assert reversed_bits(out.raw).hex() == "f38cbb1ad69223dcc3457ae5b6b0f885"
