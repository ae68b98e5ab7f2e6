"""Both maps on small curves that no standard covers, against the RFC's steps on Python integers."""

import re
import shutil
from functools import cache
from itertools import count, product
from random import Random

import pytest

from isogenous_curves import swu_entry
from limbsmith import api
from limbsmith.maths import affine
from limbsmith.maths.protocol import hashing as reference
from limbsmith.verify.protocol.hashing import exceptional_elements
from protocols.hasher import ONLY, OPTIONS, VERBS, Hasher
from runtime.curve_program import EmulatedProgram
from runtime.curve_traces import compare_runs
from shared_folders import spec_file

DST = b"limbsmith test"


def entry_of(family, u, degrees=(0, 0), **keys):
    """`degrees` are those of the isogenies for G1 and G2. 0 takes the generic map."""
    entry = {"family": family, "u": u, **keys}
    given = {f"hash_g{n}": swu_entry(entry, n, x) for n, x in enumerate(degrees, 1) if x}
    assert all(given.values())
    return entry | given


CURVES = {
    "p_19": ("bn", -1),
    "p_37": ("bls12", -2),
    "p_7207_even_order": ("bls12", -5),
    "1_mod_128": ("bn", 448),
    "9_mod_16": ("bn", 20),
    "11_mod_16": ("bls12", 559),
    "13_mod_16": ("bn", 82),
    "15_mod_16": ("bn", -3),
    "swu_p_37": ("bls12", -2, (0, 3)),
    "swu_p_7207_even_order": ("bls12", -5, (2, 0)),
    "swu_kernel_of_order_2": ("bls12", -2135, (2, 3)),
    "swu_kernel_of_order_3": ("bls12", -413, (3, 0)),
    "swu_1_mod_128": ("bn", 448, (0, 3)),
}
_QUICK = ("p_37", "swu_kernel_of_order_2")


@pytest.fixture(scope="module")
def program_on(folder, built):
    @cache
    def program(name):
        return built(folder(entry_of(*CURVES[name]), "c64", only=ONLY, **OPTIONS), None, "-O0")

    return program


@pytest.mark.parametrize(
    "name", [pytest.param(x, marks=[pytest.mark.quick] * (x in _QUICK)) for x in CURVES]
)
def test_every_kind_of_element_and_message_goes_where_the_rfc_says(program_on, name):
    program, random = program_on(name), Random(name)
    curve, p = program.curve, program.curve.p
    for group in (1, 2):
        hasher, b = Hasher(program, group), curve.constant_term(group)
        elements = exceptional_elements(curve, group)
        if p**group < 8000:
            elements += product(range(p), range(p ** (group - 1)))
        else:
            drawn = [(random.randrange(p), random.randrange(p) * (group - 1)) for _ in range(120)]
            elements += [*drawn, *((x, 0) for x, _ in drawn[:20]), *((0, y) for _, y in drawn[:20])]
        for u in elements:
            image = hasher.map(u)
            assert image == reference.map_to_curve(curve, group, u), u
            assert not image or b.field(image[1]) ** 2 == b.field(image[0]) ** 3 + b
        for msg in map(random.randbytes, range(0, 140, 7)):
            for verb, n in (("hash", 2), ("encode_hash", 1)):
                image = hasher.hash(msg, DST, verb)
                assert image == reference.hash_to_curve(curve, group, msg, DST, n)
                assert affine.twist_multiply(curve.fp2, image, curve.r) is None


@pytest.mark.parametrize("name", ["swu_kernel_of_order_2", "swu_kernel_of_order_3"])
def test_check_would_try_the_isogenys_kernel(program_on, name):
    program = program_on(name)
    assert None in map(Hasher(program, 1).map, exceptional_elements(program.curve, 1))


@pytest.mark.parametrize(
    ("name", "group"), [("p_37", 1), ("p_37", 2), ("swu_p_37", 2), ("swu_p_7207_even_order", 1)]
)
def test_two_elements_may_be_equal_or_opposite(program_on, name, group):
    program = program_on(name)
    curve, hasher = program.curve, Hasher(program, group)
    for sign in (1, -1):
        for msg in (b"%d" % i for i in count()):
            u, v = reference.hashed_elements(curve, group, msg, DST, 2)
            if any(u) and u == tuple(sign * x % curve.p for x in v):
                break
        assert hasher.hash(msg, DST) == reference.hash_to_curve(curve, group, msg, DST)
        assert sign == 1 or hasher.hash(msg, DST) is None
    # Among so many, the two images also differ by a point of order 2, or add up to the kernel.
    for msg in (b"%d" % i for i in range(1500)):
        assert hasher.hash(msg, DST) == reference.hash_to_curve(curve, group, msg, DST)


@pytest.mark.quick
@pytest.mark.parametrize("group", [1, 2])
def test_hash_to_field_gives_all_that_one_expansion_can(program_on, group):
    program = program_on("swu_kernel_of_order_2")
    hasher, most = Hasher(program, group), 255 * 32 // (25 * group)  # L = 25 for 65 bits
    for n, dst in ((0, DST), (3, bytes(255)), (5, bytes(256)), (most, DST)):
        wanted = reference.hashed_elements(program.curve, group, b"abc", dst, n)
        assert hasher.to_field(n, b"abc", dst) == wanted
    assert hasher.to_field(most + 1, b"abc", DST) is None
    assert hasher.to_field(2, b"abc", b"") is None


def calls(program, fill, pick):
    for group in (1, 2):
        hasher, room = Hasher(program, group), program.room(f"g{group}")
        yield f"g{group}_map", room, hasher.stored(pick(exceptional_elements(program.curve, group)))
        for verb in ("hash", "encode_hash"):
            yield f"g{group}_{verb}", room, fill(70), 70, fill(20), 20


@pytest.mark.parametrize(
    ("degrees", "compiler", "level"),
    [
        ((2, 0), "gcc", "-Os"),
        ((0, 3), "clang", "-O2"),
        ((2, 0), "clang", "-Os"),
        ((0, 3), "gcc", "-O3"),
    ],
)
def test_no_branch_or_address_depends_on_the_input(folder, tmp_path, degrees, compiler, level):
    generated = folder(entry_of("bls12", -2135, degrees), "cortex-m0plus", **OPTIONS)
    program = EmulatedProgram(generated, tmp_path, compiler, [level], trace_memory=True)
    runs = [calls(program, bytes, lambda x: x[0]), calls(program, bytes, lambda x: x[-1])]
    runs += [calls(program, Random(i).randbytes, lambda _, i=i: (i, 7)) for i in range(1, 9)]
    assert compare_runs(program, runs) == 6


@pytest.mark.parametrize(
    ("u", "degrees", "beta", "exact"),
    [(-56, (0, 3), -1, 1), (-2135, (2, 3), -5, 1), (-2135, (2, 3), 1008, 0)],
)
def test_no_sum_can_leave_its_bounds(folder, tmp_path, u, degrees, beta, exact):
    generated = folder(entry_of("bls12", u, degrees, beta=beta), "cortex-m4", **OPTIONS)
    assert f"FP2_EXACT_SUMS {exact}" in (generated / "x_fp2_constants.h").read_text()
    program = EmulatedProgram(generated, tmp_path, "clang", ["-O1", "-DX_CHECK_BOUNDS"])
    assert program.call("selftest").returned  # a broken bound traps


@pytest.mark.parametrize(("target", "profile"), [("x86-64", "fast"), ("cortex-m0plus", "small")])
def test_check_and_bench_cover_it_and_see_damage(tmp_path, target, profile):
    place, names = tmp_path / "x", [f"g{n}_{x}" for n in (1, 2) for x in VERBS]
    spec = spec_file(entry_of("bls12", -2135, (2, 0)), tmp_path)
    options = {"target": target, "profile": profile, "only": [*names, "selftest"], **OPTIONS}
    api.generate("toy", spec=spec, output=place, name="x", **options)
    report = api.check(place, cases=20)
    assert report.ok and {*names} <= {x.name for x in report.operations}
    assert {*names} == {x.name for x in api.bench(place, only=names).operations}

    source = place / "x_g1_map_swu.c"  # loses the case that no random element would reach
    source.write_text(re.sub(r".*_select\(z, z, .*", "", source.read_text()))
    assert [x.name for x in api.check(place, cases=20).operations if not x.ok] == ["g1_map"]


@pytest.mark.parametrize(
    ("file", "constant"),
    [
        ("x_g1_hash_constants.c", "x_g1_svdw_lone_y"),
        ("x_g2_hash_constants.c", "x_g2_svdw_c3"),
        ("x_sha256_constants.c", "x_sha256_round_constants"),
        ("x_sha512_constants.c", "x_sha512_first_state"),
    ],
)
def test_the_self_test_sees_a_damaged_constant(folder, built, tmp_path, file, constant):
    whole = folder(entry_of("bn", 448), "c64", only="selftest", **OPTIONS)
    assert built(whole, None, "-O0").call("selftest").returned
    source = shutil.copytree(whole, tmp_path / "x") / file
    pattern = rf"(?s)({constant}\S* = .*?)(0x[0-9a-f]+)"
    text = re.sub(pattern, lambda x: x[1] + hex(int(x[2], 16) ^ 1), source.read_text(), count=1)
    source.write_text(text)
    assert not built(source.parent, None, "-O0").call("selftest").returned
