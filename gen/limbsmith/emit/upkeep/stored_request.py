"""The request that a manifest stands for. Its command is only searched for flags, never run."""

from dataclasses import replace

from limbsmith.emit.dropin.options import check_unit
from limbsmith.emit.layers.hardened import check_hardenable
from limbsmith.emit.layers.protocols import check_protocols
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.request import Request
from limbsmith.errors import InputError
from limbsmith.maths.completion import completed
from limbsmith.spec.curve import Curve
from limbsmith.spec.curves import find_curve
from limbsmith.spec.families import HASH_KEYS
from limbsmith.spec.target import Target
from limbsmith.spec.targets import load_targets


def stored_request(manifest: Manifest) -> Request:
    words = manifest.command.split()
    request = Request(
        manifest.name,
        _curve(manifest, words),
        _target(manifest, words),
        manifest.options,
        field_only=manifest.structure is None and not manifest.has_eta,
        prove=manifest.met_the_prover,
        fuse="--no-fuse" not in words,
        tailoring=manifest.tailoring,
        gf=manifest.gf,
    )
    check_hardenable(request)
    check_protocols(request)
    check_unit(request)
    return request


def _curve(manifest: Manifest, words: list[str]) -> Curve:
    """A built-in entry is taken as it reads today, unless that would change the mathematics."""
    stored = completed(manifest.curve)
    if {"--spec", "--prime", "--field"} & {*words}:
        return stored
    try:
        today = completed(find_curve(stored.id))
    except InputError:
        return stored
    # The id of a prime may since have come to name a curve over it.
    if manifest.structure is None and not manifest.gf:
        return today if today.p == stored.p else stored
    reworded = replace(stored, note=today.note, caution=today.caution, security=today.security)
    # Only hashing reads these keys, so a folder without it loses nothing by their arrival.
    if "hash-to-curve" not in manifest.tailoring.protocols:
        reworded = replace(reworded, **{key: getattr(today, key) for key in HASH_KEYS})
    return today if reworded == today else stored


def _target(manifest: Manifest, words: list[str]) -> Target:
    """A built-in core is taken with today's timings and registers."""
    if "--targets" in words:
        return manifest.target
    return load_targets().get(manifest.target.id, manifest.target)
