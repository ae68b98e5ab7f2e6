"""The speed table, as data. In every row a smaller figure is better."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    target: str
    prime: str  # a built-in id
    kernel: str = "fp_mul"
    must: float | None = None
    goal: float | None = None


@dataclass(frozen=True)
class Latency(Row):
    """The time of a chain x = x * y, over that of the first peer. The others are shown too."""

    peers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Cycles(Row):
    """Cycles under the target's timing model."""

    best_peer: int | None = None  # the best other code known, counted under the same model


@dataclass(frozen=True)
class Instructions(Row):
    """Instructions run, over those that another target runs."""

    over: str = ""


ROWS: tuple[Row, ...] = (
    Latency("x86-64", "bn254_p", must=1.0, goal=0.85, peers=("mcl", "GMP")),
    Latency("x86-64", "bls12_381_p", must=1.1, goal=1.0, peers=("blst", "mcl", "GMP")),
    Latency("x86-64", "bn446_p", must=0.8, goal=0.65, peers=("GMP",)),
    Latency("x86-64", "bn638_p", must=0.8, goal=0.65, peers=("GMP",)),
    Cycles("cortex-m0plus", "bn254_p", must=2800, goal=2400, best_peer=3442),
    Cycles("cortex-m0plus", "bn254_p", "fp_sqr", goal=1950),
    Cycles("cortex-m0plus", "bn254_p", "fp_add", goal=125),
    Cycles("cortex-m4f", "bn254_p", must=430, goal=360, best_peer=434),
    Cycles("cortex-m4f", "bn254_p", "fp_sqr", goal=300),
    Cycles("cortex-m4f", "bn446_p", must=1250, goal=1000, best_peer=1419),
    Cycles("cortex-m4f", "bn638_p", must=2300, goal=1800, best_peer=2995),
    Cycles("armv5", "bn254_p", must=950, goal=820, best_peer=1023),
    Instructions("armv7-a", "bn254_p", must=1.05, goal=1.0, over="cortex-m4"),
    Instructions("armv7-a", "bn446_p", must=1.05, goal=1.0, over="cortex-m4"),
    Instructions("armv7-a", "bn638_p", must=1.05, goal=1.0, over="cortex-m4"),
)
