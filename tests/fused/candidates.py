"""Proves every candidate that the generator writes on its way to a curve's fused kernels."""

from math import inf
from unittest.mock import patch

from limbsmith.build import Options, build_kernels
from limbsmith.contest import judge
from limbsmith.ir.fused_contracts import fusable
from limbsmith.ir.kernel_file import fused_file
from limbsmith.kernels.fused import catalogue
from limbsmith.proof.routines import Listing, prove_listings
from limbsmith.proof.walker import Line


def _offered(curve, target, names):
    """Return the kernels of Fp, and each candidate after the very routines that it calls."""
    lower, routines, latest = judge.lower, [], {}

    def add(lowered, known):
        for name in lowered.routine.callees:
            if latest.get(name) is not known[name]:
                add(known[name], known)
        routines.append(lowered)
        latest[lowered.routine.contract.name] = lowered

    def recording(routine, isa, core, known):
        lowered, name = lower(routine, isa, core, known), routine.contract.name
        if name in names or name.startswith("fused_"):
            add(lowered, known)
        return lowered

    with (
        patch.object(judge, "lower", recording),
        patch.object(catalogue, "_HOPELESS", inf),  # another curve may favour any way
        patch.object(catalogue, "fusable", lambda _: names),
    ):
        options = Options(reduction="montgomery")
        return build_kernels(curve.p, target, options, fuse=curve), routines


def prove_candidates(curve, target, names=None):
    """Return how many candidates there were for the kernels `names`, and how many for blocks."""
    names = names or fusable(curve)
    kernels, routines = _offered(curve, target, names)
    listings = [
        Listing(x.routine.contract.name, 0, [Line(*line) for line in enumerate(x.code, 1)])
        for x in routines
    ]
    file = fused_file(names, curve, kernels.field)
    gaps = [
        f"{listing.name}, {contract and contract.summary}: {obstacle}"
        for listing, contract, obstacle in prove_listings(listings, file, kernels.isa)
        if obstacle
    ]
    assert not gaps, "\n".join([f"{len(gaps)} are not proved", *gaps[:5]])
    public = [x.name for x in listings if x.name in names]
    assert set(public) == set(names)
    return len(public), len(listings) - len(public)
