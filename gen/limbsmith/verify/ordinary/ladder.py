"""Key agreement on a Montgomery curve."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache
from itertools import islice
from random import Random

from limbsmith.maths.ordinary.curve import LadderCurve
from limbsmith.verify.curve.storage import Storage
from limbsmith.verify.judges import first_fault, returns, writes
from limbsmith.verify.operands.edges import Edges
from limbsmith.verify.operation import Buffer, Operation, Values

_SEARCHED = 12  # values of x, among whose multiples points of small order are sought


class LadderSuite:
    def __init__(self, curve: LadderCurve, storage: Storage, seed: int) -> None:
        self._curve, self._storage, self._seed = curve, storage, seed
        self._agree, self._bound = cache(curve.agree), 1 << 8 * curve.bytes

    def _small_orders(self) -> list[int]:
        """Return points whose order is a power of 2, on the curve and on its twist."""
        curve, points = self._curve, self._curve.h * self._curve.r
        odd_parts = [n // (n & -n) for n in (points, 2 * curve.p + 2 - points)]
        found = (curve.multiply(x, n) for x in range(2, min(_SEARCHED, curve.p)) for n in odd_parts)
        small = (x for x in dict.fromkeys(found) if x and not self._agree(0, x))
        return list(islice(small, 6))

    def _exchange(self, name: str, has_peer: bool) -> Operation:
        curve, p, bound, random = self._curve, self._curve.p, self._bound, Random(self._seed)
        k, u, top = random.randrange(bound), random.randrange(p), 1 << p.bit_length()
        peers = [u | bound - top, p + curve.x, 0, 1, p - 1, p, p + 1, top - 1, 2]
        cases = [(k, u), (k ^ bound - 1, bound - 1)]
        cases += [(k, x % bound) for x in (*peers, *self._small_orders())] if has_peer else []
        cases += [(x % bound, curve.x) for x in (0, bound - 1, curve.r << curve.cleared_bits)]

        def result(v: Values) -> int:
            return self._agree(v["k"], v.get("u", curve.x))

        def draw(random: Random) -> Values:
            edges = Edges(random, 32, [p])
            return {"k": edges.below(bound), "u": edges.below(bound)}

        inputs = (Buffer(x, curve.bytes, bound, alias_class="string") for x in "ku"[: 1 + has_peer])
        operation = self._storage.operation(
            name,
            (Buffer("out", curve.bytes, None, written=True, alias_class="string"), *inputs),
            first_fault(returns(lambda v: result(v) != 0), writes(result)),
            [{"k": k, "u": u} for k, u in cases],
            draw,
            11 * p.bit_length() + self._storage.inversion,
            "power",
        )
        return replace(operation, may_refuse=True, essential=name.startswith("xdh"))

    def usual_calls(self) -> list[Operation]:
        names = {"xdh_public": False, "xdh_shared": True}
        if function := self._curve.function:
            names |= {f"{function}_public": False, function: True}
        return [self._exchange(*x) for x in names.items()]

    def self_test(self, of_fields: Operation) -> Operation:
        return replace(of_fields, work=of_fields.work + self._exchange("xdh_public", False).work)

    def layers(self) -> dict[str, Callable[[], Iterable[Operation]]]:
        return {"key agreement": self.usual_calls}
