"""Lists of two numbers: a point's coordinates, or an element of Fp2."""

from limbsmith.spec.curve import Pair
from limbsmith.spec.document.nodes import Value
from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.numbers import number_in


def two_items(value: Value, form: str) -> tuple[Value, Value]:
    items = value.items()
    if len(items) != 2:
        found = f"{len(items)} value{'s' * (len(items) != 1)}"
        raise value.error(f"expected {form}, but found {found} where a list of two belongs.")
    return items[0], items[1]


def coordinates(value: Value, p: int, form: str) -> Pair:
    first, second = (number_in(item) for item in two_items(value, form))
    if max(abs(first), abs(second)) >= p:
        raise value.error(
            f"a coordinate is not below p, which is {describe_prime(p)}.\n"
            f"  Reduced mod p, the pair is [{first % p:#x}, {second % p:#x}]."
        )
    return first % p, second % p
