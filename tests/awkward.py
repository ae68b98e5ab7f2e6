"""Seeded primes of the shapes on which field code tends to go wrong."""

from random import Random

import gmpy2
from hypothesis import strategies as st


def _near_boundary(random, most_bits):
    """A size that fills its top limb, or leaves one or two bits free, or spills one or two over."""
    word = random.choice((16, 32, 32, 64, 64))
    bits = word * random.randint(1, most_bits // word) + random.choice((-2, -1, 0, 0, 1, 2))
    return min(bits, most_bits)


def _search(start, step):
    while not gmpy2.is_prime(start):
        start += step
    return start


def _tiny(random, bits):
    return _search(random.getrandbits(random.randint(1, 15)) | 3, 2)


def _generic(random, bits):
    return _search(random.getrandbits(bits) | 1 << bits - 1 | 1, -2)


def _below_power_of_two(random, bits):
    return _search((1 << bits) - 1, -2)


def _above_power_of_two(random, bits):
    return _search((1 << bits - 1) + 1, 2)


def _low_bits_fixed(random, bits, residue):
    # Twelve free bits or more leave primes to find at about this size.
    step = 1 << random.randint(max(1, min(bits // 3, bits - 12)), max(1, bits - 12))
    return _search(
        (random.getrandbits(bits - 1) >> 1 | 1 << bits - 1) // step * step + residue, step
    )


def _high_two_adicity(random, bits):
    return _low_bits_fixed(random, bits, 1)


def _montgomery_friendly(random, bits):
    return _low_bits_fixed(random, bits, -1)


def _patterned_limbs(random, bits):
    """Limbs that are zero, one, all ones, a power of two or repeated, but for one that is free."""
    count, repeated = -(-bits // 32), random.getrandbits(32)
    limbs = [0, 0, 1, 0xFFFF, 0xFFFFFFFF, 0xFFFFFFFF, 1 << random.randrange(32), repeated, repeated]
    start = (
        sum(random.choice(limbs) << 32 * i for i in range(count)) % (1 << bits) | 1 << bits - 1 | 1
    )
    step = max(2, 1 << 32 * random.randrange(max(1, count - 1)))
    return _search(start, -step)


def _solinas(random, bits):
    """A few signed powers of two, more often than not on the boundaries of words."""
    step = random.choice((32, 32, 1)) if bits >= 126 else 1
    while True:
        places = random.sample(range(step, bits - 2, step), random.randint(1, 3))
        p = (1 << bits) + sum(random.choice((-1, 1)) << x for x in (*places, 0))
        if gmpy2.is_prime(p):
            return p
        # Some sizes have no such prime on boundaries.
        step = step if random.randrange(200) else 1


def _half_size(random, bits):
    """About half of `bits`: where one more bit of c can cost one more fold."""
    size = bits // 2 + random.randint(-2, 2)
    return random.getrandbits(size) | 1 << size - 1 | 1


def _half_size_below(random, bits):
    return _search((1 << bits) - _half_size(random, bits), -2)


def _half_size_above(random, bits):
    return _search((1 << bits - 1) + _half_size(random, bits), 2)


def _small_cofactor(random, bits):
    """f * 2^a - 1, as in isogenies, with an f of up to a little over a word."""
    f_bits = min(random.choice((6, 10, 16, 31, 33)), bits // 2)
    step = 1 << bits - f_bits
    return _search((random.getrandbits(f_bits - 2) | 1 << f_bits - 1) * step - 1, step)


SHAPES = {
    "tiny": _tiny,
    "generic": _generic,
    "just below a power of two": _below_power_of_two,
    "just above a power of two": _above_power_of_two,
    "high 2-adicity": _high_two_adicity,
    "Montgomery-friendly": _montgomery_friendly,
    "patterned limbs": _patterned_limbs,
    "Solinas": _solinas,
    "2^k - c, with c half as long": _half_size_below,
    "2^k + c, with c half as long": _half_size_above,
    "f * 2^a - 1": _small_cofactor,
}


def awkward_prime(seed, most_bits=400):
    """Return an odd prime of at most `most_bits` (64 or more). Seeds take the shapes in turn."""
    random, shape = Random(seed), list(SHAPES.values())[seed % len(SHAPES)]
    while True:
        p = shape(random, _near_boundary(random, most_bits))
        if p.bit_length() <= most_bits:
            return p


def awkward_primes(most_bits=400):
    """The same, as a Hypothesis strategy."""
    return st.integers(0, 2**32).map(lambda seed: awkward_prime(seed, most_bits))
