"""mcl's product and its curves. Its JIT writes a product with ADX or one without, and which is
faster depends on the CPU and the size, so both take part."""

import ctypes
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from crates import crate_source
from curve_race import CurveContestant
from libraries import ADAPTERS, CURVE_CALLS, c_library, start_curve
from race import Contestant

from limbsmith.errors import MissingToolError
from limbsmith.maths.field import Field, words_for
from limbsmith.maths.pairing.curve import PairingCurve

_CRATE = "1.2.0"
_VERSION = f"3.08 (mcl_rust {_CRATE})"


def _copies(p: int, r: int, stem: Path) -> Iterator[tuple[str, ctypes.CDLL]]:
    """mcl holds one prime at a time, so each use loads a copy of its own, built for its sizes.
    Start each before taking the next: that is when mcl reads MCL_ADX."""
    root = crate_source("mcl_rust", _CRATE) / "mcl"
    sizes = f"MCL_FP_BIT={64 * words_for(p, 64)} MCL_FR_BIT={64 * words_for(r, 64)}"
    macros = f"NDEBUG {sizes} MCL_USE_LLVM=1 MCL_BINT_ASM=1 MCL_MSM=0"
    flags = ["-O3", "-fvisibility=hidden", f"-I{root / 'include'}"]
    flags += (f"-D{x}" for x in macros.split())
    sources = [root / "src" / x for x in ("fp.cpp", "asm/x86-64.S", "asm/bint-x64-amd64.S")]
    adapters = ADAPTERS / "mcl.cpp", ADAPTERS / "mcl_curve.cpp"
    built = c_library("mcl", [*flags, *sources, *adapters], ("clang++", "g++"), [CURVE_CALLS])
    for adx in "01":
        copy = stem.with_name(f"{stem.name}-{adx}.so")
        if not copy.exists():
            shutil.copy(built, copy)
        os.environ["MCL_ADX"] = adx
        yield f"MCL_ADX={adx}", ctypes.CDLL(str(copy))


def mcl_product(field: Field, scratch: Path) -> list[Contestant]:
    found = []
    # No scalar field is used. Its size is that of the curves', whose builds then serve here too.
    for variant, library in _copies(field.p, 1 << 255, scratch / f"mcl-{hash(field.p):x}"):
        library.peer_product.restype = ctypes.c_void_p
        if not (address := library.peer_product(hex(field.p).encode())):
            raise MissingToolError("mcl's JIT wrote no product for this prime on this CPU")
        found.append(Contestant("mcl", _VERSION, variant, address, field.radix))
    return found


def mcl_curve(id: str, curve: PairingCurve, scratch: Path) -> list[CurveContestant]:
    return [
        CurveContestant("mcl", _VERSION, variant, start_curve("mcl", library, id), curve)
        for variant, library in _copies(curve.p, curve.r, scratch / f"mcl-{id}")
    ]
