"""Other libraries' products, each by the fastest route that it offers."""

import ctypes
import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path

from crates import crate_source
from fiat import fiat
from libraries import ADAPTERS, address_of, c_library
from race import Contestant
from s2n_bignum import s2n_bignum

from limbsmith.errors import MissingToolError
from limbsmith.maths.field import Field, digits

_MCL_CRATE, _MCL_VERSION = "1.2.0", "3.08"
_BLST_CRATE = "0.3.17"


def _mcl(field: Field, scratch: Path) -> list[Contestant]:
    """The JIT has a product with ADX and one without. Which is faster depends on the CPU."""
    root = crate_source("mcl_rust", _MCL_CRATE) / "mcl"
    macros = "NDEBUG MCL_FP_BIT=384 MCL_FR_BIT=256 MCL_USE_LLVM=1 MCL_BINT_ASM=1 MCL_MSM=0"
    sources = [root / "src" / x for x in ("fp.cpp", "asm/x86-64.S", "asm/bint-x64-amd64.S")]
    flags = [
        "-O3",
        "-fvisibility=hidden",
        f"-I{root / 'include'}",
        *(f"-D{x}" for x in macros.split()),
    ]
    built = c_library("mcl", [*flags, *sources, ADAPTERS / "mcl.cpp"], ("clang++", "g++"))
    found = []
    for adx in "01":
        # mcl holds one prime at a time, so each use loads a copy of its own.
        copy = scratch / f"mcl-{adx}-{hash(field.p):x}.so"
        if not copy.exists():
            shutil.copy(built, copy)
        product = ctypes.CDLL(str(copy)).peer_product
        product.restype = ctypes.c_void_p
        os.environ["MCL_ADX"] = adx
        address = product(hex(field.p).encode())
        if not address:
            raise MissingToolError("mcl's JIT wrote no product for this prime on this CPU")
        found.append(
            Contestant("mcl", f"{_MCL_VERSION} (mcl_rust {_MCL_CRATE})", address, field.radix)
        )
    return found


def _blst(field: Field, scratch: Path) -> list[Contestant]:
    """blst has the prime of BLS12-381 alone."""
    root = crate_source("blst", _BLST_CRATE) / "blst"
    sources = root / "src" / "server.c", root / "build" / "assembly.S"
    built = c_library("blst", ["-O2", "-fno-builtin", "-D__ADX__", *sources])
    return [
        Contestant(
            "blst", _BLST_CRATE, address_of(ctypes.CDLL(str(built)), "blst_fp_mul"), field.radix
        )
    ]


def _gmp(field: Field, scratch: Path) -> list[Contestant]:
    limbs = ",".join(f"{limb:#x}u" for limb in digits(field.p, 64, field.limbs))
    macros = (
        f"-DLIMBS={field.limbs}",
        f"-DP={limbs}",
        f"-DNEG_INVERSE={pow(-field.p, -1, 1 << 64):#x}u",
    )
    built = c_library("GMP", ["-O2", "-fno-plt", *macros, ADAPTERS / "gmp.c", "-lgmp"])
    library = ctypes.CDLL(str(built))
    library.peer_version.restype = ctypes.c_char_p
    return [
        Contestant(
            "GMP", library.peer_version().decode(), address_of(library, "peer_product"), field.radix
        )
    ]


# A peer may enter several variants; its figure is that of the fastest.
PEERS: Mapping[str, Callable[[Field, Path], list[Contestant]]] = {
    "mcl": _mcl,
    "blst": _blst,
    "GMP": _gmp,
    "fiat-crypto": fiat,
    "s2n-bignum": s2n_bignum,
}
