"""Folders of the four schemes, on built-in curves and on small ones that are not built in."""

from runtime.small_curves import Shape

SCHEMES = "bb-signature,bb-kem,kp-kem,group-signature"

_ENTRIES = {
    # p is 1 mod 4.
    "new_bn": Shape("bn", 61, 1, 1, -2, (0, 1), "D", "").entry,
    # p fills its bytes, so a point's flags take one more.
    "new_bls12": Shape("bls12", 64, 1, 3, -1, (1, 1), "M", "").entry,
    # r has 16 bits, which is just enough for the comb.
    "p_55333": lambda: {"family": "bn", "u": 6},
    # r is 13, so degenerate draws are common.
    "p_37": lambda: {"family": "bls12", "u": -2},
}


def scheme_folder(folder, id, target, profile="fast", **options):
    """The kernels have tests of their own, so they are not proved."""
    options = {"protocols": SCHEMES, "profile": profile, "prove": False, **options}
    return folder(_ENTRIES[id]() if id in _ENTRIES else id, target, **options)
