"""`diff` on binary and ternary fields: its encodings, its reference in C, and whole campaigns."""

import subprocess
from pathlib import Path

import pytest

from known_answers import read_vectors
from limbsmith import diff_code
from limbsmith.diff.adapters.adapter import read_adapter
from limbsmith.diff.cases.inputs import inputs_for
from limbsmith.diff.cases.reference import build_reference
from limbsmith.diff.findings import Finding, Outcome
from limbsmith.diff.galois.function import ops_for
from limbsmith.diff.reporting.hints import hint
from limbsmith.errors import InputError

EXAMPLE = Path(__file__).parents[2] / "examples" / "full_holes.c"
B163 = {"field": "GF(2^163)", "poly": "163,7,6,3,0", "op": "mul", "symbol": "gf_mul", "keep": None}
slow = pytest.mark.slow


@pytest.fixture
def described(tmp_path):
    def read(keys):
        path = tmp_path / "a.yaml"
        path.write_text(f"format: 1\nfunctions:\n  f: {{{keys}}}\n")
        return read_adapter(path, [Path("f.c")]).functions[0]

    return read


class Ideal:
    """A runner that computes what another description says."""

    native = True

    def __init__(self, truth):
        self.truth = truth

    def run(self, function, batch, aliasing=""):
        truth = self.truth
        if (function.case_bytes, function.arguments) != (truth.case_bytes, truth.arguments):
            return Outcome(b"", Finding("memory", "it writes too far", b""))
        return Outcome(b"".join(truth.result.store(truth.expected(x)) for x in truth.cases(batch)))


def test_ghash_has_the_bit_order_of_its_standard(described):
    function = described("op: mul, field: ghash, inputs: ghash, result: ghash")
    # Test case 2 of the specification of GCM: the first block of ciphertext, times H.
    case = bytes.fromhex("0388dace60b6a392f328c2b971b2fe78 66e94bd4ef8a2c3b884cfa59ca342b2e")

    product = function.result.store(function.expected(case))

    assert product.hex() == "5e2ec746917062882c85b0685353deb7"


@pytest.mark.parametrize(
    ("keys", "stored"),
    [
        ("word_bits: 8", "0201 0100"),
        ("word_bits: 8, digits: [0, 1, 3]", "0301 0100"),
        ("word_bits: 8, digits: [3, 1, 2]", "feff fdfe"),
        ("word_bits: 8, planes: alternate", "0201 0100"),
        ("word_bits: 8, order: big", "0102 0001"),
        ("word_bits: 8, bit_order: reflected", "4080 8000"),
        ("word_bits: 16, limb_bits: 5", "0200 0800 0100 0000"),
        ("inputs: big_endian", "010006"),
    ],
)
def test_ternary_digits_lie_where_the_keys_say(described, keys, stored):
    (encoding,) = described(f"op: neg, field: 3^10, {keys}").inputs
    element = (0b100000011, 1)  # x^8 + x - 1

    assert encoding.stored([element]) == bytes.fromhex(stored)
    assert encoding.polynomials(bytes.fromhex(stored)) == [element]
    assert encoding.number(bytes.fromhex(stored)) == 0x10006
    assert not encoding.admits(bytes([0x55, 0xFF] * 4)[: encoding.size])


@slow
@pytest.mark.parametrize("id", ["eta2_79", "eta3_53"])
def test_the_reference_in_c_accepts_just_the_results_of_the_vectors(described, id):
    vectors = read_vectors(id)
    frobenius, root = ("sqr", "sqrt") if vectors["char"] == 2 else ("cube", "cbrt")
    ops = {"add": "add", "sub": "sub", "mul": "mul", "frob": frobenius, "root": root, "inv": "inv"}
    for key, op in ops.items():
        function = described(f"op: {op}, field: {id}, word_bits: 32")
        rows = [x for x in vectors["field"] if x[key]]

        def stored(row, keys, function=function):
            return b"".join(function.result.stored([function.gf.from_text(row[x])]) for x in keys)

        cases = b"".join(stored(x, function.input_names) for x in rows)
        results = bytearray(b"".join(stored(x, [key]) for x in rows))
        assert build_reference(function).first_wrong(cases, bytes(results)) is None
        results[-1] ^= 0x80
        assert build_reference(function).first_wrong(cases, bytes(results)) == len(rows) - 1


@slow
@pytest.mark.parametrize(
    "keys",
    [
        "field: 2^127, poly: x^127 + x^126 + 1, order: big, bit_order: reflected",
        "field: 2^64, limb_bits: 29, word_bits: 32, factor: x^64",
        "field: 3^64, planes: packed, digits: [3, 1, 2]",
        "field: 3^2, planes: alternate, word_bits: 8, form: montgomery",
    ],
)
def test_cases_are_admissible_and_c_and_python_agree_on_them(described, keys):
    for op in ops_for(int(keys[7])):
        function = described(f"op: {op}, {keys}")
        batch = inputs_for(function, 1, 64).batch(18, 0.1)
        cases, results = function.cases(batch), Ideal(function).run(function, batch).results

        assert len(cases) == 18
        assert all(map(function.admits, cases))
        assert build_reference(function).first_wrong(batch, results) is None
        spoilt = results[:-1] + bytes([results[-1] ^ 1])
        assert build_reference(function).first_wrong(batch, spoilt) == 17


@pytest.mark.parametrize(
    ("field", "truth", "advice"),
    [
        ("ghash", "op: mul, bit_order: reflected", "--bit-order reflected"),
        ("ghash", "op: mul, poly: 0x1c2000000000000000000000000000001", "x^127 + x^126 + x^121"),
        ("ghash", "op: mul, form: montgomery", "factor: x^128"),
        ("ghash", "op: add", "--op add"),
        pytest.param("eta3_53", "op: mul, digits: [0, 1, 3]", "digits: [0, 1, 3]", marks=slow),
    ],
)
def test_a_wrong_description_gets_a_hint(described, field, truth, advice):
    function, finding = described(f"field: {field}, op: mul"), Finding("result", "", b"")

    assert advice in hint(function, finding, Ideal(described(f"field: {field}, {truth}")))
    assert hint(function, finding, Ideal(function)) is None


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("field: 2^8, poly: x^8 + x^4 + 1", "f.poly: .* has a factor of degree 2"),
        ("field: 2^5000", "f.field: m must be from 2 to 4096"),
        ("field: p256", "give it as the prime"),
        ("field: 2^8, prime: 7", "a prime or a field, not both"),
        ("prime: 7, poly: x^2 + x + 1", "a polynomial needs its field"),
        ("prime: 7, bit_order: reflected", "f.bit_order: this is for binary and ternary"),
        ("field: 2^8, below: 7", r"f.below: this does not apply to GF\(2\^8\)"),
        ("field: 2^8, planes: packed", "f.planes: this does not apply"),
        ("field: 2^163, limbs: 2", "f.limbs: these hold 128 coefficients, not 163"),
        ("field: 3^5, digits: [0, 1, 1]", "three different codes"),
        ("field: 2^8, factor: 3", "expected a power of x"),
    ],
)
def test_bad_keys_are_refused_by_their_place(described, keys, message):
    with pytest.raises(InputError, match=message):
        described(f"op: mul, {keys}")


@slow
def test_a_full_hole_is_found_shrunk_and_reproduced(tmp_path):
    (failure,) = diff_code(EXAMPLE, **B163, cases=20_000).failures

    assert [int(x.number, 16).bit_count() for x in failure.operands] == [16, 16]
    assert failure.hint is None
    (tmp_path / "r.c").write_text(failure.reproducer)
    for flags, status in (([], 1), (["-DMENDED"], 0)):
        subprocess.run(["cc", *flags, "r.c", EXAMPLE, "-o", "r"], cwd=tmp_path, check=True)
        assert subprocess.run(["./r"], cwd=tmp_path, capture_output=True).returncode == status
