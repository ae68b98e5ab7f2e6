"""Holds a program to an isogeny file of tests/data/vectors, and to SIKE's known answers."""

import re
from hashlib import shake_256

from known_answers import VECTORS, read_vectors
from runtime.isogeny_program import scalar

SIDH_IDS = sorted(x.stem for x in VECTORS.glob("si[dk][he]_*.json"))
CSIDH_IDS = sorted(x.stem for x in VECTORS.glob("csidh_*.json"))
BASIS = ("xP", "xQ", "xPmQ")


def match_isogeny_vectors(library, curve_id, part=slice(None)):
    """Return how many cases there were. `part` picks from the exchanges and the actions."""
    vectors = read_vectors(curve_id)
    assert library.p == int(vectors["p"], 16)
    return (_match_csidh if "ells" in vectors else _match_sidh)(library, vectors, part)


def _match_sidh(library, vectors, part):
    program = library.program

    def element(pair):
        return library.element(*(int(x, 16) for x in pair))

    def j_of(curve):
        return library.elements(program.make("fq", "xz_curve_j", curve))[0]

    start = program.make("xz_curve", "sidh_curve")
    assert library.read_curve(start).a2 == element(vectors["A"])
    assert j_of(start) == element(vectors["j"])
    for side in "ab":
        basis = library.call(f"sidh_basis_{side}", program.room("xz", 3)).buffers[0]
        assert library.read_points(basis) == [element(vectors[f"basis_{side}"][x]) for x in BASIS]

    exchanges = (vectors["exchanges"] + vectors["edge_exchanges"])[part]
    for case in exchanges:
        for side, other in ("ab", "ba"):
            k, where = scalar(int(case[f"k_{side}"], 16)), f"k_{side} = {case[f'k_{side}']}"
            ours, theirs = (list(map(element, case[f"public_{x}"])) for x in (side, other))
            assert library.sidh_public(side, k) == library.encode(*ours), where
            curve = library.result("xz_curve", "xz_curve_from_triple", library.limbs(*ours))
            assert j_of(curve) == element(case[f"j_{side}"]), where
            shared = library.sidh_shared(side, k, library.encode(*theirs))
            assert shared == library.encode(element(case["j_shared"])), where

    for case in vectors["origin_kernels"]:
        operands = library.read_curve(start), [], element(case["x"]), 2, vectors["a"]
        codomain, _ = library.walk("isogeny_chain", *operands)
        assert codomain.j == element(case["j"]), f"the kernel {case['x']}"
    return len(exchanges) + len(vectors["origin_kernels"])


def _match_csidh(library, vectors, part):
    def key(text):
        return library.program.encode([int(text, 16)])

    assert list(library.parameters.ells) == vectors["ells"]
    actions, exchanges = vectors["actions"][part], vectors["exchanges"][part]
    for case in actions:
        assert library.csidh_action(case["e"], key(case["A_in"])) == key(case["A_out"]), case["e"]
    for case in exchanges:
        for side, other in ("ab", "ba"):
            e = case[f"e_{side}"]
            assert library.csidh_public(e) == key(case[f"A_{side}"]), e
            assert library.csidh_action(e, key(case[f"A_{other}"])) == key(case["A_shared"]), e
    return len(actions) + len(exchanges)


def match_sike_answers(library, path):
    """Generate, decapsulate and encapsulate as each record does. Return their number."""
    width, a_bits = library.field.bytes, library.parameters.sides[0].e
    key_bytes = 6 * width

    def swapped(data):
        """SIKE writes each element of Fp with its lowest byte first."""
        return b"".join(data[i : i + width][::-1] for i in range(0, len(data), width))

    fields = re.findall(r"pk = (\w+)\s+sk = (\w+)\s+ct = (\w+)\s+ss = (\w+)", path.read_text())
    for pk, sk, ct, ss in (map(bytes.fromhex, x) for x in fields):
        key_a, masked = ct[:key_bytes], ct[key_bytes:]
        k_b = sk[len(masked) : -key_bytes][::-1]
        assert swapped(library.sidh_public("b", k_b)) == pk

        j = library.sidh_shared("b", k_b, swapped(key_a))
        mask = shake_256(swapped(j)).digest(len(masked))
        message = bytes(x ^ y for x, y in zip(masked, mask, strict=True))
        assert shake_256(message + ct).digest(len(ss)) == ss

        hashed = shake_256(message + pk).digest((a_bits + 7) // 8)
        k_a = scalar(int.from_bytes(hashed, "little") % 2**a_bits)
        assert swapped(library.sidh_public("a", k_a)) == key_a
        assert library.sidh_shared("a", k_a, swapped(pk)) == j
    return len(fields)
