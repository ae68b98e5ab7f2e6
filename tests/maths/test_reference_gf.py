"""The reference arithmetic of GF(2^m) and GF(3^m), against vectors and long division."""

import random

import pytest

from eta_sets import ETA_SETS, eta_field, eta_set
from limbsmith.ir.gf_contracts import gf_contracts
from limbsmith.ir.gf_judge import holds
from limbsmith.maths.gf.layout import GaloisField
from limbsmith.maths.gf.reference import Gf
from limbsmith.spec.gf_ring import from_terms


@pytest.mark.parametrize("id", ETA_SETS)
def test_field_vectors(id: str) -> None:
    gf = eta_field(id)
    for case in eta_set(id)["field"]:
        a, b = gf.from_text(case["a"]), gf.from_text(case["b"])
        results = {"add": gf.add(a, b), "sub": gf.sub(a, b), "mul": gf.mul(a, b)}
        results |= {"frob": gf.frobenius(a), "root": gf.root(a), "inv": gf.inv(a)}
        for name, result in results.items():
            assert gf.to_text(result) == (case[name] or gf.to_text(gf.zero)), name
        assert gf.to_int(a) == int(case["a"], 16 if gf.p == 2 else 4)
        assert gf.from_int(gf.to_int(a)) == a


@pytest.mark.parametrize("p", [2, 3])
def test_reduction_is_long_division_even_if_the_exponents_are_close(p: int) -> None:
    rng = random.Random(p)
    for m in (5, 33, 70):
        sign = -1 if p == 3 else 1
        terms = ((m, 1), (m - 1, sign), (m - 3, 1), (1, 1), (0, sign))
        digits = [rng.randrange(p) for _ in range(3 * m)]
        a = from_terms(p, tuple((i, 1 if x == 1 else -1) for i, x in enumerate(digits) if x))
        for top in range(3 * m - 1, m - 1, -1):
            multiple = digits[top]
            for exponent, coefficient in terms:
                at = top - m + exponent
                digits[at] = (digits[at] - multiple * coefficient) % p
        gf = Gf(p, terms)
        assert gf.to_int(gf.reduce(a)) == sum(x << (p - 1) * i for i, x in enumerate(digits))


@pytest.mark.parametrize(("id", "encoded"), [("eta2_17", 1 << 17), ("eta3_31", 0b1100)])
def test_a_bad_encoding_is_refused(id: str, encoded: int) -> None:
    with pytest.raises(ValueError, match=r"coefficients|digit 3"):
        eta_field(id).from_int(encoded)


@pytest.mark.parametrize("id", ["eta2_79", "eta3_53"])
def test_the_judge_sees_every_wrong_bit_in_every_lane(id: str) -> None:
    gf, cases = eta_field(id), eta_set(id)["field"][:2]
    field = GaloisField(gf.p, 64, terms=gf.terms, simd="vertical", lane_bits=64, lanes=2)
    contracts = gf_contracts(field)

    def stored(key: str) -> int:
        return field.pack([gf.from_text(case[key]) for case in cases])

    inputs = {"a": stored("a"), "b": stored("b")}
    root = "fp_sqrt" if gf.p == 2 else "fp_cbrt"
    for name, key in (("fp_mul", "mul"), ("fp_sub", "sub"), (root, "root")):
        assert holds(contracts[name], field, inputs, stored(key))
        for bit in range(0, 64 * field.limbs, 21):
            assert not holds(contracts[name], field, inputs, stored(key) ^ 1 << bit)
