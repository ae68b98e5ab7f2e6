"""Every function that the folder of a Weierstrass curve has beyond its fields, in layers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from random import Random

from limbsmith.maths.ordinary.curve import WeierstrassCurve
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.operation import Operation
from limbsmith.verify.ordinary.encodings import Encodings
from limbsmith.verify.ordinary.group import Group
from limbsmith.verify.ordinary.points import Points

_MULTIPLICATIONS = ("mul", "mul_on_curve")


class WeierstrassSuite:
    def __init__(self, curve: WeierstrassCurve, storage: Storage, seed: int) -> None:
        self._points = Points(curve, storage, Random(f"{seed} points"))
        self._group, self._encodings = Group(self._points), Encodings(self._points)

    def _of_fixed_size(self) -> Iterator[Operation]:
        yield from self._group.law()
        yield from self._group.membership()
        yield from self._encodings.encoders()
        for suffix in ("", "_on_curve"):
            yield from self._encodings.decoders(suffix)

    def _on_points(self) -> Iterator[Operation]:
        long, short = self._encodings.long, self._encodings.short
        yield from self._of_fixed_size()
        yield from map(self._encodings.sec1_decoder, dict.fromkeys((long, short, 0, 1, long + 1)))
        for length in self._points.lengths():
            yield from (self._group.multiplication(verb, length) for verb in _MULTIPLICATIONS)

    def _exchanges(self) -> Iterator[Operation]:
        encodings, (usual, *others) = self._encodings, self._points.lengths()
        yield from map(encodings.exchange, (usual, *others))
        yield from (encodings.exchange(usual, n) for n in (encodings.long, encodings.short, 1, 0))
        yield encodings.exchange(others[-1], encodings.long)

    def usual_calls(self) -> list[Operation]:
        encodings, length = self._encodings, self._points.scalar_bytes
        return [
            *self._of_fixed_size(),
            encodings.sec1_decoder(encodings.short),
            *(self._group.multiplication(verb, length) for verb in _MULTIPLICATIONS),
            encodings.exchange(length),
            encodings.exchange(length, encodings.long),
        ]

    def self_test(self, of_fields: Operation) -> Operation:
        exchange = self._encodings.exchange(self._points.scalar_bytes)
        return replace(of_fields, work=of_fields.work + exchange.work)

    def layers(self) -> dict[str, Callable[[], Iterable[Operation]]]:
        return {"points": self._on_points, "key agreement": self._exchanges}
