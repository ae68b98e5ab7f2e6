"""The hardened functions of a pairing's folder."""

from collections.abc import Iterator
from random import Random

from limbsmith.maths.pairing.reference_fp12 import ZERO
from limbsmith.verify.curve.groups import Group
from limbsmith.verify.curve.pairings import Pairings
from limbsmith.verify.curve.points import Points
from limbsmith.verify.curve.scalars import scalar_lengths
from limbsmith.verify.curve.target_group import TargetGroup
from limbsmith.verify.hardened import Twin, ladder_work, twin_operations, unfit_rows
from limbsmith.verify.operation import Operation


class Hardened:
    def __init__(
        self, groups: list[Points], gt: TargetGroup, pairings: Pairings, random: Random
    ) -> None:
        self._groups, self._gt, self._pairings, self._random = groups, gt, pairings, random
        self._curve, self._storage = groups[0].curve, groups[0].storage

    def _ladders(self, length: int) -> list[Twin]:
        plain = [Group(x, self._random).multiplication("mul", length) for x in self._groups]
        plain.append(self._gt.exponentiation(length))
        return [
            Twin(x, ladder_work(self._storage, self._curve.r, products))
            for x, products in zip(plain, (16, 42, 44), strict=True)
        ]

    def _usual(self) -> list[Twin]:
        pairing = self._pairings.operation("pairing")
        return [*self._ladders(scalar_lengths(self._curve)[0]), Twin(pairing, pairing.work)]

    def usual_calls(self) -> list[Operation]:
        return [x.accepting for x in self._usual()]

    def _off_curve(self, points: Points) -> list[int]:
        return unfit_rows(self._storage, points.members, points.is_valid, self._random)

    def _not_cyclotomic(self) -> list[int]:
        gt, p = self._gt, self._curve.p

        def is_valid(stored: int) -> bool:
            a = gt.read(stored)
            return gt.field.mul(gt.field.frobenius(a, 4), a) == gt.field.frobenius(a, 2)

        unfit = unfit_rows(self._storage, 12, is_valid, self._random)
        return [*unfit, gt.stored(ZERO), self._storage.pack([p - 1])]

    def operations(self) -> Iterator[Operation]:
        *ladders, pairing = usual = self._usual()
        yield from twin_operations(usual)
        first, second = map(self._off_curve, self._groups)
        for twin, unfit in zip(ladders, (first, second, self._not_cyclotomic()), strict=True):
            yield twin.spoiled([{"a": x} for x in unfit])
        yield pairing.spoiled([*({"p": x} for x in first), *({"q": x} for x in second)])
        for length in scalar_lengths(self._curve)[1:]:
            yield from (x.accepting for x in self._ladders(length))
