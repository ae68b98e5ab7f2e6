"""The user's choice of form and method, and the layouts that follow from it."""

from dataclasses import dataclass
from typing import Literal

from limbsmith.maths.gf.layout import GaloisField, Simd, Terms
from limbsmith.spec.target import Target

_REGISTER_BITS = {"sse2": 128, "avx2": 256}


@dataclass(frozen=True)
class GfChoice:
    simd: Simd = "none"
    multiplication: Literal["auto", "comb"] = "auto"
    features: tuple[str, ...] = ()  # instructions beyond the target's: "vpclmulqdq"

    @property
    def constant_time(self) -> bool:
        return self.multiplication != "comb"


def layouts(p: int, terms: Terms, target: Target, choice: GfChoice) -> tuple[GaloisField, ...]:
    """Return the layout of single elements and, in the vertical form, also that of lanes."""
    word, m = target.word_bits, terms[0][0]
    if choice.simd == "none":
        pairs = p == 2 and target.carryless  # PCLMULQDQ reads two limbs at a time
        return (GaloisField(p, word, terms=terms, lane_bits=word, least_words=1 + pairs),)
    register = _REGISTER_BITS[target.vectors]
    whole = register if m > 128 else 128
    single = GaloisField(p, word, terms=terms, simd="horizontal", lane_bits=whole)
    if choice.simd == "horizontal":
        return (single,)
    # A bit-sliced product over GF(3) pays for each halving of a lane on the way to single bits.
    # Still narrower lanes would take larger batches to fill, and more cache.
    lane = 32 if p == 3 and choice.multiplication == "auto" else 64
    return single, GaloisField(
        p, word, stem="gfv", terms=terms, simd="vertical", lane_bits=lane, lanes=register // lane
    )
