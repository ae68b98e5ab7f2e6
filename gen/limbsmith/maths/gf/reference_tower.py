"""The towers of the eta-T pairing over GF(q), as polynomials in u and v.

GF(q^4) has u^2 = u + 1 and v^2 = v + u. GF(q^6) has u^3 = u + 1 and v^2 = -1.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product

from limbsmith.maths.gf.reference import Gf
from limbsmith.spec.gf_ring import Planes

Gfk = tuple[Planes, ...]  # the coefficients of 1, u, (u^2,) v, uv (and u^2 v)


@dataclass(frozen=True)
class Tower:
    gf: Gf

    @cached_property
    def one(self) -> Gfk:
        return self._sum_of(0)

    def mul(self, a: Gfk, b: Gfk) -> Gfk:
        gf, p = self.gf, self.gf.p
        rows = [[gf.zero] * (2 * p) for _ in range(3)]  # by the powers of v, and then of u
        for (i, x), (j, y) in product(enumerate(a), enumerate(b)):
            if gf.zero not in (x, y):
                row, at = rows[i // p + j // p], i % p + j % p
                row[at] = gf.add(row[at], x if y == gf.one else gf.product(x, y))
        low, high, top = rows
        for at, x in enumerate(top[:-1]):
            if p == 2:
                high[at], low[at + 1] = gf.add(high[at], x), gf.add(low[at + 1], x)
            else:
                low[at] = gf.sub(low[at], x)
        for row, at in product((low, high), range(2 * p - 1, p - 1, -1)):  # u^p = u + 1
            for lower in (at - p, at - p + 1):
                row[lower] = gf.add(row[lower], row[at])
        return tuple(map(gf.reduce, (*low[:p], *high[:p])))

    def pow(self, a: Gfk, exponent: int) -> Gfk:
        result = self.one
        for bit in f"{exponent:b}":
            result = self.mul(result, result)
            result = self.mul(result, a) if bit == "1" else result
        return result

    def frobenius(self, a: Gfk) -> Gfk:
        """Return a^p."""
        return self._combined(tuple(map(self.gf.frobenius, a)), self._basis_to_the_p)

    def pow_q(self, a: Gfk) -> Gfk:
        """The basis lies in GF(p^k), so only m modulo k matters to it."""
        for _ in range(self.gf.m % len(a)):
            a = self._combined(a, self._basis_to_the_p)
        return a

    def conj(self, a: Gfk) -> Gfk:
        """Return a^(q^(k/2))."""
        for _ in range(self.gf.p):
            a = self.pow_q(a)
        return a

    def inv(self, a: Gfk) -> Gfk:
        """Return 0 for 0. The product of all k conjugates lies in GF(q)."""
        others, image = self.one, a
        for _ in a[1:]:
            image = self.pow_q(image)
            others = self.mul(others, image)
        scale = self.gf.inv(self.mul(a, others)[0])
        return tuple(self.gf.mul(x, scale) for x in others)

    def _sum_of(self, *places: int) -> Gfk:
        return tuple(self.gf.one if i in places else self.gf.zero for i in range(2 * self.gf.p))

    @cached_property
    def _basis_to_the_p(self) -> list[Gfk]:
        return [self.pow(self._sum_of(i), self.gf.p) for i in range(2 * self.gf.p)]

    def _combined(self, coefficients: Gfk, basis: list[Gfk]) -> Gfk:
        """Each coordinate of the basis is 0, 1 or -1."""
        gf, total = self.gf, self._sum_of()
        for x, element in zip(coefficients, basis, strict=True):
            signed = (c if c == gf.zero else x if c == gf.one else gf.neg(x) for c in element)
            total = tuple(map(gf.add, total, signed))
        return total
