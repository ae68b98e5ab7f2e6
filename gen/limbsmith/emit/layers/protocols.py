"""What --protocols adds to the folder of a BN or BLS12 curve."""

from collections.abc import Callable, Mapping

from limbsmith.emit.layers.bls import bls_layer
from limbsmith.emit.layers.hashing import hash_layer
from limbsmith.emit.layers.layer import Layer, joined
from limbsmith.emit.layers.schemes import SCHEME_LAYERS
from limbsmith.emit.layers.sha import common_protocol_layer
from limbsmith.emit.manifest import Manifest
from limbsmith.emit.request import Request
from limbsmith.errors import InputError
from limbsmith.maths.field import Field
from limbsmith.maths.pairing.curve import PairingCurve

_MAKERS: Mapping[str, Callable[[Manifest, Field], Layer]] = {
    "hash-to-curve": hash_layer,
    "bls": bls_layer,
    **SCHEME_LAYERS,
}


def check_protocols(request: Request) -> None:
    """Raises InputError if protocols are asked for, and the folder has no pairing to run them."""
    if not request.tailoring.protocols or isinstance(request.structure, PairingCurve):
        return
    curve = request.curve
    if request.field_only:
        raise InputError("--protocols needs the curve, which --field-only leaves out. Give one.")
    raise InputError(
        f"--protocols needs a curve of the family bn or bls12, and {curve.id} is of the family "
        f"{curve.family}.\n  `limbsmith list curves` shows the families."
    )


def protocol_layers(manifest: Manifest, field: Field) -> Layer:
    names = manifest.tailoring.protocols
    own = [_MAKERS[x](manifest, field) for x in names]
    return joined([common_protocol_layer(manifest), *own] if names else [])
