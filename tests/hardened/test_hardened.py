"""The hardened functions on curves so small that every scalar can be tried."""

import itertools
import shutil
from random import Random

import pytest

from hardened.campaign import CAUGHT, OVER_CODE, WRONG, Campaign
from limbsmith.api import generate
from limbsmith.emit.manifest import read_manifest
from limbsmith.errors import InputError
from limbsmith.verify.calls import Layout
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.curve.suite import PairingSuite
from limbsmith.verify.examine import Examination
from limbsmith.verify.plan import Effort
from limbsmith.verify.rig import build_rig
from limbsmith.verify.suites import suite_of

FUNCTIONS = "g1_mul_hardened", "g2_mul_hardened", "gt_pow_hardened", "pairing_hardened"
SMALL = {"target": "cortex-m0plus", "profile": "small", "hardened": True, "prove": False}


@pytest.fixture(scope="module")
def toy(folder):
    """p = 103 and r = 97: k + r has the ladder's length for some scalars, and k + 2r for others."""
    path = folder({"family": "bn", "u": 1}, only=FUNCTIONS, **SMALL)
    manifest = read_manifest(path)
    with build_rig(path, manifest) as rig:
        operations = list(PairingSuite(manifest, rig, 1).layers()["hardened functions"]())
        yield path, rig, operations


def usual(operations, name):
    return next(x for x in operations if x.name == name)


def test_values_refusals_traces_and_stacks_pass_the_check(toy):
    _, rig, operations = toy
    for operation in operations:
        finding = Examination(operation, rig).run(Effort(6, 3, branch_traces=6), seed=1)
        assert finding is None, (operation.name, finding)


@pytest.mark.parametrize("name", FUNCTIONS[:3])
def test_every_scalar_gives_the_right_result_by_one_path(toy, name):
    path, rig, operations = toy
    operation = usual(operations, name)
    layout, first, random = Layout(operation, {}, 32), next(operation.stream(1)), Random(1)
    traces = set()
    for k in (*range(read_manifest(path).pairing.r + 3), 255):
        values = {**first, "k": k, "context": first["context"] ^ random.getrandbits(64)}
        call = layout.pack(values)
        (outcome,) = rig.emulator.run(layout, [call])
        assert layout.judge(values, call, outcome) is None, k
        traces.add((outcome.trace, outcome.residue))
    assert len(traces) == 1


@pytest.mark.parametrize(("p", "a", "b", "r"), [(7, 1, 1, 5), (23, 1, 4, 29)])
def test_every_multiple_is_right_where_a_is_not_zero(folder, p, a, b, r):
    """Each has points with x = 0. The order 5 has one scalar that is no exception."""
    points = [(x, y) for x in range(p) for y in range(p) if (x**3 + a * x + b - y * y) % p == 0]
    entry = {"family": "weierstrass", "p": p, "a": a, "b": b, "g": points[0], "r": r}
    path = folder(entry, only="point_mul_hardened", **SMALL)
    manifest = read_manifest(path)
    with build_rig(path, manifest) as rig:
        operations = suite_of(manifest, rig, 1).usual_calls()
        operation, storage = usual(operations, "point_mul_hardened"), Storage(manifest)
        layout, first = Layout(operation, {}, 32), next(operation.stream(1))
        for (x, y), k in itertools.product(points[:6], range(r + 1)):
            values = {**first, "a": storage.pack([x, y, 1]), "k": k}
            call = layout.pack(values)
            assert layout.judge(values, call, *rig.emulator.run(layout, [call])) is None, (x, y, k)


def test_the_check_finds_what_a_short_wipe_leaves(toy, tmp_path):
    path, _, operations = toy
    shutil.copytree(path, tmp_path / "x")
    with build_rig(tmp_path / "x", read_manifest(path), ["-DX_WIPE_EXTRA=-320"]) as rig:
        for name in FUNCTIONS:
            finding = Examination(usual(operations, name), rig).run(Effort(4, 0, "", 4), seed=1)
            assert "leaves secrets on the stack" in finding.fault.message, name


def test_faults_are_caught(toy):
    """By chance, one faulted point in about p is on so small a curve."""
    _, rig, operations = toy
    campaign = Campaign(rig.image, "x", usual(operations, "g2_mul_hardened"), seed=1)
    counts = campaign.run(150, OVER_CODE).counts
    assert counts[CAUGHT] > 10 * max(counts[WRONG], 2)


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"id": "mersenne61"}, "mersenne61 is a prime field"),
        ({"id": "bn158", "field_only": True}, "--field-only leaves the curve out"),
        ({"id": "sike_p434"}, "sike_p434 is for isogenies"),
    ],
)
def test_a_folder_with_nothing_to_harden_is_refused(tmp_path, request_, reason):
    with pytest.raises(InputError, match=f"nothing to harden: {reason}"):
        generate(output=tmp_path / "x", **request_, **SMALL)
    assert not (tmp_path / "x").exists()
