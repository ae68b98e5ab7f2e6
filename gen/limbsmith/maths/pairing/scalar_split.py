"""A scalar k as k[0] + k[1] e + ... mod r, with short odd parts, for an eigenvalue e.

This is the decomposition of Gallant, Lambert and Vanstone, without rounding. Let the rows b[j] span
the vectors that stand for 0 mod r. Then (x, 0, ...) = sum_j (x a[j] / r) b[j] for integers a[j].
Reducing each x a[j] mod r takes away whole rows, so the vector still stands for x, and it now lies
in the cell that the rows span. An offset moves that cell to where no coordinate is negative.

The result m[i] < 2^bits is read with each bit 1 as +1 and each bit 0 as -1. So read, it is the odd
number k[i] = 2 m[i] - (2^bits - 1), and x is chosen to make these the parts of k.
"""

from dataclasses import dataclass
from functools import lru_cache
from itertools import product

from limbsmith.maths.pairing.lattice import Vector, cofactor, determinant, least_size, reduced

SIGNS_PER_COLUMN = 4


@dataclass(frozen=True)
class ScalarSplit:
    """m[i] = offsets[i] + sum_j ((k factors[j] + shifts[j]) mod r) basis[j][i] / r."""

    r: int
    eigenvalue: int
    basis: tuple[Vector, ...]

    @property
    def parts(self) -> int:
        return len(self.basis)

    @property
    def column_bits(self) -> int:
        """How many bits a column takes of each part."""
        return SIGNS_PER_COLUMN // self.parts

    @property
    def largest(self) -> int:
        """No m[i] exceeds this."""
        return max(sum(abs(row[i]) for row in self.basis) for i in range(self.parts))

    @property
    def columns(self) -> int:
        return -(-self.largest.bit_length() // self.column_bits)

    @property
    def bits(self) -> int:
        return self.columns * self.column_bits

    @property
    def offsets(self) -> Vector:
        return tuple(-sum(min(row[i], 0) for row in self.basis) for i in range(self.parts))

    @property
    def factors(self) -> Vector:
        unit = self.r // determinant(self.basis) * pow(2, -1, self.r)
        return tuple(cofactor(self.basis, j, 0) * unit % self.r for j in range(self.parts))

    @property
    def shifts(self) -> Vector:
        """2x = k + excess."""
        excess = self.value(tuple((1 << self.bits) - 1 - 2 * x for x in self.offsets))
        return tuple(excess * factor % self.r for factor in self.factors)

    @property
    def quick_columns(self) -> int:
        """For how many leading columns no sum can be infinity, or a doubling in disguise.

        After c columns, the running sum plus or minus the last entry is a vector of odd numbers
        below 2^(c column_bits). It cannot stand for 0 while all such vectors are too short to.
        The first column is a look-up, and adds nothing.
        """
        least = least_size(self.basis)
        counts = range(2, self.columns + 1)
        return max((c for c in counts if (1 << c * self.column_bits) - 1 < least), default=1)

    @property
    def has_finite_table(self) -> bool:
        """Whether no entry of the table, and no half of one, is infinity. Only tiny r fail."""
        e = self.eigenvalue
        step, turn = (2, e) if self.parts == 2 else (e, e * e)
        halves = (1 + step, 1 - step)
        entries = (a + sign * turn * b for a, b, sign in product(halves, halves, (1, -1)))
        return all(x % self.r for x in (*halves, *entries))

    def value(self, parts: Vector) -> int:
        return sum(x * self.eigenvalue**i for i, x in enumerate(parts)) % self.r


@lru_cache(maxsize=64)
def scalar_split(p: int, r: int, parts: int) -> ScalarSplit:
    """Two parts go by powers of p^2, and four by powers of p, which has order 12 mod r."""
    eigenvalue = pow(p, SIGNS_PER_COLUMN // parts, r)
    rows = [(r,) + (0,) * (parts - 1)]
    rows += [(0,) * i + (-eigenvalue, 1) + (0,) * (parts - 2 - i) for i in range(parts - 1)]
    return ScalarSplit(r, eigenvalue, reduced(rows))
