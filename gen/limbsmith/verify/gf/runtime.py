"""What each function of a binary or ternary field's runtime must give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from limbsmith.emit.manifest import Manifest
from limbsmith.maths.gf.layout import GaloisField, Planes
from limbsmith.maths.gf.reference import Gf
from limbsmith.verify.gf.patterns import Patterns
from limbsmith.verify.gf.storage import Draw, Form, GfStorage
from limbsmith.verify.judges import first_fault, returns, writes
from limbsmith.verify.operation import Length, Operation, Scalar, Tier, Values, byte_string

TIMED_BATCH = 32  # a multiple of every count of lanes
_BEYOND_A_GROUP = 33  # in place, inversion takes a batch in groups


def decoded(gf: Gf, string: int, members: int = 1) -> tuple[Planes, ...] | None:
    """Return the elements of a big-endian string, or None if one of them is to be refused."""
    bits = 8 * gf.bytes
    try:
        return tuple(gf.from_int(string >> bits * i & (1 << bits) - 1) for i in range(members))[
            ::-1
        ]
    except ValueError:
        return None


def encoded(gf: Gf, row: Sequence[Planes]) -> int:
    return sum(gf.to_int(x) << 8 * gf.bytes * i for i, x in enumerate(reversed(row)))


def flaws(gf: Gf) -> list[int]:
    """Return the bits that make any element's bytes wrong: each stray one, and digits 3."""
    used = gf.m * (gf.p - 1)
    places = dict.fromkeys((0, gf.m - 1, 31, 32, 63, 64, gf.m // 2)) if gf.p == 3 else {}
    return [1 << at for at in range(used, 8 * gf.bytes)] + [3 << 2 * i for i in places if i < gf.m]


def batch_counts(manifest: Manifest) -> list[int]:
    lanes = manifest.lanes_field.lanes if manifest.lanes_field else 1
    return sorted({0, 1, lanes - 1, lanes, lanes + 1, 2 * lanes + 1})


class _Runtime:
    def __init__(self, manifest: Manifest) -> None:
        self._manifest, self._storage = manifest, GfStorage(manifest)
        self._gf, self._form = self._storage.gf, self._storage.form

    def operations(self, counts: Sequence[int], more: Sequence[int] = ()) -> Iterator[Operation]:
        """`counts` are the lengths of batches, and an inversion gets `more`."""
        gf, storage, lanes = self._gf, self._storage, self._manifest.lanes_field
        yield from conversions(storage, "gf", 1)
        yield from self._comparisons()
        for field in filter(None, (storage.field, lanes)):
            yield from self._arithmetic(Form(field))
        if lanes:
            yield from self._moves(lanes, counts if more else [lanes.lanes])
        frobenius, root = ("sqr", "sqrt") if gf.p == 2 else ("cube", "cbrt")
        for n in counts:
            mapped = partial(self._mapped, self._form, n=n)
            yield mapped("add_batch", "ab", gf.add, n // 8)
            yield mapped("mul_batch", "ab", gf.mul, n)
            yield mapped(f"{frobenius}_batch", "a", gf.frobenius, n)
            yield mapped(f"{root}_batch", "a", gf.root, n)
        for n in (*counts, *more):
            products = (1 + n // 4) * storage.inversion + 4 * n
            yield self._mapped(self._form, "inv_batch", "a", gf.inv, products, n)
        true = returns(lambda _: True)
        yield storage.operation("cpu_supported", (), true, (), lambda _: {}, 0)
        test = storage.operation("selftest", (), true, (), lambda _: {}, 8 * storage.inversion)
        yield replace(test, tier="power", constant_time=False)

    def _rows(self, form: Form, names: str, count: int = 1) -> tuple[list[Draw], Draw]:
        """Return the corners and the draw for operands that are rows of elements."""
        gf, length = self._gf, count * form.field.lanes

        def of(element: Callable[[Patterns], Planes]) -> Draw:
            return lambda x: {y: form.pack([element(x) for _ in range(length)]) for y in names}

        def mixed(patterns: Patterns) -> Planes:
            kinds = (patterns.element, patterns.element, lambda: patterns.invertible()[1])
            return gf.zero if patterns.random.random() < 0.15 else patterns.random.choice(kinds)()

        def corner(patterns: Patterns) -> Planes:
            return patterns.random.choice(patterns.corners(gf.m))

        firsts = (lambda x: x.uniform(gf.m), lambda _: gf.zero, mixed, lambda _: gf.one, corner)
        return list(map(of, firsts)), of(mixed)

    def _mapped(
        self,
        form: Form,
        verb: str,
        names: str,
        compute: Callable[..., Planes],
        products: int,
        n: int | None = None,
    ) -> Operation:
        """A function of each element alone: of one, of each lane, or of each of n."""
        count = 1 if n is None else n
        operands = form.result("r", count, "gf"), *(form.given(x, count, "gf") for x in names)
        lengths = () if n is None else (Length("n", n),)
        judge = form.gives(lambda v: list(map(compute, *(form.unpack(v[x], count) for x in names))))
        tier: Tier = "loop" if n is not None or verb == "inv" else "conversion"
        name, (corners, draw) = f"{form.field.stem}_{verb}", self._rows(form, names, count)
        return self._storage.operation(
            name, (*operands, *lengths), judge, corners, draw, products * form.field.lanes, tier
        )

    def _arithmetic(self, form: Form) -> Iterator[Operation]:
        gf, field = self._gf, form.field

        def constant(name: str, value: Planes) -> Operation:
            judge, name = form.gives(lambda _: [value] * field.lanes), f"{field.stem}_{name}"
            return self._storage.operation(name, [form.result("r")], judge, (), lambda _: {}, 0)

        yield from (constant("zero", gf.zero), constant("one", gf.one))
        if gf.p == 3:
            yield self._mapped(form, "sqr", "a", lambda a: gf.mul(a, a), 1)
        yield self._mapped(form, "inv", "a", gf.inv, self._storage.inversion)

    def _comparisons(self) -> Iterator[Operation]:
        gf, form, make = self._gf, self._form, self._storage.operation
        a, b = (form.given(x, kind="gf") for x in "ab")
        corners, draw = self._rows(form, "ab")
        yield equality(self._storage, "gf", 1)
        terms = [{"a": form.pack([x])} for x in monomials(self._storage.field)]
        judge = returns(lambda v: v["a"] == 0)
        yield make("gf_is_zero", [a], judge, [*corners, *terms], draw, 0)

        operands = form.result("r", kind="gf"), a, b, Scalar("c", 2)
        chosen = form.gives(lambda v: form.unpack(v["b" if v["c"] else "a"]))

        def with_flag(c: int) -> Draw:
            return lambda x: {y: form.pack([x.uniform(gf.m)]) for y in "ab"} | {"c": c}

        def any_flag(patterns: Patterns) -> Values:
            return {**draw(patterns), "c": patterns.random.getrandbits(1)}

        yield make("gf_select", operands, chosen, [with_flag(0), with_flag(1)], any_flag, 0)

    def _moves(self, lanes: GaloisField, counts: Sequence[int]) -> Iterator[Operation]:
        """A count above the lanes' must touch no more elements than there are lanes."""
        single, vector, make = self._form, Form(lanes), self._storage.operation

        def moves(n: int, used: int) -> Iterator[Operation]:
            zeros, length = [self._gf.zero] * (lanes.lanes - used), Length("n", n)
            judge = vector.gives(lambda v: single.unpack(v["a"], used) + zeros)
            operands = vector.result("r"), single.given("a", used), length
            yield make("gfv_pack", operands, judge, *self._rows(single, "a", used), 1)
            judge = single.gives(lambda v: vector.unpack(v["a"])[:used])
            operands = single.result("r", used), vector.given("a"), length
            yield make("gfv_unpack", operands, judge, *self._rows(vector, "a"), 1)

        for n in counts:
            yield from moves(n, min(n, lanes.lanes))


def monomials(field: GaloisField) -> list[Planes]:
    """Return a term in each limb, of either sign by turns, and the highest one."""
    places = [*range(0, field.m, field.word_bits - 1), field.m - 1]
    return [(1 << at, i % 2 << at)[: field.planes] for i, at in enumerate(places)]


def equality(storage: GfStorage, type: str, members: int) -> Operation:
    """Most cases differ in one coefficient, which may be by its sign alone."""
    gf, form = storage.gf, storage.form

    def apart(term: Planes | None, patterns: Patterns) -> Values:
        a = [patterns.element() for _ in range(members)]
        b, i = list(a), patterns.random.randrange(members)
        b[i] = patterns.relative(a[i], gf.m) if term is None else gf.add(a[i], term)
        return {"a": form.pack(a), "b": form.pack(b)}

    corners = [partial(apart, x) for x in (gf.zero, *monomials(storage.field))]
    operands = [form.given(x, members, type) for x in "ab"]
    judge = returns(lambda v: v["a"] == v["b"])
    return storage.operation(f"{type}_equal", operands, judge, corners, partial(apart, None), 1)


def conversions(storage: GfStorage, type: str, members: int) -> Iterator[Operation]:
    """Yield _from_bytes and _to_bytes, for a type that is a row of elements."""
    gf, form, size = storage.gf, storage.form, members * storage.gf.bytes

    def valid(patterns: Patterns) -> Values:
        row = [patterns.element() for _ in range(members)]
        return {"in": encoded(gf, row), "a": form.pack(row)}

    def flawed(bits: int, patterns: Patterns) -> Values:
        member = patterns.random.randrange(members)
        return {"in": valid(patterns)["in"] | bits << 8 * gf.bytes * member}

    def either(patterns: Patterns) -> Values:
        three = [3 << 2 * patterns.random.randrange(gf.m)] * 4 * (gf.p == 3)
        bits = patterns.random.choice([0, *flaws(gf), *three])
        return flawed(bits * patterns.random.getrandbits(1), patterns)

    rows = ([x] * members for x in (gf.zero, gf.from_int((1 << gf.m) - 1 if gf.p == 2 else 2)))
    firsts: list[Values | Draw] = [
        valid,
        *({"in": encoded(gf, x), "a": form.pack(x)} for x in rows),
    ]
    wrong: list[Values | Draw] = [{"in": (1 << 8 * size) - 1}]
    wrong += (partial(flawed, x) for x in flaws(gf))
    judge = first_fault(
        returns(lambda v: decoded(gf, v["in"], members) is not None),
        form.gives(lambda v: decoded(gf, v["in"], members) or [gf.zero] * members),
    )
    operands = form.result("r", members), byte_string("in", size)
    products = 2 * members
    reader = storage.operation(
        f"{type}_from_bytes", operands, judge, firsts + wrong, either, products
    )
    yield replace(reader, may_refuse=True)
    operands = byte_string("out", size, written=True), form.given("a", members)
    judge = writes(lambda v: encoded(gf, form.unpack(v["a"], members)))
    yield storage.operation(f"{type}_to_bytes", operands, judge, firsts, valid, products)


def gf_runtime_operations(manifest: Manifest) -> list[Operation]:
    return list(_Runtime(manifest).operations(batch_counts(manifest), [_BEYOND_A_GROUP]))


def gf_timed_operations(manifest: Manifest) -> list[Operation]:
    return list(_Runtime(manifest).operations([TIMED_BATCH]))
