"""The pairing that a curve's self-test computes, by the reference pairing."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

from limbsmith.maths.field import Field, words_for
from limbsmith.maths.known_answers import Checksum
from limbsmith.maths.pairing.curve import PairingCurve
from limbsmith.maths.pairing.reference import exact_pairing, target_field

# Above this, the reference takes seconds, and the self-test minutes on a small core.
_LARGEST_BITS = 1024
# Under `small` a scalar is not split, so a longer one would only repeat the same steps.
_SHORT_SCALAR_BYTES = 2


@dataclass(frozen=True)
class KnownPairing:
    scalar: bytes  # k, big-endian
    checksum: int  # of the stored limbs of pairing([k] g1, [k] g2)^k


def known_pairing(curve: PairingCurve, field: Field, small: bool) -> KnownPairing | None:
    if curve.p.bit_length() > _LARGEST_BITS:
        return None
    length = _SHORT_SCALAR_BYTES if small else words_for(curve.r, 8)
    noise = int.from_bytes(hashlib.shake_128(hex(curve.r).encode()).digest(length))
    k = 2 + noise % (min(curve.r, 1 << 8 * length) - 2)  # neither 0 nor 1 mod r
    checksum = Checksum(field)
    checksum.elements(*map(field.stored, power_of_generator(curve, k**3 * curve.pairing_power)))
    return KnownPairing(k.to_bytes(length), checksum.value)


@lru_cache(maxsize=16)
def power_of_generator(curve: PairingCurve, exponent: int) -> tuple[int, ...]:
    fp12 = target_field(curve)
    generator = fp12.from_tower(exact_pairing(curve, curve.g1, curve.g2))
    return fp12.to_tower(fp12.pow(generator, exponent % curve.r))
