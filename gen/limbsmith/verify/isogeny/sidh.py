"""The SIDH exchange."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from random import Random

from limbsmith.maths.field import words_for
from limbsmith.maths.isogeny.reference import Quotient, curve_through, sidh_round
from limbsmith.maths.isogeny.reference_fp2 import Element
from limbsmith.verify.curve.effort import LONGEST_ESSENTIAL_RUN
from limbsmith.verify.curve.storage import Draw
from limbsmith.verify.isogeny.arithmetic import LADDER_PRODUCTS, any_scalar
from limbsmith.verify.isogeny.coordinates import Coordinates
from limbsmith.verify.isogeny.walks import chain_products
from limbsmith.verify.judges import differs, first_fault, returns
from limbsmith.verify.operation import Buffer, Judge, Length, Operation, Values, byte_string


def starting_curve(xz: Coordinates) -> Operation:
    def judge(_: Values, outputs: Values) -> str | None:
        return xz.curve_differs("r", outputs["r"], xz.start)

    return xz.storage.operation("sidh_curve", (xz.result("r"),), judge, [{}], lambda _: {}, 2)


class Party:
    def __init__(self, coordinates: Coordinates, index: int) -> None:
        self._xz, self._storage, self._letter = coordinates, coordinates.storage, "ab"[index]
        sides = coordinates.parameters.sides
        self._side, self._other = sides[index], sides[1 - index]
        self._basis, self._other_basis = (
            tuple(coordinates.element(*x) for x in side.basis) for side in (self._side, self._other)
        )
        self._order: int = self._side.ell**self._side.e
        self._secret_bytes = words_for(self._order - 1, 8)
        self._value_bytes = 2 * self._storage.field.bytes
        self._round = cache(partial(sidh_round, ell=self._side.ell, e=self._side.e))

    def usual(self) -> list[Operation]:
        return [
            self._own_basis(),
            self._public(self._secret_bytes),
            self._shared(self._secret_bytes),
        ]

    def operations(self) -> Iterator[Operation]:
        yield from self.usual()
        yield self._malformed_keys()
        for length in (0, 2 * self._secret_bytes + 1):
            yield self._public(length)
            yield self._shared(length)

    def _own_basis(self) -> Operation:
        operands, judge = (self._xz.result("r", 3),), self._xz.gives_points(lambda _: self._basis)
        name = f"sidh_basis_{self._letter}"
        return self._storage.operation(name, operands, judge, [{}], lambda _: {}, 2)

    def _scalars(self, length: int) -> list[Callable[[Random], int]]:
        bound = 1 << 8 * length
        edges = [0, self._order - 1, bound - 1] if length == self._secret_bytes else [bound - 1]
        fixed = [partial(lambda k, _: k, k) for k in edges if length]
        return [lambda random: random.randrange(bound), *fixed]

    def _operation(
        self,
        verb: str,
        operands: Sequence[Buffer],
        judge: Judge,
        cases: Sequence[Draw],
        length: int,
    ) -> Operation:
        def draw(random: Random) -> Values:
            return {**cases[0](random), "k": any_scalar(length, random)}

        result, *key = operands
        chain = chain_products(self._side.ell, self._side.e, 0 if key else 3)
        products = 3 * (chain + LADDER_PRODUCTS * length) + 2 * self._storage.inversion
        operation = self._storage.operation(
            f"sidh_{verb}_{self._letter}",
            (result, byte_string("k", length), Length("k_len", length), *key),
            judge,
            cases,
            draw,
            products,
            "loop" if products < 5000 else "power",
        )
        essential = length == self._secret_bytes and operation.work <= LONGEST_ESSENTIAL_RUN
        return replace(operation, may_refuse=bool(key), essential=essential)

    def _encoded(self, values: Sequence[Element | None]) -> int:
        return self._storage.encode(self._xz.row([x or self._xz.element(0) for x in values]))

    def _triple(self, key: int) -> tuple[Element, ...] | None:
        """Return None if a value is not below p."""
        row = self._storage.decode(key, 6)
        triple = tuple(self._xz.element(*row[i : i + 2]) for i in (0, 2, 4))
        return triple if max(row) < self._xz.p else None

    def _differs(self, name: str, outputs: Values, wanted: Sequence[Element | None]) -> str | None:
        decode, members = self._storage.decode, 2 * len(wanted)
        return differs(name, decode(outputs[name], members), decode(self._encoded(wanted), members))

    def _public(self, length: int) -> Operation:
        def judge(inputs: Values, outputs: Values) -> str | None:
            end = self._round(self._basis, inputs["k"], carried=self._other_basis)
            assert end
            if end.is_montgomery:
                return self._differs("pk", outputs, end.images)
            # The kernel contains (0, 0), as a given basis allows, so any model will do.
            triple = self._triple(outputs["pk"])
            curve = curve_through(triple) if triple else None
            if triple and curve and end.is_isomorphic(Quotient(curve, triple)):
                return None
            return "the result is wrong: pk is not the other side's basis, mapped to the codomain"

        def case(scalar: Callable[[Random], int], random: Random) -> Values:
            return {"k": scalar(random)}

        cases = [partial(case, x) for x in self._scalars(length)]
        operands = (byte_string("pk", 3 * self._value_bytes, written=True),)
        return self._operation("public", operands, judge, cases, length)

    def _answering(self, cases: Sequence[Draw], length: int) -> Operation:
        def end(v: Values) -> Quotient | None:
            return self._round(triple, v["k"]) if (triple := self._triple(v["pk"])) else None

        def j(inputs: Values, outputs: Values) -> str | None:
            return self._differs("j", outputs, [found.curve.j if (found := end(inputs)) else None])

        key = replace(byte_string("pk", 3 * self._value_bytes), shrinks=False)
        operands = byte_string("j", self._value_bytes, written=True), key
        judge = first_fault(returns(lambda v: end(v) is not None), j)
        return self._operation("shared", operands, judge, cases, length)

    def _shared(self, length: int) -> Operation:
        scalars, curve, (p, q, difference) = self._scalars(length), self._xz.start, self._basis

        def honest(scalar: Callable[[Random], int], random: Random) -> Values:
            return {"pk": self._encoded(self._received), "k": scalar(random)}

        def given(triple: Sequence[Element | None], random: Random) -> Values:
            """k is even, so that with P and Q exchanged, side a's kernel may contain (0, 0)."""
            return {"pk": self._encoded(triple), "k": scalars[0](random) & -2}

        cases: list[Draw] = [partial(honest, x) for x in scalars]
        if length == self._secret_bytes:
            too_low = [curve.multiply(x, self._side.ell) for x in self._basis]
            keys = [(q, p, difference), self._other_basis, *[too_low] * all(too_low)]
            cases[2:2] = [partial(given, x) for x in keys]
        return self._answering(cases, length)

    @cached_property
    def _received(self) -> Sequence[Element | None]:
        """An honest key of the other side. Of two secrets in a row, one avoids (0, 0)."""
        ell, e = self._other.ell, self._other.e
        ends = (sidh_round(self._other_basis, ell**e // 5 + i, ell, e, self._basis) for i in (0, 1))
        return next(end.images for end in ends if end and end.is_montgomery)

    def _malformed_keys(self) -> Operation:
        """A key is public, so these are refused before any walk, and have traces of their own."""
        storage, p, row = self._storage, self._xz.p, self._xz.row(self._basis)
        largest = (1 << 8 * storage.field.bytes) - 1
        rows = [[*row[:i], min(row[i] + p, largest), *row[i + 1 :]] for i in range(6)]
        rows += [[*row[:i], 0, 0, *row[i + 2 :]] for i in (0, 2, 4)]
        rows += [[1, 0] * 3, [p - 1, 0] * 3]  # A = -2 and A = 2
        rows += [[0] * 6, [largest] * 6, [p, *row[1:]]]

        def case(values: Sequence[int], random: Random) -> Values:
            return {"pk": storage.encode(values), "k": random.getrandbits(8 * self._secret_bytes)}

        operation = self._answering([partial(case, x) for x in rows], self._secret_bytes)
        work = storage.work(50 + storage.inversion)
        return replace(operation, work=work, tier="power", essential=False)
