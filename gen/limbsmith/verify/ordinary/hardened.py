"""The hardened functions of a curve for key agreement, as a layer over its plain suite."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from limbsmith.maths.ordinary.curve import OrdinaryCurve, WeierstrassCurve
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.hardened import Twin, ladder_work, twin_operations, unfit_rows
from limbsmith.verify.operation import Operation
from limbsmith.verify.ordinary.ladder import LadderSuite
from limbsmith.verify.ordinary.weierstrass import WeierstrassSuite

_WEIERSTRASS_TWINS = ("point_mul", "ecdh_public", "ecdh_shared")
_PRODUCTS_PER_BIT = 18


class HardenedSuite:
    def __init__(
        self,
        plain: LadderSuite | WeierstrassSuite,
        curve: OrdinaryCurve,
        storage: Storage,
        seed: int,
    ) -> None:
        self._plain, self._curve, self._storage, self._seed = plain, curve, storage, seed

    def _twins(self, operations: Iterable[Operation]) -> list[Twin]:
        work = ladder_work(self._storage, self._curve.r, _PRODUCTS_PER_BIT)
        every = isinstance(self._plain, LadderSuite)
        return [
            Twin(x, max(work, x.work)) for x in operations if every or x.name in _WEIERSTRASS_TWINS
        ]

    def _off_curve(self, curve: WeierstrassCurve) -> list[int]:
        def is_valid(stored: int) -> bool:
            x, y, z = self._storage.unpack(stored, 3)
            return (y * y * z - x**3 - curve.a * x * z * z - curve.b * z**3) % curve.p == 0

        return unfit_rows(self._storage, 3, is_valid, Random(f"{self._seed} hardened"))

    def _operations(self) -> Iterator[Operation]:
        usual = self._twins(self._plain.usual_calls())
        yield from twin_operations(usual)
        if isinstance(self._curve, WeierstrassCurve):
            yield usual[0].spoiled([{"a": x} for x in self._off_curve(self._curve)])
            done = {(x.accepting.name, x.accepting.lengths) for x in usual}
            plain = (x for make in self._plain.layers().values() for x in make())
            others = (x.accepting for x in self._twins(plain))
            yield from (x for x in others if (x.name, x.lengths) not in done)

    def usual_calls(self) -> list[Operation]:
        plain = self._plain.usual_calls()
        return [*plain, *(x.accepting for x in self._twins(plain))]

    def self_test(self, of_fields: Operation) -> Operation:
        test = self._plain.self_test(of_fields)
        return replace(test, work=test.work + 2 * self.usual_calls()[-1].work)

    def layers(self) -> dict[str, Callable[[], Iterable[Operation]]]:
        return self._plain.layers() | {"hardened functions": self._operations}
