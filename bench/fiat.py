"""fiat-crypto's products: its C as AWS-LC ships it, and every 64-bit form in its Rust crate."""

import ctypes
from dataclasses import dataclass
from pathlib import Path

from crates import AWS_LC, crate_source
from libraries import ADAPTERS, address_of, c_library, rust_library
from race import Contestant

from limbsmith.maths.field import Field
from limbsmith.spec.curves import find_curve

_RUST_CRATE = "0.3.0"
_VERSION = f"{_RUST_CRATE} (Rust) and that of {' '.join(AWS_LC)} (C)"


@dataclass(frozen=True)
class _Form:
    file: str
    function: str
    limb_bits: int = 64
    montgomery: bool = False


_FORMS = {
    "p25519": (
        _Form("curve25519_64.h", "fiat_25519_carry_mul", 51),
        _Form("curve25519_64.rs", "fiat_25519_carry_mul", 51),
        _Form("curve25519_solinas_64.rs", "fiat_curve25519_solinas_mul"),
    ),
    "secp256k1": (
        _Form("secp256k1_dettman_64.rs", "fiat_secp256k1_dettman_mul", 52),
        _Form("secp256k1_montgomery_64.rs", "fiat_secp256k1_montgomery_mul", montgomery=True),
    ),
    "p256": (
        _Form("p256_64.h", "fiat_p256_mul", montgomery=True),
        _Form("p256_64.rs", "fiat_p256_mul", montgomery=True),
    ),
    "p384": (
        _Form("p384_64.h", "fiat_p384_mul", montgomery=True),
        _Form("p384_64.rs", "fiat_p384_mul", montgomery=True),
    ),
    "p521": (
        _Form("p521_64.h", "fiat_secp521r1_carry_mul", 58),
        _Form("p521_64.rs", "fiat_p521_carry_mul", 58),
    ),
}


def _library(form: _Form, limbs: int) -> Path:
    if form.file.endswith(".h"):
        folder = crate_source(*AWS_LC) / "aws-lc" / "third_party" / "fiat"
        macros = f'-DHEADER="{form.file}"', f"-DPRODUCT={form.function}"
        flags = ["-O3", "-march=native", f"-I{folder}", *macros]
        return c_library("fiat-crypto", [*flags, ADAPTERS / "fiat.c"])
    module = crate_source("fiat-crypto", _RUST_CRATE) / "src" / form.file
    return rust_library(
        "fiat-crypto",
        f'#[path = r#"{module}"#]\nmod fiat;\nuse fiat::{form.function} as product;\n'
        f"const LIMBS: usize = {limbs};\n{(ADAPTERS / 'fiat.rs').read_text()}",
    )


def fiat(field: Field, scratch: Path) -> list[Contestant]:
    (forms,) = (forms for id, forms in _FORMS.items() if find_curve(id).p == field.p)
    found = []
    for form in forms:
        library = _library(form, Field(field.p, form.limb_bits).limbs)
        address = address_of(ctypes.CDLL(str(library)), "peer_product")
        factor = field.radix if form.montgomery else 1
        found.append(
            Contestant("fiat-crypto", _VERSION, form.file, address, factor, form.limb_bits)
        )
    return found
