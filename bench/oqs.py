"""Microsoft's SIDH with its assembly for MULX and ADX, as liboqs last shipped it."""

import ctypes

from crates import crate_source
from libraries import ADAPTERS, c_library, empty_headers
from sidh_race import SidhContestant

from limbsmith.maths.isogeny.parameters import IsogenyParameters

_CRATE = "oqs-sys", "0.7.1"  # 0.7.2 has no SIDH


def oqs_sidh(parameters: IsogenyParameters) -> list[SidhContestant]:
    prime = f"P{parameters.p.bit_length()}"
    root = crate_source(*_CRATE) / "liboqs" / "src" / "kem" / "sike" / "external" / prime
    macros = "_AMD64_", "_MULX_", "_ADX_", f"USE_SIKE{prime}_ASM", "COMPILER_CLANG"
    arguments = [
        *("-O3", "-march=native", "-Wa,--noexecstack", *(f"-D{x}" for x in macros)),
        empty_headers("oqs/common.h", "oqs/rand.h", "oqs/sha3.h"),
        f'-DSOURCE="{root / prime}.c"',
    ]
    sources = ADAPTERS / "oqs_sidh.c", root / "AMD64" / "fp_x64_asm.S"
    library = ctypes.CDLL(str(c_library(_CRATE[0], [*arguments, *sources])))
    return [SidhContestant(*_CRATE, "", library, parameters, "little")]
