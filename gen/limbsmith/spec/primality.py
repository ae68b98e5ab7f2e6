"""Whether a number can be a field's modulus and, if not, the most useful way to say so."""

import re

from limbsmith.spec.spelling.describe import describe_prime
from limbsmith.spec.spelling.literals import MAX_BITS

_TRIAL_DIVISORS_BELOW = 1 << 16
_NEIGHBOUR_BITS = 1024  # above this, a search for the nearest primes can take seconds


def is_prime(n: int) -> bool:
    """The Baillie-PSW test: exact below 2^64, and with no known exception above."""
    import gmpy2  # takes 0.08 s to load, which built-in curves do without

    return n > 1 and bool(gmpy2.is_strong_bpsw_prp(n))


def modulus_problem(n: int, written: str = "", *, test: bool = True) -> str:
    """Return "" for an odd prime in range, or else what to say after its name: "is even...".

    `written` is the user's spelling. Without `test`, any odd number in range passes.
    """
    if n < 0:
        return "is negative; a prime must be at least 3."
    if n.bit_length() > MAX_BITS:
        return f"is too large: it has {n.bit_length()} bits, and the limit is {MAX_BITS}."
    if n < 2:
        return "is not prime; the smallest modulus is 3."
    if n == 2:
        return "is prime, but the modulus must be odd."
    if n % 2 and (not test or is_prime(n)):
        return ""
    cause = "it is even" if n % 2 == 0 else _composite(n)
    return f"is not prime: {cause}.\n  {_repair(written) or _neighbours(n)}".rstrip()


def _composite(n: int) -> str:
    factor = next((d for d in range(3, _TRIAL_DIVISORS_BELOW, 2) if n % d == 0), None)
    if factor is None:
        return "it is composite, with no small factor"
    if n.bit_length() <= 64:
        return f"{factor} divides it, so it is composite ({n} = {factor} * {n // factor})"
    return f"{factor} divides it, so it is composite"


def _repair(written: str) -> str:
    """Recognise an exponent that copying flattened, and hex that happens to have no letter."""
    if re.fullmatch(r"\d{20,256}", written) and is_prime(int(written, 16)):
        return "It was read as decimal. As hex it is prime: put 0x first."
    if re.fullmatch(r"[\d\s*+-]{1,200}", written) and re.search(r"\d\s*[-+]", written):
        restored = re.sub(r"(?<!\d)([23]) ?([1-9]\d{1,3})(?!\d)(?=\s*[-+*])", r"\1^\2", written)
        if restored != written:
            return (
                f"Was a superscript lost in copying? Perhaps it was {' '.join(restored.split())}."
            )
    return ""


def _neighbours(n: int) -> str:
    import gmpy2

    if n.bit_length() > _NEIGHBOUR_BITS:
        return ""
    above, below = (describe_prime(int(p)) for p in (gmpy2.next_prime(n), gmpy2.prev_prime(n)))
    return f"The nearest prime above is {above}.\n  The nearest prime below is {below}."
