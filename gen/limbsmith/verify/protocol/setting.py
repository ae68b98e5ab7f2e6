"""What the operations of a protocol are made from, and what they give."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Protocol

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.verify.curve.pairings import Pairings
from limbsmith.verify.curve.points import Points
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.curve.target_group import TargetGroup
from limbsmith.verify.operation import Operation
from limbsmith.verify.rig import Rig


@dataclass(frozen=True)
class Setting:
    manifest: Manifest
    curve: PairingCurve
    storage: Storage
    rig: Rig
    points: Sequence[Points]  # G1 and G2
    target_group: TargetGroup
    pairings: Pairings
    random: Random  # this protocol's own


class Functions(Protocol):
    def operations(self) -> Iterable[Operation]:
        """Return what `check` runs."""

    def usual_calls(self) -> Iterable[Operation]:
        """Return each public function once, for `bench`."""
