"""What each function of the field runtime must give, in Python's integers."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from random import Random

import gmpy2

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.field import Field
from limbsmith.verify.gf.runtime import gf_runtime_operations, gf_timed_operations
from limbsmith.verify.operands.roots import root_mod_prime
from limbsmith.verify.operands.sources import field_edges
from limbsmith.verify.operation import (
    RETURNED,
    Buffer,
    Length,
    Operand,
    Operation,
    Scalar,
    Tier,
    Values,
    byte_string,
)

Expected = Callable[[Values], Values]

_LARGE_BITS = 1024


def _compare(expected: Expected, inputs: Values, outputs: Values) -> str | None:
    for name, wanted in expected(inputs).items():
        if outputs[name] != wanted:
            if name == RETURNED:
                return f"it returns {outputs[name]:#x}, not {wanted:d}"
            got = outputs[name]
            return f"the result is wrong\ngot    {name} = {got:#x}\nwanted {name} = {wanted:#x}"
    return None


class _Runtime:
    """Operands and results are stored limbs; `_value` and `Field.stored` convert."""

    def __init__(self, manifest: Manifest, field: Field) -> None:
        self._field, self._fields = field, len(manifest.fields)
        self._p, self._bits = field.p, field.p.bit_length()
        self._inverse_factor = pow(field.factor, -1, field.p)
        word = field.word_bits // 8
        self._a = Buffer("a", field.limbs * word, field.p, alignment=word, alias_class="fp")
        self._r = replace(self._a, name="r", below=None, written=True)
        self._inverts_by_power = manifest.profile == "small"
        # Products in a power of the size of p, and in the rounds of Tonelli and Shanks.
        adicity = ((field.p - 1) & (1 - field.p)).bit_length()
        self._power = 2 * self._bits + 50
        self._root = self._power + 4 * adicity * adicity.bit_length()

    def operations(self) -> Iterator[Operation]:
        yield from self._conversions()
        yield from self._inverses()
        yield from self._powers()
        yield from self._roots()
        if self._field.stem == "fp":
            yield from self._self_tests()

    def _self_tests(self) -> Iterator[Operation]:
        products = 3 * self._root * self._fields
        yield self._operation("cpu_supported", (), lambda _: {RETURNED: 1}, "conversion", 0)
        test = self._operation("selftest", (), lambda _: {RETURNED: 1}, "power", products)
        yield replace(test, constant_time=False)

    def _lengths(self, always: tuple[int, ...], more: tuple[int, ...]) -> list[int]:
        """The C is the same in every field, so a second one and a large one try fewer."""
        thorough = self._field.stem == "fp" and self._bits <= _LARGE_BITS
        return sorted({*always, *(more if thorough else ())})

    def _value(self, stored: int) -> int:
        return stored * self._inverse_factor % self._p

    def _operation(
        self,
        name: str,
        operands: tuple[Operand, ...],
        expected: Expected,
        tier: Tier,
        products: int,
        may_refuse: bool = False,
    ) -> Operation:
        work = (products + 1) * (2 * self._field.limbs**2 + 50)
        name, cases = self._field.own(name), partial(self._cases, operands)
        return Operation(name, operands, cases, partial(_compare, expected), work, tier, may_refuse)

    def _cases(self, operands: tuple[Operand, ...], random: Random) -> Iterator[Values]:
        """Edges in the stored limbs, in the value that they stand for, in its inverse and root."""
        p, stored, edges = self._p, self._field.stored, field_edges(self._field, random)
        one, uniform = stored(1), partial(random.randrange, p)
        # In this order, since a slow function gets few cases. Zero meets the exponent 0.
        firsts = [stored(uniform() ** 2), 0, self._non_square(random), one, p - one, p - 1, 1]
        draws: list[Callable[[], int]] = [
            lambda: edges.below(p),
            lambda: stored(edges.below(p)),
            lambda: stored(self._value(edges.below(p)) ** 2),
            lambda: self._inverse(edges.below(p)),
            lambda: stored(edges.below(p) ** 2),
            uniform,
        ]
        elements = itertools.chain(firsts, (draw() for draw in itertools.cycle(draws)))

        def choose(x: Buffer | Scalar, case: int) -> int:
            assert x.below is not None
            if isinstance(x, Buffer) and x.alias_class:
                zeros = 0.2 if x.count > 1 else 0
                values = [0 if random.random() < zeros else next(elements) for _ in range(x.count)]
                return sum(value << 8 * x.size * i for i, value in enumerate(values))
            corners = (random.randrange(x.below), 0, x.below - 1, p, p - 1, p + 1, 1)
            if case < len(corners):
                return corners[case] % x.below
            return edges.below(random.choice((x.below, min(p, x.below))))

        inputs = [x for x in operands if not isinstance(x, Length) and x.below is not None]
        for case in itertools.count():
            yield {x.name: choose(x, case) for x in inputs}

    def _non_square(self, random: Random) -> int:
        values = iter(partial(random.randrange, self._p), None)
        return self._field.stored(next(x for x in values if gmpy2.jacobi(x, self._p) == -1))

    def _inverse(self, stored: int) -> int:
        return stored and self._field.stored(int(gmpy2.invert(self._value(stored), self._p)))

    def _conversions(self) -> Iterator[Operation]:
        p, size, stored, r, a = self._p, self._field.bytes, self._field.stored, self._r, self._a
        make = partial(self._operation, tier="conversion", products=2)

        def decoded(v: Values) -> Values:
            return {RETURNED: v["in"] < p, "r": stored(v["in"]) if v["in"] < p else 0}

        yield make("fp_from_bytes", (r, byte_string("in", size)), decoded, may_refuse=True)
        yield make(
            "fp_to_bytes",
            (byte_string("out", size, written=True), a),
            lambda v: {"out": self._value(v["a"])},
        )
        yield make("fp_zero", (r,), lambda _: {"r": 0})
        yield make("fp_one", (r,), lambda _: {"r": stored(1)})
        yield make(
            "fp_from_u32",
            (r, Scalar("value", 1 << 32)),
            lambda v: {"r": stored(v["value"])},
        )
        yield make("fp_is_odd", (a,), lambda v: {RETURNED: self._value(v["a"]) & 1})
        for length in self._lengths(
            (size + 1, 2 * size), (0, 1, size - 1, size, a.size, 3 * a.size + 5)
        ):
            operands = r, byte_string("in", length), Length("len", length)
            products = 4 + 4 * length // size
            yield self._operation(
                "fp_reduce_bytes", operands, lambda v: {"r": stored(v["in"])}, "loop", products
            )

    def _inverses(self) -> Iterator[Operation]:
        tier: Tier = "power" if self._inverts_by_power else "loop"
        products = self._power if self._inverts_by_power else 40

        def inverses(a: Buffer, v: Values) -> Values:
            return {
                "r": sum(
                    self._inverse(x) << 8 * a.size * i for i, x in enumerate(a.numbers(v["a"]))
                )
            }

        yield self._operation(
            "fp_inv", (self._r, self._a), partial(inverses, self._a), tier, products
        )
        # In place, a batch is taken in groups of at most 16.
        for n in self._lengths((2, 17), (0, 1)):
            r, a = replace(self._r, count=n), replace(self._a, count=n)
            operands = r, a, Length("n", n)
            yield self._operation(
                "fp_inv_batch",
                operands,
                partial(inverses, a),
                tier,
                (1 + n // 4) * products + 4 * n,
            )

    def _powers(self) -> Iterator[Operation]:
        def power(v: Values) -> Values:
            return {
                "r": self._field.stored(int(gmpy2.powmod(self._value(v["a"]), v["k"], self._p)))
            }

        for name in ("fp_pow", "fp_pow_vartime"):
            for length in self._lengths((1, self._field.bytes), (0, 3)):
                operands = self._r, self._a, byte_string("k", length), Length("k_len", length)
                tier: Tier = "power" if length > 3 else "loop"
                operation = self._operation(name, operands, power, tier, 20 + 12 * length)
                yield replace(operation, constant_time=name == "fp_pow")

    def _roots(self) -> Iterator[Operation]:
        def is_square(v: Values) -> Values:
            return {RETURNED: gmpy2.jacobi(self._value(v["a"]), self._p) >= 0}

        def root(v: Values) -> Values:
            x = root_mod_prime(self._value(v["a"]), self._p)
            return {RETURNED: x is not None, "r": self._field.stored(-x if x and x & 1 else x or 0)}

        yield self._operation(
            "fp_sqrt", (self._r, self._a), root, "power", self._root, may_refuse=True
        )
        yield self._operation("fp_is_square", (self._a,), is_square, "power", self._power)


def runtime_operations(manifest: Manifest) -> list[Operation]:
    if manifest.gf:
        return gf_runtime_operations(manifest)
    return [x for field in manifest.fields for x in _Runtime(manifest, field).operations()]


def timed_operations(manifest: Manifest) -> list[Operation]:
    """Return each function once, at a usual length: a double-size string, a full exponent."""
    if manifest.gf:
        return gf_timed_operations(manifest)
    return [
        operation
        for field in manifest.fields
        for operation in _Runtime(manifest, field).operations()
        if all(x.value == _usual_lengths(field)[x.name] for x in operation.lengths)
    ]


def _usual_lengths(field: Field) -> dict[str, int]:
    return {"len": 2 * field.bytes, "k_len": field.bytes, "n": 17}
