"""Karatsuba-like formulas over GF(2) and GF(3): which sums to multiply, and how to add them up.

Only the sums are given. The rest is solved for, and shares its additions by Paar's greedy method.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

from limbsmith.kernels.gf.digits import Digit, Digits

Row = tuple[int, ...]  # a coefficient for each input

# The multiples of each part in each sum. Five parts take 13 products (Montgomery 2005).
_SUMS = {
    2: "+0 0+ +-",
    3: "+00 0+0 00+ +-0 +0- 0+-",
    5: "+0000 0+000 000+0 0000+ ++000 000++ +000- 0++0- +0--0 ++0-- +++0- +0--- +++++",
}
WAYS = tuple(_SUMS)


class Sums:
    """Additions that give each row's combination of the inputs."""

    def __init__(self, rows: Sequence[Row], p: int) -> None:
        self._inputs = len(rows[0])
        self._rows = [{i: x for i, x in enumerate(row) if x} for row in rows]
        self._shared: list[dict[int, int]] = []
        while True:
            # Each unit of GF(3) is its own inverse, so a product of coefficients is their ratio.
            pairs = Counter(
                (i, j, row[i] * row[j] % p) for row in self._rows for i, j in combinations(row, 2)
            )
            if max(pairs.values(), default=0) < 2:
                break
            i, j, ratio = max(pairs, key=pairs.__getitem__)
            for row in self._rows:
                if row.get(i, 0) * row.get(j, 0) % p == ratio:
                    row[self._inputs + len(self._shared)] = row.pop(i)
                    del row[j]
            self._shared.append({i: 1, j: ratio})

    @property
    def additions(self) -> int:
        return sum(len(row) - 1 for row in (*self._rows, *self._shared) if row)

    def over(self, d: Digits, inputs: Sequence[Digit]) -> Callable[[int], Digit]:
        """Return what makes a row, given its number. No addition is made until it is needed."""
        made = dict(enumerate(inputs))

        def total(row: dict[int, int]) -> Digit:
            digit = d.zero
            for i in sorted(row, key=row.__getitem__):
                if i not in made:
                    made[i] = total(self._shared[i - self._inputs])
                digit = (d.add if row[i] == 1 else d.subtract)(digit, made[i])
            return digit

        return lambda row: total(self._rows[row])


@dataclass(frozen=True)
class ProductFormula:
    parts: tuple[tuple[int, ...], ...]  # those in each sum
    before: Sums  # from the parts of a factor to its sums
    after: Sums  # from the low halves of the products, and then the high ones, to the result


@cache
def formula(ways: int, p: int) -> ProductFormula:
    sums = [tuple(("-0+".index(x) - 1) % p for x in text) for text in _SUMS[ways].split()]
    pairs = list(product(range(ways), repeat=2))
    products = [tuple(row[i] * row[j] % p for i, j in pairs) for row in sums]
    columns = [tuple(int(i + j == n) for i, j in pairs) for n in range(2 * ways - 1)]
    weights, nothing = _solve(products, columns, p), (0,) * len(sums)
    after = [x + y for x, y in zip([*weights, nothing], [nothing, *weights], strict=True)]
    parts = tuple(tuple(i for i, x in enumerate(row) if x) for row in sums)
    return ProductFormula(parts, Sums(sums, p), Sums(after, p))


def _solve(given: Sequence[Row], wanted: Sequence[Row], p: int) -> list[Row]:
    """Return the combination of the given rows that makes each wanted one."""
    width = len(given[0])
    pivots: list[tuple[int, Row]] = []

    def cleared(row: Row) -> Row:
        for at, pivot in pivots:
            row = tuple((x - row[at] * pivot[at] * y) % p for x, y in zip(row, pivot, strict=True))
        return row

    for i, row in enumerate(given):
        rest = cleared(row + tuple(-(i == j) % p for j in range(len(given))))
        pivots.append((next(at for at, x in enumerate(rest) if x), rest))
    solved = [cleared(row + (0,) * len(given)) for row in wanted]
    assert not any(any(row[:width]) for row in solved)
    return [row[width:] for row in solved]
