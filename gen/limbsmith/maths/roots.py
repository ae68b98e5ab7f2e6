"""Square roots modulo an odd prime: the runtime's constants, and roots of known numbers."""

from itertools import count

import gmpy2


def two_adicity(p: int) -> int:
    """Return the s for which p - 1 = 2^s * q with q odd."""
    return ((p - 1) & (1 - p)).bit_length() - 1


def is_square(a: int, p: int) -> bool:
    return int(gmpy2.jacobi(a, p)) >= 0


def root_of_unity(p: int) -> int:
    """Return an element of order exactly 2^s: the q-th power of the least non-square."""
    s = two_adicity(p)
    if s == 1:
        return p - 1
    non_square = next(a for a in count(2) if not is_square(a, p))
    return int(gmpy2.powmod(non_square, p >> s, p))


def root_exponent(p: int) -> int:
    """Return (q - 1) / 2. A chain cannot give the exponent 0, so p - 1 stands in for it."""
    return p >> two_adicity(p) + 1 or p - 1


def root_levels(p: int, direct: int) -> int:
    """Return how deep the runtime's stack gets when it halves s - 1 down to `direct` or less."""
    levels, squarings = 1, two_adicity(p) - 1
    while squarings > direct:
        levels, squarings = levels + 1, squarings - squarings // 2
    return levels


def square_root(a: int, p: int) -> int:
    """Return the even root of a square, in a time that does not depend on the 2-adicity."""
    if a % p == 0:
        return 0
    if p % 4 == 3:
        root = int(gmpy2.powmod(a, (p + 1) // 4, p))
    else:
        # Cipolla's method: with x^2 - t x + a irreducible, x^((p + 1) / 2) is a root of a in Fp,
        # and the Lucas sequence gives its trace, which is twice it.
        t = next(t for t in count(1) if not is_square(t * t - 4 * a, p))
        root = int(gmpy2.lucasv_mod(t, a, (p + 1) // 2, p)) * ((p + 1) // 2) % p
    return p - root if root % 2 else root
