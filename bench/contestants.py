"""Other libraries' products and curves, each by the fastest route that it offers."""

import ctypes
from collections.abc import Callable, Mapping
from pathlib import Path

from crates import crate_source
from curve_race import CurveContestant
from fiat import fiat
from libraries import ADAPTERS, CURVE_CALLS, address_of, c_library, go_library, start_curve
from mcl import mcl_curve, mcl_product
from oqs import oqs_sidh
from race import Contestant
from s2n_bignum import s2n_bignum
from sidh_race import SidhContestant

from limbsmith.maths.field import Field, digits
from limbsmith.maths.isogeny.parameters import IsogenyParameters
from limbsmith.maths.pairing.curve import PairingCurve

_BLST_CRATE = "0.3.17"
_GNARK_MODULE, _GNARK_VERSION = "github.com/consensys/gnark-crypto", "0.22.0"


def _blst_library() -> ctypes.CDLL:
    """blst has BLS12-381 alone."""
    root = crate_source("blst", _BLST_CRATE) / "blst"
    flags = "-O2", "-fno-builtin", "-D__ADX__", f"-I{root / 'bindings'}"
    sources = root / "src" / "server.c", root / "build" / "assembly.S", ADAPTERS / "blst_curve.c"
    return ctypes.CDLL(str(c_library("blst", [*flags, *sources], headers=[CURVE_CALLS])))


def _blst_product(field: Field, scratch: Path) -> list[Contestant]:
    address = address_of(_blst_library(), "blst_fp_mul")
    return [Contestant("blst", _BLST_CRATE, "", address, field.radix)]


def _blst_curve(id: str, curve: PairingCurve, scratch: Path) -> list[CurveContestant]:
    return [CurveContestant("blst", _BLST_CRATE, "", _blst_library(), curve)]


def _gnark_curve(id: str, curve: PairingCurve, scratch: Path) -> list[CurveContestant]:
    name, adapter = "gnark-crypto", ADAPTERS / "gnark_curve.go"
    library = ctypes.CDLL(str(go_library(name, adapter, _GNARK_MODULE, f"v{_GNARK_VERSION}")))
    return [CurveContestant(name, _GNARK_VERSION, "", start_curve(name, library, id), curve)]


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
    version, address = library.peer_version().decode(), address_of(library, "peer_product")
    return [Contestant("GMP", version, "", address, field.radix)]


# A peer may enter several variants; its figure is that of the fastest.
FIELD_PEERS: Mapping[str, Callable[[Field, Path], list[Contestant]]] = {
    "mcl": mcl_product,
    "blst": _blst_product,
    "GMP": _gmp,
    "fiat-crypto": fiat,
    "s2n-bignum": s2n_bignum,
}
CURVE_PEERS: Mapping[str, Callable[[str, PairingCurve, Path], list[CurveContestant]]] = {
    "mcl": mcl_curve,
    "blst": _blst_curve,
    "gnark-crypto": _gnark_curve,
}
SIDH_PEERS: Mapping[str, Callable[[IsogenyParameters], list[SidhContestant]]] = {
    "oqs-sys": oqs_sidh,
}
