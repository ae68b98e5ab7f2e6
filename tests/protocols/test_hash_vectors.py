"""The vectors of RFC 9380 and go-ethereum's map cases, read in place, on bls12_381."""

import re

import pytest

from limbsmith.maths.pairing.derive import pairing_curve
from limbsmith.spec.curves import find_curve
from protocols.hasher import ONLY, OPTIONS, Hasher

KERNEL_U = int(  # the map takes it into the kernel of the 11-isogeny
    "598c1367bbd9d3b73dfefb263a117bcdbcb4c7a282897d4a20589ad2ea80da73b23a465e2c291e7ef0fde593438f513",
    16,
)
BUILDS = [pytest.param(("x86-64", "fast"), marks=pytest.mark.quick), ("cortex-m0plus", "small")]


@pytest.fixture(scope="module", params=BUILDS, ids=lambda x: x[0])
def generated(request, folder):
    target, profile = request.param
    only = f"{ONLY},selftest" if target != "x86-64" else ONLY  # an image starts there
    return folder("bls12_381", target, profile=profile, only=only, **OPTIONS)


@pytest.fixture
def program(generated, built):
    return built(generated)


def element(text):
    return (*(int(x, 16) for x in text.split(",")), 0)[:2]


def point(coordinates):
    return element(coordinates["x"]), element(coordinates["y"])


@pytest.mark.parametrize("name", ["SHA256_38", "SHA256_256", "SHA512_38"])
def test_expansions_are_the_rfcs(program, public, name):
    file = public(f"rfc9380/expand_message_xmd_{name}.json")
    function = "expand_message" if file["hash"] == "SHA256" else "expand_sha512_message"
    dst = file["DST"].encode()
    assert len(file["tests"]) == 10
    for case in file["tests"]:
        msg, length = case["msg"].encode(), int(case["len_in_bytes"], 16)
        reply = program.call(function, bytes(length), length, msg, len(msg), dst, len(dst))
        assert reply.returned and reply.buffers[0].hex() == case["uniform_bytes"]


@pytest.mark.parametrize("group", [1, 2])
@pytest.mark.parametrize("kind", ["RO", "NU"])
def test_each_step_of_each_suite_is_the_rfcs(generated, program, public, group, kind):
    file = public(f"rfc9380/BLS12381G{group}_XMD_SHA-256_SSWU_{kind}_.json")
    verb, macro = ("hash", "HASH") if kind == "RO" else ("encode_hash", "ENCODE")
    suite = re.search(f'X_G{group}_{macro}_SUITE "(.*)"', (generated / "x.h").read_text())[1]
    assert suite == file["ciphersuite"] and len(file["vectors"]) == 5
    hasher, dst = Hasher(program, group), file["dst"].encode()
    for case in file["vectors"]:
        msg, us = case["msg"].encode(), [element(x) for x in case["u"]]
        assert hasher.to_field(len(us), msg, dst) == us
        images = [point(case[x]) for x in ("Q0", "Q1", "Q") if x in case]
        assert [hasher.map(u) for u in us] == images
        assert hasher.hash(msg, dst, verb) == point(case["P"])


def padded_pairs(text, group):
    numbers = [int(text[i : i + 128], 16) for i in range(0, len(text), 128)]
    return [(*numbers[i : i + group], 0)[:2] for i in range(0, len(numbers), group)]


@pytest.mark.parametrize("group", [1, 2])
def test_each_map_gives_what_geth_expects(program, public, group):
    cases, hasher = public(f"geth/blsMapG{group}.json"), Hasher(program, group)
    assert cases
    for case in cases if program.manifest.target.id == "x86-64" else cases[::20]:
        (u,), wanted = (padded_pairs(case[x], group) for x in ("Input", "Expected"))
        assert [*(hasher.map(u, clear=True) or [(0, 0)] * 2)] == wanted, case["Name"]


@pytest.mark.parametrize("group", [1, 2])
def test_each_bad_input_of_geth_has_bad_framing_or_is_refused(program, public, group):
    refused = 0
    for case in public(f"geth/fail-blsMapG{group}.json"):
        data = bytes.fromhex(case["Input"])
        parts = [data[i : i + 64] for i in range(0, len(data), 64)]
        if len(data) != 64 * group or any(any(x[:16]) for x in parts):
            assert re.search("length|top bytes", case["ExpectedError"])
        else:
            replies = [program.call("fp_from_bytes", program.room("fp"), x[16:]) for x in parts]
            assert not all(x.returned for x in replies)
            refused += 1
    assert refused


def test_the_isogenys_kernel_goes_to_infinity(program):
    assert Hasher(program, 1).map((KERNEL_U, 0)) is None
    assert Hasher(program, 1).map((KERNEL_U, 0), clear=True) is None


@pytest.mark.quick
@pytest.mark.parametrize("group", [1, 2])
def test_the_built_in_kernels_give_the_rfcs_tables(public, group):
    table = public("rfc9380/bls12_381_constants.json")[f"g{group}"]
    curve = pairing_curve(find_curve("bls12_381"))
    swu = curve.swu[group - 1]

    def listed(value):
        return element(value if group == 1 else ",".join(value))

    assert [x.pair for x in (swu.a, swu.b, swu.z)] == [listed(table[x]) for x in "ABZ"]
    assert curve.effective_cofactor(group) == int(table["h_eff"], 16)
    for name in ("x_num", "x_den", "y_num", "y_den"):
        assert [x.pair for x in getattr(swu, name).terms] == [*map(listed, table[name])]
