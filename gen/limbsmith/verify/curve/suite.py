"""Every function that a curve's folder has beyond its fields, in layers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cached_property, partial
from random import Random

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.pairing.tower_plan import pairs_on_stack
from limbsmith.verify.curve.encodings import Encodings
from limbsmith.verify.curve.groups import Group
from limbsmith.verify.curve.hardened import Hardened
from limbsmith.verify.curve.pairings import LOOPS, PREPARED, PRODUCTS, Pairings
from limbsmith.verify.curve.points import Points
from limbsmith.verify.curve.scalars import scalar_bytes
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.curve.target_group import TargetGroup
from limbsmith.verify.curve.timed import MANY
from limbsmith.verify.curve.tower import tower_operations
from limbsmith.verify.operation import Operation
from limbsmith.verify.protocol.setting import Functions, Setting
from limbsmith.verify.protocol.suite import protocol_makers
from limbsmith.verify.rig import Rig


def unjudged(manifest: Manifest) -> list[str]:
    """Only the folder's own code can make a prepared point, or tell whether one is right."""
    names = ["g2_prepare"] * ("pairing_prepared" in manifest.left_out)
    names += ["pairing_prepared", *PREPARED] * ("g2_prepare" in manifest.left_out)
    return [x for x in names if x not in manifest.left_out]


def unjudged_text(manifest: Manifest) -> str:
    names = ", ".join(unjudged(manifest))
    return names and f"{names}: not run, as that takes both g2_prepare and pairing_prepared."


class PairingSuite:
    def __init__(self, manifest: Manifest, rig: Rig, seed: int) -> None:
        assert manifest.pairing
        self._manifest, self._rig, self._curve = manifest, rig, manifest.pairing
        self._storage, self._seed = Storage(manifest), seed

    def _random(self, purpose: str) -> Random:
        return Random(f"{self._seed} {purpose}")

    @cached_property
    def points(self) -> list[Points]:
        return [Points(self._curve, self._storage, x, self._random(f"G{x}")) for x in (1, 2)]

    @cached_property
    def target_group(self) -> TargetGroup:
        return TargetGroup(self._curve, self._storage, self._random("GT"))

    @cached_property
    def pairings(self) -> Pairings:
        (g1, g2), prefix = self.points, self._manifest.name
        return Pairings(g1, g2, self.target_group, self._rig, prefix, self._random("pairings"))

    @cached_property
    def _hardened(self) -> Hardened:
        return Hardened(self.points, self.target_group, self.pairings, self._random("hardened"))

    def _hardened_calls(self) -> list[Operation]:
        return self._hardened.usual_calls() if self._manifest.tailoring.hardened else []

    def _protocol(self, title: str) -> Functions:
        groups = self.points, self.target_group, self.pairings
        folder = self._manifest, self._curve, self._storage, self._rig
        setting = Setting(*folder, *groups, self._random(title))
        return protocol_makers(self._manifest)[title](setting)

    def _protocol_operations(self, title: str) -> Iterable[Operation]:
        return self._protocol(title).operations()

    def group(self, points: Points) -> Group:
        return Group(points, self._random(points.name))

    def tower(self) -> list[Operation]:
        return tower_operations(self._curve, self._storage, self._random("tower"))

    def _groups(self) -> Iterator[Operation]:
        for points in self.points:
            yield from self.group(points).operations()
            yield from Encodings(points).operations()
        yield from self.target_group.operations()

    def _counts(self) -> tuple[int, ...]:
        """The last is one more pair than the runtime keeps on the stack at a time."""
        return 0, 1, 2, 1 + pairs_on_stack(self._manifest.field, self._manifest.profile == "small")

    def _pairings(self) -> Iterator[Operation]:
        pairings = self.pairings
        yield from pairings.final_exponentiations()
        yield from (pairings.operation(name, n) for name in LOOPS for n in self._counts())
        yield from map(pairings.operation, ("pairing", "pairing_exact"))
        yield from (pairings.operation(name, n) for name in PRODUCTS for n in self._counts())
        if "g2_prepare" not in unjudged(self._manifest):
            yield pairings.preparation()

    def _prepared(self) -> Iterator[Operation]:
        if "g2_prepare" in self._manifest.left_out:
            return
        yield self.pairings.operation("pairing_prepared")
        yield from (self.pairings.operation(name, n) for name in PREPARED for n in self._counts())

    def usual_calls(self) -> list[Operation]:
        """Return each function once: with a scalar like r, one pair in a loop, or MANY terms."""
        operations = [x for x in self.tower() if all(n.value == 1 for n in x.lengths)]
        for points in self.points:
            group, length = self.group(points), scalar_bytes(points.curve)
            operations += group.of_fixed_size()
            operations += (group.multiplication(verb, length) for verb in ("mul", "mul_on_curve"))
            operations += (group.sum(verb, MANY, length) for verb in ("msm", "msm_vartime"))
            operations += Encodings(points).operations()
        operations += (x for x in self.target_group.operations() if x.essential or not x.lengths)
        pairings = self.pairings

        def calls(names: Iterable[str], n: int | None = None) -> Iterator[Operation]:
            # Making the cases of a prepared point calls the folder.
            absent = {*self._manifest.left_out, *unjudged(self._manifest)}
            return (pairings.operation(x, n) for x in names if x not in absent)

        operations += calls((*LOOPS, "miller_loop_prepared"), 1)
        operations += pairings.final_exponentiations()
        operations += calls(("pairing", "pairing_exact", "pairing_prepared"))
        operations.append(pairings.preparation())
        operations += calls((*PRODUCTS, "pairing_product_prepared"), MANY)
        operations += self._hardened_calls()
        for title in protocol_makers(self._manifest):
            operations += self._protocol(title).usual_calls()
        return [x for x in operations if x.name not in unjudged(self._manifest)]

    def self_test(self, of_fields: Operation) -> Operation:
        """Allow for the time that it takes on the groups and the pairing too."""
        work = 2 * self.pairings.operation("pairing").work
        work += sum(x.work for x in self._hardened_calls())
        return replace(of_fields, work=of_fields.work + work)

    def layers(self) -> dict[str, Callable[[], Iterable[Operation]]]:
        """Each stands on those before it. Making the cases of prepared points calls the folder."""
        layers: dict[str, Callable[[], Iterable[Operation]]] = {
            "tower": self.tower,
            "groups": self._groups,
            "pairings": self._pairings,
            "pairings of prepared points": self._prepared,
        }
        if self._manifest.tailoring.hardened:
            layers["hardened functions"] = lambda: self._hardened.operations()
        for title in protocol_makers(self._manifest):
            layers[title] = partial(self._protocol_operations, title)
        return layers
