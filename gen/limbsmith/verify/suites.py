"""What `check` and `bench` call in a folder beyond its base fields, whatever its family."""

from collections.abc import Callable, Iterable
from typing import Protocol

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.ordinary.curve import LadderCurve
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.curve.suite import PairingSuite
from limbsmith.verify.gf.suite import EtaSuite
from limbsmith.verify.isogeny.suite import IsogenySuite
from limbsmith.verify.operation import Operation
from limbsmith.verify.ordinary.hardened import HardenedSuite
from limbsmith.verify.ordinary.ladder import LadderSuite
from limbsmith.verify.ordinary.weierstrass import WeierstrassSuite
from limbsmith.verify.rig import Rig


class Suite(Protocol):
    def layers(self) -> dict[str, Callable[[], Iterable[Operation]]]:
        """Return what `check` runs, by titles. Each layer stands on those before it."""

    def usual_calls(self) -> list[Operation]:
        """Return what `bench` may time."""

    def self_test(self, of_fields: Operation, /) -> Operation:
        """Return the fields' self-test, with the time that the rest adds."""


def suite_of(manifest: Manifest, rig: Rig, seed: int) -> Suite | None:
    if manifest.eta:
        return EtaSuite(manifest, seed)
    if manifest.pairing:
        return PairingSuite(manifest, rig, seed)
    if curve := manifest.ordinary:
        storage = Storage(manifest)
        plain = (
            LadderSuite(curve, storage, seed)
            if isinstance(curve, LadderCurve)
            else WeierstrassSuite(curve, storage, seed)
        )
        return HardenedSuite(plain, curve, storage, seed) if manifest.tailoring.hardened else plain
    return IsogenySuite(manifest, seed) if manifest.isogeny else None
