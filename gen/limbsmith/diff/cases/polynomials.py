"""What a function computes, in terms of the stored numbers."""

from limbsmith.diff.operations import OPS
from limbsmith.diff.subject import Function
from limbsmith.ir.contract import SumOfProducts


def stored_polynomial(function: Function) -> SumOfProducts | None:
    """Return the result's number as a polynomial in a and b, or None for an inversion.

    Unless the operation is exact, that holds modulo p, and each coefficient is the nearest to 0.
    """
    op, p = OPS[function.op], function.p
    if function.op == "inv":
        return None
    # The coefficients follow from a few values.
    if len(op.operands) == 2:
        a, b, both = (op.compute(p, *x) for x in ((1, 0), (0, 1), (1, 1)))
        terms = {("a",): a, ("b",): b, ("a", "b"): both - a - b}
    else:
        square = (op.compute(p, 2) - 2 * op.compute(p, 1)) // 2
        terms = {("a",): op.compute(p, 1) - square, ("a", "a"): square}
    factors = dict(zip(op.operands, (x.factor for x in function.inputs), strict=True))

    def stored(coefficient: int, names: tuple[str, ...]) -> int:
        for name in names:
            coefficient *= pow(factors[name], -1, p)
        return (coefficient * function.result.factor + p // 2) % p - p // 2

    return tuple((c if op.exact else stored(c, names), names) for names, c in terms.items() if c)
