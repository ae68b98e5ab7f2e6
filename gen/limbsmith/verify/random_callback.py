"""The random callback of c/random.c, and its context."""

import itertools
from collections.abc import Iterator
from random import Random

from limbsmith.maths.protocol.expand import random_scalar, uniform_bytes
from limbsmith.verify.operation import Buffer, Callback

_NOISE_BYTES = 64
_WORKS = 1 << 8 * _NOISE_BYTES
_FRESH_CALL = 2 * _WORKS
# By the number of the case. Zeros must not become a factor of 0, nor ones a value above p.
_CHOSEN_NOISE = {2: 0, 3: _WORKS - 1}

RANDOM_OPERANDS = Callback("random"), Buffer("context", _NOISE_BYTES + 1, 2 * _WORKS, shrinks=False)
FRESH_CONTEXT = Buffer("context", _NOISE_BYTES + 1, 256 * _WORKS, written=True, shrinks=False)


def contexts(random: Random, works: bool) -> Iterator[int]:
    for i in itertools.count():
        yield _CHOSEN_NOISE.get(i, random.getrandbits(8 * _NOISE_BYTES)) + _WORKS * works


def drawn_scalar(context: int, r: int) -> int:
    """Return what the protocols' lib_random_scalar gives, which is 0 if the callback fails."""
    noise = itertools.cycle((context % _WORKS).to_bytes(_NOISE_BYTES, "little"))
    drawn = bytes(itertools.islice(noise, uniform_bytes(r)))
    return random_scalar(drawn, r) if context & _WORKS else 0


def fresh_context(random: Random, calls: int) -> int:
    """Return a context that gives other bytes at each of so many calls, and then fails."""
    return random.getrandbits(8 * _NOISE_BYTES) + calls * _FRESH_CALL


def drawn_scalars(context: int, r: int) -> Iterator[int]:
    """Yield what each call of lib_random_scalar gives, until the callback fails."""
    while context >= _FRESH_CALL:
        yield drawn_scalar(context | _WORKS, r)
        noise = (context % _WORKS).to_bytes(_NOISE_BYTES, "little")
        stirred = bytes((5 * x + i) % 256 for i, x in enumerate(noise))
        context += int.from_bytes(stirred, "little") - context % _WORKS - _FRESH_CALL
    while context & _WORKS:
        yield drawn_scalar(context, r)
