"""Every way to a pairing, in the checking build on small curves, beside the reference pairing."""

import ctypes
import random
import re
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from limbsmith.maths.pairing.reference import exact_pairing
from limbsmith.maths.pairing.reference_fp12 import ONE
from runtime.small_curves import SHAPES, library_of

LOOPS = ("miller_loop", "miller_loop_affine", "miller_loop_projective")


class Pairings:
    """A pair (a, b) stands for the points [a] g1 and [b] g2."""

    def __init__(self, library):
        curve, self.field = library.curve, library.fp12
        self.library, self.r, u = library, curve.r, curve.u
        self.power = 2 * u * (6 * u**2 + 3 * u + 1) if curve.family == "bn" else 3
        self._base = self.field.from_tower(exact_pairing(curve, curve.g1, curve.g2))
        self._lines, self.group = (self._macro(x) for x in ("MILLER_LINES", "PAIRS_ON_STACK"))

    def _macro(self, name):
        headers = (self.library.folder / x for x in ("x.h", "x_pairing_constants.h"))
        return int(
            re.search(rf"#define X_{name} (\d+)", "".join(x.read_text() for x in headers))[1]
        )

    def expected(self, pairs, power=None):
        exponent = sum(a * b for a, b in pairs) * (power or self.power)
        return self.field.pow(self._base, exponent % self.r)

    def points(self, pairs):
        """No points are a null pointer."""
        return [
            group.struct(*(group.times(x[i] % self.r, group.generator) for x in pairs)) or None
            for i, group in enumerate((self.library.g1, self.library.g2))
        ]

    def prepared(self, q, n):
        tables = self.library.host.junk(4 * self._lines * n)
        for i in range(n):
            table, point = (ctypes.byref(x, i * len(x) // n) for x in (tables, q))
            self.library.call("g2_prepare", table, point)
        return tables or None

    def stored(self, value):
        return self.library.host.elements(*self.field.to_tower(value))

    def run_many(self, function, results, *arguments):
        """Neither the inputs nor what follows the results may change."""
        host, inputs = self.library.host, [x for x in arguments[:2] if x]
        r, before = host.junk(12 * results + 1), [x.raw for x in inputs]
        self.library.call(function, r, *arguments)
        assert r.raw[-host.size :] == host.junk().raw and [x.raw for x in inputs] == before
        r[-host.size :] = bytes(host.size)
        values = host.values(r)
        return [self.field.from_tower(values[12 * i :][:12]) for i in range(results)]

    def run(self, function, *arguments):
        return self.run_many(function, 1, *arguments)[0]

    def assert_all_ways_agree(self, pairs):
        n, (p, q), product = len(pairs), self.points(pairs), self.expected(pairs)
        tables, each = self.prepared(q, n), [self.expected([x]) for x in pairs]
        scratch = self.library.host.junk(14 * n) or None

        assert self.run("pairing_product", p, q, n) == product
        assert self.run("pairing_product_with", p, q, n, scratch) == product
        assert self.run("pairing_product_prepared", p, tables, n) == product
        assert self.run_many("pairing_batch", n, p, q, n) == each
        assert self.run_many("pairing_batch_with", n, p, q, n, scratch) == each
        for loop, second in (*((x, q) for x in LOOPS), ("miller_loop_prepared", tables)):
            assert self.run("final_exp", self.stored(self.run(loop, p, second, n))) == product, loop
        if n == 1:
            assert self.run("pairing", p, q) == self.run("pairing_prepared", p, tables) == product
            assert self.run("pairing_exact", p, q) == self.expected(pairs, 1)


_pairings = cache(Pairings)


@pytest.fixture(params=SHAPES, scope="module")
def pairings(request):
    return _pairings(library_of(request.param, request))


@settings(max_examples=6)
@given(data=st.data())
def test_it_is_bilinear_and_not_degenerate(pairings, data):
    a, b = (data.draw(st.integers(1, pairings.r - 1)) for _ in "ab")
    p, q = pairings.points([(a, b)])
    assert pairings.run("pairing", p, q) == pairings.expected([(a, b)]) != ONE
    assert pairings.run("pairing_exact", p, q) == pairings.expected([(a, b)], 1)


@pytest.mark.parametrize(
    "pairs",
    [
        [],
        [(5, 7)],
        [(0, 3)],
        [(3, 0)],
        [(0, 0)],
        [(2, 3), (0, 3)],
        [(2, 0), (2, 3), (0, 0)],
        [(2, 3), (-2, 3)],  # the final exponentiation meets 1
        [(2, 3), (2, -3), (2, 3), (2, 3)],
    ],
    ids=str,
)
def test_all_ways_agree_on_infinity_and_on_pairs_that_cancel(pairings, pairs):
    pairings.assert_all_ways_agree(pairs)


@pytest.mark.parametrize("name", ["p_37", "exact_sums", "usual", "imaginary_xi"])
def test_all_ways_agree_across_the_groups_on_the_stack(name, request):
    pairings, rng = _pairings(library_of(name, request)), random.Random(1)
    size = pairings.group
    for n in (size, size + 1, 2 * size + 1) if size < 10 else (size + 1,):
        pairs = [(rng.randrange(1, 99), rng.randrange(1, 99)) for _ in range(n)]
        pairs[size - 1] = 1, 0
        pairings.assert_all_ways_agree(pairs)


def test_each_final_exponentiation_is_a_plain_power(pairings):
    field, curve, rng = pairings.field, pairings.library.curve, random.Random(2)
    top = -pow(pairings.library.host.field.factor, -1, curve.p)
    anywhere, in_fp6 = ([rng.randrange(1, curve.p) for _ in range(n)] for n in (12, 6))
    powers = {"_exact": 1, "": pairings.power, "_low_memory": pairings.power}

    for f in map(field.from_tower, ([1], in_fp6, anywhere, [top] * 12)):
        exact = field.pow(f, (curve.p**12 - 1) // curve.r)
        for suffix, power in powers.items():
            values = pairings.library.result(
                f"final_exp{suffix}", pairings.library.host.values, pairings.stored(f)
            )
            assert field.from_tower(values) == field.pow(exact, power % curve.r), suffix


def test_the_self_test_passes(pairings):
    assert pairings.library.call("selftest")
