"""Each example adapter on each target for which its code builds. Cargo fetches the code.

for adapter, target in BUILDS:
    subject = real_subject(adapter, target)
"""

import sys
from pathlib import Path

from limbsmith.diff.adapters.adapter import read_adapter

REPOSITORY = Path(__file__).resolve().parents[3]
ADAPTERS = REPOSITORY / "examples" / "adapters"
sys.path.append(str(REPOSITORY / "bench"))

from crates import AWS_LC, crate_source  # noqa: E402

_X86 = ("x86-64",)
_ALL = ("x86-64", "cortex-m4", "cortex-m0plus")
SUBJECTS = {
    "fiat_p256": (AWS_LC, _ALL),
    "fiat_25519": (AWS_LC, _ALL),
    "s2n_bignum_p256": (AWS_LC, _X86),
    "s2n_bignum_p384": (AWS_LC, _X86),
    "s2n_bignum_p521": (AWS_LC, _X86),
    "s2n_bignum_25519": (AWS_LC, _X86),
    "blst": (("blst", "0.3.17"), (*_ALL, "x86-64-base")),
    "micro_ecc": (("micro-ecc-sys", "0.3.2"), _ALL),
    "libsecp256k1": (("secp256k1-sys", "0.14.1"), (*_ALL, "armv7-a")),
    "ref10": (("libsodium-sys", "0.2.7"), _ALL),
    "kyber": (("oqs-sys", "0.7.1"), _ALL),
    "mceliece": (("oqs-sys", "0.7.1"), _ALL),
    "aws_lc_ghash": (AWS_LC, _X86),
    "aws_lc_hrss": (AWS_LC, _X86),
}
BUILDS = [(adapter, target) for adapter, (_, targets) in SUBJECTS.items() for target in targets]


def crate_of(adapter):
    return crate_source(*SUBJECTS[adapter][0])


def real_subject(adapter, target, symbol=None, **options):
    """Return the Subject, with all its functions or with one. `options` go to read_adapter."""
    path = ADAPTERS / f"{adapter}.yaml"
    return read_adapter(path, (), target, symbol=symbol, root=crate_of(adapter), **options)
