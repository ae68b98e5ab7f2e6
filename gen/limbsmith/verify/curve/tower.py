"""Fp2, Fp6 and Fp12, each judged as a subfield of the reference's Fp12."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

import gmpy2

from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.reference_fp12 import ONE, ZERO, Fp12, Polynomial, fp12_over
from limbsmith.verify.curve.storage import Row, Storage
from limbsmith.verify.judges import first_fault, returns, writes
from limbsmith.verify.operation import (
    Judge,
    Length,
    Operand,
    Operation,
    Scalar,
    Values,
    byte_string,
)

_PRODUCTS = {2: 3, 6: 18, 12: 54}  # of Fp, in one product
_FROBENIUS_POWERS = (*range(13), 2**31 + 3)


class _Level:
    """The field of `degree` over Fp, in the tower whose xi is neither a square nor a cube."""

    def __init__(self, fp2: Fp2, xi: Pair, storage: Storage, degree: int, random: Random) -> None:
        self._fp2, self._xi, self._storage, self._degree = fp2, xi, storage, degree
        self._field, self._random = fp12_over(fp2.p, fp2.beta, xi), random
        self._r = storage.result("r", degree, "element")
        self._a, self._b = (storage.given(x, degree, "element", shrinks=True) for x in "ab")
        self._corners = self._chosen(random)

    def _chosen(self, random: Random) -> list[Values]:
        storage, degree = self._storage, self._degree
        a, b = (storage.uniform(random, degree) for _ in range(2))
        zero, one, top = ZERO[:degree], ONE[:degree], (storage.value(storage.p - 1),) * degree
        real = tuple(x * (1 - i % 2) for i, x in enumerate(top))
        pairs = [(a, b), (zero, zero), (one, a), (top, top), (a, a), (a, [-x for x in a])]
        pairs += [(real, real), (real[::-1], real[::-1]), (real, real[::-1]), (top, zero)]
        for i in range(degree):  # a test that skips a member
            unit = tuple(int(j == i) for j in range(degree))
            pairs += [(unit, zero), (tuple(x + y for x, y in zip(one, unit, strict=True)), one)]
        return [
            {"a": storage.pack(x), "b": storage.pack(y), "c": i & 1}
            for i, (x, y) in enumerate(pairs)
        ]

    def _draw(self, random: Random) -> Values:
        a, b = (self._storage.pack(self._storage.row(random, self._degree)) for _ in range(2))
        return {"a": a, "b": b, "c": random.getrandbits(1)}

    def _row(self, stored: int) -> Row:
        return self._storage.unpack(stored, self._degree)

    def _make(
        self, verb: str, operands: tuple[Operand, ...], judge: Judge, products: int = 0
    ) -> Operation:
        name, products = f"fp{self._degree}_{verb}", products or self._degree // 2
        return self._storage.operation(name, operands, judge, self._corners, self._draw, products)

    def _formula(
        self, verb: str, names: str, function: Callable[..., Polynomial], products: int = 0
    ) -> Operation:
        def expected(v: Values) -> Row:
            arguments = (self._field.from_tower(self._row(v[x])) for x in names)
            return self._field.to_tower(function(*arguments))[: self._degree]

        operands = (self._r, self._a, self._b)[: 1 + len(names)]
        return self._make(verb, operands, self._storage.gives(expected), products)

    def arithmetic(self) -> Iterator[Operation]:
        field, products = self._field, _PRODUCTS[self._degree]
        yield self._formula("add", "ab", field.add)
        yield self._formula("sub", "ab", field.sub)
        yield self._formula("neg", "a", partial(field.sub, ZERO))
        yield self._formula("mul", "ab", field.mul, products)
        yield self._formula("sqr", "a", lambda a: field.mul(a, a), products)
        inverse = self._formula("inv", "a", field.inv, 2 * products + self._storage.inversion)
        yield replace(inverse, tier="loop")

    def housekeeping(self) -> Iterator[Operation]:
        r, a, b = self._r, self._a, self._b
        choice = self._storage.gives(lambda v: self._row(v["b" if v["c"] else "a"]))
        condition = Scalar("c", 2)
        yield self._formula("zero", "", lambda: ZERO)
        yield self._formula("one", "", lambda: ONE)
        yield self._formula("copy", "a", lambda a: a)
        yield self._formula("conj", "a", partial(self._field.frobenius, times=self._degree // 2))
        yield self._make("select", (r, a, b, condition), choice)
        yield self._make("equal", (a, b), returns(lambda v: v["a"] == v["b"]))
        yield self._make("is_zero", (a,), returns(lambda v: v["a"] == 0))
        yield from self._conversions()

    def _conversions(self) -> Iterator[Operation]:
        storage, degree, p = self._storage, self._degree, self._storage.p
        size, largest = degree * storage.field.bytes, (1 << 8 * storage.field.bytes) - 1

        def is_valid(v: Values) -> bool:
            return max(storage.decode(v["in"], degree)) < p

        def decoded(v: Values) -> Row:
            return storage.decode(v["in"] if is_valid(v) else 0, degree)

        usual = storage.uniform(self._random, degree)
        rows = [usual, ZERO[:degree], (largest,) * degree, (p - 1,) * degree]
        rows += [(*usual[:i], p, *usual[i + 1 :]) for i in range(degree)]
        decoder = storage.operation(
            f"fp{degree}_from_bytes",
            (self._r, byte_string("in", size)),
            first_fault(returns(is_valid), storage.gives(decoded)),
            [{"in": storage.encode(x)} for x in rows],
            lambda random: {"in": storage.encode(storage.row(random, degree))},
            2 * degree,
        )
        yield replace(decoder, may_refuse=True)
        operands = byte_string("out", size, written=True), self._a
        yield self._make("to_bytes", operands, writes(lambda v: storage.encode(self._row(v["a"]))))

    def only_in_fp2(self) -> Iterator[Operation]:
        storage, fp2, p = self._storage, self._fp2, self._storage.p
        yield self._formula("half", "a", partial(self._field.scale, factor=(p + 1) // 2))

        def first_member(case: Values) -> Values:
            return {**case, "b": storage.split(case["b"], 1, 1)[0]}

        yield storage.operation(
            "fp2_mul_fp",
            (self._r, self._a, storage.given("b", 1, shrinks=True)),
            storage.gives(lambda v: [x * storage.value(v["b"]) for x in self._row(v["a"])]),
            [first_member(x) for x in self._corners],
            lambda random: first_member(self._draw(random)),
            2,
        )

        def is_odd(a: Row) -> bool:
            return bool((a[0] or a[1]) & 1)

        def is_square(v: Values) -> bool:
            real, imaginary = self._row(v["a"])
            return bool(gmpy2.jacobi(fp2.norm((real, imaginary)), p) >= 0)

        def even_root(v: Values) -> Row:
            real, imaginary = self._row(v["a"])
            root = fp2.sqrt((real, imaginary)) or (0, 0)
            return fp2.neg(root) if is_odd(root) else root

        def square(random: Random) -> Values:
            real, imaginary = storage.row(random, 2)
            return {"a": storage.pack(fp2.mul((real, imaginary), (real, imaginary)))}

        yield self._make("is_odd", (self._a,), returns(lambda v: is_odd(self._row(v["a"]))), 2)
        # xi is no square. beta is none in Fp, so its root is imaginary.
        xi, x = self._xi, (self._random.randrange(p), self._random.randrange(p))
        rows = [fp2.mul(x, x), (0, 0), fp2.mul(xi, fp2.mul(x, x)), (1, 0), (fp2.beta, 0), (0, 1)]
        corners = [{"a": storage.pack(row)} for row in (*rows, (-1, 0), xi, (4 * fp2.beta, 0))]
        make = partial(
            storage.operation,
            corners=corners,
            draw=lambda random: square(random) if random.getrandbits(1) else self._draw(random),
            tier="loop",
        )
        adicity = ((p - 1) & (1 - p)).bit_length()
        power = 2 * p.bit_length() + 4 * adicity * adicity.bit_length()
        yield make("fp2_is_square", (self._a,), returns(is_square), products=power)
        judge = first_fault(returns(is_square), storage.gives(even_root))
        root = make("fp2_sqrt", (self._r, self._a), judge, products=2 * power)
        yield replace(root, may_refuse=True)

    def only_in_fp12(self) -> Iterator[Operation]:
        storage, field = self._storage, self._field
        yield self._make("is_one", (self._a,), returns(lambda v: self._row(v["a"]) == ONE))
        for n in _FROBENIUS_POWERS:
            map_ = self._formula("frobenius", "a", partial(field.frobenius, times=n), 15 * (n % 12))
            operands = (*map_.operands, Length("n", n))
            yield replace(map_, operands=operands, tier="loop", corners=4)

        def member(row: Row) -> Values:
            a = easy_power(field, field.from_tower(row))
            return {"a": storage.pack(field.to_tower(ONE if a == ZERO else a))}

        yield storage.operation(
            "fp12_cyclotomic_sqr",
            (self._r, replace(self._a, shrinks=False)),
            self._formula("sqr", "a", lambda a: field.mul(a, a)).judge,
            [member(storage.uniform(self._random, 12)), member(ONE)],
            lambda random: member(storage.row(random, 12)),
            18,
        )


def easy_power(field: Fp12, a: Polynomial) -> Polynomial:
    """Return a^((p^6 - 1)(p^2 + 1)), which is in the cyclotomic subgroup unless a is 0."""
    unitary = field.mul(field.frobenius(a, 6), field.inv(a))
    return field.mul(field.frobenius(unitary, 2), unitary)


def fp2_operations(
    fp2: Fp2, storage: Storage, random: Random, xi: Pair | None = None
) -> list[Operation]:
    """Any xi will do for the reference, so a folder without a tower need not have one."""
    size, candidates = fp2.p**2 - 1, ((x, y) for y in itertools.count(1) for x in range(fp2.p))
    xi = xi or next(x for x in candidates if all(fp2.pow(x, size // n) != (1, 0) for n in (2, 3)))
    level = _Level(fp2, xi, storage, 2, random)
    return [*level.housekeeping(), *level.arithmetic(), *level.only_in_fp2()]


def tower_operations(curve: PairingCurve, storage: Storage, random: Random) -> list[Operation]:
    fp6, fp12 = (_Level(curve.fp2, curve.xi, storage, degree, random) for degree in (6, 12))
    return [
        *fp2_operations(curve.fp2, storage, random, curve.xi),
        *fp6.arithmetic(),
        *fp12.housekeeping(),
        *fp12.arithmetic(),
        *fp12.only_in_fp12(),
    ]
