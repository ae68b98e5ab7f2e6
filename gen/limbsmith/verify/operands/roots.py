"""Square roots, for choosing operands. They share no code with what is checked."""

import itertools

import gmpy2


def root_mod_prime(value: int, p: int) -> int | None:
    """Return a square root, or None if there is none. The time does not grow with 2-adicity."""
    value %= p
    if value == 0:
        return 0
    if gmpy2.jacobi(value, p) != 1:
        return None
    if p % 4 == 3:
        return int(gmpy2.powmod(value, (p + 1) // 4, p))
    # Cipolla's method as a Lucas sequence: if x^2 - t x + value has no root mod p, then
    # V((p + 1) / 2) is twice the square root.
    t = next(t for t in itertools.count() if gmpy2.jacobi(t * t - 4 * value, p) == -1)
    return int(gmpy2.lucasv_mod(t, value, (p + 1) // 2, p) * ((p + 1) // 2) % p)


def root_mod_power_of_two(value: int, bits: int) -> int:
    """Return x with x^2 = value mod 2^bits, for value = 1 mod 8 (Newton's method on 1 / x)."""
    inverse, mask = 1, (1 << bits + 1) - 1
    for _ in range(bits.bit_length() + 1):
        inverse = inverse * (3 - value * inverse * inverse >> 1) & mask
    return inverse * value & mask >> 1
