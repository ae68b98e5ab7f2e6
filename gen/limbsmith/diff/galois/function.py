"""A function of GF(2^m) or GF(3^m), and what Python says that it must give."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from limbsmith.diff.galois.encoding import GfEncoding
from limbsmith.diff.subject import Case, Function
from limbsmith.maths.gf.layout import Planes, Terms
from limbsmith.maths.gf.reference import Gf, reference_gf
from limbsmith.spec.gf_ring import product


class GfOp(NamedTuple):
    operands: str  # a letter for each
    formula: str
    compute: Callable[..., Planes]  # takes the field and the elements; it need not reduce
    exact: bool = False  # of polynomials, not of residues
    only_for: int = 0  # a characteristic


GF_OPS: Mapping[str, GfOp] = {
    "add": GfOp("ab", "a + b", Gf.add),
    "sub": GfOp("ab", "a - b", Gf.sub),
    "neg": GfOp("a", "-a", Gf.neg),
    "mul": GfOp("ab", "a * b", Gf.product),
    "sqr": GfOp("a", "a^2", lambda _, a: product(a, a)),
    "cube": GfOp("a", "a^3", lambda gf, a: product(gf.mul(a, a), a)),
    "sqrt": GfOp("a", "a^(1/2)", Gf.root, only_for=2),
    "cbrt": GfOp("a", "a^(1/3)", Gf.root, only_for=3),
    "inv": GfOp("a", "1 / a", Gf.inv),
    "convert": GfOp("a", "a", lambda _, a: a),
    "reduce": GfOp("a", "a mod f", lambda _, a: a),  # the same, but its input is wide by default
    "mul_wide": GfOp("ab", "a * b", Gf.product, exact=True),
    "sqr_wide": GfOp("a", "a^2", lambda _, a: product(a, a), exact=True),
    "add_wide": GfOp("ab", "a + b", Gf.add, exact=True),
    "sub_wide": GfOp("ab", "a - b", Gf.sub, exact=True),
}


def ops_for(p: int) -> list[str]:
    return [name for name, op in GF_OPS.items() if op.only_for in (0, p)]


@cache
def power_of_x(gf: Gf, exponent: int) -> Planes:
    return gf.pow(gf.x if exponent >= 0 else gf.inv(gf.x), abs(exponent))


@dataclass(frozen=True)
class GfFunction(Function):
    """`p` is the characteristic, and `op` a key of GF_OPS."""

    inputs: tuple[GfEncoding, ...]
    result: GfEncoding
    terms: Terms = field(kw_only=True)

    @property
    def gf(self) -> Gf:
        return reference_gf(self.p, self.terms)

    @property
    def field_key(self) -> str:
        return f"{self.p} {self.terms}"

    @property
    def is_lazy(self) -> bool:
        """Whether more than one result is right."""
        return not GF_OPS[self.op].exact and self.result.shape.coefficients > self.gf.m

    def lanes(self, case: Case) -> list[Sequence[Planes]]:
        """Return the stored polynomials of each lane."""
        operands = map(GfEncoding.polynomials, self.inputs, self.operands(case))
        return list(zip(*operands, strict=True))

    def _shifted(self, a: Planes, shift: int) -> Planes:
        a = self.gf.reduce(a)
        return self.gf.mul(a, power_of_x(self.gf, shift)) if shift else a

    def _wanted(self, case: Case) -> list[Planes]:
        op, gf = GF_OPS[self.op], self.gf
        if op.exact:
            return [op.compute(gf, *x) for x in self.lanes(case)]
        shifts = [-x.shape.shift for x in self.inputs]
        results = (op.compute(gf, *map(self._shifted, x, shifts)) for x in self.lanes(case))
        return [self._shifted(x, self.result.shape.shift) for x in results]

    def expected(self, case: Case) -> int:
        return self.result.number(self.result.stored(self._wanted(case)))

    def wrong(self, case: Case, stored: bytes) -> Literal["result", "range"] | None:
        got = self.result.polynomials(stored)
        if (got if GF_OPS[self.op].exact else list(map(self.gf.reduce, got))) != self._wanted(case):
            return "result"
        return None if self.result.admits(stored) else "range"
