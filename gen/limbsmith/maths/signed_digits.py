"""Exponents as signed binary digits, least significant first."""

from collections.abc import Iterator

Digits = tuple[int, ...]


def weight(digits: Digits) -> int:
    return sum(digit != 0 for digit in digits)


def odd_powers(digits: Digits) -> int:
    """Return how many of a, a^3, a^5, ... a table for these digits holds."""
    return (max(map(abs, digits)) + 1) // 2


def spellings(n: int, most_powers: int = 1) -> Iterator[Digits]:
    """Yield ways to write n > 0 in odd digits below 2 * most_powers in size, the top positive.

    They are the plain bits, and for each table size the signed windows (Moeller 2002). A carry out
    of the top can make those longer than n, so they also come with n's top bits left unsigned.
    """
    yield tuple(map(int, reversed(f"{n:b}")))
    for powers in range(1, most_powers + 1):
        for unsigned_top in (0, 2, 3):
            yield _windows(n, 2 * powers - 1, unsigned_top)


def _windows(n: int, largest: int, unsigned_top: int) -> Digits:
    digits: list[int] = []
    while n:
        digit = 0
        if n % 2:
            top = n.bit_length() <= unsigned_top
            choices = (d for d in range(1 if top else -largest, largest + 1, 2) if d <= n)
            # The digit that leaves the longest run of zeros.
            digit = max(choices, key=lambda d: (d == n, n - d & d - n, -abs(d)))
        digits.append(digit)
        n = (n - digit) // 2
    return tuple(digits)


def cheapest_digits(n: int, doubling: float, addition: float) -> Digits:
    """Return the digits -1, 0 and 1 of n > 0 that cost least, at these prices for each step."""
    return min(spellings(n), key=lambda x: len(x) * doubling + weight(x) * addition)
