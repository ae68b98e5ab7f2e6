"""Curves that a search found, each for a beta, a xi, a twist or a headroom that changes a formula.

Those of 64 k bits fill their top limb on every target, and those one or two bits shorter leave as
much. With xi = 9 + i or 3 + 6i on a D-type twist, 3b' is no small number.
"""

from typing import NamedTuple

from limbsmith.spec.parameter import p_and_r


class Found(NamedTuple):
    family: str
    u: int
    beta: int
    xi: tuple[int, int]
    twist: str

    @property
    def bits(self):
        return p_and_r(self.family, self.u)[0].bit_length()

    def entry(self):
        return self._asdict()


_CURVES = (
    Found("bls12", -0x26, -5, (3, 1), "M"),
    Found("bn", 0x52, 2, (0, 1), "M"),
    Found("bn", 0x4E, -5, (0, 1), "D"),
    Found("bn", -0x6B, -1, (2, 1), "M"),
    Found("bls12", -0x38, -1, (1, 1), "M"),
    Found("bn", 0x101, -1, (9, 1), "D"),
    Found("bn", -0x45A, -2, (0, 1), "D"),
    Found("bn", -0x3566, 2, (0, 1), "M"),
    Found("bn", -0x42F1, -1, (9, 1), "D"),
    Found("bn", 0x5765, -1, (3, 6), "M"),
    Found("bn", 0x66BF, -1, (9, 1), "D"),
    Found("bn", 0x6983, -1, (-1, -2), "M"),
    Found("bls12", -0x2BA0, -1, (5, -3), "D"),
    Found("bn", -0x49D62A, -5, (3, 6), "D"),
    Found("bn", 0x57E059, 3, (1, 1), "M"),
    Found("bls12", -0x12E09, -1, (1, 1), "D"),
    Found("bn", -0x3E24C96, -63, (64, -61), "D"),  # the largest factors that are fused
    Found("bls12", 0x26694D, -5, (0, 1), "D"),
    Found("bn", 0x57E2211B, -1, (1, 1), "M"),
    Found("bn", -0x6882F1A6, -2, (0, 1), "M"),
    Found("bls12", 0x3056EC, -1, (3, 6), "D"),
    Found("bn", 0x6882F799, 7, (-9, 1), "M"),
    Found("bls12", -0x6C083F0, -1, (9, 1), "M"),
    Found("bn", -0x6882F5BFBD, -1, (4, 1), "D"),
    Found("bn", -0x49E69D15E683, -1, (3, 6), "D"),
    Found("bls12", 0x120090001, -5, (0, -1), "M"),
    Found("bn", -0x49E69D1640B5D5, 2, (2, 1), "D"),
    Found("bls12", 0x6CB2479999D, -2, (0, 1), "M"),
    Found("bn", 0x6882F5C030B0C773, -1, (-3, 1), "M"),
    Found("bn", 0x57E2266168CE66297A, -5, (0, 1), "D"),
    Found("bls12", 0x4479753060E08, -1, (1, 1), "M"),
)
FOUND = {f"found_{x.family}_{x.bits}_{x.twist}": x for x in _CURVES}
assert len(FOUND) == len(_CURVES)
