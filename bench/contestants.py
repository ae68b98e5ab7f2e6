"""Other libraries' Montgomery products, each by the fastest route that it offers."""

import ctypes
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from crates import BUILD, crate_source

from limbsmith.errors import MissingToolError
from limbsmith.maths.field import Field, digits
from limbsmith.verify.toolchain import BuildError, run_tool

_ADAPTERS = Path(__file__).resolve().with_name("peers")
_MCL_CRATE, _MCL_VERSION = "1.2.0", "3.08"
_BLST_CRATE = "0.3.17"


@dataclass(frozen=True)
class Contestant:
    """`address` is that of void f(r, a, b), with r = a b / factor mod p, in 64-bit limbs."""

    name: str
    version: str
    address: int
    factor: int


def address_of(library: ctypes.CDLL, symbol: str) -> int:
    return ctypes.cast(library[symbol], ctypes.c_void_p).value or 0


def _build(name: str, compilers: Sequence[str], arguments: Sequence[str | Path]) -> Path:
    """Build a shared library, unless one was built from the same arguments and adapters."""
    if not (compiler := next(filter(None, map(shutil.which, compilers)), None)):
        raise MissingToolError(f"{' or '.join(compilers)} is needed to build {name}")
    adapters = [x.read_bytes() for x in arguments if isinstance(x, Path) and x.parent == _ADAPTERS]
    key = hashlib.sha256(repr((compiler, arguments, adapters)).encode()).hexdigest()[:12]
    library = BUILD / f"{name}-{key}.so"
    if not library.exists():
        print(f"Building {name}", file=sys.stderr)
        BUILD.mkdir(parents=True, exist_ok=True)
        partial = library.with_suffix(".partial")
        try:
            # -Bsymbolic: calls inside the library are direct, as in a static link.
            run_tool([compiler, "-shared", "-fPIC", "-Wl,-Bsymbolic", *arguments, "-o", partial])
        except BuildError as error:
            raise MissingToolError(f"{name} does not build:\n{error}") from error
        partial.rename(library)
    return library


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
    built = _build("mcl", ("clang++", "g++"), [*flags, *sources, _ADAPTERS / "mcl.cpp"])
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
    built = _build("blst", ("clang", "gcc"), ["-O2", "-fno-builtin", "-D__ADX__", *sources])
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
    built = _build(
        "GMP", ("clang", "gcc"), ["-O2", "-fno-plt", *macros, _ADAPTERS / "gmp.c", "-lgmp"]
    )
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
}
