"""The random callback of c/random.c, and its context."""

import itertools
from collections.abc import Iterator
from random import Random

from limbsmith.verify.operation import Buffer, Callback

_NOISE_BYTES = 64
_WORKS = 1 << 8 * _NOISE_BYTES
# By the number of the case. Zeros must not become a factor of 0, nor ones a value above p.
_CHOSEN_NOISE = {2: 0, 3: _WORKS - 1}

RANDOM_OPERANDS = Callback("random"), Buffer("context", _NOISE_BYTES + 1, 2 * _WORKS, shrinks=False)


def contexts(random: Random, works: bool) -> Iterator[int]:
    for i in itertools.count():
        yield _CHOSEN_NOISE.get(i, random.getrandbits(8 * _NOISE_BYTES)) + _WORKS * works


def drawn_scalar(context: int, r: int) -> int:
    """Return what the protocols' lib_random_scalar gives, which is 0 if the callback fails."""
    noise = itertools.cycle((context % _WORKS).to_bytes(_NOISE_BYTES, "little"))
    number = int.from_bytes(bytes(itertools.islice(noise, -(-(r.bit_length() + 128) // 8))))
    return (number % r or 1) if context & _WORKS else 0
