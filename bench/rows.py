"""The speed table, as data. In every row a smaller figure is better."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from random import Random

import gmpy2

# Primes that are not built in, with their sizes in bits.
GENERIC = {"generic3168": 3168}

SIDH_OPERATIONS = "sidh_public_a", "sidh_public_b", "sidh_shared_a", "sidh_shared_b"
EXCHANGE = "sidh_exchange"  # all four


def generic_prime(bits: int) -> int:
    """Return the first prime after a seeded random number: it has no shape to exploit."""
    return int(gmpy2.next_prime(Random(bits).getrandbits(bits) | 1 << bits - 1))


@dataclass(frozen=True)
class Row:
    target: str
    id: str  # of a built-in prime or curve, or a key of GENERIC
    operation: str = "fp_mul"
    must: float | None = None
    goal: float | None = None
    profile: str = "fast"

    @property
    def measured(self) -> bool:
        """Whether the figure is a time on this machine, and not an emulator's count."""
        return self.target.startswith("x86-64")


@dataclass(frozen=True)
class Timed(Row):
    """A time on this CPU, over that of the first peer. The others are shown too."""

    peers: tuple[str, ...] = ()
    fastest_peer: bool = False  # over that of the fastest peer instead


class Latency(Timed):
    """Of the chain x = x * y."""


class Throughput(Timed):
    """Of independent products: four such chains, taken in turn."""


class Call(Timed):
    """Of one call of a curve's function."""


class Exchange(Timed):
    """Of one operation of SIDH, or of all four."""


class Polynomial(Timed):
    """Of independent products in GF(2^m) or GF(3^m), in the default form."""


@dataclass(frozen=True)
class Form(Row):
    """A line of the table of Bhattacharya et al. The figure is the cycles of one pairing."""

    simd: str = "none"
    multiplication: str = "auto"


class Reductions(Row):
    """The time of an SIDH exchange with each reduction. The figure is Barrett over Montgomery,
    both without fused kernels."""


class Strategies(Row):
    """The time of an SIDH exchange with fewer saved points. The figure is naive over optimal."""


class Action(Row):
    """The mean cycles of a function of CSIDH on this CPU."""


class Twin(Row):
    """The time of a pairing on a new curve of the same shape, over that on this one."""


class Methods(Row):
    """The cost of each way to pair. The figure is affine over projective."""


class Generation(Row):
    """Seconds to generate and prove a folder."""


@dataclass(frozen=True)
class Quoted:
    """The best other code known, counted separately under the same timing model."""

    name: str
    cycles: int
    flash: int | None = None
    stack: int | None = None

    @property
    def figures(self) -> dict[str, int]:
        known = {"cycles": self.cycles, "flash": self.flash, "stack": self.stack}
        return {name: figure for name, figure in known.items() if figure}


@dataclass(frozen=True)
class Cycles(Row):
    """Cycles under the target's timing model, or instructions where it has none."""

    peer: Quoted | None = None


@dataclass(frozen=True)
class Paper(Row):
    """A cell of the tables of Unterluggauer and Wenger, in both profiles. The figure is that of
    `profile`, since the paper's code is small."""

    profile: str = "small"
    theirs: int = 0


@dataclass(frozen=True)
class Protocol(Paper):
    """The paper's figure is a sum: of so many calls of each of HARDENED_FUNCTIONS. It comes
    with no size, and so meets the default profile."""

    profile: str = "fast"
    counts: tuple[float, ...] = ()


@dataclass(frozen=True)
class Instructions(Row):
    """Instructions run, over those that another target runs."""

    over: str = "cortex-m4"


_SHAPED = ("p25519", "secp256k1", "p256", "p384", "p521")

_IAIK, _M4_MODARITH = "IAIK's pairings_in_c", "m4-modarith"

# Each curve's peers, and the must and the goal of its pairing.
_PAIRINGS = {
    "bn254": (("mcl",), 0.95, 0.77),
    "alt_bn128": (("gnark-crypto", "mcl"), 0.95, 0.8),
    "bls12_381": (("blst", "mcl", "gnark-crypto"), 0.95, 0.8),
    "bn462": (("mcl",), 0.8, 0.55),
}
_PARTS = "miller_loop", "final_exp", "fp12_mul", "fp12_sqr"
# gnark-crypto has no constant-time multiplication of points.
_CONSTANT_TIME = {"bn254": ("mcl",), "bls12_381": ("mcl", "blst")}
# Each core's best other bn254 pairing, and the must and the goal.
_ARM_PAIRINGS = {
    "cortex-m0plus": (Quoted(_IAIK, 42_687_310, 13_192, 2_248), 32_000_000, 27_000_000),
    "cortex-m4f": (Quoted("RELIC (arm-asm-254)", 14_896_349, 52_637, 7_840), 9_500_000, 7_500_000),
    "armv5": (Quoted("MIRACL Core", 36_482_118, 28_436, 6_320), 14_000_000, 11_000_000),
}
# Each core's record for X25519, and how many times that ours may take.
_X25519 = {
    "cortex-m0plus": (Quoted("Pornin's x25519-cm0", 3_229_851), 1.25),
    "cortex-m4f": (Quoted("Lenngren", 542_204), 1.5),
}
_P256 = {"cortex-m0plus": None, "cortex-m4f": Quoted("Lenngren", 865_000)}
KEY_AGREEMENTS = "x25519", "ecdh_shared"
BLS_FUNCTIONS = (
    *("g1_hash", "g2_hash"),
    *(f"bls_{variant}_{x}" for variant in ("minsig", "minpk") for x in ("sign", "verify")),
)
HARDENED_FUNCTIONS = "g1_mul_hardened", "g2_mul_hardened", "gt_pow_hardened", "pairing_hardened"
HARDENED_CYCLES, RAM, ROM = ("fp_add", "fp_mul", "fp_inv", *HARDENED_FUNCTIONS), "RAM", "ROM"
_PLAIN, _MAC, _DROP_IN = "cortex-m0plus", "cortex-m0plus-mac", "cortex-m0plus-dropin"
# From "Efficient Pairings and ECC for Embedded Systems" (CHES 2014): HARDENED_CYCLES, of which
# all but the first two are in thousands, and then RAM and ROM.
_PAPER_PAIRINGS = {
    (_PLAIN, "bn158"): (112, 1800, 331, 4828, 11_775, 22_871, 17_389, 1856, 13_980),
    (_PLAIN, "bn254"): (166, 3782, 1122, 16_071, 38_277, 72_459, 47_643, 2828, 18_116),
    (_MAC, "bn158"): (112, 361, 72, 1129, 4042, 10_736, 7828, 1796, 11_232),
    (_MAC, "bn254"): (166, 934, 285, 4323, 11_449, 27_460, 17_960, 2836, 12_572),
    (_DROP_IN, "bn158"): (56, 161, 29, 493, 1577, 4322, 3182, 1876, 10_364),
    (_DROP_IN, "bn254"): (75, 335, 97, 1566, 4858, 12_076, 7763, 2880, 10_764),
}
_PAPER_CURVES = {
    ("secp160r1", "point_mul_hardened"): 570_000,
    ("secp256r1", "point_mul_hardened"): 1_765_000,
    ("curve25519", "x25519_hardened"): 1_110_000,
}
# Its counts, and its milliseconds at 48 MHz for bn158 and bn254.
_PAPER_PROTOCOLS = {
    "bb_sign": ((1, 0, 0, 0), (10, 33)),
    "bb_verify": ((0, 2, 0, 1), (132, 364)),
    "bb_kem_encapsulate": ((3, 0, 1, 0), (121, 349)),
    "bb_kem_decapsulate": ((0, 0, 0, 1.5), (99, 243)),
    "kp_kem_encapsulate": ((0, 1, 1, 0), (123, 353)),
    "kp_kem_decapsulate": ((2, 0, 0, 2), (153, 389)),
    "group_sign": ((9, 2, 0, 1.5), (258, 739)),
    "group_verify": ((9, 2, 0, 3), (357, 981)),
    "group_link": ((0, 0, 0, 3), (199, 485)),
}
_CYCLES_A_MILLISECOND = 48_000
# The must and the goal of each prime's whole exchange.
_SIKE = {
    "sike_p434": (0.95, 0.78),
    "sike_p503": (None, None),
    "sike_p610": (None, None),
    "sike_p751": (1.05, 0.85),
}
# The must and the goal of the eta-T pairing, in the form that is meant to reach them.
_ETA: dict[tuple[str, ...], tuple[int | None, int | None]] = {
    ("eta2_1223", "x86-64", "horizontal", "auto"): (8_000_000, 3_000_000),
    ("eta3_509", "x86-64", "vertical", "auto"): (20_000_000, 8_000_000),
}
_FORMS = product(
    ("eta2_1223", "eta3_509"),
    ("x86-64-base", "x86-64"),
    ("none", "horizontal", "vertical"),
    ("auto", "comb"),
)
_BINARY_FIELDS = ("ghash", "gf2_163", "gf2_233", "gf2_283", "gf2_409", "gf2_571")
_THESIS = "sidh_p512", "sidh_p768", "sidh_p1024"


def _paper_rows() -> Iterator[Paper]:
    for (target, id), figures in _PAPER_PAIRINGS.items():
        for column, figure in zip((*HARDENED_CYCLES, RAM, ROM), figures, strict=True):
            theirs = figure * (1000 if column in HARDENED_CYCLES[2:] else 1)
            must = target == _PLAIN or (target, id, column) == (_MAC, "bn254", "pairing_hardened")
            fitted = target == _DROP_IN and column in HARDENED_CYCLES[:2]  # the model is, to these
            limits = theirs if must else None, None if fitted else theirs
            yield Paper(target, id, column, *limits, theirs=theirs)
    for (id, function), theirs in _PAPER_CURVES.items():
        yield Paper(_DROP_IN, id, function, goal=theirs, theirs=theirs)
    for i, id in enumerate(("bn158", "bn254")):
        for function, (counts, times) in _PAPER_PROTOCOLS.items():
            theirs = times[i] * _CYCLES_A_MILLISECOND
            yield Protocol(_DROP_IN, id, function, goal=theirs, theirs=theirs, counts=counts)


ROWS: tuple[Row, ...] = (
    *(
        Call("x86-64", id, "pairing", must, goal, peers=peers)
        for id, (peers, must, goal) in _PAIRINGS.items()
    ),
    *(Call("x86-64", id, x, peers=_PAIRINGS[id][0]) for x in _PARTS for id in _PAIRINGS),
    *(
        Call("x86-64", id, x, must=1.0, peers=peers, fastest_peer=True)
        for x in ("g1_mul", "g2_mul")
        for id, peers in _CONSTANT_TIME.items()
    ),
    *(Call("x86-64", "bls12_381", x, peers=("blst",)) for x in BLS_FUNCTIONS),
    Twin("x86-64", "bn254", "twin", must=1.05),
    Twin("x86-64", "bls12_381", "twin", must=1.05),
    Methods("x86-64", "bn254", "methods"),
    Generation("x86-64", "bls12_381", "gen", must=45),
    *(Exchange("x86-64", id, EXCHANGE, *x, peers=("oqs-sys",)) for id, x in _SIKE.items()),
    *(Exchange("x86-64", id, x, peers=("oqs-sys",)) for x in SIDH_OPERATIONS for id in _SIKE),
    *(Reductions("x86-64", id, EXCHANGE) for id in _THESIS),
    *(Strategies("x86-64", id, EXCHANGE) for id in _THESIS),
    Action("x86-64", "csidh_512", "csidh_action_vartime"),
    Action("x86-64", "csidh_512", "csidh_validate_vartime"),
    Polynomial("x86-64", "eta2_1223", "gf_mul", 0.5, 0.22, peers=("OpenSSL", "NTL")),
    *(Polynomial("x86-64", id, "gf_mul", peers=("OpenSSL", "NTL")) for id in _BINARY_FIELDS),
    Polynomial("x86-64", "eta3_509", "gf_mul", peers=("NTL",)),
    *(
        Form(target, id, "eta_pairing", *_ETA.get((id, target, *how), (None, None)), "fast", *how)
        for id, target, *how in _FORMS
    ),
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
    *(
        row
        for target, (peer, must, goal) in _ARM_PAIRINGS.items()
        for row in (
            Cycles(target, "bn254", "pairing", must, goal, peer=peer),
            Cycles(target, "bn254", "pairing", profile="small", peer=peer),
        )
    ),
    *_paper_rows(),
    Methods("cortex-m4f", "bn254", "methods"),
    *(
        Cycles(target, "sike_p434", "sidh_public_a", profile=profile)
        for target in ("cortex-m0plus", "cortex-m4", "armv7-a")
        for profile in ("fast", "small")
    ),
    *(
        Cycles(target, "curve25519", "x25519", round(slack * peer.cycles), peer.cycles, peer=peer)
        for target, (peer, slack) in _X25519.items()
    ),
    *(Cycles(target, "curve25519", "x25519", profile="small") for target in _X25519),
    *(Cycles(target, "secp256r1", "ecdh_shared", peer=peer) for target, peer in _P256.items()),
    Cycles("cortex-m0plus", "bn254_p", must=2800, goal=2400, peer=Quoted(_IAIK, 3442)),
    Cycles("cortex-m0plus", "bn254_p", "fp_sqr", goal=1950, peer=Quoted(_IAIK, 3442)),
    Cycles("cortex-m0plus", "bn254_p", "fp_add", goal=125, peer=Quoted(_IAIK, 135)),
    # The peers for p25519 and p256, on both cores, save no registers: about 30 cycles.
    Cycles(
        "cortex-m0plus", "p25519", must=1750, goal=1450, peer=Quoted("Pornin's x25519-cm0", 1464)
    ),
    Cycles("cortex-m0plus", "p256", must=1750, goal=1450, peer=Quoted("Lenngren", 1410)),
    Cycles("cortex-m4f", "bn254_p", must=430, goal=360, peer=Quoted(_M4_MODARITH, 434)),
    Cycles("cortex-m4f", "bn254_p", "fp_sqr", goal=300, peer=Quoted(_M4_MODARITH, 357)),
    Cycles("cortex-m4f", "bn446_p", must=1250, goal=1000, peer=Quoted(_M4_MODARITH, 1419)),
    Cycles("cortex-m4f", "bn638_p", must=2300, goal=1800, peer=Quoted(_M4_MODARITH, 2995)),
    Cycles("cortex-m4f", "p25519", must=280, goal=200, peer=Quoted("Lenngren", 167)),
    Cycles("cortex-m4f", "p256", must=320, goal=240, peer=Quoted("Lenngren", 209)),
    Cycles("cortex-m4f", "sqisign_1", must=290, goal=240, peer=Quoted(_M4_MODARITH, 250)),
    Cycles("cortex-m4f", "sqisign_3", must=620, goal=520, peer=Quoted(_M4_MODARITH, 592)),
    Cycles("cortex-m4f", "sqisign_5", must=900, goal=800, peer=Quoted(_M4_MODARITH, 851)),
    Cycles("armv5", "bn254_p", must=950, goal=820, peer=Quoted("modarith", 1023)),
    Instructions("armv7-a", "bn254", "pairing"),
    Instructions("armv7-a", "bn254_p", must=1.05, goal=1.0),
    Instructions("armv7-a", "bn446_p", must=1.05, goal=1.0),
    Instructions("armv7-a", "bn638_p", must=1.05, goal=1.0),
)
