"""The builds that a user may choose, and a sample of them in which the choices meet each other."""

import itertools
import random
from typing import NamedTuple

from firmware.images import BOARDS, Build

# Each kind of folder: a built-in id, and the options of `gen`.
FOLDERS = {
    "field": ("p224", {}),  # seven words, and a deep square root
    "field-small": ("p25519", {"profile": "small", "field_only": True}),
    "pairing": ("bn158", {}),
    "pairing-small": ("bls12_381", {"profile": "small"}),
    "hardened": ("bn158", {"profile": "small", "hardened": True}),
    "sidh": ("sidh_toy", {}),
    "weierstrass": ("secp256r1", {}),
    "montgomery": ("curve25519", {}),
}
_FIELDS = ("field", "field-small")
_FAMILIES = ("cortex-m0plus", "cortex-m4f", "armv5", "x86-64")
_CHOICES = {
    "compiler": ("gcc", "clang"),
    "level": ("-O0", "-O1", "-O2", "-O3", "-Os"),
    "lto": (False, True),
    "frame_pointer": (False, True),
    "float_abi": ("soft", "softfp", "hard"),
    "short_enums": (False, True),
    "thumb": (False, True),
    "language": ("c99", "c11", "c17", "c2x", "c++11", "c++20"),
    "gc": (False, True),
}


class Case(NamedTuple):
    kind: str
    build: Build

    def __str__(self):
        return f"{self.kind}-{self.build}"


def _can_be(choice):
    board, abi = BOARDS[choice["target"]], choice["float_abi"]
    if choice["thumb"] and (board.is_cortex_m or not board.cpu):
        return False
    if abi == "soft":
        return choice["target"] != "cortex-m4f"
    # Thumb-1 code cannot reach the FPU, and GCC will not pretend that it can.
    return bool(board.fpu) and not (choice["thumb"] and choice["target"] == "armv5")


def covering(kinds, targets, *groups):
    """Return cases in which each group of choices takes every set of values that it can.

    The choices outside a group are drawn with a fixed seed, so as to cover other groups too.
    """
    axes, rng = {"kind": kinds, "target": targets, **_CHOICES}, random.Random(1)
    unmet = {(x, values) for x in groups for values in itertools.product(*map(axes.get, x))}

    def met(choice):
        return {(x, tuple(map(choice.get, x))) for x in groups}

    cases = []
    for group, values in sorted(unmet, key=lambda x: (-len(x[0]), repr(x))):
        if (group, values) not in unmet:
            continue
        fixed = dict(zip(group, values, strict=True))
        drawn = ({name: rng.choice(x) for name, x in axes.items()} | fixed for _ in range(500))
        if possible := list(itertools.islice(filter(_can_be, drawn), 50)):
            best = max(possible, key=lambda x: len(met(x) & unmet))
            unmet -= met(best)
            cases.append(Case(best.pop("kind"), Build(**best)))
    return cases


def quick():
    """Every kind of folder and every target, and each value of each choice, at least once."""
    curves = [x for x in FOLDERS if x not in _FIELDS]
    each = ((x,) for x in ("kind", "target", *_CHOICES))
    return [
        *covering(_FIELDS, tuple(BOARDS), *each, ("compiler", "level")),
        *covering(curves, _FAMILIES[:1], ("kind",), ("compiler", "lto"), ("level",)),
    ]


def sample():
    """Fields are quick, so they take the most. Thumb-1 is where compilers call a library."""
    curves, tools = [x for x in FOLDERS if x not in _FIELDS], ("compiler", "level")
    pairs = itertools.combinations(("target", *_CHOICES), 2)
    elsewhere = (("kind", "target"), ("target", "compiler"), ("target", "thumb"), ("level",))
    return [
        *covering(_FIELDS, tuple(BOARDS), *pairs, ("kind", "target"), (*tools, "frame_pointer")),
        *covering(curves, _FAMILIES[:1], ("kind", "level"), ("kind", "compiler", "lto"), tools),
        *covering(curves, _FAMILIES[1:], *elsewhere),
    ]


def full():
    """Every folder on every target by each compiler and level, with LTO and without."""
    pairs = itertools.combinations(("kind", "target", *_CHOICES), 2)
    whole = ("kind", "target", "compiler", "level", "lto")
    return covering(tuple(FOLDERS), tuple(BOARDS), whole, *pairs)
