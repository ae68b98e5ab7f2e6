"""Every function that the folder of an eta-T pairing has beyond its field, in layers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from random import Random

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.field import words_for
from limbsmith.maths.gf.reference_eta import Eta, Point
from limbsmith.maths.gf.reference_tower import Gfk
from limbsmith.verify.gf.patterns import Patterns
from limbsmith.verify.gf.points import Points
from limbsmith.verify.gf.runtime import batch_counts, conversions, encoded, equality
from limbsmith.verify.gf.storage import Draw, GfStorage, Row
from limbsmith.verify.judges import differs, first_fault, returns
from limbsmith.verify.operation import Buffer, Length, Operand, Operation, Tier, Values, byte_string

PAIRING_ROWS = "harness_pairing_rows"  # of c/pairing_rows.c
_MOST_REFUSALS = 6

_Pairs = Sequence[tuple[int, int]]  # of points' bytes


class EtaSuite:
    def __init__(self, manifest: Manifest, seed: int) -> None:
        assert manifest.eta
        self._manifest, self._eta, self._storage = manifest, Eta(manifest.eta), GfStorage(manifest)
        self._points = Points(self._eta, self._storage, Random(f"{seed} points"))
        gf = self._gf = self._eta.gf
        self._degree, self._pairing = manifest.eta.k, cache(self._eta.pairing)
        self._null = (1 << 8 * self._points.bytes) - 1
        self._final_products = self._storage.inversion + gf.m // 2 + 100
        self._products = (gf.m + 1) // 2 * (8 if gf.p == 2 else 16) + self._final_products

    def layers(self) -> dict[str, Callable[[], Iterable[Operation]]]:
        """Each stands on those before it."""
        return {"tower": self._tower, "points": self._point_functions, "pairings": self._pairings}

    def self_test(self, of_field: Operation) -> Operation:
        """Allow for a pairing alone, and for a batch."""
        work = self._storage.work(self._products * (2 + self._lanes))
        return replace(of_field, work=of_field.work + work)

    def usual_calls(self) -> list[Operation]:
        """Return each function once: with a scalar as long as N, and one pair for each lane."""
        points, length = self._points, words_for(self._eta.curve.order, 8)
        calls = [*self._tower(), *points.of_fixed_size(), points.multiplication(length)]
        return [*calls, self._single(self._valid(1)), self._batch(self._valid(self._lanes))]

    @property
    def _lanes(self) -> int:
        return self._manifest.lanes_field.lanes if self._manifest.lanes_field else 1

    def _tower(self) -> Iterator[Operation]:
        gf, tower, storage, k = self._gf, self._eta.tower, self._storage, self._degree
        form = storage.form

        def case(row: Callable[[Patterns], Row]) -> Draw:
            return lambda patterns: {x: form.pack(row(patterns)) for x in "ab"}

        def basis(i: int, patterns: Patterns) -> Gfk:
            return tuple(patterns.element() if j == i else gf.zero for j in range(k))

        corners = [
            case(lambda x: [x.uniform(gf.m) for _ in range(k)]),
            case(lambda _: [gf.zero] * k),
            case(lambda _: tower.one),
            case(lambda x: [x.corners(gf.m)[gf.p - 1]] * k),
            *(case(partial(basis, i)) for i in range(k)),
        ]
        draw = case(lambda x: [x.random.choice((gf.zero, *[x.element()] * 3)) for _ in range(k)])

        def function(
            name: str, names: str, compute: Callable[..., Gfk], products: int, tier: Tier
        ) -> Operation:
            known = cache(compute)  # each aliasing asks again
            judge = form.gives(lambda v: known(*(tuple(form.unpack(v[x], k)) for x in names)))
            operands = form.result("r", k, "gfk"), *(form.given(x, k, "gfk") for x in names)
            chosen = corners[:4] if tier == "power" else corners
            return storage.operation(name, operands, judge, chosen, draw, products, tier)

        yield from conversions(storage, "gfk", k)
        yield equality(storage, "gfk", k)
        yield function("gfk_mul", "ab", tower.mul, 9 * gf.p, "conversion")
        yield function("gfk_pow_q", "a", tower.pow_q, 2, "conversion")
        yield function("gfk_inv", "a", tower.inv, storage.inversion + 60, "loop")
        yield function("eta_final_exp", "a", self._eta.final_exp, self._final_products, "power")

    def _point_functions(self) -> Iterator[Operation]:
        yield from self._points.of_fixed_size()
        yield from self._points.unusual_readers()
        lengths = 0, 1, words_for(self._eta.curve.order, 8) + 1
        yield from map(self._points.multiplication, lengths)

    def _valid(self, n: int) -> list[_Pairs]:
        """Return rows of n pairs. There are few distinct ones, as Python is slow at each."""
        p, q, small, dense = self._points.pool
        pairs = (p, q), (small, dense), (p, p), (q, self._eta.neg(p))
        known = [(encoded(self._gf, x), encoded(self._gf, y or ())) for x, y in pairs]
        rows = range(len(known) if n == 1 else 2)
        return [[known[(start + i + i // 4) % len(known)] for i in range(n)] for start in rows]

    def _pairings(self) -> Iterator[Operation]:
        (p, q), null, n = self._valid(1)[0][0], self._null, self._lanes + 1
        refused = self._points.refused()
        bad = refused[:: -(-len(refused) // _MOST_REFUSALS)]
        yield replace(self._single(self._valid(1)), essential=True)
        for nulls in ("p", "q", "pq"):
            yield self._single([[(p, q)], [(bad[0], bad[-1])]], nulls)
        yield self._public(self._single([[(x, q) if i % 2 else (p, x)] for i, x in enumerate(bad)]))
        for count in batch_counts(self._manifest):
            yield replace(self._batch(self._valid(count)), essential=count == self._lanes > 1)
        row = list(self._valid(n)[0])
        changes = (0, (null, q)), (n - 1, (p, null)), (n - 1, (p, bad[0])), (0, (bad[-1], null))
        yield self._public(self._batch([[*row[:i], x, *row[i + 1 :]] for i, x in changes]))

    def _public(self, operation: Operation) -> Operation:
        """Which point is null or refused may show in a trace."""
        return replace(operation, constant_time=False)

    def _single(self, rows: Sequence[_Pairs], nulls: str = "") -> Operation:
        operands = [Length(x, 0) if x in nulls else self._row(x, 1) for x in "pq"]
        products = 20 if nulls else self._products
        return self._operation("eta_pairing", operands, rows, products)

    def _batch(self, rows: Sequence[_Pairs]) -> Operation:
        n = len(rows[0])
        operands = self._row("p", n), self._row("q", n), Length("n", n)
        operation = self._operation("eta_pairing_batch", operands, rows, n * self._products)
        return replace(operation, wrapper=PAIRING_ROWS)

    def _row(self, name: str, n: int) -> Buffer:
        """It is big-endian, so its first point is the highest in its value."""
        return replace(byte_string(name, n * self._points.bytes), shrinks=False)

    def _operation(
        self, name: str, operands: Sequence[Operand], rows: Sequence[_Pairs], products: int
    ) -> Operation:
        n, bits, size = len(rows[0]), 8 * self._points.bytes, self._degree * self._gf.bytes
        out = byte_string("out", n * size, written=True)

        def results(v: Values) -> list[int] | None:
            strings = [[v.get(x, -1) >> bits * i & self._null for x in "pq"] for i in range(n)]
            pairs: list[list[Point]] = [list(map(self._points.read, x)) for x in strings]
            if any(x != self._null and not self._points.read(x) for y in strings for x in y):
                return None
            return [encoded(self._gf, self._pairing(*x)) for x in reversed(pairs)]

        def wrong(inputs: Values, outputs: Values) -> str | None:
            got = replace(out, size=size, count=n).numbers(outputs["out"])[::-1]
            return differs("out", got, results(inputs) or [0] * n)

        def joined(row: _Pairs, side: int) -> int:
            return sum(x[side] << bits * i for i, x in enumerate(reversed(row)))

        judge = first_fault(returns(lambda v: results(v) is not None), wrong)
        cases = [{"p": joined(x, 0), "q": joined(x, 1)} for x in rows]
        operation = self._storage.operation(
            name,
            (out, *operands),
            judge,
            cases,
            lambda x: x.random.choice(cases),
            products,
            "power",
        )
        return replace(operation, may_refuse=True)
