"""What a contract of a binary field says, worked out on forms from f alone."""

from collections.abc import Mapping, Sequence
from itertools import zip_longest

from limbsmith.ir.contract import Range
from limbsmith.ir.gf_contracts import PolynomialOutput
from limbsmith.maths.gf.layout import Terms
from limbsmith.proof.failure import Unproved
from limbsmith.proof.gf.bits import Bits
from limbsmith.proof.gf.products import Products, Row


def coefficients(bound: Range) -> int:
    return bound.below.bit_length() - 1


def within(products: Products, x: Bits, bound: Range, name: str) -> Row:
    """Return the coefficients of a polynomial, having shown that the others are 0."""
    if x.unknown:
        raise Unproved(
            f"coefficient {_lowest(x.unknown)} of {name} may depend on a carry, on another lane,"
            " or on a product of three bits"
        )
    count = coefficients(bound)
    if stray := products.nonzero(x.row[count:]):
        raise Unproved(f"the unused bit {count + _lowest(stray)} of {name} is not always 0")
    return x.row[:count]


def value_of(
    products: Products, output: PolynomialOutput, inputs: Mapping[str, Row], f: Terms
) -> Row:
    total: Row = ()
    for sign, names in output.value:
        term = _product(products, [inputs[name] for name in names])
        total = _sum(total, term) if sign % 2 else total
    return _reduced(total, f) if output.reduced else total


def check_output(
    products: Products, output: PolynomialOutput, inputs: Mapping[str, Row], f: Terms, result: Row
) -> None:
    if output.power != 1:
        result = _reduced(_product(products, [result] * output.power), f)
    if wrong := products.nonzero(_sum(result, value_of(products, output, inputs, f))):
        power = f"^{output.power} mod f" * (output.power != 1)
        raise Unproved(
            f"coefficient {_lowest(wrong)} of {output.name}{power} is not what the contract says"
        )


def _product(products: Products, factors: Sequence[Row]) -> Row:
    total = factors[0]
    for factor in factors[1:]:
        product = products.multiply(total, factor)
        if product is None:
            raise Unproved("a product has a factor that is not linear in the inputs")
        total = product
    return total


def _sum(x: Row, y: Row) -> Row:
    return tuple(a ^ b for a, b in zip_longest(x, y, fillvalue=0))


def _reduced(x: Row, f: Terms) -> Row:
    """Long division, a coefficient at a time."""
    (m, _), *lower = f
    row = list(x)
    while len(row) > m:
        top = row.pop()
        for exponent, _ in lower:
            row[len(row) - m + exponent] ^= top
    return tuple(row)


def _lowest(mask: int) -> int:
    return (mask & -mask).bit_length() - 1
