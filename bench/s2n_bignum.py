"""s2n-bignum's products, as AWS-LC ships them: plain and Montgomery, with ADX and without."""

import ctypes
from pathlib import Path

from crates import AWS_LC, crate_source
from libraries import address_of, c_library, empty_headers
from race import Contestant

from limbsmith.maths.field import Field
from limbsmith.spec.curves import find_curve

# The folder of each prime, and its functions. Each has a file of its own, and a twin without ADX.
_PRODUCTS = {
    "p25519": ("curve25519", ("bignum_mul_p25519",)),
    "secp256k1": ("secp256k1", ("bignum_mul_p256k1", "bignum_montmul_p256k1")),
    "p256": ("p256", ("bignum_montmul_p256",)),
    "p384": ("p384", ("bignum_montmul_p384",)),
    "p521": ("p521", ("bignum_mul_p521", "bignum_montmul_p521")),
}


def s2n_bignum(field: Field, scratch: Path) -> list[Contestant]:
    ((folder, products),) = (x for id, x in _PRODUCTS.items() if find_curve(id).p == field.p)
    root = crate_source(*AWS_LC) / "aws-lc" / "third_party" / "s2n-bignum" / "s2n-bignum-imported"
    # The files include AWS-LC's list of renamed symbols. Here nothing is renamed.
    stand_in = empty_headers("openssl/boringssl_prefix_symbols_asm.h")
    names = [name + twin for name in products for twin in ("", "_alt")]
    sources = [root / "x86_att" / folder / f"{name}.S" for name in names]
    built = c_library("s2n-bignum", [f"-I{root / 'include'}", stand_in, *sources])
    library = ctypes.CDLL(str(built))
    return [
        Contestant(
            "s2n-bignum",
            f"of {' '.join(AWS_LC)}",
            name,
            address_of(library, name),
            factor=field.radix if "montmul" in name else 1,
        )
        for name in names
    ]
