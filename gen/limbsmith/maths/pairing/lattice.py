"""Short bases of integer lattices of a few dimensions, in exact arithmetic."""

from collections.abc import Sequence
from fractions import Fraction

Vector = tuple[int, ...]

_LOVASZ = Fraction(99, 100)


def reduced(basis: Sequence[Vector]) -> tuple[Vector, ...]:
    """Return a short basis of the same lattice (Lenstra, Lenstra and Lovasz)."""
    rows, k = list(basis), 1
    while k < len(rows):
        for j in reversed(range(k)):
            times = round(Fraction(_minor(rows, j, k), _minor(rows, j, j)))
            rows[k] = tuple(x - times * y for x, y in zip(rows[k], rows[j], strict=True))
        swapped = [*rows[: k - 1], rows[k], rows[k - 1], *rows[k + 1 :]]
        if _minor(swapped, k - 1, k - 1) < _LOVASZ * _minor(rows, k - 1, k - 1):
            rows, k = swapped, max(k - 1, 1)
        else:
            k += 1
    return tuple(rows)


def determinant(rows: Sequence[Vector]) -> int:
    return sum(x * cofactor(rows, 0, j) for j, x in enumerate(rows[0])) if rows else 1


def cofactor(rows: Sequence[Vector], i: int, j: int) -> int:
    rest = determinant([row[:j] + row[j + 1 :] for row in (*rows[:i], *rows[i + 1 :])])
    return -rest if (i + j) % 2 else rest


def least_size(basis: Sequence[Vector]) -> Fraction:
    """Return a size that some coordinate of every nonzero vector of the lattice reaches.

    By Cramer's rule, v holds row i of the basis sum_j v[j] cofactor(i, j) / determinant times. That
    is a whole number, and for some i it is not 0.
    """
    indices = range(len(basis))
    largest = max(sum(abs(cofactor(basis, i, j)) for j in indices) for i in indices)
    return Fraction(abs(determinant(basis)), largest)


def _minor(rows: Sequence[Vector], j: int, k: int) -> int:
    """Return the squared volume of rows 0 to j, times the Gram-Schmidt coefficient mu(k, j)."""
    return determinant([tuple(_dot(a, b) for b in rows[: j + 1]) for a in (*rows[:j], rows[k])])


def _dot(a: Vector, b: Vector) -> int:
    return sum(x * y for x, y in zip(a, b, strict=True))
