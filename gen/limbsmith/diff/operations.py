"""What a function under test may be said to compute."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Op(NamedTuple):
    operands: str  # a letter for each
    formula: str
    compute: Callable[..., int]  # takes p and the elements; the result need not be reduced
    exact: bool = False  # of integers, not of residues


OPS: Mapping[str, Op] = {
    "add": Op("ab", "a + b", lambda _, a, b: a + b),
    "sub": Op("ab", "a - b", lambda _, a, b: a - b),
    "neg": Op("a", "-a", lambda _, a: -a),
    "mul": Op("ab", "a * b", lambda _, a, b: a * b),
    "sqr": Op("a", "a * a", lambda _, a: a * a),
    "double": Op("a", "a + a", lambda _, a: 2 * a),
    "half": Op("a", "a / 2", lambda p, a: a * (p + 1) // 2),
    "inv": Op("a", "1 / a", lambda p, a: a and pow(a, -1, p)),
    # Between two encodings: a reduction, a carry chain, bytes to limbs, into Montgomery form.
    "convert": Op("a", "a", lambda _, a: a),
    "mul_wide": Op("ab", "a * b", lambda _, a, b: a * b, exact=True),
    "sqr_wide": Op("a", "a * a", lambda _, a: a * a, exact=True),
}
