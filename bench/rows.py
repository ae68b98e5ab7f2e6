"""The speed table, as data. In every row a smaller figure is better."""

from dataclasses import dataclass
from random import Random

import gmpy2

# Primes that are not built in, with their sizes in bits.
GENERIC = {"generic3168": 3168}


def generic_prime(bits: int) -> int:
    """Return the first prime after a seeded random number: it has no shape to exploit."""
    return int(gmpy2.next_prime(Random(bits).getrandbits(bits) | 1 << bits - 1))


@dataclass(frozen=True)
class Row:
    target: str
    prime: str  # a built-in id, or a key of GENERIC
    kernel: str = "fp_mul"
    must: float | None = None
    goal: float | None = None


@dataclass(frozen=True)
class Timed(Row):
    """A time on this CPU, over that of the first peer. The others are shown too."""

    peers: tuple[str, ...] = ()


class Latency(Timed):
    """Of the chain x = x * y."""


class Throughput(Timed):
    """Of independent products: four such chains, taken in turn."""


@dataclass(frozen=True)
class Cycles(Row):
    """Cycles under the target's timing model."""

    best_peer: int | None = None  # the best other code known, counted under the same model


@dataclass(frozen=True)
class Instructions(Row):
    """Instructions run, over those that another target runs."""

    over: str = ""


_SHAPED = ("p25519", "secp256k1", "p256", "p384", "p521")

ROWS: tuple[Row, ...] = (
    Latency("x86-64", "bn254_p", must=1.0, goal=0.85, peers=("mcl", "GMP")),
    Latency("x86-64", "bls12_381_p", must=1.1, goal=1.0, peers=("blst", "mcl", "GMP")),
    Latency("x86-64", "bn446_p", must=0.8, goal=0.65, peers=("GMP",)),
    Latency("x86-64", "bn638_p", must=0.8, goal=0.65, peers=("GMP",)),
    *(
        Throughput("x86-64", x, must=0.85, goal=0.6, peers=("fiat-crypto", "s2n-bignum"))
        for x in _SHAPED
    ),
    *(Latency("x86-64", x, must=1.2, goal=1.0, peers=("s2n-bignum",)) for x in _SHAPED),
    Latency("x86-64", "ffdhe2048", must=1.0, goal=0.75, peers=("GMP",)),
    Latency("x86-64", "generic3168", must=1.0, goal=0.75, peers=("GMP",)),
    Cycles("cortex-m0plus", "bn254_p", must=2800, goal=2400, best_peer=3442),
    Cycles("cortex-m0plus", "bn254_p", "fp_sqr", goal=1950),
    Cycles("cortex-m0plus", "bn254_p", "fp_add", goal=125),
    # The peers for p25519 and p256, on both cores, save no registers: about 30 cycles.
    Cycles("cortex-m0plus", "p25519", must=1750, goal=1450, best_peer=1464),
    Cycles("cortex-m0plus", "p256", must=1750, goal=1450, best_peer=1410),
    Cycles("cortex-m4f", "bn254_p", must=430, goal=360, best_peer=434),
    Cycles("cortex-m4f", "bn254_p", "fp_sqr", goal=300),
    Cycles("cortex-m4f", "bn446_p", must=1250, goal=1000, best_peer=1419),
    Cycles("cortex-m4f", "bn638_p", must=2300, goal=1800, best_peer=2995),
    Cycles("cortex-m4f", "p25519", must=280, goal=200, best_peer=167),
    Cycles("cortex-m4f", "p256", must=320, goal=240, best_peer=209),
    Cycles("cortex-m4f", "sqisign_1", must=290, goal=240, best_peer=250),
    Cycles("cortex-m4f", "sqisign_3", must=620, goal=520, best_peer=592),
    Cycles("cortex-m4f", "sqisign_5", must=900, goal=800, best_peer=851),
    Cycles("armv5", "bn254_p", must=950, goal=820, best_peer=1023),
    Instructions("armv7-a", "bn254_p", must=1.05, goal=1.0, over="cortex-m4"),
    Instructions("armv7-a", "bn446_p", must=1.05, goal=1.0, over="cortex-m4"),
    Instructions("armv7-a", "bn638_p", must=1.05, goal=1.0, over="cortex-m4"),
)
