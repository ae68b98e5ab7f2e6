import json
import subprocess
import sys
from pathlib import Path

import pytest

from limbsmith.errors import InputError
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import (
    curve_from_data,
    curve_to_data,
    find_curve,
    load_curves,
    prime_curve,
)
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.numbers import read_number

DATA = Path(__file__).parents[1] / "data"
# The published order of BLS12-381's subgroups, and the prime of EIP-196.
BLS12_381_R = 0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001
ALT_BN128_P = 21888242871839275222246405745257275088696311157297823662689037894645226208583


def spec(folder: Path, entries: str) -> Path:
    path = folder / "own.yaml"
    path.write_text(f"format: 1\ncurves:\n{entries}\n", encoding="utf-8")
    return path


def test_built_in_primes_have_their_published_values() -> None:
    rows = [line.split("\t") for line in (DATA / "built_in.tsv").read_text().splitlines()[1:]]
    expected = {id: int(p, 16) for id, p in rows}
    assert {id: curve.p for id, curve in load_curves().items() if not curve.m} == expected


def test_built_in_curves_are_prime_and_survive_a_manifest() -> None:
    # Look-ups skip the primality test for built-in curves; curve_from_data does not.
    for id, curve in load_curves().items():
        data = json.loads(json.dumps(curve_to_data(curve)))
        assert curve_from_data(data, id, "manifest.json") == curve
        assert read_number(describe_prime(curve.p)) == curve.p


def test_a_built_in_curve_is_found_without_slow_imports() -> None:
    script = (
        "import sys; from limbsmith.spec import curves, targets;"
        "curves.find_curve('bn254'); targets.find_target('m0+'); print('gmpy2' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_p_and_r_are_derived_from_u() -> None:
    assert find_curve("bls12_381").r == BLS12_381_R
    assert find_curve("alt_bn128").p == ALT_BN128_P


def test_an_id_is_found_in_any_case_and_keeps_its_own() -> None:
    assert find_curve("BRAINPOOLp256R1").id == "brainpoolP256r1"


@pytest.mark.parametrize("id", ["bn254", "bn256", "bn254_p"])
def test_a_name_that_ethereum_also_uses_carries_a_caution(id: str) -> None:
    assert "alt_bn128" in find_curve(id).caution


def test_a_file_replaces_a_built_in_id_but_a_copy_keeps_the_caution(tmp_path: Path) -> None:
    entries = "  BN254: {family: bn, u: -(2^62 + 2^55 + 1)}\n  bn256: {family: prime, p: 7}"
    path = spec(tmp_path, entries)
    assert "alt_bn128" in find_curve("bn254", path).caution
    assert find_curve("bn256", path) == Curve("bn256", "prime", 7)
    assert find_curve("p25519", path).p == 2**255 - 19
    assert load_curves(path).keys() ^ load_curves().keys() == {"BN254", "bn254"}


@pytest.mark.parametrize(
    ("id", "meant"), [("bls12-381", "bls12_381"), ("25519", "p25519"), ("tyo_field", "toy_field")]
)
def test_an_unknown_id_suggests_the_nearest(id: str, meant: str, tmp_path: Path) -> None:
    with pytest.raises(InputError, match=rf"Did you mean {meant}\b"):
        find_curve(id, spec(tmp_path, "  toy_field: {family: prime, p: 7}"))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["family: prime", "p: 2^255 - 21"], r":5: toy.p = 2\^255 - 21 is not prime: 11 divides"),
        (["family: prime", "p: [7]"], ":5: toy.p: expected one value"),
        (["family: prime"], ":3: toy: missing key: p"),
        (["p: 7"], ":3: toy: missing key: family"),
        (["p: 7", "famly: prime"], ":5: toy: unknown key 'famly'.*Did you mean family"),
        (["family: bls", "u: 7"], ":4: toy.family: unknown family 'bls'.*Did you mean bls12"),
        (["family: prime", "p: 7", "u: 1"], ":6: toy: unknown key 'u'"),
        (["family: prime", "p: 7", "note: a */ b"], ":6: toy.note: .*C comments"),
        (["family: prime", "p: 7", "caution: a \u202e b"], ":6: toy.caution: .*C comments"),
        (["{family: prime, p: 3,329}"], ":4: toy: '329' was read as a key.*quotes"),
        (["family: bn", "u: 2"], ":5: toy.u: .*p is not prime: 7 divides"),  # p = 973
        (["family: bls12", "u: 0xd201000000010000"], ":5: toy.u: .*1 mod 3.*sign"),
        (["family: bn", "u: 2^3000"], ":5: toy.u: too large"),
        (["family: bn", "u: 1", "p: 101"], ":6: toy.p: does not match u, which gives 103"),
    ],
)
def test_a_wrong_entry_is_refused_at_its_line(
    lines: list[str], message: str, tmp_path: Path
) -> None:
    path = spec(tmp_path, "  toy:\n    " + "\n    ".join(lines))
    with pytest.raises(InputError, match=f"(?s)own.yaml{message}"):
        find_curve("toy", path)
    with pytest.raises(InputError, match=f"(?s)own.yaml{message}"):
        load_curves(path)


def test_a_bn_curve_needs_both_p_and_r_prime(tmp_path: Path) -> None:
    def prime(n: int) -> bool:
        return n > 1 and all(n % d for d in range(2, int(n**0.5) + 1))

    for u in range(-25, 26):
        p, r = (36 * u**4 + 36 * u**3 + c * u**2 + 6 * u + 1 for c in (24, 18))
        path = spec(tmp_path, f"  toy: {{family: bn, u: {u}}}")
        if prime(p) and prime(r):
            curve = find_curve("toy", path)
            assert (curve.u, curve.p, curve.r) == (u, p, r)
        else:
            with pytest.raises(InputError, match=f"because {'r' if prime(p) else 'p'} is not"):
                find_curve("toy", path)


def test_yaml_does_not_reinterpret_a_number_on_one_line(tmp_path: Path) -> None:
    assert find_curve("toy", spec(tmp_path, "  toy: {family: prime, p: 10:03}")).p == 0x1003


def test_a_wrong_entry_does_not_block_its_neighbours(tmp_path: Path) -> None:
    path = spec(tmp_path, "  bad: {family: unheard_of}\n  good: {family: prime, p: 7}")
    assert find_curve("good", path).p == 7


def test_resolved_data_is_a_spec_entry(tmp_path: Path) -> None:
    data = curve_to_data(find_curve("bls12_381"))
    assert (data["u"], data["r"]) == ("-0xd201000000010000", hex(BLS12_381_R))
    assert find_curve("copy", spec(tmp_path, f"  copy: {json.dumps(data)}")).r == BLS12_381_R


@pytest.mark.parametrize(
    "data", [None, [], {"family": "prime", "p": "0xf"}, {"family": "prime", "p": True}]
)
def test_a_damaged_manifest_entry_is_refused(data: object) -> None:
    with pytest.raises(InputError, match=r"^manifest\.json: toy"):
        curve_from_data(data, "toy", "manifest.json")


def test_a_command_line_prime_becomes_a_curve() -> None:
    assert prime_curve("2^130 - 5", "mac") == Curve("mac", "prime", 2**130 - 5)
    with pytest.raises(InputError, match="not prime"):
        prime_curve("15", "mac")
