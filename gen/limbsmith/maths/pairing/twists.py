"""Which of the six curves y^2 = x^3 + b has a given order, by one power and no points.

Over a field of q elements and characteristic p = 1 mod 3, the trace of y^2 = x^3 + b is that of
y^2 = x^3 + 1 times b^((q - 1) / 6), mod p: both are the coefficient of x^(q - 1) in the right-hand
side to the power (q - 1) / 2. The six traces differ mod p, so the test is exact for the tiniest p.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from math import isqrt

import gmpy2

from limbsmith.maths.fp2 import Fp2, Pair
from limbsmith.maths.roots import is_square


@dataclass(frozen=True)
class Twists:
    """The curves over Fp and Fp2 that a BN or BLS12 parameter allows, and the default of each."""

    family: str
    u: int
    p: int
    r: int

    @property
    def trace(self) -> int:
        return 6 * self.u**2 + 1 if self.family == "bn" else self.u + 1

    @property
    def h1(self) -> int:
        """The cofactor of G1 in E(Fp)."""
        return (self.p + 1 - self.trace) // self.r

    @property
    def h2(self) -> int:
        """The cofactor of G2 in the twist over Fp2."""
        if self.family == "bn":
            return self.p - 1 + self.trace
        u = self.u
        return (u**8 - 4 * u**7 + 5 * u**6 - 4 * u**4 + 6 * u**3 - 4 * u**2 - 4 * u + 13) // 9

    @property
    def loop_count(self) -> int:
        return 6 * self.u + 2 if self.family == "bn" else self.u

    def is_curve(self, b: int) -> bool:
        """Whether y^2 = x^3 + b has h1 r points over Fp."""
        return (self._unit_trace * self._character(b) - self.trace) % self.p == 0

    def twist_of(self, b: int, beta: int, xi: Pair) -> str | None:
        """Return the type of the twist that has h2 r points; None if xi is a square or a cube."""
        p = self.p
        # Over Fp2, a^((p^2 - 1) / 6) is the character of a's norm.
        root = self._character(Fp2(p, beta).norm(xi))
        if (root * root - root + 1) % p:  # not a primitive sixth root of unity
            return None
        m_trace = self._unit_trace**2 * self._character(b * b) * root
        return "M" if (m_trace - 1 + self.h2 * self.r) % p == 0 else "D"

    def default_b(self) -> int:
        return next(filter(self.is_curve, count(1)))

    def default_beta(self) -> int:
        return next(beta for beta in count(-1, -1) if not is_square(beta, self.p))

    def default_xi(self, b: int, beta: int, twist: str | None = None) -> Pair:
        """Return the first of i, 1 + i, 2 + i, ... that gives this twist, or else either."""
        wanted = (twist,) if twist else ("D", "M")
        return next(xi for xi in elements(self.p, self.p) if self.twist_of(b, beta, xi) in wanted)

    def _character(self, a: int) -> int:
        return int(gmpy2.powmod(a, (self.p - 1) // 6, self.p))

    @cached_property
    def _unit_trace(self) -> int:
        """The trace of y^2 = x^3 + 1, which alone of the six has points of order 2 and 3."""
        t = self.trace
        f = isqrt((4 * self.p - t * t) // 3)
        traces = (sign * s for s in (t, (t + 3 * f) // 2, (t - 3 * f) // 2) for sign in (1, -1))
        return next(s for s in traces if (self.p + 1 - s) % 6 == 0)


def elements(p: int, first: int) -> Iterator[Pair]:
    """Yield each c0 + c1 i in the order of c0 + c1 p, from that number on."""
    return ((n % p, n // p) for n in range(first, p * p))
