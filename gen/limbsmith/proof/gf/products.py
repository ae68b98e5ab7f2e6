"""Polynomials over GF(2) of degree at most 2, in which products stay whole until the end.

A *form* is an integer with a bit for each variable that it sums. Variable 0 is the constant 1, the
input bits follow, and every later one is a coefficient of the product of two rows of linear forms.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce
from operator import or_, xor
from typing import NamedTuple

from limbsmith.proof.failure import Unproved

Row = tuple[int, ...]  # a form for each coefficient of a polynomial in x, the lowest first

_MOST_VARIABLES = 1 << 19  # a form may take a bit of memory for each
_MOST_STEPS = 1 << 27  # right code takes a few for each variable; wrong code can take any
_DIGITS = [bytes(48 + (byte >> bit & 1) for byte in range(256)) for bit in range(8)]


class _Product(NamedTuple):
    x: int  # the numbers of two rows
    y: int
    variables: list[int]  # for each coefficient; -1 where it has none


class _Group(NamedTuple):
    """Variables that go together: in any row, they lie at their own distances or not at all."""

    first: int
    pattern: int  # bit i is variable first + i


def ones(mask: int) -> Iterator[int]:
    """Yield the positions of the bits that are set, the highest first."""
    while mask:
        position = mask.bit_length() - 1
        mask ^= 1 << position
        yield position


def support(row: Sequence[int]) -> int:
    """Return the mask of the forms that are not 0."""
    return int(b"0" + bytes(map(bool, reversed(row))).translate(_DIGITS[0]), 2)


@lru_cache(maxsize=4096)
def reach(x: int, y: int) -> int:
    """Return the coefficients that a product can have, given those that its factors can."""
    return reduce(or_, (x << i for i in ones(y)), 0)


class Products:
    def __init__(self) -> None:
        self._count = self._linear = 1  # of all variables, and of those that are not products
        self._rows: dict[Row, int] = {}
        self._products: list[_Product] = []

    def inputs(self, count: int) -> Row:
        assert self._count == self._linear
        self._count = self._linear = self._count + count
        return tuple(1 << i for i in range(self._count - count, self._count))

    def multiply(self, x: Row, y: Row, wanted: int = -1) -> Row | None:
        """Return the carry-less product, or None if its degree may pass 2.

        Only the coefficients in the mask `wanted` need be right.
        """
        if not any(x) or not any(y):
            return ()
        if max(x) == 1:
            x, y = y, x
        if max(y) == 1:
            return _scaled(x, y)
        result = [0] * (len(x) + len(y) - 1)
        if x == y:  # every bit is its own square
            result[::2] = x
            return tuple(result)
        if max(*x, *y) >> self._linear:
            return None
        variables = [-1] * len(result)
        for k in ones(reach(support(x), support(y)) & wanted):
            variables[k], result[k] = self._count, 1 << self._count
            self._count += 1
        if self._count > _MOST_VARIABLES:
            raise Unproved("it has too many products of its own, as --unroll full can give")
        first, second = (self._rows.setdefault(row, len(self._rows)) for row in (x, y))
        self._products.append(_Product(first, second, variables))
        return tuple(result)

    def nonzero(self, row: Sequence[int]) -> int:
        """Return the mask of the forms that are not 0 for all inputs. This is exact.

        Every factor is a sum of shifted groups, so by bilinearity every coefficient of a product
        is a sum of coefficients of products of groups. No two of those share a monomial.
        """
        if not max(row, default=0) >> self._linear:
            return support(row)
        users = _transposed(row, self._count)
        used = [x for x in self._products if any(users[i] for i in x.variables)]
        groups, parts = self._grouped({i for x in used for i in (x.x, x.y)})
        # By two groups: each product in which they meet, and the coefficient where they start.
        meetings = defaultdict[tuple[int, int], list[tuple[list[int], int]]](list)
        steps = 0
        for product in used:
            column = [users[i] for i in product.variables]
            for s, up in parts[product.x]:
                steps += len(parts[product.y]) * (32 + groups[s].pattern.bit_length())
                if steps > _MOST_STEPS:
                    raise Unproved("the algebra does not come to an end")
                for t, more in parts[product.y]:
                    meetings[(s, t) if s < t else (t, s)].append((column, up + more))
        wrong = 0
        for (s, t), found in meetings.items():
            x, y = groups[s], groups[t]
            present = reach(x.pattern, y.pattern)
            sums = [0] * present.bit_length()
            for column, start in found:
                sums = list(map(xor, sums, column[start : start + len(sums)]))
            if s == t or x.first == 0:  # a square, or a product by 1, is linear
                for i in ones(y.pattern):
                    users[y.first + i] ^= sums[2 * i if s == t else i]
            elif any(sums):
                wrong = reduce(or_, (sums[k] for k in ones(present)), wrong)
        return reduce(or_, users[: self._linear], wrong)

    def _grouped(self, numbers: set[int]) -> tuple[list[_Group], dict[int, list[tuple[int, int]]]]:
        """Return the groups in ascending order, and for each row its groups and their places."""
        places = defaultdict[int, list[tuple[int, int]]](list)
        for row, number in self._rows.items():
            for position, form in enumerate(row if number in numbers else ()):
                for variable in ones(form):
                    places[variable].append((number, position - variable))
        members = defaultdict[tuple[bool, tuple[tuple[int, int], ...]], list[int]](list)
        for variable in sorted(places):
            members[variable == 0, tuple(places[variable])].append(variable)
        groups, parts = list[_Group](), defaultdict[int, list[tuple[int, int]]](list)
        for (_, shifts), variables in members.items():
            first = variables[0]
            for number, shift in shifts:
                parts[number].append((len(groups), first + shift))
            groups.append(_Group(first, sum(1 << x - first for x in variables)))
        return groups, parts


def _scaled(x: Row, constant: Row) -> Row:
    if len(x) == 1:
        return tuple([x[0] if bit else 0 for bit in constant])
    result = [0] * (len(x) + len(constant) - 1)
    for i in ones(support(constant)):
        result[i : i + len(x)] = map(xor, result[i : i + len(x)], x)
    return tuple(result)


def _transposed(row: Sequence[int], count: int) -> list[int]:
    """Return, for each variable and then for -1, the mask of the forms that have it."""
    width = count // 8 + 1
    table = b"".join(form.to_bytes(width, "little") for form in reversed(row))
    users = list[int]()
    for i in range(width):
        column = table[i::width]
        absent = column.count(0) == len(column)
        users += (0 if absent else int(column.translate(digits), 2) for digits in _DIGITS)
    return users
