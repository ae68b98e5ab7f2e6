"""Pairings, their products and batches, Miller loops and final exponentiations.

One pair of points that were not made from the generators is given to the reference pairing. The
others are known multiples, whose pairings are powers of the reference's e(g1, g2).
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from random import Random

from limbsmith.maths.pairing.reference import exact_pairing
from limbsmith.maths.pairing.reference_fp12 import ONE, ZERO, Polynomial, W
from limbsmith.verify.calls import FaultError, Layout
from limbsmith.verify.curve.points import Point, Points
from limbsmith.verify.curve.storage import Row
from limbsmith.verify.curve.target_group import TargetGroup
from limbsmith.verify.operation import Judge, Length, Operand, Operation, Values
from limbsmith.verify.rig import Rig

_Pair = tuple[Point, Point]

LOOPS = ("miller_loop", "miller_loop_affine", "miller_loop_projective")
PRODUCTS = ("pairing_product", "pairing_product_with", "pairing_batch", "pairing_batch_with")
PREPARED = ("miller_loop_prepared", "pairing_product_prepared")


class Pairings:
    def __init__(
        self, g1: Points, g2: Points, gt: TargetGroup, rig: Rig, prefix: str, random: Random
    ) -> None:
        self._g1, self._g2, self._gt, self._rig, self._random = g1, g2, gt, rig, random
        self._curve, self._storage, self._prefix = g1.curve, g1.storage, prefix
        self._scratch_members, self._prepared_members = (
            -(-rig.type_bytes(f"{prefix}_{x}") // self._storage.size)
            for x in ("pairing_scratch", "g2_prepared")
        )
        self._sources: dict[int, Point] = {}  # of each table that g2_prepare has made
        self._reference, self._chosen = cache(self._by_reference), cache(self._choose)
        self._prepared = cache(self._prepare)
        self._bits = bits = abs(self._curve.u).bit_length()
        self._loop_products = 110 * bits + 200
        self._final_products = 25 * bits * (3 if self._curve.family == "bn" else 5) + 1500

    def _by_reference(self, p: Point, q: Point) -> Polynomial:
        return self._gt.field.from_tower(exact_pairing(self._curve, p and (p[0][0], p[1][0]), q))

    def _product(self, pairs: Sequence[_Pair], power: int) -> Polynomial:
        """Return the product of the exact pairings, to the given power."""
        first, second, gt = self._g1.logarithms, self._g2.logarithms, self._gt
        known = [(p, q) for p, q in pairs if p in first and q in second]
        exponent = sum(first[p] * second[q] for p, q in known) * power % self._curve.r
        others = (gt.power(self._reference(*x), power) for x in pairs if x not in known)
        return reduce(gt.field.mul, others, gt.power(gt.generator, exponent))

    def _choose(self, n: int) -> list[list[_Pair]]:
        """Every function gets the same points, so that each result is worked out once."""
        g1, g2 = self._g1, self._g2
        usual: list[_Pair] = [(g1.member(), g2.member()) for _ in range(n)]
        unrelated = g1.unrelated, g2.unrelated
        if n == 0:
            return [[]]
        (p, q), infinite = usual[0], [(None, None)] * n
        if n == 1:
            generators = g1.generator, g2.generator
            return [[unrelated], [(None, None)], [generators], [(None, q)], [(p, None)]]
        cancelling = g1.multiple(-g1.logarithms[p]), q
        if n == 2:
            mixed: list[list[_Pair]] = [[(None, q), usual[1]], [unrelated, (p, None)]]
            return [usual, [*infinite], [(p, q), cancelling], *mixed]
        awkward: list[_Pair] = [(None, q), (p, q), cancelling, (p, None), unrelated]
        return [usual, [*awkward[: n - 1], *usual[len(awkward) : n - 1], (p, q)]]

    def _case(self, pairs: Sequence[_Pair], *, prepared: bool) -> Values:
        def stored(points: Points, a: Point) -> int:
            if a == points.generator:
                return points.stored(a, (1, 0))
            zeroed = a is None and self._random.getrandbits(1)
            return 0 if zeroed else points.patterned(a, self._random)

        p = self._storage.join([stored(self._g1, p) for p, _ in pairs], self._g1.members)
        if prepared:
            tables = [self._prepared(q) for _, q in pairs]
            return {"p": p, "q": self._storage.join(tables, self._prepared_members)}
        return {"p": p, "q": self._storage.join([stored(self._g2, q) for _, q in pairs], 6)}

    def _read(self, v: Values, n: int, *, prepared: bool) -> list[_Pair]:
        if prepared:
            tables = self._storage.split(v["q"], self._prepared_members, n)
            seconds = [self._sources[x] for x in tables]
        else:
            seconds = self._g2.read_all(v["q"], n)
        return list(zip(self._g1.read_all(v["p"], n), seconds, strict=True))

    def _judge(self, name: str, n: int) -> Judge:
        gt, read = self._gt, partial(self._read, n=n, prepared="prepared" in name)
        power = 1 if "exact" in name else self._curve.pairing_power

        def loop(inputs: Values, outputs: Values) -> str | None:
            if not self._storage.is_reduced(outputs["f"], 12):
                return "a member of f is not below p"
            right = gt.final_power(gt.read(outputs["f"])) == self._product(read(inputs), 1)
            return None if right else "the result is wrong: f^((p^12 - 1) / r) is not the pairing"

        def each(v: Values) -> Row:
            return tuple(x for y in read(v) for x in gt.field.to_tower(self._product([y], power)))

        if "miller" in name:
            return loop
        if "batch" in name:
            return self._storage.gives(each)
        return gt.gives(lambda v: self._product(read(v), power))

    def operation(self, name: str, n: int | None = None) -> Operation:
        """Any function of points of G1 and of G2, or of prepared ones. None: it takes no n."""
        storage, count, prepared = self._storage, 1 if n is None else n, "prepared" in name
        finals = 0 if "miller" in name else count if "batch" in name else 1
        operands: list[Operand] = [
            storage.result("r", 12 * finals) if "pairing" in name else storage.result("f", 12),
            storage.given("p", 3 * count),
            storage.given("q", count * (self._prepared_members if prepared else 6)),
        ]
        operands += [] if n is None else [Length("n", n)]
        if name.endswith("_with"):
            operands.append(storage.result("scratch", count * self._scratch_members))

        def draw(random: Random) -> Values:
            def point(points: Points) -> Point:
                return None if random.random() < 0.1 else points.member()

            pairs = [(point(self._g1), point(self._g2)) for _ in range(count)]
            return self._case(pairs, prepared=prepared)

        inversions = self._bits * storage.inversion * (1 + count // 4) if "affine" in name else 0
        operation = storage.operation(
            name,
            operands,
            self._judge(name, count),
            [self._case(x, prepared=prepared) for x in self._chosen(count)],
            draw,
            self._loop_products * (1 + 2 * count) // 3 + inversions + finals * self._final_products,
            "power",
        )
        return replace(operation, essential=name == "pairing")

    def final_exponentiations(self) -> Iterator[Operation]:
        storage, gt, random = self._storage, self._gt, self._random
        top, in_fp6 = (storage.value(storage.p - 1),) * 12, storage.uniform(random, 6)
        usual, subfield = (gt.field.from_tower(x) for x in (storage.uniform(random, 12), in_fp6))
        # The first factors of the exponent take the last two to 1.
        chosen = [usual, ONE, gt.field.from_tower(top), subfield, gt.field.mul(subfield, W)]

        def draw(random: Random) -> Values:
            f = gt.field.from_tower(storage.row(random, 12))
            return {"f": gt.stored(ONE if f == ZERO else f)}

        def power_of(power: int) -> Callable[[Values], Polynomial]:
            return lambda v: gt.power(gt.final_power(gt.read(v["f"])), power)

        for name in ("final_exp", "final_exp_low_memory", "final_exp_exact"):
            yield storage.operation(
                name,
                (storage.result("r", 12, "element"), storage.given("f", 12, "element")),
                gt.gives(power_of(1 if "exact" in name else self._curve.pairing_power)),
                [{"f": gt.stored(x)} for x in chosen],
                draw,
                self._final_products,
                "power",
            )

    def preparation(self) -> Operation:
        """A table's layout is the runtime's own, so it is judged by the pairing that it gives."""
        g1, g2 = self._g1, self._g2

        def judge(inputs: Values, outputs: Values) -> str | None:
            self._sources[outputs["r"]] = g2.read(inputs["q"])
            values = {"p": g1.stored(g1.generator), "q": outputs["r"]}
            try:
                self._call(self.operation("pairing_prepared"), values)
            except FaultError as error:
                return f"{self._prefix}_pairing_prepared fails on the table that it makes: {error}"
            return None

        chosen = [g2.stored(g2.member()), 0, g2.stored(g2.generator, (1, 0)), g2.stored(None)]
        return self._preparing(judge, chosen)

    def _preparing(self, judge: Judge, chosen: Sequence[int]) -> Operation:
        storage, g2 = self._storage, self._g2
        return storage.operation(
            "g2_prepare",
            (storage.result("r", self._prepared_members), storage.given("q", 6)),
            judge,
            [{"q": x} for x in chosen],
            lambda random: {"q": g2.patterned(g2.member(), random)},
            self._bits * (30 + storage.inversion),
            "power",
        )

    def _prepare(self, q: Point) -> int:
        unjudged = self._preparing(lambda inputs, outputs: None, ())
        table = self._call(unjudged, {"q": self._g2.stored(q)})["r"]
        self._sources[table] = q
        return table

    def _call(self, operation: Operation, values: Values) -> Values:
        """Run the folder's function once. Raises FaultError if anything is wrong."""
        layout = Layout(operation, {}, self._rig.word_bits)
        call = layout.pack(values)
        outcome = self._rig.runner.run(layout, [call])[0]
        if fault := layout.judge(values, call, outcome):
            raise FaultError(fault)
        return layout.outputs(outcome)
