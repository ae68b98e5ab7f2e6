"""Every function that a folder of isogenies has beyond its prime field, in layers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from limbsmith.emit.manifest import Manifest
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.curve.tower import fp2_operations
from limbsmith.verify.isogeny.arithmetic import Arithmetic
from limbsmith.verify.isogeny.coordinates import Coordinates
from limbsmith.verify.isogeny.csidh import Action
from limbsmith.verify.isogeny.sidh import Party, starting_curve
from limbsmith.verify.isogeny.walks import Walks
from limbsmith.verify.operation import Operation

_TRIPLE = 3  # the points that a timed chain carries, as in SIDH


class IsogenySuite:
    def __init__(self, manifest: Manifest, seed: int) -> None:
        assert manifest.isogeny
        self._parameters, self._storage, self._seed = manifest.isogeny, Storage(manifest), seed
        self._xz = Coordinates(self._parameters, self._storage, Random(f"{seed} kernels"))
        self._arithmetic, self._walks = Arithmetic(self._xz), Walks(self._xz)
        self._parties = [Party(self._xz, i) for i in range(len(self._parameters.sides))]

    def _fp2(self) -> list[Operation]:
        return fp2_operations(self._parameters.fp2, self._storage, Random(f"{self._seed} Fp2"))

    def _exchange(self) -> Iterator[Operation]:
        yield starting_curve(self._xz)
        for party in self._parties:
            yield from party.operations()

    def layers(self) -> dict[str, Callable[[], Iterable[Operation]]]:
        """Each stands on those before it."""
        over_any_field: dict[str, Callable[[], Iterable[Operation]]] = {
            "x-only arithmetic": self._arithmetic.operations,
            "isogenies of odd degree": self._walks.odd_isogenies,
        }
        if self._parameters.ells:
            return {**over_any_field, "action": Action(self._xz).operations}
        layers = {"field Fp2": self._fp2, **over_any_field, "chains": self._walks.chains}
        return {**layers, "exchange": self._exchange} if self._parties else layers

    def self_test(self, of_field: Operation) -> Operation:
        """Allow for the time that it takes on a short walk, or on one step of the action."""
        action = 40 * self._xz.p.bit_length() if self._parameters.ells else 0
        return replace(of_field, work=of_field.work + self._storage.work(3000 + action))

    def usual_calls(self) -> list[Operation]:
        """Return each function once, but the chain for the highest powers of both 2 and 3."""
        arithmetic, walks, length = self._arithmetic, self._walks, self._storage.field.bytes
        calls = [
            *arithmetic.of_fixed_size(),
            arithmetic.normalisation(_TRIPLE),
            arithmetic.multiplication(length),
            arithmetic.ladder(length),
            walks.odd_isogeny(walks.largest_prime, 1),
        ]
        if self._parameters.ells:
            return calls + Action(self._xz).usual()
        orders = [(x.ell, x.e) for x in self._parameters.sides]
        orders = orders or [(ell, self._xz.torsion.height(ell)) for ell in (2, 3)]
        calls += (walks.chain(ell, e, _TRIPLE) for ell, e in orders)
        calls += [starting_curve(self._xz)] * bool(self._parties)
        return [*self._fp2(), *calls, *(x for party in self._parties for x in party.usual())]
