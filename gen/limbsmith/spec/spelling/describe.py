"""The shortest way to write a prime, for messages, headers and commands."""

from collections.abc import Iterator

from limbsmith.spec.wording import DECIMAL_BELOW

_LONGEST = 40  # characters, without spaces; past this, hex is easier to compare
_MOST_POWERS = 6


def describe_prime(p: int) -> str:
    """Return a short exact expression such as `2^255 - 19`, or else hex. It reads back as p."""
    if p < DECIMAL_BELOW:
        return str(p)
    # A little over the length of hex still pays, because it shows the prime's shape.
    limit = min(len(hex(p)) + 2, _LONGEST)
    forms = [form for form in (*_sums(p), *_products(p)) if _length(form) <= limit]
    return min(forms, key=_length, default=hex(p))


def _length(form: str) -> int:
    return len(form.replace(" ", ""))


def _sums(p: int) -> Iterator[str]:
    """Signed powers of two, and a constant that stands for the lowest bits."""
    for low_bits in (4, 8, 12, 16, 20):
        half = 1 << low_bits - 1
        constant = (p + half) % (2 * half) - half
        rest, terms = p - constant, [(constant < 0, str(abs(constant)))] if constant else []
        while rest and len(terms) <= _MOST_POWERS:
            power = rest & -rest
            negative = bool(rest & 2 * power)  # non-adjacent form: a run of ones is a difference
            terms.append((negative, f"2^{power.bit_length() - 1}"))
            rest += power if negative else -power
        if not rest:
            text = "".join(f" {'-' if negative else '+'} {term}" for negative, term in terms[::-1])
            yield text.removeprefix(" + ")


def _products(p: int) -> Iterator[str]:
    """f * 2^a * 3^b, plus or minus one."""
    for rest, ending in ((p - 1, " + 1"), (p + 1, " - 1")):
        twos = (rest & -rest).bit_length() - 1
        if twos < 8:
            continue
        odd = cofactor = rest >> twos
        threes = 0
        while cofactor % 3 == 0:
            cofactor, threes = cofactor // 3, threes + 1
        for factor, powers in ((odd, f"2^{twos}"), (cofactor, f"2^{twos} * 3^{threes}")):
            if factor.bit_length() <= min(twos, 64):
                yield (powers if factor == 1 else f"{factor} * {powers}") + ending
